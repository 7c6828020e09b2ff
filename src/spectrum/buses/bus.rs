//! The machine cycles: memory, contention, and when to stop.

use super::board::Board;
use crate::spectrum::contention::Clock;
use crate::spectrum::memory::{Bytes, RAM_START, SCREEN_END, UNCONTENDED_RAM_START};
use crate::spectrum::rom;
use crate::z80::{ACCESS, Bus, FETCH};

const LAST_IN_LOWER_RAM: u16 = UNCONTENDED_RAM_START - 1;

/// The CPU is compiled once for each kind of bus. A plain number, so that it can be a const parameter.
pub type BusKind = u8;
/// For any code.
pub const GENERAL: BusKind = 0;
/// For the usual case: the code, the refresh address and the top page are uncontended, the ROM is the one
/// with BASIC, and every write to RAM is plain.
pub const LEAN: BusKind = 1;
/// For translated code: in the ROM with BASIC, in the 128K's ROM 0, and in the routines that it copies to
/// RAM. The code is constant, the refresh address and the top page are uncontended, and the stack stays in
/// `Board::stack_room`.
pub const BASIC: BusKind = 2;
pub const EDITOR: BusKind = 3;
pub const ROUTINES: BusKind = 4;

/// How a bus holds the memory and the board. The interpreter has one host register for both. Translated
/// code has two, so that the compiler can see that a write to the memory changes nothing else.
pub trait Wiring<'a> {
    fn parts(&self) -> (&Bytes, &Board<'a>);
    fn parts_mut(&mut self) -> (&mut Bytes, &mut Board<'a>);
}

impl<'a> Wiring<'a> for (&mut Bytes, &mut Board<'a>) {
    #[inline(always)]
    fn parts(&self) -> (&Bytes, &Board<'a>) {
        (self.0, self.1)
    }

    #[inline(always)]
    fn parts_mut(&mut self) -> (&mut Bytes, &mut Board<'a>) {
        (self.0, self.1)
    }
}

pub struct SpectrumBus<W, const KIND: BusKind> {
    pub wiring: W,
    pub t: Clock,
}

impl<'a, W: Wiring<'a>, const KIND: BusKind> SpectrumBus<W, KIND> {
    #[inline(always)]
    pub fn board<'b>(&'b self) -> &'b Board<'a> {
        self.wiring.parts().1
    }

    #[inline(always)]
    fn memory<'b>(&'b mut self) -> &'b mut Bytes
    where
        'a: 'b,
    {
        self.wiring.parts_mut().0
    }

    #[inline(always)]
    fn is_contended(&self, address: u16) -> bool {
        match KIND {
            GENERAL => self.board().is_contended(address),
            LEAN | ROUTINES => address as i16 > self.board().last_uncontended,
            // Most of these addresses are constant. A test for the border would cost what it saved.
            _ => address as i16 >= RAM_START as i16,
        }
    }

    #[inline(always)]
    fn is_code_contended(&self, address: u16) -> bool {
        matches!(KIND, GENERAL | ROUTINES) && self.is_contended(address)
    }

    #[inline(always)]
    fn is_marked(&self, address: u16) -> bool {
        self.board().marks[usize::from(address)] & self.board().stop_marks != 0
    }

    #[inline(always)]
    fn is_plain_write(&self, address: u16) -> bool {
        match KIND {
            GENERAL => u32::from(address) >= self.board().first_plain_write,
            LEAN => address >= RAM_START,
            _ => address >= SCREEN_END,
        }
    }

    #[inline(always)]
    fn cycle(&mut self, is_contended: bool, length: u32) {
        if is_contended {
            self.t.wait(self.wiring.parts().1.delays);
        }
        self.t.add(length);
    }

    #[inline(always)]
    fn internal_cycles(&mut self, is_contended: bool, t_states: u8) {
        if is_contended {
            self.t.idle(self.wiring.parts().1.delays, t_states);
        } else {
            self.t.add(t_states.into());
        }
    }

    #[inline(always)]
    fn code(&mut self, address: u16, length: u32) -> u8 {
        self.cycle(self.is_code_contended(address), length);
        match KIND {
            BASIC => rom::GENUINE[usize::from(address) % rom::SIZE],
            EDITOR => rom::EDITOR_128[usize::from(address) % rom::SIZE],
            ROUTINES => rom::EDITOR_128[rom::original_of_routine(address)],
            _ => self.peek(address),
        }
    }

    /// Counts both cycles of a word, if its bytes are alike and in plain RAM. Otherwise they are taken
    /// one by one.
    #[inline(always)]
    fn take_word_at_once(&mut self, address: u16, is_stack: bool) -> bool {
        let is_low = matches!(address, SCREEN_END..LAST_IN_LOWER_RAM);
        let is_contended = match KIND {
            BASIC | EDITOR | ROUTINES if is_stack => {
                debug_assert!(self.board().stack_room.contains(&address.into()));
                debug_assert!(self.board().stack_room.contains(&(u32::from(address) + 1)));
                self.board().is_stack_contended
            }
            BASIC | EDITOR | ROUTINES if is_low => self.is_contended(address),
            LEAN if (address as i16) < -1 => false,
            _ => return false,
        };
        if is_contended {
            if is_stack {
                std::hint::cold_path();
            }
            self.cycle(true, ACCESS);
            self.cycle(true, ACCESS);
        } else {
            self.t.add(2 * ACCESS);
        }
        true
    }

    #[inline(always)]
    fn bytes_at<'b>(&'b mut self, address: u16) -> &'b mut [u8; 2]
    where
        'a: 'b,
    {
        let (_, rest) = self.memory().split_at_mut(address.into());
        rest.first_chunk_mut().expect("the memory has a spare byte")
    }

    #[inline(always)]
    fn word(&mut self, address: u16, is_stack: bool) -> u16 {
        match self.take_word_at_once(address, is_stack) {
            true => u16::from_le_bytes(*self.bytes_at(address)),
            false => u16::from_le_bytes([self.read(address), self.read(address.wrapping_add(1))]),
        }
    }

    /// The stack's high byte is written first.
    #[inline(always)]
    fn set_word(&mut self, address: u16, value: u16, is_stack: bool) {
        let (above, [low, high]) = (address.wrapping_add(1), value.to_le_bytes());
        if self.take_word_at_once(address, is_stack) {
            *self.bytes_at(address) = value.to_le_bytes();
        } else if is_stack {
            self.write(above, high);
            self.write(address, low);
        } else {
            self.write(address, low);
            self.write(above, high);
        }
    }
}

impl<'a, W: Wiring<'a>, const KIND: BusKind> Bus for SpectrumBus<W, KIND> {
    const IS_CODE_KNOWN: bool = !matches!(KIND, GENERAL | LEAN);

    #[inline(always)]
    fn begin_stretch(&mut self, most_instructions: u32) -> bool {
        // A stretch that stops early has met a watch, or code that is for another bus.
        let goes_on = self.board().deadline <= self.t && self.t < self.board().end;
        self.wiring.parts_mut().1.deadline =
            self.board().end.min(self.t.plus(most_instructions * FETCH));
        goes_on
    }

    #[inline(always)]
    fn begin_instruction(&mut self, address: u16) -> bool {
        self.has_time() && !self.is_marked(address)
    }

    #[inline(always)]
    fn has_time(&self) -> bool {
        self.t.0 < self.board().deadline.0
    }

    #[inline(always)]
    fn is_sure_not_to_stop_at(&self, address: u16) -> bool {
        if KIND == LEAN { address > self.board().last_marked } else { !self.is_marked(address) }
    }

    #[inline(always)]
    fn fetch(&mut self, address: u16) -> u8 {
        self.code(address, FETCH)
    }

    #[inline(always)]
    fn read_operand(&mut self, address: u16) -> u8 {
        self.code(address, ACCESS)
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.cycle(self.is_contended(address), ACCESS);
        self.peek(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.cycle(self.is_contended(address), ACCESS);
        if self.is_plain_write(address) {
            self.memory()[usize::from(address)] = value;
            return;
        }
        std::hint::cold_path();
        let (memory, board) = self.wiring.parts_mut();
        match KIND {
            GENERAL => board.write_with_care(memory, self.t, address, value),
            LEAN => {}
            _ => board.call_write_with_care(memory, self.t, address, value),
        }
    }

    #[inline(always)]
    fn read_word(&mut self, address: u16) -> u16 {
        self.word(address, false)
    }

    #[inline(always)]
    fn write_word(&mut self, address: u16, value: u16) {
        self.set_word(address, value, false);
    }

    #[inline(always)]
    fn read_stack(&mut self, address: u16) -> u16 {
        self.word(address, true)
    }

    #[inline(always)]
    fn write_stack(&mut self, address: u16, value: u16) {
        self.set_word(address, value, true);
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
        let (memory, board) = self.wiring.parts_mut();
        let value;
        (value, self.t) = board.input(memory, self.t, port);
        value
    }

    #[inline(always)]
    fn can_repeat_input(&self, port: u16) -> bool {
        self.board().hardware.awaits_edge_at(port)
    }

    #[inline(always)]
    fn is_plain_code(&self, address: u16, refresh_page: u8) -> bool {
        !self.is_marked(address)
            && !self.is_code_contended(address)
            && !self.is_code_contended(address.wrapping_add(2))
            && !self.is_code_contended(u16::from(refresh_page) << 8)
    }

    #[inline(always)]
    fn pass_time(&mut self, length: u32, most: u8) -> u8 {
        let rounds = (self.board().end.0.saturating_sub(self.t.0) as u32 / length).min(most.into());
        self.t.add(rounds * length);
        rounds as u8
    }

    #[inline(always)]
    fn repeat_input(&mut self, port: u16, gap: u32, most: u8) -> u8 {
        let count;
        (count, self.t) = self.wiring.parts_mut().1.repeat_input(self.t, port, gap, most);
        count
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        self.t = self.wiring.parts_mut().1.output(self.t, port, value, KIND == ROUTINES);
    }

    fn acknowledge_interrupt(&mut self) -> u8 {
        // The beam is in the top border, so the bus floats high and nothing is contended.
        self.t.add(7);
        0xFF
    }

    #[inline(always)]
    fn peek(&self, address: u16) -> u8 {
        if !matches!(KIND, LEAN | BASIC)
            && address < RAM_START
            && self.board().paging.has_editor_rom()
        {
            std::hint::cold_path();
            return rom::EDITOR_128[usize::from(address) % rom::SIZE];
        }
        self.wiring.parts().0[usize::from(address)]
    }

    #[inline(always)]
    fn end_run(&mut self) {
        self.wiring.parts_mut().1.end_run();
    }
}
