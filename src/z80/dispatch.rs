//! From one instruction to the next.
//!
//! Each opcode has a function of its own, decoded by the compiler, which ends by calling the next
//! opcode's. An optimised build turns those calls into jumps, so the program counter and the bus's
//! clock stay in host registers, and the host predicts each jump from the instruction before it.

use super::Bus;
use super::cpu::Cpu;
use super::execution::{Execution, HL, IX, IY, Index};
use seq_macro::seq;

const BIT_PREFIX: u8 = 0xCB;
const IX_PREFIX: u8 = 0xDD;
const EXTENDED_PREFIX: u8 = 0xED;
const IY_PREFIX: u8 = 0xFD;

/// Where the calls are not turned into jumps, each takes stack. So a run is made of stretches of at
/// most this many instructions, and the stack unwinds after each. A debug build takes the most.
const LONGEST_STRETCH: u32 = if cfg!(debug_assertions) { 128 } else { 512 };

/// Takes the fields of an `Execution` one by one, so that each is passed in a register.
type Handler<B> = fn(&mut Cpu, B, u16, u64) -> B;
type Table<B> = [Handler<B>; 256];

macro_rules! table {
    ($handler:ident $(, $index:ident)?) => {
        seq!(OPCODE in 0..=255 { [#($handler::<B, OPCODE $(, $index)?>,)*] })
    };
}

impl Cpu {
    /// Runs instructions until the bus ends the run, and gives the bus back.
    pub fn run<B: Bus>(&mut self, mut bus: B) -> B {
        while bus.begin_stretch(LONGEST_STRETCH) {
            bus = Execution::begin(self, bus).run();
        }
        bus
    }

    /// Takes a maskable interrupt. Ask `accepts_interrupt` first.
    pub fn interrupt<B: Bus>(&mut self, bus: B) -> B {
        Execution::begin(self, bus).interrupt()
    }

    pub fn non_maskable_interrupt<B: Bus>(&mut self, bus: B) -> B {
        Execution::begin(self, bus).non_maskable_interrupt()
    }
}

impl<B: Bus> Execution<'_, B> {
    const MAIN: Table<B> = table!(main, HL);
    const WITH_IX: Table<B> = table!(main, IX);
    const WITH_IY: Table<B> = table!(main, IY);
    const BITS: Table<B> = table!(bits);
    const INDEXED_BITS: Table<B> = table!(indexed_bits);
    const EXTENDED: Table<B> = table!(extended);

    /// Runs instructions until the bus ends the stretch.
    #[inline(always)]
    fn run(mut self) -> B {
        let Some(opcode) = self.bus.begin_instruction(self.pc) else { return self.end() };
        self.pc = self.pc.wrapping_add(1);
        self.fetches += 1;
        self.enter(&Self::MAIN, opcode)
    }

    #[inline(always)]
    fn enter(self, table: &Table<B>, opcode: u8) -> B {
        table[usize::from(opcode)](self.cpu, self.bus, self.pc, self.fetches)
    }

    #[inline(always)]
    fn after_prefix(mut self, table: &Table<B>) -> B {
        let opcode = self.next_opcode();
        self.enter(table, opcode)
    }

    #[inline(always)]
    fn after_index_prefix(mut self, table: &Table<B>) -> B {
        self.keep_q_through_prefix();
        if matches!(self.bus.peek(self.pc), IX_PREFIX | IY_PREFIX | EXTENDED_PREFIX) {
            // The next prefix overrides this one, which has only cost its time.
            std::hint::cold_path();
            self.cpu.interrupt_held_at = self.now();
            return self.run();
        }
        self.after_prefix(table)
    }
}

fn main<B: Bus, const OPCODE: u8, const X: Index>(
    cpu: &mut Cpu,
    bus: B,
    pc: u16,
    fetches: u64,
) -> B {
    let mut execution = Execution { cpu, bus, pc, fetches };
    match OPCODE {
        IX_PREFIX => execution.after_index_prefix(&Execution::WITH_IX),
        IY_PREFIX => execution.after_index_prefix(&Execution::WITH_IY),
        EXTENDED_PREFIX => execution.after_prefix(&Execution::EXTENDED),
        BIT_PREFIX if const { X == HL } => execution.after_prefix(&Execution::BITS),
        BIT_PREFIX => {
            let opcode = execution.indexed_bits_opcode::<X>();
            execution.enter(&Execution::INDEXED_BITS, opcode)
        }
        _ => {
            execution.execute::<OPCODE, X>();
            execution.run()
        }
    }
}

fn bits<B: Bus, const OPCODE: u8>(cpu: &mut Cpu, bus: B, pc: u16, fetches: u64) -> B {
    let mut execution = Execution { cpu, bus, pc, fetches };
    execution.bit_instruction::<OPCODE>();
    execution.run()
}

fn indexed_bits<B: Bus, const OPCODE: u8>(cpu: &mut Cpu, bus: B, pc: u16, fetches: u64) -> B {
    let mut execution = Execution { cpu, bus, pc, fetches };
    execution.indexed_bit_instruction::<OPCODE>();
    execution.run()
}

fn extended<B: Bus, const OPCODE: u8>(cpu: &mut Cpu, bus: B, pc: u16, fetches: u64) -> B {
    let mut execution = Execution { cpu, bus, pc, fetches };
    execution.execute_extended::<OPCODE>();
    execution.run()
}
