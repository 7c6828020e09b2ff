//! From a listing's text to its stored program.

mod basin_variables;
mod edit_line;
mod judge;
mod listing;
mod options;
mod refusals;
mod sinclair;
mod steps;
mod trial;
pub mod typed;

pub use judge::Judge;
pub(crate) use listing::Conversion;
pub use listing::{Listing, Tokenized};
pub use options::{Numbers, Options};
pub use steps::tokenize;
