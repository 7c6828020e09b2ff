//! Tells program from prose, a row at a time.
//!
//! A row is skipped only on evidence that it is prose. Away from the listing, not reading as BASIC is
//! evidence enough. Where a line would stand, the row must also read as a sentence or a heading.

use super::line::Grammar;
use super::rows::{Misprint, Row, Style};
use crate::basic::keyword::Keyword;
use crate::basic::text::shape::{self, is_blank};

/// Where a row stands, as seen from the lines of BASIC about it.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub previous: Option<u32>,
    pub next: Option<u32>,
    /// Whether only blank rows and comments lie between it and a line.
    pub is_beside_listing: bool,
    /// Whether the very next row or the one before is part of a line.
    pub touches_listing: bool,
    /// Whether it is the first row with anything on it, and a blank row follows.
    pub is_heading: bool,
}

impl Position {
    fn is_within(self) -> bool {
        self.previous.is_some() && self.next.is_some()
    }

    /// Whether a line would stand here.
    fn is_in_listing(self) -> bool {
        self.is_within() || self.touches_listing
    }

    pub fn fits(self, number: u32) -> bool {
        self.previous.is_none_or(|previous| previous < number)
            && self.next.is_none_or(|next| number < next)
    }
}

pub(super) enum Reading<'a> {
    /// A line of BASIC, which may have a slip after its number.
    Line,
    Misnumbered(&'a Misprint<'a>),
    /// BASIC, or a piece of it, with no number.
    Unnumbered,
    Prose,
}

pub(super) fn read<'a>(
    row: &'a Row,
    position: Position,
    style: &Style,
    grammar: &dyn Grammar,
) -> Reading<'a> {
    let is_line = row
        .number
        .is_some_and(|(number, rest)| row.is_sure || is_line(number, rest, position, grammar));
    match &row.misprint {
        // Such a listing may have anything after a number and a space.
        Some(misprint)
            if is_line && grammar.keeps_wrong_lines() && misprint.written.contains(' ') =>
        {
            Reading::Line
        }
        Some(misprint) if is_misnumbered(row, misprint, position, style, grammar) => {
            Reading::Misnumbered(misprint)
        }
        _ if is_line => Reading::Line,
        _ if is_unnumbered_code(row.content, position, style, grammar) => Reading::Unnumbered,
        _ => Reading::Prose,
    }
}

fn is_misnumbered(
    row: &Row,
    misprint: &Misprint,
    position: Position,
    style: &Style,
    grammar: &dyn Grammar,
) -> bool {
    let code = misprint.code;
    let fits = misprint.meant.is_some_and(|meant| position.fits(meant));
    let (has_signs, is_wordy) = (shape::has_code_signs(code), shape::is_wordy(code));
    let is_styled_as_code = style.is_styled_as_code(code);
    if row.is_sure {
        // The plain reading wins, unless the spacing or the order is against it.
        let fits_as_it_is = row.number.is_some_and(|(number, _)| position.fits(number));
        code.starts_with(is_blank) || fits && !fits_as_it_is && position.is_within()
    } else if misprint.is_certain() {
        true
    } else if misprint.meant.is_none() {
        let is_list_item = row.number.is_some_and(|(_, rest)| rest.starts_with(['.', ')']));
        let is_in_order = row.number.is_some_and(|(number, _)| position.fits(number));
        let is_valid = misprint.is_valid
            && is_styled_as_code
            && (!is_list_item
                || is_in_order && (position.is_in_listing() || position.previous.is_some()));
        let has_second_slip = !is_list_item
            && position.is_in_listing()
            && shape::starts_like_typo(code)
            && has_operands(code);
        grammar.starts_statement(code) && (is_valid || has_signs && !is_wordy)
            || has_second_slip && is_styled_as_code && !is_wordy
    } else if misprint.has_digit() {
        let is_like_code =
            has_signs && !is_wordy || shape::starts_like_typo(code) && is_styled_as_code;
        is_like_code
            || fits
                && position.is_in_listing()
                && (!is_wordy || position.is_within() && position.touches_listing)
    } else {
        let is_in_place = fits && !is_wordy && (position.is_within() || position.is_beside_listing);
        let is_like_code = misprint.is_sure || shape::starts_like_typo(code) && has_operands(code);
        is_styled_as_code && (misprint.is_valid || is_in_place && is_like_code)
            || is_in_place
                && misprint.is_valid
                && position.touches_listing
                && !shape::is_title(row.content)
    }
}

/// Whether a row that starts with a number is a line of BASIC with a slip in it.
fn is_line(number: u32, rest: &str, position: Position, grammar: &dyn Grammar) -> bool {
    let is_wordy = shape::is_wordy(rest);
    let starts_like_code = grammar.starts_statement(rest) || shape::starts_like_typo(rest);
    // `48K`, `3D`, `10/10` and `1.` start with no line number.
    let is_attached =
        shape::first_word(rest).len() <= 2 && !rest.is_empty() && !rest.starts_with(is_blank);
    if rest.starts_with(['.', ')']) {
        return false;
    } else if (shape::has_code_signs(rest) || starts_like_code) && !is_wordy {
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

/// The commands that people add after a listing are not part of it.
fn is_unnumbered_code(
    text: &str,
    position: Position,
    style: &Style,
    grammar: &dyn Grammar,
) -> bool {
    let is_command = matches!(
        shape::leading_keyword(text),
        Some(Keyword::Run | Keyword::List | Keyword::Save | Keyword::New | Keyword::Load)
    );
    let has_signs = shape::has_code_signs(text);
    let has_operands = has_operands(text);
    let is_plain = !shape::is_wordy(text) && (!shape::is_title(text) || has_signs);
    let is_statement = grammar.starts_statement(text)
        && (is_plain
            || grammar.is_valid(text)
                && (has_signs || shape::starts_in_capitals(text) || style.knows_every_word(text)));
    let is_slip = shape::starts_like_typo(text) && shape::starts_in_capitals(text);
    let is_fragment = is_plain && style.knows_every_word(text) && !is_caption(text);
    if position.is_within() {
        let has_code = has_signs && text.contains(char::is_alphanumeric);
        is_statement
            || is_fragment
            || is_plain && (has_code || is_slip && (has_operands || position.touches_listing))
    } else {
        let is_assignment = text.split_once('=').is_some_and(|(name, _)| {
            name.trim_end().trim_end_matches('$').chars().all(char::is_alphanumeric)
                && !name.is_empty()
        });
        let is_damaged =
            is_fragment || is_plain && (is_assignment || is_slip && text.contains(' '));
        let is_code =
            is_statement && position.is_beside_listing || is_damaged && position.touches_listing;
        is_code && !is_command && (has_operands || position.previous.is_some())
    }
}

fn has_operands(text: &str) -> bool {
    shape::has_code_signs(text) || text.contains(|character: char| character.is_ascii_digit())
}

/// Whether it is a lone word, a page number, a date, a title in quotes, or starts as `48K` does.
fn is_caption(text: &str) -> bool {
    let text = text.trim_end_matches(is_blank);
    text.trim_end_matches([':', '.']).chars().all(char::is_alphabetic)
        || !text.contains(|each: char| each.is_alphabetic() || ",;\"".contains(each))
        || text.starts_with('"') && text.ends_with('"')
        || shape::leading_number(text)
            .is_some_and(|(_, rest)| rest.starts_with(char::is_alphabetic))
}
