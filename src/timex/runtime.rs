//! The machine code that a converted program carries in line 0. `runtime.asm` is its source.

use crate::basic::charset::NUMBER;
use crate::basic::keyword::Keyword;
use crate::basic::number::Number;
use crate::basic::program::{Line, lines_in, stored_line};
use crate::spectrum::memory::Memory;
use crate::spectrum::sysvar::{self, Byte, Word};

const CODE: &[u8] = include_bytes!("runtime.bin");
const ORIGIN: u16 = 23800;
const JUMP_SIZE: u16 = 3;
/// It fills the line as far as `ORIGIN`, and ends with a TAB code whose parameter is ENTER. LIST stops
/// at that and shows no code, and the ROM's search for DATA passes over it.
const REMARK: &[u8; 26] = b"Timex BASIC. Do LIST 1:\x17\0\r";

/// Where a Timex keeps a program.
pub const PROGRAM_START: u16 = sysvar::TIMEX_PROGRAM_START;
/// The keyword that a check has refused, or 0, and its address or port.
const REFUSED_USE: Byte = Byte(23740);
const REFUSED_AT: Word = Word(23741);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Routine {
    Start,
    OnErrGoTo,
    OnErrContinue,
    OnErrReset,
    Sound,
    Reset,
    Stick,
    Free,
    CheckPeek,
    CheckPoke,
    CheckUsr,
    CheckPort,
    Keyboard,
    Pause,
    Str,
    Screen,
    Restore,
    Bar,
}

const TABLE_SIZE: usize = (Routine::Bar as usize + 1) * JUMP_SIZE as usize;

impl Routine {
    pub fn address(self) -> u16 {
        ORIGIN + self as u16 * JUMP_SIZE
    }

    /// `USR` and its address, as they are stored.
    pub fn call(self) -> Vec<u8> {
        [&[Keyword::Usr.code()][..], &stored_number(self.address())].concat()
    }
}

pub fn is_routine(address: u16) -> bool {
    (ORIGIN..ORIGIN + TABLE_SIZE as u16).contains(&address)
}

pub fn stored_number(number: u16) -> Vec<u8> {
    let hidden = Number::nearest(number.into()).unwrap_or_default();
    [number.to_string().as_bytes(), &[NUMBER], &hidden.0].concat()
}

fn head() -> Vec<u8> {
    let rem = [b':', Keyword::Rem.code()];
    [&[Keyword::Print.code()][..], &Routine::Start.call(), &rem, REMARK].concat()
}

/// For a program whose lines have grown by so many bytes, and whose joystick is this player's.
pub fn line(growth: usize, player: u8) -> Vec<u8> {
    let mut line = stored_line(0, &[&head(), CODE].concat());
    let [low, high] =
        (growth.wrapping_add(line.len()) as u16).wrapping_sub(PROGRAM_START).to_le_bytes();
    let settings = line.len() - CODE.len() + TABLE_SIZE;
    line[settings..settings + 3].copy_from_slice(&[low, high, player]);
    line
}

/// Of the whole line.
pub fn size() -> usize {
    line(0, 1).len()
}

pub fn is_line(line: &Line) -> bool {
    line.number == 0 && line.body.starts_with(&head())
}

/// Whether these are the lines of a converted program.
pub fn is_in(lines: &[u8]) -> bool {
    lines_in(lines).next().is_some_and(|line| is_line(&line))
}

/// The keyword and the address at which a check has stopped the program, if one has.
pub fn refusal(memory: &Memory) -> Option<(Keyword, u16)> {
    let has_moved = memory.word(sysvar::PROG) > ORIGIN;
    let keyword = Keyword::from_code(memory.byte(REFUSED_USE)).filter(|_| has_moved)?;
    Some((keyword, memory.word(REFUSED_AT)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_roms_search_finds_nothing_in_the_code() {
        let sought = [Keyword::Data, Keyword::DefFn, Keyword::Next].map(Keyword::code);
        let is_found = |pair: &[u8]| {
            [b':', Keyword::Then.code()].contains(&pair[0]) && sought.contains(&pair[1])
        };
        assert!(!CODE.contains(&b'\r') && !CODE.windows(2).any(is_found));
    }
}
