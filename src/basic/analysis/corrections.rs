//! Tries a correction on a copy of the program, so that none is offered which would fail.

use super::outline::Analysis;
use super::survey::{Place, Survey};
use crate::basic::keyword::Keyword;
use crate::basic::parser::parse_line;
use crate::basic::source::Diagnostic;
use crate::basic::text::{Notation, Unit, appearance, span_of};
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;

/// Each trial analyses the whole program, so the trials together get so many characters: few at each
/// key that is typed in an editor, and more when someone is hunting a slip.
pub(super) const QUICK: usize = 200_000;
pub(super) const THOROUGH: usize = 1_000_000;
const MOST_TRIALS: usize = 200;

/// Finds the statements that must fail. The flag says whether to follow READ, which takes longest.
pub(super) type Faults = fn(&Survey, bool) -> Vec<Diagnostic>;

pub(super) struct Corrections<'a> {
    survey: &'a Survey<'a>,
    faults: Faults,
    /// How often each message is given for the program as it is, with each value of the flag.
    known_faults: [OnceCell<HashMap<String, usize>>; 2],
    copy: RefCell<Option<Analysis>>,
    trials_left: Cell<usize>,
}

impl<'a> Corrections<'a> {
    pub fn new(survey: &'a Survey<'a>, faults: Faults, effort: usize) -> Self {
        let size: usize = survey.analysis.lines.iter().map(|line| line.units.len()).sum();
        let trials_left = Cell::new(MOST_TRIALS.min(effort / (size + 1)));
        Self {
            survey,
            faults,
            known_faults: Default::default(),
            copy: RefCell::new(None),
            trials_left,
        }
    }

    /// Whether the program has no new fault with `text` in that place.
    pub fn is_safe(&self, place: &Place, text: &str) -> bool {
        use Keyword::{Data, For, Read, Restore};
        let reads =
            matches!(self.survey.statement(place.0).keyword, Some(Data | For | Read | Restore));
        self.try_out(place, text, |corrected| {
            let known = self.known_faults[usize::from(reads)]
                .get_or_init(|| self.count_faults(self.survey, reads));
            let mut faults = self.count_faults(corrected, reads).into_iter();
            faults.all(|(message, count)| known.get(&message).is_some_and(|&known| known >= count))
        })
    }

    fn count_faults(&self, survey: &Survey, reads: bool) -> HashMap<String, usize> {
        let mut counts = HashMap::new();
        (self.faults)(survey, reads)
            .into_iter()
            .for_each(|fault| *counts.entry(fault.message).or_default() += 1);
        counts
    }

    /// Whether the text is a change, the corrected statement makes sense, and the corrected program passes `test`.
    pub fn try_out(
        &self,
        (node, range): &Place,
        text: &str,
        test: impl FnOnce(&Survey) -> bool,
    ) -> bool {
        if self.survey.written(*node, range.clone()).eq_ignore_ascii_case(text) {
            return false;
        }
        let Some(trials_left) = self.trials_left.get().checked_sub(1) else { return false };
        self.trials_left.set(trials_left);
        let (survey, mut copy) = (self.survey, self.copy.borrow_mut());
        let copy = copy.get_or_insert_with(|| survey.analysis.clone());
        let (index, old) = (survey.graph.nodes[*node].line, survey.line(*node));
        let (line, start) = (&mut copy.lines[index], span_of(&old.units, range.clone()).start);
        line.units
            .splice(range.clone(), text.bytes().map(|byte| Unit::new(byte, false, start..start)));
        line.parsed = parse_line(&line.units, &survey.analysis.names, Notation::Zmakebas);
        let is_right = line.parsed.problems.len() <= old.parsed.problems.len()
            && line.parsed.statements.len() == old.parsed.statements.len();
        let passes = is_right && {
            let corrected = Survey::of(copy, survey.text);
            let is_same_name = appearance(survey.written(*node, range.clone())) == appearance(text)
                && text.len() > 1;
            (!is_circular(&corrected, *node) || is_circular(survey, *node) || is_same_name)
                && test(&corrected)
        };
        copy.lines[index] = old.clone();
        passes
    }
}

/// As `FOR i=i TO 9` and `LET a=a` are.
fn is_circular(survey: &Survey, node: usize) -> bool {
    let (statement, units) = (survey.statement(node), &survey.line(node).units);
    let Some((variable, name)) = statement.assigns.first() else { return false };
    match statement.keyword {
        Some(Keyword::For) => statement.uses.iter().any(|(used, _)| used == variable),
        Some(Keyword::Let) => {
            let bytes = units[name.start..statement.range.end].iter().map(|unit| unit.byte);
            let text: String = bytes.filter(|&byte| byte != b' ').map(char::from).collect();
            text.split_once('=').is_some_and(|(name, value)| name.eq_ignore_ascii_case(value))
        }
        _ => false,
    }
}
