//! The CPU's view of the machine: memory, contention, and when to stop.

use super::hardware::Hardware;
use super::memory::{
    ADDRESS_SPACE, Bytes, RAM_START, SCREEN_END, UNCONTENDED_RAM_START, is_contended,
};
use super::timing::after_contention;
use super::video::ScreenWrites;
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

/// What the bus reaches during one run.
pub(super) struct Board<'a> {
    pub memory: &'a mut Bytes,
    pub hardware: &'a mut Hardware,
    pub watches: &'a Bytes,
    pub deadline: u32,
    /// The time of the last stop at a watch, which must not stop the run again.
    pub watch_taken_at: u32,
    /// `None` while nobody follows the beam.
    pub screen_writes: Option<&'a mut ScreenWrites>,
}

/// Two words, so that it travels in two host registers.
pub(super) struct SpectrumBus<'a, 'b> {
    pub board: &'b mut Board<'a>,
    /// T-states since the frame began.
    pub t: u32,
}

impl SpectrumBus<'_, '_> {
    #[inline(always)]
    fn cycle(&mut self, address: u16, length: u32) {
        if is_contended(address) {
            self.t = after_contention(self.t);
        }
        self.t += length;
    }
}

impl Bus for SpectrumBus<'_, '_> {
    #[inline(always)]
    fn begin_instruction(&mut self, address: u16) -> Option<u8> {
        if self.t >= self.board.deadline {
            std::hint::cold_path();
            return None;
        }
        let marks = self.board.watches[usize::from(address)];
        if marks != 0 {
            std::hint::cold_path();
            if marks & WATCHED != 0
                && std::mem::replace(&mut self.board.watch_taken_at, self.t) != self.t
            {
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
        if address < UNCONTENDED_RAM_START {
            if address < RAM_START {
                std::hint::cold_path();
                self.t += 3;
                return;
            }
            self.t = after_contention(self.t);
            if address < SCREEN_END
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
        // Written as a mask, this lets the compiler drop the work of finding R.
        if address & 0xC000 == RAM_START {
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
    fn halt(&mut self) {
        self.board.deadline = 0;
    }
}
