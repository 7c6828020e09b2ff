//! Reads messages. lsp-server's own reader ends at a bad one, and trusts any length that it is told.

use lsp_server::{ErrorCode, Message, ResponseError};
use serde_json::{Value, json};
use std::io::{self, BufRead, Read, Write};
use typein::basic::LISTING_LIMIT;

/// JSON may take six bytes for each of a listing's.
const LONGEST_MESSAGE: u64 = 16 * LISTING_LIMIT as u64;
const LONGEST_HEADER: u64 = 1000;

pub enum Unreadable {
    TooLong,
    /// With the request's id, or null if that is not known.
    Malformed(Value, ErrorCode, String),
}

/// `None` at the end of the input.
pub fn read(input: &mut impl BufRead) -> Option<Result<Message, Unreadable>> {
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
        return Some(Err(Unreadable::TooLong));
    }
    message.read_to_end(&mut body).ok()?;
    replace_lone_surrogates(&mut body);
    Some(parse(&String::from_utf8_lossy(&body)))
}

fn parse(body: &str) -> Result<Message, Unreadable> {
    let value: Value = serde_json::from_str(body).map_err(|error| {
        Unreadable::Malformed(Value::Null, ErrorCode::ParseError, error.to_string())
    })?;
    let id = Some(value["id"].clone()).filter(|id| id.is_number() || id.is_string());
    match (value.is_object().then(|| serde_json::from_value(value).ok()).flatten(), id) {
        (Some(Message::Notification(_)), id @ Some(_)) | (None, id) => {
            let reason = "this is not a request, a response or a notification".into();
            Err(Unreadable::Malformed(id.unwrap_or_default(), ErrorCode::InvalidRequest, reason))
        }
        (Some(message), _) => Ok(message),
    }
}

/// An editor's text may hold half of a surrogate pair, which Rust's may not. U+FFFD is one UTF-16 unit
/// too, so every position stays right.
fn replace_lone_surrogates(body: &mut [u8]) {
    const ESCAPE: &[u8] = br"\uFFFD";
    const RAW: &[u8] = "\u{FFFD}".as_bytes();
    let unit_at = |body: &[u8], at: usize| {
        let digits = body.get(at..at + ESCAPE.len())?.strip_prefix(br"\u")?;
        u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
    };
    let mut at = 0;
    while at < body.len() {
        let units = [at, at + ESCAPE.len()].into_iter().map_while(|at| unit_at(body, at));
        let (length, replacement) = match (char::decode_utf16(units).next(), &body[at..]) {
            (Some(Ok(character)), _) => (character.len_utf16() * ESCAPE.len(), None),
            (Some(Err(_)), _) => (ESCAPE.len(), Some(ESCAPE)),
            (None, [b'\\', ..]) => (2, None),
            // This is what UTF-8's rule would give for a surrogate.
            (None, [0xED, 0xA0..=0xBF, 0x80..=0xBF, ..]) => (RAW.len(), Some(RAW)),
            _ => (1, None),
        };
        if let Some(replacement) = replacement {
            body[at..at + length].copy_from_slice(replacement);
        }
        at += length;
    }
}

/// lsp-server's own responses cannot have a null id.
pub fn write_error(
    output: &mut impl Write,
    id: Value,
    code: ErrorCode,
    message: String,
) -> io::Result<()> {
    let error = ResponseError { code: code as i32, message, data: None };
    let body = json!({ "jsonrpc": "2.0", "id": id, "error": error }).to_string();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}
