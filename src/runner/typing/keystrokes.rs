//! The keys that type each character.

use crate::basic::charset::from_unicode;
use crate::spectrum::keyboard::Keys;

/// Characters typed with SYMBOL SHIFT, and the keys that bear them.
const WITH_SYMBOL_SHIFT: (&str, &str) =
    ("!@#$%&'()_≤≠≥<>;\"^-+=:£?/*,.", "1234567890qwertophjklzxcvbnm");
/// The same in extended mode.
const IN_EXTENDED_MODE: (&str, &str) = ("[]~|\\{}©", "yuasdfgp");

const fn with_caps(mark: u8) -> Keys {
    Keys::marked(mark).with(Keys::CAPS_SHIFT)
}

pub const EDIT: Keys = with_caps(b'1');
pub const TRUE_VIDEO: Keys = with_caps(b'3');
pub const INVERSE_VIDEO: Keys = with_caps(b'4');
pub const LEFT: Keys = with_caps(b'5');
pub const DOWN: Keys = with_caps(b'6');
pub const UP: Keys = with_caps(b'7');
pub const RIGHT: Keys = with_caps(b'8');
pub const GRAPHICS: Keys = with_caps(b'9');
pub const DELETE: Keys = with_caps(b'0');
pub const EXTENDED_MODE: Keys = Keys::SHIFTS;

/// One press, or two for a character in extended mode. `None` if no key has the character.
pub fn for_character(character: char) -> Option<Vec<Keys>> {
    let code = if character == '\n' { b'\n' } else { from_unicode(character)? };
    let borne_by = |(characters, marks): (&str, &str)| {
        let index = characters.chars().position(|each| from_unicode(each) == Some(code))?;
        Some(Keys::marked(marks.as_bytes()[index]).with(Keys::SYMBOL_SHIFT))
    };
    match code {
        b'A'..=b'Z' => Some(vec![with_caps(code)]),
        b'a'..=b'z' | b'0'..=b'9' | b' ' | b'\n' => Some(vec![Keys::marked(code)]),
        _ => borne_by(WITH_SYMBOL_SHIFT)
            .map(|keys| vec![keys])
            .or(borne_by(IN_EXTENDED_MODE).map(|keys| vec![EXTENDED_MODE, keys])),
    }
}

#[derive(Debug, thiserror::Error)]
#[error("no Spectrum key types `{}`", .0.escape_debug())]
pub struct NoKey(char);

pub fn for_text(text: &str) -> Result<Vec<Keys>, NoKey> {
    let presses = text.chars().map(|character| for_character(character).ok_or(NoKey(character)));
    Ok(presses.collect::<Result<Vec<_>, _>>()?.concat())
}
