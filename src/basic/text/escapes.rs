//! The escapes of each notation. Each reader takes the text from the escape on.

use super::notation::Notation;
use crate::basic::charset::{
    AT, BLOCKS, BRIGHT, COMMA, CONTROL_NAMES, COPYRIGHT, ENTER, FLASH, INK, INVERSE, NUMBER, OVER,
    PAPER, POUND, TAB, UDGS, from_unicode, parameter_count,
};
use crate::basic::keyword::Keyword;
use crate::basic::number::Number;

/// How far to look for a closing brace.
const LONGEST_GROUP: usize = 64;

pub(super) struct Escape {
    /// In bytes of text.
    pub length: usize,
    pub meaning: Meaning,
}

pub(super) enum Meaning {
    Bytes(Vec<u8>),
    /// The backslash has no meaning before this character.
    Unknown,
    Wrong(&'static str),
}

/// What is between the brace that starts `text` and its partner.
pub(super) fn group(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('{')?;
    let end = inside.bytes().take(LONGEST_GROUP).position(|byte| byte == b'}' || byte == b'\n')?;
    inside[end..].starts_with('}').then(|| &inside[..end])
}

pub(super) fn after_backslash(text: &str, notation: Notation) -> Escape {
    let rest = &text[1..];
    let bytes = |length: usize, bytes: Vec<u8>| Escape {
        length: 1 + length,
        meaning: Meaning::Bytes(bytes),
    };
    let wrong = |length: usize, why| Escape { length: 1 + length, meaning: Meaning::Wrong(why) };
    if let Some(half) = half_block(rest) {
        // An editor may have trimmed spaces from the end of the line.
        return match half_block(&rest[half.1..]) {
            Some(right) => bytes(half.1 + right.1, vec![BLOCKS.start() + half.0 * 2 + right.0]),
            None => wrong(half.1, "a block graphic is a backslash and two of ' . : and space"),
        };
    }
    match (rest.as_bytes()[0], notation) {
        (letter @ (b'a'..=b'u' | b'A'..=b'U'), _) => bytes(1, vec![udg(letter)]),
        (b'*', _) => bytes(1, vec![COPYRIGHT]),
        (b'`', _) => bytes(1, vec![POUND]),
        (same @ (b'\\' | b'@'), _) => bytes(1, vec![same]),
        (b'#', Notation::Basin) if let Some(code) = basin_code(rest) => {
            bytes("#nnn".len(), vec![code])
        }
        (b'{', _) => match group(rest) {
            None => wrong(1, "this \\{ has no closing brace"),
            Some(inside) => match braced(inside, notation) {
                Some(codes) => bytes(inside.len() + 2, codes),
                None if notation == Notation::Basin => {
                    wrong(inside.len() + 2, "BASin has no such control")
                }
                None => {
                    wrong(inside.len() + 2, "this is neither a code from 0 to 255 nor a control")
                }
            },
        },
        _ => Escape { length: 1, meaning: Meaning::Unknown },
    }
}

fn udg(letter: u8) -> u8 {
    UDGS.start() + (letter.to_ascii_lowercase() - b'a')
}

/// One column of a block: its bits as the right column, and its length in the text.
fn half_block(text: &str) -> Option<(u8, usize)> {
    const TOP: u8 = 1;
    const BOTTOM: u8 = 4;
    let Some(character) = text.chars().next() else { return Some((0, 0)) };
    let bits = match from_unicode(character)? {
        b' ' => 0,
        b'\'' => TOP,
        b'.' => BOTTOM,
        b':' => TOP | BOTTOM,
        _ => return None,
    };
    Some((bits, character.len_utf8()))
}

fn braced(inside: &str, notation: Notation) -> Option<Vec<u8>> {
    match notation {
        Notation::Basin => basin_controls(inside),
        _ => code(inside, notation).map(|code| vec![code]).or_else(|| zmakebas_plus(inside)),
    }
}

/// zmakebas reads a number as C does, so a leading 0 means octal.
pub(super) fn code(inside: &str, notation: Notation) -> Option<u8> {
    let digits = inside.trim().to_ascii_lowercase();
    match digits.strip_prefix("0x") {
        Some(hex) => u8::from_str_radix(hex, 16).ok(),
        None if digits.starts_with('0') && notation == Notation::Zmakebas => {
            u8::from_str_radix(&digits, 8).ok()
        }
        None => digits.parse().ok(),
    }
}

pub(super) fn basin_code(text: &str) -> Option<u8> {
    let digits = text.strip_prefix('#')?.get(..3)?;
    digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse().ok())?
}

/// A run such as `i6p1` or `at3,4`.
pub(super) fn basin_controls(mut rest: &str) -> Option<Vec<u8>> {
    const LETTERS: [(&str, u8); 8] = [
        ("i", INK),
        ("p", PAPER),
        ("f", FLASH),
        ("b", BRIGHT),
        ("o", OVER),
        ("at", AT),
        ("a", AT),
        ("t", TAB),
    ];
    let mut codes = Vec::new();
    while !rest.is_empty() {
        if let Some(switch @ ("vi" | "vn")) = rest.get(..2) {
            codes.extend([INVERSE, u8::from(switch == "vi")]);
            rest = &rest[2..];
            continue;
        }
        let (after, control) =
            LETTERS.iter().find_map(|(name, code)| Some((rest.strip_prefix(name)?, *code)))?;
        let end = after.find(char::is_alphabetic).unwrap_or(after.len());
        codes.extend(with_parameters(control, &after[..end])?);
        rest = &after[end..];
    }
    Some(codes)
}

fn with_parameters(control: u8, list: &str) -> Option<Vec<u8>> {
    let parameters: Vec<u8> =
        list.split(',').map(|each| each.trim().parse().ok()).collect::<Option<_>>()?;
    let fits = match (control, &parameters[..]) {
        (AT, [_, _]) | (TAB, [_] | [_, _]) => true,
        (INK..=OVER, [value]) => *value <= 9,
        _ => false,
    };
    fits.then(|| [vec![control], parameters].concat())
}

/// Such as `INK 2` or `AT 1,2`, which zmakebas+ and bas2tap share.
fn named_control(inside: &str) -> Option<Vec<u8>> {
    let upper = inside.trim().to_ascii_uppercase();
    (INK..=TAB)
        .zip(CONTROL_NAMES)
        .find_map(|(control, name)| with_parameters(control, upper.strip_prefix(name)?))
}

pub(super) fn zmakebas_plus(inside: &str) -> Option<Vec<u8>> {
    let upper = inside.trim().to_ascii_uppercase();
    let number = match (upper.as_str(), upper.strip_prefix("NUMBER").map(str::trim)) {
        ("COMMA", _) => return Some(vec![COMMA]),
        ("ENTER", _) => return Some(vec![ENTER]),
        (_, None) => return named_control(inside),
        (_, Some(value)) => match value.strip_prefix("0X") {
            Some(hex) if hex.len() == 10 => {
                Number::at_start_of(&u64::from_str_radix(hex, 16).ok()?.to_be_bytes()[3..])?
            }
            _ => Number::exact(value.as_bytes())?,
        },
    };
    Some([&[NUMBER], &number.0[..]].concat())
}

pub(super) fn bas2tap(inside: &str) -> Option<Vec<u8>> {
    let code = match inside.to_ascii_uppercase().as_bytes() {
        [letter @ b'A'..=b'U'] => udg(*letter),
        // The block on each digit's key, and its inverse with CAPS SHIFT.
        [b'-', key @ b'1'..=b'8'] => BLOCKS.start() + (key - b'0') % 8,
        [b'+', key @ b'1'..=b'8'] => BLOCKS.end() - (key - b'0') % 8,
        b"(C)" => COPYRIGHT,
        b"CODE" => Keyword::Code.code(),
        b"CAT" => Keyword::Cat.code(),
        digits @ [_, _] if digits.iter().all(u8::is_ascii_hexdigit) => {
            u8::from_str_radix(inside, 16).ok()?
        }
        _ => return named_control(inside),
    };
    Some(vec![code])
}

/// `UDG-B`, or the bytes that SkoolKit writes in hex: a block, or a control with its parameters.
pub(super) fn skoolkit(inside: &str) -> Option<Vec<u8>> {
    if let Some(&[letter @ b'A'..=b'U']) = inside.strip_prefix("UDG-").map(str::as_bytes) {
        return Some(vec![udg(letter)]);
    }
    let hex = inside.strip_prefix("0x").filter(|hex| hex.len().is_multiple_of(2))?;
    let value = u32::from_str_radix(hex, 16).ok()?.to_be_bytes();
    let bytes = &value[value.len().checked_sub(hex.len() / 2)?..];
    let is_whole = bytes.len() == 1 + parameter_count(bytes[0]) || bytes.len() == 1;
    (is_whole && (bytes[0] < b' ' || BLOCKS.contains(&bytes[0]))).then(|| bytes.into())
}

/// The hidden value of a number that differs from its digits, as in `0{32768}`.
pub(super) fn skoolkit_number(inside: &str) -> Option<Vec<u8>> {
    let is_numeric =
        inside.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit());
    let number = Number::exact(inside.as_bytes()).filter(|_| is_numeric)?;
    Some([&[NUMBER], &number.0[..]].concat())
}
