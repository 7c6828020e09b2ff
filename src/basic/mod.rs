//! Sinclair BASIC: from text to the stored program and back, and what can be learned about it.
//!
//! Each folder uses only those before it: `stored`, `source`, `text`, `parser`, `analysis`,
//! `tokenizer` and `lister`.

mod analysis;
pub mod lister;
mod parser;
pub(crate) mod source;
mod stored;
pub(crate) mod text;
mod tokenizer;

pub use analysis::{Analysis, Jump, Mention};
pub use source::{Cause, Diagnostic, Diagnostics, LISTING_LIMIT, Severity, Source, SourceError};
pub use stored::{charset, editor_128k, keyword, number, program, variables, workspace};
pub use text::Notation;
pub(crate) use tokenizer::typed;
pub use tokenizer::{Listing, Numbers, Options, Tokenized, tokenize};
