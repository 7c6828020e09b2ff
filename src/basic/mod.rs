//! Sinclair BASIC: from text to the stored program and back, and what can be learned about it.
//!
//! Each folder uses only those before it: `stored`, `source`, `text`, `parser`, `analysis`,
//! `tokenizer`, `lister`, `editing` and `explanation`.

pub(crate) mod analysis;
pub mod editing;
mod explanation;
pub mod lister;
pub(crate) mod parser;
pub(crate) mod source;
mod stored;
pub(crate) mod text;
mod tokenizer;

pub use analysis::suspects::{Confidence, Suspect, suspects};
pub use analysis::{Analysis, Jump, Mention, room_for_variables};
pub use explanation::explain;
pub use parser::is_timex;
pub use source::{
    Cause, Diagnostic, Diagnostics, Edit, LISTING_LIMIT, Severity, Source, SourceError, Span,
};
pub use stored::capitals::needs_capitals;
pub(crate) use stored::tokens;
pub use stored::{
    charset, editor_128k, evaluation, keyword, number, program, variables, workspace,
};
pub use text::doubts;
pub use text::{
    CapsLock, Columns, Dialect, DialectName, DialectOptions, Edition, MachineDirectives, Notation,
    Setting,
};
pub(crate) use tokenizer::{Conversion, typed};
pub use tokenizer::{Listing, Numbers, Options, Tokenized, tokenize};
