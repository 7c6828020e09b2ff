//! A line of the program, as the parser has read it.

use crate::basic::parser::{Mark, Parsed};
use crate::basic::source::Span;
use crate::basic::text::Unit;
use std::ops::Range;

#[derive(Clone, Default)]
pub struct ParsedLine {
    pub number: u32,
    /// Its number in the text, or else its start.
    pub head: Span,
    pub units: Vec<Unit>,
    pub parsed: Parsed,
    /// Stored as they are, in place of a line.
    pub bytes: Option<Vec<u8>>,
    /// Whether a character or an escape has been refused already.
    pub is_misspelt: bool,
}

impl ParsedLine {
    /// Those that start in this range of its units.
    pub fn marks_in(&self, range: &Range<usize>) -> &[Mark] {
        let before = |at: usize| self.parsed.marks.partition_point(|mark| mark.range.start < at);
        &self.parsed.marks[before(range.start)..before(range.end)]
    }
}
