//! Tapes and snapshots.

mod bad_files;
mod loading;
mod mutations;
mod packed;
mod recordings;
mod samples;
mod saving;
mod sides;
mod snapshots;

use crate::support::signals::saved_program;
use typein::formats::{FormatError, Kind, TapeReading};

fn hello() -> [Vec<u8>; 2] {
    saved_program("hello", "10 PRINT \"loaded\"")
}

fn read(image: &[u8]) -> Result<TapeReading, FormatError> {
    let Kind::Tape(format) = Kind::of("tap", image) else { panic!("this is no tape") };
    format.read(image)
}
