//! What an editor shows of a listing, and the changes that it makes to one.
//!
//! The language server and the web page both use this, and only translate places.

mod completion;
mod document;
mod format;
mod help;
mod highlights;
mod positions;
mod rename;
mod renumber;
mod symbols;

pub use completion::{Completion, CompletionKind};
pub use document::Document;
pub use highlights::Highlight;
pub use positions::Position;
pub use renumber::Renumbering;
pub use symbols::{Occurrence, Section, Symbol};
