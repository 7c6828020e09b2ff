//! Keyword or name? Decided by the place in the grammar, and by the names that the program assigns.

use super::facts::{Flow, Variable};
use super::parsed::{Kind, Problem};
use super::scanner::{Parser, Step};
use crate::basic::keyword::Keyword;
use crate::basic::source::Cause;
use crate::basic::text::Notation;
use std::ops::Range;

/// No name that has to be told from a keyword is longer.
const LONGEST_SPLIT: usize = 40;
/// How many words ahead a run-together reading is tried.
const LOOKAHEAD: u8 = 4;

const OTHER_SPELLINGS: [(&str, Keyword); 3] =
    [("RANDOMISE", Keyword::Randomize), ("RAND", Keyword::Randomize), ("CONT", Keyword::Continue)];
const BASIN_SPELLINGS: [(&str, Keyword); 4] = [
    ("INKEY", Keyword::Inkey),
    ("SCREEN", Keyword::Screen),
    ("STR", Keyword::Str),
    ("CHR", Keyword::Chr),
];

impl Parser<'_> {
    /// The end of `text` if it is spelt at `at`, in any case, with its own spaces optional.
    pub(super) fn spelling_end(&self, text: &str, mut at: usize) -> Option<usize> {
        for (index, byte) in text.bytes().enumerate() {
            if byte == b' ' || index > 0 && b"=>".contains(&byte) {
                at = self.run_end(at, |&byte| byte == b' ');
            }
            if byte != b' ' {
                self.units
                    .get(at)
                    .filter(|unit| !unit.escaped && unit.byte.to_ascii_uppercase() == byte)?;
                at += 1;
            }
        }
        Some(at)
    }

    /// The longest wanted keyword at `at`, and its end, whatever comes after it.
    pub(super) fn spelt_at(
        &self,
        at: usize,
        wanted: impl Fn(Keyword) -> bool,
    ) -> Option<(Keyword, usize)> {
        let first = self.byte(at)?.to_ascii_uppercase();
        let timex = Keyword::OF_TIMEX.into_iter().filter(|_| self.names.is_timex);
        let of_timex = || timex.clone().find(|keyword| keyword.code() == first);
        if let Some(keyword) = Keyword::from_code(first).or_else(of_timex) {
            return wanted(keyword).then_some((keyword, at + 1));
        }
        let basin = BASIN_SPELLINGS.into_iter().filter(|_| self.notation == Notation::Basin);
        let others = OTHER_SPELLINGS.into_iter().chain(basin);
        let candidates = Keyword::starting_with(first)
            .chain(timex)
            .map(|keyword| (keyword.text(), keyword))
            .chain(others);
        let matches = candidates
            .filter(|&(text, keyword)| text.as_bytes()[0] == first && wanted(keyword))
            .filter_map(|(text, keyword)| {
                let end = self.spelling_end(text, at)?;
                let is_name = keyword == Keyword::Stick && !self.has_stick_operands(end);
                (!is_name && (text == keyword.text() || !self.runs_on(end)))
                    .then_some((keyword, end))
            });
        matches.max_by_key(|&(_, end)| end)
    }

    /// Whether the STICK that ends at `end` has its bracket, or an operand that lacks one.
    fn has_stick_operands(&self, end: usize) -> bool {
        let next = self.significant(end);
        self.byte(next) == Some(b'(')
            || self.names.is_complete
                && next > end
                && self.is(next, u8::is_ascii_alphanumeric)
                && self.byte(self.significant(self.run_end(next, u8::is_ascii_alphanumeric)))
                    == Some(b',')
    }

    pub(super) fn spelt(&mut self, wanted: impl Fn(Keyword) -> bool) -> Option<(Keyword, usize)> {
        self.peek()?;
        self.spelt_at(self.at, wanted)
    }

    /// Takes a keyword where the grammar leaves no room for a name.
    pub(super) fn take_keyword(&mut self, wanted: impl Fn(Keyword) -> bool) -> Option<Keyword> {
        let (keyword, end) = self.spelt(wanted)?;
        self.mark(end, Kind::Keyword(keyword));
        Some(keyword)
    }

    pub(super) fn eat_keyword(&mut self, wanted: Keyword) -> bool {
        self.take_keyword(|keyword| keyword == wanted).is_some()
    }

    /// Whether there are letters on both sides of `end`.
    pub(super) fn runs_on(&self, end: usize) -> bool {
        self.is(end - 1, u8::is_ascii_alphabetic) && self.is(end, u8::is_ascii_alphabetic)
    }

    pub(super) fn is_in_capitals(&self, range: Range<usize>) -> bool {
        !self.units[range].iter().any(|unit| unit.byte.is_ascii_lowercase())
    }

    /// Whether capitals end at `end`, as in `SINx`.
    pub(super) fn case_changes(&self, end: usize) -> bool {
        self.is(end - 1, u8::is_ascii_uppercase) && self.is(end, u8::is_ascii_lowercase)
    }

    /// In lower case, with single spaces.
    pub(super) fn name_in(&self, range: Range<usize>) -> String {
        let bytes: Vec<u8> =
            self.units[range].iter().map(|unit| unit.byte.to_ascii_lowercase()).collect();
        let words =
            bytes.split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        words.map(String::from_utf8_lossy).collect::<Vec<_>>().join(" ")
    }

    /// Takes a keyword where a name could stand instead.
    pub(super) fn take_keyword_unless_name(
        &mut self,
        wanted: impl Fn(Keyword) -> bool,
    ) -> Option<Keyword> {
        let (keyword, end) = self
            .spelt(|keyword| wanted(keyword) || keyword.is_function())
            .filter(|&(keyword, _)| wanted(keyword))?;
        let ends_in_letter = self.is(end - 1, u8::is_ascii_alphabetic);
        if ends_in_letter && !self.reads_as_keyword(keyword, end) {
            return None;
        }
        if self.runs_on(end)
            && !self.is_tight
            && !self.case_changes(end)
            && !self.is_sure_split(keyword, end)
        {
            let word = self.at..self.near_word_end(end);
            let (name, rest) = (self.text(word.clone()), self.text(end..word.end));
            let message = format!(
                "`{name}` is never given a value, so it is read as {} {rest}",
                keyword.text()
            );
            self.parsed.doubts.push(
                self.problem(word, message)
                    .caused_by(Cause::Ambiguous)
                    .hint("put a space after the keyword"),
            );
        }
        self.mark(end, Kind::Keyword(keyword));
        Some(keyword)
    }

    /// Each keyword in an enormous word would otherwise look through all the rest of it.
    fn near_word_end(&self, at: usize) -> usize {
        at + (at..at + LONGEST_SPLIT)
            .take_while(|&at| self.is(at, u8::is_ascii_alphanumeric))
            .count()
    }

    /// No name of two letters or more can have `$` or a bracket after it.
    fn is_sure_split(&self, keyword: Keyword, end: usize) -> bool {
        keyword.is_whole_operand()
            || matches!(self.byte(self.near_word_end(end)), Some(b'$' | b'('))
    }

    fn reads_as_keyword(&self, keyword: Keyword, end: usize) -> bool {
        let in_capitals = self.is_in_capitals(self.at..end);
        match self.known_name_end(self.at) {
            Some(name_end) if name_end > end => false,
            Some(name_end) if name_end == end => {
                let is_styled_as_keyword =
                    in_capitals && self.names.number(&self.name_in(self.at..end)) == Some(false);
                let has_sign = matches!(self.byte(self.significant(end)), Some(b'+' | b'-'));
                match keyword.is_whole_operand() {
                    true => is_styled_as_keyword,
                    false => self.operand_follows(end) || has_sign && is_styled_as_keyword,
                }
            }
            _ if self.is(end, u8::is_ascii_alphanumeric) => {
                let is_styled_as_name = !in_capitals
                    && self.uses_capitals
                    && self.runs_on(end)
                    && !self.is_sure_split(keyword, end);
                let fits = if keyword.is_whole_operand() {
                    Self::can_follow_operand
                } else {
                    Self::can_be_operand
                };
                !is_styled_as_name && fits(self, end, LOOKAHEAD)
            }
            _ => {
                let has_sign = matches!(self.byte(self.significant(end)), Some(b'+' | b'-'));
                let needs_nothing = keyword.is_whole_operand() || keyword == Keyword::Bin;
                in_capitals
                    || !self.uses_capitals
                    || needs_nothing
                    || has_sign
                    || self.operand_follows(end)
            }
        }
    }

    /// Whether an operand with no sign comes after `end`.
    pub(super) fn operand_follows(&self, end: usize) -> bool {
        let next = self.significant(end);
        let starts_operand = self.byte(next).is_some_and(|byte| {
            byte.is_ascii_alphanumeric()
                || b"(\".".contains(&byte)
                || Keyword::from_code(byte).is_some_and(Keyword::is_function)
        });
        starts_operand && !self.is_infix_word_at(next)
    }

    fn is_infix_word_at(&self, at: usize) -> bool {
        self.spelt_at(at, Keyword::is_infix_word).is_some_and(|(keyword, end)| {
            let is_name = self.known_name_end(at).is_some_and(|name_end| name_end > end);
            !is_name && (keyword == Keyword::Then || self.can_be_operand(end, LOOKAHEAD))
        })
    }

    /// Whether the rest of a run-together word reads as an operand and what may follow one.
    fn can_be_operand(&self, at: usize, lookahead: u8) -> bool {
        let Some(lookahead) =
            lookahead.checked_sub(1).filter(|_| self.is(at, u8::is_ascii_alphanumeric))
        else {
            return true;
        };
        if self.is(at, u8::is_ascii_digit) {
            return self.can_follow_operand(self.run_end(at, u8::is_ascii_digit), lookahead);
        }
        let as_function = self.spelt_at(at, Keyword::is_function).is_some_and(|(keyword, end)| {
            match keyword.is_whole_operand() {
                true => self.can_follow_operand(end, lookahead),
                false => self.can_be_operand(end, lookahead),
            }
        });
        let is_unknown_letter =
            !self.names.is_complete && self.can_follow_operand(at + 1, lookahead);
        as_function
            || matches!(self.byte(at + 1), Some(b'$' | b'('))
            || is_unknown_letter
            || self.name_end_within(at, lookahead).is_some()
    }

    fn can_follow_operand(&self, at: usize, lookahead: u8) -> bool {
        !self.is(at, u8::is_ascii_alphanumeric)
            || self.spelt_at(at, Keyword::is_infix_word).is_some_and(|(keyword, end)| {
                keyword == Keyword::Then || self.can_be_operand(end, lookahead)
            })
    }

    /// The end of the longest assigned name at `at` that ends with a word or before an operator.
    pub(super) fn known_name_end(&self, at: usize) -> Option<usize> {
        self.name_end_within(at, LOOKAHEAD)
    }

    fn name_end_within(&self, at: usize, lookahead: u8) -> Option<usize> {
        let window = self.units[at..].iter().take(self.names.longest().min(LONGEST_SPLIT));
        let length = window
            .take_while(|unit| unit.byte.is_ascii_alphanumeric() || unit.byte == b' ')
            .count();
        (at + 1..=at + length).rev().find(|&end| {
            let may_end_here = !self.is(end, u8::is_ascii_alphanumeric)
                || self.spelt_at(end, Keyword::is_infix_word).is_some();
            may_end_here
                && self.is(end - 1, u8::is_ascii_alphanumeric)
                && self.byte(end) != Some(b'$')
                && self.names.number(&self.name_in(at..end)).is_some()
                && self.can_follow_operand(end, lookahead)
        })
    }

    /// The end of a name that is being read. The ROM lets a name have spaces in it.
    pub(super) fn operand_name_end(&self) -> usize {
        let mut end = self
            .known_name_end(self.at)
            .filter(|_| !self.units[self.at].escaped)
            .unwrap_or_else(|| self.unknown_word_end());
        loop {
            let next = self.significant(end);
            let is_keyword = || {
                self.spelt_at(next, |_| true).is_some_and(|(_, end)| !self.runs_on(end))
                    || self.is_infix_word_at(next)
            };
            if next == end || !self.is(next, u8::is_ascii_alphanumeric) || is_keyword() {
                return end;
            }
            end = self.run_end(next, u8::is_ascii_alphanumeric);
        }
    }

    /// A word that is never assigned ends at THEN, or where capitals start an operator.
    fn unknown_word_end(&self) -> usize {
        let mut end = self.at + 1;
        while self.is(end, u8::is_ascii_alphanumeric) {
            let splits =
                self.spelt_at(end, Keyword::is_infix_word).is_some_and(|(keyword, after)| {
                    match keyword {
                        Keyword::Then => {
                            self.is_tight
                                || self.is_in_capitals(end..after)
                                    && matches!(self.statement.flow, Flow::If)
                        }
                        _ => {
                            self.is(end - 1, u8::is_ascii_lowercase)
                                && self.is_in_capitals(end..after)
                        }
                    }
                });
            if splits && !self.units[self.at].escaped {
                break;
            }
            end += 1;
        }
        end
    }

    /// The end of a name that is being assigned, where no keyword can come next.
    pub(super) fn target_name_end(&self) -> usize {
        let mut end = self.at;
        while self.is(self.significant(end), u8::is_ascii_alphanumeric) {
            end = self.run_end(self.significant(end), u8::is_ascii_alphanumeric);
        }
        end
    }

    /// Takes the name that ends at `end`, and its dollar sign.
    pub(super) fn variable(&mut self, end: usize) -> Step<Variable> {
        let (range, name) = (self.at..end, self.name_in(self.at..end));
        self.mark(end, Kind::Name);
        let is_text = self.eat(b'$');
        match *name.as_bytes() {
            [letter] if is_text => Ok(Variable::Text(letter)),
            [letter] if self.peek() == Some(b'(') => Ok(Variable::Array(letter)),
            _ if is_text => Err(self.too_long(range, "a string variable").into()),
            _ if self.peek() == Some(b'(') => Err(self.too_long(range, "an array").into()),
            _ => Ok(Variable::Number(name)),
        }
    }

    pub(super) fn too_long(&self, range: Range<usize>, what: &str) -> Problem {
        let message = format!(
            "the name of {what} is one letter, and `{}` is longer",
            self.text(range.clone())
        );
        self.problem(range, message)
            .caused_by(Cause::LongName)
            .hint("only plain numbers can have long names")
    }
}
