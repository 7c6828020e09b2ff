//! Turns CAPS LOCK on for a program that understands only capitals.

use super::rom_events::RomEvent;
use crate::basic::{editor_128k, needs_capitals, workspace};
use crate::spectrum::{Machine, sysvar};

#[derive(Default)]
pub struct AutoCapsLock {
    has_seen_program: bool,
    has_locked: bool,
}

impl AutoCapsLock {
    /// Gives the lock's new state. Each program is looked at when it first wants a key, by which time
    /// it has loaded.
    pub fn observe(&mut self, event: RomEvent, machine: &Machine) -> Option<bool> {
        self.has_seen_program &= event != RomEvent::Searching;
        let wants_key =
            matches!(event, RomEvent::WaitingForKey | RomEvent::Pausing) || event.is_poll(machine);
        if !wants_key || std::mem::replace(&mut self.has_seen_program, true) {
            return None;
        }
        let is_needed =
            needs_capitals(workspace::lines(&editor_128k::basic_memory(&machine.memory)));
        (std::mem::replace(&mut self.has_locked, is_needed) != is_needed).then_some(is_needed)
    }
}

/// Machine code may have put the system variables to other uses, and then this does nothing.
pub fn set(machine: &mut Machine, is_on: bool, is_editing: bool) {
    if machine.cpu.iy.get() == sysvar::ERR_NR.0
        && workspace::is_in_order(&editor_128k::basic_memory(&machine.memory))
    {
        let memory = &mut machine.memory;
        if is_editing
            && memory.flag(sysvar::CAPS_LOCK) != is_on
            && !memory.flag(sysvar::REPORT_SHOWING)
        {
            memory.set_flag(sysvar::EDIT_LINE_CHANGED, true);
        }
        memory.set_flag(sysvar::CAPS_LOCK, is_on);
    }
}
