//! When a machine is worth an autosave.

use crate::basic::{editor_128k, lister, workspace};
use crate::runner::{Session, Wait};
use crate::spectrum::Machine;
use crate::spectrum::memory::UNCONTENDED_RAM_START;

/// A process can be ended with no warning, as when the display is lost.
const TICKS_BETWEEN_AUTOSAVES: u32 = 500;
/// The ROM leaves its own bytes this far below the stack pointer.
const STACK_ROOM: u16 = 256;

#[derive(Default)]
pub struct AutosaveTimer {
    ticks: u32,
    has_changed: bool,
}

impl AutosaveTimer {
    /// Says whether an autosave is due.
    pub fn tick(&mut self, is_idle: bool) -> bool {
        self.ticks = self.ticks.saturating_add(1);
        self.has_changed |= !is_idle;
        let is_due = self.ticks >= TICKS_BETWEEN_AUTOSAVES && self.has_changed;
        if is_due {
            *self = Self::default();
        }
        is_due
    }
}

pub fn is_blank(session: &Session) -> bool {
    let memory = &session.basic_memory();
    let areas =
        [workspace::lines(memory), workspace::variables(memory), workspace::edit_line(memory)];
    let free =
        memory.between(UNCONTENDED_RAM_START, session.machine.cpu.sp.saturating_sub(STACK_ROOM));
    areas.iter().all(|area| area.is_empty())
        && free.iter().all(|&byte| byte == 0)
        && session.waiting() == Some(Wait::Command)
}

/// Whether the person has typed a line, or part of one, since the program had the lines `original`.
pub fn is_edited(session: &Session, original: &[u8]) -> bool {
    let memory = &session.basic_memory();
    let is_typing =
        session.waiting() == Some(Wait::Command) && !workspace::edit_line(memory).is_empty();
    is_typing
        || workspace::is_in_order(memory)
            && !lister::is_same_program(workspace::lines(memory), original)
}

pub fn has_lines_that_are_not_in(session: &Session, other: &Machine) -> bool {
    let other = editor_128k::basic_memory(&other.memory);
    !lister::is_same_program(workspace::lines(&session.basic_memory()), workspace::lines(&other))
}
