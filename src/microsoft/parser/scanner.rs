//! Keywords, names and strings.

use super::numbers::HEX_NUMBER;
use crate::basic::charset::{from_unicode, is_invisible};
use crate::basic::source::{Cause, Diagnostic};
use crate::microsoft::edition::{Proof, Signs};
use crate::microsoft::tree::{Name, Role, Type};
use std::collections::{BTreeMap, HashMap, HashSet};

/// Those that end a name wherever they are found in it.
const KEYWORDS: &[&str] = &[
    "ABS", "AND", "ASC", "ATN", "CHR$", "CLEAR", "COS", "DATA", "DEF", "DIM", "ELSE", "END", "EXP",
    "FN", "FOR", "FRE", "GOSUB", "GOTO", "IF", "INP", "INPUT", "INPUT$", "INT", "LEFT$", "LEN",
    "LET", "LOG", "MID$", "NEXT", "NOT", "ON", "OR", "PEEK", "POKE", "POS", "PRINT", "READ", "REM",
    "RESTORE", "RETURN", "RIGHT$", "RND", "RUN", "SGN", "SIN", "SPC(", "SQR", "STEP", "STOP",
    "STR$", "TAB(", "TAN", "THEN", "TO", "USR", "VAL",
];

/// Those of later versions, which count only as whole words, so that older programs keep their names.
const LATER_KEYWORDS: &[&str] = &[
    "BEEP",
    "CALL",
    "CDBL",
    "CHAIN",
    "CINT",
    "CLOAD",
    "CLOSE",
    "CLS",
    "COLOR",
    "CSAVE",
    "CSNG",
    "DEFDBL",
    "DEFINT",
    "DEFSNG",
    "DEFSTR",
    "ERASE",
    "ERROR",
    "FIELD",
    "FIX",
    "GET",
    "HOME",
    "INKEY$",
    "INSTR",
    "KILL",
    "LINE",
    "LOAD",
    "LOCATE",
    "LPRINT",
    "MOD",
    "NULL",
    "OPEN",
    "OPTION",
    "OUT",
    "PUT",
    "RANDOM",
    "RANDOMIZE",
    "RESUME",
    "SAVE",
    "SOUND",
    "SPACE$",
    "STRING$",
    "SWAP",
    "SYS",
    "SYSTEM",
    "TIMER",
    "USING",
    "WAIT",
    "WEND",
    "WHILE",
    "WIDTH",
    "WRITE",
    "XOR",
];

pub type Step<T> = Result<T, Diagnostic>;

/// What a line's reading depends on.
#[derive(Default)]
pub struct Vocabulary {
    /// Names that have a keyword inside them, in capitals.
    pub long_names: HashSet<String>,
    /// The type of a name with no suffix, by its first letter, as DEFINT and DEFSTR set it.
    pub default_types: BTreeMap<u8, Type>,
    pub aliases: HashMap<Name, Name>,
    pub signs: Signs,
}

pub const DOUBLE_PRECISION: &str = "the Spectrum's numbers have nine digits, not sixteen";

pub struct Parser<'a> {
    text: &'a str,
    /// The place in the source of each byte of `text`, and of its end.
    places: &'a [usize],
    pub at: usize,
    pub depth: usize,
    /// Whether the line has been understood, and cannot be translated.
    pub is_hopeless: bool,
    pub vocabulary: &'a mut Vocabulary,
}

/// Any text may follow these with no space, in every version.
const PREFIXES: [&str; 3] = ["REM", "DATA", "FN"];

pub(super) fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_.".contains(character)
}

fn word_length(text: &str) -> usize {
    text.find(|character| !is_in_word(character)).unwrap_or(text.len())
}

/// Whether a word in capitals is like NET.PAY. In `TO1.STEP2` and `STEP.5`, the dot is a number's.
fn is_dotted_name(word: &str) -> bool {
    let joins_letters = |three: &[u8]| {
        three[0].is_ascii_alphabetic() && three[1] == b'.' && three[2].is_ascii_alphabetic()
    };
    word.as_bytes().windows(3).any(joins_letters)
        && !PREFIXES.iter().any(|prefix| word.starts_with(prefix))
}

/// Whether `text` starts with a whole word that is a statement's keyword, or with one in capitals.
pub(super) fn starts_with_statement(text: &str) -> bool {
    const STATEMENTS: &str = "CLEAR CLS DATA DEF DIM END FOR GO GOSUB GOTO IF INPUT LET LINE LOCATE LPRINT NEXT ON POKE PRINT RANDOMIZE READ REM RESTORE RETURN RUN STOP SWAP WEND WHILE";
    let word = text.split(|each: char| !each.is_ascii_alphabetic()).next().unwrap_or_default();
    let is_tight = |keyword: &str| {
        keyword.len() > 2
            && word.starts_with(keyword)
            && !word.contains(char::is_lowercase)
            && text.contains(['=', '"', '$'])
    };
    STATEMENTS.split(' ').any(|keyword| word.eq_ignore_ascii_case(keyword) || is_tight(keyword))
}

/// The last few words that start by `end` and are not just a keyword, the nearest first, in capitals.
pub(super) fn words_before(text: &str, end: usize) -> Vec<String> {
    const NEAREST: usize = 4;
    let starts = (0..=end.min(text.len().saturating_sub(1))).rev().filter(|&at| {
        let bytes = text.as_bytes();
        bytes[at].is_ascii_alphabetic() && (at == 0 || !is_in_word(bytes[at - 1].into()))
    });
    let words = starts.map(|at| text[at..at + word_length(&text[at..])].to_ascii_uppercase());
    words.filter(|word| !KEYWORDS.contains(&word.as_str())).take(NEAREST).collect()
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, places: &'a [usize], vocabulary: &'a mut Vocabulary) -> Self {
        Self { text, places, at: 0, depth: 0, is_hopeless: false, vocabulary }
    }

    /// The text from the next character that is not a space.
    pub fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start_matches(|character: char| {
            character.is_whitespace() || is_invisible(character)
        });
        self.at = self.text.len() - rest.len();
        rest
    }

    /// Typeset quotes and dashes count as plain ones.
    pub fn peek(&mut self) -> Option<char> {
        self.rest().chars().next().map(|character| {
            from_unicode(character).filter(u8::is_ascii).map_or(character, char::from)
        })
    }

    pub fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        self.at += self.rest().chars().next().filter(|_| found).map_or(0, char::len_utf8);
        found
    }

    pub fn span_from(&self, start: usize) -> std::ops::Range<usize> {
        self.places[start]..self.places[self.at.max(start)]
    }

    pub fn error_at(&self, start: usize, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(Cause::Syntax, self.span_from(start), message)
    }

    pub fn expected(&mut self, wanted: &str) -> Diagnostic {
        let rest = self.rest();
        let found = &rest[..rest.ceil_char_boundary(word_length(rest).max(1))];
        let message = if found.is_empty() {
            format!("expected {wanted}, but the line ends")
        } else {
            format!("expected {wanted}, found `{found}`")
        };
        Diagnostic::error(
            Cause::Syntax,
            self.places[self.at]..self.places[self.at + found.len()],
            message,
        )
        .hint("the listing is being read as Microsoft BASIC")
    }

    pub fn require(&mut self, wanted: char) -> Step<()> {
        if self.eat(wanted) { Ok(()) } else { Err(self.expected(&format!("`{wanted}`"))) }
    }

    fn is_long_name(&self, at: usize) -> bool {
        let rest = &self.text[at..];
        let word = &rest[..word_length(rest)];
        let is_function = rest[word.len()..].starts_with("$(")
            && KEYWORDS.contains(&format!("{}$", word.to_ascii_uppercase()).as_str());
        let word = word.to_ascii_uppercase();
        !is_function && (is_dotted_name(&word) || self.vocabulary.long_names.contains(&word))
    }

    /// The keyword at `at`, and its length there.
    fn keyword_at(&self, at: usize) -> Option<(&'static str, usize)> {
        let rest = &self.text[at..];
        let first = rest.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_uppercase();
        let starts = |text: &str, word: &str| {
            text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        };
        let after_go = rest.get(2..).filter(|_| starts(rest, "GO")).map(str::trim_start);
        let spaced =
            [("GOTO", "TO"), ("GOSUB", "SUB")].into_iter().find_map(|(keyword, second)| {
                after_go
                    .filter(|after| starts(after, second))
                    .map(|after| (keyword, rest.len() - after.len() + second.len()))
            });
        let is_word_start = at == 0 || !self.text.as_bytes()[at - 1].is_ascii_alphabetic();
        let is_whole = |keyword: &&&str| {
            is_word_start
                && (keyword.ends_with('$')
                    || !rest[keyword.len().min(rest.len())..]
                        .starts_with(|next: char| next.is_ascii_alphabetic()))
        };
        let is_spelt = |keyword: &&&str| keyword.as_bytes()[0] == first && starts(rest, keyword);
        let later = LATER_KEYWORDS.iter().filter(is_spelt).filter(is_whole);
        let longest =
            KEYWORDS.iter().filter(is_spelt).chain(later).max_by_key(|keyword| keyword.len());
        spaced.or(longest.map(|&keyword| (keyword, keyword.len())))
    }

    pub fn peek_keyword(&mut self) -> Option<&'static str> {
        self.rest();
        self.keyword_at(self.at).filter(|_| !self.is_long_name(self.at)).map(|(keyword, _)| keyword)
    }

    pub fn take_keyword(&mut self) -> Option<&'static str> {
        let keyword = self.peek_keyword()?;
        let start = self.at;
        self.at += self.keyword_at(self.at)?.1;
        let is_letter = |each: char| each.is_ascii_alphabetic();
        let is_run_together = self.text[..start].ends_with(is_letter) && keyword != "FN"
            || keyword.ends_with(is_letter)
                && !PREFIXES.contains(&keyword)
                && self.text[self.at..].starts_with(is_letter);
        if is_run_together {
            self.sign(Proof::Early, "keywords run together with names");
        }
        self.vocabulary.signs.add_keyword(keyword);
        Some(keyword)
    }

    pub fn sign(&mut self, proof: Proof, what: &str) {
        self.vocabulary.signs.add(proof, what);
    }

    /// Takes a word that is no keyword, if it is next.
    pub fn eat_word(&mut self, wanted: &str) -> bool {
        let rest = self.rest();
        let found = rest[..word_length(rest)].eq_ignore_ascii_case(wanted);
        self.at += if found { wanted.len() } else { 0 };
        found
    }

    pub fn eat_keyword(&mut self, wanted: &str) -> bool {
        self.peek_keyword() == Some(wanted) && self.take_keyword().is_some()
    }

    pub fn require_keyword(&mut self, wanted: &str) -> Step<()> {
        if self.eat_keyword(wanted) { Ok(()) } else { Err(self.expected(wanted)) }
    }

    pub fn is_at_statement_end(&mut self) -> bool {
        matches!(self.peek(), None | Some(':' | '\'')) || self.peek_keyword() == Some("ELSE")
    }

    /// `Role::Array` allows an array, which is one only if a bracket follows.
    pub fn name(&mut self, role: Role) -> Step<Name> {
        let rest = self.rest();
        // After FN, the rest of the word is the name, whatever it holds.
        let is_whole = self.is_long_name(self.at) || role == Role::Function;
        let length = (0..word_length(rest))
            .find(|&length| !is_whole && self.keyword_at(self.at + length).is_some())
            .unwrap_or(word_length(rest));
        if length == 0 || !rest.starts_with(|first: char| first.is_ascii_alphabetic()) {
            return Err(self.expected("a variable"));
        }
        let word = rest[..length].to_ascii_lowercase();
        let capitals = word.to_ascii_uppercase();
        if word.contains('.') {
            self.sign(Proof::Late, &format!("a dot in the name {capitals}"));
        } else if role != Role::Function && KEYWORDS.iter().any(|each| capitals.contains(each)) {
            self.sign(Proof::Late, &format!("a keyword inside the name {capitals}"));
        }
        let suffix = match rest[length..].chars().next() {
            Some('$') => Some(Type::Text),
            Some('%') => Some(Type::Integer),
            Some('!') => Some(Type::Number),
            Some('#') => {
                let start = self.at;
                self.at += length + 1;
                return Err(self.untranslatable(start, "double precision", DOUBLE_PRECISION));
            }
            _ => None,
        };
        self.at += length + usize::from(suffix.is_some());
        let kind = suffix
            .or(self.vocabulary.default_types.get(&word.as_bytes()[0]).copied())
            .unwrap_or(Type::Number);
        let is_array = role == Role::Array && matches!(self.peek(), Some('(' | '['));
        let name = Name {
            word,
            kind,
            role: if role == Role::Array && !is_array { Role::Scalar } else { role },
        };
        Ok(self.vocabulary.aliases.get(&name).cloned().unwrap_or(name))
    }

    /// Text up to the first character that `ends` it, which must all exist on the Spectrum.
    pub fn text_until(&mut self, ends: impl Fn(char) -> bool) -> Step<String> {
        let mut text = String::new();
        for character in self.text[self.at..].chars() {
            let plain = from_unicode(match character {
                '\t' => ' ',
                // It is an opening quote, and the Spectrum has a pound sign in its place.
                '`' => '\'',
                other => other,
            });
            if plain.is_some_and(|code| ends(code.into())) {
                break;
            }
            let start = self.at;
            self.at += character.len_utf8();
            match plain {
                Some(code) if code < crate::basic::keyword::FIRST_CODE => text.push(code.into()),
                _ if is_invisible(character) || character == '\x07' => {}
                _ => {
                    return Err(self
                        .error_at(start, format!("the Spectrum has no character `{character}`")));
                }
            }
        }
        Ok(text)
    }

    /// After the opening quote. The closing one may be left out at the end of a line.
    pub fn string(&mut self) -> Step<String> {
        let text = self.text_until(|character| character == '"')?;
        self.eat('"');
        if text.eq_ignore_ascii_case("&H") {
            self.sign(Proof::LikelyLate, HEX_NUMBER);
        }
        Ok(text)
    }

    pub fn comment(&mut self) -> String {
        let rest = self.rest();
        self.at = self.text.len();
        rest.trim_end()
            .chars()
            .map(|character| from_unicode(character).filter(u8::is_ascii).map_or('?', char::from))
            .collect()
    }
}
