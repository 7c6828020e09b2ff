//! Bytes to values and back: tapes, snapshots, pictures and sound.

pub mod archive;
mod csw;
mod cursor;
pub mod gif;
pub mod header;
mod kind;
pub mod png;
mod pzx;
mod recording;
mod sna;
mod szx;
pub mod tap;
mod tape_builder;
pub mod tzx;
pub mod wav;
mod z80;

pub use kind::{Kind, SnapshotFormat, TapeFormat};
pub use tape_builder::TapeReading;

/// The most that a tape, a snapshot or a zip may hold, packed or unpacked.
pub const FILE_LIMIT: usize = 16 << 20;

#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    #[error("{part}, at offset {offset}, {problem}")]
    Damaged { part: String, offset: usize, problem: String },
    #[error("it is for the {0}, and typein is a 48K Spectrum")]
    OtherModel(&'static str),
    #[error("{0}")]
    Refused(String),
}

type Result<T> = std::result::Result<T, FormatError>;
