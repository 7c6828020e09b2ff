//! What can be learned about a program from its parsed lines, whether or not they are right.

pub mod dependence;
pub mod dialects;
mod graph;
pub mod limits;
mod line;
pub mod lints;
mod outline;
mod paths;
mod survey;
pub mod suspects;
pub mod val;

pub use line::ParsedLine;
pub use outline::{Analysis, Jump, Mention};
