//! Only optimisation turns each opcode's call of the next into a jump, so CI runs these without it.

use crate::bus::Board;
use typein::spectrum::Machine;
use typein::spectrum::memory::UNCONTENDED_RAM_START;
use typein::spectrum::rom::Rom;
use typein::spectrum::timing::TStates;
use typein::z80::Cpu;

const SMALL_STACK: usize = 512 << 10;
/// NOP, a lone prefix, NEG and BIT 0,(IX+0), with the T-states of each.
const PROGRAMS: [(&[u8], usize); 4] =
    [(&[0x00], 4), (&[0xDD], 4), (&[0xED, 0x44], 8), (&[0xDD, 0xCB, 0, 0x46], 20)];

fn on_small_stack<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    std::thread::Builder::new().stack_size(SMALL_STACK).spawn(work).unwrap().join().unwrap()
}

#[test]
fn a_run_of_any_length_fits_a_small_stack() {
    for (code, t_states) in PROGRAMS {
        let mut board = Board::filled_with(code);
        let taken = on_small_stack(move || {
            board.run(&mut Cpu::default(), 100_000);
            board.t_states()
        });
        assert_eq!(taken, 100_000 * t_states, "{code:02X?}");
    }
}

#[test]
fn so_does_most_of_a_frame_of_the_spectrums() {
    const TIME: u16 = 60_000;
    for (code, t_states) in PROGRAMS {
        let mut machine = Box::new(Machine::new(&Rom::genuine()));
        machine.memory.poke_all(UNCONTENDED_RAM_START, &code.repeat(0x8000 / code.len()));
        machine.cpu.pc = UNCONTENDED_RAM_START;
        let pc = on_small_stack(move || {
            machine.run_for(TStates(TIME.into()));
            machine.cpu.pc
        });
        assert_eq!(
            usize::from(pc - UNCONTENDED_RAM_START),
            usize::from(TIME) / t_states * code.len()
        );
    }
}
