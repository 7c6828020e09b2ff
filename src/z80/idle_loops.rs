//! The two loops in which a tape loader spends its time: a delay, and a wait for a port to change.
//!
//! Each round leaves the CPU as it found it, but for a counter. So the bus is asked how many rounds it has
//! time for, and those are passed over at once. A last round is always run, and sets the flags.

use super::Bus;
use super::execution::{Execution, MEMORY, low, word};
use super::flag::{CARRY, ZERO};

const IN_A: u8 = 0xDB;
const ACCUMULATOR: u8 = 7;
const MOST_INSTRUCTIONS: u64 = 12;

/// One round, from the end of an IN to the start of its next port cycle.
struct Round {
    t_states: u32,
    fetches: u64,
    /// The field of the register that counts, and what each round adds to it.
    counter: (u8, u8),
}

impl<B: Bus> Execution<'_, B> {
    /// Called when DEC A has been fetched, in case JR NZ comes back to it.
    #[inline(always)]
    pub(super) fn pass_over_delay(&mut self) {
        const JUMP_BACK: [u8; 2] = [0x20, 0xFD];
        const ROUND: u32 = 16;
        let (start, bus) = (self.pc.wrapping_sub(1), &mut self.bus);
        if bus.is_plain_code(self.pc)
            && [self.pc, self.pc.wrapping_add(1)].map(|address| bus.peek(address)) == JUMP_BACK
            && bus.is_plain_code(start)
            && let rounds @ 1.. = bus.pass_time(ROUND, self.cpu.a.wrapping_sub(1))
        {
            (self.cpu.a, self.cpu.memptr) = (self.cpu.a.wrapping_sub(rounds), start);
            self.fetches += 2 * u64::from(rounds);
        }
    }

    /// Called when `IN A,(n)` has read `port`.
    #[inline(always)]
    pub(super) fn pass_over_sampling(&mut self, port: u16) {
        let Some(round) = self.round(port) else { return };
        let (field, step) = round.counter;
        let Some(count) = self.general_register(field) else { return };
        let before_zero = if step == 1 { !*count } else { count.wrapping_sub(1) };
        let rounds = self.bus.repeat_input(port, round.t_states, before_zero);
        if let Some(count) = self.general_register(field) {
            *count = count.wrapping_add(rounds.wrapping_mul(step));
        }
        self.fetches += u64::from(rounds) * round.fetches;
    }

    #[inline(always)]
    fn general_register(&mut self, field: u8) -> Option<&mut u8> {
        let cpu = &mut *self.cpu;
        let pair = match field >> 1 {
            0 => &mut cpu.bc,
            1 => &mut cpu.de,
            2 => &mut cpu.hl,
            _ => return None,
        };
        Some(pair.half(field & 1 == 0))
    }

    /// Follows the code with the byte just read. `None` unless it comes back to the same IN, with the
    /// same port, carry and zero flag, and has done nothing else but count.
    #[inline(always)]
    fn round(&mut self, port: u16) -> Option<Round> {
        let start = self.pc.wrapping_sub(2);
        let flags = (self.cpu.f & CARRY != 0, self.cpu.f & ZERO != 0);
        let (mut pc, mut a, (mut carry, mut zero)) = (self.pc, self.cpu.a, flags);
        let (mut t_states, mut counter, mut fields_read) = (0, None, 0u8);
        for fetches in 1..=MOST_INSTRUCTIONS {
            if !self.bus.is_plain_code(pc) {
                return None;
            }
            let (opcode, operand) = (self.bus.peek(pc), self.bus.peek(pc.wrapping_add(1)));
            let (y, z) = (opcode >> 3 & 7, opcode & 7);
            let holds = [!zero, zero, !carry, carry][usize::from(y & 3)];
            let (step, time) = match opcode {
                IN_A if pc == start => {
                    let counter = counter.filter(|(field, _)| fields_read >> field & 1 == 0)?;
                    let is_steady = word(a, low(port)) == port && (carry, zero) == flags;
                    return is_steady.then_some(Round { t_states: t_states + 7, fetches, counter });
                }
                // NOP, RLCA, RRCA, RLA, RRA and CPL.
                0x00 | 0x07 | 0x0F | 0x17 | 0x1F | 0x2F => {
                    (a, carry) = match opcode {
                        0x07 => (a.rotate_left(1), a >> 7 != 0),
                        0x0F => (a.rotate_right(1), a & 1 != 0),
                        0x17 => (a << 1 | u8::from(carry), a >> 7 != 0),
                        0x1F => (a >> 1 | u8::from(carry) << 7, a & 1 != 0),
                        0x2F => (!a, carry),
                        _ => (a, carry),
                    };
                    (1, 4)
                }
                // LD A,n.
                0x3E => {
                    a = operand;
                    (2, 7)
                }
                // INC r and DEC r.
                0x04..0x30 if matches!(z, 4 | 5) && counter.is_none() => {
                    (counter, zero) = (Some((y, if z == 4 { 1 } else { u8::MAX })), false);
                    (1, 4)
                }
                // AND, XOR and OR, with a register or a number.
                0xA0..0xB8 | 0xE6 | 0xEE | 0xF6 => {
                    let has_number = opcode >= 0xC0;
                    let value = match z {
                        MEMORY if has_number => operand,
                        ACCUMULATOR => a,
                        _ => *self.general_register(z)?,
                    };
                    fields_read |= 1 << z;
                    a = [a & value, a ^ value, a | value][usize::from(y - 4)];
                    (carry, zero) = (false, a == 0);
                    if has_number { (2, 7) } else { (1, 4) }
                }
                // RET cc, JR cc and JP cc, on the zero flag or the carry.
                0xC0 | 0xC8 | 0xD0 | 0xD8 if !holds => (1, 5),
                0x20 | 0x28 | 0x30 | 0x38 if holds => ((operand as i8 as u16).wrapping_add(2), 12),
                0x20 | 0x28 | 0x30 | 0x38 => (2, 7),
                0xC2 | 0xCA | 0xD2 | 0xDA if holds => {
                    (word(self.bus.peek(pc.wrapping_add(2)), operand).wrapping_sub(pc), 10)
                }
                0xC2 | 0xCA | 0xD2 | 0xDA => (3, 10),
                _ => return None,
            };
            (pc, t_states) = (pc.wrapping_add(step), t_states + time);
        }
        None
    }
}
