//! Why a file cannot be read.

use std::io;

/// The most that a tape image or a snapshot may hold.
pub const FILE_LIMIT: usize = 16 << 20;
/// The most memory that all the parts of one file may unpack to.
pub const UNPACKED_LIMIT: usize = 512 << 20;

#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    #[error("{part}, at offset {offset}, {problem}")]
    Damaged { part: String, offset: usize, problem: String },
    #[error("it is for the {0}, which typein does not have")]
    OtherModel(&'static str),
    #[error("{0}")]
    Refused(String),
    #[error("it is larger than the limit of {} MiB", .0 >> 20)]
    TooLarge(usize),
    #[error("its parts unpack to more than the limit of {} MiB", UNPACKED_LIMIT >> 20)]
    OverBudget,
}

impl From<io::Error> for FormatError {
    fn from(error: io::Error) -> Self {
        Self::Refused(match error.kind() {
            io::ErrorKind::UnexpectedEof => "it is cut short".into(),
            _ => format!("it cannot be read: {error}"),
        })
    }
}

pub type Result<T> = std::result::Result<T, FormatError>;
