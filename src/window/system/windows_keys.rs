//! Keys on Windows. minifb never reports Alt, gives AltGr as Ctrl, and gives one release for two
//! Shifts. So the modifiers are taken from the system's own state at each event.

use super::key_queue::{KeyQueue, key_of};
use typein::app::{Input, Key};

#[derive(Clone, Copy, Default)]
pub struct Modifiers {
    pub left_shift: bool,
    pub right_shift: bool,
    pub left_ctrl: bool,
    pub right_ctrl: bool,
    pub left_alt: bool,
    pub right_alt: bool,
}

#[derive(Default)]
pub struct Keys {
    pub queue: KeyQueue,
    /// minifb swallows the message that would have closed the window.
    pub has_seen_alt_f4: bool,
}

impl Keys {
    pub fn set_modifiers(&mut self, now: Modifiers) {
        // AltGr sends a left Ctrl just before itself.
        let is_alt_gr = now.left_ctrl && now.right_alt;
        if is_alt_gr {
            self.queue.inputs.pop_if(|last| *last == Input::Down(Key::LeftCtrl, None));
        }
        for (key, is_down) in [
            (Key::LeftShift, now.left_shift),
            (Key::RightShift, now.right_shift),
            (Key::LeftCtrl, now.left_ctrl && !is_alt_gr),
            (Key::RightCtrl, now.right_ctrl),
            (Key::Alt, now.left_alt),
        ] {
            self.queue.add_key(key, is_down);
        }
    }

    pub fn add_key(&mut self, named: minifb::Key, is_down: bool, now: Modifiers) {
        self.set_modifiers(now);
        match key_of(named) {
            Some(Key::Function(4)) if now.left_alt || now.right_alt => {
                self.has_seen_alt_f4 |= is_down
            }
            Some(key) if !key.is_modifier() => self.queue.add_key(key, is_down),
            _ => {}
        }
    }

    /// With Ctrl, the layout's letter comes as a control code.
    pub fn add_character(&mut self, character: char) {
        match character {
            '\x01'..='\x1A' => _ = self.queue.join(char::from(character as u8 - 1 + b'a')),
            _ => self.queue.add_character(character),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Input::{Down, Up};
    use minifb::Key as Named;

    const NONE: Modifiers = Modifiers {
        left_shift: false,
        right_shift: false,
        left_ctrl: false,
        right_ctrl: false,
        left_alt: false,
        right_alt: false,
    };
    const CTRL: Modifiers = Modifiers { left_ctrl: true, ..NONE };
    const ALT: Modifiers = Modifiers { left_alt: true, ..NONE };

    #[test]
    fn alt_arrives_though_minifb_sends_nothing_for_it() {
        let mut keys = Keys::default();
        keys.add_key(Named::P, true, ALT);
        keys.add_character('p');
        keys.add_key(Named::P, false, ALT);
        keys.set_modifiers(NONE);
        let p = Key::Marked('p');
        assert_eq!(
            keys.queue.inputs,
            [Down(Key::Alt, None), Down(p, Some('p')), Up(p), Up(Key::Alt)]
        );
    }

    #[test]
    fn alt_f4_closes_and_is_not_f4() {
        let mut keys = Keys::default();
        keys.add_key(Named::F4, true, ALT);
        assert!(keys.has_seen_alt_f4);
        assert_eq!(keys.queue.inputs, [Down(Key::Alt, None)]);
    }

    #[test]
    fn alt_gr_is_not_ctrl() {
        let mut keys = Keys::default();
        keys.add_key(Named::LeftCtrl, true, CTRL);
        keys.add_key(Named::V, true, Modifiers { right_alt: true, ..CTRL });
        keys.add_character('@');
        assert!(!keys.queue.inputs.contains(&Down(Key::LeftCtrl, None)));
        assert_eq!(keys.queue.inputs.last(), Some(&Down(Key::Marked('v'), Some('@'))));
    }

    #[test]
    fn both_shifts_come_up_with_one_release() {
        let mut keys = Keys::default();
        keys.add_key(Named::LeftShift, true, Modifiers { left_shift: true, ..NONE });
        keys.add_key(
            Named::RightShift,
            true,
            Modifiers { left_shift: true, right_shift: true, ..NONE },
        );
        keys.add_key(Named::RightShift, false, NONE);
        assert_eq!(keys.queue.inputs[2..], [Up(Key::LeftShift), Up(Key::RightShift)]);
    }

    #[test]
    fn ctrl_with_a_letter_goes_by_the_layout() {
        let mut keys = Keys::default();
        keys.add_key(Named::Y, true, CTRL);
        keys.add_character('\x1A');
        assert_eq!(keys.queue.inputs[1], Down(Key::Marked('y'), Some('z')));
    }

    #[test]
    fn enter_and_backspace_type_no_letters() {
        let mut keys = Keys::default();
        for (named, character) in [(Named::Enter, '\r'), (Named::Backspace, '\x08')] {
            keys.add_key(named, true, NONE);
            keys.add_character(character);
        }
        assert_eq!(keys.queue.inputs, [Down(Key::Enter, None), Down(Key::Backspace, None)]);
    }

    #[test]
    fn a_modifier_that_is_still_down_when_the_focus_returns_goes_down_again() {
        let mut keys = Keys::default();
        keys.set_modifiers(ALT);
        keys.queue.lose_focus();
        keys.set_modifiers(ALT);
        assert_eq!(
            keys.queue.inputs,
            [Down(Key::Alt, None), Input::FocusLost, Down(Key::Alt, None)]
        );
    }
}
