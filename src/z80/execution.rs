//! A CPU at work on a bus: operands, the stack and interrupts.

use super::cpu::{Cpu, InterruptMode, Mark};
use super::pair::Pair;
use super::{Bus, flag};

/// Which register stands in for HL. A plain number, so that it can be a const parameter.
pub type Index = u8;
pub const HL: Index = 0;
pub const IX: Index = 1;
pub const IY: Index = 2;

/// The register field that means (HL) or (IX+d).
pub(super) const MEMORY: u8 = 6;

const MODE_1_HANDLER: u16 = 0x0038;
const NMI_HANDLER: u16 = 0x0066;

pub struct Execution<'a, B> {
    pub cpu: &'a mut Cpu,
    pub bus: B,
    // Working copies of the busiest fields, which stay in host registers.
    pub pc: u16,
    pub a: u8,
    pub fetches: u64,
}

#[inline(always)]
pub(super) fn high(word: u16) -> u8 {
    (word >> 8) as u8
}

#[inline(always)]
pub(super) fn low(word: u16) -> u8 {
    word as u8
}

#[inline(always)]
pub(super) fn word(high: u8, low: u8) -> u16 {
    (u16::from(high) << 8) | u16::from(low)
}

impl<'a, B: Bus> Execution<'a, B> {
    #[inline(always)]
    pub fn begin(cpu: &'a mut Cpu, bus: B) -> Self {
        Self { pc: cpu.pc, a: cpu.a, fetches: cpu.fetches, cpu, bus }
    }

    #[inline(always)]
    pub fn end(self) -> B {
        (self.cpu.pc, self.cpu.fetches) = (self.pc, self.fetches);
        self.cpu.a = self.a;
        self.bus
    }

    /// Moves from a copy of the CPU back to the original. `Cpu::take_from` says what may have changed.
    #[inline(always)]
    pub fn back_to(self, original: &mut Cpu, changed: u8) -> Execution<'_, B> {
        let Self { cpu, bus, pc, a, fetches } = self;
        original.take_from(cpu, changed);
        Execution { cpu: original, bus, pc, a, fetches }
    }

    pub fn interrupt(mut self) -> B {
        if self.cpu.just_read_iff2() {
            // The NMOS part copies IFF2 to P/V after the interrupt has cleared it.
            self.cpu.f &= !flag::PARITY;
        }
        self.cpu.halted = false;
        (self.cpu.iff1, self.cpu.iff2) = (false, false);
        self.fetches += 1;
        let data = self.bus.acknowledge_interrupt();
        self.push(self.pc);
        let handler = match self.cpu.interrupt_mode {
            // Mode 0 runs the byte on the bus, taken here to be an RST.
            InterruptMode::Zero => u16::from(data & 0x38),
            InterruptMode::One => MODE_1_HANDLER,
            InterruptMode::Two => self.bus.read_word(word(self.cpu.i, data)),
        };
        self.jump(handler);
        self.end()
    }

    pub fn non_maskable_interrupt(mut self) -> B {
        self.cpu.halted = false;
        self.cpu.iff1 = false;
        self.fetches += 1;
        self.bus.fetch(self.pc);
        self.idle_after_fetch(1);
        self.push(self.pc);
        self.jump(NMI_HANDLER);
        self.end()
    }

    #[inline(always)]
    pub(super) fn now(&self) -> Mark {
        Mark(self.fetches)
    }

    #[inline(always)]
    pub fn next_opcode(&mut self) -> u8 {
        let opcode = self.bus.fetch(self.pc);
        self.pc = self.pc.wrapping_add(1);
        self.fetches += 1;
        opcode
    }

    #[inline(always)]
    pub fn next_byte(&mut self) -> u8 {
        let value = self.bus.read_operand(self.pc);
        self.pc = self.pc.wrapping_add(1);
        value
    }

    #[inline(always)]
    pub fn next_word(&mut self) -> u16 {
        let low = self.next_byte();
        word(self.next_byte(), low)
    }

    /// Straight after an opcode fetch, the refresh address is still on the bus.
    #[inline(always)]
    pub fn idle_after_fetch(&mut self, t_states: u8) {
        self.bus.idle_after_code(word(self.cpu.i, self.cpu.refresh_after(self.fetches)), t_states);
    }

    #[inline(always)]
    pub fn idle_after_operand(&mut self, t_states: u8) {
        self.bus.idle_after_code(self.pc.wrapping_sub(1), t_states);
    }

    #[inline(always)]
    pub fn push(&mut self, value: u16) {
        self.cpu.sp = self.cpu.sp.wrapping_sub(2);
        self.bus.write_stack(self.cpu.sp, value);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> u16 {
        let sp = self.cpu.sp;
        self.cpu.sp = sp.wrapping_add(2);
        self.bus.read_stack(sp)
    }

    #[inline(always)]
    pub fn jump(&mut self, target: u16) {
        self.pc = target;
        self.cpu.memptr = target;
    }

    #[inline(always)]
    pub fn index<const X: Index>(&mut self) -> &mut Pair {
        match X {
            HL => &mut self.cpu.hl,
            IX => &mut self.cpu.ix,
            _ => &mut self.cpu.iy,
        }
    }

    /// BC, DE or HL, as a two-bit field names them. The fourth is not one of these.
    #[inline(always)]
    fn named_pair<const X: Index>(&mut self, field: u8) -> Option<&mut Pair> {
        match field & 3 {
            0 => Some(&mut self.cpu.bc),
            1 => Some(&mut self.cpu.de),
            2 => Some(self.index::<X>()),
            _ => None,
        }
    }

    /// BC, DE, HL or SP, as bits 4 and 5 of an opcode name them.
    #[inline(always)]
    pub fn pair<const X: Index>(&mut self, opcode: u8) -> u16 {
        match self.named_pair::<X>(opcode >> 4) {
            Some(pair) => pair.get(),
            None => self.cpu.sp,
        }
    }

    #[inline(always)]
    pub fn set_pair<const X: Index>(&mut self, opcode: u8, value: u16) {
        match self.named_pair::<X>(opcode >> 4) {
            Some(pair) => pair.set(value),
            None => self.cpu.sp = value,
        }
    }

    /// B, C, D, E, H, L or A, as a three-bit field names them.
    #[inline(always)]
    pub fn register<const X: Index>(&mut self, field: u8) -> u8 {
        match self.named_pair::<X>(field >> 1) {
            Some(pair) => *pair.half(field & 1 == 0),
            None => self.a,
        }
    }

    /// The field that means memory names no register, and stores nothing.
    #[inline(always)]
    pub fn set_register<const X: Index>(&mut self, field: u8, value: u8) {
        match self.named_pair::<X>(field >> 1) {
            Some(pair) => *pair.half(field & 1 == 0) = value,
            None if field == MEMORY => {}
            None => self.a = value,
        }
    }

    /// Reads the d of (IX+d) and gives the address.
    #[inline(always)]
    pub fn displaced<const X: Index>(&mut self) -> u16 {
        let displacement = self.next_byte() as i8;
        self.cpu.memptr = self.index::<X>().get().wrapping_add_signed(displacement.into());
        self.cpu.memptr
    }

    #[inline(always)]
    pub fn keep_q_through_prefix(&mut self) {
        if self.cpu.flags_set_at == Mark(self.fetches - 1) {
            self.cpu.flags_set_at = self.now();
        }
    }

    /// The address meant by (HL) or (IX+d).
    #[inline(always)]
    pub fn operand_address<const X: Index>(&mut self) -> u16 {
        if X == HL {
            return self.cpu.hl.get();
        }
        let address = self.displaced::<X>();
        self.idle_after_operand(5);
        address
    }

    /// The register or byte of memory that a three-bit field names.
    #[inline(always)]
    pub fn operand<const X: Index>(&mut self, field: u8) -> u8 {
        if field == MEMORY {
            let address = self.operand_address::<X>();
            self.bus.read(address)
        } else {
            self.register::<X>(field)
        }
    }

    /// A read that takes 4 T, as it does when the byte is to be tested or changed.
    #[inline(always)]
    pub fn read_slowly(&mut self, address: u16) -> u8 {
        let value = self.bus.read(address);
        self.bus.idle(address, 1);
        value
    }

    /// NZ, Z, NC, C, PO, PE, P or M.
    #[inline(always)]
    pub fn condition(&self, field: u8) -> bool {
        let tested = [flag::ZERO, flag::CARRY, flag::PARITY, flag::SIGN][usize::from(field >> 1)];
        (self.cpu.f & tested != 0) == (field & 1 != 0)
    }
}
