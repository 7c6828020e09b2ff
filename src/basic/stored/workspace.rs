//! BASIC's areas in a machine's memory: the program, the variables, the edit line and the workspace.

use super::charset::ENTER;
use super::program::{Line, Program, lines_in};
use crate::spectrum::memory::Memory;
use crate::spectrum::rom::{Rom, entry};
use crate::spectrum::timing::TStates;
use crate::spectrum::{Machine, Watches, sysvar};
use std::sync::LazyLock;

/// Ends the variables, and the edit line.
const END_MARKER: u8 = 0x80;
/// What TEST-ROOM keeps free below the stack.
const SAFETY_MARGIN: usize = 80;
/// The longest program that LOAD accepts on a fresh 48K.
pub const PROGRAM_ROOM: usize = 41_472;
/// Ample for the RAM test, which takes 1.7 s.
pub const BOOT_TIME: TStates = TStates::seconds(5.0);

#[derive(Debug, thiserror::Error)]
#[error("it needs {0} bytes more memory than the Spectrum has free")]
pub struct NoRoom(pub usize);

/// Switched on, and run until the command loop is about to call the editor, if this ROM does that.
pub fn boot(rom: &Rom) -> Option<Machine> {
    static GENUINE: LazyLock<Option<Machine>> = LazyLock::new(|| run_to_editor(&Rom::genuine()));
    if rom.is_genuine() { GENUINE.clone() } else { run_to_editor(rom) }
}

fn run_to_editor(rom: &Rom) -> Option<Machine> {
    let mut machine = Machine::new(rom);
    machine.run_to_watch(BOOT_TIME, &Watches::at([entry::MAIN_2]))?;
    machine.take_speaker_edges();
    Some(machine)
}

/// Whether the system variables describe BASIC's areas, as they do unless machine code has taken over.
pub fn is_in_order(memory: &Memory) -> bool {
    let [prog, vars, e_line] =
        [sysvar::PROG, sysvar::VARS, sysvar::E_LINE].map(|at| memory.word(at));
    (sysvar::END..=vars).contains(&prog) && vars < e_line && memory.peek(e_line - 1) == END_MARKER
}

pub fn lines(memory: &Memory) -> &[u8] {
    memory.between(memory.word(sysvar::PROG), memory.word(sysvar::VARS))
}

pub fn line(memory: &Memory, number: u16) -> Option<Line<'_>> {
    lines_in(lines(memory)).find(|line| line.number == number)
}

pub fn variables(memory: &Memory) -> &[u8] {
    memory.between(memory.word(sysvar::VARS), memory.word(sysvar::E_LINE).wrapping_sub(1))
}

pub fn program(memory: &Memory) -> Option<Program> {
    let (lines, variables) = (lines(memory).into(), variables(memory).into());
    is_in_order(memory).then_some(Program { lines, variables, autostart: None })
}

/// Without its ENTER.
pub fn edit_line(memory: &Memory) -> &[u8] {
    memory.between(memory.word(sysvar::E_LINE), memory.word(sysvar::WORKSP).wrapping_sub(2))
}

/// What has been typed at INPUT, without its ENTER.
pub fn answer(memory: &Memory) -> &[u8] {
    memory.between(memory.word(sysvar::WORKSP), memory.word(sysvar::STKBOT).wrapping_sub(1))
}

/// Whether the cursor is just after a quote that starts the answer.
pub fn is_after_opening_quote(memory: &Memory) -> bool {
    memory.between(memory.word(sysvar::WORKSP), memory.word(sysvar::K_CUR)) == b"\""
}

/// The code of the report that has ended the run, or is to end it. ERR_NR holds one less.
pub fn report_code(memory: &Memory) -> u8 {
    memory.byte(sysvar::ERR_NR).wrapping_add(1)
}

/// The line and statement of each GO SUB that has yet to return, the latest first.
pub fn calls(memory: &Memory) -> impl Iterator<Item = (u16, u8)> {
    /// The high byte of the stack's end marker, which no line has.
    const BOTTOM: u8 = 0x3E;
    const ENTRY_SIZE: usize = 3;
    let mut error_stack = memory.word(sysvar::ERR_SP);
    // INPUT and its editor each put a handler in front of the usual one, with the old ERR_SP under it.
    for handler in [entry::ED_ERROR, entry::IN_VAR_1] {
        if memory.peek_word(error_stack) == handler {
            error_stack = memory.peek_word(error_stack.wrapping_add(2));
        }
    }
    let stack = memory.between(error_stack.saturating_add(2), memory.word(sysvar::RAMTOP));
    let (entries, _) = stack.as_chunks::<ENTRY_SIZE>();
    let entries = entries.iter().take_while(|[_, high, _]| *high != BOTTOM);
    // Each has the statement that comes after the call.
    entries.map(|&[low, high, next]| (u16::from_le_bytes([low, high]), next.wrapping_sub(1)))
}

/// Replaces the program and the variables, while the machine is in its command loop.
pub fn install(machine: &mut Machine, program: &Program) -> Result<(), NoRoom> {
    let start = machine.memory.word(sysvar::PROG);
    let bytes = [&program.lines[..], &program.variables, &[END_MARKER]].concat();
    let end = write_below_stack(machine, start, &bytes)?;
    machine.memory.set_word(sysvar::VARS, start + program.lines.len() as u16);
    machine.memory.set_word(sysvar::E_LINE, end);
    set_edit_line(machine, &[])
}

/// Replaces the variables between two statements of a program. All that lies above them moves.
pub fn set_variables(machine: &mut Machine, variables: &[u8]) -> Result<(), NoRoom> {
    use sysvar::*;
    let [start, old_end, top] = [VARS, E_LINE, STKEND].map(|at| machine.memory.word(at));
    let above = machine.memory.between(old_end, top).to_vec();
    let new_top = write_below_stack(machine, start, &[variables, &[END_MARKER], &above].concat())?;
    for pointer in [DEST, NXTLIN, DATADD, E_LINE, K_CUR, CH_ADD, X_PTR, WORKSP, STKBOT, STKEND] {
        let address = machine.memory.word(pointer);
        if address >= old_end {
            machine.memory.set_word(pointer, address.wrapping_add(new_top).wrapping_sub(top));
        }
    }
    Ok(())
}

/// As if `line` had been typed in the command loop, all but its ENTER.
pub fn set_edit_line(machine: &mut Machine, line: &[u8]) -> Result<(), NoRoom> {
    let start = machine.memory.word(sysvar::E_LINE);
    let end = write_below_stack(machine, start, &[line, &[ENTER, END_MARKER]].concat())?;
    machine.memory.set_word(sysvar::K_CUR, end - 2);
    // The editor leaves K mode after a command's first word, and LAST_K shows that to a program.
    machine.memory.set_flag(sysvar::L_MODE, !line.is_empty());
    for pointer in [sysvar::WORKSP, sysvar::STKBOT, sysvar::STKEND] {
        machine.memory.set_word(pointer, end);
    }
    Ok(())
}

/// As if `answer` had been typed at INPUT, all but its ENTER. The calculator's stack is empty then.
pub fn set_answer(machine: &mut Machine, answer: &[u8]) -> Result<(), NoRoom> {
    let start = machine.memory.word(sysvar::WORKSP);
    let end = write_below_stack(machine, start, &[answer, &[ENTER]].concat())?;
    machine.memory.set_word(sysvar::K_CUR, end - 1);
    machine.memory.set_word(sysvar::STKBOT, end);
    machine.memory.set_word(sysvar::STKEND, end);
    Ok(())
}

/// Gives the address after the bytes.
fn write_below_stack(machine: &mut Machine, start: u16, bytes: &[u8]) -> Result<u16, NoRoom> {
    let end = usize::from(start) + bytes.len();
    match (end + SAFETY_MARGIN).saturating_sub(machine.cpu.sp.into()) {
        0 => machine.memory.poke_all(start, bytes),
        excess => return Err(NoRoom(excess)),
    }
    Ok(end as u16)
}

/// Hands the ROM a key code, as its interrupt routine would.
pub fn give_key(memory: &mut Memory, code: u8) {
    memory.set_byte(sysvar::LAST_K, code);
    memory.set_flag(sysvar::NEW_KEY, true);
}
