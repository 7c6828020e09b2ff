//! The CPU's view of the machine, for interpreted code and for the ROM's translation.

pub mod board;
pub mod bus;
pub mod run;
pub mod watches;
