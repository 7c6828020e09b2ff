//! Has the ROM work out an expression, or run a command, on a spare 48K with a copy of the memory.

use super::keyword::Keyword;
use super::number::{self, Number};
use super::variables::Value;
use super::workspace;
use crate::spectrum::memory::{Memory, RAM_START};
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

/// Runs `line`, which has its keywords as bytes, to its end or to PRINT's first value.
fn run(memory: &Memory, line: &[u8]) -> Result<Machine, Failure> {
    static STOPS: LazyLock<Watches> =
        LazyLock::new(|| Watches::at([entry::LINE_CHECKED, entry::MAIN_4, entry::ITEM_EVALUATED]));
    let spare = workspace::boot(&Rom::genuine()).filter(|_| workspace::is_in_order(memory));
    let mut spare = spare.ok_or(Failure::NoBasic)?;
    spare.memory.poke_all(RAM_START, memory.ram());
    spare.memory.set_flag(sysvar::IN_128_BASIC, false);
    spare.memory.set_byte(sysvar::ERR_NR, report::OK.wrapping_sub(1));
    // The command loop's calls leave their return address at ERR_SP.
    spare.cpu.sp = memory.word(sysvar::ERR_SP).wrapping_add(2);
    (spare.cpu.pc, spare.cpu.iff1) = (entry::CHECK_LINE, false);
    workspace::set_edit_line(&mut spare, line).map_err(|_| Failure::NoBasic)?;
    loop {
        let stop = spare.run_to_watch(PATIENCE, &STOPS).ok_or(Failure::Endless)?;
        match workspace::report_code(&spare.memory) {
            report::OK if stop == entry::LINE_CHECKED => {}
            report::OK => return Ok(spare),
            code => return Err(Failure::Report(code)),
        }
    }
}

/// A number or a string. `expression` has its keywords as bytes, and no hidden numbers.
pub fn evaluate(memory: &Memory, expression: &[u8]) -> Result<Value, Failure> {
    let memory = run(memory, &[&[Keyword::Print.code(), b'('], expression, b")"].concat())?.memory;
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

/// The variables area as a command such as LET would leave it.
pub fn variables_after(memory: &Memory, command: &[u8]) -> Result<Vec<u8>, Failure> {
    Ok(workspace::variables(&run(memory, command)?.memory).into())
}
