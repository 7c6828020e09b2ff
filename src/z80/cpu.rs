//! The CPU's state between instructions.

use super::pair::Pair;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InterruptMode {
    #[default]
    Zero = 0,
    One = 1,
    Two = 2,
}

impl InterruptMode {
    pub fn from_number(number: u8) -> Option<Self> {
        [Self::Zero, Self::One, Self::Two].get(usize::from(number)).copied()
    }
}

/// The order of the fields is for speed. No two busy registers share four bytes, or the compiler
/// would read them together, and a host stalls on a read that is wider than the write before it.
#[derive(Clone, Debug, Default)]
#[repr(C)]
pub struct Cpu {
    /// Opcode fetches so far. R is derived from it, and it dates the three marks below, which
    /// therefore need no clearing by the instructions that follow.
    pub(super) fetches: u64,
    pub(super) flags_set_at: Mark,
    pub(super) interrupt_held_at: Mark,
    pub(super) iff2_read_at: Mark,
    pub pc: u16,
    pub bc: Pair,
    pub alt_af: u16,
    pub de: Pair,
    pub ix: Pair,
    pub hl: Pair,
    pub iy: Pair,
    pub sp: u16,
    pub i: u8,
    pub a: u8,
    pub alt_bc: u16,
    pub interrupt_mode: InterruptMode,
    pub f: u8,
    pub alt_de: u16,
    pub iff1: bool,
    pub iff2: bool,
    pub alt_hl: u16,
    /// The internal address latch, also called WZ. BIT n,(HL) leaks it into the flags.
    pub memptr: u16,
    /// While halted, `pc` is the address after the HALT.
    pub halted: bool,
    refresh_offset: u8,
    refresh_top_bit: u8,
}

/// The value of `fetches` when something last happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Mark(pub u64);

impl Default for Mark {
    fn default() -> Self {
        Self(u64::MAX / 2)
    }
}

impl Cpu {
    pub fn at_power_on() -> Self {
        Self { a: 0xFF, f: 0xFF, sp: 0xFFFF, ..Self::default() }
    }

    /// Takes F and the latches from a copy, and what `changed` has a bit for: from bit 0, BC, DE, HL, SP,
    /// the alternate registers, and what DI and EI set.
    #[inline(always)]
    pub(super) fn take_from(&mut self, copy: &Self, changed: u8) {
        macro_rules! take {
            ($($bit:literal: $field:ident),*) => {$(
                if changed >> $bit & 1 != 0 {
                    self.$field = copy.$field;
                }
                debug_assert!(self.$field == copy.$field);
            )*};
        }
        take!(0: bc, 1: de, 2: hl, 3: sp, 4: alt_af, 4: alt_bc, 4: alt_de, 4: alt_hl);
        take!(5: iff1, 5: iff2, 5: interrupt_held_at);
        (self.f, self.memptr, self.flags_set_at) = (copy.f, copy.memptr, copy.flags_set_at);
    }

    /// EI and a lone prefix hold an interrupt off for one more instruction.
    pub fn accepts_interrupt(&self) -> bool {
        self.iff1 && !self.interrupt_is_held()
    }

    /// A count of opcode fetches, which only ever goes up.
    pub fn fetches(&self) -> u64 {
        self.fetches
    }

    /// Accounts for the idle opcode fetches of a halted CPU, which refresh memory.
    pub fn count_halted_fetches(&mut self, count: u64) {
        self.fetches += count;
    }

    #[inline(always)]
    pub fn af(&self) -> u16 {
        u16::from_be_bytes([self.a, self.f])
    }

    #[inline(always)]
    pub fn set_af(&mut self, value: u16) {
        [self.a, self.f] = value.to_be_bytes();
    }

    pub fn r(&self) -> u8 {
        self.refresh_after(self.fetches)
    }

    pub fn set_r(&mut self, value: u8) {
        self.set_refresh_after(self.fetches, value);
    }

    #[inline(always)]
    pub(super) fn refresh_after(&self, fetches: u64) -> u8 {
        (self.refresh_offset.wrapping_add(fetches as u8) & 0x7F) | self.refresh_top_bit
    }

    #[inline(always)]
    pub(super) fn set_refresh_after(&mut self, fetches: u64, value: u8) {
        self.refresh_offset = value.wrapping_sub(fetches as u8);
        self.refresh_top_bit = value & 0x80;
    }

    /// Whether the last instruction computed flags. The Q latch is F if so, and 0 if not.
    pub fn flags_are_fresh(&self) -> bool {
        self.flags_set_at == Mark(self.fetches)
    }

    pub fn set_flags_fresh(&mut self, fresh: bool) {
        self.flags_set_at = self.mark_if(fresh);
    }

    pub fn interrupt_is_held(&self) -> bool {
        self.interrupt_held_at == Mark(self.fetches)
    }

    pub fn set_interrupt_held(&mut self, held: bool) {
        self.interrupt_held_at = self.mark_if(held);
    }

    /// Whether the last instruction was LD A,I or LD A,R.
    pub fn just_read_iff2(&self) -> bool {
        self.iff2_read_at == Mark(self.fetches)
    }

    pub fn set_just_read_iff2(&mut self, read: bool) {
        self.iff2_read_at = self.mark_if(read);
    }

    fn mark_if(&self, happened: bool) -> Mark {
        if happened { Mark(self.fetches) } else { Mark::default() }
    }
}
