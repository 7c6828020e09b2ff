//! What the person does, and how minifb's key events are joined to their characters.

use minifb::{InputCallback, Key};
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// A key that the library cannot name still gives its character, as `Key::Unknown`.
    Down(Key, Option<char>),
    Up(Key),
    Move((usize, usize)),
    Click((usize, usize)),
    /// In lines, downwards.
    Scroll(isize),
    FocusChanged,
}

/// Polling would miss a key that goes down and up between two frames.
#[derive(Clone, Default)]
pub(super) struct KeyQueue(Rc<RefCell<Vec<Input>>>);

impl KeyQueue {
    pub fn take(&self) -> Vec<Input> {
        self.0.take()
    }
}

/// Whether the key's character, if it has one, comes straight after it.
fn is_text_key(key: Key) -> bool {
    use Key::*;
    !matches!(
        key,
        LeftShift
            | RightShift
            | LeftCtrl
            | RightCtrl
            | LeftAlt
            | RightAlt
            | LeftSuper
            | RightSuper
            | CapsLock
            | NumLock
    ) && !matches!(
        key,
        Enter
            | NumPadEnter
            | Backspace
            | Delete
            | Escape
            | Tab
            | Home
            | End
            | Insert
            | PageUp
            | PageDown
    ) && !(F1..=Up).contains(&key)
}

impl InputCallback for KeyQueue {
    fn add_char(&mut self, code: u32) {
        let Some(character) = char::from_u32(code) else { return };
        let mut inputs = self.0.borrow_mut();
        match inputs.last_mut() {
            Some(Input::Down(_, None)) if character.is_control() => {}
            // Programs that type for the person send a line feed, which has no key of its own.
            _ if character == '\n' => {
                inputs.extend([Input::Down(Key::Enter, None), Input::Up(Key::Enter)])
            }
            _ if character.is_control() => {}
            Some(Input::Down(key, text @ None)) if is_text_key(*key) => *text = Some(character),
            // macOS gives its function keys characters from the private use area.
            _ if ('\u{E000}'..='\u{F8FF}').contains(&character) => {}
            _ => {
                inputs.extend([Input::Down(Key::Unknown, Some(character)), Input::Up(Key::Unknown)])
            }
        }
    }

    fn set_key_state(&mut self, key: Key, is_down: bool) {
        self.0.borrow_mut().push(if is_down { Input::Down(key, None) } else { Input::Up(key) });
    }
}
