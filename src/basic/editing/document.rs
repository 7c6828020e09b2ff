//! A text in an editor, with its analysis.

use super::positions::{Position, Positions};
use crate::basic::analysis::{Analysis, ParsedLine};
use crate::basic::source::{Cause, Diagnostic, Edit, LISTING_LIMIT, Source, SourceError, Span};
use crate::basic::text::span_of;
use crate::basic::tokenizer::{Options, Tokenized, tokenize};

/// Every offset and span is in the text of its listing's `Source`.
pub struct Document {
    pub tokenized: Tokenized,
    pub options: Options,
    given: String,
    positions: Positions,
}

impl Document {
    /// `read` tokenizes it in its dialect, with these options.
    pub fn new(
        name: &str,
        text: String,
        options: Options,
        read: impl FnOnce(&Source) -> Tokenized,
    ) -> Self {
        let (tokenized, given) = match text.len() {
            0..=LISTING_LIMIT if !text.trim().is_empty() => (read(&Source::new(name, &text)), text),
            length => {
                let too_big =
                    Diagnostic::error(Cause::TooBig, 0..0, SourceError::TooLarge.to_string());
                (
                    Tokenized::refused(name, (length > LISTING_LIMIT).then_some(too_big)),
                    String::new(),
                )
            }
        };
        Self { tokenized, options, positions: Positions::of(&given), given }
    }

    pub(super) fn source(&self) -> &Source {
        &self.tokenized.listing.source
    }

    pub(super) fn text(&self) -> &str {
        self.source().text()
    }

    pub(super) fn analysis(&self) -> &Analysis {
        &self.tokenized.listing.analysis
    }

    /// The line of BASIC that has this place, or ends at it.
    pub(super) fn line_at(&self, offset: usize) -> Option<&ParsedLine> {
        self.analysis().lines.iter().find(|line| {
            let whole = extent(line);
            whole.start <= offset && offset <= whole.end
        })
    }

    /// As it would be after edits that are in order.
    pub(super) fn edited(&self, edits: &[Edit]) -> Self {
        let text = self.source().edited(&self.given, edits);
        Self::new("", text, self.options, |source| tokenize(source, self.options))
    }

    pub fn position(&self, offset: usize) -> Position {
        self.positions.position(self.source().given_offset(offset))
    }

    pub fn offset_of(&self, position: Position) -> usize {
        self.offset_of_byte(self.positions.byte(position))
    }

    /// In UTF-16 units from the start.
    pub fn units_before(&self, offset: usize) -> usize {
        self.positions.units_before(self.source().given_offset(offset))
    }

    pub fn offset_after_units(&self, units: usize) -> usize {
        self.offset_of_byte(self.positions.bytes_before(units))
    }

    fn offset_of_byte(&self, byte: usize) -> usize {
        self.text().floor_char_boundary(
            self.source().offset_of_given(self.given.floor_char_boundary(byte)),
        )
    }
}

/// From its number to the end of its last statement.
pub(super) fn extent(line: &ParsedLine) -> Span {
    let body = span_of(&line.units, 0..line.units.len());
    if line.units.is_empty() {
        line.head.clone()
    } else {
        line.head.start.min(body.start)..body.end.max(line.head.end)
    }
}
