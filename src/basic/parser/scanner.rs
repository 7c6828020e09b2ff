//! The parser's steps over a line: spaces, punctuation, numbers, strings and comments.

use super::facts::Statement;
use super::names::Names;
use super::parsed::{Kind, Mark, Parsed, Problem};
use crate::basic::charset::{self, ENTER, NUMBER};
use crate::basic::keyword::Keyword;
use crate::basic::number;
use crate::basic::source::Cause;
use crate::basic::text::{Notation, Unit, appearance, digit_like};
use std::ops::Range;

pub(super) struct Parser<'a> {
    pub units: &'a [Unit],
    pub at: usize,
    pub names: &'a Names,
    pub notation: Notation,
    pub parsed: Parsed,
    /// The statement being read.
    pub statement: Statement,
    pub depth: usize,
    /// Whether a keyword in this line has been run into the word after it.
    pub is_tight: bool,
    /// Whether the statement's keyword is in capitals.
    pub uses_capitals: bool,
}

pub(super) type Step<T = ()> = Result<T, Box<Problem>>;

impl<'a> Parser<'a> {
    pub fn new(units: &'a [Unit], names: &'a Names, notation: Notation) -> Self {
        let (parsed, statement) = Default::default();
        Self {
            units,
            at: 0,
            names,
            notation,
            parsed,
            statement,
            depth: 0,
            is_tight: false,
            uses_capitals: false,
        }
    }

    pub(super) fn byte(&self, at: usize) -> Option<u8> {
        self.units.get(at).map(|unit| unit.byte)
    }

    pub(super) fn is(&self, at: usize, test: fn(&u8) -> bool) -> bool {
        self.byte(at).is_some_and(|byte| test(&byte))
    }

    /// The end of the run of units from `at` that pass `test`.
    pub(super) fn run_end(&self, at: usize, test: fn(&u8) -> bool) -> usize {
        (at..self.units.len()).find(|&at| !self.is(at, test)).unwrap_or(self.units.len().max(at))
    }

    /// The ROM passes over spaces, and over control codes with their parameters.
    pub(super) fn significant(&self, mut at: usize) -> usize {
        let is_keyword = |byte| self.names.is_timex && byte == Keyword::Delete.code();
        while let Some(byte) =
            self.byte(at).filter(|&byte| byte <= b' ' && byte != ENTER && !is_keyword(byte))
        {
            at += 1 + charset::parameter_count(byte);
        }
        at.min(self.units.len())
    }

    pub(super) fn peek(&mut self) -> Option<u8> {
        self.at = self.significant(self.at);
        self.byte(self.at)
    }

    pub(super) fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    pub(super) fn is_at_statement_end(&mut self) -> bool {
        matches!(self.peek(), None | Some(b':' | ENTER))
    }

    pub(super) fn mark(&mut self, end: usize, kind: Kind) {
        self.parsed.marks.push(Mark { range: self.at..end, kind });
        self.at = end;
    }

    /// From `start` to here, less the spaces that have been passed over.
    pub(super) fn since(&self, start: usize) -> Range<usize> {
        let spaces = self.units[start..self.at].iter().rev().take_while(|unit| unit.is_plain(b' '));
        start..self.at - spaces.count()
    }

    pub(super) fn text(&self, range: Range<usize>) -> String {
        charset::describe(&self.units[range].iter().map(|unit| unit.byte).collect::<Vec<_>>())
    }

    pub(super) fn problem(&self, range: Range<usize>, message: impl Into<String>) -> Problem {
        Problem {
            cause: Cause::Syntax,
            range,
            message: message.into(),
            hint: None,
            replacements: Vec::new(),
            statement: self.statement.range.start,
        }
    }

    /// Says what was wanted, and what stands here instead.
    pub(super) fn expected(&mut self, wanted: &str) -> Problem {
        const SHOWN: usize = 20;
        let found = self.peek();
        if let Some(problem) = self.letter_in_number() {
            return problem;
        }
        let end =
            self.run_end(self.at, u8::is_ascii_alphanumeric).clamp(self.at + 1, self.at + SHOWN);
        match found {
            None => self.problem(self.at..self.at, format!("expected {wanted}, but the line ends")),
            Some(_) => self.problem(
                self.at..end,
                format!("expected {wanted}, found `{}`", self.text(self.at..end).trim_end()),
            ),
        }
    }

    /// As in `1O`, which a magazine prints much as it prints `10`.
    fn letter_in_number(&self) -> Option<Problem> {
        let number = self.parsed.marks.last()?;
        let letter = self.byte(self.at).filter(|_| number.kind == Kind::Decimal)?;
        digit_like(letter).filter(|_| number.range.end == self.at)?;
        let rest = self.at..self.run_end(self.at, u8::is_ascii_alphanumeric);
        let digits = appearance(&self.text(rest.clone()));
        digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| {
            let message = format!("this is the letter {}, in a number", char::from(letter));
            self.problem(rest, message).corrected_to(digits)
        })
    }

    pub(super) fn require(&mut self, byte: u8, hint: &str) -> Step {
        if self.eat(byte) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{}`", char::from(byte))).hint(hint).into())
        }
    }

    /// Takes a number if one is here, and gives its value roughly.
    pub(super) fn number(&mut self) -> Option<f64> {
        self.peek()?;
        let start = self.at;
        if let Some((end, value)) = self.other_base().filter(|_| self.notation == Notation::Basin) {
            self.mark(end, Kind::OtherBase(value));
            return Some(value.into());
        }
        let mut end = self.run_end(start, u8::is_ascii_digit);
        if self.byte(end) == Some(b'.') && (end > start || self.is(end + 1, u8::is_ascii_digit)) {
            end = self.run_end(end + 1, u8::is_ascii_digit);
        }
        if end == start {
            return None;
        }
        let exponent = end + 1 + usize::from(matches!(self.byte(end + 1), Some(b'+' | b'-')));
        if matches!(self.byte(end), Some(b'e' | b'E')) && self.is(exponent, u8::is_ascii_digit) {
            end = self.run_end(exponent, u8::is_ascii_digit);
        }
        self.mark(end, Kind::Decimal);
        let stated = self.hidden_number().map(number::Number::value);
        Some(stated.unwrap_or_else(|| self.text(start..end).parse().unwrap_or_default()))
    }

    fn other_base(&self) -> Option<(usize, u16)> {
        let (start, radix) = match (self.byte(self.at)?, self.byte(self.at + 1)?) {
            (b'0', b'x' | b'X') => (self.at + 2, 16),
            (b'$', _) => (self.at + 1, 16),
            (b'%', _) => (self.at + 1, 2),
            _ => return None,
        };
        let end = self
            .run_end(start, if radix == 2 { u8::is_ascii_digit } else { u8::is_ascii_hexdigit });
        Some((end, u16::from_str_radix(&self.text(start..end), radix).ok()?))
    }

    /// What follows BIN, where the ROM allows spaces between the digits. Gives its value.
    pub(super) fn binary_digits(&mut self) -> Option<f64> {
        self.at = self.run_end(self.at, |&byte| byte == b' ');
        let value = match self.other_base().filter(|_| self.byte(self.at) == Some(b'0')) {
            Some((end, value)) => {
                self.mark(end, Kind::HexAfterBin(value));
                Some(value)
            }
            None => {
                let digits = self.at..self.run_end(self.at, |byte| b"01 ".contains(byte));
                self.mark(digits.end, Kind::Binary);
                u16::from_str_radix(&self.text(digits).replace(' ', ""), 2).ok()
            }
        };
        self.hidden_number().map(number::Number::value).or(value.map(f64::from))
    }

    /// Takes hidden bytes that the text states. Other control codes may come between.
    pub(super) fn hidden_number(&mut self) -> Option<number::Number> {
        let mut start = self.at;
        while let Some(byte) =
            self.byte(start).filter(|&byte| byte <= b' ' && byte != NUMBER && byte != ENTER)
        {
            start += 1 + charset::parameter_count(byte);
        }
        let units = self.units.get(start..start + 1 + number::SIZE)?;
        if units[0].byte != NUMBER || !units.iter().all(|unit| unit.escaped) {
            return None;
        }
        self.at = start;
        self.mark(start + units.len(), Kind::Hidden);
        Some(number::Number(std::array::from_fn(|index| units[1 + index].byte)))
    }

    /// Gives the index of the string's mark.
    pub(super) fn string(&mut self) -> Step<usize> {
        let (start, mut end) = (self.at, self.at);
        while self.byte(end) == Some(b'"') {
            end = self.run_end(end + 1, |&byte| byte != b'"') + 1;
        }
        self.mark(end.min(self.units.len()), Kind::Text);
        if end > self.units.len() {
            let problem = self.problem(start..start + 1, "this string has no closing quote");
            return Err(problem.hint("a quote inside a string is written twice: \"\"").into());
        }
        Ok(self.parsed.marks.len() - 1)
    }

    /// The rest of the line, less the space that LIST puts after REM.
    pub(super) fn comment(&mut self) {
        self.at += usize::from(self.units.get(self.at).is_some_and(|unit| unit.is_plain(b' ')));
        self.mark(self.units.len(), Kind::Comment);
    }

    /// Takes one token with no regard to grammar, where that has broken down.
    pub(super) fn any_token(&mut self) -> Option<Keyword> {
        let byte = self.peek()?;
        let whole_word = self.spelt(|_| true).filter(|&(_, end)| !self.runs_on(end));
        let is_name = |end| self.known_name_end(self.at).is_some_and(|name_end| name_end >= end);
        let keyword = whole_word.filter(|&(keyword, end)| {
            keyword.is_infix_word() || !is_name(end) || self.operand_follows(end)
        });
        if let Some((keyword, end)) = keyword {
            self.mark(end, Kind::Keyword(keyword));
            match keyword {
                Keyword::Rem => self.comment(),
                Keyword::Bin => drop(self.binary_digits()),
                _ => {}
            }
            return Some(keyword);
        }
        if byte == b'"' {
            self.string().ok();
        } else if byte.is_ascii_alphabetic() {
            self.mark(self.run_end(self.at, u8::is_ascii_alphanumeric), Kind::Name);
        } else if self.number().is_none() {
            self.at += 1;
        }
        None
    }
}
