//! The PC's keyboard as the Spectrum's.

use crate::runner::{HostKey, Session, keystrokes};
use crate::spectrum::Joystick;
use crate::spectrum::keyboard::Keys;
use minifb::Key;

const JOYSTICK: [(Key, Joystick); 5] = [
    (Key::Left, Joystick::LEFT),
    (Key::Right, Joystick::RIGHT),
    (Key::Up, Joystick::UP),
    (Key::Down, Joystick::DOWN),
    (Key::Tab, Joystick::FIRE),
];

#[derive(Default)]
pub(super) struct Keyboard {
    held: Vec<Key>,
    /// Pressed since the last frame, so that the briefest push of the joystick is seen.
    tapped: Vec<Key>,
    /// Both shifts are down, with no other key yet.
    is_chording: bool,
    /// The PC's own lock, as far as it has shown.
    is_caps_locked: bool,
}

fn special(key: Key) -> Option<Keys> {
    Some(match key {
        Key::Enter | Key::NumPadEnter => Keys::ENTER,
        Key::Backspace | Key::Delete => keystrokes::DELETE,
        Key::Left => keystrokes::LEFT,
        Key::Right => keystrokes::RIGHT,
        Key::Up => keystrokes::UP,
        Key::Down => keystrokes::DOWN,
        Key::Home => keystrokes::EDIT,
        Key::Insert => keystrokes::GRAPHICS,
        Key::Tab => keystrokes::EXTENDED_MODE,
        Key::PageUp => keystrokes::TRUE_VIDEO,
        Key::PageDown => keystrokes::INVERSE_VIDEO,
        _ => return None,
    })
}

/// The letter or digit on a key, for when it gives no character that the Spectrum has.
fn mark(key: Key) -> Option<char> {
    char::from_digit(key as u32, 36)
}

impl Keyboard {
    pub fn is_held(&self, key: Key) -> bool {
        self.held.contains(&key)
    }

    pub fn is_shifted(&self) -> bool {
        self.is_held(Key::LeftShift) || self.is_held(Key::RightShift)
    }

    /// The right Alt key is AltGr, which belongs to the layout.
    fn shifts(&self) -> Keys {
        let has_symbol =
            [Key::LeftCtrl, Key::RightCtrl, Key::LeftAlt].into_iter().any(|key| self.is_held(key));
        let shift = |is_held: bool, keys: Keys| if is_held { keys } else { Keys::NONE };
        shift(self.is_shifted(), Keys::CAPS_SHIFT).with(shift(has_symbol, Keys::SYMBOL_SHIFT))
    }

    /// Says whether this is the host's auto-repeat.
    pub fn note_down(&mut self, key: Key) -> bool {
        let is_repeat = self.is_held(key);
        self.held.extend((!is_repeat).then_some(key));
        self.is_chording = false;
        is_repeat
    }

    pub fn press(
        &mut self,
        session: &mut Session,
        key: Key,
        character: Option<char>,
        is_repeat: bool,
    ) {
        let shifts = self.shifts();
        let is_shift = std::mem::replace(&mut session.typist.shifts, shifts) != shifts;
        self.is_chording = is_shift && shifts == Keys::SHIFTS;
        if JOYSTICK.iter().any(|(each, _)| *each == key)
            && session.machine.peripherals().joystick.is_some()
        {
            return self.tapped.push(key);
        }
        match key {
            Key::Escape if !is_repeat => return session.break_in(),
            Key::CapsLock if !is_repeat => return self.lock_caps(session, !self.is_caps_locked),
            _ => {}
        }
        let presses = match (special(key), character.filter(|_| !self.is_held(Key::LeftSuper))) {
            (Some(keys), _) => Some(vec![keys]),
            // Windows reports AltGr as Ctrl, so a sign that the layout gives is taken as it is.
            (_, Some(sign)) if sign.is_ascii_punctuation() || sign == '£' => {
                keystrokes::for_character(sign)
            }
            _ if shifts.contains(Keys::SYMBOL_SHIFT) => character
                .filter(char::is_ascii)
                .or(mark(key))
                .map(|mark| vec![Keys::marked(mark as u8).with(shifts)]),
            (_, Some(letter)) if letter.is_ascii_alphabetic() => {
                Some(vec![self.letter(session, letter)])
            }
            (_, Some(other)) => keystrokes::for_character(other).or(mark(key)
                .filter(char::is_ascii_alphabetic)
                .and_then(keystrokes::for_character)),
            (_, None) => None,
        };
        match presses.as_deref() {
            Some(&[keys]) => session.typist.press(HostKey(key as u32), keys, is_repeat),
            Some(several) if !is_repeat || session.typist.is_idle() => {
                several.iter().for_each(|&keys| session.typist.tap(keys))
            }
            _ => {}
        }
    }

    /// A capital with no Shift shows that the PC's lock is on. The Spectrum's lock then follows it,
    /// so that games do not see CAPS SHIFT held with every key.
    fn letter(&mut self, session: &mut Session, letter: char) -> Keys {
        let is_locked = letter.is_ascii_uppercase() && !self.is_shifted();
        if is_locked || self.is_caps_locked && !self.is_shifted() {
            self.lock_caps(session, is_locked);
        }
        Keys::marked(letter as u8).with(self.shifts())
    }

    fn lock_caps(&mut self, session: &mut Session, is_on: bool) {
        self.is_caps_locked = is_on;
        session.set_caps_lock(is_on);
    }

    pub fn release(&mut self, session: &mut Session, key: Key) {
        self.held.retain(|&each| each != key);
        session.typist.shifts = self.shifts();
        session.typist.release(HostKey(key as u32));
        if session.typist.shifts != Keys::SHIFTS && std::mem::take(&mut self.is_chording) {
            session.typist.tap(keystrokes::EXTENDED_MODE);
        }
    }

    pub fn release_all(&mut self, session: &mut Session) {
        (self.held, self.is_chording) = (Vec::new(), false);
        session.typist.release_all();
    }

    pub fn move_joystick(&mut self, session: &mut Session) {
        let tapped = std::mem::take(&mut self.tapped);
        let pushed = JOYSTICK.iter().filter(|(key, _)| self.is_held(*key) || tapped.contains(key));
        if let Some(joystick) = &mut session.machine.peripherals_mut().joystick {
            *joystick = Joystick(pushed.map(|(_, direction)| direction.0).sum());
        }
    }
}
