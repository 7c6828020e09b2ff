//! A listing's text, and places in it.

use encoding_rs::Encoding;
use std::ops::Range;

/// Bytes of a source's text.
pub type Span = Range<usize>;

/// A change to a listing's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

pub const LISTING_LIMIT: usize = 1 << 20;
/// Ctrl-Z. CP/M and DOS end a text with it, and leave whatever the sector held after it.
pub const END_OF_TEXT: char = '\x1A';

#[derive(Debug, thiserror::Error)]
pub enum SourceError {
    #[error("it is empty")]
    Empty,
    #[error("it is larger than the limit of 1 MiB for a listing")]
    TooLarge,
    #[error(
        "it is binary, not a text listing (UTF-16 text needs its byte-order mark, or --encoding)"
    )]
    Binary,
    #[error("it is {0}, not plain text; save it as plain text")]
    NotPlain(&'static str),
}

#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    /// Every line ends in a line feed.
    text: String,
    line_starts: Vec<usize>,
    /// The same in the text as it was given, which may have had longer line ends.
    given_starts: Vec<usize>,
}

pub struct Position {
    /// Both count from 1.
    pub line: usize,
    pub column: usize,
    pub line_span: Span,
}

impl Source {
    /// A byte-order mark outranks `encoding`.
    pub fn decode(
        name: &str,
        bytes: &[u8],
        encoding: &'static Encoding,
    ) -> Result<Self, SourceError> {
        if bytes.len() > LISTING_LIMIT {
            return Err(SourceError::TooLarge);
        }
        let text = crate::formats::text::decode(bytes, encoding);
        let before_end = text.split(END_OF_TEXT).next().unwrap_or_default();
        let is_text =
            !before_end.contains('\0') && before_end.contains(|each: char| each.is_ascii_digit());
        match text.trim_end_matches(END_OF_TEXT).trim_start() {
            "" => Err(SourceError::Empty),
            start if start.starts_with("{\\rtf") => Err(SourceError::NotPlain("rich text")),
            start if start.starts_with("%PDF") => Err(SourceError::NotPlain("a PDF")),
            _ if !is_text && text.contains('\0') => Err(SourceError::Binary),
            _ => Ok(Self::new(name, &text)),
        }
    }

    pub fn new(name: &str, given: &str) -> Self {
        const LINE_ENDS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];
        let mut text = given.replace("\r\n", "\n").replace(LINE_ENDS, "\n");
        if !text.ends_with('\n') {
            text.push('\n');
        }
        let starts = |text: &str| {
            let ends =
                text.match_indices(LINE_ENDS).filter(|(at, _)| !text[*at..].starts_with("\r\n"));
            [0].into_iter().chain(ends.map(|(at, end)| at + end.len())).collect()
        };
        Self { name: name.into(), line_starts: starts(&text), given_starts: starts(given), text }
    }

    /// The same place in the text that `new` was given.
    pub fn given_offset(&self, offset: usize) -> usize {
        let line = self.line_at(offset) - 1;
        self.given_starts[line] + offset.min(self.line_starts[line + 1] - 1)
            - self.line_starts[line]
    }

    pub fn offset_of_given(&self, offset: usize) -> usize {
        let line = self.given_starts.partition_point(|&start| start <= offset) - 1;
        let end = self.line_starts.get(line + 1).map_or(self.text.len(), |next| next - 1);
        end.min(self.line_starts[line] + offset - self.given_starts[line])
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// `given`, which `new` was given, with edits that are in order and do not overlap.
    pub fn edited(&self, given: &str, edits: &[Edit]) -> String {
        let (mut text, mut copied) = (String::new(), 0);
        for edit in edits {
            text.extend([&given[copied..self.given_offset(edit.span.start)], &edit.text]);
            copied = self.given_offset(edit.span.end);
        }
        text + &given[copied..]
    }

    /// Each line, without its line feed.
    pub fn line_spans(&self) -> impl Iterator<Item = Span> {
        self.line_starts.windows(2).map(|pair| pair[0]..pair[1] - 1)
    }

    /// Counts from 1.
    pub fn line_at(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset.min(self.text.len() - 1))
    }

    pub fn place(&self, offset: usize) -> Position {
        let line = self.line_at(offset);
        let line_span = self.line_starts[line - 1]..self.line_starts[line] - 1;
        let before =
            &self.text[line_span.start..self.text.floor_char_boundary(offset.min(line_span.end))];
        Position { line, column: before.chars().count() + 1, line_span }
    }
}
