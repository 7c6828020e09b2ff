//! Arithmetic and logic, with every flag.

use super::Bus;
use super::cpu::Mark;
use super::execution::{Execution, high};
use super::flag::{CARRY, COPIED, HALF, PARITY, SIGN, SUBTRACT, ZERO};

/// In one place, so that the host needs one address for them all.
struct FlagTables {
    logic: [u8; 256],
    result: [u8; 256],
    carries: [u8; 512],
}

static TABLES: FlagTables = {
    let mut tables = FlagTables { logic: [0; 256], result: [0; 256], carries: [0; 512] };
    let mut value = 0;
    while value < tables.carries.len() {
        tables.result[value % 256] = of_result(value as u8);
        tables.logic[value % 256] = of_logic(value as u8);
        tables.carries[value] = of_carries(value as u32);
        value += 1;
    }
    tables
};

/// Sign, zero and the copied bits.
#[inline(always)]
const fn of_result(result: u8) -> u8 {
    (result & (SIGN | COPIED)) | flag_if(ZERO, result == 0)
}

/// The same with parity.
#[inline(always)]
const fn of_logic(result: u8) -> u8 {
    of_result(result) | flag_if(PARITY, result.count_ones().is_multiple_of(2))
}

/// Carry, half carry and overflow, from the carries into bits 4, 7 and 8 of a sum or difference.
#[inline(always)]
const fn of_carries(carries: u32) -> u8 {
    (carries as u8 & HALF)
        | (((carries >> 5) ^ (carries >> 6)) as u8 & PARITY)
        | ((carries >> 8) as u8 & CARRY)
}

#[inline(always)]
pub(super) const fn flag_if(flag: u8, set: bool) -> u8 {
    if set { flag } else { 0 }
}

impl<B: Bus> Execution<'_, B> {
    #[inline(always)]
    pub(super) fn result_flags(result: u8) -> u8 {
        if B::IS_CODE_KNOWN { of_result(result) } else { TABLES.result[usize::from(result)] }
    }

    #[inline(always)]
    pub(super) fn logic_flags(result: u8) -> u8 {
        if B::IS_CODE_KNOWN { of_logic(result) } else { TABLES.logic[usize::from(result)] }
    }

    #[inline(always)]
    fn carry_flags(carries: u32) -> u8 {
        if B::IS_CODE_KNOWN {
            of_carries(carries)
        } else {
            TABLES.carries[carries as usize % TABLES.carries.len()]
        }
    }

    #[inline(always)]
    pub(super) fn set_flags(&mut self, flags: u8) {
        self.cpu.f = flags;
        self.cpu.flags_set_at = self.now();
    }

    #[inline(always)]
    pub(super) fn carry(&self) -> u8 {
        self.cpu.f & CARRY
    }

    /// ADD, ADC, SUB, SBC, AND, XOR, OR or CP, as a three-bit field names them.
    #[inline(always)]
    pub(super) fn accumulate(&mut self, operation: u8, value: u8) {
        let a = self.a;
        self.a = match operation {
            0 => self.add(a, value, 0),
            1 => self.add(a, value, self.carry()),
            2 => self.subtract(a, value, 0),
            3 => self.subtract(a, value, self.carry()),
            4 => self.logic(a & value, HALF),
            5 => self.logic(a ^ value, 0),
            6 => self.logic(a | value, 0),
            _ => {
                self.subtract(a, value, 0);
                self.cpu.f = (self.cpu.f & !COPIED) | (value & COPIED);
                a
            }
        };
    }

    #[inline(always)]
    fn add(&mut self, left: u8, right: u8, carry: u8) -> u8 {
        let sum = u32::from(left) + u32::from(right) + u32::from(carry);
        self.set_flags(
            Self::result_flags(sum as u8) | Self::carry_flags(sum ^ u32::from(left ^ right)),
        );
        sum as u8
    }

    #[inline(always)]
    pub(super) fn subtract(&mut self, left: u8, right: u8, borrow: u8) -> u8 {
        let difference = u32::from(left).wrapping_sub(u32::from(right) + u32::from(borrow));
        let carries = Self::carry_flags(difference ^ u32::from(left ^ right));
        self.set_flags(Self::result_flags(difference as u8) | carries | SUBTRACT);
        difference as u8
    }

    #[inline(always)]
    pub(super) fn logic(&mut self, result: u8, other_flags: u8) -> u8 {
        self.set_flags(Self::logic_flags(result) | other_flags);
        result
    }

    #[inline(always)]
    pub(super) fn increment(&mut self, value: u8) -> u8 {
        let result = value.wrapping_add(1);
        let carries = ((value ^ result) & HALF) | flag_if(PARITY, result == 0x80);
        self.set_flags(Self::result_flags(result) | carries | self.carry());
        result
    }

    #[inline(always)]
    pub(super) fn decrement(&mut self, value: u8) -> u8 {
        let result = value.wrapping_sub(1);
        let borrows = ((value ^ result) & HALF) | flag_if(PARITY, value == 0x80);
        self.set_flags(Self::result_flags(result) | borrows | SUBTRACT | self.carry());
        result
    }

    /// ADD HL,rr, which leaves sign, zero and overflow alone.
    #[inline(always)]
    pub(super) fn add_words(&mut self, left: u16, right: u16) -> u16 {
        const KEPT: u8 = SIGN | ZERO | PARITY;
        let sum = u32::from(left) + u32::from(right);
        let flags = self.word_flags(left, right, sum);
        self.set_flags((self.cpu.f & KEPT) | (flags & !KEPT));
        sum as u16
    }

    /// ADC HL,rr or SBC HL,rr.
    #[inline(always)]
    pub(super) fn accumulate_word(&mut self, right: u16, subtracting: bool) {
        let left = self.cpu.hl.get();
        let amount = u32::from(right) + u32::from(self.carry());
        let result = u32::from(left).wrapping_add(match subtracting {
            true => amount.wrapping_neg(),
            false => amount,
        });
        let flags = self.word_flags(left, right, result);
        self.set_flags(flags | flag_if(SUBTRACT, subtracting));
        self.cpu.hl.set(result as u16);
    }

    /// The time and side effects common to 16-bit arithmetic, and the flags of its high byte.
    #[inline(always)]
    fn word_flags(&mut self, left: u16, right: u16, result: u32) -> u8 {
        self.idle_after_fetch(7);
        self.cpu.memptr = left.wrapping_add(1);
        (high(result as u16) & (SIGN | COPIED))
            | flag_if(ZERO, result as u16 == 0)
            | Self::carry_flags((result ^ u32::from(left ^ right)) >> 8)
    }

    #[inline(always)]
    pub(super) fn decimal_adjust(&mut self) {
        let (a, f) = (self.a, self.cpu.f);
        let carry = f & CARRY != 0 || a > 0x99;
        let correction = flag_if(0x06, f & HALF != 0 || a & 0x0F > 9) | flag_if(0x60, carry);
        let result =
            if f & SUBTRACT != 0 { a.wrapping_sub(correction) } else { a.wrapping_add(correction) };
        self.a = self.logic(result, (f & SUBTRACT) | ((a ^ result) & HALF) | u8::from(carry));
    }

    #[inline(always)]
    pub(super) fn complement(&mut self) {
        self.a = !self.a;
        self.set_flags((self.cpu.f & !COPIED) | (self.a & COPIED) | HALF | SUBTRACT);
    }

    /// SCF and CCF. Bits 5 and 3 come from (Q xor F) or A.
    #[inline(always)]
    pub(super) fn set_carry(&mut self, carry_and_half: u8) {
        let f = self.cpu.f;
        let stale = flag_if(f, self.cpu.flags_set_at != Mark(self.fetches - 1));
        let copied = (stale | self.a) & COPIED;
        self.set_flags((f & (SIGN | ZERO | PARITY)) | copied | carry_and_half);
    }
}
