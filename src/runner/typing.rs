//! Gives a session whole lines and keys that have a meaning, without the keyboard.

use super::session::Session;
use super::waiting::Wait;
use crate::basic::charset::ENTER;
use crate::basic::editor_128k;
use crate::basic::keyword::Keyword;
use crate::basic::typed::{self, Refusal};
use crate::basic::workspace::{self, NoRoom};
use crate::spectrum::memory::RAM_START;
use crate::spectrum::sysvar;

/// In frames. BEEP and the tape routines do not look at BREAK for a while; a game does at once.
const BREAK_HOLD_IN_ROM: u32 = 50;
const BREAK_HOLD_IN_RAM: u32 = 5;
const CURSOR_RIGHT: u8 = 9;
const CURSOR_DOWN: u8 = 10;

impl Session {
    pub(super) fn give_key(&mut self, code: u8) {
        workspace::give_key(&mut self.machine.memory, code);
        self.observers.waiting.stop_waiting();
    }

    pub(super) fn enter_command(&mut self, line: &[u8]) -> Result<(), NoRoom> {
        if editor_128k::is_in_use(&self.machine.memory) {
            editor_128k::enter_line(&mut self.machine, line)?;
        } else {
            workspace::set_edit_line(&mut self.machine, line)?;
            self.give_key(ENTER);
        }
        self.observers.waiting.expect_editor();
        self.observers.waiting.stop_waiting();
        Ok(())
    }

    /// A whole line for the editor, in words: a command, or the answer to INPUT.
    pub fn enter_line(&mut self, text: &str) -> Result<(), Refusal> {
        let no_room = |error: NoRoom| Refusal(format!("the line is too long: {error}"));
        match self.waiting() {
            Some(Wait::Command) => {
                let line = typed::command(text, &self.basic_memory())?;
                self.enter_command(&line).map_err(no_room)
            }
            Some(Wait::Input) => {
                let answer = typed::answer(text, &self.machine.memory, self.listing.as_ref())?;
                workspace::set_answer(&mut self.machine, &answer).map_err(no_room)?;
                self.give_key(ENTER);
                Ok(())
            }
            _ if self.follows_rom() => {
                Err(Refusal("the Spectrum is busy; Esc stops a program".into()))
            }
            _ => Err(Refusal("typein cannot tell when this ROM is ready for a line".into())),
        }
    }

    /// Puts a command in an empty edit line, and leaves ENTER to the person. Says whether it could.
    pub fn offer_command(&mut self, text: &str) -> bool {
        let is_ready = self.waiting() == Some(Wait::Command)
            && !editor_128k::is_in_use(&self.machine.memory)
            && workspace::edit_line(&self.machine.memory).is_empty();
        let line = is_ready.then(|| typed::command(text, &self.machine.memory).ok()).flatten();
        let is_done =
            line.is_some_and(|line| workspace::set_edit_line(&mut self.machine, &line).is_ok());
        if is_done {
            // A key that moves the cursor nowhere clears any report, and has the line drawn.
            self.give_key(CURSOR_RIGHT);
        }
        is_done
    }

    /// Machine code may have put the system variables to other uses.
    pub fn set_caps_lock(&mut self, is_on: bool) {
        if self.machine.cpu.iy.get() == sysvar::ERR_NR.0
            && workspace::is_in_order(&self.basic_memory())
        {
            let is_editing = matches!(self.waiting(), Some(Wait::Command | Wait::Input));
            let memory = &mut self.machine.memory;
            if is_editing
                && memory.flag(sysvar::CAPS_LOCK) != is_on
                && !memory.flag(sysvar::REPORT_SHOWING)
            {
                memory.set_flag(sysvar::EDIT_LINE_CHANGED, true);
            }
            memory.set_flag(sysvar::CAPS_LOCK, is_on);
        }
    }

    /// BREAK, or at INPUT the STOP that does its work there.
    pub fn break_in(&mut self) {
        self.typist.forget();
        match self.waiting() {
            Some(Wait::Command) => {}
            Some(Wait::Input) if self.machine.memory.flag(sysvar::INPUT_LINE) => {
                self.give_key(CURSOR_DOWN)
            }
            Some(Wait::Input) => {
                workspace::set_answer(&mut self.machine, &[Keyword::Stop.code()]).ok();
                self.give_key(ENTER);
            }
            _ if self.machine.cpu.pc < RAM_START => self.typist.hold_break(BREAK_HOLD_IN_ROM),
            _ => self.typist.hold_break(BREAK_HOLD_IN_RAM),
        }
    }
}
