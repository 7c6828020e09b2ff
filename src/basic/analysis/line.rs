//! A line of the program, as the parser has read it.

use crate::basic::parser::Parsed;
use crate::basic::source::Span;
use crate::basic::text::Unit;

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
