//! A bus on which a few instructions are tried out, to learn what they do and how long they take.

use super::bus::{ACCESS, Bus, FETCH};

/// It has another bus's memory to read, and no contention. Nothing that writes or uses a port is tried on it.
pub(super) struct Trial<'a, B> {
    pub bus: &'a B,
    pub t_states: u32,
}

impl<B: Bus> Bus for Trial<'_, B> {
    const IS_CODE_KNOWN: bool = true;

    fn begin_stretch(&mut self, _: u32) -> bool {
        false
    }

    fn begin_instruction(&mut self, _: u16) -> bool {
        false
    }

    #[inline(always)]
    fn fetch(&mut self, address: u16) -> u8 {
        self.t_states += FETCH;
        self.peek(address)
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.t_states += ACCESS;
        self.peek(address)
    }

    fn write(&mut self, _: u16, _: u8) {}

    #[inline(always)]
    fn idle(&mut self, _: u16, t_states: u8) {
        self.t_states += u32::from(t_states);
    }

    fn input(&mut self, _: u16) -> u8 {
        u8::MAX
    }

    fn output(&mut self, _: u16, _: u8) {}

    fn acknowledge_interrupt(&mut self) -> u8 {
        u8::MAX
    }

    #[inline(always)]
    fn peek(&self, address: u16) -> u8 {
        self.bus.peek(address)
    }

    fn end_run(&mut self) {}
}
