//! A line's tokens as text in zmakebas notation.

use crate::basic::charset::{BLOCKS, COPYRIGHT, UDGS, parameter_count};
use crate::basic::keyword::Keyword;
use crate::basic::number::Number;
use crate::basic::stored::tokens::Token;

/// From the most readable to the most explicit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Style {
    /// Keywords are words, in strings too.
    Words,
    /// Keywords in strings are escapes.
    EscapedStrings,
    /// So is the first letter of each string and of each long name, and every hidden number is stated.
    Protected,
    /// So is every keyword.
    Codes,
}

impl Style {
    pub fn stricter(self) -> Option<Self> {
        [Self::EscapedStrings, Self::Protected, Self::Codes].into_iter().find(|&style| style > self)
    }
}

/// `is_usual` says whether a literal would get this hidden number anyway.
pub(super) fn spell(
    tokens: &[Token],
    style: Style,
    is_timex: bool,
    is_usual: &mut dyn FnMut(&[u8], Number) -> bool,
) -> String {
    let mut text = String::new();
    let is_letter = |index: usize| matches!(tokens.get(index), Some(Token::Code(byte)) if byte.is_ascii_alphanumeric());
    for (index, token) in tokens.iter().enumerate() {
        match *token {
            Token::Code(byte) | Token::Control(&[byte])
                if let Some(keyword) =
                    Keyword::of_timex(byte).filter(|_| is_timex && style < Style::Codes) =>
            {
                keyword.add_to(&mut text)
            }
            Token::Code(byte) => match Keyword::from_code(byte).or(Keyword::of_128k(byte)) {
                Some(_) if style == Style::Codes => text += &escape(byte),
                Some(keyword) => keyword.add_to(&mut text),
                None if byte == b':' => text += ": ",
                None if style >= Style::Protected
                    && byte.is_ascii_alphabetic()
                    && is_letter(index + 1)
                    && !is_letter(index.wrapping_sub(1)) =>
                {
                    text += &escape(byte);
                }
                None => text += &character(byte),
            },
            Token::Control(bytes) => text.extend(bytes.iter().map(|&byte| escape(byte))),
            Token::Hidden { ref literal, number }
                if style >= Style::Protected || !is_usual(literal, number) =>
            {
                text += &stated(number)
            }
            Token::Hidden { .. } | Token::Spare => {}
            Token::Text(bytes) => add_text(&mut text, bytes, style),
            Token::Comment(bytes) => {
                // The tokenizer drops one space after REM.
                text.extend((style == Style::Codes).then_some(' '));
                add_text(&mut text, bytes, style.min(Style::EscapedStrings));
            }
        }
    }
    if matches!(tokens.last(), Some(Token::Code(byte)) if !BLOCKS.contains(byte))
        || matches!(tokens.last(), Some(Token::Comment([])))
    {
        text.truncate(text.trim_end().len());
    }
    text
}

fn escape(byte: u8) -> String {
    format!("\\{{{byte}}}")
}

fn stated(number: Number) -> String {
    match number.0 {
        [0, 0, _, _, 0] => format!("\\{{NUMBER {}}}", number.value()),
        bytes => format!("\\{{NUMBER 0x{}}}", bytes.map(|byte| format!("{byte:02X}")).concat()),
    }
}

fn character(byte: u8) -> String {
    let half = |bits: u8| [' ', '\'', '.', ':'][usize::from(bits & 1 | bits >> 1 & 2)];
    match byte {
        b'\\' => "\\\\".into(),
        b'@' => "\\@".into(),
        // A brace could be taken for bas2tap's notation.
        b'{' => escape(byte),
        COPYRIGHT => "\\*".into(),
        b' '..=b'~' => char::from(byte).into(),
        _ if BLOCKS.contains(&byte) => format!("\\{}{}", half(byte >> 1), half(byte)),
        _ if UDGS.contains(&byte) => format!("\\{}", char::from(b'a' + (byte - UDGS.start()))),
        _ => escape(byte),
    }
}

fn add_text(text: &mut String, bytes: &[u8], style: Style) {
    let mut parameters = 0;
    let mut is_protected = style < Style::Protected;
    for (index, &byte) in bytes.iter().enumerate() {
        let spelt = character(byte);
        // Editors trim spaces from the end of a line, and zmakebas joins on after a backslash.
        let is_fragile = index + 1 == bytes.len() && spelt.ends_with([' ', '\\']);
        let protects = !is_protected && byte.is_ascii_alphabetic();
        is_protected |= protects;
        match Keyword::from_code(byte) {
            _ if parameters > 0 || is_fragile || protects => *text += &escape(byte),
            Some(keyword) if style == Style::Words => keyword.add_to(text),
            _ => *text += &spelt,
        }
        parameters = if parameters > 0 { parameters - 1 } else { parameter_count(byte) };
    }
}
