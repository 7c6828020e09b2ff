//! From one instruction to the next.
//!
//! Each opcode has a function of its own, decoded by the compiler, which ends by calling the next
//! opcode's. An optimised build turns those calls into jumps, so PC, A and the bus's clock stay in host
//! registers, and the host predicts each jump from the instruction before it.

use super::Bus;
use super::cpu::Cpu;
use super::execution::{Execution, HL, IX, IY, Index};
use super::idle_loops::IN_A;
use seq_macro::seq;

const BIT_PREFIX: u8 = 0xCB;
const IX_PREFIX: u8 = 0xDD;
const EXTENDED_PREFIX: u8 = 0xED;
const IY_PREFIX: u8 = 0xFD;
const LDIR: u8 = 0xB0;
const LDDR: u8 = 0xB8;

/// WebAssembly never turns the calls into jumps, and nor does Windows on x86-64, which has too few registers
/// for the arguments. A deep chain of true calls is slow to unwind, so there each opcode returns to a loop.
pub(crate) const IS_CHAINED: bool =
    !cfg!(any(target_family = "wasm", all(windows, target_arch = "x86_64")));

/// A call that is not turned into a jump takes stack. So a run is made of stretches of at
/// most this many instructions, and the stack unwinds after each. A debug build takes the most.
const LONGEST_STRETCH: u32 = if cfg!(debug_assertions) { 128 } else { 512 };

/// Takes the fields of an `Execution` one by one, so that each is passed in a register.
type Handler<B> = fn(&mut Cpu, B, u16, u8, u64) -> B;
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
            if IS_CHAINED {
                bus = Execution::begin(self, bus).run();
            }
            while !IS_CHAINED && bus.begin_instruction(self.pc) {
                bus = Execution::begin(self, bus).enter(&Execution::MAIN);
            }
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
    fn run(self) -> B {
        if !IS_CHAINED {
            return self.end();
        }
        if self.bus.has_time() & self.bus.is_sure_not_to_stop_at(self.pc) {
            return self.enter(&Self::MAIN);
        }
        std::hint::cold_path();
        begin_or_end(self.cpu, self.bus, self.pc, self.a, self.fetches)
    }

    /// The opcode's function makes the fetch, so that the compiler can add up all its steps.
    #[inline(always)]
    fn enter(self, table: &Table<B>) -> B {
        let opcode = self.bus.peek(self.pc);
        table[usize::from(opcode)](self.cpu, self.bus, self.pc, self.a, self.fetches)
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
        self.enter(table)
    }
}

#[inline(never)]
fn begin_or_end<B: Bus>(cpu: &mut Cpu, bus: B, pc: u16, a: u8, fetches: u64) -> B {
    let mut execution = Execution { cpu, bus, pc, a, fetches };
    match execution.bus.begin_instruction(pc) {
        true => execution.enter(&Execution::MAIN),
        false => execution.end(),
    }
}

fn main<B: Bus, const OPCODE: u8, const X: Index>(
    cpu: &mut Cpu,
    bus: B,
    pc: u16,
    a: u8,
    fetches: u64,
) -> B {
    let mut execution = Execution { cpu, bus, pc, a, fetches };
    execution.next_opcode();
    match OPCODE {
        IX_PREFIX => execution.after_index_prefix(&Execution::WITH_IX),
        IY_PREFIX => execution.after_index_prefix(&Execution::WITH_IY),
        EXTENDED_PREFIX => execution.enter(&Execution::EXTENDED),
        BIT_PREFIX if const { X == HL } => execution.enter(&Execution::BITS),
        BIT_PREFIX => {
            execution.displaced::<X>();
            execution.enter(&Execution::INDEXED_BITS)
        }
        _ => {
            if const { X == HL } {
                execution.pass_over_delay::<OPCODE>();
            }
            execution.execute::<OPCODE, X>();
            if const { X == HL && OPCODE == IN_A } {
                execution.pass_over_sampling();
            }
            execution.run()
        }
    }
}

fn bits<B: Bus, const OPCODE: u8>(cpu: &mut Cpu, bus: B, pc: u16, a: u8, fetches: u64) -> B {
    let mut execution = Execution { cpu, bus, pc, a, fetches };
    execution.next_opcode();
    execution.bit_instruction::<OPCODE>();
    execution.run()
}

fn indexed_bits<B: Bus, const OPCODE: u8>(
    cpu: &mut Cpu,
    bus: B,
    pc: u16,
    a: u8,
    fetches: u64,
) -> B {
    let mut execution = Execution { cpu, bus, pc, a, fetches };
    execution.indexed_bit_instruction::<OPCODE>();
    execution.run()
}

fn extended<B: Bus, const OPCODE: u8>(cpu: &mut Cpu, bus: B, pc: u16, a: u8, fetches: u64) -> B {
    let mut execution = Execution { cpu, bus, pc, a, fetches };
    execution.next_opcode();
    if const { matches!(OPCODE, LDIR | LDDR) } {
        return move_block::<B, OPCODE>(execution);
    }
    execution.execute_extended::<OPCODE>();
    execution.run()
}

/// Goes round with no dispatch, on a copy of the CPU that the compiler keeps in host registers.
#[inline(always)]
fn move_block<B: Bus, const OPCODE: u8>(execution: Execution<B>) -> B {
    const BC_DE_HL: u8 = 0b111;
    let Execution { cpu, bus, pc, a, fetches } = execution;
    let (start, mut copy) = (pc.wrapping_sub(2), cpu.clone());
    let mut execution = Execution { cpu: &mut copy, bus, pc, a, fetches };
    loop {
        execution.execute_extended::<OPCODE>();
        // The move may have overwritten its own code.
        let goes_on = execution.pc == start
            && execution.bus.has_time()
            && execution.bus.peek(start) == EXTENDED_PREFIX
            && execution.bus.peek(start.wrapping_add(1)) == OPCODE;
        if !goes_on {
            return execution.back_to(cpu, BC_DE_HL).run();
        }
        execution.next_opcode();
        execution.next_opcode();
    }
}
