//! From a file's bytes to numbered lines of Spectrum characters.

mod directives;
mod escapes;
mod labels;
mod layout;
mod notation;
mod shape;
mod source;
mod units;
mod wrapping;

pub(super) use directives::{Directives, directive};
pub(super) use labels::{Labels, NumberedLine, number_lines};
pub(super) use layout::{Content, Piece, lay_out};
pub use notation::Notation;
pub(super) use notation::detect_notation;
pub(super) use shape::nearest_statement;
pub use source::{LISTING_LIMIT, Source, SourceError};
pub(super) use units::{Unit, span_of, units};
