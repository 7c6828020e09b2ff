//! Finds a listing in a page of text, for any dialect.
//!
//! The plain reading wins: a line that is valid as it stands is a line. `fences` leaves out what
//! Markdown says is not BASIC, `rows` tells program from prose, `wrapping` decides whether a row
//! carries on the one before, and `finder` puts the lines together.

mod fences;
mod finder;
mod line;
mod rows;
#[cfg(test)]
mod tests;
mod wrapping;

pub use finder::find_lines;
pub use line::{Dialect, Piece, TextLine, joined};
