//! Whether the program is waiting for a key, and how it reads the keyboard.

use super::rom_events::RomEvent;
use crate::spectrum::keyboard::Keys;
use crate::spectrum::rom::entry;
use crate::spectrum::timing::TStates;
use crate::spectrum::{Machine, sysvar};

/// A wait loop comes round at least this often, even with an interrupt in it.
const LOOP_TIME: TStates = TStates(6000);
const PAUSE_LOOP_TIME: TStates = TStates(TStates::frames(1).0 + 2 * LOOP_TIME.0);
/// How long after a look at the keyboard the program still counts as looking.
const INTEREST: TStates = TStates::seconds(2.0);
/// One look may be a check that the last key is up. This many from one place are a loop.
const POLLS_IN_A_LOOP: u8 = 3;
const SITES_REMEMBERED: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    Command,
    Input,
    /// "scroll?", or "Start tape, then press any key."
    Prompt,
    /// PAUSE 0, or machine code in the ROM's WAIT-KEY.
    Key,
}

impl Wait {
    /// For a machine in WAIT-KEY's loop. The return address shows who has called it.
    pub(in crate::runner) fn in_wait_key(machine: &Machine) -> Self {
        match machine.memory.peek_word(machine.cpu.sp) {
            entry::EDITOR_KEY_TAKEN if machine.memory.flag(sysvar::INPUT_MODE) => Self::Input,
            entry::EDITOR_KEY_TAKEN => Self::Command,
            entry::SCROLL_KEY_TAKEN | entry::SAVE_KEY_TAKEN => Self::Prompt,
            _ => Self::Key,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::runner) enum Reader {
    /// The editor was the last to read. It takes each key once, when it is ready.
    Editor,
    /// INKEY$, PAUSE or PEEK, which see one key at a time.
    OneKey,
    /// IN or machine code, which see every key.
    #[default]
    Matrix,
}

#[derive(Default)]
pub(in crate::runner) struct Waiting {
    /// With the time at which it lapses, unless it is seen again.
    wait: Option<(Wait, TStates)>,
    reader: Reader,
    matrix_until: TStates,
    /// Each place in the program that has found no key down, and how often.
    empty_polls: Vec<(u16, u8)>,
    last_poll: TStates,
}

impl Waiting {
    pub fn wait(&self, machine: &Machine) -> Option<Wait> {
        let (wait, lapses) = self.wait?;
        (machine.now() < lapses && !machine.memory.flag(sysvar::NEW_KEY)).then_some(wait)
    }

    pub fn reader(&self, now: TStates) -> Reader {
        if now < self.matrix_until { Reader::Matrix } else { self.reader }
    }

    /// Whether the program goes round a loop that looks for a key and finds none.
    pub fn is_polling(&self, now: TStates) -> bool {
        now - self.last_poll < INTEREST
            && self.empty_polls.iter().any(|&(_, count)| count >= POLLS_IN_A_LOOP)
    }

    pub fn observe(&mut self, event: RomEvent, machine: &Machine) {
        use RomEvent::*;
        let now = machine.now();
        if event.is_poll(machine) {
            self.at_poll(
                machine.memory.word(sysvar::CH_ADD),
                now,
                machine.peripherals().keys != Keys::NONE,
            );
        }
        match event {
            WaitingForKey => self.at_wait_key(machine),
            EditorWaiting => self.begin_wait(Wait::Command, machine),
            Pausing => self.at_pause(machine),
            OwnText | OwnTextEnded | Searching | EditorTookKey => self.stop_waiting(),
            // 128 BASIC's editor has no one place that it takes each key to.
            KeyAccepted
                if machine.model().parts().has_128_basic
                    && self.wait(machine) == Some(Wait::Command) =>
            {
                self.stop_waiting()
            }
            In if event.is_poll(machine) => self.expect_matrix(now),
            Usr => self.expect_matrix(now),
            RunEnded | Resetting => self.expect_editor(),
            _ => {}
        }
    }

    fn at_wait_key(&mut self, machine: &Machine) {
        let (memory, wait) = (&machine.memory, Wait::in_wait_key(machine));
        if matches!(wait, Wait::Command | Wait::Input) && memory.flag(sysvar::EDIT_LINE_CHANGED) {
            // The editor has yet to draw its line.
            return;
        }
        self.begin_wait(wait, machine);
    }

    fn begin_wait(&mut self, wait: Wait, machine: &Machine) {
        self.expect_editor();
        self.wait =
            (!machine.memory.flag(sysvar::NEW_KEY)).then(|| (wait, machine.now() + LOOP_TIME));
    }

    pub fn expect_editor(&mut self) {
        (self.reader, self.matrix_until) = (Reader::Editor, TStates(0));
        self.forget_polls();
    }

    /// BC counts the frames that are left, and stays 0 for PAUSE 0.
    fn at_pause(&mut self, machine: &Machine) {
        self.reader = Reader::OneKey;
        let goes_on = machine.cpu.bc.get() == 0 && !machine.memory.flag(sysvar::NEW_KEY);
        self.wait = goes_on.then(|| (Wait::Key, machine.now() + PAUSE_LOOP_TIME));
    }

    pub fn stop_waiting(&mut self) {
        self.wait = None;
    }

    fn at_poll(&mut self, site: u16, now: TStates, is_key_down: bool) {
        (self.reader, self.last_poll) = (Reader::OneKey, now);
        let known = self.empty_polls.iter().position(|&(each, _)| each == site);
        match known {
            _ if is_key_down => self.forget_polls(),
            Some(index) => self.empty_polls[index].1 = self.empty_polls[index].1.saturating_add(1),
            None if self.empty_polls.len() < SITES_REMEMBERED => self.empty_polls.push((site, 1)),
            None => self.forget_polls(),
        }
    }

    fn forget_polls(&mut self) {
        self.empty_polls.clear();
    }

    pub fn expect_matrix(&mut self, now: TStates) {
        self.matrix_until = now + INTEREST;
        if self.reader == Reader::Editor {
            self.reader = Reader::Matrix;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spectrum::rom::Rom;

    fn machine() -> Machine {
        let mut machine = Machine::new(&Rom::genuine());
        machine.cpu.sp = 0xFF00;
        machine
    }

    fn poll_from(waiting: &mut Waiting, machine: &mut Machine, site: u16) {
        machine.memory.set_word(sysvar::CH_ADD, site);
        waiting.observe(RomEvent::Inkey, machine);
    }

    #[test]
    fn three_empty_looks_from_one_place_are_a_loop() {
        let (mut waiting, mut machine) = (Waiting::default(), machine());
        for site in [1, 2, 3, 1, 2] {
            poll_from(&mut waiting, &mut machine, site);
            assert!(!waiting.is_polling(machine.now()));
        }
        poll_from(&mut waiting, &mut machine, 1);
        assert!(waiting.is_polling(machine.now()));
        assert!(!waiting.is_polling(machine.now() + INTEREST));
    }

    #[test]
    fn a_key_that_is_seen_ends_the_loop() {
        let (mut waiting, mut machine) = (Waiting::default(), machine());
        (0..5).for_each(|_| poll_from(&mut waiting, &mut machine, 1));
        machine.peripherals_mut().keys = Keys::SPACE;
        poll_from(&mut waiting, &mut machine, 1);
        assert!(!waiting.is_polling(machine.now()));
    }

    #[test]
    fn only_a_pause_with_no_end_is_a_wait() {
        for (frames, wait) in [(0, Some(Wait::Key)), (50, None)] {
            let (mut waiting, mut machine) = (Waiting::default(), machine());
            machine.cpu.bc.set(frames);
            waiting.observe(RomEvent::Pausing, &machine);
            assert_eq!(waiting.wait(&machine), wait);
        }
    }

    #[test]
    fn the_caller_of_wait_key_says_what_is_awaited_until_a_key_comes() {
        for (caller, is_input, wait) in [
            (entry::EDITOR_KEY_TAKEN, false, Wait::Command),
            (entry::EDITOR_KEY_TAKEN, true, Wait::Input),
            (entry::SCROLL_KEY_TAKEN, true, Wait::Prompt),
            (0x8000, false, Wait::Key),
        ] {
            let (mut waiting, mut machine) = (Waiting::default(), machine());
            machine.memory.poke_all(machine.cpu.sp, &caller.to_le_bytes());
            machine.memory.set_flag(sysvar::INPUT_MODE, is_input);
            waiting.observe(RomEvent::WaitingForKey, &machine);
            assert_eq!(waiting.wait(&machine), Some(wait));
            machine.memory.set_flag(sysvar::NEW_KEY, true);
            assert_eq!(waiting.wait(&machine), None);
        }
    }

    #[test]
    fn reading_a_keyboard_port_asks_for_every_key_and_another_port_does_not() {
        for (port, reader) in [(0xFBFE, Reader::Matrix), (31, Reader::Editor)] {
            let (mut waiting, mut machine) = (Waiting::default(), machine());
            waiting.expect_editor();
            machine.cpu.bc.set(port);
            waiting.observe(RomEvent::In, &machine);
            assert_eq!(waiting.reader(machine.now()), reader);
        }
    }
}
