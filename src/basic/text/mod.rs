//! From a listing's text to numbered lines of Spectrum characters.

mod dialect;
mod directives;
pub mod doubts;
mod drawings;
mod escapes;
mod labels;
mod likeness;
mod machine_directives;
mod notation;
mod notation_evidence;
pub mod page;
mod progress;
mod setting;
mod shape;
mod unit;
mod units;

pub use dialect::{Columns, Dialect, DialectName, DialectOptions, Edition};
pub use directives::{Directives, Start, directive, is_directive};
pub use labels::{Labels, Numbering, number_lines};
pub use likeness::{appearance, digit_like, is_one_slip_from, likeliest};
pub use machine_directives::{CapsLock, MachineDirectives};
pub use notation::Notation;
pub use notation_evidence::detect_notation;
pub use setting::{Setting, declared};
pub use shape::{near_statements, starts_like_statement, starts_like_timex};
pub use unit::{Unit, span_of};
pub use units::units;
