//! Works the keys and the tape deck for a person.

use super::Session;
use crate::basic::charset::ENTER;
use crate::basic::editor_128k;
use crate::basic::workspace::{self, NoRoom};
use crate::runner::event::Event;
use crate::runner::observers::rom_events::RomEvent;
use crate::runner::observers::waiting::Wait;
use crate::runner::tapes::cassette::insert_side;
use crate::runner::typing::lookahead::would_wait_here;
use crate::runner::typing::typist::Readiness;
use crate::spectrum::sysvar;

impl Session {
    pub(super) fn show_keys_to_poll(&mut self, event: RomEvent) {
        let site = self.machine.memory.word(sysvar::CH_ADD);
        let earlier = self.typist.lingering_key_sites(site).filter(|_| event == RomEvent::Inkey);
        let starts_new_wait =
            earlier.is_some_and(|earlier| would_wait_here(&self.machine, earlier));
        self.typist.on_poll(site, starts_new_wait);
        self.machine.peripherals_mut().keys = self.typist.keys();
    }

    /// Brings the matrix up to date with what the typist has been given since the last frame.
    pub(super) fn move_keys(&mut self) {
        self.typist.next_frame(Readiness {
            reader: self.observers.waiting.reader(self.machine.now()),
            is_waiting: self.waiting().is_some(),
            is_polling: self.is_polling(),
            is_keyboard_clear: sysvar::KSTATE
                .iter()
                .all(|&state| !self.machine.memory.byte(state).is_ascii()),
            is_after_opening_quote: self.waits_for_quoted_answer()
                && workspace::is_after_opening_quote(&self.machine.memory),
        });
        if let Some(is_on) = self.typist.take_caps_lock() {
            self.set_caps_lock(is_on);
            self.place_keeper.note_caps_lock(is_on, &self.machine);
        }
        if !self.place_keeper.is_scanning(&self.machine) {
            self.machine.peripherals_mut().keys = self.typist.keys();
        }
    }

    pub fn choose_save(&mut self, index: usize) {
        self.cassette.choose_save(index, &mut self.events);
    }

    pub(in crate::runner) fn give_key(&mut self, code: u8) {
        workspace::give_key(&mut self.machine.memory, code);
        self.observers.waiting.stop_waiting();
    }

    pub(in crate::runner) fn enter_command(&mut self, line: &[u8]) -> Result<(), NoRoom> {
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

    /// Machine code may have put the system variables to other uses.
    pub(super) fn set_caps_lock(&mut self, is_on: bool) {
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

    /// Puts one of the tape's sides in the deck.
    pub fn choose_side(&mut self, index: usize) {
        self.set_tape_playing(false);
        let side = self.cassette.sides.all().get(index);
        self.events.extend(side.map(|side| Event::Notice(insert_side(side, &mut self.machine))));
    }

    /// Presses play or stop on the deck.
    pub fn set_tape_playing(&mut self, playing: bool) {
        let now = self.machine.now();
        self.cassette.start_afresh(playing);
        let deck = &mut self.machine.peripherals_mut().deck;
        if playing { deck.play(now) } else { deck.stop() }
    }
}
