//! The memory map.

use super::rom::Rom;
use super::sysvar::{Byte, Flag, Word};

pub const ADDRESS_SPACE: usize = 0x10000;
pub const RAM_START: u16 = 0x4000;
pub const RAM_SIZE: usize = ADDRESS_SPACE - RAM_START as usize;
/// From here up, the ULA does not share the RAM.
pub const UNCONTENDED_RAM_START: u16 = 0x8000;
pub const SCREEN_START: u16 = RAM_START;
pub const ATTRIBUTES_START: u16 = 0x5800;
pub const SCREEN_END: u16 = 0x5B00;
pub const SCREEN_SIZE: usize = (SCREEN_END - SCREEN_START) as usize;
pub const COLUMNS: usize = 32;
pub const ROWS: usize = 24;

pub type Bytes = [u8; ADDRESS_SPACE];

#[inline(always)]
pub fn is_contended(address: u16) -> bool {
    (RAM_START..UNCONTENDED_RAM_START).contains(&address)
}

/// Where a line of pixels starts. The display is stored by third, then line in cell, then row.
pub fn bitmap_address(line: usize) -> usize {
    usize::from(SCREEN_START) | ((line & 0xC0) << 5) | ((line & 7) << 8) | ((line & 0x38) << 2)
}

pub fn attribute_address(line: usize) -> usize {
    usize::from(ATTRIBUTES_START) + line / 8 * COLUMNS
}

#[derive(Clone)]
pub struct Memory(pub(super) Box<Bytes>);

impl Memory {
    pub(super) fn new(rom: &Rom) -> Self {
        let mut bytes = Box::new([0; ADDRESS_SPACE]);
        bytes[..rom.image().len()].copy_from_slice(rom.image());
        Self(bytes)
    }

    pub fn peek(&self, address: u16) -> u8 {
        self.0[usize::from(address)]
    }

    pub fn peek_word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address.wrapping_add(1))])
    }

    /// Writes take no time, and the ROM ignores them.
    pub fn poke(&mut self, address: u16, value: u8) {
        if address >= RAM_START {
            self.0[usize::from(address)] = value;
        }
    }

    pub fn poke_all(&mut self, start: u16, values: &[u8]) {
        for (offset, &value) in values.iter().enumerate() {
            self.poke(start.wrapping_add(offset as u16), value);
        }
    }

    /// The bytes from `start` up to `end`; none if `end` comes first.
    pub fn between(&self, start: u16, end: u16) -> &[u8] {
        &self.0[usize::from(start)..usize::from(end.max(start))]
    }

    pub fn ram(&self) -> &[u8] {
        &self.0[usize::from(RAM_START)..]
    }

    pub fn screen(&self) -> &[u8] {
        self.between(SCREEN_START, SCREEN_END)
    }

    pub fn byte(&self, variable: Byte) -> u8 {
        self.peek(variable.0)
    }

    pub fn word(&self, variable: Word) -> u16 {
        self.peek_word(variable.0)
    }

    pub fn flag(&self, flag: Flag) -> bool {
        self.byte(flag.byte) & flag.mask != 0
    }

    pub fn set_byte(&mut self, variable: Byte, value: u8) {
        self.poke(variable.0, value);
    }

    pub fn set_word(&mut self, variable: Word, value: u16) {
        self.poke_all(variable.0, &value.to_le_bytes());
    }

    pub fn set_flag(&mut self, flag: Flag, set: bool) {
        let others = self.byte(flag.byte) & !flag.mask;
        self.set_byte(flag.byte, if set { others | flag.mask } else { others });
    }
}
