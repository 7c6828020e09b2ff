//! A Spectrum character that knows where in the text it came from.

use crate::basic::source::Span;
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
pub struct Unit {
    pub byte: u8,
    /// An escaped byte is kept as it is, and is never part of a keyword's spelling.
    pub escaped: bool,
    pub start: u32,
    pub length: u8,
}

impl Unit {
    pub fn new(byte: u8, escaped: bool, span: Span) -> Self {
        Self { byte, escaped, start: span.start as u32, length: span.len() as u8 }
    }

    pub fn is_plain(self, byte: u8) -> bool {
        self.byte == byte && !self.escaped
    }

    fn end(self) -> usize {
        self.start as usize + usize::from(self.length)
    }
}

/// The text behind some of a line's units. Past the last unit, that is the end of the line.
pub fn span_of(units: &[Unit], range: Range<usize>) -> Span {
    let line_end = units.last().map_or(0, |unit| unit.end());
    let start = units.get(range.start).map_or(line_end, |unit| unit.start as usize);
    let end = units.get(range).and_then(<[Unit]>::last).map_or(start, |unit| unit.end());
    start..end.max(start)
}
