//! The few changes that would save much time, from how often the ROM has searched and for what.
//!
//! It finds a line, a variable or a DEF FN by going through all that come before it.

use super::LineCounts;
use crate::basic::keyword::Keyword;
use crate::basic::program::{Line, lines_in};
use crate::basic::variables::{Value, Variable, variables_in};
use crate::basic::{lister, typed, workspace};
use crate::spectrum::memory::Memory;
use crate::spectrum::timing::TStates;
use crate::timex;
use std::collections::BTreeMap;

/// In T-states, with average contention and interrupts: to pass over a line, and more if the high byte of
/// its number is that of the line that is wanted.
const LINE: f64 = 254.0;
const NEAR_LINE: f64 = 27.0;
/// The same for a number, for each letter after its first, and for a string or an array.
const NUMBER: f64 = 281.0;
const LETTER: f64 = 25.0;
const STRING: f64 = 250.0;
/// More, if two long names start with the same letter.
const NEAR_NAME: f64 = 130.0;
/// To run a GO TO, apart from its search.
const JUMP: f64 = 3000.0;
/// To go through a byte of a line, in search of a statement.
const BYTE: f64 = 135.0;
/// A piece that is moved starts at one of the lines that have been searched for longest.
const TARGETS_TRIED: usize = 200;
const MOST_VARIABLES: usize = 6;
/// A piece that is moved may have so many lines that end with a jump.
const MOST_EXITS: usize = 4;
/// A change is named only if it is this much better than a smaller one.
const CLEARLY_BETTER: f64 = 1.15;

pub struct Advice {
    pub change: String,
    pub saving: TStates,
}

struct Counted<'a> {
    line: Line<'a>,
    keywords: Vec<Keyword>,
    counts: &'a LineCounts,
    /// How many lines before it have numbers with the same high byte.
    near_lines: usize,
    /// How often it has run RESTORE with no number.
    restores: u64,
}

impl Counted<'_> {
    /// Whether the next line can be reached only by a jump.
    fn is_exit(&self) -> bool {
        let leaves = |keyword: &Keyword| {
            matches!(keyword, Keyword::GoTo | Keyword::Return | Keyword::Stop | Keyword::Run)
        };
        self.keywords.iter().take_while(|&&keyword| keyword != Keyword::If).any(leaves)
    }

    fn searches(&self) -> f64 {
        self.counts.searches as f64
    }
}

/// `counts` leaves out the lines that only wait, and `finding_functions` is the time that FN took for that.
pub fn advice(
    memory: &Memory,
    counts: &BTreeMap<u16, &LineCounts>,
    finding_functions: TStates,
) -> Vec<Advice> {
    let never_ran = LineCounts::default();
    let (mut page, mut near_lines) = (None, 0);
    let counted = |line| {
        let Line { number, body, .. } = line;
        let counts = counts.get(&number).copied().unwrap_or(&never_ran);
        let is_near = page.replace(number >> u8::BITS) == Some(number >> u8::BITS);
        near_lines = if is_near { near_lines + 1 } else { 0 };
        let texts = lister::statement_texts(&line).into_iter().zip(&counts.statements);
        let restores = texts.filter(|(text, _)| text.trim() == Keyword::Restore.text());
        let restores = restores.map(|(_, count)| count).sum();
        Counted { line, keywords: typed::statement_keywords(body), counts, near_lines, restores }
    };
    let own_lines = lines_in(workspace::lines(memory)).skip(timex::is_in(memory).into());
    let lines: Vec<Counted> = own_lines.map(counted).collect();
    let variables: Vec<Variable> = variables_in(workspace::variables(memory)).collect();
    let changes = [
        moving_lines(&lines),
        setting_variables(&lines, &variables),
        moving_functions(&lines, finding_functions),
    ];
    let advice =
        |(change, saving): (String, f64)| Advice { change, saving: TStates(saving as u64) };
    changes.into_iter().flatten().map(advice).collect()
}

/// A piece of the program, by the indexes of its lines.
#[derive(Clone, Copy)]
struct Move {
    first: usize,
    last: usize,
    /// It goes before this line, after a GO TO that jumps over it.
    to: usize,
    saving: f64,
}

/// The best piece that starts at `first`. It stays behind any DEF FN, whose search is slower by far, and
/// takes no DATA with it.
fn best_move(lines: &[Counted], first: usize) -> Option<Move> {
    let has = |line: &Counted, keyword| line.keywords.contains(&keyword);
    let to =
        lines[..first].iter().rposition(|line| has(line, Keyword::DefFn)).map_or(0, |at| at + 1);
    let searches = |lines: &[Counted]| lines.iter().map(Counted::searches).sum::<f64>();
    let overtaken = searches(&lines[to..first]);
    // After RESTORE alone, READ goes through every byte up to the first DATA.
    let is_in_reads_way = lines[to..first].iter().any(|line| has(line, Keyword::Data));
    let restores: u64 = lines.iter().filter(|_| is_in_reads_way).map(|line| line.restores).sum();
    let start = &lines[first];
    let times_fallen_into = start.counts.runs().saturating_sub(start.counts.searches);
    let is_fallen_into = !lines[..first].last()?.is_exit();
    let mut saving = if is_fallen_into { -JUMP * times_fallen_into as f64 } else { 0.0 };
    saving -= searches(&lines[to..]) * LINE;
    let (mut exits, mut best) = (0, None::<Move>);
    for (last, line) in lines.iter().enumerate().skip(first) {
        if exits == MOST_EXITS || has(line, Keyword::Data) || has(line, Keyword::DefFn) {
            break;
        }
        let near_lines = line.near_lines as f64 - (to + last - first + 1) as f64;
        saving += line.searches() * ((first - to) as f64 * LINE + near_lines * NEAR_LINE);
        saving -= overtaken * LINE + restores as f64 * line.line.body.len() as f64 * BYTE;
        if line.is_exit() {
            exits += 1;
            if saving > best.map_or(0.0, |best| best.saving * CLEARLY_BETTER) {
                best = Some(Move { first, last, to, saving });
            }
        }
    }
    best
}

fn moving_lines(lines: &[Counted]) -> Option<(String, f64)> {
    let mut targets: Vec<usize> = (0..lines.len()).collect();
    targets.sort_by_key(|&index| std::cmp::Reverse(lines[index].counts.searches * index as u64));
    let targets =
        targets.into_iter().take(TARGETS_TRIED).filter(|&at| lines[at].counts.searches > 0);
    let moves = targets.filter_map(|first| best_move(lines, first));
    let Move { first, last, to, saving } =
        moves.max_by(|one, other| one.saving.total_cmp(&other.saving))?;
    let number = |index: usize| lines[index].line.number;
    let piece = match first == last {
        true => format!("line {}", number(first)),
        false => format!("lines {} to {}", number(first), number(last)),
    };
    let place =
        to.checked_sub(1).map_or("the front".into(), |at| format!("just after {}", number(at)));
    Some((format!("move {piece} to {place}, behind a GO TO"), saving))
}

/// The variables that a statement names, each as it is kept: with a `$`, or a `(` for an array of numbers.
fn names_in(statement: &str) -> Vec<String> {
    let code = statement.split('"').step_by(2).collect::<Vec<_>>().join("\"");
    let words = code.split_inclusive(|each: char| !each.is_ascii_alphanumeric());
    let mut is_function = false;
    let name = |word: &str| {
        let name = word
            .trim_end_matches(|each: char| !each.is_ascii_alphanumeric() && !"$(".contains(each));
        let follows_fn = std::mem::replace(&mut is_function, name == Keyword::Fn.text());
        (!follows_fn).then(|| name.to_ascii_lowercase())
    };
    words.filter_map(name).collect()
}

struct Stored<'a> {
    /// Only a number has one here. Each LET of a string moves it to the end, and so does each DIM.
    name: Option<&'a str>,
    uses: f64,
    time_to_pass: f64,
}

impl<'a> Stored<'a> {
    fn new(Variable { name, value }: &'a Variable, uses: &BTreeMap<String, f64>) -> Self {
        let (suffix, time_to_pass) = match value {
            Value::Number(_) | Value::Loop { .. } => {
                ("", NUMBER + LETTER * (name.len() - 1) as f64)
            }
            Value::Numbers { .. } => ("(", STRING),
            Value::Text(_) | Value::Characters { .. } => ("$", STRING),
        };
        let uses = uses.get(&format!("{name}{suffix}")).copied().unwrap_or(0.0);
        Self { name: suffix.is_empty().then_some(name), uses, time_to_pass }
    }
}

fn search_time(order: &[Stored]) -> f64 {
    let (mut total, mut passing, mut initials) = (0.0, 0.0, BTreeMap::new());
    for variable in order {
        total += variable.uses * passing;
        passing += variable.time_to_pass;
        if let Some([initial, _, ..]) = variable.name.map(str::as_bytes) {
            let earlier = initials.entry(initial).or_insert(0.0);
            total += variable.uses * *earlier * NEAR_NAME;
            *earlier += 1.0;
        }
    }
    total
}

fn setting_variables(lines: &[Counted], variables: &[Variable]) -> Option<(String, f64)> {
    let mut uses: BTreeMap<String, f64> = BTreeMap::new();
    for line in lines.iter().filter(|line| line.counts.runs() > 0) {
        let statements = lister::statement_texts(&line.line);
        for (text, &count) in statements.iter().zip(&line.counts.statements) {
            let is_code = ![Keyword::Rem, Keyword::Data, Keyword::DefFn]
                .iter()
                .any(|keyword| text.starts_with(keyword.text()));
            for name in names_in(text).into_iter().filter(|_| is_code) {
                *uses.entry(name).or_default() += count as f64;
            }
        }
    }
    let mut order: Vec<Stored> = variables.iter().map(|each| Stored::new(each, &uses)).collect();
    let (before, mut best) = (search_time(&order), None::<(usize, f64)>);
    for count in 0..MOST_VARIABLES.min(order.len()) {
        let rest = (count..order.len()).rev().filter(|&index| order[index].name.is_some());
        let Some(busiest) =
            rest.max_by(|&one, &other| order[one].uses.total_cmp(&order[other].uses))
        else {
            break;
        };
        order[count..=busiest].rotate_right(1);
        let saving = before - search_time(&order);
        if best.is_none_or(|(_, most)| saving > most * CLEARLY_BETTER) {
            best = Some((count + 1, saving));
        }
    }
    let (count, saving) = best?;
    let lets: Vec<String> =
        order[..count].iter().filter_map(|each| Some(format!("LET {}=0", each.name?))).collect();
    Some((format!("make these the first variables: {}", lets.join(": ")), saving))
}

/// FN goes through every byte up to its DEF FN.
fn moving_functions(lines: &[Counted], time: TStates) -> Option<(String, f64)> {
    /// The start of a statement takes about as long as this many bytes.
    const STATEMENT: usize = 4;
    let (mut offset, mut own_offset, mut before, mut after) = (0, 0, 0, 0);
    let (mut searches_before, mut slowing, mut first) = (0.0, 0.0, None);
    for line in lines {
        let texts = lister::statement_texts(&line.line);
        let characters: usize = texts.iter().map(String::len).sum();
        for text in texts {
            let length = STATEMENT + line.line.body.len() * text.len() / characters.max(1);
            if text.starts_with(Keyword::DefFn.text()) {
                (before, after) = (before + offset + STATEMENT, after + own_offset + STATEMENT);
                own_offset += length;
                slowing += searches_before * LINE;
                first = first.or(Some(line.line.number));
            }
            offset += length;
        }
        searches_before += line.searches();
    }
    let saving = time.0 as f64 * (1.0 - after as f64 / before as f64) - slowing;
    Some((format!("move each DEF FN to the front; the first is in line {}", first?), saving))
}
