//! Finds each statement of one version in the next, though it has been edited, renumbered or moved.

use crate::basic::keyword::Keyword;
use crate::basic::lister;
use crate::basic::program::lines_in;
use crate::runner::report::Place;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// A statement with any of these keeps its part in the program when the rest of it is edited.
const READING: [Keyword; 5] =
    [Keyword::Inkey, Keyword::In, Keyword::Usr, Keyword::Rnd, Keyword::Peek];

struct Statement {
    place: Place,
    /// These are what it can be known by, in the order of [`Clue`].
    clues: [String; 5],
}

#[derive(Clone, Copy)]
enum Clue {
    Text,
    Role,
    Line,
    Before,
    After,
}

/// What must be the same for two statements to be paired, the surest first.
const PASSES: [&[Clue]; 9] = {
    use Clue::*;
    [
        &[Text, Before, After, Line],
        &[Text, Before, After],
        &[Text, Line],
        &[Text, Before],
        &[Text, After],
        &[Text],
        &[Role, Line],
        &[Role, Before],
        &[Role, After],
    ]
};

pub(super) fn without_strings(text: &str) -> String {
    text.split('"').step_by(2).collect()
}

pub(super) fn words_of(code: &str) -> impl Iterator<Item = &str> {
    code.split(|each: char| !each.is_ascii_alphanumeric() && each != '$')
}

/// For INPUT, that is the variables that it sets.
fn role(text: &str) -> String {
    let code = without_strings(text).to_ascii_uppercase();
    if let Some(items) = code.strip_prefix(Keyword::Input.text()) {
        let is_variable =
            |item: &&str| item.starts_with(char::is_alphabetic) && !item.contains(' ');
        let line = format!("{} ", Keyword::Line.text());
        let items = items.split([';', ',', '\'']).map(str::trim);
        let variables = items.map(|item| item.trim_start_matches(&line)).filter(is_variable);
        return variables.fold(Keyword::Input.text().into(), |role, name| role + " " + name);
    }
    let mut reading = READING.into_iter().map(Keyword::text);
    let first = reading.find(|keyword| words_of(&code).any(|word| word == *keyword));
    first.or_else(|| words_of(&code).next()).unwrap_or_default().into()
}

pub(super) fn texts(lines: &[u8]) -> impl Iterator<Item = (Place, String)> {
    lines_in(lines).flat_map(|line| {
        let texts = (1..=u8::MAX).zip(lister::statement_texts(&line));
        texts.map(move |(statement, text)| (Place { line: Some(line.number), statement }, text))
    })
}

fn statements(lines: &[u8]) -> Vec<Statement> {
    // Renumbering changes where a jump leads.
    let without_target = |text: String| {
        let jumps = [Keyword::GoTo, Keyword::GoSub, Keyword::Restore].map(Keyword::text);
        jumps.into_iter().find(|jump| text.starts_with(jump)).map_or(text, String::from)
    };
    let texts: Vec<_> = texts(lines)
        .filter(|(_, text)| !text.starts_with(Keyword::Rem.text()))
        .map(|(place, text)| (place, without_target(text)))
        .collect();
    let text_at = |index: usize| texts.get(index).map(|(_, text)| text.clone()).unwrap_or_default();
    let statement = |(index, (place, text)): (usize, &(Place, String))| {
        let line = place.line.unwrap_or_default().to_string();
        let (before, after) = (text_at(index.wrapping_sub(1)), text_at(index + 1));
        Statement { place: *place, clues: [text.clone(), role(text), line, before, after] }
    };
    texts.iter().enumerate().map(statement).collect()
}

/// Where each statement of `old` is in `new`, unless it has gone.
pub fn places(old: &[u8], new: &[u8]) -> BTreeMap<Place, Place> {
    let (mut old, mut new, mut found) = (statements(old), statements(new), BTreeMap::new());
    for pass in PASSES {
        let key = |statement: &Statement| -> String {
            pass.iter().flat_map(|&clue| [&statement.clues[clue as usize], "\n"]).collect()
        };
        let mut waiting: BTreeMap<String, VecDeque<Statement>> = BTreeMap::new();
        new.into_iter().for_each(|each| waiting.entry(key(&each)).or_default().push_back(each));
        old.retain(|statement| {
            let other = waiting.get_mut(&key(statement)).and_then(VecDeque::pop_front);
            other.map(|other| found.insert(statement.place, other.place)).is_none()
        });
        new = waiting.into_values().flatten().collect();
        new.sort_by_key(|statement| statement.place);
    }
    found
}

/// Where each line of `old` is in `new`. One with no statement to know it by keeps its place after the line
/// before it.
pub fn line_numbers(old: &[u8], new: &[u8]) -> BTreeMap<u16, u16> {
    let mut found = BTreeMap::new();
    for (from, to) in places(old, new) {
        if let Some((from, to)) = from.line.zip(to.line) {
            found.entry(from).or_insert(to);
        }
    }
    let numbers: Vec<u16> = lines_in(new).map(|line| line.number).collect();
    let taken: BTreeSet<u16> = found.values().copied().collect();
    let mut before: Option<(u16, u16)> = None;
    for number in lines_in(old).map(|line| line.number) {
        if let Some(&to) = found.get(&number) {
            before = Some((number, to));
            continue;
        }
        let has_stayed = before.is_none_or(|(from, to)| from == to)
            && numbers.binary_search(&number).is_ok()
            && !taken.contains(&number);
        let next = numbers.partition_point(|&each| before.is_some_and(|(_, to)| each <= to));
        let to = if has_stayed { Some(&number) } else { numbers.get(next).or(numbers.last()) };
        let Some(&to) = to else { break };
        found.insert(number, to);
        if !taken.contains(&to) {
            before = Some((number, to));
        }
    }
    found
}

/// Whether the writer has left alone the seeds that RANDOMIZE is given.
pub fn has_same_seeds(old: &[u8], new: &[u8]) -> bool {
    let seeds = |lines| -> Vec<String> {
        let seed = |(_, text): (Place, String)| {
            let seed = text.strip_prefix(Keyword::Randomize.text())?.trim();
            (!["", "0"].contains(&seed) && role(seed) != Keyword::Usr.text()).then(|| seed.into())
        };
        texts(lines).filter_map(seed).collect()
    };
    seeds(old) == seeds(new)
}
