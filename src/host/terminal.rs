//! Standard error.

use super::failure::{Failure, Status};
use crate::basic::charset::printable;
use crate::basic::{Diagnostics, Source};
use crate::runner::Messages;
use std::io::{ErrorKind, Write};

/// Messages on standard error, with nothing in them that a terminal would obey.
#[derive(Default)]
pub struct Terminal {
    /// The pipe that they go to has been closed.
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
