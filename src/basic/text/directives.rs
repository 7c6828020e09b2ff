//! Lines that are about the program: BASin's header, and the comments that `typein list` writes.

use crate::basic::diagnostic::Span;
use crate::basic::program::LAST_LINE_NUMBER;

pub(in crate::basic) mod directive {
    pub const AUTOSTART: &str = "#autostart";
    pub const NO_CHECK: &str = "#no-check";
    pub const KEEP_ORDER: &str = "#keep-order";
    pub const EXACT_NUMBERS: &str = "#numbers exact";
    pub const BYTES: &str = "#bytes";
    pub const VARIABLES: &str = "#variables";
}

/// Many BASin files have two spaces, read as a number, where they should have no autostart.
const BASIN_NO_AUTOSTART: u16 = u16::from_le_bytes(*b"  ");

#[derive(Default)]
pub(in crate::basic) struct Directives {
    pub autostart: Option<u16>,
    pub no_check: bool,
    pub keep_order: bool,
    pub exact_numbers: bool,
    pub has_basin_header: bool,
    /// What follows `Var` on each of BASin's lines.
    pub basin_variables: Vec<Span>,
    pub variable_bytes: Vec<u8>,
}

impl Directives {
    /// Whether the line was one. `span` is where `line` stands in the text.
    pub(super) fn take(&mut self, line: &str, span: Span) -> bool {
        let (word, rest) = line.trim_end().split_once(' ').unwrap_or((line.trim_end(), ""));
        match word {
            directive::NO_CHECK if rest.is_empty() => self.no_check = true,
            directive::KEEP_ORDER if rest.is_empty() => self.keep_order = true,
            _ if line.trim_end() == directive::EXACT_NUMBERS => self.exact_numbers = true,
            directive::AUTOSTART if let Ok(number) = rest.trim().parse() => {
                self.autostart = Some(number)
            }
            _ if let Some(bytes) = bytes_after(directive::VARIABLES, line) => {
                self.variable_bytes.extend(bytes)
            }
            _ => return self.take_basin(word, rest, span),
        }
        true
    }

    fn take_basin(&mut self, word: &str, rest: &str, span: Span) -> bool {
        match word {
            "Check" if rest.len() == 8 && rest.bytes().all(|byte| byte.is_ascii_hexdigit()) => {}
            "Auto" if let Ok(number) = rest.trim().parse() => {
                self.autostart = Some(number)
                    .filter(|&line| line != BASIN_NO_AUTOSTART && line <= LAST_LINE_NUMBER);
            }
            "Var" if rest.contains(": Num") || rest.contains(": Str") => {
                self.basin_variables.push(span.start + "Var ".len()..span.end);
            }
            _ => return false,
        }
        self.has_basin_header = true;
        true
    }
}

/// The bytes of a line such as `#bytes 00 0A`.
pub(super) fn bytes_after(directive: &str, line: &str) -> Option<Vec<u8>> {
    let hex = line.strip_prefix(directive)?.strip_prefix(' ')?;
    let byte = |digits: &str| u8::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 2);
    hex.split_whitespace().map(byte).collect()
}
