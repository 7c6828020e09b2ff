//! Instructions whose opcodes are known when typein is built, for code that is translated then.

use super::Bus;
use super::execution::{Execution, HL, Index};

impl<B: Bus> Execution<'_, B> {
    #[inline(always)]
    pub fn known<const OPCODE: u8, const X: Index>(&mut self) {
        self.next_opcode();
        if const { X != HL } {
            self.keep_q_through_prefix();
            self.next_opcode();
        }
        self.execute::<OPCODE, X>();
    }

    #[inline(always)]
    pub fn known_bits<const OPCODE: u8>(&mut self) {
        self.next_opcode();
        self.next_opcode();
        self.bit_instruction::<OPCODE>();
    }

    #[inline(always)]
    pub fn known_indexed_bits<const OPCODE: u8, const X: Index>(&mut self) {
        self.next_opcode();
        self.keep_q_through_prefix();
        self.next_opcode();
        self.displaced::<X>();
        self.indexed_bit_instruction::<OPCODE>();
    }

    #[inline(always)]
    pub fn known_extended<const OPCODE: u8>(&mut self) {
        self.next_opcode();
        self.next_opcode();
        self.execute_extended::<OPCODE>();
    }
}
