//! Changes to a listing's text, and what an editor shows of it.

mod renumber;

pub use renumber::{Renumbering, renumber};
