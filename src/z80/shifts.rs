//! Rotates, shifts and single bits: the CB page, and its relatives elsewhere.

use super::Bus;
use super::execution::{Execution, HL, MEMORY, high};
use super::flag::{COPIED, HALF, PARITY, SIGN, ZERO};

/// RLC, RRC, RL, RR, SLA, SRA, SLL or SRL: the result, and the bit shifted out.
#[inline(always)]
fn shift(operation: u8, value: u8, carry: u8) -> (u8, u8) {
    let (top, bottom) = (value >> 7, value & 1);
    match operation {
        0 => (value.rotate_left(1), top),
        1 => (value.rotate_right(1), bottom),
        2 => ((value << 1) | carry, top),
        3 => ((value >> 1) | (carry << 7), bottom),
        4 => (value << 1, top),
        5 => ((value >> 1) | (value & 0x80), bottom),
        6 => ((value << 1) | 1, top),
        _ => (value >> 1, bottom),
    }
}

impl<B: Bus> Execution<'_, B> {
    /// RLCA, RRCA, RLA or RRA.
    #[inline(always)]
    pub(super) fn rotate_a(&mut self, operation: u8) {
        let (result, carry) = shift(operation, self.a, self.carry());
        self.a = result;
        self.set_flags((self.cpu.f & (SIGN | ZERO | PARITY)) | (result & COPIED) | carry);
    }

    /// RLD or RRD.
    #[inline(always)]
    pub(super) fn rotate_digits(&mut self, left: bool) {
        let (address, a) = (self.cpu.hl.get(), self.a);
        let value = self.bus.read(address);
        self.bus.idle(address, 4);
        let (stored, digit) = match left {
            true => ((value << 4) | (a & 0x0F), value >> 4),
            false => ((a << 4) | (value >> 4), value & 0x0F),
        };
        self.bus.write(address, stored);
        self.a = self.logic((a & 0xF0) | digit, self.carry());
        self.cpu.memptr = address.wrapping_add(1);
    }

    /// After DD CB or FD CB, the displacement has come first, and the opcode is read as plain data.
    #[inline(always)]
    pub(super) fn indexed_bit_instruction<const OPCODE: u8>(&mut self) {
        self.next_byte();
        self.idle_after_operand(2);
        // The address is in MEMPTR, and the result also goes to the register that the opcode names.
        if let Some(result) = self.operate_on_memory(OPCODE, self.cpu.memptr) {
            self.set_register::<HL>(OPCODE & 7, result);
        }
    }

    #[inline(always)]
    pub(super) fn bit_instruction<const OPCODE: u8>(&mut self) {
        if const { OPCODE & 7 == MEMORY } {
            self.operate_on_memory(OPCODE, self.cpu.hl.get());
        } else {
            let value = self.register::<HL>(OPCODE & 7);
            if let Some(result) = self.operate(OPCODE, value, value) {
                self.set_register::<HL>(OPCODE & 7, result);
            }
        }
    }

    #[inline(always)]
    fn operate_on_memory(&mut self, opcode: u8, address: u16) -> Option<u8> {
        let value = self.read_slowly(address);
        let result = self.operate(opcode, value, high(self.cpu.memptr))?;
        self.bus.write(address, result);
        Some(result)
    }

    /// A shift, BIT, RES or SET. BIT has no result, and takes flags 5 and 3 from `leaked`.
    #[inline(always)]
    fn operate(&mut self, opcode: u8, value: u8, leaked: u8) -> Option<u8> {
        let y = (opcode >> 3) & 7;
        match opcode >> 6 {
            0 => {
                let (result, carry) = shift(y, value, self.carry());
                Some(self.logic(result, carry))
            }
            1 => {
                let tested = Self::logic_flags(value & (1 << y)) & !COPIED;
                self.set_flags(tested | (leaked & COPIED) | HALF | self.carry());
                None
            }
            2 => Some(value & !(1 << y)),
            _ => Some(value | (1 << y)),
        }
    }
}
