//! The memory map.

use super::model::Model;
use super::rom::sysvar::{Byte, Flag, Word};
use super::rom::{self, Rom};
use std::sync::Arc;

pub const ADDRESS_SPACE: usize = 0x10000;
pub const RAM_START: u16 = 0x4000;
pub const RAM_SIZE: usize = ADDRESS_SPACE - RAM_START as usize;
/// From here up, the ULA does not share the RAM.
pub const UNCONTENDED_RAM_START: u16 = 0x8000;
pub const SCREEN_START: u16 = RAM_START;
pub const SCREEN_SIZE: usize = 0x1B00;
pub(super) const SCREEN_END: u16 = SCREEN_START + SCREEN_SIZE as u16;
pub const COLUMNS: usize = 32;
pub const ROWS: usize = 24;
/// A quarter of the address space is a page, and a 128K has a choice of banks for the last.
pub const PAGE_SIZE: usize = 0x4000;
const ATTRIBUTES_OFFSET: usize = 0x1800;
const USUAL_SCREEN_BANK: u8 = 5;
const SECOND_SCREEN_BANK: u8 = 7;

/// The spare byte lets a word be read anywhere with no check of bounds.
pub(super) type Bytes = [u8; ADDRESS_SPACE + 1];
pub type Page = [u8; PAGE_SIZE];

/// Where a line of pixels starts in a screen, which is stored by third, then line in cell, then row.
#[inline]
pub fn bitmap_offset(line: usize) -> usize {
    ((line & 0xC0) << 5) | ((line & 7) << 8) | ((line & 0x38) << 2)
}

#[inline]
pub fn attribute_offset(line: usize) -> usize {
    ATTRIBUTES_OFFSET + line / 8 * COLUMNS
}

#[inline(always)]
pub(super) fn page_of(address: u16) -> usize {
    usize::from(address) / PAGE_SIZE
}

/// The 128K's latch at port 7FFD.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Paging(pub u8);

impl Paging {
    /// As programs write it.
    pub const PORT: u16 = 0x7FFD;
    const BANK: u8 = 7;
    const SECOND_SCREEN: u8 = 1 << 3;
    const BASIC_ROM: u8 = 1 << 4;
    const LOCKED: u8 = 1 << 5;
    /// The paging that lays a 128K out as a 48K.
    pub const OF_48K: Self = Self(Self::BASIC_ROM | Self::LOCKED);
    /// The same, for a program that is free to page.
    pub(super) const UNLOCKED_48K: Self = Self(Self::BASIC_ROM);

    /// The banks at 4000, 8000 and C000.
    pub fn banks(self) -> [u8; 3] {
        [USUAL_SCREEN_BANK, 2, self.0 & Self::BANK]
    }

    pub fn with_bank(self, bank: u8) -> Self {
        Self(self.0 & !Self::BANK | bank)
    }

    #[inline(always)]
    pub fn has_editor_rom(self) -> bool {
        self.0 & Self::BASIC_ROM == 0
    }

    pub fn is_locked(self) -> bool {
        self.0 & Self::LOCKED != 0
    }

    /// Whether it uses a bank or a screen other than a 48K's.
    pub fn uses_more_memory(self) -> bool {
        self.0 & (Self::BANK | Self::SECOND_SCREEN) != 0
    }

    /// Whether `other` has the same banks and screen.
    pub(super) fn has_ram_of(self, other: Self) -> bool {
        !Self(self.0 ^ other.0).uses_more_memory()
    }

    pub(super) fn screen_bank(self) -> u8 {
        if self.0 & Self::SECOND_SCREEN == 0 { USUAL_SCREEN_BANK } else { SECOND_SCREEN_BANK }
    }

    /// The first address at which a bank can be seen, if it is paged in.
    pub(super) fn start_of(self, bank: u8) -> Option<usize> {
        self.banks().iter().position(|&each| each == bank).map(|index| (index + 1) * PAGE_SIZE)
    }

    /// Where a bank is paged in twice, what turns an address in one place into the other. Otherwise 0.
    #[inline(always)]
    pub(super) fn mirror(self, address: u16) -> u16 {
        let [low, middle, top] = self.banks();
        match page_of(address) {
            1 | 3 if top == low => 0x8000,
            2 | 3 if top == middle => 0x4000,
            _ => 0,
        }
    }

    /// A bit for each page that the ULA shares, which is those with an odd bank.
    pub(super) fn contended_pages(self) -> u8 {
        0b0010 | (self.0 & 1) << 3
    }
}

/// What the CPU sees is one row of bytes, so that it pays nothing for paging until it pages.
#[derive(Clone)]
pub struct Memory {
    /// The ROM here is always the one with BASIC in it.
    pub(super) bytes: Box<Bytes>,
    /// A 128K's banks. For one that is paged in, `bytes` has the true copy.
    pub(super) banks: Vec<Arc<Page>>,
    pub(super) paging: Paging,
}

impl Memory {
    pub(super) fn new(model: Model, rom: &Rom) -> Self {
        let mut bytes = Box::new([0; _]);
        bytes[..rom::SIZE].copy_from_slice(rom.image());
        match model.parts().has_paging {
            true => {
                // Each is copied when it is first written.
                let empty = Arc::new([0; PAGE_SIZE]);
                Self { bytes, banks: vec![empty; 8], paging: Paging::default() }
            }
            false => Self { bytes, banks: Vec::new(), paging: Paging::OF_48K },
        }
    }

    pub fn paging(&self) -> Paging {
        self.paging
    }

    /// Changes the paging, even if it is locked. A 48K has nothing to page.
    pub fn page(&mut self, paging: Paging) {
        const TOP: usize = 3 * PAGE_SIZE;
        let ([.., old], [.., new]) = (self.paging.banks(), paging.banks());
        if self.banks.is_empty() {
            return;
        } else if old != new {
            Arc::make_mut(&mut self.banks[usize::from(old)])
                .copy_from_slice(&self.bytes[TOP..ADDRESS_SPACE]);
            match self.paging.start_of(new) {
                Some(start) => self.bytes.copy_within(start..start + PAGE_SIZE, TOP),
                None => {
                    self.bytes[TOP..ADDRESS_SPACE].copy_from_slice(&*self.banks[usize::from(new)])
                }
            }
        }
        self.paging = paging;
    }

    /// In the order of their addresses on a 48K, and of their numbers on a 128K.
    pub fn bank_numbers(&self) -> Vec<u8> {
        if self.banks.is_empty() { self.paging.banks().into() } else { (0..8).collect() }
    }

    /// Empty if the machine has no such bank.
    pub fn bank(&self, bank: u8) -> &[u8] {
        match self.paging.start_of(bank) {
            Some(start) => &self.bytes[start..start + PAGE_SIZE],
            None => self.banks.get(usize::from(bank)).map_or(&[], |bank| &bank[..]),
        }
    }

    /// Puts `values` at `offset` in a bank, if the machine has it.
    pub fn write_to_bank(&mut self, bank: u8, offset: usize, values: &[u8]) {
        let values = &values[..values.len().min(PAGE_SIZE - offset)];
        if let Some(start) = self.paging.start_of(bank) {
            self.poke_all((start + offset) as u16, values);
        } else if let Some(bank) = self.banks.get_mut(usize::from(bank)) {
            Arc::make_mut(bank)[offset..offset + values.len()].copy_from_slice(values);
        }
    }

    pub fn peek(&self, address: u16) -> u8 {
        match rom::EDITOR_128.get(usize::from(address)) {
            Some(&byte) if self.paging.has_editor_rom() => byte,
            _ => self.bytes[usize::from(address)],
        }
    }

    /// The same, but from the ROM that has BASIC, whichever is paged in.
    pub fn peek_in_basic(&self, address: u16) -> u8 {
        self.bytes[usize::from(address)]
    }

    pub fn peek_word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address.wrapping_add(1))])
    }

    /// Writes take no time, and the ROM ignores them.
    pub fn poke(&mut self, address: u16, value: u8) {
        if address >= RAM_START {
            self.bytes[usize::from(address)] = value;
            self.bytes[usize::from(address ^ self.paging.mirror(address))] = value;
        }
    }

    pub fn poke_all(&mut self, start: u16, values: &[u8]) {
        for (offset, &value) in values.iter().enumerate() {
            self.poke(start.wrapping_add(offset as u16), value);
        }
    }

    /// The bytes from `start` up to `end`; none if `end` comes first.
    pub fn between(&self, start: u16, end: u16) -> &[u8] {
        &self.bytes[usize::from(start)..usize::from(end.max(start))]
    }

    pub fn ram(&self) -> &[u8] {
        &self.bytes[usize::from(RAM_START)..ADDRESS_SPACE]
    }

    /// The screen that is being shown.
    pub fn screen(&self) -> &[u8] {
        &self.bank(self.paging.screen_bank())[..SCREEN_SIZE]
    }

    /// The same, if it is paged in. Writes do not reach its mirror.
    pub(super) fn screen_mut(&mut self) -> Option<&mut [u8]> {
        self.paging
            .start_of(self.paging.screen_bank())
            .map(|start| &mut self.bytes[start..start + SCREEN_SIZE])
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

/// An address as people write one: in decimal, or in hex after `0x` or `$`.
pub fn address_in(text: &str) -> Option<u16> {
    match ["0x", "0X", "$"].into_iter().find_map(|prefix| text.strip_prefix(prefix)) {
        Some(hex) => u16::from_str_radix(hex, 16).ok(),
        None => text.parse().ok(),
    }
}
