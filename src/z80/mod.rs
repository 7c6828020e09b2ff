//! The Zilog NMOS Z80, over a bus that counts its machine cycles.

mod alu;
mod block;
mod bus;
mod cpu;
mod dispatch;
mod execution;
mod extended;
mod instructions;
mod pair;
mod shifts;

pub use alu::flag;
pub use bus::Bus;
pub use cpu::{Cpu, InterruptMode};
pub use pair::Pair;
