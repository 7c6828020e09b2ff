//! A line of BASIC as it stands in the text, and what a grammar must say for it to be found.

use crate::basic::source::Span;
use crate::basic::text::unit::Unit;

pub trait Grammar {
    /// Whether `code`, which is a line less its number, is right as it stands.
    fn is_valid(&self, code: &str) -> bool;
    fn starts_statement(&self, code: &str) -> bool;
    /// Says whether a row with no number is a comment or a directive, and takes note of it.
    fn take_comment(&mut self, row: &str, span: Span) -> bool;
    /// Whether labels, and a backslash that continues a line, are allowed.
    fn is_zmakebas(&self) -> bool {
        false
    }
    /// Whether the lines have been said to have no numbers.
    fn has_no_numbers(&self) -> bool {
        false
    }
    /// Whether lines are kept even if they are wrong, so that being wrong is no sign of wrapping.
    fn keeps_wrong_lines(&self) -> bool {
        false
    }
}

/// A line's part in one row of the text.
#[derive(Clone)]
pub struct Piece {
    pub span: Span,
    /// Spaces that wrapping took away.
    pub spaces_after: usize,
}

impl Piece {
    pub fn whole(span: Span) -> Self {
        Self { span, spaces_after: 0 }
    }
}

pub struct TextLine {
    /// The line number as written, or else the start of the line.
    pub head: Span,
    pub number: Option<u32>,
    /// In a listing with labels, `900+5` also sets the step.
    pub step: Option<u32>,
    pub label: Option<Span>,
    pub pieces: Vec<Piece>,
    /// The line that a drawing stands for, in the place of its text.
    pub drawn: Option<Vec<Unit>>,
}

/// The pieces as one string, and the place in `text` of each of its bytes.
pub fn joined(text: &str, pieces: &[Piece]) -> (String, Vec<usize>) {
    let (mut joined, mut offsets) = (String::new(), Vec::new());
    for Piece { span, spaces_after } in pieces {
        joined.extend([&text[span.clone()], &" ".repeat(*spaces_after)]);
        offsets.extend(span.clone().chain(std::iter::repeat_n(span.end, *spaces_after)));
    }
    (joined, offsets)
}
