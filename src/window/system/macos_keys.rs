//! Keys on macOS. minifb sends every modifier again whenever one changes, and drops the control
//! code that Ctrl with a letter gives.

use super::key_queue::{KeyQueue, key_of};
use minifb::Key as Named;
use typein::app::Key;

/// Function keys and arrows have characters here.
const PRIVATE_USE: std::ops::RangeInclusive<char> = '\u{E000}'..='\u{F8FF}';

#[derive(Default)]
pub struct Keys {
    pub queue: KeyQueue,
    #[cfg(target_os = "macos")]
    pub has_seen_command_q: bool,
    is_left_command_down: bool,
}

impl Keys {
    /// `with_ctrl` is what the key would type without Ctrl, if Ctrl is down.
    pub fn add_key(&mut self, named: Named, is_down: bool, with_ctrl: Option<char>) {
        match (named, key_of(named)) {
            // The right one always follows.
            (Named::LeftSuper, _) => self.is_left_command_down = is_down,
            (Named::RightSuper, _) => {
                self.queue.add_key(Key::Command, is_down || self.is_left_command_down)
            }
            (_, Some(key)) => self.queue.add_key(key, is_down),
            (_, None) => {}
        }
        if let Some(letter) = with_ctrl.filter(char::is_ascii_alphabetic) {
            self.queue.join(letter);
        }
    }

    pub fn add_character(&mut self, character: char) {
        if !PRIVATE_USE.contains(&character) {
            self.queue.add_character(character);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use typein::app::Input::{Down, FocusLost, Up};

    /// What minifb sends when the modifiers that are down become `held`.
    fn change_flags(keys: &mut Keys, held: &[Named]) {
        use Named::*;
        for named in
            [LeftCtrl, RightCtrl, LeftShift, RightShift, LeftAlt, RightAlt, LeftSuper, RightSuper]
        {
            keys.add_key(named, held.contains(&named), None);
        }
    }

    #[test]
    fn shift_and_ctrl_go_down_and_up_once_each_in_any_order() {
        let orders = [[Named::LeftShift, Named::LeftCtrl], [Named::LeftCtrl, Named::LeftShift]];
        for ([first, second], [released, last]) in
            orders.into_iter().flat_map(|down| orders.map(|up| (down, up)))
        {
            let mut keys = Keys::default();
            for held in [&[first][..], &[first, second], &[last], &[]] {
                change_flags(&mut keys, held);
            }
            let [first, second, released, last] =
                [first, second, released, last].map(|named| key_of(named).unwrap());
            assert_eq!(
                keys.queue.inputs,
                [Down(first, None), Down(second, None), Up(released), Up(last)]
            );
        }
    }

    #[test]
    fn either_command_key_is_held_until_the_focus_goes() {
        for named in [Named::LeftSuper, Named::RightSuper] {
            let mut keys = Keys::default();
            change_flags(&mut keys, &[named]);
            change_flags(&mut keys, &[named]);
            keys.queue.lose_focus();
            assert_eq!(keys.queue.inputs, [Down(Key::Command, None), FocusLost]);
        }
    }

    #[test]
    fn ctrl_with_a_letter_goes_by_the_layout() {
        let mut keys = Keys::default();
        keys.add_key(Named::Q, true, Some('a'));
        assert_eq!(keys.queue.inputs, [Down(Key::Marked('q'), Some('a'))]);
    }

    #[test]
    fn an_arrow_types_nothing() {
        let mut keys = Keys::default();
        keys.add_key(Named::Up, true, None);
        keys.add_character('\u{F700}');
        assert_eq!(keys.queue.inputs, [Down(Key::Up, None)]);
    }
}
