//! Has the ROM work out an expression, or run a command, on a spare 48K with a copy of the memory.

use super::keyword::Keyword;
use super::number::{self, Number};
use super::variables::Value;
use super::workspace;
use crate::spectrum::memory::{Memory, RAM_START, SCREEN_START};
use crate::spectrum::rom::{Rom, entry, report, report_message};
use crate::spectrum::timing::TStates;
use crate::spectrum::{Machine, Watches, sysvar};
use std::sync::LazyLock;

const PATIENCE: TStates = TStates::seconds(20.0);

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{}", report_message(*.0).unwrap_or_default())]
    Report(u8),
    #[error("it does not come to an end")]
    Endless,
    #[error("BASIC is not in order, or has no room")]
    NoBasic,
}

/// Whose BASIC the spare machine has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Basic {
    /// The program's, with its variables and functions.
    Own,
    /// An empty one, since machine code may have put the system variables to other uses.
    Empty,
}

/// What a command has done on the spare machine.
pub struct Effects {
    pub spare: Machine,
    /// These are not in its memory.
    pub pokes: Vec<(u16, u8)>,
    /// Whether it has ended with a jump, to the line in NEWPPC.
    pub has_jumped: bool,
}

fn spare_machine(memory: &Memory, basic: Basic) -> Option<Machine> {
    let mut spare = workspace::boot(&Rom::genuine())?;
    match basic {
        Basic::Own if !workspace::is_in_order(memory) => return None,
        Basic::Own => spare.memory.poke_all(RAM_START, memory.ram()),
        Basic::Empty => spare.memory.poke_all(SCREEN_START, memory.screen()),
    }
    spare.memory.set_flag(sysvar::IN_128_BASIC, false);
    spare.memory.set_byte(sysvar::ERR_NR, report::OK.wrapping_sub(1));
    // The command loop's calls leave their return address at ERR_SP.
    spare.cpu.sp = spare.memory.word(sysvar::ERR_SP).wrapping_add(2);
    (spare.cpu.pc, spare.cpu.iff1) = (entry::CHECK_LINE, false);
    Some(spare)
}

/// Runs `line`, which has its keywords as bytes, to its end or its first jump. If `wants_value`, it stops
/// at PRINT's first value. PEEK sees `memory` itself, and POKE cannot upset the spare machine.
fn run(memory: &Memory, basic: Basic, line: &[u8], wants_value: bool) -> Result<Effects, Failure> {
    use entry::{ITEM_EVALUATED, LINE_CHECKED, MAIN_4, PEEK_ADDRESS, POKE_BYTE, STMT_RET};
    static STOPS: LazyLock<Watches> = LazyLock::new(|| {
        Watches::at([LINE_CHECKED, MAIN_4, ITEM_EVALUATED, PEEK_ADDRESS, POKE_BYTE, STMT_RET])
    });
    let mut spare = spare_machine(memory, basic).ok_or(Failure::NoBasic)?;
    workspace::set_edit_line(&mut spare, line).map_err(|_| Failure::NoBasic)?;
    let (mut pokes, end) = (Vec::new(), spare.now() + PATIENCE);
    loop {
        let stop = spare.run_to_watch(end - spare.now(), &STOPS).ok_or(Failure::Endless)?;
        let (code, address) = (workspace::report_code(&spare.memory), spare.cpu.bc.get());
        let has_jumped = stop == STMT_RET && spare.memory.byte(sysvar::NSPPC).is_ascii();
        match stop {
            _ if code != report::OK => return Err(Failure::Report(code)),
            // Each of these two instructions is one byte long.
            PEEK_ADDRESS => {
                let poked = pokes.iter().rfind(|(poked, _)| *poked == address);
                spare.cpu.a = poked.map_or(memory.peek_in_basic(address), |&(_, value)| value);
                spare.cpu.pc += 1;
            }
            POKE_BYTE => {
                pokes.push((address, spare.cpu.a));
                spare.cpu.pc += 1;
            }
            _ if has_jumped || stop == MAIN_4 || stop == ITEM_EVALUATED && wants_value => {
                return Ok(Effects { spare, pokes, has_jumped });
            }
            _ => {}
        }
    }
}

pub fn effects_of(memory: &Memory, basic: Basic, command: &[u8]) -> Result<Effects, Failure> {
    run(memory, basic, command, false)
}

/// A number or a string. `expression` has its keywords as bytes, and no hidden numbers.
pub fn evaluate(memory: &Memory, expression: &[u8]) -> Result<Value, Failure> {
    evaluate_in(memory, Basic::Own, expression)
}

pub fn evaluate_in(memory: &Memory, basic: Basic, expression: &[u8]) -> Result<Value, Failure> {
    let line = [&[Keyword::Print.code(), b'('], expression, b")"].concat();
    let memory = run(memory, basic, &line, true)?.spare.memory;
    let top = memory.word(sysvar::STKEND).wrapping_sub(number::SIZE as u16);
    let at = |offset: usize| top.wrapping_add(offset as u16);
    Ok(match memory.flag(sysvar::IS_NUMBER) {
        true => Value::Number(Number(std::array::from_fn(|offset| memory.peek(at(offset))))),
        false => {
            let (start, length) = (memory.peek_word(at(1)), memory.peek_word(at(3)));
            Value::Text(memory.between(start, start.saturating_add(length)).into())
        }
    })
}
