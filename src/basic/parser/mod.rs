//! Follows a line's grammar, to tell keywords from names and to explain mistakes.
//!
//! The parser has no say in whether a line is right: that is the ROM's verdict.

mod expression;
mod facts;
mod names;
mod print_items;
mod scanner;
mod statement;
mod words;

pub(super) use facts::{Effect, Flow, Letters, Sources, Statement, Variable, letter_bit};
pub(super) use names::Names;

use super::keyword::Keyword;
use super::text::{Notation, Unit};
use std::ops::Range;

/// Brackets and operators inside one another.
const DEPTH_LIMIT: usize = 500;

#[derive(Clone, Debug)]
pub(super) struct Mark {
    /// Of the line's units.
    pub range: Range<usize>,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Keyword(Keyword),
    Decimal,
    /// The digits after BIN, if any.
    Binary,
    /// zmakebas's `BIN 0x1F`, which the ROM would not accept.
    HexAfterBin(u16),
    /// BASin's `$1F`, `0x1F` and `%11111`.
    OtherBase(u16),
    /// Byte 14 and five more, written as escapes.
    Hidden,
    /// A parameter of DEF FN, which gets five spare bytes.
    Parameter,
    Name,
    /// With its quotes.
    Text,
    Comment,
}

#[derive(Clone, Debug)]
pub(super) struct Problem {
    pub range: Range<usize>,
    pub message: String,
    pub hint: Option<String>,
    /// Where its statement starts.
    pub statement: usize,
}

impl Problem {
    fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}

#[derive(Default)]
pub(super) struct Parsed {
    /// In order, and never overlapping.
    pub marks: Vec<Mark>,
    pub statements: Vec<Statement>,
    pub problems: Vec<Problem>,
    /// Readings that could be wrong.
    pub doubts: Vec<Problem>,
    pub is_too_deep: bool,
}

struct Parser<'a> {
    units: &'a [Unit],
    at: usize,
    names: &'a Names,
    notation: Notation,
    parsed: Parsed,
    /// The statement being read.
    statement: Statement,
    depth: usize,
    /// Whether a keyword in this line has been run into the word after it.
    is_tight: bool,
    /// Whether the statement's keyword is in capitals.
    uses_capitals: bool,
}

type Step<T = ()> = Result<T, Box<Problem>>;

impl<'a> Parser<'a> {
    fn new(units: &'a [Unit], names: &'a Names, notation: Notation) -> Self {
        let (parsed, statement) = Default::default();
        Self {
            units,
            at: 0,
            names,
            notation,
            parsed,
            statement,
            depth: 0,
            is_tight: false,
            uses_capitals: false,
        }
    }
}

/// `names` are the variables that the program assigns.
pub(super) fn parse_line(units: &[Unit], names: &Names, notation: Notation) -> Parsed {
    let mut parser = Parser::new(units, names, notation);
    parser.statements();
    parser.parsed
}

/// The marks of an expression, or of a piece of one.
pub(super) fn parse_fragment(units: &[Unit], names: &Names) -> Vec<Mark> {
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
