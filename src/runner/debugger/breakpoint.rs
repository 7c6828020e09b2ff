//! Where to stop, as a person writes it.

use crate::spectrum::{memory, names};
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Site {
    Line(u16),
    Label(String),
    /// Before the instruction at this address.
    Code(u16),
    /// Before an instruction that writes to this address.
    Write(u16),
    /// After a statement, or a frame of machine code, that changes the value of this expression.
    Change(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breakpoint {
    pub site: Site,
    /// A BASIC expression, in words.
    pub condition: Option<String>,
}

/// A number, or the name of a ROM routine or a system variable.
pub fn address_named(text: &str) -> Result<u16, String> {
    let text = text.trim();
    (memory::address_in(text).or_else(|| names::address_of(text)))
        .ok_or(format!("`{text}` is not an address, such as 40000, $9C40 or FRAMES"))
}

impl FromStr for Breakpoint {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let split = text.to_ascii_lowercase().find(" if ");
        let condition = split.map(|at| text[at + " if ".len()..].trim().into());
        let place = text[..split.unwrap_or(text.len())].trim();
        let (word, rest) = place.split_once([' ', ':']).unwrap_or((place, ""));
        let site = match (&*word.to_ascii_lowercase(), place.strip_prefix('@')) {
            ("code", _) => Site::Code(address_named(rest)?),
            ("write", _) => Site::Write(address_named(rest)?),
            ("change", _) if !rest.trim().is_empty() => Site::Change(rest.trim().into()),
            (_, Some(label)) => Site::Label(label.into()),
            _ => Site::Line(place.parse().map_err(|_| {
                "give a line, @label, change NAME, code ADDRESS or write ADDRESS, and perhaps IF and a condition"
            })?),
        };
        Ok(Self { site, condition })
    }
}

impl fmt::Display for Breakpoint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.site {
            Site::Line(line) => write!(formatter, "{line}"),
            Site::Label(label) => write!(formatter, "@{label}"),
            Site::Code(address) => write!(formatter, "code ${address:04X}"),
            Site::Write(address) => write!(formatter, "write ${address:04X}"),
            Site::Change(expression) => write!(formatter, "change {expression}"),
        }?;
        self.condition.iter().try_for_each(|condition| write!(formatter, " if {condition}"))
    }
}
