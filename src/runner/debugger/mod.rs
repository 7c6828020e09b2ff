//! Follows a program by statement or by instruction: to stop it, to trace it, and to time it.

mod breakpoint;
mod changes;
pub mod commands;
mod expression;
mod follower;
mod profile;
mod statements;
mod trace;
pub mod views;

pub use breakpoint::{Breakpoint, Site, address_named};
pub use expression::Expression;
pub use follower::{Debugger, Standstill, Step};
pub use statements::run_statements;
