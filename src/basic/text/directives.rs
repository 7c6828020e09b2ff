//! Lines that are about the program: BASin's header, txt2bas's directives, and our own.

use super::dialect::{Columns, DialectName, Edition};
use super::drawings::Drawing;
use super::likeness::is_one_slip_from;
use super::machine_directives::CapsLock;
use super::notation::Notation;
use super::page::Piece;
use super::setting::{Setting, value_in};
use crate::basic::program::LAST_LINE_NUMBER;
use crate::basic::source::{Cause, Diagnostic, Span};
use crate::spectrum::Model;

pub mod directive {
    pub const AUTOSTART: &str = "#autostart";
    pub const NO_CHECK: &str = "#no-check";
    pub const KEEP_ORDER: &str = "#keep-order";
    pub const EXACT_NUMBERS: &str = "#numbers exact";
    pub const UDG: &str = "#udg";
    pub const BYTES: &str = "#bytes";
    pub const VARIABLES: &str = "#variables";
}

/// Many BASin files have two spaces, read as a number, where they should have no autostart.
const BASIN_NO_AUTOSTART: u16 = u16::from_le_bytes(*b"  ");
/// For `#autoline` with no step.
const AUTOLINE_STEP: u16 = 10;

/// Where the program starts by itself.
#[derive(Clone)]
pub enum Start {
    /// With where its digits are.
    Line(u16, Span),
    /// The span is the label's name.
    Label(Span),
    /// At the first line after this place in the text.
    After(usize),
}

#[derive(Default)]
pub struct Directives {
    pub start: Option<Start>,
    /// For the tape.
    pub name: Option<String>,
    pub no_check: bool,
    pub keep_order: bool,
    pub exact_numbers: bool,
    pub has_basin_header: bool,
    /// Each `#autoline`: its place in the text, the next line's number, and the step.
    pub autolines: Vec<(usize, u16, u16)>,
    /// Each `#define`: the name, and the text that it stands for.
    pub definitions: Vec<(String, Piece)>,
    /// What follows `Var` on each of BASin's lines.
    pub basin_variables: Vec<Span>,
    pub variable_bytes: Vec<u8>,
    /// Each `#bytes` line, with its bytes.
    pub program_bytes: Vec<(Span, Vec<u8>)>,
    pub drawings: Vec<Drawing>,
    /// Whether the last drawing may have more rows to come.
    is_drawing: bool,
    pub problems: Vec<Diagnostic>,
}

impl Directives {
    /// Says whether the line was a directive or a comment. `span` is where it stands in the text.
    pub fn take(&mut self, line: &str, span: Span) -> bool {
        let drawing = self.drawings.last_mut().filter(|_| self.is_drawing);
        self.is_drawing = drawing.is_some_and(|drawing| drawing.take_row(line, span.clone()));
        let is_taken = self.is_drawing || self.take_directive(line, span.clone());
        if !is_taken && let Some(meant) = directive_meant(line) {
            let message = "this is a comment, but it looks like a directive";
            self.problems.push(
                Diagnostic::warning(Cause::Directive, span, message)
                    .hint(format!("did you mean `{meant}`?")),
            );
        }
        is_taken || line.starts_with('#')
    }

    fn take_directive(&mut self, line: &str, span: Span) -> bool {
        let trimmed = line.trim_end();
        let (word, rest) = trimmed.split_once(char::is_whitespace).unwrap_or((trimmed, ""));
        let rest = rest.trim_start();
        let rest_span = span.start + trimmed.len() - rest.len()..span.start + trimmed.len();
        let start = match rest.strip_prefix('@') {
            Some(_) => Some(Start::Label(rest_span.start + 1..rest_span.end)),
            None => rest.parse().ok().map(|line| Start::Line(line, rest_span.clone())),
        };
        match word.to_ascii_lowercase().as_str() {
            directive::NO_CHECK if rest.is_empty() => self.no_check = true,
            directive::KEEP_ORDER if rest.is_empty() => self.keep_order = true,
            _ if trimmed == directive::EXACT_NUMBERS => self.exact_numbers = true,
            directive::AUTOSTART if rest.is_empty() => self.start = Some(Start::After(span.end)),
            directive::AUTOSTART if start.is_some() => self.start = start,
            directive::VARIABLES if let Some(bytes) = hex_bytes(rest) => {
                self.variable_bytes.extend(bytes)
            }
            directive::BYTES if let Some(bytes) = hex_bytes(rest) => {
                self.program_bytes.push((span, bytes))
            }
            directive::UDG
                if let Some(drawing) = Drawing::begin(
                    span.start..span.start + word.len(),
                    rest,
                    rest_span.clone(),
                ) =>
            {
                self.drawings.push(drawing);
                self.is_drawing = true;
            }
            "#program" if !rest.is_empty() && !rest.contains(' ') => self.name = Some(rest.into()),
            "#autoline" if let Some((first, step)) = autoline(rest) => {
                self.autolines.push((span.end, first, step))
            }
            "#define" if let Some((name, value)) = definition(rest) => {
                let value = Piece::whole(rest_span.end - value.len()..rest_span.end);
                self.definitions.push((name.into(), value));
            }
            "#bank" | "#bankfile" if !rest.is_empty() && !rest.contains(' ') => {
                let message = "banks of BASIC are the Spectrum Next's, which typein does not have";
                self.problems.push(Diagnostic::error(Cause::Directive, span, message));
            }
            "check" if rest.len() == 8 && rest.bytes().all(|byte| byte.is_ascii_hexdigit()) => {
                self.has_basin_header = true
            }
            "auto" if start.is_some() => {
                let is_none = matches!(start, Some(Start::Line(line, _)) if line == BASIN_NO_AUTOSTART || line > LAST_LINE_NUMBER);
                self.start = start.filter(|_| !is_none);
                self.has_basin_header = true;
            }
            "var" if rest.contains(": Num") || rest.contains(": Str") => {
                self.basin_variables.push(rest_span.start..span.end);
                self.has_basin_header = true;
            }
            _ => return false,
        }
        true
    }
}

/// Such as `00 0A`.
fn hex_bytes(text: &str) -> Option<Vec<u8>> {
    let byte = |digits: &str| u8::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 2);
    text.split_whitespace().map(byte).collect::<Option<Vec<u8>>>().filter(|bytes| !bytes.is_empty())
}

/// Such as `100` or `100,5`.
fn autoline(text: &str) -> Option<(u16, u16)> {
    match text.split_once(',') {
        Some((first, step)) => Some((first.trim().parse().ok()?, step.trim().parse().ok()?)),
        None => Some((text.parse().ok()?, AUTOLINE_STEP)),
    }
}

/// Such as `LIVES=3`.
fn definition(text: &str) -> Option<(&str, &str)> {
    let (name, value) = text.split_once('=')?;
    let is_name = |name: &&str| {
        name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    };
    Some((Some(name.trim_end()).filter(is_name)?, value.trim_start()))
}

/// The directive that a line would be, but for one slip in its first word.
fn directive_meant(line: &str) -> Option<String> {
    let words = [
        (DialectName::DIRECTIVE, names::<DialectName> as fn(&str) -> bool),
        (Edition::DIRECTIVE, names::<Edition>),
        (Columns::DIRECTIVE, names::<Columns>),
        (Notation::DIRECTIVE, names::<Notation>),
        (Model::DIRECTIVE, names::<Model>),
        (CapsLock::DIRECTIVE, names::<CapsLock>),
        (directive::AUTOSTART, |rest| rest.bytes().all(|byte| byte.is_ascii_digit())),
    ];
    let line = line.trim_end();
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    let word = word.starts_with('#').then(|| word.to_ascii_lowercase())?;
    let (meant, _) =
        words.iter().find(|(each, takes)| is_one_slip_from(&word, each) && takes(rest.trim()))?;
    Some(format!("{meant} {}", rest.trim()).trim_end().into())
}

fn names<T: Setting>(value: &str) -> bool {
    T::named(value).is_some()
}

/// Whether the line is for a tool, and so is no comment.
pub fn is_directive(line: &str) -> bool {
    let settings = [
        value_in::<DialectName>,
        value_in::<Edition>,
        value_in::<Columns>,
        value_in::<Notation>,
        value_in::<Model>,
        value_in::<CapsLock>,
    ];
    settings.iter().any(|value_in| value_in(line).is_some())
        || Directives::default().take_directive(line, 0..line.len())
}
