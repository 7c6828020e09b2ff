//! The place between two rows, and what the text on each side says about it.

use super::layout::{Clue, Gap};
use super::line::Grammar;
use super::rows::{Row, Style};
use crate::basic::keyword::Keyword;
use crate::basic::text::progress::Progress;
use crate::basic::text::shape::{self, is_blank};

pub(super) struct Seam<'a> {
    /// The index of `last`.
    pub index: usize,
    /// The line's first row.
    pub first: &'a Row<'a>,
    pub last: &'a Row<'a>,
    pub next: &'a Row<'a>,
    /// The line up to the seam.
    pub so_far: &'a Progress,
    /// Whether `next` starts with a number that fits the listing's order.
    pub next_fits: bool,
}

fn is_keyword(word: &str) -> bool {
    Keyword::named(word).is_some() || ["GO", "DEF"].contains(&&*word.to_ascii_uppercase())
}

impl Seam<'_> {
    /// Whether the line cannot end here.
    pub fn is_unfinished(&self) -> bool {
        let is_one_valid_row = std::ptr::eq(self.first, self.last) && self.first.is_valid;
        self.so_far.is_incomplete() && !is_one_valid_row
    }

    /// A hash starts a comment, unless the line needs more or the row reads as a stream, as `#1;a` does.
    pub fn may_be_before_comment(&self) -> bool {
        let is_stream = |rest: &str| {
            let after = rest.trim_start_matches(|each: char| each.is_ascii_alphanumeric());
            after.len() < rest.len() && after.trim_start().starts_with([';', ',', '\''])
        };
        !self.is_unfinished()
            && self.next.content.strip_prefix('#').is_some_and(|rest| !is_stream(rest))
    }

    pub fn ends_with_colon(&self) -> bool {
        self.so_far.is_between_statements() && self.so_far.invites_more()
    }

    pub fn in_text(&self) -> bool {
        self.so_far.in_string || self.so_far.in_comment
    }

    /// The halves of the word that the seam runs through, if it has no space.
    fn halves(&self) -> (&str, &str) {
        let is_apart = |character: char| !character.is_ascii_alphanumeric() && character != '$';
        let before = self.last.text.rsplit(is_apart).next().unwrap_or_default();
        (before, self.next.content.split(is_apart).next().unwrap_or_default())
    }

    pub fn splits_keyword(&self) -> bool {
        let (before, after) = self.halves();
        !self.in_text()
            && !before.is_empty()
            && !is_keyword(before)
            && !after.is_empty()
            && Keyword::named(&format!("{before}{after}")).is_some()
    }

    /// Whether one row or the other makes no sense alone.
    pub fn is_broken(&self, style: &Style, grammar: &dyn Grammar) -> bool {
        let next = self.next.content;
        if self.in_text() {
            return self.is_unfinished();
        }
        // Such as `- 12 -`, or `*** 2 ***`.
        let is_ornament =
            ['-', '*', '='].iter().any(|&mark| next.starts_with(mark) && next.ends_with(mark));
        let is_code =
            style.could_be_code(next) || grammar.starts_statement(next) && !shape::is_wordy(next);
        self.splits_keyword()
            || is_code
                && (self.is_unfinished()
                    || shape::starts_like_continuation(next) && !is_ornament
                    || self.ends_with_colon() && grammar.starts_statement(next))
    }

    /// Whether the next row starts where the line's own number does, or has its number end there.
    pub fn is_next_in_number_column(&self) -> bool {
        let (first, next) = (self.first, self.next);
        next.number_end > next.indent
            && (next.indent == first.indent || next.number_end == first.number_end)
    }

    pub fn gap(&self, style: &Style) -> Gap {
        let (last, next) = (self.last.content, self.next.content);
        let length = |word: Option<&str>| word.map_or(0, |word| word.chars().count());
        Gap {
            code_column: self.first.code_column,
            is_after_first_row: std::ptr::eq(self.first, self.last),
            width: self.last.width(),
            trailing: self.last.text.chars().rev().take_while(|&each| is_blank(each)).count(),
            next_width: self.next.width(),
            indent: self.next.indent,
            words: [last.rsplit(is_blank).next(), next.split(is_blank).next()].map(length),
            in_string: self.so_far.in_string,
            in_comment: self.so_far.in_comment,
            clue: self.clue(style),
        }
    }

    fn clue(&self, style: &Style) -> Clue {
        const OPERATORS: [char; 7] = ['=', '+', '-', '*', '/', '<', '>'];
        let (last, next) = (self.last.text, self.next.content);
        let (before, after) = self.halves();
        let is_split = !before.is_empty() && !after.is_empty();
        let is_number = |half: &str| half.bytes().all(|byte| byte.is_ascii_digit());
        let is_stray_letter =
            |half: &str| half.len() == 1 && !is_number(half) && !"aAiI".contains(half);
        let is_tight_operator =
            last.strip_suffix(OPERATORS).is_some_and(|rest| !rest.ends_with(' '))
                || next.strip_prefix(OPERATORS).is_some_and(|rest| !rest.starts_with(' '));
        let is_hyphen =
            last.strip_suffix('-').is_some_and(|rest| rest.ends_with(char::is_alphabetic));
        let starts_word = next.starts_with(char::is_alphabetic);
        if last.ends_with(is_blank) {
            Clue::None
        } else if self.splits_keyword() {
            Clue::InKeyword
        } else if is_split && !self.in_text() && is_number(before) && is_number(after) {
            Clue::InNumber
        } else if is_hyphen && starts_word {
            Clue::Hyphen
        } else if next.starts_with([',', ';', ':', ')', '$'])
            || last.ends_with('(')
            || !self.in_text() && is_tight_operator
            || self.in_text() && is_split && (is_stray_letter(before) || is_stray_letter(after))
            || is_split && style.has_word(&format!("{before}{after}"))
        {
            Clue::NoSpace
        } else if is_split && style.has_word(before) && style.has_word(after)
            || self.in_text() && last.ends_with([',', '.', '!', '?', ':']) && starts_word
        {
            Clue::Space
        } else {
            Clue::None
        }
    }
}
