//! Files, folders and the terminal.

mod backups;
mod disk;
mod failure;
pub mod files;
mod folders;
mod identity;
pub mod outputs;
pub mod reading;
mod replacing;
mod saves;
mod signals;
mod terminal;

pub use disk::{DEFAULT_OUTPUT_LIMIT, Disk};
pub use failure::{Failure, Status};
pub use folders::Folders;
pub use signals::{catch_interrupts, is_interrupted};
pub use terminal::Terminal;
