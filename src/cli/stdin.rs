//! Standard input as lines, read on another thread so that Ctrl-C and the machine are not held up.

use std::io::{self, IsTerminal, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SendError, SyncSender, sync_channel};
use std::time::Duration;
use typein::runner::{Line, Lines};

/// More than the Spectrum's whole memory.
const LONGEST_LINE: usize = 1 << 16;
/// How often a wait for a line looks up, to notice Ctrl-C.
const GLANCE: Duration = Duration::from_millis(50);
/// How long a pipe is given for a line that the program could do without.
const GRACE: Duration = Duration::from_secs(1);

pub struct StandardInput {
    /// Nothing is read until the program asks.
    lines: Option<Receiver<String>>,
    is_slow: bool,
    is_terminal: bool,
}

impl Default for StandardInput {
    fn default() -> Self {
        Self { lines: None, is_slow: false, is_terminal: io::stdin().is_terminal() }
    }
}

/// A line ends at LF, CR or CR LF, and is sent without waiting to see which.
fn send_lines(sender: &SyncSender<String>) -> Result<(), SendError<String>> {
    let send = |line: &[u8]| {
        sender.send(String::from_utf8_lossy(line).trim_start_matches('\u{FEFF}').into())
    };
    let (mut line, mut last) = (Vec::new(), 0);
    for byte in io::stdin().lock().bytes().map_while(Result::ok) {
        match byte {
            b'\n' if last == b'\r' => {}
            b'\n' | b'\r' => send(&std::mem::take(&mut line))?,
            // Input with no end to its line is not answers, and the rest of it is left unread.
            _ if line.len() == LONGEST_LINE => break,
            _ => line.push(byte),
        }
        last = byte;
    }
    if line.is_empty() { Ok(()) } else { send(&line) }
}

fn start_reading() -> Receiver<String> {
    let (sender, receiver) = sync_channel(0);
    std::thread::spawn(move || send_lines(&sender));
    receiver
}

impl Lines for StandardInput {
    fn next_line(&mut self, is_needed: bool) -> Line {
        let is_waited_for = !self.is_slow && !self.is_interactive();
        let patience = if is_needed {
            GLANCE
        } else if is_waited_for {
            GRACE
        } else {
            Duration::ZERO
        };
        let received = self.lines.get_or_insert_with(start_reading).recv_timeout(patience);
        self.is_slow = received == Err(RecvTimeoutError::Timeout);
        match received {
            Ok(line) => Line::Text(line),
            Err(RecvTimeoutError::Timeout) => Line::NotYet,
            Err(RecvTimeoutError::Disconnected) => Line::End,
        }
    }

    fn is_interactive(&self) -> bool {
        self.is_terminal
    }

    fn echoes(&self) -> bool {
        self.is_terminal && io::stdout().is_terminal()
    }
}
