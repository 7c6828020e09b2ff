//! The compiler makes a copy of the CPU for each bus, and has been known to get one of them wrong.
//! The vectors check the copy for the plain bus, and this checks the Spectrum's two against that. It also
//! works out the contention a cycle at a time, which the machine does not.

use crate::bus::{Board, Cycle};
use rand::rngs::Xoshiro256PlusPlus as Dice;
use rand::{RngExt, SeedableRng};
use typein::spectrum::memory::{Paging, RAM_START};
use typein::spectrum::rom::Rom;
use typein::spectrum::timing::TStates;
use typein::spectrum::{Machine, Model, Watches};

const PREFIXES: [&[u8]; 7] =
    [&[], &[0xCB], &[0xED], &[0xDD], &[0xFD], &[0xDD, 0xCB, 5], &[0xFD, 0xCB, 250]];
const FLOATING: u8 = 0xFF;
const BASIC_ROM: u8 = 0x10;

/// When these cycles end, if they start at `t` with this bank at the top.
fn end_of(cycles: &[Cycle], mut t: u32, model: Model, bank: u8) -> u32 {
    let (timings, has_ula) = (model.timings(), model != Model::Pentagon);
    let is_shared = |address: u16| address >> 14 == 1 || address >> 14 == 3 && bank % 2 == 1;
    let mut spend = |is_contended: bool, length: u32| {
        let elapsed = t.wrapping_sub(timings.paper_start - 1);
        let (line, offset) = (elapsed / timings.line, elapsed % timings.line);
        if has_ula && is_contended && line < 192 && offset < 128 {
            t += 6_u32.saturating_sub(offset % 8);
        }
        t += length;
    };
    for &cycle in cycles {
        match cycle {
            Cycle::Fetch(address, _)
            | Cycle::Read(address, _)
            | Cycle::Write(address, _)
            | Cycle::Idle(address) => spend(is_shared(address), cycle.length() as u32),
            Cycle::Input(port, _) | Cycle::Output(port, _) if port.is_multiple_of(2) => {
                spend(is_shared(port), 1);
                spend(true, 3);
            }
            Cycle::Input(port, _) | Cycle::Output(port, _) => {
                (0..4).for_each(|_| spend(is_shared(port), 1))
            }
            Cycle::Acknowledge => unreachable!("no interrupt is due"),
        }
    }
    t
}

/// Anywhere, or near the start or the end of the contention.
fn random_time(dice: &mut Dice, model: Model) -> u32 {
    let timings = model.timings();
    match dice.random_range(0..6) {
        0 => timings.paper_start - dice.random_range(0..50),
        1 => timings.paper_start + 192 * timings.line - dice.random_range(0..150),
        _ => dice.random_range(100..timings.frame() - 100),
    }
}

/// Often at the edge of a page, where a word's two bytes differ.
fn random_address(dice: &mut Dice) -> u16 {
    match dice.random_ratio(1, 4) {
        true => (dice.random::<u16>() & 0xC000).wrapping_add_signed(dice.random_range(-3..3)),
        false => dice.random(),
    }
}

#[test]
fn every_opcode_does_the_same_on_both_buses() {
    let mut dice = Dice::seed_from_u64(1);
    for (model, bank) in [
        (Model::Spectrum48, 0),
        (Model::Spectrum128, 4),
        (Model::Spectrum128, 3),
        (Model::Pentagon, 1),
    ] {
        let mut machine = Machine::of(model, &Rom::genuine());
        machine.memory.page(Paging(BASIC_ROM | bank));
        (RAM_START..=u16::MAX).for_each(|address| machine.memory.poke(address, dice.random()));
        let opcodes = PREFIXES
            .repeat(8)
            .into_iter()
            .flat_map(|prefix| (0..=255).map(move |opcode| (prefix, opcode)));
        for (prefix, opcode) in opcodes {
            let (code, cpu) = ([prefix, &[opcode]].concat(), &mut machine.cpu);
            [cpu.bc, cpu.de, cpu.hl, cpu.ix, cpu.iy] =
                [(); 5].map(|_| random_address(&mut dice).into());
            [cpu.sp, cpu.memptr] = [(); 2].map(|_| random_address(&mut dice));
            [cpu.a, cpu.f, cpu.i] = dice.random();
            (cpu.pc, cpu.halted) = (random_address(&mut dice).max(RAM_START), false);
            machine.memory.poke_all(cpu.pc, &code);
            let start = random_time(&mut dice, model);
            machine.set_frame_time(start);

            let memory = [machine.memory.between(0, RAM_START), machine.memory.ram()].concat();
            let (mut plain, mut board) = (machine.cpu.clone(), Board::filled_with(&memory));
            board.data = Some(FLOATING);
            board.step(&mut plain);
            // The general bus is the one that can follow the beam.
            machine.follow_beam(dice.random_ratio(1, 8));
            machine.run(machine.now() + TStates(1), Watches::none());
            // This undoes any write to the paging port.
            machine.memory.page(Paging(BASIC_ROM | bank));

            let case = format!("{code:02X?} at {start} on a {model}");
            assert_eq!(machine.frame_time(), end_of(&board.cycles, start, model, bank), "{case}");
            // An odd port that no device takes reads FF in the top border.
            let floats = |port: u16| {
                port % 2 == 1 && port as u8 != 0xFB && model == Model::Spectrum48 && start < 14_000
            };
            if !board
                .cycles
                .iter()
                .any(|cycle| matches!(*cycle, Cycle::Input(port, _) if !floats(port)))
            {
                assert_eq!(format!("{:X?}", machine.cpu), format!("{plain:X?}"), "{case}");
                assert!(machine.memory.ram() == &board.memory[RAM_START.into()..], "{case}");
            }
        }
    }
}
