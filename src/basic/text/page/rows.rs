//! A row of the text, and what can be told of it with no regard to where it stands.

use super::line::Grammar;
use crate::basic::charset::is_invisible;
use crate::basic::keyword::Keyword;
use crate::basic::source::Span;
use crate::basic::text::likeness::digit_like;
use crate::basic::text::shape::{self, is_blank};
use std::collections::HashSet;

/// Microsoft's five digits, and a space among them.
const LONGEST_NUMBER: usize = 6;
const TAB_WIDTH: usize = 8;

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
    pub misprint: Option<Misprint<'a>>,
    /// The columns at which `content` starts, its number ends, and its first statement starts.
    pub indent: usize,
    pub number_end: usize,
    pub code_column: usize,
}

/// What may be a line number with a slip in it, such as `2O`, `l0`, `1 0` or `2x`.
pub(super) struct Misprint<'a> {
    pub written: &'a str,
    /// The number that it looks like, if any.
    pub meant: Option<u32>,
    /// The rest of the row.
    pub code: &'a str,
    /// As for a row, of that rest.
    pub is_valid: bool,
    pub is_sure: bool,
}

/// Whether `code` is valid, and whether it is surely BASIC.
fn judge(code: &str, grammar: &dyn Grammar) -> (bool, bool) {
    let code = code.trim_start_matches(is_blank);
    let has_label = grammar.is_zmakebas() && shape::leading_label(code).is_some();
    let is_valid = !code.is_empty() && grammar.is_valid(code);
    let is_sentence = || shape::is_wordy(code) && !shape::has_code_signs(code);
    (is_valid, is_valid || has_label || grammar.starts_statement(code) && !is_sentence())
}

/// The digit that a character is, or is taken for in print.
fn as_digit(character: char) -> Option<char> {
    match character {
        '0'..='9' => Some(character),
        'Ø' | 'ø' | '\u{41E}' | '\u{39F}' => Some('0'),
        '|' | '!' => Some('1'),
        _ => digit_like(character.try_into().ok()?).map(char::from),
    }
}

impl<'a> Misprint<'a> {
    fn new(content: &'a str, end: usize, grammar: &dyn Grammar) -> Self {
        let (written, code) = content.split_at(end);
        let code = shape::after_cursor(code);
        let digits: Option<String> =
            written.chars().filter(|&each| each != ' ').map(as_digit).collect();
        // `I remember` would be valid, as a REM.
        let word = shape::first_word(code.trim_start_matches(is_blank));
        let is_sentence = (written == "I" || word.contains(char::is_lowercase))
            && word
                .to_ascii_uppercase()
                .strip_prefix(Keyword::Rem.text())
                .is_some_and(|rest| !rest.is_empty());
        let (is_valid, is_sure) = if is_sentence { (false, false) } else { judge(code, grammar) };
        Self {
            written,
            meant: digits.and_then(|digits| digits.parse().ok()),
            code,
            is_valid,
            is_sure,
        }
    }

    /// The longest run of look-alikes that BASIC follows, or else a short first word with a digit.
    fn at_start_of(content: &'a str, grammar: &dyn Grammar) -> Option<Self> {
        let is_letter = |each: char| !each.is_ascii_digit() && each != ' ';
        let could_be_number = |&end: &usize| {
            let (written, code) = content.split_at(end);
            // `SPRINT` is a word, and `10 STOP` is not `10 S` and `TOP`.
            let needs_space =
                written.len() == 1 || written.contains(' ') && written.contains(is_letter);
            written.contains(|each: char| !each.is_ascii_digit())
                && !written.ends_with(' ')
                && !code.starts_with(|each: char| each.is_ascii_digit())
                && (code.starts_with(is_blank) || !needs_space)
        };
        let run = content.char_indices().take(LONGEST_NUMBER);
        let run = run.take_while(|&(_, each)| each == ' ' || as_digit(each).is_some());
        let ends: Vec<usize> =
            run.map(|(at, each)| at + each.len_utf8()).filter(could_be_number).collect();
        let mut readings = ends.into_iter().rev().map(|end| Self::new(content, end, grammar));
        readings.find(|reading| reading.is_sure).or_else(|| {
            let word = content.split(is_blank).next()?;
            let is_short = word.chars().count() <= LONGEST_NUMBER;
            let is_like_number = has_digit(word)
                || word.len() > 1 && word.chars().all(|each| as_digit(each).is_some());
            (is_short && is_like_number && word.contains(is_letter))
                .then(|| Self::new(content, word.len(), grammar))
        })
    }

    pub fn has_digit(&self) -> bool {
        has_digit(self.written)
    }

    /// Whether it is a misprinted number wherever it stands. `So` and `3D` may start a sentence.
    pub fn is_certain(&self) -> bool {
        self.meant.is_some() && self.has_digit() && self.is_sure
    }
}

fn has_digit(text: &str) -> bool {
    text.contains(|character: char| character.is_ascii_digit())
}

impl<'a> Row<'a> {
    pub fn new(text: &'a str, span: Span, grammar: &dyn Grammar) -> Self {
        let text = &text[span.clone()];
        let content = text.trim_start_matches(is_blank);
        let number = shape::leading_number(content);
        let (is_valid, is_sure) = judge(number.map_or("", |(_, rest)| rest), grammar);
        // In Microsoft BASIC `1O X=5` is valid, as line 1 with a variable OX.
        let misprint = Misprint::at_start_of(content, grammar)
            .filter(|misprint| !is_sure || misprint.is_valid && misprint.meant.is_some());
        let width = |each| if each == '\t' { TAB_WIDTH } else { usize::from(!is_invisible(each)) };
        let indent = text[..text.len() - content.len()].chars().map(width).sum();
        let row = Self {
            span,
            text,
            content,
            number,
            is_valid,
            is_sure,
            misprint,
            indent,
            number_end: 0,
            code_column: 0,
        };
        let code_column = row.column_of(row.code().trim_start_matches(is_blank));
        Self { number_end: row.column_of(row.code()), code_column, ..row }
    }

    /// Whether it is surely the start of a line, though its number may be misprinted.
    pub fn starts_line(&self) -> bool {
        self.is_sure || self.is_misnumbered()
    }

    pub fn is_misnumbered(&self) -> bool {
        self.misprint.as_ref().is_some_and(Misprint::is_certain)
    }

    /// Whether valid code follows a first word that may be a misprinted number.
    pub fn may_be_misnumbered(&self, style: &Style) -> bool {
        let is_code =
            |misprint: &Misprint| misprint.is_valid && style.is_styled_as_code(misprint.code);
        self.misprint.as_ref().is_some_and(is_code)
    }

    /// What follows its number.
    pub fn code(&self) -> &'a str {
        match &self.misprint {
            Some(misprint) if !self.is_sure && misprint.is_sure => misprint.code,
            _ => self.number.map_or(self.content, |(_, rest)| rest),
        }
    }

    /// The column at which `rest`, which ends the row, starts.
    fn column_of(&self, rest: &str) -> usize {
        self.indent + self.content[..self.content.len() - rest.len()].chars().count()
    }

    pub fn width(&self) -> usize {
        self.column_of("")
    }

    pub fn is_empty(&self) -> bool {
        self.content.is_empty()
    }

    /// Where `rest`, which ends the row, stands in the text.
    pub fn span_of_end(&self, rest: &str) -> Span {
        self.span.end - rest.len()..self.span.end
    }
}

/// What a page shows of the way in which it is written.
pub(super) struct Style {
    /// Those in the code of its sure lines.
    names: HashSet<String>,
    /// Those inside any row, where wrapping cannot have cut them.
    words: HashSet<String>,
}

impl Style {
    pub fn of(rows: &[Row]) -> Self {
        let lines = rows.iter().filter(|row| row.is_sure).filter_map(|row| row.number);
        let insides = rows.iter().map(|row| row.content.trim_matches(char::is_alphanumeric));
        let words = insides.flat_map(|inside| inside.split(|each: char| !each.is_alphanumeric()));
        Self {
            names: lines.flat_map(|(_, code)| shape::words_in_code(code)).collect(),
            words: words.filter(|word| word.len() > 1).map(str::to_lowercase).collect(),
        }
    }

    pub fn has_word(&self, word: &str) -> bool {
        self.words.contains(&word.to_lowercase())
    }

    /// Whether it has more than punctuation, and every word is a keyword or a name of the listing's.
    pub fn knows_every_word(&self, text: &str) -> bool {
        let is_known = |word: &String| {
            self.names.contains(word)
                || Keyword::named(word).is_some()
                || word == "go"
                || word == "sub"
        };
        text.contains(|character: char| character.is_alphanumeric() || character == '"')
            && shape::words_in_code(text).iter().all(is_known)
    }

    /// Whether text that starts with a keyword is written as code is, and not as a sentence.
    pub fn is_styled_as_code(&self, text: &str) -> bool {
        shape::has_code_signs(text)
            || shape::starts_in_capitals(text)
            || self.knows_every_word(text) && !shape::is_title(text)
    }

    /// Whether it could be the rest of a line, and not prose.
    pub fn could_be_code(&self, text: &str) -> bool {
        self.knows_every_word(text) || shape::has_code_signs(text) && !shape::is_wordy(text)
    }

    /// Whether it has ordinary words side by side, and no sign of code.
    pub fn is_prose(&self, text: &str) -> bool {
        shape::is_wordy(text) && !self.knows_every_word(text) && !shape::has_code_signs(text)
    }
}
