//! The parts of a stored line that matter: all but spaces in code and DEF FN's spare bytes.

use crate::basic::charset::{NUMBER, parameter_count};
use crate::basic::keyword::Keyword;
use crate::basic::number::{self, Number};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// A byte outside strings and comments.
    Code(u8),
    /// A control code with its parameters.
    Control(&'a [u8]),
    /// With the digits before it, from BIN if there is one.
    Hidden {
        literal: Vec<u8>,
        number: Number,
    },
    Spare,
    /// With its quotes.
    Text(&'a [u8]),
    Comment(&'a [u8]),
}

impl Token<'_> {
    pub fn ends_statement(&self) -> bool {
        matches!(*self, Token::Code(byte) if byte == b':' || byte == Keyword::Then.code())
    }
}

pub fn tokens(mut rest: &[u8]) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut in_parameters = false;
    while let Some((&byte, after)) = rest.split_first() {
        let mut length = 1;
        match byte {
            b' ' => {}
            b'"' => {
                while let Some(end) = rest[length..].iter().position(|&each| each == b'"') {
                    length += end + 1;
                    if rest.get(length) != Some(&b'"') {
                        break;
                    }
                    length += 1;
                }
                if rest[..length].iter().filter(|&&each| each == b'"').count() % 2 == 1 {
                    length = rest.len();
                }
                tokens.push(Token::Text(&rest[..length]));
            }
            NUMBER if let Some(number) = Number::at_start_of(after) => {
                length += number::SIZE;
                tokens.push(if in_parameters {
                    Token::Spare
                } else {
                    Token::Hidden { literal: literal_before(&tokens), number }
                });
            }
            ..b' ' => {
                length = rest.len().min(1 + parameter_count(byte));
                tokens.push(Token::Control(&rest[..length]));
            }
            _ if byte == Keyword::Rem.code() => {
                tokens.extend([Token::Code(byte), Token::Comment(after)]);
                break;
            }
            _ => {
                in_parameters =
                    byte == Keyword::DefFn.code() || in_parameters && !b")=:".contains(&byte);
                tokens.push(Token::Code(byte));
            }
        }
        rest = &rest[length..];
    }
    tokens
}

/// The longest number that the tokens end with.
fn literal_before(tokens: &[Token]) -> Vec<u8> {
    const LONGEST: usize = 64;
    let code =
        tokens.iter().rev().take(LONGEST).filter(|token| !matches!(token, Token::Control(_)));
    let mut bytes: Vec<u8> = code
        .map_while(|token| if let Token::Code(byte) = token { Some(*byte) } else { None })
        .collect();
    bytes.reverse();
    let is_literal = |text: &[u8]| match text.split_first() {
        Some((&first, digits)) if first == Keyword::Bin.code() => {
            digits.iter().all(u8::is_ascii_digit)
        }
        Some((first, _)) => {
            (first.is_ascii_digit() || *first == b'.') && Number::exact(text).is_some()
        }
        None => true,
    };
    (0..=bytes.len())
        .map(|start| &bytes[start..])
        .find(|text| is_literal(text))
        .unwrap_or_default()
        .into()
}
