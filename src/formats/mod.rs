//! Bytes to values and back: tapes, snapshots, pictures and sound.

mod budget;
mod contents;
mod cursor;
mod error;
pub mod gif;
mod gzip;
mod kind;
pub mod png;
pub mod pok;
pub mod screen;
mod snapshot;
mod tape;
pub mod text;
pub mod wav;
mod zip;

pub use contents::{Contents, Seekable};
pub use error::{FILE_LIMIT, FormatError};
pub use kind::{Kind, extension_of};
pub use snapshot::{SnapshotFormat, rzx, szx};
pub use tape::{
    Description, TapeFormat, TapeReading, block, header, join_tapes, plus3dos, tap, tape_for_model,
    tzx, wav as tape_wav,
};
