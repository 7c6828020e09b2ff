//! The report with which BASIC ends a run.

use crate::basic::{self, Listing, workspace};
use crate::spectrum::memory::Memory;
use crate::spectrum::rom::{report, report_message};
use crate::spectrum::sysvar;
use crate::timex;
use std::fmt;

/// What PPC holds while a command with no line number runs.
const DIRECT_COMMAND: u16 = 0xFFFE;

/// A statement of the program, as the ROM numbers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// `None` in a direct command.
    pub line: Option<u16>,
    pub statement: u8,
}

impl Place {
    pub fn in_memory(memory: &Memory) -> Self {
        Self::of((memory.word(sysvar::PPC), memory.byte(sysvar::SUBPPC)))
    }

    fn of((line, statement): (u16, u8)) -> Self {
        Self { line: Some(line).filter(|&line| line < DIRECT_COMMAND), statement }
    }

    /// Each GO SUB that has yet to return, the latest first.
    pub fn of_calls(memory: &Memory) -> impl Iterator<Item = Self> {
        workspace::is_in_order(memory)
            .then(|| workspace::calls(memory))
            .into_iter()
            .flatten()
            .map(Self::of)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}", self.line.unwrap_or(0), self.statement)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    pub code: u8,
    pub place: Place,
}

impl Report {
    /// For a fault: what was wrong, and the calls that led there.
    pub(super) fn explain_last(memory: &Memory, listing: Option<&Listing>) -> Vec<String> {
        const CALLS_SHOWN: usize = 8;
        let code = workspace::report_code(memory);
        if !(Self { code, place: Place::in_memory(memory) }).is_fault() {
            return Vec::new();
        }
        let converted = listing.filter(|listing| listing.dialect.is_converted());
        let mut sentences = match timex::explain(memory, code) {
            Some(refusal) => vec![refusal],
            None => (basic::explain(memory, code, converted).into_iter())
                .map(|sentence| timex::as_written(memory, sentence))
                .collect(),
        };
        let mut calls: Vec<String> = match converted {
            // The innermost line that the user wrote is where the fault is, and is no call.
            Some(listing) => std::iter::once(Place::in_memory(memory))
                .chain(Place::of_calls(memory))
                .filter_map(|place| listing.original_line(place.line?))
                .skip(1)
                .map(|line| line.to_string())
                .collect(),
            None => Place::of_calls(memory).map(|call| call.to_string()).collect(),
        };
        let more = match calls.drain(CALLS_SHOWN.min(calls.len())..).count() {
            0 => String::new(),
            count => format!(", and {count} more that have not returned"),
        };
        sentences.extend(
            (!calls.is_empty())
                .then(|| format!("called by GO SUB at {}{more}", calls.join(", from "))),
        );
        sentences
    }

    pub fn is_ok(self) -> bool {
        self.code == report::OK
    }

    pub fn is_success(self) -> bool {
        report::is_success(self.code)
    }

    /// Whether the program has failed, and has not been stopped by a person.
    pub fn is_fault(self) -> bool {
        !self.is_success() && !report::BREAKS.contains(&self.code)
    }

    pub fn message(self) -> String {
        report_message(self.code).unwrap_or("Unknown report".into())
    }
}

/// As on the screen: `9 STOP statement, 2500:3`.
impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let code = match self.code.checked_sub(report::FIRST_OF_128K) {
            Some(index) => char::from_digit(u32::from(index) + 10, 36),
            None => char::from_digit(self.code.into(), 36).map(|code| code.to_ascii_uppercase()),
        };
        let code = code.unwrap_or('?');
        write!(formatter, "{code} {}, {}", self.message(), self.place)
    }
}
