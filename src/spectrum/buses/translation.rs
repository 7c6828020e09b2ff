//! The bus for the ROM's translation. Its code is constant and never contended, and the memory is laid
//! out as on a 48K.

use crate::spectrum::display::video::ScreenWrites;
use crate::spectrum::hardware::Hardware;
use crate::spectrum::memory::{Bytes, RAM_START, SCREEN_SIZE, SCREEN_START, UNCONTENDED_RAM_START};
use crate::spectrum::rom::{self, GENUINE};
use crate::spectrum::timing::Delays;
use crate::z80::Bus;

const SCREEN_END: u16 = SCREEN_START + SCREEN_SIZE as u16;

/// What translated code seldom needs, and so does not keep in host registers.
pub struct Surroundings<'a> {
    pub hardware: &'a mut Hardware,
    pub screen_writes: Option<&'a mut ScreenWrites>,
    /// No instruction may start from here on.
    pub deadline: u32,
}

pub struct TranslatedBus<'a, 'b> {
    pub memory: &'a mut Bytes,
    pub delays: &'a Delays,
    pub surroundings: &'a mut Surroundings<'b>,
    pub t: u32,
}

#[inline(always)]
fn is_contended(address: u16) -> bool {
    (RAM_START..UNCONTENDED_RAM_START).contains(&address)
}

impl Surroundings<'_> {
    #[inline(never)]
    fn input(&mut self, t: u32, port: u16, memory: &Bytes) -> (u8, u32) {
        self.hardware.input(t, port, is_contended(port), || &memory[SCREEN_START.into()..])
    }

    #[inline(always)]
    fn note_write(&mut self, t: u32, address: u16, old: u8) {
        if let Some(writes) = &mut self.screen_writes {
            writes.note(t, address - SCREEN_START, old);
            if writes.is_half_full() {
                self.deadline = 0;
            }
        }
    }
}

impl TranslatedBus<'_, '_> {
    #[inline(always)]
    fn cycle(&mut self, address: u16, length: u32) {
        if is_contended(address) {
            self.t = self.delays.after(self.t);
        }
        self.t += length;
    }
}

/// Out of line, since the stack is seldom in the lower RAM. Each gives the time at which it ends.
#[cold]
#[inline(never)]
fn push_slowly(
    memory: &mut Bytes,
    delays: &Delays,
    surroundings: &mut Surroundings,
    t: u32,
    address: u16,
    value: u16,
) -> u32 {
    let (mut bus, [low, high]) =
        (TranslatedBus { memory, delays, surroundings, t }, value.to_le_bytes());
    bus.write(address.wrapping_add(1), high);
    bus.write(address, low);
    bus.t
}

impl Bus for TranslatedBus<'_, '_> {
    const IS_CODE_KNOWN: bool = true;

    /// Translated code looks at the deadline by itself.
    fn begin_stretch(&mut self, _: u32) -> bool {
        false
    }

    fn begin_instruction(&mut self, _: u16) -> Option<u8> {
        None
    }

    #[inline(always)]
    fn fetch(&mut self, address: u16) -> u8 {
        self.t += 4;
        GENUINE[usize::from(address) % rom::SIZE]
    }

    #[inline(always)]
    fn read_operand(&mut self, address: u16) -> u8 {
        self.t += 3;
        GENUINE[usize::from(address) % rom::SIZE]
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.cycle(address, 3);
        self.peek(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        if address < SCREEN_END {
            std::hint::cold_path();
            self.cycle(address, 3);
            if address < RAM_START {
                return;
            }
            self.surroundings.note_write(self.t, address, self.peek(address));
        } else {
            self.cycle(address, 3);
        }
        self.memory[usize::from(address)] = value;
    }

    #[inline(always)]
    fn read_word(&mut self, address: u16) -> u16 {
        if (UNCONTENDED_RAM_START..u16::MAX).contains(&address) {
            self.t += 6;
            let at = usize::from(address);
            return u16::from_le_bytes([self.memory[at], self.memory[at + 1]]);
        }
        std::hint::cold_path();
        u16::from_le_bytes([self.read(address), self.read(address.wrapping_add(1))])
    }

    #[inline(always)]
    fn write_word_downwards(&mut self, address: u16, value: u16) {
        if (UNCONTENDED_RAM_START..u16::MAX).contains(&address) {
            self.t += 6;
            let at = usize::from(address);
            [self.memory[at], self.memory[at + 1]] = value.to_le_bytes();
        } else {
            self.t =
                push_slowly(self.memory, self.delays, self.surroundings, self.t, address, value);
        }
    }

    #[inline(always)]
    fn idle(&mut self, address: u16, t_states: u8) {
        if is_contended(address) {
            (0..t_states).for_each(|_| self.t = self.delays.after(self.t) + 1);
        } else {
            self.t += u32::from(t_states);
        }
    }

    #[inline(always)]
    fn idle_after_code(&mut self, _: u16, t_states: u8) {
        self.t += u32::from(t_states);
    }

    #[inline(always)]
    fn input(&mut self, port: u16) -> u8 {
        let value;
        (value, self.t) = self.surroundings.input(self.t, port, self.memory);
        value
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        self.t = self.surroundings.hardware.output(self.t, port, is_contended(port), value);
    }

    fn acknowledge_interrupt(&mut self) -> u8 {
        u8::MAX
    }

    #[inline(always)]
    fn peek(&self, address: u16) -> u8 {
        self.memory[usize::from(address)]
    }

    /// HALT and LD I,A are not translated.
    fn end_run(&mut self) {}
}
