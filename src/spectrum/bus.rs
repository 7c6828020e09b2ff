//! The CPU's view of the machine: memory, contention, and when to stop.

use super::hardware::Hardware;
use super::memory::{
    ADDRESS_SPACE, Bytes, RAM_START, SCREEN_END, UNCONTENDED_RAM_START, is_contended,
};
use super::timing::after_contention;
use crate::z80::Bus;

const CONTENDED: u8 = 1;
const WATCHED: u8 = 2;

/// The addresses at which a run stops, before the instruction there.
///
/// The same table marks contended addresses, so an ordinary fetch pays for one look-up in all.
#[derive(Clone)]
pub struct Watches(Box<Bytes>);

impl Watches {
    pub fn none() -> Self {
        Self::at([])
    }

    pub fn at(addresses: impl IntoIterator<Item = u16>) -> Self {
        let mut table = Box::new([0; ADDRESS_SPACE]);
        table[RAM_START.into()..UNCONTENDED_RAM_START.into()].fill(CONTENDED);
        for address in addresses {
            table[usize::from(address)] |= WATCHED;
        }
        Self(table)
    }

    pub(super) fn table(&self) -> &Bytes {
        &self.0
    }
}

/// Lives for one run, as a local, so that the clock can stay in a host register.
pub(super) struct SpectrumBus<'a> {
    pub memory: &'a mut Bytes,
    pub hardware: &'a mut Hardware,
    pub watches: &'a Bytes,
    /// T-states since the frame began.
    pub t: u32,
    pub deadline: u32,
    /// The time of the last stop at a watch, which must not stop the run again.
    pub watch_taken_at: &'a mut Option<u32>,
}

impl SpectrumBus<'_> {
    #[inline(always)]
    fn cycle(&mut self, address: u16, length: u32) {
        if is_contended(address) {
            self.t = after_contention(self.t);
        }
        self.t += length;
    }
}

impl Bus for SpectrumBus<'_> {
    #[inline(always)]
    fn begin_instruction(&mut self, address: u16) -> Option<u8> {
        if self.t >= self.deadline {
            return None;
        }
        let marks = self.watches[usize::from(address)];
        if marks != 0 {
            std::hint::cold_path();
            if marks & WATCHED != 0 && self.watch_taken_at.replace(self.t) != Some(self.t) {
                return None;
            }
            if marks & CONTENDED != 0 {
                self.t = after_contention(self.t);
            }
        }
        self.t += 4;
        Some(self.peek(address))
    }

    #[inline(always)]
    fn fetch(&mut self, address: u16) -> u8 {
        self.cycle(address, 4);
        self.peek(address)
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.cycle(address, 3);
        self.peek(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.cycle(address, 3);
        if address < SCREEN_END {
            std::hint::cold_path();
            if address < RAM_START {
                return;
            }
            self.hardware.before_screen_write(self.t, self.memory);
        }
        self.memory[usize::from(address)] = value;
    }

    #[inline(always)]
    fn idle(&mut self, address: u16, t_states: u8) {
        if is_contended(address) {
            for _ in 0..t_states {
                self.t = after_contention(self.t) + 1;
            }
        } else {
            self.t += u32::from(t_states);
        }
    }

    #[inline(always)]
    fn input(&mut self, port: u16) -> u8 {
        let value;
        (value, self.t) = self.hardware.input(self.t, port, self.memory);
        value
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        self.t = self.hardware.output(self.t, port, value);
    }

    fn acknowledge_interrupt(&mut self) -> u8 {
        // The beam is in the top border, so the bus floats high and nothing is contended.
        self.t += 7;
        0xFF
    }

    #[inline(always)]
    fn peek(&self, address: u16) -> u8 {
        self.memory[usize::from(address)]
    }

    #[inline(always)]
    fn halt(&mut self) {
        self.deadline = 0;
    }
}
