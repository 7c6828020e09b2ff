//! When a machine is worth keeping.

use crate::basic::keyword::Keyword;
use crate::basic::program::lines_in;
use crate::basic::workspace;
use crate::runner::{Session, Wait};
use crate::spectrum::memory::{Memory, UNCONTENDED_RAM_START};

/// A process can be ended with no warning, as by Cmd+Q or a lost display.
const TICKS_BETWEEN_COPIES: u32 = 500;
/// The ROM leaves its own bytes this far below the stack pointer.
const STACK_ROOM: u16 = 256;

#[derive(Default)]
pub(super) struct CopyTimer {
    ticks: u32,
    has_changed: bool,
}

impl CopyTimer {
    /// Says whether a copy is due.
    pub fn tick(&mut self, is_idle: bool) -> bool {
        self.ticks = self.ticks.saturating_add(1);
        self.has_changed |= !is_idle;
        let is_due = self.ticks >= TICKS_BETWEEN_COPIES && self.has_changed;
        if is_due {
            *self = Self::default();
        }
        is_due
    }
}

pub(super) fn is_blank(session: &Session) -> bool {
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
pub(super) fn is_edited(session: &Session, original: &[u8]) -> bool {
    let memory = &session.basic_memory();
    let is_typing =
        session.waiting() == Some(Wait::Command) && !workspace::edit_line(memory).is_empty();
    is_typing || workspace::is_in_order(memory) && has_other_lines(memory, original)
}

fn has_other_lines(memory: &Memory, original: &[u8]) -> bool {
    let lines = workspace::lines(memory);
    lines.len() != original.len()
        || lines_in(lines)
            .zip(lines_in(original))
            .any(|(now, before)| without_arguments(now.stored) != without_arguments(before.stored))
}

/// FN puts its arguments in the five bytes after each parameter of a DEF FN.
fn without_arguments(line: &[u8]) -> Vec<u8> {
    const NUMBER_MARK: u8 = 0x0E;
    let (mut kept, mut bytes, mut is_in_parameters) = (Vec::new(), line.iter().copied(), false);
    while let Some(byte) = bytes.next() {
        kept.push(byte);
        is_in_parameters = byte == Keyword::DefFn.code() || is_in_parameters && byte != b')';
        if is_in_parameters && byte == NUMBER_MARK {
            bytes.nth(4);
        }
    }
    kept
}
