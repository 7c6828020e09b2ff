//! Joins minifb's keys, which go by position, to the characters that come after them.

use minifb::Key as Named;
use typein::app::{Input, Key};

/// For a character whose key minifb cannot name.
const UNNAMED: Key = Key::Other(u8::MAX);

pub fn key_of(named: Named) -> Option<Key> {
    use Named::*;
    Some(match named {
        _ if let Some(mark) = char::from_digit(named as u32, 36) => Key::Marked(mark),
        _ if (F1..=F15).contains(&named) => Key::Function(named as u8 - F1 as u8 + 1),
        Space => Key::Space,
        Enter | NumPadEnter => Key::Enter,
        Backspace => Key::Backspace,
        Delete => Key::Delete,
        Escape => Key::Escape,
        Tab => Key::Tab,
        Insert => Key::Insert,
        Home => Key::Home,
        End => Key::End,
        PageUp => Key::PageUp,
        PageDown => Key::PageDown,
        Left => Key::Left,
        Right => Key::Right,
        Up => Key::Up,
        Down => Key::Down,
        CapsLock => Key::CapsLock,
        LeftShift => Key::LeftShift,
        RightShift => Key::RightShift,
        LeftCtrl => Key::LeftCtrl,
        RightCtrl => Key::RightCtrl,
        LeftAlt => Key::Alt,
        LeftSuper | RightSuper => Key::Command,
        RightAlt | NumLock | ScrollLock | Menu | Pause | Unknown => return None,
        _ => Key::Other(named as u8),
    })
}

#[derive(Default)]
pub struct KeyQueue {
    pub inputs: Vec<Input>,
    modifiers: Vec<Key>,
}

impl KeyQueue {
    /// A modifier that is already as it is said to be is left out.
    pub fn add_key(&mut self, key: Key, is_down: bool) {
        if key.is_modifier() {
            if self.modifiers.contains(&key) == is_down {
                return;
            }
            self.modifiers.retain(|&each| each != key);
            self.modifiers.extend(is_down.then_some(key));
        }
        self.inputs.push(if is_down { Input::Down(key, None) } else { Input::Up(key) });
    }

    /// Says whether a key that types had just gone down, and had no character yet.
    pub fn join(&mut self, character: char) -> bool {
        let Some(Input::Down(Key::Marked(_) | Key::Other(_) | Key::Space, typed @ None)) =
            self.inputs.last_mut()
        else {
            return false;
        };
        *typed = Some(character);
        true
    }

    pub fn add_character(&mut self, character: char) {
        if !character.is_control() && !self.join(character) {
            self.inputs.extend([Input::Down(UNNAMED, Some(character)), Input::Up(UNNAMED)]);
        }
    }

    pub fn lose_focus(&mut self) {
        self.modifiers.clear();
        self.inputs.push(Input::FocusLost);
    }
}
