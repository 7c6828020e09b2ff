//! Reads messages. lsp-server's own reader ends at a bad one, and trusts any length that it is told.

use lsp_server::Message;
use std::io::{self, BufRead, Read};
use typein::basic::LISTING_LIMIT;

/// JSON may take six bytes for each of a listing's.
const LONGEST_MESSAGE: u64 = 16 * LISTING_LIMIT as u64;
const LONGEST_HEADER: u64 = 1000;

/// `None` at the end of the input. The error says what is wrong with one message.
pub fn read(input: &mut impl BufRead) -> Option<Result<Message, String>> {
    const LENGTH: &str = "content-length:";
    let mut length: Option<u64> = None;
    let length = loop {
        let mut line = Vec::new();
        input.take(LONGEST_HEADER).read_until(b'\n', &mut line).ok().filter(|&count| count > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        match (line.rsplit_once(LENGTH), length) {
            (Some((_, number)), _) => length = number.trim().parse().ok(),
            (None, Some(length)) if line.trim().is_empty() => break length,
            _ => {}
        }
    };
    let (mut message, mut body) = (input.take(length), Vec::new());
    if length > LONGEST_MESSAGE {
        io::copy(&mut message, &mut io::sink()).ok()?;
        return Some(Err("the message is too long".into()));
    }
    message.read_to_end(&mut body).ok()?;
    Some(serde_json::from_slice(&body).map_err(|error| error.to_string()))
}
