//! Files, folders and the terminal.

mod disk;
mod failure;
pub mod files;
mod folders;
mod identity;
pub mod outputs;
pub mod reading;
mod saves;
mod terminal;

pub use disk::{DEFAULT_OUTPUT_LIMIT, Disk};
pub use failure::{Failure, Status};
pub use folders::Folders;
pub use terminal::{Terminal, catch_interrupts, is_interrupted};
