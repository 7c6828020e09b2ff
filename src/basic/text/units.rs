//! A line's text as Spectrum characters.

use super::escapes::{self, Escape, Meaning};
use super::notation::Notation;
use super::page::{Piece, joined};
use super::progress::Progress;
use super::unit::Unit;
use crate::basic::charset::{BACKSPACE, COMMA, from_unicode, is_invisible};
use crate::basic::source::{Cause, Diagnostic, Span};

struct Reader<'a> {
    notation: Notation,
    units: Vec<Unit>,
    progress: Progress,
    /// Straight quotes pair up by themselves, so curly ones between them are part of the text.
    straight_quotes_pair: bool,
    in_straight_string: bool,
    problems: &'a mut Vec<Diagnostic>,
}

pub fn units(
    text: &str,
    pieces: &[Piece],
    notation: Notation,
    problems: &mut Vec<Diagnostic>,
) -> Vec<Unit> {
    // An escape may be cut in two by a wrapped line, so the pieces are joined first.
    let (joined, offsets) = joined(text, pieces);
    let mut reader = Reader {
        notation,
        units: Vec::with_capacity(joined.len()),
        progress: Progress::default(),
        straight_quotes_pair: joined.matches('"').count().is_multiple_of(2),
        in_straight_string: false,
        problems,
    };
    let mut at = 0;
    while let Some(character) = joined[at..].chars().next() {
        let place = |length: usize| offsets[at]..offsets[at + length - 1] + 1;
        at += match reader.escape_at(&joined[at..]) {
            Some(Escape { length, meaning }) => {
                reader.take_escape(meaning, place(length));
                length
            }
            None => {
                reader.take_character(character, place(character.len_utf8()));
                character.len_utf8()
            }
        };
    }
    reader.units
}

impl Reader<'_> {
    fn escape_at(&self, text: &str) -> Option<Escape> {
        if !self.notation.uses_braces() {
            return text.starts_with('\\').then(|| escapes::after_backslash(text, self.notation));
        }
        let inside = escapes::group(text)?;
        let bytes = match self.notation {
            Notation::Skoolkit if self.progress.in_string || self.progress.in_comment => {
                escapes::skoolkit(inside)?
            }
            Notation::Skoolkit => escapes::skoolkit(inside).or(escapes::skoolkit_number(inside))?,
            _ if let Some(bytes) = escapes::bas2tap(inside) => bytes,
            _ => return Some(Escape { length: 1, meaning: Meaning::Unknown }),
        };
        Some(Escape { length: inside.len() + 2, meaning: Meaning::Bytes(bytes) })
    }

    fn take_escape(&mut self, meaning: Meaning, span: Span) {
        match (meaning, self.notation) {
            (Meaning::Bytes(bytes), _) if bytes.is_empty() => {}
            (Meaning::Bytes(bytes), _) => {
                // A parameter or a hidden byte may have a quote's code, and it opens no string.
                self.push(bytes[0], true, &span);
                self.units
                    .extend(bytes[1..].iter().map(|&byte| Unit::new(byte, true, span.clone())));
            }
            (Meaning::Wrong(_) | Meaning::Unknown, Notation::Basin) if span.len() == 1 => {
                self.push(b'\\', true, &span)
            }
            (Meaning::Unknown, Notation::Bas2tap) => {
                self.push(b'{', false, &span);
                self.complain(Diagnostic::warning(
                    Cause::Escape,
                    span,
                    "bas2tap has no such name, so the braces stay as text",
                ));
            }
            (Meaning::Unknown, _) => {
                let warning = Diagnostic::warning(
                    Cause::Escape,
                    span,
                    "this backslash starts no escape, and is dropped",
                );
                self.complain(warning.hint("write \\\\ for a backslash; UDGs are \\a to \\u"));
            }
            (Meaning::Wrong(why), _) => {
                self.complain(
                    Diagnostic::error(Cause::Escape, span, why)
                        .hint("write \\\\ for a backslash itself"),
                );
            }
        }
    }

    fn take_character(&mut self, character: char, span: Span) {
        let in_text = self.progress.in_string || self.progress.in_comment;
        match (character, from_unicode(character)) {
            ('\t', _) if self.notation == Notation::Bas2tap && in_text => {
                self.push(COMMA, true, &span)
            }
            // zmakebas drops tabs, even from strings.
            ('\t', _) if self.progress.in_string => {
                let warning = Diagnostic::warning(
                    Cause::ChangedString,
                    span,
                    "this tab is dropped from the string, as by zmakebas",
                );
                self.complain(warning.hint("write spaces, or \\{6} for the Spectrum's own tab"));
            }
            // tzxcat leaves these two control codes as they are.
            _ if in_text && [COMMA, BACKSPACE].map(char::from).contains(&character) => {
                self.push(character as u8, true, &span)
            }
            ('\t' | '\x0B' | '\x0C', _) if in_text => {}
            ('\t' | '\x0B' | '\x0C', _) => self.push(b' ', false, &span),
            ('…', _) => (0..3).for_each(|_| self.push(b'.', false, &span)),
            ('"', _) => {
                self.in_straight_string = !self.progress.in_string && !self.progress.in_comment;
                self.push(b'"', false, &span);
            }
            (_, Some(b'"')) if self.in_straight_string && self.straight_quotes_pair => {
                (0..2).for_each(|_| self.push(b'"', false, &span));
            }
            (_, Some(byte)) => self.push(byte, !byte.is_ascii(), &span),
            _ if is_invisible(character) => {}
            _ => self.refuse(character, span),
        }
    }

    fn refuse(&mut self, character: char, span: Span) {
        let (message, hint) = match character {
            char::REPLACEMENT_CHARACTER => (
                "this is not UTF-8 text".into(),
                "save the file as UTF-8, or name its encoding, as in --encoding windows-1252",
            ),
            _ if character.is_control() => (
                format!("the text has the control code {}", u32::from(character)),
                "write a code as \\{n}",
            ),
            '×' => ("the Spectrum has no character `×`".into(), "it multiplies with *"),
            'π' => ("the Spectrum has no character `π`".into(), "write PI"),
            _ => (
                format!(
                    "the Spectrum has no character `{character}` (U+{:04X})",
                    u32::from(character)
                ),
                "it has ASCII, £, © and block graphics; anything else can be drawn as a UDG, \\a to \\u",
            ),
        };
        let problem = match self.progress.in_comment {
            true => Diagnostic::warning(
                Cause::Character,
                span.clone(),
                message + ", so the comment gets a ?",
            ),
            false => Diagnostic::error(Cause::Character, span.clone(), message),
        };
        self.complain(problem.hint(hint));
        self.push(b'?', true, &span);
    }

    /// However many warnings come first, an error is kept.
    fn complain(&mut self, problem: Diagnostic) {
        const KEPT: usize = 100;
        if self.problems.len() < KEPT
            || self.problems.iter().all(|each| each.severity != problem.severity)
        {
            self.problems.push(problem);
        }
    }

    fn push(&mut self, byte: u8, escaped: bool, span: &Span) {
        self.progress.take(byte);
        self.units.push(Unit::new(byte, escaped, span.clone()));
    }
}
