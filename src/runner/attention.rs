//! Whether the program is waiting for a key, and how it reads the keyboard.

use crate::spectrum::rom::entry;
use crate::spectrum::timing::{FRAME, TStates};
use crate::spectrum::{Machine, sysvar};

/// A wait loop comes round at least this often, even with an interrupt in it.
const LOOP_TIME: TStates = TStates(6000);
const PAUSE_LOOP_TIME: TStates = TStates(FRAME as u64 + LOOP_TIME.0);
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Reader {
    /// The editor was the last to read. It takes each key once, when it is ready.
    Editor,
    /// INKEY$, PAUSE or PEEK, which see one key at a time.
    OneKey,
    /// IN or machine code, which see every key.
    #[default]
    Matrix,
}

#[derive(Default)]
pub(super) struct Attention {
    /// With the time at which it lapses, unless it is seen again.
    wait: Option<(Wait, TStates)>,
    reader: Reader,
    matrix_until: TStates,
    /// Each place in the program that has found no key down, and how often.
    empty_polls: Vec<(u16, u8)>,
    last_poll: TStates,
}

impl Attention {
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

    pub fn at_wait_key(&mut self, machine: &Machine) {
        let memory = &machine.memory;
        let wait = match memory.peek_word(machine.cpu.sp) {
            entry::EDITOR_KEY_TAKEN if memory.flag(sysvar::EDIT_LINE_CHANGED) => return,
            entry::EDITOR_KEY_TAKEN if memory.flag(sysvar::INPUT_MODE) => Wait::Input,
            entry::EDITOR_KEY_TAKEN => Wait::Command,
            entry::SCROLL_KEY_TAKEN | entry::SAVE_KEY_TAKEN => Wait::Prompt,
            _ => Wait::Key,
        };
        self.expect_editor();
        self.wait = (!memory.flag(sysvar::NEW_KEY)).then(|| (wait, machine.now() + LOOP_TIME));
    }

    pub fn expect_editor(&mut self) {
        (self.reader, self.matrix_until) = (Reader::Editor, TStates(0));
        self.forget_polls();
    }

    /// BC counts the frames that are left, and stays 0 for PAUSE 0.
    pub fn at_pause(&mut self, machine: &Machine) {
        self.reader = Reader::OneKey;
        let goes_on = machine.cpu.bc == 0 && !machine.memory.flag(sysvar::NEW_KEY);
        self.wait = goes_on.then(|| (Wait::Key, machine.now() + PAUSE_LOOP_TIME));
    }

    pub fn stop_waiting(&mut self) {
        self.wait = None;
    }

    pub fn at_poll(&mut self, site: u16, now: TStates, is_key_down: bool) {
        (self.reader, self.last_poll) = (Reader::OneKey, now);
        let known = self.empty_polls.iter().position(|&(each, _)| each == site);
        match known {
            _ if is_key_down => self.forget_polls(),
            Some(index) => self.empty_polls[index].1 = self.empty_polls[index].1.saturating_add(1),
            None if self.empty_polls.len() < SITES_REMEMBERED => self.empty_polls.push((site, 1)),
            None => self.forget_polls(),
        }
    }

    pub fn forget_polls(&mut self) {
        self.empty_polls.clear();
    }

    pub fn expect_matrix(&mut self, now: TStates) {
        self.matrix_until = now + INTEREST;
        if self.reader == Reader::Editor {
            self.reader = Reader::Matrix;
        }
    }
}
