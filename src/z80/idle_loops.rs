//! The loops in which a tape loader or a tune spends its time: a delay, and a wait for a port to change.
//!
//! Each round leaves the CPU as it found it, but for a counter. So one round is tried on a copy, to learn
//! its length, and the bus passes over as many as it has time for. A last round is always run, and sets
//! the flags.

use super::Bus;
use super::execution::{Execution, HL, MEMORY, high, low};
use super::flag::{CARRY, ZERO};
use super::trial::Trial;
use seq_macro::seq;

pub(super) const IN_A: u8 = 0xDB;
const DJNZ: u8 = 0x10;
const JR_NZ: u8 = 0x20;
const DEC_A: u8 = 0x3D;
/// The fields that name two registers.
const B: u8 = 0;
const A: u8 = 7;
const MOST_INSTRUCTIONS: u64 = 12;

/// One round, from the end of an IN to the start of its next port cycle.
struct Round {
    t_states: u32,
    fetches: u64,
    /// The field of the register that counts, and what each round adds to it.
    counter: (u8, u8),
}

/// What an instruction may do in a wait for a port.
#[derive(Clone, Copy)]
enum Role {
    /// It uses no register but A, and no flag but zero and carry.
    Plain,
    /// AND, XOR or OR with a register.
    Reads(u8),
    /// INC or DEC of a register other than A.
    Counts(u8),
}

#[inline(always)]
const fn role(opcode: u8) -> Option<Role> {
    match opcode {
        // NOP, the rotates of A, CPL, and LD A, AND, XOR and OR with a number.
        0x00 | 0x07 | 0x0F | 0x17 | 0x1F | 0x2F | 0x3E | 0xE6 | 0xEE | 0xF6 => Some(Role::Plain),
        // JR cc, RET cc and JP cc.
        0x20 | 0x28 | 0x30 | 0x38 | 0xC0 | 0xC8 | 0xD0 | 0xD8 | 0xC2 | 0xCA | 0xD2 | 0xDA => {
            Some(Role::Plain)
        }
        0xA0..0xB8 if opcode & 7 != MEMORY => Some(Role::Reads(opcode & 7)),
        0x04..0x30 if matches!(opcode & 7, 4 | 5) => Some(Role::Counts(opcode >> 3)),
        _ => None,
    }
}

impl<Outer: Bus> Execution<'_, Outer> {
    /// Called when an opcode has been fetched, in case it starts `DJNZ $`, or `DEC A` and `JR NZ,$-1`.
    #[inline(always)]
    pub(super) fn pass_over_delay<const OPCODE: u8>(&mut self) {
        if const { OPCODE != DJNZ && OPCODE != DEC_A } {
            return;
        }
        let (start, next, bus) = (self.pc.wrapping_sub(1), self.pc, &self.bus);
        let is_delay = match OPCODE {
            DJNZ => bus.peek(next) as i8 == -2,
            _ => bus.peek(next) == JR_NZ && bus.peek(next.wrapping_add(1)) as i8 == -3,
        };
        if !(is_delay
            && bus.is_plain_code(start, self.cpu.i)
            && bus.is_plain_code(next, self.cpu.i))
        {
            return;
        }
        // The compiler works this trial out.
        let (mut cpu, counter) = (self.cpu.clone(), if OPCODE == DJNZ { B } else { A });
        let mut trial = Execution::begin(&mut cpu, Trial { bus, t_states: 0 });
        (trial.pc, trial.fetches) = (start, 0);
        trial.set_register::<HL>(counter, u8::MAX);
        trial.known::<OPCODE, HL>();
        if OPCODE == DEC_A {
            trial.known::<JR_NZ, HL>();
        }
        let (t_states, fetches) = (trial.bus.t_states, trial.fetches);
        let count = self.register::<HL>(counter);
        if let rounds @ 1.. = self.bus.pass_time(t_states, count.wrapping_sub(1)) {
            self.set_register::<HL>(counter, count.wrapping_sub(rounds));
            self.cpu.memptr = start;
            self.fetches += fetches * u64::from(rounds);
        }
    }

    /// Called when `IN A,(n)` has run.
    #[inline(always)]
    pub(super) fn pass_over_sampling(&mut self) {
        let port = self.cpu.memptr.wrapping_sub(1);
        if !self.bus.can_repeat_input(port) {
            return;
        }
        let Some(round) = self.round(port) else { return };
        let (field, step) = round.counter;
        let count = self.register::<HL>(field);
        let before_zero = if step == 1 { !count } else { count.wrapping_sub(1) };
        let rounds = self.bus.repeat_input(port, round.t_states, before_zero);
        self.set_register::<HL>(field, count.wrapping_add(rounds.wrapping_mul(step)));
        self.fetches += u64::from(rounds) * round.fetches;
    }

    /// Tries the code with the byte just read. `None` unless it comes back to the same IN, with the
    /// same port, carry and zero flag, and has done nothing else but count.
    // Unoptimised, its large frame must be gone before the next opcode's function is called.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn round(&self, port: u16) -> Option<Round> {
        let (start, mut cpu) = (self.pc.wrapping_sub(2), self.cpu.clone());
        let bus = Trial { bus: &self.bus, t_states: 0 };
        let mut trial = Execution { cpu: &mut cpu, bus, pc: self.pc, a: self.a, fetches: 0 };
        let (mut counter, mut fields_read) = (None, 0_u8);
        while trial.pc != start {
            if trial.fetches == MOST_INSTRUCTIONS || !self.bus.is_plain_code(trial.pc, self.cpu.i) {
                return None;
            }
            let opcode = self.bus.peek(trial.pc);
            match role(opcode)? {
                Role::Plain => {}
                Role::Reads(field) => fields_read |= 1 << field,
                Role::Counts(_) if counter.is_some() => return None,
                Role::Counts(field) => {
                    counter = Some((field, if opcode & 1 == 0 { 1 } else { u8::MAX }))
                }
            }
            seq!(OPCODE in 0..=255 {
                match opcode {
                    #(OPCODE => if const { role(OPCODE).is_some() } { trial.known::<OPCODE, HL>() },)*
                }
            });
            if trial.cpu.sp != self.cpu.sp {
                return None;
            }
        }
        trial.next_opcode();
        let is_steady = (trial.a, trial.next_byte()) == (high(port), low(port))
            && (trial.cpu.f ^ self.cpu.f) & (CARRY | ZERO) == 0
            && self.bus.is_plain_code(start, self.cpu.i);
        let counter = counter.filter(|(field, _)| is_steady && fields_read >> field & 1 == 0)?;
        Some(Round { t_states: trial.bus.t_states, fetches: trial.fetches, counter })
    }
}
