//! Finds a listing in a page of text, for any grammar.
//!
//! The plain reading wins: a line that is valid as it stands is a line. `extent` leaves out what
//! Markdown says is not BASIC, `prose` tells program from prose, `wrapping` decides whether a row
//! carries on the one before, `layout` says with how many spaces, and `finder` puts the lines together.

mod extent;
mod fences;
mod finder;
mod layout;
mod line;
mod prose;
mod rows;
mod seam;
#[cfg(test)]
mod tests;
mod wrapping;

pub use finder::find_lines;
pub use line::{Grammar, Piece, TextLine, joined};
