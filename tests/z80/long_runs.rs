//! A long run takes short cuts that a run of one instruction cannot: through LDIR, DJNZ, HALT, the border
//! and a change of ROM. The two must agree.

use rand::rngs::Xoshiro256PlusPlus as Dice;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use typein::spectrum::memory::{Paging, RAM_START};
use typein::spectrum::rom::Rom;
use typein::spectrum::timing::TStates;
use typein::spectrum::{Machine, Model, Stop, Watches};

/// Some instructions, which are to run at `here`.
fn piece(dice: &mut Dice, here: u16) -> Vec<u8> {
    let mut address = || {
        let near = *[here, 0x4000, 0x5B00, 0x8000, 0xC000, 0, dice.random()].choose(dice).unwrap();
        near.wrapping_add_signed(dice.random_range(-300..300)).to_le_bytes()
    };
    let ([source, target], byte) = ([address(), address()], dice.random::<u8>());
    let operands = [&[0x21], &source[..], &[0x11], &target, &[0x01, byte, byte % 4]].concat();
    match dice.random_range(0..12) {
        0..3 => [&operands[..], &[0xED, 0xB0]].concat(),
        3..5 => [&operands[..], &[0xED, 0xB8]].concat(),
        // LD B,n and DJNZ $. Then the same with A.
        5 | 6 => vec![0x06, byte, 0x10, 0xFE],
        7 => vec![0x3E, byte, 0x3D, 0x20, 0xFD],
        // EI and HALT.
        8 => vec![0xFB, 0x76],
        // LD I,A.
        9 => vec![0x3E, byte, 0xED, 0x47],
        // Other paging, unlocked, and then a read of a ROM or a bank.
        _ => [&[0x01, 0xFD, 0x7F, 0x3E, byte & 0x1F, 0xED, 0x79, 0x2A], &source[..]].concat(),
    }
}

fn random_machine(dice: &mut Dice) -> Machine {
    let mut machine = Machine::of(*Model::ALL.choose(dice).unwrap(), &Rom::genuine());
    machine.memory.page(Paging(dice.random_range(0..0x20)));
    machine.memory.poke_all(RAM_START, &dice.random::<[u8; 251]>().repeat(195));
    let (start, mut code) = (*[0x6000, 0x7FE0, 0x9000].choose(dice).unwrap(), Vec::new());
    while code.len() < 80 {
        code.extend(piece(dice, start + code.len() as u16));
    }
    code.extend([&[0xC3][..], &start.to_le_bytes()].concat());
    machine.memory.poke_all(start, &code);
    (machine.cpu.pc, machine.cpu.sp) = (start, 0xB000);
    machine.set_frame_time(dice.random());
    machine.follow_beam(dice.random());
    machine
}

#[test]
fn a_long_run_does_what_single_steps_do() {
    for seed in 0..150 {
        let mut dice = Dice::seed_from_u64(seed);
        let mut machine = random_machine(&mut dice);
        let mut stepped = machine.clone();
        for _ in 0..8 {
            let deadline = machine.now() + TStates(dice.random_range(1..80_000));
            let stop = machine.run(deadline, Watches::none());
            while stepped.now() < machine.now() {
                stepped.run(stepped.now() + TStates(1), Watches::none());
            }
            assert!(stop == Stop::FrameEnd || machine.now() >= deadline, "seed {seed}");
            let [one, other] = [&machine, &stepped].map(|machine| {
                format!("{:X?} {:?} {:?}", machine.cpu, machine.now(), machine.memory.paging())
            });
            assert_eq!(one, other, "seed {seed}");
            for bank in machine.memory.bank_numbers() {
                assert!(machine.memory.bank(bank) == stepped.memory.bank(bank), "seed {seed}");
            }
            assert!(machine.picture() == stepped.picture(), "seed {seed}");
        }
    }
}

#[test]
fn a_watch_is_met_in_each_round_of_a_loop() {
    const START: u16 = 0x9000;
    for code in [[0xED, 0xB0, 0x76], [0x10, 0xFE, 0x76]] {
        let mut machine = Machine::new(&Rom::genuine());
        machine.memory.poke_all(START, &code);
        let rounds = if code[0] == 0xED { 0x0505 } else { 5 };
        (machine.cpu.pc, machine.cpu.bc) = (START, 0x0505.into());
        let watches = Watches::at([START]);
        let stops = std::iter::from_fn(|| machine.run_to_watch(TStates(1000), &watches));
        assert_eq!(stops.count(), rounds);
    }
}
