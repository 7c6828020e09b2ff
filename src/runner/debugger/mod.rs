//! Follows a program by statement or by instruction: to stop it, to trace it, and to time it.

mod breakpoint;
pub mod commands;
mod follower;
mod profile;
pub mod views;

pub use breakpoint::{Breakpoint, Site, address_named};
pub use follower::{Debugger, Standstill, Step};
