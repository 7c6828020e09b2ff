//! Loaders' loops are passed over in a long run, and never in a run of one instruction. The two must agree.

use rand::rngs::Xoshiro256PlusPlus as Dice;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use typein::spectrum::keyboard::Keys;
use typein::spectrum::rom::Rom;
use typein::spectrum::tape::{Block, Onset, Signal, Tape};
use typein::spectrum::timing::TStates;
use typein::spectrum::{Machine, Model, Watches};

const COUNTS: [&[u8]; 6] = [
    &[0x04, 0xC8],
    &[0x05, 0xC8],
    &[0x2C, 0x28, 0x0F],
    &[0x0C],
    &[0x04, 0x20, 1, 0xC9],
    &[0x15, 0x04],
];
const PORTS: [&[u8]; 4] = [&[0x3E, 0x7F], &[0x3E, 0xFF], &[], &[0x78]];
const TESTS: [&[u8]; 7] = [
    &[0x1F, 0xD0, 0xA9, 0xE6, 0x20],
    &[0x1F, 0x00, 0xA9, 0xE6, 0x20],
    &[0x1F, 0xC8, 0xA9, 0xE6, 0x20],
    &[0x17, 0x2F, 0xA9, 0xE6, 0x80],
    &[0x07, 0x0F, 0xA9, 0xA2, 0xE6, 0x40],
    &[0xA8, 0xE6, 0x40],
    &[0x77, 0xA9, 0xE6, 0x40],
];

/// A delay, a wait for an edge, a change of border, and the same again.
fn loader(dice: &mut Dice, start: u16) -> Vec<u8> {
    let delay = [0x3E, dice.random_range(0..30), 0x3D, 0x20, 0xFD, 0xA7];
    let [count, port, test] = [&COUNTS[..], &PORTS, &TESTS].map(|each| *each.choose(dice).unwrap());
    let wait = [count, port, &[0xDB, 0xFE], test].concat();
    let [low, high] = (start + delay.len() as u16).to_le_bytes();
    let back = match dice.random_range(0..3) {
        0 => vec![0xCA, low, high],
        kind => vec![0x18 + 8 * kind, !(wait.len() as u8 + 1)],
    };
    [&delay[..], &wait, &back, &[0x79, 0x2F, 0x4F, 0xD3, 0xFE, 0xC9]].concat()
}

#[test]
fn passing_over_a_loaders_loops_changes_nothing() {
    for seed in 0..400 {
        let mut dice = Dice::seed_from_u64(seed);
        let mut machine = Machine::of(*Model::ALL.choose(&mut dice).unwrap(), &Rom::genuine());
        let start = *[0x9000, 0xF000, 0x6000, 0x7FF8].choose(&mut dice).unwrap();
        machine.memory.poke_all(start, &loader(&mut dice, start));
        let [low, high] = start.to_le_bytes();
        machine.memory.poke_all(0xA000, &[0xCD, low, high, 0x18, 0xFB]);
        let cpu = &mut machine.cpu;
        (cpu.pc, cpu.sp, cpu.i) = (0xA000, 0xB000, *[0x3F, 0x3F, 0x40].choose(&mut dice).unwrap());
        [cpu.bc, cpu.de, cpu.hl] = [dice.random(), dice.random(), 0xB800].map(Into::into);
        let pulses: Vec<u32> = (0..200).map(|_| dice.random_range(100..4000)).collect();
        let peripherals = machine.peripherals_mut();
        peripherals.keys = if dice.random_ratio(1, 8) { Keys::BREAK } else { Keys::NONE };
        peripherals.deck.insert(Tape::of([Block::of([Signal::once(Onset::Edge, &pulses)])]).into());
        peripherals.deck.play(TStates(0));

        let mut stepped = machine.clone();
        for _ in 0..20 {
            machine.run(machine.now() + TStates(dice.random_range(1..20_000)), Watches::none());
            while stepped.now() < machine.now() {
                stepped.run(stepped.now() + TStates(1), Watches::none());
            }
            let [one, other] = [&mut machine, &mut stepped].map(|machine| {
                let edges: Vec<_> = machine.take_speaker_edges().collect();
                format!("{:X?} {:?} {} {edges:?}", machine.cpu, machine.now(), machine.ula_reads())
            });
            assert_eq!(one, other, "seed {seed}");
            assert!(machine.memory.ram() == stepped.memory.ram(), "seed {seed}");
        }
    }
}
