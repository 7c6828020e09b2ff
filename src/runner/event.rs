//! What a session has to tell.

use super::notice::Notice;
use super::report::Report;
use crate::spectrum::{PaperRow, ReplayEnd};
use std::sync::Arc;

#[derive(Debug)]
pub enum Event {
    /// It has been printed, and the machine is back in its command loop.
    Report(Report),
    /// NEW or USR 0 has finished.
    Restarted,
    /// The machine has reset, though the program did not ask it to.
    Crashed,
    /// A recording has been played as far as it can be.
    Replayed(ReplayEnd),
    /// INPUT has accepted an answer.
    Answered,
    Printout(Vec<PaperRow>),
    /// The blocks of one file.
    Saved(Vec<Vec<u8>>),
    Notice(Notice),
    /// A line of input could not be typed, and the run goes on without it.
    Refused(String),
    /// A statement is about to run, while tracing. This is its place and its text.
    Statement(Arc<str>),
    /// The same for an instruction.
    Instruction(String),
}
