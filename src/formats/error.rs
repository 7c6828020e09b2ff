//! Why a file cannot be read.

/// The most that a tape, a snapshot or a zip may hold, packed or unpacked.
pub const FILE_LIMIT: usize = 16 << 20;

#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    #[error("{part}, at offset {offset}, {problem}")]
    Damaged { part: String, offset: usize, problem: String },
    #[error("it is for the {0}, which typein does not have")]
    OtherModel(&'static str),
    #[error("{0}")]
    Refused(String),
}

pub type Result<T> = std::result::Result<T, FormatError>;
