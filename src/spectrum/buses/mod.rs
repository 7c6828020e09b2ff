//! The CPU's view of the machine, for interpreted code and for the ROM's translation.

pub mod interpreter;
pub mod translation;
pub mod watches;
