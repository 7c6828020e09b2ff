//! Puts keys on the matrix for as long as the program needs to see each of them once.
//!
//! A PC can send keys faster than the ROM takes them, and a script sends them all at once.

use super::keystrokes::DELETE;
use crate::runner::observers::rom_events::RomEvent;
use crate::runner::observers::waiting::Reader;
use crate::spectrum::keyboard::Keys;
use std::collections::VecDeque;

/// All in frames. The ROM starts to repeat a key after 35, and forgets one 5 after it is let go.
const SHORTEST_HOLD: u32 = 3;
const STEADY_HOLD: u32 = 5;
const LONGEST_HOLD: u32 = 25;
const STEADY_GAP: u32 = 6;
/// In ticks of the front end. Type-ahead waits this long for a game, and this long for the editor.
const STALE_FOR_GAMES: u32 = 100;
const STALE_FOR_EDITOR: u32 = 1500;
const QUEUE_LIMIT: usize = 4096;

/// Identifies a key of the host, so that its release can be matched to its press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HostKey(pub u32);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    Held(HostKey),
    Released,
    /// Never dropped, and held longer.
    Script,
}

struct Stroke {
    keys: Keys,
    origin: Origin,
    /// As it was when the key was typed, if it had changed since the queue was last empty.
    caps_lock: Option<bool>,
}

struct Down {
    stroke: Stroke,
    reader: Reader,
    frames: u32,
    /// Whether the ROM's interrupt routine has taken it.
    is_accepted: bool,
    /// The places in the program that have seen it.
    sites: Vec<u16>,
    /// Whether the program has printed, or spent time, since it first saw it.
    has_moved_on: bool,
}

/// What the machine is ready for.
#[derive(Clone, Copy)]
pub(in crate::runner) struct Readiness {
    pub reader: Reader,
    pub is_waiting: bool,
    pub is_polling: bool,
    /// Whether the ROM has forgotten all earlier keys.
    pub is_keyboard_clear: bool,
    /// Whether INPUT's cursor is just after the quote that the ROM has put there.
    pub is_after_opening_quote: bool,
}

#[derive(Default)]
pub struct Typist {
    /// The shifts that are physically down, for programs that read them alone.
    pub shifts: Keys,
    /// Down whatever else happens, as the keys of a joystick are.
    pub steered: Keys,
    /// In frames.
    break_held_for: u32,
    queue: VecDeque<Stroke>,
    down: Vec<Down>,
    recent: [Keys; 2],
    /// A change of lock that must not reach the keys typed before it.
    later_caps_lock: Option<bool>,
    frames_up: u32,
    is_release_seen: bool,
    ticks_without_progress: u32,
    is_urgent: bool,
    reader: Reader,
}

impl Typist {
    /// `is_repeat` is the host's own auto-repeat, which only the editor needs.
    pub fn press(&mut self, key: HostKey, keys: Keys, is_repeat: bool) {
        let origin = Origin::Held(key);
        let is_under_way =
            !self.queue.is_empty() || self.down.iter().any(|down| down.stroke.origin == origin);
        if !is_repeat || !is_under_way {
            self.enqueue(keys, origin);
        }
    }

    pub fn release(&mut self, key: HostKey) {
        self.release_where(|origin| origin == Origin::Held(key));
    }

    pub fn release_all(&mut self) {
        self.shifts = Keys::NONE;
        self.release_where(|origin| origin != Origin::Script);
    }

    fn release_where(&mut self, is_meant: impl Fn(Origin) -> bool) {
        let strokes =
            self.queue.iter_mut().chain(self.down.iter_mut().map(|down| &mut down.stroke));
        strokes
            .filter(|stroke| is_meant(stroke.origin))
            .for_each(|stroke| stroke.origin = Origin::Released);
    }

    pub fn tap(&mut self, keys: Keys) {
        self.enqueue(keys, Origin::Released);
    }

    /// Each in turn. The first goes down even if BASIC is busy, when `at_once` is set.
    pub fn play(&mut self, presses: &[Keys], at_once: bool) {
        self.is_urgent |= at_once && self.is_idle();
        let caps_lock = self.later_caps_lock;
        self.queue.extend(presses.iter().map(|&keys| Stroke {
            keys,
            origin: Origin::Script,
            caps_lock,
        }));
    }

    fn enqueue(&mut self, keys: Keys, origin: Origin) {
        if self.queue.len() < QUEUE_LIMIT {
            self.queue.push_back(Stroke { keys, origin, caps_lock: self.later_caps_lock });
        }
    }

    /// It takes its turn after the keys that are waiting.
    pub fn lock_caps(&mut self, is_on: bool) {
        self.later_caps_lock = Some(is_on);
    }

    /// The change of lock whose turn has come.
    pub(in crate::runner) fn take_caps_lock(&mut self) -> Option<bool> {
        if self.is_idle() {
            self.later_caps_lock.take()
        } else {
            self.down.iter_mut().filter_map(|down| down.stroke.caps_lock.take()).last()
        }
    }

    pub fn is_idle(&self) -> bool {
        self.queue.is_empty() && self.down.is_empty()
    }

    /// Whether keys are queueing for an editor that is taking them.
    pub fn is_behind(&self) -> bool {
        self.reader == Reader::Editor && self.queue.len() > 1 && self.frames_up < LONGEST_HOLD
    }

    pub fn forget(&mut self) {
        *self = Self { shifts: self.shifts, ..Self::default() };
    }

    /// A fiftieth of a second has passed for the person typing.
    pub fn tick(&mut self) {
        self.ticks_without_progress =
            if self.queue.is_empty() { 0 } else { self.ticks_without_progress + 1 };
    }

    pub(in crate::runner) fn keys(&self) -> Keys {
        let forced = if self.break_held_for > 0 { Keys::BREAK } else { self.steered };
        let keys = self.down.iter().fold(forced, |keys, down| keys.with(down.stroke.keys));
        match self.reader {
            Reader::Matrix if !keys.contains(Keys::SYMBOL_SHIFT) => keys.with(self.shifts),
            _ => keys,
        }
    }

    pub(in crate::runner) fn hold_break(&mut self, frames: u32) {
        self.break_held_for = frames + 1;
    }

    pub(in crate::runner) fn observe(&mut self, event: RomEvent) {
        match event {
            RomEvent::KeyAccepted => self.on_accepted(),
            RomEvent::Character => self.on_printing(),
            // The ROM takes SPACE for BREAK at each block, and LOAD and SAVE take no time here.
            RomEvent::Saving | RomEvent::Searching => self.lift(|_| true),
            RomEvent::RunEnded | RomEvent::Resetting => self.break_held_for = 0,
            _ => {}
        }
    }

    fn on_accepted(&mut self) {
        self.down.iter_mut().for_each(|down| down.is_accepted = true);
    }

    fn on_printing(&mut self) {
        self.down.iter_mut().for_each(|down| down.has_moved_on |= !down.sites.is_empty());
    }

    /// If a key is down only because the typist holds it, and the program has moved on since it saw
    /// the key somewhere other than `site`: the places that saw it.
    pub(in crate::runner) fn lingering_key_sites(&self, site: u16) -> Option<&[u16]> {
        let is_lingering = |down: &&Down| {
            !matches!(down.stroke.origin, Origin::Held(_))
                && down.has_moved_on
                && !down.sites.contains(&site)
        };
        self.down.iter().find(is_lingering).map(|down| &down.sites[..])
    }

    /// The program is about to look at the keyboard from `site`. A tap is seen once from each place.
    pub(in crate::runner) fn on_poll(&mut self, site: u16, starts_new_wait: bool) {
        let has_next = !self.queue.is_empty() && self.reader == Reader::OneKey;
        self.lift(|down| {
            (starts_new_wait || down.sites.contains(&site))
                && (has_next || !matches!(down.stroke.origin, Origin::Held(_)))
        });
        for down in self.down.iter_mut().filter(|down| !down.sites.contains(&site)) {
            down.sites.push(site);
        }
        self.is_release_seen |= self.down.is_empty();
    }

    fn lift(&mut self, is_done: impl Fn(&Down) -> bool) {
        let before = self.down.len();
        self.down.retain(|down| !is_done(down));
        if self.down.len() < before {
            (self.frames_up, self.is_release_seen) = (0, false);
        }
    }

    /// Called between frames, just before the ROM scans the keyboard.
    pub(in crate::runner) fn next_frame(&mut self, readiness: Readiness) {
        self.reader = readiness.reader;
        self.frames_up = self.frames_up.saturating_add(1);
        self.break_held_for = self.break_held_for.saturating_sub(1);
        for down in &mut self.down {
            down.frames += 1;
            down.has_moved_on |= !down.sites.is_empty() && down.frames > STEADY_HOLD;
        }
        let has_next = !self.queue.is_empty();
        self.lift(|down| down.is_done(readiness, has_next));
        let patience =
            if self.reader == Reader::Editor { STALE_FOR_EDITOR } else { STALE_FOR_GAMES };
        if self.ticks_without_progress > patience {
            self.queue.retain(|stroke| stroke.origin != Origin::Released);
        }
        while self.queue.front().is_some_and(|next| self.can_press(next, readiness)) {
            // Without its quote, every answer would be refused.
            let deletes_quote = |stroke: &mut Stroke| {
                readiness.is_after_opening_quote
                    && stroke.keys == DELETE
                    && stroke.origin != Origin::Script
            };
            if self.queue.pop_front_if(deletes_quote).is_none() {
                self.press_next();
            }
        }
    }

    fn can_press(&self, next: &Stroke, readiness: Readiness) -> bool {
        let is_held = |stroke: &Stroke| matches!(stroke.origin, Origin::Held(_));
        let base = |keys: Keys| keys.without(Keys::SHIFTS);
        let is_again = self.recent.iter().any(|&earlier| base(earlier) == base(next.keys));
        let is_distinct = !is_again || readiness.is_keyboard_clear;
        match readiness.reader {
            Reader::Matrix if is_held(next) => {
                self.down
                    .iter()
                    .all(|down| is_held(&down.stroke) || base(down.stroke.keys) != base(next.keys))
                    && (self.frames_up > 0 || !is_again)
            }
            _ if !self.down.is_empty() => false,
            Reader::Matrix => {
                self.frames_up
                    >= if is_again || next.origin == Origin::Script { STEADY_GAP } else { 1 }
            }
            Reader::OneKey if is_held(next) => self.is_release_seen || self.frames_up > 1,
            Reader::OneKey => {
                (self.is_release_seen || readiness.is_waiting) && is_distinct
                    || self.frames_up >= LONGEST_HOLD
                    || self.is_urgent && self.frames_up > STEADY_GAP
            }
            Reader::Editor if readiness.is_waiting => is_distinct,
            Reader::Editor => {
                next.origin == Origin::Script
                    && (self.is_urgent || self.ticks_without_progress > STALE_FOR_GAMES)
            }
        }
    }

    fn press_next(&mut self) {
        let Some(stroke) = self.queue.pop_front() else { return };
        self.recent = [stroke.keys, self.recent[0]];
        (self.ticks_without_progress, self.is_urgent) = (0, false);
        self.down.push(Down {
            stroke,
            reader: self.reader,
            frames: 0,
            is_accepted: false,
            sites: Vec::new(),
            has_moved_on: false,
        });
    }
}

impl Down {
    fn is_done(&self, readiness: Readiness, has_next: bool) -> bool {
        let is_spent = self.is_accepted && readiness.is_waiting;
        match (self.reader, self.stroke.origin) {
            (Reader::Editor, Origin::Script) if self.stroke.keys == Keys::BREAK => {
                self.frames >= LONGEST_HOLD || is_spent
            }
            (Reader::Editor, _) => self.is_accepted || self.frames >= LONGEST_HOLD,
            // A key that a game has seen must not run on into INPUT.
            _ if readiness.reader == Reader::Editor && readiness.is_waiting => self.is_accepted,
            (Reader::OneKey, Origin::Held(_)) => {
                has_next && (is_spent || self.frames >= LONGEST_HOLD)
            }
            (Reader::Matrix, Origin::Held(_)) => false,
            // A slow loop has yet to come round.
            (Reader::OneKey, Origin::Script) if self.sites.is_empty() && readiness.is_polling => {
                self.frames >= 4 * LONGEST_HOLD
            }
            (Reader::OneKey, _) => is_spent || self.frames >= LONGEST_HOLD,
            (Reader::Matrix, Origin::Script) => self.frames >= STEADY_HOLD,
            (Reader::Matrix, Origin::Released) => self.frames >= SHORTEST_HOLD,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const A: Keys = Keys::marked(b'a');
    const B: Keys = Keys::marked(b'b');

    fn frame(
        typist: &mut Typist,
        reader: Reader,
        is_waiting: bool,
        is_keyboard_clear: bool,
    ) -> Keys {
        typist.tick();
        typist.next_frame(Readiness {
            reader,
            is_waiting,
            is_polling: false,
            is_keyboard_clear,
            is_after_opening_quote: false,
        });
        typist.keys()
    }

    #[test]
    fn the_editor_gets_each_key_only_when_it_waits_and_until_it_has_taken_it() {
        let mut typist = Typist::default();
        [A, B].into_iter().for_each(|keys| typist.tap(keys));
        assert_eq!(frame(&mut typist, Reader::Editor, false, true), Keys::NONE);
        assert_eq!(frame(&mut typist, Reader::Editor, true, true), A);
        assert_eq!(frame(&mut typist, Reader::Editor, true, true), A);
        typist.observe(RomEvent::KeyAccepted);
        assert_eq!(frame(&mut typist, Reader::Editor, true, false), B);
    }

    #[test]
    fn the_same_key_again_waits_until_the_rom_has_forgotten_it() {
        let mut typist = Typist::default();
        [A, A].into_iter().for_each(|keys| typist.tap(keys));
        frame(&mut typist, Reader::Editor, true, true);
        typist.observe(RomEvent::KeyAccepted);
        assert_eq!(frame(&mut typist, Reader::Editor, true, false), Keys::NONE);
        assert_eq!(frame(&mut typist, Reader::Editor, true, true), A);
    }

    #[test]
    fn a_tap_is_seen_once_from_each_place() {
        let mut typist = Typist::default();
        typist.on_poll(1, false);
        typist.tap(A);
        frame(&mut typist, Reader::OneKey, false, true);
        let seen = [1, 2, 1].map(|site| {
            typist.on_poll(site, false);
            typist.keys()
        });
        assert_eq!(seen, [A, A, Keys::NONE]);
    }

    #[test]
    fn a_game_sees_held_keys_together_for_as_long_as_they_are_held() {
        let mut typist = Typist::default();
        typist.press(HostKey(1), A, false);
        typist.press(HostKey(2), B, false);
        assert!((0..100).all(|_| frame(&mut typist, Reader::Matrix, false, true) == A.with(B)));
        typist.release(HostKey(1));
        assert_eq!(frame(&mut typist, Reader::Matrix, false, true), B);
    }

    #[test]
    fn the_briefest_tap_lasts_long_enough_for_a_game() {
        let mut typist = Typist::default();
        typist.tap(A);
        let frames = (0..10).filter(|_| frame(&mut typist, Reader::Matrix, false, true) == A);
        assert_eq!(frames.count(), SHORTEST_HOLD as usize);
    }

    #[test]
    fn type_ahead_that_nothing_takes_goes_stale_but_a_script_does_not() {
        let (mut person, mut script) = (Typist::default(), Typist::default());
        person.tap(A);
        script.play(&[A], false);
        let is_ever_down = |typist: &mut Typist| {
            (0..2 * STALE_FOR_EDITOR).any(|_| frame(typist, Reader::Editor, false, true) == A)
        };
        assert!(!is_ever_down(&mut person) && person.is_idle());
        assert!(is_ever_down(&mut script));
    }
}
