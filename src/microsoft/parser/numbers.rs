//! Numbers, as they are written in a line or in DATA.

use super::scanner::{Parser, Step};
use crate::microsoft::edition::Proof;

pub const HEX_NUMBER: &str = "a number that starts with &";

impl Parser<'_> {
    pub fn number(&mut self) -> Option<f64> {
        let rest = self.rest();
        if rest.starts_with('&') {
            self.sign(Proof::LikelyLate, HEX_NUMBER);
        }
        let (value, length) = leading_number(rest)?;
        self.at += length + usize::from(rest[length..].starts_with(['!', '#', '%']));
        Some(value)
    }

    pub fn line_number(&mut self) -> Step<u32> {
        let rest = self.rest();
        let digits =
            &rest[..rest.find(|digit: char| !digit.is_ascii_digit()).unwrap_or(rest.len())];
        let number = digits.parse().map_err(|_| self.expected("a line number"))?;
        self.at += digits.len();
        Ok(number)
    }
}

/// After the `&` of `&HFF`, `&O17` or `&17`. These have 16 bits, of which the top one is the sign.
fn hex_or_octal(text: &str) -> Option<(f64, usize)> {
    let (radix, digits) = match text.strip_prefix(['H', 'h']) {
        Some(digits) => (16, digits),
        None => (8, text.strip_prefix(['O', 'o']).unwrap_or(text)),
    };
    let length = digits.find(|digit: char| !digit.is_digit(radix)).unwrap_or(digits.len());
    let value = u16::from_str_radix(&digits[..length], radix).ok()?;
    Some(((value as i16).into(), text.len() - digits.len() + length))
}

/// The number that `text` starts with, if that has no sign before it, and its length.
pub(super) fn leading_number(text: &str) -> Option<(f64, usize)> {
    if let Some(rest) = text.strip_prefix('&') {
        return hex_or_octal(rest).map(|(value, length)| (value, length + 1));
    }
    let digits_end =
        |from: usize| from + text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let mut end = digits_end(0);
    if text[end..].starts_with('.') {
        end = digits_end(end + 1);
    }
    if end > 0 && text[end..].starts_with(['E', 'e', 'D', 'd']) {
        let exponent = end + 1 + usize::from(text[end + 1..].starts_with(['+', '-']));
        end = Some(digits_end(exponent)).filter(|&after| after > exponent).unwrap_or(end);
    }
    let value = if &text[..end] == "." {
        0.0
    } else {
        text[..end].replace(['D', 'd'], "E").parse().ok()?
    };
    Some((value, end))
}
