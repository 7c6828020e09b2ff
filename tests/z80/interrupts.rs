//! What neither set of vectors covers.

use crate::bus::Board;
use typein::z80::{Cpu, InterruptMode, flag};

const START: u16 = 0x8000;
const STACK: u16 = 0xF000;
const NOP: u8 = 0x00;
const HALT: u8 = 0x76;
const EI: u8 = 0xFB;

fn running(code: &[u8]) -> (Cpu, Board) {
    let (mut cpu, mut board) = (Cpu::default(), Board::filled_with(&[NOP]));
    (cpu.pc, cpu.sp, cpu.iff1, cpu.iff2) = (START, STACK, true, true);
    board.put(START, code);
    (cpu, board)
}

fn return_address(cpu: &Cpu, board: &Board) -> u16 {
    u16::from_le_bytes([0, 1].map(|offset| board.memory[usize::from(cpu.sp) + offset]))
}

#[test]
fn each_mode_reaches_its_handler_in_its_own_time() {
    use InterruptMode::*;
    const RST_28: u8 = 0xEF;
    for (mode, handler, t_states) in [(Zero, 0x28, 13), (One, 0x38, 13), (Two, 0x1234, 19)] {
        let (mut cpu, mut board) = running(&[]);
        (cpu.interrupt_mode, cpu.i, board.data) = (mode, 0x90, Some(RST_28));
        board.put(0x90EF, &[0x34, 0x12]);
        cpu.interrupt(&mut board);
        assert_eq!((cpu.pc, cpu.memptr, board.t_states()), (handler, handler, t_states));
        assert_eq!((return_address(&cpu, &board), cpu.r()), (START, 1));
        assert!(!cpu.iff1 && !cpu.iff2);
    }
}

#[test]
fn nmi_keeps_iff2_and_retn_brings_it_back() {
    let (mut cpu, mut board) = running(&[]);
    board.put(0x66, &[0xED, 0x45]);
    cpu.non_maskable_interrupt(&mut board);
    assert_eq!((cpu.pc, board.t_states(), cpu.iff1, cpu.iff2), (0x66, 11, false, true));
    board.step(&mut cpu);
    assert_eq!((cpu.pc, cpu.iff1), (START, true));
}

#[test]
fn no_interrupt_comes_straight_after_ei_or_a_prefix() {
    for code in [[EI, EI, NOP], [0xDD, 0xFD, 0xDD]] {
        let (mut cpu, mut board) = running(&code);
        let accepts = [(); 3].map(|()| {
            board.step(&mut cpu);
            cpu.accepts_interrupt()
        });
        assert_eq!(accepts, [false, false, true], "{code:02X?}");
    }
}

#[test]
fn an_interrupt_returns_to_the_instruction_after_halt() {
    let (mut cpu, mut board) = running(&[HALT]);
    board.step(&mut cpu);
    assert!(cpu.halted);
    cpu.interrupt(&mut board);
    assert_eq!((cpu.halted, return_address(&cpu, &board)), (false, START + 1));
}

#[test]
fn an_interrupt_straight_after_ld_a_i_clears_the_parity_flag() {
    for (steps, parity) in [(1, 0), (2, flag::PARITY)] {
        let (mut cpu, mut board) = running(&[0xED, 0x57, NOP]);
        (0..steps).for_each(|_| board.step(&mut cpu));
        cpu.interrupt(&mut board);
        assert_eq!(cpu.f & flag::PARITY, parity);
    }
}

#[test]
fn r_counts_in_seven_bits() {
    let (mut cpu, mut board) = running(&[0xCB, 0x00]);
    cpu.set_r(0xFF);
    board.step(&mut cpu);
    assert_eq!(cpu.r(), 0x81);
}
