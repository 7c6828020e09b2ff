//! A listing's text, and messages about places in it.

mod diagnostic;
mod text;

pub use diagnostic::{Cause, Diagnostic, Diagnostics, Severity};
pub use text::{END_OF_TEXT, Edit, LISTING_LIMIT, Source, SourceError, Span};
