//! Text to stored program and back.
//!
//! `text` finds the lines and their bytes, `parser` and `val` decide what is a keyword, and `judge`
//! has the ROM check each line and supply its hidden numbers. `tokenizer` joins the steps.

mod assembly;
pub mod charset;
mod diagnostic;
mod foreign;
mod judge;
pub mod keyword;
mod lints;
pub mod lister;
mod listing;
pub mod microsoft;
pub mod number;
mod parser;
pub mod program;
mod text;
mod tokenizer;
pub mod typed;
mod val;
pub mod variables;
pub mod workspace;

pub use diagnostic::{Diagnostic, Diagnostics, Severity};
pub use listing::Listing;
pub use text::{LISTING_LIMIT, Notation, Source, SourceError};
pub use tokenizer::{Numbering, Numbers, Options, Tokenized, tokenize};
