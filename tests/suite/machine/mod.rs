//! The hardware, seen by small programs.

mod beam;
mod choice_of_model;
mod loading_over;
mod ports;
mod printer;
mod serial_printer;
mod sound_chip;
mod timing;

use typein::spectrum::rom::Rom;
use typein::spectrum::timing::TStates;
use typein::spectrum::{Machine, Watches};

const UNCONTENDED: u16 = 0x8000;

const NOP: u8 = 0x00;
const HALT: u8 = 0x76;
const LD_AT_HL_A: u8 = 0x77;
const IN_A_FROM_C: [u8; 2] = [0xED, 0x78];
const OUT_A_TO_C: [u8; 2] = [0xED, 0x79];

/// A bare machine, with interrupts off, about to run `code` at T-state `t` of its frame.
fn about_to_run(code: &[u8], address: u16, t: u32) -> Machine {
    let mut machine = Machine::new(&Rom::genuine());
    machine.memory.poke_all(address, code);
    (machine.cpu.pc, machine.cpu.sp) = (address, 0xFF00);
    machine.set_frame_time(t);
    machine
}

/// Runs one instruction, or takes an interrupt, and gives its length.
fn step(machine: &mut Machine) -> u64 {
    let start = machine.now();
    machine.run(start + TStates(1), Watches::none());
    (machine.now() - start).0
}
