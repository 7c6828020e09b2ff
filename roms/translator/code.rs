//! The three pieces of code that are translated, in one space of addresses.

use std::ops::Range;

/// The 128K's ROM 0 is put here, so that its addresses differ from those of the ROM with BASIC.
pub const EDITOR_START: u16 = 0x8000;
/// The paging routines run here, and are a copy of these bytes of ROM 0.
pub const ROUTINES: Range<u16> = 0x5B00..0x5B58;
const ROUTINES_IN_EDITOR: usize = 0x006B;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Piece {
    Basic,
    Routines,
    Editor,
}

impl Piece {
    pub fn at(address: u16) -> Self {
        match address {
            EDITOR_START.. => Self::Editor,
            _ if address < ROUTINES.start => Self::Basic,
            _ => Self::Routines,
        }
    }
}

/// The address as the CPU has it.
pub fn true_address(address: u16) -> u16 {
    address % EDITOR_START
}

pub struct Code {
    pub bytes: Vec<u8>,
    /// Not so where the 128K's ROM 1 differs from the 48K's ROM, so that one translation serves both.
    is_constant: Vec<bool>,
}

impl Code {
    pub fn of(basic_48k: &[u8], basic_128k: &[u8], editor: &[u8]) -> Self {
        let mut code = Self { bytes: vec![0; 0x10004], is_constant: vec![false; 0x10004] };
        let routines = &editor[ROUTINES_IN_EDITOR..][..ROUTINES.len()];
        for (start, bytes, other) in [
            (0, basic_48k, basic_128k),
            (ROUTINES.start, routines, routines),
            (EDITOR_START, editor, editor),
        ] {
            for (at, (byte, other)) in (usize::from(start)..).zip(bytes.iter().zip(other)) {
                (code.bytes[at], code.is_constant[at]) = (*byte, byte == other);
            }
        }
        code
    }

    pub fn is_constant(&self, address: u16, length: u16) -> bool {
        self.is_constant[address.into()..][..length.into()].iter().all(|&is| is)
    }
}
