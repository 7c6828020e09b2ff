//! Follows a line character by character, before anything is parsed.

use crate::basic::charset::from_unicode;
use crate::basic::keyword::Keyword;

/// As long as the longest keyword, and a little more.
pub(super) const LONGEST_WORD: usize = 12;

#[derive(Clone, Default)]
pub struct Progress {
    pub in_string: bool,
    pub in_comment: bool,
    depth: usize,
    /// The statement so far without its spaces, while it is short.
    opening: String,
    /// The word that the text so far ends with.
    word: String,
    /// The last four letters and digits in a row.
    tail: [u8; 4],
    last: u8,
    after_space: bool,
    has_condition: bool,
}

impl Progress {
    pub fn take_text(&mut self, text: &str) {
        text.chars().for_each(|character| self.take(from_unicode(character).unwrap_or(b' ')));
    }

    pub fn take(&mut self, byte: u8) {
        self.in_string ^= byte == b'"' && !self.in_comment;
        let after_space = std::mem::replace(&mut self.after_space, byte == b' ');
        if self.in_comment || self.in_string || byte == b' ' {
            return;
        }
        let byte = byte.to_ascii_uppercase();
        let is_in_word = byte.is_ascii_alphabetic() || byte == b'$';
        if after_space || !is_in_word {
            self.word.clear();
        }
        if is_in_word && self.word.len() < LONGEST_WORD {
            self.word.push(byte.into());
        }
        if self.opening.len() < LONGEST_WORD && !(self.opening.is_empty() && byte.is_ascii_digit())
        {
            self.opening.push(byte.into());
        }
        self.tail = [self.tail[1], self.tail[2], self.tail[3], byte];
        self.last = byte;
        match byte {
            b'(' => self.depth += 1,
            b')' => self.depth = self.depth.saturating_sub(1),
            _ if byte == b':' || &self.tail == b"THEN" || byte == Keyword::Then.code() => {
                self.has_condition |= byte != b':';
                (self.opening, self.depth) = (String::new(), 0);
            }
            _ => self.in_comment = self.opening == "REM" || byte == Keyword::Rem.code(),
        }
    }

    /// Whether the line cannot end here.
    pub fn is_incomplete(&self) -> bool {
        let needs_more =
            Keyword::named(&self.word).is_some_and(|keyword| !keyword.can_end_statement());
        let lacks_then = self.opening.starts_with("IF");
        let is_printing =
            ["PRINT", "LPRINT", "INPUT"].iter().any(|word| self.opening.starts_with(word));
        let ends_open = b"=+-*/^<>(#".contains(&self.last) || (self.last == b',' && !is_printing);
        !self.in_comment
            && (self.in_string
                || self.depth > 0
                || needs_more
                || lacks_then
                || ends_open
                || self.word == "GO"
                || self.opening == "GOSUB")
    }

    /// Whether the line could end here, but looks as if it were meant to go on.
    pub fn invites_more(&self) -> bool {
        let takes_operand = Keyword::named(&self.word).is_some_and(|keyword| {
            use Keyword::*;
            matches!(keyword, Print | Lprint | Code | Bin | Screen | Randomize | Restore | Clear)
        });
        !self.in_comment && (b":;,'".contains(&self.last) || takes_operand)
    }

    pub fn has_condition(&self) -> bool {
        self.has_condition
    }

    pub fn is_between_statements(&self) -> bool {
        self.opening.is_empty() && !self.in_string
    }
}
