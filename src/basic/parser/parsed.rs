//! What the parser finds in a line.

use super::facts::Statement;
use crate::basic::keyword::Keyword;
use crate::basic::source::Cause;
use std::ops::Range;

#[derive(Clone, Debug)]
pub struct Mark {
    /// Of the line's units.
    pub range: Range<usize>,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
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
pub struct Problem {
    pub cause: Cause,
    pub range: Range<usize>,
    pub message: String,
    pub hint: Option<String>,
    /// What may have been meant in the place of `range`, the likeliest first.
    pub replacements: Vec<String>,
    /// Where its statement starts.
    pub statement: usize,
}

impl Problem {
    pub(super) fn caused_by(self, cause: Cause) -> Self {
        Self { cause, ..self }
    }

    /// A correction says more than any hint.
    pub(super) fn hint(self, hint: impl Into<String>) -> Self {
        if self.replacements.is_empty() { Self { hint: Some(hint.into()), ..self } } else { self }
    }

    pub(super) fn corrected_to(mut self, replacement: impl Into<String>) -> Self {
        self.replacements.push(replacement.into());
        self
    }
}

#[derive(Clone, Default)]
pub struct Parsed {
    /// In order, and never overlapping.
    pub marks: Vec<Mark>,
    pub statements: Vec<Statement>,
    pub problems: Vec<Problem>,
    /// Readings that could be wrong.
    pub doubts: Vec<Problem>,
    pub is_too_deep: bool,
    /// It has PLAY, SPECTRUM, a baud rate or a command for the RAM disk.
    pub is_128_basic: bool,
}
