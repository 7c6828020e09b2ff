//! Contention and the interrupt.

use super::*;
use crate::support::project_file;
use typein::formats::SnapshotFormat;

const CONTENDED: u16 = 0x6000;
const FIRST_WAIT: u32 = 14_335;
const INTERRUPT_HANDLER: u16 = 0x38;

#[test]
fn a_fetch_from_the_lower_ram_waits_for_the_ula() {
    let wait = |t| step(&mut about_to_run(&[NOP], CONTENDED, t)) - 4;
    let waits_from = |start: u32| (start..start + 10).map(wait).collect::<Vec<_>>();
    assert_eq!(waits_from(FIRST_WAIT - 1), [0, 6, 5, 4, 3, 2, 1, 0, 0, 6]);
    assert_eq!(waits_from(FIRST_WAIT + 120), [6, 5, 4, 3, 2, 1, 0, 0, 0, 0]);
    assert_eq!([191, 192].map(|line| wait(FIRST_WAIT + 224 * line)), [6, 0]);
}

#[test]
fn the_rom_and_the_upper_ram_never_wait() {
    for (address, length) in [(0x3FFF, 7), (0x4000, 13), (0x7FFF, 13), (0x8000, 7)] {
        let mut machine = about_to_run(&[LD_AT_HL_A], 0x9000, FIRST_WAIT - 4);
        machine.cpu.hl.set(address);
        assert_eq!(step(&mut machine), length, "{address:04X}");
    }
}

#[test]
fn internal_cycles_wait_when_i_points_at_the_lower_ram() {
    const INC_HL: u8 = 0x23;
    let lengths = [0x3F, 0x40].map(|i| {
        let mut machine = about_to_run(&[INC_HL], UNCONTENDED, FIRST_WAIT - 4);
        machine.cpu.i = i;
        step(&mut machine)
    });
    assert_eq!(lengths, [6, 12]);
}

#[test]
fn contention_starts_with_the_very_byte_or_the_very_i_that_calls_for_it() {
    const LD_BC: u8 = 0x01;
    const LD_I_A_THEN_INC_HL: [u8; 4] = [0xED, 0x47, 0x23, HALT];
    let length = |mut machine: Machine, end| {
        let start = machine.now();
        machine.run_to_watch(TStates(100), &Watches::at([end])).unwrap();
        (machine.now() - start).0
    };
    let mut machine = about_to_run(&LD_I_A_THEN_INC_HL, UNCONTENDED, FIRST_WAIT - 13);
    machine.cpu.a = 0x40;
    assert_eq!(length(machine, UNCONTENDED + 3), 9 + 12);

    let mut image = vec![NOP; 0x4000];
    image[0x3FFE] = LD_BC;
    let mut machine = Machine::new(&Rom::from_image(image).unwrap());
    machine.cpu.pc = 0x3FF8;
    machine.set_frame_time(FIRST_WAIT - 6 * 4 - 7);
    assert_eq!(length(machine, 0x4001), 6 * 4 + 10 + 6);
}

#[test]
fn each_kind_of_port_has_its_own_pattern_of_waits() {
    for (port, wait) in [(0x00FF, 0), (0x00FE, 5), (0x40FE, 6), (0x40FF, 12)] {
        let mut machine = about_to_run(&IN_A_FROM_C, UNCONTENDED, FIRST_WAIT - 8);
        machine.cpu.bc.set(port);
        assert_eq!(step(&mut machine) - 12, wait, "{port:04X}");
    }
}

#[test]
fn a_halted_cpu_fetches_from_the_address_after_the_halt() {
    let fetches_in_a_line = [0x7FFE, 0x7FFF].map(|address| {
        let mut machine = about_to_run(&[HALT], address, FIRST_WAIT - 4);
        machine.run_for(TStates(4 + 224));
        machine.cpu.r() - 1
    });
    assert_eq!(fetches_in_a_line, [40, 56]);
}

#[test]
fn the_interrupt_is_held_for_32_t_states() {
    let is_taken = [0, 31, 32, 69_887].map(|t| {
        let mut machine = about_to_run(&[NOP], UNCONTENDED, t);
        machine.cpu.iff1 = true;
        step(&mut machine);
        machine.cpu.pc == INTERRUPT_HANDLER
    });
    assert_eq!(is_taken, [true, true, false, false]);
}

#[test]
fn a_halted_cpu_wakes_every_69888_t_states() {
    const EI_HALT_AND_AGAIN: [u8; 4] = [0xFB, HALT, 0x18, 0xFC];
    let mut machine = about_to_run(&EI_HALT_AND_AGAIN, UNCONTENDED, 100);
    machine.cpu.iy.set(0x5C3A);
    for frame in 1..=3 {
        machine.run_to_watch(TStates::frames(2), &Watches::at([INTERRUPT_HANDLER])).unwrap();
        assert!((13..17).contains(&(machine.now().0 - frame * 69_888)), "{:?}", machine.now());
    }
}

#[test]
fn the_workloads_reach_the_counts_that_other_exact_emulators_do() {
    for (name, count) in [("float", 715), ("strings", 394), ("screen", 1271)] {
        let bytes = std::fs::read(project_file(&format!("benches/workloads/{name}.z80"))).unwrap();
        let mut machine = SnapshotFormat::Z80.read(&bytes, &Rom::genuine()).unwrap();
        machine.run_for(TStates::frames(10_000));
        assert_eq!(machine.memory.peek_word(60_000), count, "{name}");
    }
}
