//! Snapshots of the whole machine.

mod format;
mod registers;
pub mod rzx;
mod sna;
pub mod szx;
mod z80;

pub use format::SnapshotFormat;
