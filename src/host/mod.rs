//! The files and folders that both front ends use.

pub mod console;
pub mod files;
mod folders;
mod launch;
mod outlets;
pub mod program;
pub mod saves;

pub use folders::Folders;
pub use launch::Launcher;
pub use outlets::Outlets;

use std::path::Path;

/// The process's exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    /// An error report, or a listing with errors.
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
    /// The first of the errors that have been shown on standard error.
    pub detail: Option<String>,
}

impl Failure {
    pub fn trouble(message: impl Into<String>) -> Self {
        Self { status: Status::Trouble, message: message.into(), detail: None }
    }

    pub fn of_program(message: impl Into<String>) -> Self {
        Self { status: Status::ProgramFailed, message: message.into(), detail: None }
    }

    pub fn in_full(&self) -> String {
        self.detail
            .iter()
            .fold(self.message.clone(), |message, detail| format!("{message}\n{detail}"))
    }

    pub fn cannot(action: &str, path: &Path, reason: impl std::fmt::Display) -> Self {
        Self::trouble(format!("cannot {action} {}: {reason}", path.display()))
    }
}
