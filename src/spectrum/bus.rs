//! The CPU's view of the machine: memory, contention, and when to stop.

use super::hardware::Hardware;
use super::memory::{
    ADDRESS_SPACE, Bytes, RAM_START, SCREEN_END, UNCONTENDED_RAM_START, is_contended,
};
use super::timing::after_contention;
use super::video::ScreenWrites;
use crate::z80::Bus;
use std::sync::LazyLock;

/// Some byte of an instruction that starts here may be contended.
const SLOW_CODE: u8 = 1;
const WATCHED: u8 = 2;
/// In bytes.
const LONGEST_INSTRUCTION: u16 = 4;
/// In T-states.
const SHORTEST_INSTRUCTION: u32 = 4;

/// The addresses at which a run stops, before the instruction there.
///
/// The same table marks contended code, so an ordinary fetch pays for one look-up in all.
#[derive(Clone)]
pub struct Watches(Box<Bytes>);

impl Watches {
    pub fn none() -> &'static Self {
        static NONE: LazyLock<Watches> = LazyLock::new(|| Watches::at([]));
        &NONE
    }

    pub fn at(addresses: impl IntoIterator<Item = u16>) -> Self {
        let mut table = Box::new([0; ADDRESS_SPACE]);
        let first_slow = RAM_START + 1 - LONGEST_INSTRUCTION;
        table[first_slow.into()..UNCONTENDED_RAM_START.into()].fill(SLOW_CODE);
        for address in addresses {
            table[usize::from(address)] |= WATCHED;
        }
        Self(table)
    }

    pub(super) fn is_watched(&self, address: u16) -> bool {
        self.0[usize::from(address)] & WATCHED != 0
    }

    pub(super) fn is_slow_code(&self, address: u16) -> bool {
        self.0[usize::from(address)] & SLOW_CODE != 0
    }

    pub(super) fn table(&self) -> &Bytes {
        &self.0
    }
}

/// What the bus reaches during one run.
pub(super) struct Board<'a> {
    pub memory: &'a mut Bytes,
    pub hardware: &'a mut Hardware,
    pub watches: &'a Bytes,
    pub start: u32,
    /// When the run ends, and when the stretch of it that is in hand does.
    pub end: u32,
    pub deadline: u32,
    /// `None` while nobody follows the beam.
    pub screen_writes: Option<&'a mut ScreenWrites>,
}

/// The bus for any code.
pub(super) const FULL: bool = true;
/// The bus for the usual case, which it leaves at the first sign of any other: the code and the
/// refresh address are uncontended, and nobody follows the beam.
pub(super) const LEAN: bool = false;

/// Two words, so that it travels in two host registers.
pub(super) struct SpectrumBus<'a, 'b, const IS_FULL: bool> {
    pub board: &'b mut Board<'a>,
    /// T-states since the frame began.
    pub t: u32,
}

impl<const IS_FULL: bool> SpectrumBus<'_, '_, IS_FULL> {
    #[inline(always)]
    fn cycle(&mut self, is_contended: bool, length: u32) {
        if is_contended {
            self.t = after_contention(self.t);
        }
        self.t += length;
    }

    #[inline(always)]
    fn internal_cycles(&mut self, is_contended: bool, t_states: u8) {
        if is_contended {
            (0..t_states).for_each(|_| self.cycle(true, 1));
        } else {
            self.t += u32::from(t_states);
        }
    }
}

impl<const IS_FULL: bool> Bus for SpectrumBus<'_, '_, IS_FULL> {
    #[inline(always)]
    fn begin_stretch(&mut self, most_instructions: u32) -> bool {
        // A stretch that stops early has met a watch, or code that is for the other bus.
        let goes_on = (self.board.deadline..self.board.end).contains(&self.t);
        self.board.deadline = self.board.end.min(self.t + most_instructions * SHORTEST_INSTRUCTION);
        goes_on
    }

    #[inline(always)]
    fn begin_instruction(&mut self, address: u16) -> Option<u8> {
        if self.t >= self.board.deadline {
            std::hint::cold_path();
            return None;
        }
        let marks = self.board.watches[usize::from(address)];
        if marks != 0 {
            std::hint::cold_path();
            // A run that starts at a watch is going on from it.
            if !IS_FULL || marks & WATCHED != 0 && self.t != self.board.start {
                return None;
            }
            self.cycle(is_contended(address), 0);
        }
        self.t += 4;
        Some(self.peek(address))
    }

    #[inline(always)]
    fn fetch(&mut self, address: u16) -> u8 {
        self.cycle(IS_FULL && is_contended(address), 4);
        self.peek(address)
    }

    #[inline(always)]
    fn read_operand(&mut self, address: u16) -> u8 {
        self.cycle(IS_FULL && is_contended(address), 3);
        self.peek(address)
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.cycle(is_contended(address), 3);
        self.peek(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        if address < UNCONTENDED_RAM_START {
            if address < RAM_START {
                std::hint::cold_path();
                self.t += 3;
                return;
            }
            self.t = after_contention(self.t);
            if IS_FULL
                && address < SCREEN_END
                && let Some(writes) = &mut self.board.screen_writes
            {
                std::hint::cold_path();
                writes.note(self.t + 3, address, self.board.memory[usize::from(address)]);
            }
        }
        self.t += 3;
        self.board.memory[usize::from(address)] = value;
    }

    #[inline(always)]
    fn idle(&mut self, address: u16, t_states: u8) {
        self.internal_cycles(is_contended(address), t_states);
    }

    #[inline(always)]
    fn idle_after_code(&mut self, address: u16, t_states: u8) {
        // Without the low byte, the compiler can drop the work of finding R.
        self.internal_cycles(IS_FULL && is_contended(address >> 8 << 8), t_states);
    }

    #[inline(always)]
    fn input(&mut self, port: u16) -> u8 {
        let value;
        (value, self.t) = self.board.hardware.input(self.t, port, self.board.memory);
        value
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        self.t = self.board.hardware.output(self.t, port, value);
    }

    fn acknowledge_interrupt(&mut self) -> u8 {
        // The beam is in the top border, so the bus floats high and nothing is contended.
        self.t += 7;
        0xFF
    }

    #[inline(always)]
    fn peek(&self, address: u16) -> u8 {
        self.board.memory[usize::from(address)]
    }

    #[inline(always)]
    fn end_run(&mut self) {
        (self.board.end, self.board.deadline) = (0, 0);
    }
}
