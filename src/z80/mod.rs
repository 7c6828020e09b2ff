//! The Zilog NMOS Z80, over a bus that counts its machine cycles.

mod alu;
mod block;
mod bus;
mod cpu;
mod disassembler;
mod dispatch;
mod execution;
mod extended;
pub mod flag;
mod idle_loops;
mod instructions;
mod known;
mod pair;
mod shifts;
mod trial;

pub use bus::Bus;
pub(crate) use bus::{ACCESS, FETCH};
pub use cpu::{Cpu, InterruptMode};
pub use disassembler::{Course, Instruction};
pub(crate) use dispatch::IS_CHAINED;
pub(crate) use execution::{Execution, HL, IX, IY};
pub use pair::Pair;
