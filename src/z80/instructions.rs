//! The main opcode table, with or without an IX or IY prefix.

use super::execution::{Execution, HL, Index, MEMORY, low, word};
use super::{Bus, flag};
use std::mem::{replace, swap};

impl<B: Bus> Execution<'_, B> {
    #[inline(always)]
    pub(super) fn execute<const OPCODE: u8, const X: Index>(&mut self) {
        // The fields of an opcode: xx yyy zzz.
        let (y, z) = ((OPCODE >> 3) & 7, OPCODE & 7);
        match OPCODE {
            // NOP, and the prefixes, which `dispatch` has already taken.
            0x00 | 0xCB | 0xDD | 0xED | 0xFD => {}
            0x76 => self.halt(),
            0xF3 => (self.cpu.iff1, self.cpu.iff2) = (false, false),
            0xFB => self.enable_interrupts(),

            0x40..=0x7F => self.load::<X>(y, z),
            0x06 | 0x0E | 0x16 | 0x1E | 0x26 | 0x2E | 0x36 | 0x3E => self.load_immediate::<X>(y),
            0x02 => self.store_a(self.cpu.bc.get()),
            0x12 => self.store_a(self.cpu.de.get()),
            0x0A => self.load_a(self.cpu.bc.get()),
            0x1A => self.load_a(self.cpu.de.get()),
            0x32 | 0x3A => self.transfer_a_absolute(OPCODE == 0x3A),
            0x01 | 0x11 | 0x21 | 0x31 => {
                let value = self.next_word();
                self.set_pair::<X>(OPCODE, value);
            }
            0x22 => self.store_pair::<X>(OPCODE),
            0x2A => self.load_pair::<X>(OPCODE),
            0xF9 => self.load_stack_pointer::<X>(),
            0xC5 | 0xD5 | 0xE5 | 0xF5 => self.push_pair::<X>(OPCODE),
            0xC1 | 0xD1 | 0xE1 => {
                let value = self.pop();
                self.set_pair::<X>(OPCODE, value);
            }
            0xF1 => self.pop_af(),

            0x08 => self.exchange_af(),
            0xD9 => self.exchange_pairs(),
            0xEB => swap(&mut self.cpu.de, &mut self.cpu.hl),
            0xE3 => self.exchange_with_stack::<X>(),

            0x80..=0xBF => self.accumulate_operand::<X>(y, z),
            0xC6 | 0xCE | 0xD6 | 0xDE | 0xE6 | 0xEE | 0xF6 | 0xFE => self.accumulate_immediate(y),
            0x04 | 0x0C | 0x14 | 0x1C | 0x24 | 0x2C | 0x34 | 0x3C => self.count::<X>(y, true),
            0x05 | 0x0D | 0x15 | 0x1D | 0x25 | 0x2D | 0x35 | 0x3D => self.count::<X>(y, false),
            0x03 | 0x13 | 0x23 | 0x33 => self.count_pair::<X>(OPCODE, 1),
            0x0B | 0x1B | 0x2B | 0x3B => self.count_pair::<X>(OPCODE, -1),
            0x09 | 0x19 | 0x29 | 0x39 => self.add_pair::<X>(OPCODE),
            0x07 | 0x0F | 0x17 | 0x1F => self.rotate_a(y),
            0x27 => self.decimal_adjust(),
            0x2F => self.complement(),
            0x37 => self.set_carry(flag::CARRY),
            0x3F => self.set_carry(if self.carry() != 0 { flag::HALF } else { flag::CARRY }),

            0x10 => self.decrement_and_jump(),
            0x18 => self.jump_relative_if(true),
            0x20 | 0x28 | 0x30 | 0x38 => self.jump_relative_if(self.condition(y & 3)),
            0xC3 => self.jump_if(true),
            0xC2 | 0xCA | 0xD2 | 0xDA | 0xE2 | 0xEA | 0xF2 | 0xFA => {
                self.jump_if(self.condition(y))
            }
            0xE9 => self.pc = self.index::<X>().get(),
            0xCD => self.call_if(true),
            0xC4 | 0xCC | 0xD4 | 0xDC | 0xE4 | 0xEC | 0xF4 | 0xFC => {
                self.call_if(self.condition(y))
            }
            0xC9 => self.return_from_call(),
            0xC0 | 0xC8 | 0xD0 | 0xD8 | 0xE0 | 0xE8 | 0xF0 | 0xF8 => self.return_if(y),
            0xC7 | 0xCF | 0xD7 | 0xDF | 0xE7 | 0xEF | 0xF7 | 0xFF => self.restart(y),

            0xD3 => self.output_a(),
            0xDB => self.input_a(),
        }
    }

    #[inline(always)]
    fn halt(&mut self) {
        self.cpu.halted = true;
        self.bus.end_run();
    }

    #[inline(always)]
    fn enable_interrupts(&mut self) {
        (self.cpu.iff1, self.cpu.iff2) = (true, true);
        self.cpu.interrupt_held_at = self.now();
    }

    /// Beside (IX+d), H and L are themselves and not the halves of IX.
    #[inline(always)]
    fn load<const X: Index>(&mut self, target: u8, source: u8) {
        if target == MEMORY {
            let address = self.operand_address::<X>();
            let value = self.register::<HL>(source);
            self.bus.write(address, value);
        } else {
            let value = self.operand::<X>(source);
            match source {
                MEMORY => self.set_register::<HL>(target, value),
                _ => self.set_register::<X>(target, value),
            }
        }
    }

    #[inline(always)]
    fn load_immediate<const X: Index>(&mut self, target: u8) {
        if target != MEMORY {
            let value = self.next_byte();
            return self.set_register::<X>(target, value);
        }
        let address = if X == HL { self.cpu.hl.get() } else { self.displaced::<X>() };
        let value = self.next_byte();
        if X != HL {
            self.idle_after_operand(2);
        }
        self.bus.write(address, value);
    }

    #[inline(always)]
    fn load_a(&mut self, address: u16) {
        self.a = self.bus.read(address);
        self.cpu.memptr = address.wrapping_add(1);
    }

    #[inline(always)]
    fn store_a(&mut self, address: u16) {
        self.cpu.memptr = word(self.a, low(address).wrapping_add(1));
        self.bus.write(address, self.a);
    }

    #[inline(always)]
    fn transfer_a_absolute(&mut self, loading: bool) {
        let address = self.next_word();
        if loading { self.load_a(address) } else { self.store_a(address) }
    }

    #[inline(always)]
    pub(super) fn load_pair<const X: Index>(&mut self, opcode: u8) {
        let address = self.next_word();
        let value = self.bus.read_word(address);
        self.set_pair::<X>(opcode, value);
        self.cpu.memptr = address.wrapping_add(1);
    }

    #[inline(always)]
    pub(super) fn store_pair<const X: Index>(&mut self, opcode: u8) {
        let address = self.next_word();
        let value = self.pair::<X>(opcode);
        self.cpu.memptr = address.wrapping_add(1);
        self.bus.write_word(address, value);
    }

    #[inline(always)]
    fn load_stack_pointer<const X: Index>(&mut self) {
        self.idle_after_fetch(2);
        self.cpu.sp = self.index::<X>().get();
    }

    #[inline(always)]
    fn push_pair<const X: Index>(&mut self, opcode: u8) {
        const PUSH_AF: u8 = 0xF5;
        self.idle_after_fetch(1);
        let value =
            if opcode == PUSH_AF { word(self.a, self.cpu.f) } else { self.pair::<X>(opcode) };
        self.push(value);
    }

    #[inline(always)]
    fn pop_af(&mut self) {
        let value = self.pop();
        [self.a, self.cpu.f] = value.to_be_bytes();
    }

    #[inline(always)]
    fn exchange_af(&mut self) {
        let af = word(self.a, self.cpu.f);
        let alternate = replace(&mut self.cpu.alt_af, af);
        [self.a, self.cpu.f] = alternate.to_be_bytes();
    }

    #[inline(always)]
    fn exchange_pairs(&mut self) {
        self.cpu.alt_bc = self.cpu.bc.replace(self.cpu.alt_bc);
        self.cpu.alt_de = self.cpu.de.replace(self.cpu.alt_de);
        self.cpu.alt_hl = self.cpu.hl.replace(self.cpu.alt_hl);
    }

    #[inline(always)]
    fn exchange_with_stack<const X: Index>(&mut self) {
        let (sp, above) = (self.cpu.sp, self.cpu.sp.wrapping_add(1));
        let popped = self.bus.read_stack(sp);
        self.bus.idle(above, 1);
        let pushed = self.index::<X>().replace(popped);
        self.bus.write_stack(sp, pushed);
        self.bus.idle(sp, 2);
        self.cpu.memptr = popped;
    }

    #[inline(always)]
    fn accumulate_operand<const X: Index>(&mut self, operation: u8, source: u8) {
        let value = self.operand::<X>(source);
        self.accumulate(operation, value);
    }

    #[inline(always)]
    fn accumulate_immediate(&mut self, operation: u8) {
        let value = self.next_byte();
        self.accumulate(operation, value);
    }

    /// INC or DEC of a byte.
    #[inline(always)]
    fn count<const X: Index>(&mut self, target: u8, up: bool) {
        if target == MEMORY {
            let address = self.operand_address::<X>();
            let value = self.read_slowly(address);
            let result = if up { self.increment(value) } else { self.decrement(value) };
            self.bus.write(address, result);
        } else {
            let value = self.register::<X>(target);
            let result = if up { self.increment(value) } else { self.decrement(value) };
            self.set_register::<X>(target, result);
        }
    }

    #[inline(always)]
    fn count_pair<const X: Index>(&mut self, opcode: u8, step: i16) {
        self.idle_after_fetch(2);
        let value = self.pair::<X>(opcode).wrapping_add_signed(step);
        self.set_pair::<X>(opcode, value);
    }

    #[inline(always)]
    fn add_pair<const X: Index>(&mut self, opcode: u8) {
        let (left, right) = (self.index::<X>().get(), self.pair::<X>(opcode));
        let sum = self.add_words(left, right);
        self.index::<X>().set(sum);
    }

    #[inline(always)]
    fn decrement_and_jump(&mut self) {
        self.idle_after_fetch(1);
        let count = self.cpu.bc.half(true).wrapping_sub(1);
        *self.cpu.bc.half(true) = count;
        self.jump_relative_if(count != 0);
    }

    #[inline(always)]
    fn jump_relative_if(&mut self, taken: bool) {
        let displacement = self.next_byte() as i8;
        if taken {
            self.idle_after_operand(5);
            self.jump(self.pc.wrapping_add_signed(displacement.into()));
        }
    }

    #[inline(always)]
    fn jump_if(&mut self, taken: bool) {
        self.cpu.memptr = self.next_word();
        if taken {
            self.pc = self.cpu.memptr;
        }
    }

    #[inline(always)]
    fn call_if(&mut self, taken: bool) {
        let target = self.next_word();
        self.cpu.memptr = target;
        if taken {
            self.idle_after_operand(1);
            self.push(self.pc);
            self.pc = target;
        }
    }

    #[inline(always)]
    pub(super) fn return_from_call(&mut self) {
        let target = self.pop();
        self.jump(target);
    }

    #[inline(always)]
    fn return_if(&mut self, condition: u8) {
        self.idle_after_fetch(1);
        if self.condition(condition) {
            self.return_from_call();
        }
    }

    #[inline(always)]
    fn restart(&mut self, number: u8) {
        self.idle_after_fetch(1);
        self.push(self.pc);
        self.jump(u16::from(number) * 8);
    }

    #[inline(always)]
    fn output_a(&mut self) {
        let port = self.next_byte();
        self.cpu.memptr = word(self.a, port.wrapping_add(1));
        self.bus.output(word(self.a, port), self.a);
    }

    #[inline(always)]
    fn input_a(&mut self) {
        let port = word(self.a, self.next_byte());
        self.a = self.bus.input(port);
        self.cpu.memptr = port.wrapping_add(1);
    }
}
