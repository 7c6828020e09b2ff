//! Standard input as lines, read on another thread so that Ctrl-C and the machine are not held up.

use crate::runner::script::{Line, Lines};
use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

/// More than the Spectrum's whole memory.
const LONGEST_LINE: u64 = 1 << 16;
/// How often a wait for a line looks up, to notice Ctrl-C.
const GLANCE: Duration = Duration::from_millis(50);
/// How long a pipe is given for a line that the program could do without.
const GRACE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct StandardInput {
    /// Nothing is read until the program asks.
    lines: Option<Receiver<String>>,
    is_slow: bool,
}

fn start_reading() -> Receiver<String> {
    let (sender, receiver) = sync_channel(0);
    std::thread::spawn(move || {
        let mut stdin = io::stdin().lock();
        loop {
            let mut bytes = Vec::new();
            let Ok(length @ 1..) = stdin.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)
            else {
                return;
            };
            let line = String::from_utf8_lossy(&bytes)
                .trim_start_matches('\u{FEFF}')
                .trim_end_matches(['\r', '\n'])
                .into();
            // Input with no end to its line is not answers, and the rest of it is left unread.
            if sender.send(line).is_err() || length as u64 == LONGEST_LINE {
                return;
            }
        }
    });
    receiver
}

impl Lines for StandardInput {
    fn next_line(&mut self, is_needed: bool) -> Line {
        let patience = match () {
            _ if is_needed => GLANCE,
            _ if self.is_slow || io::stdin().is_terminal() => Duration::ZERO,
            _ => GRACE,
        };
        let received = self.lines.get_or_insert_with(start_reading).recv_timeout(patience);
        self.is_slow = received == Err(RecvTimeoutError::Timeout);
        match received {
            Ok(line) => Line::Text(line),
            Err(RecvTimeoutError::Timeout) => Line::NotYet,
            Err(RecvTimeoutError::Disconnected) => Line::End,
        }
    }

    fn echoes(&self) -> bool {
        io::stdin().is_terminal() && io::stdout().is_terminal()
    }
}
