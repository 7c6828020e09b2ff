//! LDIR and its family. A repeating instruction does one round, then steps back onto itself.

use super::Bus;
use super::alu::flag_if;
use super::execution::{Execution, high, low};
use super::flag::{CARRY, COPIED, HALF, PARITY, SIGN, SUBTRACT, ZERO};

/// The T-states that a round takes more, if it is not the last.
const REPEATING: u8 = 5;

#[derive(Clone, Copy)]
pub(super) struct Variant {
    step: i16,
    repeats: bool,
}

impl From<u8> for Variant {
    #[inline(always)]
    fn from(opcode: u8) -> Self {
        Self { step: if opcode & 0x08 == 0 { 1 } else { -1 }, repeats: opcode & 0x10 != 0 }
    }
}

/// Flags 5 and 3 come from bits 1 and 3 of an internal sum.
#[inline(always)]
fn leaked_flags(sum: u8) -> u8 {
    (sum & 0x08) | ((sum << 4) & 0x20)
}

impl<B: Bus> Execution<'_, B> {
    #[inline(always)]
    pub(super) fn block_load(&mut self, variant: Variant) {
        let (source, target) = (self.advance_hl(variant), self.cpu.de.get());
        let value = self.bus.read(source);
        self.bus.write(target, value);
        self.cpu.de.set(target.wrapping_add_signed(variant.step));
        let more = self.count_down_bc();
        let leaked = leaked_flags(value.wrapping_add(self.a));
        self.set_flags((self.cpu.f & (SIGN | ZERO | CARRY)) | flag_if(PARITY, more) | leaked);
        if variant.repeats && more {
            // As one run, which a bus may count at once.
            self.bus.idle(target, 2 + REPEATING);
            self.step_back();
        } else {
            self.bus.idle(target, 2);
        }
    }

    #[inline(always)]
    pub(super) fn block_compare(&mut self, variant: Variant) {
        let source = self.advance_hl(variant);
        let value = self.bus.read(source);
        self.bus.idle(source, 5);
        self.cpu.memptr = self.cpu.memptr.wrapping_add_signed(variant.step);
        let more = self.count_down_bc();
        let difference = self.a.wrapping_sub(value);
        let half = (self.a ^ value ^ difference) & HALF;
        let leaked = leaked_flags(difference.wrapping_sub(u8::from(half != 0)));
        let compared = (Self::result_flags(difference) & !COPIED) | half | SUBTRACT;
        self.set_flags(compared | leaked | flag_if(PARITY, more) | self.carry());
        if variant.repeats && more && difference != 0 {
            self.repeat(source);
        }
    }

    #[inline(always)]
    pub(super) fn block_input(&mut self, variant: Variant) {
        self.idle_after_fetch(1);
        let value = self.bus.input(self.cpu.bc.get());
        let target = self.advance_hl(variant);
        self.bus.write(target, value);
        self.cpu.memptr = self.cpu.bc.get().wrapping_add_signed(variant.step);
        self.cpu.bc.set(self.cpu.bc.get().wrapping_sub(0x100));
        self.finish_transfer(variant, value, low(self.cpu.memptr), target);
    }

    #[inline(always)]
    pub(super) fn block_output(&mut self, variant: Variant) {
        self.idle_after_fetch(1);
        let source = self.advance_hl(variant);
        let value = self.bus.read(source);
        self.cpu.bc.set(self.cpu.bc.get().wrapping_sub(0x100));
        self.bus.output(self.cpu.bc.get(), value);
        self.cpu.memptr = self.cpu.bc.get().wrapping_add_signed(variant.step);
        self.finish_transfer(variant, value, low(self.cpu.hl.get()), self.cpu.bc.get());
    }

    #[inline(always)]
    fn finish_transfer(&mut self, variant: Variant, value: u8, addend: u8, last_address: u16) {
        let b = high(self.cpu.bc.get());
        let (sum, carry) = value.overflowing_add(addend);
        let negative = value & SIGN != 0;
        let parity = Self::logic_flags((sum & 7) ^ b) & PARITY;
        let carries = flag_if(HALF | CARRY, carry);
        self.set_flags(Self::result_flags(b) | parity | carries | flag_if(SUBTRACT, negative));
        if variant.repeats && b != 0 {
            self.repeat(last_address);
            // The extra cycles pass B through the ALU again, which disturbs H and P/V.
            let passed = match (carry, negative) {
                (false, _) => b,
                (true, true) => b.wrapping_sub(1),
                (true, false) => b.wrapping_add(1),
            };
            let toggled = !Self::logic_flags(passed & 7) & PARITY;
            self.cpu.f = ((self.cpu.f ^ toggled) & !HALF) | ((passed ^ b) & HALF);
        }
    }

    #[inline(always)]
    fn advance_hl(&mut self, variant: Variant) -> u16 {
        let address = self.cpu.hl.get();
        self.cpu.hl.set(address.wrapping_add_signed(variant.step));
        address
    }

    #[inline(always)]
    fn count_down_bc(&mut self) -> bool {
        self.cpu.bc.set(self.cpu.bc.get().wrapping_sub(1));
        self.cpu.bc.get() != 0
    }

    #[inline(always)]
    fn repeat(&mut self, last_address: u16) {
        self.bus.idle(last_address, REPEATING);
        self.step_back();
    }

    #[inline(always)]
    fn step_back(&mut self) {
        self.pc = self.pc.wrapping_sub(2);
        self.cpu.memptr = self.pc.wrapping_add(1);
        self.cpu.f = (self.cpu.f & !COPIED) | (high(self.pc) & COPIED);
    }
}
