//! Standard error, and Ctrl-C.

use super::failure::{Failure, Status};
use crate::basic::charset::printable;
use crate::basic::{Diagnostics, Source};
use crate::runner::Messages;
use std::io::{ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The first Ctrl-C asks the program to finish its files and stop. The second stops it.
pub fn catch_interrupts() {
    let handler = || {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(Status::Interrupted as i32);
        }
    };
    ctrlc::set_handler(handler).ok();
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Messages on standard error, with nothing in them that a terminal would obey.
#[derive(Default)]
pub struct Terminal {
    /// Whatever was reading them has gone away.
    pub is_closed: bool,
}

impl Terminal {
    fn write(&mut self, text: &str) {
        let written = anstream::stderr().write_all(text.as_bytes());
        self.is_closed |= written.is_err_and(|error| error.kind() == ErrorKind::BrokenPipe);
    }
}

impl Messages for Terminal {
    fn say(&mut self, line: &str) {
        self.write(&(printable(line) + "\n"));
    }

    fn show(&mut self, diagnostics: &Diagnostics, source: &Source) {
        let has_colour =
            anstream::AutoStream::choice(&std::io::stderr()) != anstream::ColorChoice::Never;
        self.write(&diagnostics.render(source, has_colour));
    }
}

impl Failure {
    /// Says what went wrong, and gives the status for it.
    pub fn report(self) -> Status {
        Terminal::default().say(&format!("error: {self}"));
        self.status
    }
}
