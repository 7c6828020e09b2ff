//! The compiler makes a copy of the CPU for each bus, and has been known to get one of them wrong.
//! The vectors check the copy for the plain bus, and this checks the Spectrum's against that:
//! code in the lower RAM runs on one of its buses, and code in the upper RAM on the other.

use crate::bus::{Board, Cycle};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use typein::spectrum::memory::RAM_START;
use typein::spectrum::rom::Rom;
use typein::spectrum::timing::TStates;
use typein::spectrum::{Machine, Watches};

const PREFIXES: [&[u8]; 7] =
    [&[], &[0xCB], &[0xED], &[0xDD], &[0xFD], &[0xDD, 0xCB, 5], &[0xFD, 0xCB, 250]];
/// In the top border, where nothing is contended and a free port reads FF.
const QUIET_TIME: u32 = 100;

fn is_claimed(port: u16) -> bool {
    port.is_multiple_of(2) || port as u8 == 0xFB
}

#[test]
fn every_opcode_does_the_same_on_both_buses() {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut machine, watches) = (Machine::new(&Rom::genuine()), Watches::none());
    (RAM_START..=u16::MAX).for_each(|address| machine.memory.poke(address, dice.random()));
    for (prefix, opcode) in PREFIXES
        .repeat(24)
        .into_iter()
        .flat_map(|prefix| (0..=255).map(move |opcode| (prefix, opcode)))
    {
        let (code, cpu) = ([prefix, &[opcode]].concat(), &mut machine.cpu);
        [cpu.bc, cpu.de, cpu.hl, cpu.ix, cpu.iy] = dice.random::<[u16; 5]>().map(Into::into);
        [cpu.sp, cpu.memptr] = dice.random();
        [cpu.a, cpu.f, cpu.i] = dice.random();
        (cpu.pc, cpu.halted) = (dice.random_range(RAM_START..0xFFF0), false);
        machine.memory.poke_all(cpu.pc, &code);
        machine.set_frame_time(QUIET_TIME);

        let (mut plain, mut board) = (
            machine.cpu.clone(),
            Board::filled_with(&[Rom::genuine().image(), machine.memory.ram()].concat()),
        );
        board.data = Some(0xFF);
        board.step(&mut plain);
        machine.run(machine.now() + TStates(1), watches);
        if !board
            .cycles
            .iter()
            .any(|cycle| matches!(*cycle, Cycle::Input(port, _) if is_claimed(port)))
        {
            assert_eq!(format!("{:X?}", machine.cpu), format!("{plain:X?}"), "{code:02X?}");
            assert_eq!(
                (machine.frame_time() - QUIET_TIME) as usize,
                board.t_states(),
                "{code:02X?}"
            );
            assert!(machine.memory.ram() == &board.memory[RAM_START.into()..], "{code:02X?}");
        }
    }
}
