//! Every place that names a variable, a function or a parameter, and whether all of them can change.

use super::code::{Command, base_of};
use super::findings::{Fact, Meaning, Mention};
use super::value::Characters;
use super::{Dependence, Objection};
use crate::basic::analysis::expression::Expression;
use crate::basic::keyword::Keyword;
use crate::basic::parser::Variable;
use crate::basic::program::{Program, lines_in, stored_line};
use crate::basic::source::Span;
use std::collections::BTreeMap;

pub struct Renaming {
    /// Of the text, in order.
    pub spans: Vec<Span>,
    /// What `essence` must give afterwards.
    pub program: Program,
}

impl Mention {
    fn is(&self, variable: &Variable, meaning: &Meaning) -> bool {
        self.variable == *variable && self.meaning == *meaning
    }
}

/// Whether a string of these characters can name it.
fn can_spell(characters: Characters, longest: u16, variable: &Variable, meaning: &Meaning) -> bool {
    let mut name = variable.to_string().into_bytes();
    name.extend((*meaning == Meaning::Function).then_some(Keyword::Fn.code()));
    name.len() <= longest.into()
        && name
            .iter()
            .all(|&byte| characters.has(byte) || characters.has(byte.to_ascii_uppercase()))
}

impl Dependence<'_> {
    /// Gives the name that starts at `place` in the text the new `name`, which has no `$`.
    /// `objections` has what stands in the way of any new name.
    pub fn renaming(&self, place: usize, name: &str) -> Result<Renaming, Objection> {
        let mentions = || self.findings().mentions.values();
        let Some(here) = mentions().find(|each| self.code.span(&each.range).start == place) else {
            return Err(
                self.objection_at(place..place, "the program does not use this as a name".into())
            );
        };
        let Mention { variable: old, meaning, .. } = here;
        let letter = name.bytes().next().unwrap_or_default().to_ascii_lowercase();
        let new = match old {
            Variable::Number(_) => Variable::Number(name.to_ascii_lowercase()),
            Variable::Array(_) => Variable::Array(letter),
            Variable::Text(_) => Variable::Text(letter),
        };
        if name.len() > 1 && !matches!((old, meaning), (Variable::Number(_), Meaning::Variable)) {
            return Err(self
                .objection_at(place..place, format!("{old} can have a name of only one letter")));
        }
        let ranges: BTreeMap<usize, usize> = mentions()
            .filter(|each| each.is(old, meaning))
            .map(|each| (each.range.start, each.range.end))
            .collect();
        let is_changed = |start: usize, end: usize| ranges.range(start..end).next().is_some();
        for each in mentions() {
            let is_captured = match meaning {
                Meaning::Function => each.is(&new, meaning),
                Meaning::Parameter(node) => {
                    each.function == Some(*node)
                        && each.variable == new
                        && each.meaning != Meaning::Function
                }
                Meaning::Variable => {
                    each.is(&new, meaning)
                        || each.is(old, meaning)
                            && self.code.parameter_index(each.function, &new).is_some()
                }
            };
            let reason = if is_captured && new != *old {
                format!("{new} is in use")
            } else if !each.is(old, meaning) && is_changed(each.range.start, each.range.end) {
                format!(
                    "VAL works this string out in several places, where {old} is not the same {old}"
                )
            } else {
                continue;
            };
            return Err(self.objection_at(self.code.span(&each.range), reason));
        }
        let shown =
            self.findings().shown.iter().filter(|&(&(start, end), _)| is_changed(start, end));
        if let Some(node) = shown.map(|(_, &node)| node).min() {
            return Err(self.objection(
                node,
                format!("a string that names {old} for VAL is also used here as text"),
            ));
        }
        for (node, fact) in &self.findings().facts {
            if let Fact::MadeUp { characters, longest, function } = *fact
                && !matches!(meaning, Meaning::Parameter(own) if function != Some(*own))
                && let Some(spelt) = [old, &new]
                    .into_iter()
                    .find(|each| can_spell(characters, longest, each, meaning))
            {
                return Err(self.objection(
                    *node,
                    format!(
                        "VAL gets a string that is typed or put together, and may name {spelt}"
                    ),
                ));
            }
        }
        if *meaning == Meaning::Variable {
            if let Some(saved) =
                [old, &new].into_iter().find(|each| self.analysis.saved.is_assigned(each))
            {
                return Err(self.objection_at(
                    place..place,
                    format!(
                        "{saved} is saved with the program, under a name that would not change"
                    ),
                ));
            }
            if let Some(node) = self.input_that_invites(old, ranges.len()) {
                return Err(self.objection(
                    node,
                    format!("{old} seems to be meant as an answer to this INPUT"),
                ));
            }
        }
        let spans = ranges.iter().map(|(&start, &end)| self.code.span(&(start..end))).collect();
        Ok(Renaming {
            spans,
            program: Program { lines: self.lines_with(&ranges, name), ..self.program.clone() },
        })
    }

    fn objection_at(&self, span: Span, reason: String) -> Objection {
        let lines = self.analysis.lines.iter().filter(|line| line.head.start <= span.start);
        Objection {
            line: lines.max_by_key(|line| line.head.start).map_or(0, |line| line.number),
            span,
            reason,
        }
    }

    /// INPUT works out a numeric answer, so `LET yes=1` lets a person type `yes`. Such a variable is either
    /// never used, or is set once to a plain number and is a word of the question.
    fn input_that_invites(&self, variable: &Variable, mention_count: usize) -> Option<usize> {
        /// The question may be printed by the statements before the INPUT.
        const LEAD: usize = 2;
        let (Variable::Number(name), commands) = (variable, &self.code.commands) else {
            return None;
        };
        let setters: Vec<&Command> = commands
            .iter()
            .filter(|each| each.targets().any(|target| target == variable))
            .collect();
        let is_unused = setters.len() == mention_count
            && setters.iter().all(|each| each.keyword == Some(Keyword::Let));
        let is_set_once = match setters[..] {
            [only] => {
                only.keyword == Some(Keyword::Let)
                    && matches!(only.items[..], [_, Expression::Number(_)])
            }
            _ => false,
        };
        let offers_name = |item: &Expression| {
            let Expression::Literal(literal) = item else { return false };
            let text: Vec<u8> = literal.bytes().collect();
            text.split(|byte| !byte.is_ascii_alphanumeric())
                .any(|word| word.eq_ignore_ascii_case(name.as_bytes()))
        };
        (0..commands.len()).find(|&node| {
            let question = || {
                commands[node.saturating_sub(LEAD)..=node]
                    .iter()
                    .filter(|each| each.keyword != Some(Keyword::Let))
                    .flat_map(|each| &each.items)
            };
            // A word beside the variable's own value is a caption.
            let is_offered = || {
                question().any(offers_name)
                    && question().all(|item| base_of(item) != Some(variable))
            };
            commands[node].keyword == Some(Keyword::Input)
                && commands[node].targets().any(|each| !matches!(each, Variable::Text(_)))
                && (is_unused || is_set_once && is_offered())
        })
    }

    fn lines_with(&self, ranges: &BTreeMap<usize, usize>, name: &str) -> Vec<u8> {
        let (old, mut lines, mut end) = (&self.code.bytes, Vec::new(), 0);
        for line in lines_in(old) {
            end += line.stored.len();
            let (mut body, mut copied) = (Vec::new(), end - 1 - line.body.len());
            for (&start, &after) in ranges.range(copied..end) {
                body.extend(old[copied..start].iter().chain(name.as_bytes()));
                copied = after;
            }
            body.extend(&old[copied..end - 1]);
            lines.extend(stored_line(line.number, &body));
        }
        lines
    }
}
