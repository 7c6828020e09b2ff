//! How a command can go wrong.

use crate::runner::{OpenError, StartError};
use std::path::Path;

/// The process's exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    /// An error report, a crash, or a listing with errors.
    ProgramFailed = 1,
    /// Bad usage, or a file that cannot be read or written.
    Trouble = 2,
    NoMoreInput = 3,
    /// What shells give for Ctrl-C.
    Interrupted = 130,
}

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    pub status: Status,
    pub message: String,
}

impl Failure {
    pub fn trouble(message: impl Into<String>) -> Self {
        Self { status: Status::Trouble, message: message.into() }
    }

    pub fn of_program(message: impl Into<String>) -> Self {
        Self { status: Status::ProgramFailed, message: message.into() }
    }

    pub fn cannot(action: &str, path: &Path, reason: impl std::fmt::Display) -> Self {
        Self::trouble(format!("cannot {action} {}: {reason}", path.display()))
    }
}

impl From<OpenError> for Failure {
    fn from(error: OpenError) -> Self {
        match error {
            OpenError::Mistakes { .. } => Self::of_program(error.to_string()),
            _ => Self::trouble(error.to_string()),
        }
    }
}

impl From<StartError> for Failure {
    fn from(error: StartError) -> Self {
        Self::of_program(error.to_string())
    }
}
