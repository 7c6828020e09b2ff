//! Tells program from prose, a row of the text at a time.

use super::line::Dialect;
use crate::basic::keyword::Keyword;
use crate::basic::source::Span;
use crate::basic::text::shape::{self, is_blank};
use std::collections::HashSet;

/// A row of the text.
pub(super) struct Row<'a> {
    pub span: Span,
    pub text: &'a str,
    /// `text` without its indent.
    pub content: &'a str,
    /// The number that it starts with, and the rest.
    pub number: Option<(u32, &'a str)>,
    /// Whether it has a number and is valid as it stands.
    pub is_valid: bool,
    /// Whether it is surely the start of a line of BASIC, right or wrong.
    pub is_sure: bool,
}

impl<'a> Row<'a> {
    pub fn new(text: &'a str, span: Span, dialect: &dyn Dialect) -> Self {
        let text = &text[span.clone()];
        let content = text.trim_start_matches(is_blank);
        let number = shape::leading_number(content);
        let code = number.map_or("", |(_, rest)| rest.trim_start_matches(is_blank));
        let has_label = dialect.is_zmakebas() && shape::leading_label(code).is_some();
        let is_valid = !code.is_empty() && dialect.is_valid(code);
        let is_sentence = || shape::is_wordy(code) && !shape::has_code_signs(code);
        let is_sure = is_valid || has_label || dialect.starts_statement(code) && !is_sentence();
        Self { span, text, content, number, is_valid, is_sure }
    }

    pub fn width(&self) -> usize {
        self.text.chars().count()
    }

    pub fn is_empty(&self) -> bool {
        self.content.is_empty()
    }

    /// Where `rest`, which ends the row, stands in the text.
    pub fn span_of_end(&self, rest: &str) -> Span {
        self.span.end - rest.len()..self.span.end
    }
}

/// Where a row stands, as seen from the lines of BASIC about it.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub previous: Option<u32>,
    pub next: Option<u32>,
    /// Whether only blank rows and comments lie between it and a line.
    pub is_beside_listing: bool,
    /// Whether it is the first row with anything on it, and a blank row follows.
    pub is_heading: bool,
}

impl Position {
    pub fn is_within(self) -> bool {
        self.previous.is_some() && self.next.is_some()
    }

    pub fn fits(self, number: u32) -> bool {
        self.previous.is_none_or(|previous| previous < number)
            && self.next.is_none_or(|next| number < next)
    }
}

/// What the sure lines show of the way in which a listing is written.
pub(super) struct Style {
    names: HashSet<String>,
}

impl Style {
    pub fn of(rows: &[Row]) -> Self {
        let lines = rows.iter().filter(|row| row.is_sure).filter_map(|row| row.number);
        Self { names: lines.flat_map(|(_, code)| shape::words_in_code(code)).collect() }
    }

    /// Whether it has more than punctuation, and every word is a keyword or a name of the listing's.
    pub fn knows_every_word(&self, text: &str) -> bool {
        let is_known = |word: &String| self.names.contains(word) || Keyword::named(word).is_some();
        text.contains(|character: char| character.is_alphanumeric() || character == '"')
            && shape::words_in_code(text).iter().all(is_known)
    }

    /// Whether it could be the rest of a line, and not prose.
    pub fn could_be_code(&self, text: &str) -> bool {
        self.knows_every_word(text) || shape::has_code_signs(text) && !shape::is_wordy(text)
    }
}

/// Whether a row that starts with a number is a line of BASIC. One with a slip in it is.
pub(super) fn is_numbered_line(row: &Row, position: Position, dialect: &dyn Dialect) -> bool {
    let Some((number, rest)) = row.number else { return false };
    if row.is_sure {
        return true;
    }
    let is_wordy = shape::is_wordy(rest);
    let has_signs = shape::has_code_signs(rest) && !is_wordy;
    if let Some(item) = rest.strip_prefix(['.', ')']) {
        // An item of a numbered list.
        return has_signs && dialect.starts_statement(item);
    }
    let starts_like_code = dialect.starts_statement(rest) || shape::starts_like_typo(rest);
    // `48K`, `3D` and `10/10` start with no line number.
    let is_attached =
        shape::first_word(rest).len() <= 2 && !rest.is_empty() && !rest.starts_with(is_blank);
    if has_signs || starts_like_code && !is_wordy {
        return true;
    } else if is_attached && !starts_like_code && !rest.starts_with([':', '?', '"']) {
        return false;
    } else if !position.fits(number) {
        return position.is_within() && !is_wordy;
    }
    let is_title = position.is_heading && is_wordy && rest.split_whitespace().all(shape::is_title);
    let is_sentence = is_wordy && rest.trim_end().ends_with(['.', '!', '?', ',', ':']);
    let is_article =
        !position.is_within() && (is_title || is_sentence && !position.is_beside_listing);
    starts_like_code || !is_article
}

/// Whether a row with no number is BASIC. The commands that people add after a listing are not.
pub(super) fn is_unnumbered_code(
    row: &Row,
    position: Position,
    style: &Style,
    dialect: &dyn Dialect,
) -> bool {
    let text = row.content;
    let is_command = matches!(
        shape::leading_keyword(text),
        Some(Keyword::Run | Keyword::List | Keyword::Save | Keyword::New | Keyword::Load)
    );
    let has_signs = shape::has_code_signs(text);
    let is_plain = !shape::is_wordy(text) && (!shape::is_title(text) || has_signs);
    let is_statement = dialect.starts_statement(text)
        && (is_plain
            || dialect.is_valid(text)
                && (has_signs || shape::starts_in_capitals(text) || style.knows_every_word(text)));
    let has_operands = has_signs || text.contains(|character: char| character.is_ascii_digit());
    if position.is_within() {
        let is_slip =
            shape::starts_like_typo(text) && shape::starts_in_capitals(text) && has_operands;
        is_statement || is_plain && (is_slip || has_signs && text.contains(char::is_alphanumeric))
    } else {
        is_statement
            && position.is_beside_listing
            && !is_command
            && (has_operands || position.previous.is_some())
    }
}
