//! What the translation needs to know about the program as a whole.

mod aliases;
mod arrays;
mod bare_next;
mod clock;
mod column;
mod constants;
mod facts;
mod flow;
mod loops;
mod unknown;
mod values;

pub use aliases::merge_aliases;
pub use bare_next::{name_bare_nexts, pair_bare_nexts};
pub use clock::seed_from_clock;
pub use facts::Facts;
pub use unknown::unknown_functions;
pub use values::{LONGEST_STRING, USUAL_ANSWER};
