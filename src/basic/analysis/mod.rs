//! What can be learned about a program from its parsed lines, whether or not they are right.

mod corrections;
pub mod dependence;
pub mod dialects;
mod expression;
mod graph;
pub mod limits;
mod line;
pub mod lints;
mod outline;
mod paths;
mod reading;
mod room;
mod survey;
pub mod suspects;
pub mod val;

pub use line::ParsedLine;
pub use outline::{Analysis, Jump, Mention};
pub use room::room_for_variables;
