//! Files, folders and the terminal.

mod backups;
mod failure;
pub mod files;
mod folders;
pub mod outputs;
pub mod reading;
mod replacing;
mod signals;
pub mod storage;
mod terminal;

pub use failure::{Failure, Status};
pub use folders::Folders;
pub use signals::{catch_interrupts, is_interrupted};
pub use terminal::Terminal;
