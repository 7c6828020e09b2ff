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
    let units: Vec<Unit> = body.iter().map(|&byte| Unit::new(byte, true, 0..0)).collect();
    let parsed = parse_line(&units, &Names::default(), Notation::Zmakebas);
    (units, parsed)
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
