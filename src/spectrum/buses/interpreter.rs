//! The interpreter's bus: memory, contention, and when to stop.

use crate::spectrum::display::video::ScreenWrites;
use crate::spectrum::hardware::Hardware;
use crate::spectrum::memory::{
    Bytes, PAGE_SIZE, Page, Paging, RAM_START, SCREEN_SIZE, UNCONTENDED_RAM_START, page_of,
};
use crate::spectrum::model::DELAYS_48;
use crate::spectrum::timing::Delays;
use crate::z80::Bus;

/// In T-states.
const SHORTEST_INSTRUCTION: u32 = 4;

/// What the bus reaches during one run. A run ends when the paging is to change.
pub struct Board<'a> {
    pub memory: &'a mut Bytes,
    pub hardware: &'a mut Hardware,
    pub watches: &'a Bytes,
    /// The marks in `watches` at which the run ends.
    pub stop_marks: u8,
    pub start: u32,
    /// When the run ends, and when its current stretch does.
    pub end: u32,
    pub deadline: u32,
    /// `None` while nobody follows the beam.
    pub screen_writes: Option<&'a mut ScreenWrites>,
    pub map: Map<'a>,
}

/// Paging and contention for the 128K.
pub struct Map<'a> {
    pub paging: Paging,
    pub rom: &'a Page,
    pub delays: &'a Delays,
    /// A bit for each page.
    pub contended_pages: u8,
    /// The screen that is shown, if the CPU cannot see it.
    pub hidden_screen: Option<&'a Page>,
}

/// The CPU is compiled once for each kind of bus. A plain number, so that it can be a const parameter.
pub type BusKind = u8;
/// For a 48K's usual case, which it leaves at the first sign of any other: the code and the refresh
/// address are uncontended, and nobody follows the beam.
pub const LEAN: BusKind = 0;
/// For any code on a 48K.
pub const FULL: BusKind = 1;
/// For the other models.
pub const PAGED: BusKind = 2;

/// Two words, so that it travels in two host registers.
pub struct SpectrumBus<'a, 'b, const KIND: BusKind> {
    pub board: &'b mut Board<'a>,
    /// T-states since the frame began.
    pub t: u32,
}

impl<const KIND: BusKind> SpectrumBus<'_, '_, KIND> {
    #[inline(always)]
    fn is_contended(&self, address: u16) -> bool {
        match KIND {
            PAGED => self.board.map.contended_pages >> page_of(address) & 1 != 0,
            _ => (RAM_START..UNCONTENDED_RAM_START).contains(&address),
        }
    }

    #[inline(always)]
    fn is_code_contended(&self, address: u16) -> bool {
        KIND != LEAN && self.is_contended(address)
    }

    #[inline(always)]
    fn cycle(&mut self, is_contended: bool, length: u32) {
        if is_contended {
            self.t = if KIND == PAGED { self.board.map.delays } else { &DELAYS_48 }.after(self.t);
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

    /// Called once the write's time has been counted, and before it is made.
    #[inline(always)]
    fn note_if_on_screen(&mut self, address: u16) {
        let (offset, paging) = (usize::from(address) % PAGE_SIZE, self.board.map.paging);
        if offset < SCREEN_SIZE
            && let Some(writes) = &mut self.board.screen_writes
            && if KIND == PAGED {
                paging.banks()[page_of(address) - 1] == paging.screen_bank()
            } else {
                page_of(address) == 1
            }
        {
            std::hint::cold_path();
            writes.note(self.t, offset as u16, self.board.memory[usize::from(address)]);
        }
    }

    #[inline(always)]
    fn after_port_access(&mut self) {
        if KIND == PAGED && self.board.hardware.paging_to_come.is_some() {
            self.end_run();
        }
    }
}

impl<const KIND: BusKind> Bus for SpectrumBus<'_, '_, KIND> {
    #[inline(always)]
    fn begin_stretch(&mut self, most_instructions: u32) -> bool {
        // A stretch that stops early has met a watch, or code that is for another bus.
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
        if marks & self.board.stop_marks != 0 {
            std::hint::cold_path();
            // A run that starts at a watch is going on from it.
            if KIND == LEAN || self.t != self.board.start {
                return None;
            }
        }
        self.cycle(self.is_code_contended(address), 4);
        Some(self.peek(address))
    }

    #[inline(always)]
    fn fetch(&mut self, address: u16) -> u8 {
        self.cycle(self.is_code_contended(address), 4);
        self.peek(address)
    }

    #[inline(always)]
    fn read_operand(&mut self, address: u16) -> u8 {
        self.cycle(self.is_code_contended(address), 3);
        self.peek(address)
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.cycle(self.is_contended(address), 3);
        self.peek(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        if address < RAM_START {
            std::hint::cold_path();
            self.t += 3;
            return;
        }
        let is_contended = self.is_contended(address);
        self.cycle(is_contended, 3);
        if KIND == PAGED || KIND == FULL && is_contended {
            self.note_if_on_screen(address);
        }
        self.board.memory[usize::from(address)] = value;
        if KIND == PAGED {
            self.board.memory[usize::from(address ^ self.board.map.paging.mirror(address))] = value;
        }
    }

    #[inline(always)]
    fn idle(&mut self, address: u16, t_states: u8) {
        self.internal_cycles(self.is_contended(address), t_states);
    }

    #[inline(always)]
    fn idle_after_code(&mut self, address: u16, t_states: u8) {
        // Without the low byte, the compiler can drop the work of finding R.
        self.internal_cycles(self.is_code_contended(address >> 8 << 8), t_states);
    }

    #[inline(always)]
    fn input(&mut self, port: u16) -> u8 {
        let value;
        (value, self.t) = self.board.input(self.t, port);
        self.after_port_access();
        value
    }

    #[inline(always)]
    fn can_repeat_input(&self, port: u16, refresh_page: u8) -> bool {
        self.board.hardware.awaits_edge_at(port) && !self.is_contended(u16::from(refresh_page) << 8)
    }

    #[inline(always)]
    fn is_plain_code(&self, address: u16) -> bool {
        self.board.watches[usize::from(address)] & self.board.stop_marks == 0
            && !self.is_code_contended(address)
            && !self.is_code_contended(address.wrapping_add(2))
    }

    #[inline(always)]
    fn pass_time(&mut self, length: u32, most: u8) -> u8 {
        let rounds = (self.board.end.saturating_sub(self.t) / length).min(most.into());
        self.t += rounds * length;
        rounds as u8
    }

    #[inline(always)]
    fn repeat_input(&mut self, port: u16, gap: u32, most: u8) -> u8 {
        let (is_contended, until) = (self.is_contended(port), self.board.end.saturating_sub(gap));
        let count;
        (count, self.t) = self.board.hardware.repeat_input(self.t..until, is_contended, gap, most);
        count
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        self.t = self.board.hardware.output(self.t, port, self.is_contended(port), value);
        self.after_port_access();
    }

    fn acknowledge_interrupt(&mut self) -> u8 {
        // The beam is in the top border, so the bus floats high and nothing is contended.
        self.t += 7;
        0xFF
    }

    #[inline(always)]
    fn peek(&self, address: u16) -> u8 {
        match KIND {
            PAGED if address < RAM_START => self.board.map.rom[usize::from(address)],
            _ => self.board.memory[usize::from(address)],
        }
    }

    #[inline(always)]
    fn end_run(&mut self) {
        (self.board.end, self.board.deadline) = (0, 0);
    }
}

impl Board<'_> {
    /// The byte read, and the time when the cycle ends.
    #[inline(never)]
    fn input(&mut self, t: u32, port: u16) -> (u8, u32) {
        let Map { paging, hidden_screen, contended_pages, .. } = self.map;
        let screen = || match (hidden_screen, paging.start_of(paging.screen_bank())) {
            (Some(hidden), _) => &hidden[..],
            (None, start) => &self.memory[start.unwrap_or_default()..],
        };
        self.hardware.input(t, port, contended_pages >> page_of(port) & 1 != 0, screen)
    }
}
