//! The Spectrum's characters, and their nearest Unicode.

use super::keyword::Keyword;
use std::ops::RangeInclusive;

pub const COMMA: u8 = 6;
pub const BACKSPACE: u8 = 8;
pub const ENTER: u8 = 13;
/// Five hidden bytes follow.
pub const NUMBER: u8 = 14;
pub const INK: u8 = 16;
pub const PAPER: u8 = 17;
pub const FLASH: u8 = 18;
pub const BRIGHT: u8 = 19;
pub const INVERSE: u8 = 20;
pub const OVER: u8 = 21;
pub const AT: u8 = 22;
pub const TAB: u8 = 23;
/// Of the codes from INK to TAB.
pub const CONTROL_NAMES: [&str; 8] =
    ["INK", "PAPER", "FLASH", "BRIGHT", "INVERSE", "OVER", "AT", "TAB"];
pub const POUND: u8 = 96;
pub const COPYRIGHT: u8 = 127;
pub const BLOCKS: RangeInclusive<u8> = 128..=143;
pub const UDGS: RangeInclusive<u8> = 144..=164;

/// Bits 0 to 3 of a block's code are its top right, top left, bottom right and bottom left.
const BLOCK_CHARACTERS: [char; 16] =
    [' ', '▝', '▘', '▀', '▗', '▐', '▚', '▜', '▖', '▞', '▌', '▛', '▄', '▟', '▙', '█'];

/// How many bytes after this control code are its parameters.
pub fn parameter_count(code: u8) -> usize {
    match code {
        INK..=OVER => 1,
        AT | TAB => 2,
        _ => 0,
    }
}

/// A UDG is given as the letter that it starts life as. Controls and keywords have no character.
pub fn to_unicode(code: u8) -> Option<char> {
    Some(match code {
        POUND => '£',
        COPYRIGHT => '©',
        b' '..=b'~' => code.into(),
        _ if BLOCKS.contains(&code) => BLOCK_CHARACTERS[usize::from(code - BLOCKS.start())],
        _ if UDGS.contains(&code) => (b'A' + (code - UDGS.start())).into(),
        _ => return None,
    })
}

/// With a question mark for each character that the Spectrum lacks.
pub fn from_unicode_lossy(text: &str) -> Vec<u8> {
    text.chars().map(|character| from_unicode(character).unwrap_or(b'?')).collect()
}

/// Takes in what typesetting does to spaces, quotes and dashes.
pub fn from_unicode(character: char) -> Option<u8> {
    Some(match character {
        ' '..='~' => character as u8,
        '£' => POUND,
        '©' => COPYRIGHT,
        '↑' => b'^',
        // tzxcat and bas2txt write UDGs as circled letters.
        'Ⓐ'..='Ⓤ' => UDGS.start() + (character as u32 - 'Ⓐ' as u32) as u8,
        'ⓐ'..='ⓤ' => UDGS.start() + (character as u32 - 'ⓐ' as u32) as u8,
        '“' | '”' | '„' | '‟' | '″' => b'"',
        '‘' | '’' | '‚' | '′' => b'\'',
        '‐'..='―' | '−' => b'-',
        '≤' => Keyword::LessOrEqual.code(),
        '≥' => Keyword::GreaterOrEqual.code(),
        '≠' => Keyword::NotEqual.code(),
        _ if character.is_whitespace() && !character.is_control() => b' ',
        _ => BLOCKS.start() + BLOCK_CHARACTERS.iter().position(|&block| block == character)? as u8,
    })
}

/// Soft hyphens, zero-width spaces, direction marks and stray byte-order marks.
pub fn is_invisible(character: char) -> bool {
    matches!(character, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}')
}

/// `text` with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    let reorders =
        |character| matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let shown = |character: char| match character {
        '\t' => ' ',
        _ if character.is_control() || reorders(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(shown).collect()
}

/// Spectrum bytes as readable text, with keywords spelt out and controls as `\{n}`.
pub fn describe(bytes: &[u8]) -> String {
    let shown = |&code: &u8| match (Keyword::from_code(code), to_unicode(code)) {
        (Some(keyword), _) => {
            keyword.text().to_owned() + if keyword.spacing().1 { " " } else { "" }
        }
        (_, Some(letter)) if UDGS.contains(&code) => format!("\\{}", letter.to_ascii_lowercase()),
        (_, Some(character)) => character.into(),
        (_, None) => format!("\\{{{code}}}"),
    };
    bytes.iter().map(shown).collect()
}
