//! Standard error.

use super::failure::{Failure, Status};
use crate::basic::charset::printable;
use crate::basic::{Diagnostics, Source};
use crate::runner::Messages;
use std::io::{ErrorKind, IsTerminal, Write};

/// Messages on standard error, with nothing in them that a terminal would obey.
#[derive(Default)]
pub struct Terminal {
    /// The pipe that they go to has been closed.
    pub is_closed: bool,
}

impl Terminal {
    /// Whether standard output goes to the same terminal or pipe as the messages.
    pub fn shows_standard_output() -> bool {
        let (output, errors) = (std::io::stdout(), std::io::stderr());
        #[cfg(unix)]
        {
            use std::os::fd::{AsFd, BorrowedFd};
            use std::os::unix::fs::{FileTypeExt, MetadataExt};
            let pipe = |stream: BorrowedFd| {
                let about =
                    std::fs::File::from(stream.try_clone_to_owned().ok()?).metadata().ok()?;
                about.file_type().is_fifo().then(|| (about.dev(), about.ino()))
            };
            if let Some(shared) = pipe(output.as_fd()) {
                return pipe(errors.as_fd()) == Some(shared);
            }
        }
        output.is_terminal() && errors.is_terminal()
    }

    /// Whole lines, of which each is printable already.
    pub fn write(&mut self, text: &str) {
        let written = anstream::stderr().write_all(text.as_bytes());
        self.is_closed |= written.is_err_and(|error| error.kind() == ErrorKind::BrokenPipe);
    }
}

impl Messages for Terminal {
    fn say(&mut self, line: &str) {
        self.write(&(printable(line) + "\n"));
    }

    fn rows_in_view(&self) -> Option<usize> {
        /// With what follows the table, that fills 24 rows.
        const ROWS: usize = 8;
        std::io::stderr().is_terminal().then_some(ROWS)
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
