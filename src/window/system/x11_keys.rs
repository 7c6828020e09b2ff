//! From X11's key codes to keys and characters, by the server's XKB map.

use std::collections::HashMap;
use std::error::Error;
use typein::app::{Input, Key};
use x11rb::protocol::xkb::{self, ConnectionExt, KeySymMap, KeyType, MapPart};
use x11rb::rust_connection::RustConnection;
use xkeysym::Keysym;

/// The first code of each row of a PC's keyboard, and what the row has on a US one.
const ROWS: [(u8, &str); 4] =
    [(10, "1234567890"), (24, "qwertyuiop"), (38, "asdfghjkl"), (52, "zxcvbnm")];
/// Where a key event's state has the number of the layout in use.
const GROUP_SHIFT: u16 = 13;

#[derive(Default)]
pub struct Keyboard {
    first_code: u8,
    types: Vec<KeyType>,
    symbols: Vec<KeySymMap>,
    /// A key comes up as what it went down as, whatever the layout has done since.
    down: HashMap<u8, Key>,
    is_after_dead_key: bool,
}

fn named(symbol: Keysym) -> Option<Key> {
    Some(match symbol {
        _ if symbol.is_function_key() => Key::Function((symbol.raw() - Keysym::F1.raw() + 1) as u8),
        Keysym::space => Key::Space,
        Keysym::Return | Keysym::KP_Enter | Keysym::Linefeed => Key::Enter,
        Keysym::BackSpace => Key::Backspace,
        Keysym::Delete | Keysym::KP_Delete => Key::Delete,
        Keysym::Escape => Key::Escape,
        Keysym::Tab => Key::Tab,
        Keysym::Insert | Keysym::KP_Insert => Key::Insert,
        Keysym::Home | Keysym::KP_Home => Key::Home,
        Keysym::End | Keysym::KP_End => Key::End,
        Keysym::Page_Up | Keysym::KP_Page_Up => Key::PageUp,
        Keysym::Page_Down | Keysym::KP_Page_Down => Key::PageDown,
        Keysym::Left | Keysym::KP_Left => Key::Left,
        Keysym::Right | Keysym::KP_Right => Key::Right,
        Keysym::Up | Keysym::KP_Up => Key::Up,
        Keysym::Down | Keysym::KP_Down => Key::Down,
        Keysym::Caps_Lock => Key::CapsLock,
        Keysym::Shift_L => Key::LeftShift,
        Keysym::Shift_R => Key::RightShift,
        Keysym::Control_L => Key::LeftCtrl,
        Keysym::Control_R => Key::RightCtrl,
        Keysym::Alt_L => Key::Alt,
        Keysym::Super_L | Keysym::Super_R => Key::Command,
        _ => return None,
    })
}

/// The Spectrum has no accents, so a dead key types its sign at once.
fn dead_sign(symbol: Keysym) -> Option<char> {
    match symbol {
        Keysym::dead_circumflex => Some('^'),
        Keysym::dead_tilde => Some('~'),
        _ => None,
    }
}

/// The layout's own Latin letter, or else whatever a US keyboard has in that place.
fn mark(code: u8, plain: Keysym) -> Option<char> {
    let by_position =
        ROWS.iter().find_map(|(first, marks)| marks.chars().nth(code.checked_sub(*first)?.into()));
    plain.key_char().filter(char::is_ascii_lowercase).or(by_position)
}

impl Keyboard {
    pub fn new(connection: &RustConnection) -> Result<Self, Box<dyn Error>> {
        let core = xkb::ID::USE_CORE_KBD.into();
        connection.xkb_use_extension(1, 0)?.reply()?;
        // Otherwise a key that repeats would seem to be let go each time.
        let (repeat, none) = (xkb::PerClientFlag::DETECTABLE_AUTO_REPEAT, xkb::BoolCtrl::default());
        connection.xkb_per_client_flags(core, repeat, repeat, none, none, none)?.reply()?;
        let (changes, parts) = (
            xkb::EventType::NEW_KEYBOARD_NOTIFY | xkb::EventType::MAP_NOTIFY,
            MapPart::KEY_TYPES | MapPart::KEY_SYMS,
        );
        connection
            .xkb_select_events(
                core,
                Default::default(),
                changes,
                parts,
                parts,
                &Default::default(),
            )?
            .check()?;
        let mut keyboard = Self::default();
        keyboard.read_map(connection)?;
        Ok(keyboard)
    }

    pub fn read_map(&mut self, connection: &RustConnection) -> Result<(), Box<dyn Error>> {
        let (core, whole) = (xkb::ID::USE_CORE_KBD.into(), MapPart::KEY_TYPES | MapPart::KEY_SYMS);
        let request = connection.xkb_get_map(
            core,
            whole,
            Default::default(),
            0,
            0,
            0,
            0,
            0,
            0,
            0,
            0,
            Default::default(),
            0,
            0,
            0,
            0,
            0,
            0,
        )?;
        let reply = request.reply()?;
        self.first_code = reply.first_key_sym;
        self.types = reply.map.types_rtrn.unwrap_or_default();
        self.symbols = reply.map.syms_rtrn.unwrap_or_default();
        Ok(())
    }

    /// What the key gives with no modifiers, and with those in `state`.
    fn symbols_of(&self, code: u8, state: u16) -> Option<(Keysym, Keysym)> {
        let key = self.symbols.get(usize::from(code.checked_sub(self.first_code)?))?;
        let group =
            usize::from(state >> GROUP_SHIFT & 3).checked_rem((key.group_info & 0x0F).into())?;
        let key_type = self.types.get(usize::from(key.kt_index[group]))?;
        let modifiers = state & u16::from(key_type.mods_mask);
        let entry = key_type
            .map
            .iter()
            .find(|entry| entry.active && u16::from(entry.mods_mask) == modifiers);
        let at_level = |level: u8| {
            key.syms
                .get(group * usize::from(key.width) + usize::from(level))
                .copied()
                .map(Keysym::new)
        };
        at_level(0).zip(at_level(entry.map_or(0, |entry| entry.level)))
    }

    pub fn press(&mut self, code: u8, state: u16) -> Option<Input> {
        let (plain, symbol) = self.symbols_of(code, state)?;
        let character =
            symbol.key_char().filter(|character| !character.is_control()).or(dead_sign(symbol));
        // With Num Lock, the keypad's arrows are digits.
        let key = match named(plain).filter(|_| !plain.is_keypad_key() || character.is_none()) {
            Some(key) => key,
            None if plain.is_modifier_key() => return None,
            None => mark(code, plain).map_or(Key::Other(code), Key::Marked),
        };
        // A space after a dead key is how its sign is usually typed.
        if !key.is_modifier()
            && std::mem::replace(&mut self.is_after_dead_key, dead_sign(symbol).is_some())
            && key == Key::Space
        {
            return None;
        }
        // Two keys may have one mark, as the comma and the M have on a French keyboard.
        let is_taken = self
            .down
            .iter()
            .any(|(&other, &held)| other != code && held == key && matches!(key, Key::Marked(_)));
        let key = if is_taken { Key::Other(code) } else { key };
        self.down.insert(code, key);
        Some(Input::Down(key, character))
    }

    pub fn forget_keys(&mut self) {
        self.down.clear();
    }

    pub fn release(&mut self, code: u8) -> Option<Input> {
        self.down.remove(&code).map(Input::Up)
    }
}
