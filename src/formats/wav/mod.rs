//! Sound as a WAV file.

mod reader;
mod writer;

pub(super) use reader::{Reader, is_wav};
pub use writer::{Recording, SAMPLE_RATE};
