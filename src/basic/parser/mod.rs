//! Follows a line's grammar, to tell keywords from names and to explain mistakes.
//!
//! The parser has no say in whether a line is right: that is the ROM's verdict.

mod expression;
mod facts;
mod names;
mod parsed;
mod print_items;
mod recovery;
mod scanner;
mod statement;
mod words;

pub use facts::{
    Effect, Flow, Indexing, Letters, Operand, Role, Sources, Statement, Variable, letter_bit,
};
pub use names::Names;
pub use parsed::{Kind, Mark, Parsed, Problem};

use crate::basic::keyword::Keyword;
use crate::basic::program::{Line, lines_in};
use crate::basic::text::{Notation, Unit};
use scanner::Parser;
use std::ops::Range;

/// `names` are the variables that the program assigns.
pub fn parse_line(units: &[Unit], names: &Names, notation: Notation) -> Parsed {
    let mut parser = Parser::new(units, names, notation);
    parser.statements();
    let mut parsed = parser.parsed;
    for problem in &mut parsed.problems {
        let statements = &parsed.statements;
        let later = statements.partition_point(|each| each.range.start <= problem.statement);
        let end = statements.get(later).map_or(units.len(), |next| next.range.start);
        let mends = |text: &&String| {
            is_right_with(
                units,
                problem.statement..end,
                (problem.range.clone(), text),
                names,
                notation,
            )
        };
        // Only a correction that leaves its statement right is offered as an edit.
        let correction = problem.replacements.iter().find(mends).cloned();
        if let Some(likeliest) = correction.as_ref().or(problem.replacements.first()) {
            problem.hint.get_or_insert_with(|| format!("did you mean {likeliest}?"));
        }
        problem.replacements = Vec::from_iter(correction);
    }
    parsed
}

/// Whether the statement in a line's `units` has no problem once `text` replaces a range of them.
pub fn is_right_with(
    units: &[Unit],
    statement: Range<usize>,
    (range, text): (Range<usize>, &str),
    names: &Names,
    notation: Notation,
) -> bool {
    let part = |range: Range<usize>| units.get(range).unwrap_or_default().iter().copied();
    let new = text.bytes().map(|byte| Unit::new(byte, false, 0..0));
    let changed: Vec<Unit> = part(statement.start..range.start)
        .chain(new)
        .chain(part(range.end..statement.end))
        .collect();
    let mut parser = Parser::new(&changed, names, notation);
    parser.statements();
    // A character that the Spectrum lacks has become an escaped `?`, and has an error of its own.
    let is_foreign = |unit: &Unit| unit.escaped && unit.byte == b'?';
    parser.parsed.problems.iter().all(|each| changed.get(each.range.start).is_some_and(is_foreign))
}

/// A line as the ROM has stored it, with one unit for each byte.
pub fn parse_stored(body: &[u8]) -> (Vec<Unit>, Parsed) {
    parse_bytes(body, &Names::default())
}

/// The same, as a Timex has stored it.
pub fn parse_timex(body: &[u8]) -> Parsed {
    parse_bytes(body, &Names::in_dialect(true)).1
}

fn parse_bytes(body: &[u8], names: &Names) -> (Vec<Unit>, Parsed) {
    let units: Vec<Unit> = body.iter().map(|&byte| Unit::new(byte, true, 0..0)).collect();
    let parsed = parse_line(&units, names, Notation::Zmakebas);
    (units, parsed)
}

/// Whether stored lines have a Timex keyword, in a statement that a Timex would get to and accept.
/// RESET alone is a `©` that a Spectrum program may well have, so it does not count.
pub fn is_timex(lines: &[u8]) -> bool {
    let has_code = |line: &Line| line.body.iter().any(|&byte| Keyword::of_timex(byte).is_some());
    lines_in(lines).filter(has_code).any(|line| {
        let Parsed { marks, problems, .. } = parse_timex(line.body);
        let end = problems.first().map_or(line.body.len(), |problem| problem.statement);
        let marks = &marks[..marks.partition_point(|mark| mark.range.start < end)];
        let count = |kinds: &[Kind]| marks.iter().filter(|mark| kinds.contains(&mark.kind)).count();
        let words = [Keyword::OnErr, Keyword::Stick, Keyword::Sound, Keyword::Free];
        let numbers = count(&[Kind::Decimal]);
        let deletes = numbers > 0 && count(&[Kind::Keyword(Keyword::Delete)]) > 0;
        numbers <= count(&[Kind::Hidden]) && (deletes || count(&words.map(Kind::Keyword)) > 0)
    })
}

/// The marks of an expression, or of a piece of one.
pub fn parse_fragment(units: &[Unit], names: &Names) -> Vec<Mark> {
    let mut parser = Parser::new(units, names, Notation::Zmakebas);
    parser.uses_capitals = true;
    if parser.expression().is_err() || parser.peek().is_some() {
        parser = Parser::new(units, names, Notation::Zmakebas);
        while parser.peek().is_some() {
            parser.any_token();
        }
    }
    parser.parsed.marks
}

/// Whether the units are one whole expression.
pub fn is_expression(units: &[Unit], names: &Names) -> bool {
    let mut parser = Parser::new(units, names, Notation::Zmakebas);
    parser.expression().is_ok() && parser.peek().is_none()
}
