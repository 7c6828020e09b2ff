//! The PC's keyboard as the Spectrum's.

use super::event::Key;
use crate::runner::{HostKey, Session, keystrokes, lines};
use crate::spectrum::keyboard::Keys;

/// How long a player takes to notice that the game has stopped.
const TICKS_TO_NOTICE: u32 = 20;

#[derive(Default)]
pub struct Keyboard {
    held: Vec<(Key, HostKey)>,
    touched: Vec<(Keys, HostKey)>,
    presses: u32,
    /// Both shifts are down, with no other key yet.
    is_chording: bool,
    /// The PC's own lock, as far as it has shown.
    is_caps_locked: bool,
    /// Since the last ENTER, less those that have been deleted.
    characters_typed: usize,
    /// Those that are held, and went down for the Spectrum.
    played: Vec<Key>,
    ticks_still_playing: u32,
}

fn special(key: Key) -> Option<Keys> {
    Some(match key {
        Key::Enter => Keys::ENTER,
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

/// The key's own mark stands in for a letter that the Spectrum does not have, such as `й` or `é`.
pub fn latin(key: Key, character: Option<char>) -> Option<char> {
    match (key, character) {
        (Key::Marked(mark), Some(foreign)) if foreign.is_alphabetic() && !foreign.is_ascii() => {
            Some(if foreign.is_uppercase() { mark.to_ascii_uppercase() } else { mark })
        }
        _ => character,
    }
}

impl Keyboard {
    fn host_key(&self, key: Key) -> Option<HostKey> {
        self.held.iter().find(|(each, _)| *each == key).map(|(_, host_key)| *host_key)
    }

    pub fn is_held(&self, key: Key) -> bool {
        self.host_key(key).is_some()
    }

    pub fn is_shifted(&self) -> bool {
        self.is_held(Key::LeftShift) || self.is_held(Key::RightShift)
    }

    pub fn has_begun_line(&self) -> bool {
        self.characters_typed > 0
    }

    fn shifts(&self) -> Keys {
        let has_symbol =
            [Key::LeftCtrl, Key::RightCtrl, Key::Alt].into_iter().any(|key| self.is_held(key));
        let shift = |is_held: bool, keys: Keys| if is_held { keys } else { Keys::NONE };
        shift(self.is_shifted(), Keys::CAPS_SHIFT).with(shift(has_symbol, Keys::SYMBOL_SHIFT))
    }

    /// Says whether this is the host's auto-repeat.
    pub fn note_down(&mut self, key: Key) -> bool {
        let is_repeat = self.is_held(key);
        if !is_repeat {
            self.presses = self.presses.wrapping_add(1);
            self.held.push((key, HostKey(self.presses)));
            self.is_chording = false;
        }
        is_repeat
    }

    /// A fiftieth of a second has passed.
    pub fn tick(&mut self) {
        self.ticks_still_playing = self.ticks_still_playing.saturating_sub(1);
    }

    /// The key has gone to the Spectrum.
    pub fn note_played(&mut self, key: Key) {
        self.played.extend(Some(key).filter(|key| !self.played.contains(key)));
        self.ticks_still_playing = TICKS_TO_NOTICE;
    }

    /// Whether a key is meant for the Spectrum, though that no longer has the keys. If `is_surprised`,
    /// the person has not taken them away themselves.
    pub fn is_still_playing(&mut self, key: Key, is_surprised: bool) -> bool {
        if is_surprised && self.ticks_still_playing > 0 && !self.played.contains(&key) {
            self.played.push(key);
        }
        self.played.contains(&key)
    }

    pub fn press(
        &mut self,
        session: &mut Session,
        key: Key,
        character: Option<char>,
        is_repeat: bool,
    ) {
        let shifts = self.shifts();
        let was_one_shift = std::mem::replace(&mut session.typist.shifts, shifts) != Keys::SHIFTS;
        self.is_chording |= key.is_modifier() && was_one_shift && shifts == Keys::SHIFTS;
        match key {
            Key::Escape if !is_repeat => {
                self.characters_typed = 0;
                return lines::break_in(session);
            }
            Key::CapsLock if !is_repeat => return self.lock_caps(session, !self.is_caps_locked),
            _ if self.is_held(Key::Command) => return,
            _ => {}
        }
        self.characters_typed = match key {
            Key::Enter => 0,
            Key::Backspace | Key::Delete => self.characters_typed.saturating_sub(1),
            _ => self.characters_typed + usize::from(character.is_some()),
        };
        let mark = if let Key::Marked(mark) = key { Some(mark) } else { None };
        let presses = match (special(key), latin(key, character)) {
            (Some(keys), _) => Some(vec![keys]),
            (_, Some(sign)) if sign.is_ascii_punctuation() || sign == '£' => {
                keystrokes::for_character(sign)
            }
            (_, typed) if shifts.contains(Keys::SYMBOL_SHIFT) => typed
                .filter(char::is_ascii)
                .or(mark)
                .map(|mark| vec![Keys::marked(mark as u8).with(shifts)]),
            (_, Some(letter)) if letter.is_ascii_alphabetic() => {
                Some(vec![self.letter(session, letter)])
            }
            (_, Some(digit)) if digit.is_ascii_digit() => {
                // Some layouts need Shift for a digit, and with CAPS SHIFT it would be an editing key.
                session.typist.shifts = Keys::NONE;
                keystrokes::for_character(digit)
            }
            (_, typed) => typed.and_then(keystrokes::for_character),
        };
        match (presses.as_deref(), self.host_key(key)) {
            (Some(&[keys]), Some(host_key)) => session.typist.press(host_key, keys, is_repeat),
            (Some(several), _) if !is_repeat || session.typist.is_idle() => {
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
        session.typist.lock_caps(is_on);
    }

    pub fn release(&mut self, session: &mut Session, key: Key) {
        let Some(host_key) = self.host_key(key) else { return };
        self.held.retain(|(each, _)| *each != key);
        self.played.retain(|each| *each != key);
        session.typist.release(host_key);
        if key.is_modifier() {
            session.typist.shifts = self.shifts();
        }
        if self.shifts() != Keys::SHIFTS && std::mem::take(&mut self.is_chording) {
            session.typist.tap(keystrokes::EXTENDED_MODE);
        }
    }

    /// `keys` are `key` with any shift.
    pub fn touch(&mut self, session: &mut Session, key: Keys, keys: Keys) {
        self.untouch(session, key);
        self.presses = self.presses.wrapping_add(1);
        self.touched.push((key, HostKey(self.presses)));
        session.typist.press(HostKey(self.presses), keys, false);
    }

    pub fn untouch(&mut self, session: &mut Session, key: Keys) {
        let lifted = self.touched.extract_if(.., |(each, _)| *each == key);
        lifted.for_each(|(_, host_key)| session.typist.release(host_key));
    }

    pub fn release_all(&mut self, session: &mut Session) {
        self.held.clear();
        self.played.clear();
        self.touched.clear();
        self.is_chording = false;
        session.typist.release_all();
    }
}
