//! What can be asked of a running session.

use super::Session;
use crate::basic::editor_128k;
use crate::basic::workspace;
use crate::runner::observers::waiting::Wait;
use crate::runner::report::Place;
use crate::runner::tapes::saves::SavedFile;
use crate::spectrum::memory::Memory;
use crate::spectrum::rom::report;
use crate::spectrum::sysvar;
use crate::spectrum::timing::TStates;
use std::borrow::Cow;

impl Session {
    pub fn follows_rom(&self) -> bool {
        self.follows_rom
    }

    /// The program's clock, which counts as a 48K does on any model.
    pub fn elapsed(&self) -> TStates {
        self.machine.model().timings().to_standard(self.machine.now() - self.origin)
    }

    /// The memory as BASIC sees it, whatever a 128K's editor has paged in.
    pub fn basic_memory(&self) -> Cow<'_, Memory> {
        editor_128k::basic_memory(&self.machine.memory)
    }

    pub fn waiting(&self) -> Option<Wait> {
        self.observers.waiting.wait(&self.machine)
    }

    /// Whether the program is in a loop that looks for a key, as with INKEY$.
    pub fn is_polling(&self) -> bool {
        self.observers.waiting.is_polling(self.machine.now())
    }

    /// Whether INPUT waits for a string, and has put quotes round it.
    pub fn waits_for_quoted_answer(&self) -> bool {
        let memory = &self.machine.memory;
        self.waiting() == Some(Wait::Input)
            && !memory.flag(sysvar::INPUT_NUMBER)
            && !memory.flag(sysvar::INPUT_LINE)
    }

    /// Whether the tape is being read, or was a moment ago.
    pub fn is_loading(&self) -> bool {
        self.observers.loading.is_under_way() || self.machine.peripherals().deck.is_playing()
    }

    /// Through the 128K's serial port, which takes most of a minute.
    pub fn is_copying_slowly(&self) -> bool {
        self.observers.serial_printer.is_copying(self.machine.now())
    }

    /// Whether a program is running.
    pub fn is_in_program(&self) -> bool {
        workspace::report_code(&self.basic_memory()) == report::OK
            && self.machine.memory.flag(sysvar::RUNNING)
            && self.waiting() != Some(Wait::Command)
            && Place::in_memory(&self.machine.memory).line.is_some()
    }

    /// How long it is since it printed, drew, made a sound or read the keys.
    pub fn time_since_output(&self) -> TStates {
        self.observers.activity.time_since_output(self.machine.now())
    }

    /// If LOAD waits for something that will never come, a sentence that says so.
    pub fn failed_load(&self) -> Option<String> {
        self.cassette.failed_load()
    }

    /// The saves that machine code is waiting to load one of, the newest first.
    pub fn saves_to_choose(&self) -> &[SavedFile] {
        self.cassette.saves_to_choose()
    }
}
