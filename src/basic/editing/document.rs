//! A text in an editor, with its analysis.

use super::positions::{Position, Positions};
use crate::basic::analysis::dependence::Dependence;
use crate::basic::analysis::suspects::{Confidence, suspects};
use crate::basic::analysis::{Analysis, ParsedLine};
use crate::basic::source::{
    Cause, Diagnostic, Edit, LISTING_LIMIT, Severity, Source, SourceError, Span,
};
use crate::basic::text::span_of;
use crate::basic::tokenizer::{Listing, Tokenized};
use std::sync::{Arc, OnceLock};

/// Every offset and span is in the text of its listing's `Source`.
pub struct Document {
    pub tokenized: Tokenized,
    given: String,
    positions: Positions,
    read: Arc<Read>,
    diagnostics: OnceLock<Vec<Diagnostic>>,
}

/// Tokenizes a text in its dialect. An edited text is read in the same way as the original.
type Read = dyn Fn(&Source) -> Tokenized + Send + Sync;

impl Document {
    pub fn new(
        name: &str,
        text: String,
        read: impl Fn(&Source) -> Tokenized + Send + Sync + 'static,
    ) -> Self {
        Self::read_by(name, text, Arc::new(read))
    }

    fn read_by(name: &str, mut given: String, read: Arc<Read>) -> Self {
        let tokenized = if given.len() > LISTING_LIMIT {
            given.clear();
            let too_big = Diagnostic::error(Cause::TooBig, 0..0, SourceError::TooLarge.to_string());
            Tokenized::refused(name, Some(too_big))
        } else if given.trim().is_empty() {
            let listing = Listing::empty(&Source::new(name, &given));
            Tokenized { listing, diagnostics: Default::default() }
        } else {
            read(&Source::new(name, &given))
        };
        Self {
            tokenized,
            positions: Positions::of(&given),
            given,
            read,
            diagnostics: OnceLock::new(),
        }
    }

    /// What an editor shows, in the order of the text: errors, warnings, notes, and the suspects that are sure.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.diagnostics.get_or_init(|| {
            let Tokenized { listing, diagnostics } = &self.tokenized;
            let mut all: Vec<Diagnostic> = diagnostics.sorted().into_iter().cloned().collect();
            if self.tokenized.is_valid() && !listing.dialect.is_converted() {
                // The warnings come back among the suspects, some with a correction.
                all.retain(|each| each.severity != Severity::Warning);
                let sure = suspects(self.analysis(), self.text(), diagnostics, Confidence::Sure);
                all.extend(sure.into_iter().map(|suspect| suspect.diagnostic));
                all.sort_by_key(|each| each.span.start);
            }
            all
        })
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

    /// For a listing with no errors.
    pub(super) fn dependence(&self) -> Dependence<'_> {
        Dependence::of(self.analysis(), self.tokenized.listing.as_written())
    }

    /// Why no edit can be shown to be safe, if none can.
    pub(super) fn obstacle(&self) -> Option<Diagnostic> {
        if self.tokenized.listing.dialect.is_converted() {
            return Some(Diagnostic::error(
                Cause::Untranslatable,
                0..0,
                "only Sinclair BASIC can be edited in this way",
            ));
        }
        let messages = self.tokenized.diagnostics.sorted();
        let error = messages.into_iter().find(|each| each.severity == Severity::Error)?;
        Some(Diagnostic {
            message: format!("correct this first: {}", error.message),
            ..error.clone()
        })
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
        Self::read_by(&self.source().name, self.text_after(edits), self.read.clone())
    }

    /// The text as it was given, with edits that are in order.
    pub fn text_after(&self, edits: &[Edit]) -> String {
        self.source().edited(&self.given, edits)
    }

    /// A source has no line after its last line feed, but an editor's cursor can be there.
    fn given_offset(&self, offset: usize) -> usize {
        if offset >= self.text().len() {
            self.given.len()
        } else {
            self.source().given_offset(offset)
        }
    }

    pub fn position(&self, offset: usize) -> Position {
        self.positions.position(self.given_offset(offset))
    }

    pub fn offset_of(&self, position: Position) -> usize {
        self.offset_of_byte(self.positions.byte(position))
    }

    /// In UTF-16 units from the start.
    pub fn units_before(&self, offset: usize) -> usize {
        self.positions.units_before(self.given_offset(offset))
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
