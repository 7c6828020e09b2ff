//! Quick judgements of raw text, for telling program from prose before anything is parsed.

use crate::basic::charset::{from_unicode, is_invisible};
use crate::basic::keyword::Keyword;

/// As long as the longest keyword, and a little more.
const LONGEST_WORD: usize = 12;

pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || is_invisible(character)
}

/// Where a line has got to, character by character.
#[derive(Clone, Default)]
pub(in crate::basic) struct Progress {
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
                || self.word == "GO")
    }

    /// Whether the line could end here, but looks as if it were meant to go on.
    pub fn invites_more(&self) -> bool {
        let takes_operand = Keyword::named(&self.word).is_some_and(|keyword| {
            use Keyword::*;
            matches!(keyword, Print | Lprint | Code | Bin | Screen | Randomize | Restore | Clear)
        });
        !self.in_comment && (b":;,'".contains(&self.last) || takes_operand)
    }

    pub fn is_between_statements(&self) -> bool {
        self.opening.is_empty() && !self.in_string
    }
}

/// The number that starts `text`, and the rest.
pub(super) fn leading_number(text: &str) -> Option<(u32, &str)> {
    let rest = text.trim_start_matches(|character: char| character.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    // LIST marks the current line so.
    let after_cursor = rest.strip_prefix('>').filter(|after| starts_like_statement(after));
    let rest = after_cursor.unwrap_or(rest);
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(u32::MAX), rest))
}

/// The label that `text` starts by defining, and the rest.
pub(super) fn leading_label(text: &str) -> Option<(&str, &str)> {
    let after = text.strip_prefix('@')?;
    let end = after
        .find(|character: char| character == ':' || character == '"' || is_blank(character))?;
    Some((&after[..end], after[end..].strip_prefix(':').filter(|_| end > 0)?))
}

fn first_word(text: &str) -> &str {
    &text[..text.find(|character: char| !character.is_ascii_alphabetic()).unwrap_or(text.len())]
}

/// The keyword that `text` starts with. Run into a lower-case word, it must be in capitals.
pub(super) fn leading_keyword(text: &str) -> Option<Keyword> {
    let text = text.trim_start_matches(is_blank);
    let word = first_word(text);
    let second = first_word(text[word.len()..].trim_start_matches(is_blank));
    let joined = |length: usize| Keyword::named(&format!("{word}{}", second.get(..length)?));
    let tight = (2..word.len().min(LONGEST_WORD)).rev().find_map(|length| {
        let in_capitals = word[..length].bytes().all(|byte| byte.is_ascii_uppercase());
        Keyword::named(&word[..length]).filter(|_| in_capitals || has_code_signs(text))
    });
    let respelt = match word.to_ascii_uppercase().as_str() {
        "RANDOMISE" | "RAND" => Some(Keyword::Randomize),
        "OPEN" | "CLOSE" => Keyword::named(&format!("{word}#")),
        "GO" | "DEF" => joined(2).or(joined(3)),
        _ => None,
    };
    Keyword::named(word).or(respelt).or(tight)
}

pub(super) fn starts_like_statement(text: &str) -> bool {
    let is_escape = text.trim_start_matches(is_blank).starts_with(['\\', '{']);
    is_escape || leading_keyword(text).is_some_and(Keyword::starts_statement)
}

/// Whether the first word is a statement's keyword with one slip of the finger.
pub(super) fn starts_like_typo(text: &str) -> bool {
    nearest_statement(first_word(text.trim_start_matches(is_blank))).is_some()
}

pub(in crate::basic) fn nearest_statement(word: &str) -> Option<Keyword> {
    let word =
        Some(word.to_ascii_uppercase()).filter(|word| (3..=LONGEST_WORD).contains(&word.len()))?;
    let is_near =
        |keyword: &Keyword| strsim::osa_distance(&word, &keyword.text().replace(' ', "")) <= 1;
    Keyword::all().filter(|keyword| keyword.starts_statement()).find(is_near)
}

/// Whether the first word has one capital, at its start.
pub(super) fn is_title(text: &str) -> bool {
    let word = first_word(text.trim_start_matches(is_blank));
    word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase)
}

pub(super) fn has_code_signs(text: &str) -> bool {
    text.contains(['=', '"', '$', '“'])
}

/// Whether, outside quotes and comments, two ordinary words stand side by side.
pub(super) fn is_wordy(text: &str) -> bool {
    let mut progress = Progress::default();
    let mut run = 0;
    for word in text.split(is_blank).filter(|word| !word.is_empty()) {
        let in_text = progress.in_string || progress.in_comment;
        progress.take_text(word);
        progress.take(b' ');
        let letters = word.trim_end_matches(['.', ',', ':', '!', '?', ')']);
        let is_word = letters.chars().count() > 1
            && letters.chars().all(|each| each.is_alphabetic() || "'’-".contains(each));
        let is_keyword = Keyword::named(letters).is_some()
            || ["GO", "SUB", "DEF"].contains(&&*letters.to_uppercase());
        run = if is_word && !is_keyword && !in_text { run + 1 } else { 0 };
        if run == 2 {
            return true;
        }
    }
    false
}
