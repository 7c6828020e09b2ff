//! A name, or a digit that looks like one, among neighbours that the program gives to another name.

use super::findings::Findings;
use super::weights::{
    score,
    word::{CONTEXTS, LEAST_LEAD, NEARNESS, SETTING, SUM_OF_NUMBERS},
};
use crate::basic::analysis::survey::{Access, Survey, bare_name};
use crate::basic::parser::{Kind, Variable};
use crate::basic::source::Cause;
use crate::basic::text::{appearance, is_one_slip_from};
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

const MOST_RIVALS: usize = 40;

/// A variable or a plain number, as it is shown, such as `a$` or `5`.
struct Word {
    text: String,
    /// Without any brackets or dollar sign.
    name: String,
    is_number: bool,
    /// The index of the line of each use.
    lines: Vec<usize>,
}

struct Use {
    word: usize,
    place: (usize, Range<usize>),
    line: usize,
    contexts: [u64; CONTEXTS.len()],
    /// As in `1+1` or `5>2`, which nobody writes.
    is_sum_of_numbers: bool,
    is_set: bool,
}

#[derive(Default)]
struct Model {
    words: Vec<Word>,
    uses: Vec<Use>,
    /// For a context and a word.
    counts: HashMap<(u64, usize), usize>,
}

/// A statement's tokens, each with its units and whether it is a name or a number.
fn tokens(survey: &Survey, node: usize) -> Vec<(String, Range<usize>, Option<Kind>)> {
    let (line, statement) = (survey.line(node), survey.statement(node));
    let (mut tokens, mut at) = (Vec::new(), statement.range.start);
    let signs = |range: Range<usize>| {
        let signs = range.filter(|&at| !b" $".contains(&line.units[at].byte));
        signs.map(|at| (char::from(line.units[at].byte).to_string(), at..at + 1, None))
    };
    for mark in line.marks_in(&statement.range) {
        tokens.extend(signs(at..mark.range.start));
        at = mark.range.end;
        let bytes =
            line.units[mark.range.clone()].iter().map(|unit| unit.byte.to_ascii_lowercase());
        let text = match mark.kind {
            Kind::Keyword(keyword) => keyword.text().into(),
            Kind::Name | Kind::Decimal => {
                bytes.filter(|&byte| byte != b' ').map(char::from).collect()
            }
            Kind::Hidden | Kind::Parameter => continue,
            _ => "\"".into(),
        };
        tokens.push((text, mark.range.clone(), Some(mark.kind)));
    }
    tokens.extend(signs(at..statement.range.end.max(at)));
    tokens
}

impl Model {
    fn of(survey: &Survey) -> Self {
        let variables: HashMap<(usize, usize), &Variable> = (survey.occurrences.iter())
            .filter(|each| each.access != Access::Next)
            .map(|each| ((each.node, each.range.start), &survey.variables[each.variable]))
            .collect();
        let (mut model, mut places) = (Self::default(), HashMap::new());
        for (node, statement) in survey.statements() {
            let (tokens, line) = (tokens(survey, node), survey.graph.nodes[node].line);
            let text_at =
                |index: Option<usize>| index.and_then(|at| tokens.get(at)).map(|each| &*each.0);
            for (index, (own, range, kind)) in tokens.iter().enumerate() {
                let is_number = *kind == Some(Kind::Decimal);
                let (text, name) = match variables.get(&(node, range.start)) {
                    Some(variable) => (variable.to_string(), bare_name(variable)),
                    None if is_number && statement.data().next().is_none() => {
                        (own.clone(), own.clone())
                    }
                    None => continue,
                };
                let word = *places.entry(text.clone()).or_insert_with(|| {
                    model.words.push(Word { text, name, is_number, lines: Vec::new() });
                    model.words.len() - 1
                });
                model.words[word].lines.push(line);
                let contexts = CONTEXTS.map(|(before, after, is_loose, _)| {
                    let mut hasher = DefaultHasher::new();
                    let around = (1..=before).map(|step| index.checked_sub(step));
                    let around = around.chain((1..=after).map(|step| Some(index + step)));
                    let seen = around.map(|at| match at.and_then(|at| tokens.get(at)?.2) {
                        Some(Kind::Name) if is_loose => Some("a name"),
                        Some(Kind::Decimal) if is_loose => Some("a number"),
                        _ => text_at(at),
                    });
                    (before, after, is_loose, seen.collect::<Vec<_>>()).hash(&mut hasher);
                    hasher.finish()
                });
                contexts
                    .iter()
                    .for_each(|&each| *model.counts.entry((each, word)).or_default() += 1);
                let is_with_number = |[sign, other, beyond]: [Option<usize>; 3]| {
                    let is_sign = |at| text_at(at).is_some_and(|text| "+-*/^<=<>>=".contains(text));
                    is_sign(sign)
                        && other
                            .and_then(|at| tokens.get(at))
                            .is_some_and(|each| each.2 == Some(Kind::Decimal))
                        && (!is_sign(beyond) || text_at(beyond) == Some("="))
                };
                let is_sum_of_numbers = is_number
                    && (is_with_number([1, 2, 3].map(|step| index.checked_sub(step)))
                        || is_with_number([1, 2, 3].map(|step| Some(index + step))));
                let place = (node, range.clone());
                let is_set = statement.assigns.iter().any(|(_, set)| set == range);
                model.uses.push(Use { word, place, line, contexts, is_sum_of_numbers, is_set });
            }
        }
        model
    }

    /// How well a word would fit in this place, going by its other uses.
    fn fit(&self, place: &Use, word: usize) -> f64 {
        let own = usize::from(word == place.word);
        let seen = |count: usize| (1.0 + (count - own) as f64).ln().min(1.5);
        let contexts = place.contexts.iter().zip(CONTEXTS).map(|(&context, (.., worth))| {
            worth * seen(self.counts.get(&(context, word)).copied().unwrap_or(own))
        });
        let lines = &self.words[word].lines;
        let nearness = NEARNESS.map(|(distance, worth)| {
            let first = lines.partition_point(|&line| line + distance < place.line);
            let end = lines.partition_point(|&line| line <= place.line + distance);
            if end - first > own { worth } else { 0.0 }
        });
        contexts.chain(nearness).sum()
    }

    /// The words that could have been typed as this one.
    fn rivals(&self, typed: &Word) -> Vec<usize> {
        let ending = |word: &Word| word.text[word.name.len()..].to_owned();
        let is_rival = |meant: &Word| {
            meant.name.len() == typed.name.len()
                && meant.text != typed.text
                && match typed.is_number || meant.is_number {
                    true => appearance(&meant.text) == appearance(&typed.text),
                    false => {
                        ending(meant) == ending(typed) && is_one_slip_from(&typed.name, &meant.name)
                    }
                }
        };
        (0..self.words.len())
            .filter(|&word| is_rival(&self.words[word]))
            .take(MOST_RIVALS)
            .collect()
    }
}

pub(super) fn find(findings: &mut Findings) {
    const FEWEST_USES: usize = 20;
    /// A program with more has no habits to go by, and would take long.
    const MOST_WORDS: usize = 1500;
    let survey = findings.survey;
    let model = Model::of(survey);
    if model.words.len() > MOST_WORDS {
        return;
    }
    let rivals: Vec<Vec<usize>> = model.words.iter().map(|word| model.rivals(word)).collect();
    for each in &model.uses {
        let fits = rivals[each.word].iter().map(|&rival| (model.fit(each, rival), rival));
        let Some((fit, rival)) = fits.max_by(|one, other| one.0.total_cmp(&other.0)) else {
            continue;
        };
        let (typed, meant) = (&model.words[each.word], &model.words[rival]);
        let own = model.fit(each, each.word);
        let lead = fit - 2.0 * own + if each.is_sum_of_numbers { SUM_OF_NUMBERS } else { 0.0 };
        let lead = lead + if each.is_set { SETTING } else { 0.0 };
        let has_habits = model.uses.len() >= FEWEST_USES || each.is_sum_of_numbers;
        if has_habits && (lead >= LEAST_LEAD || typed.is_number && fit - own >= LEAST_LEAD) {
            let score = (f64::from(score::FAINT) + lead).clamp(1.0, score::PROBABLE.into()) as u8;
            let reason = format!("{} would be more usual here than {}", meant.text, typed.text);
            let written =
                survey.written(each.place.0, survey.statement(each.place.0).range.clone());
            let is_in_capitals = !written.contains(char::is_lowercase) && !typed.is_number;
            let meaning =
                if is_in_capitals { meant.name.to_uppercase() } else { meant.name.clone() };
            findings.guess(score, Cause::Unusual, each.place.clone(), reason, meaning);
        }
    }
}
