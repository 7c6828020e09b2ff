//! SNA, Z80 and SZX.

use super::{hello, read};
use crate::support::signals::{tap, words};
use crate::support::{Desk, Spectrum, dice};
use rand::RngExt;
use typein::formats::SnapshotFormat::{self, Sna, Szx, Z80};
use typein::spectrum::Machine;
use typein::spectrum::rom::Rom;
use typein::spectrum::timing::TStates;
use typein::{Settings, Software};

fn reloaded(machine: &Machine, format: SnapshotFormat) -> Machine {
    format.read(&format.write(machine).unwrap(), &Rom::genuine()).unwrap()
}

#[test]
fn a_machine_saved_as_szx_goes_on_identically() {
    let busy = Spectrum::running(
        "10 FOR i=1 TO 3: LPRINT RND: BEEP .05,i: PAUSE 2: PRINT FLASH 1;i: NEXT i: GO TO 10",
    );
    let tape = Software::Tape(read(&tap(&hello())).unwrap().tape.into());
    let loading =
        Spectrum::with(tape, &Settings { real_tape: true, ..Settings::default() }).for_seconds(4.5);
    let mut dice = dice(4);
    for mut original in [&busy, &loading].map(|spectrum| spectrum.machine().clone()) {
        for _ in 0..40 {
            original.take_paper();
            let mut copy = reloaded(&original, Szx);
            let time = TStates(dice.random_range(1..700_000));
            let [one, other] = [&mut original, &mut copy].map(|machine| {
                machine.run_for(time);
                (machine.frame_time(), machine.take_paper(), Szx.write(machine).unwrap())
            });
            assert!(one == other, "they part ways by {:?}", original.now());
        }
    }
}

#[test]
fn any_memory_and_registers_survive_each_format() {
    let mut dice = dice(5);
    for format in [Sna, Z80, Szx].repeat(8) {
        let mut machine = Machine::new(&Rom::genuine());
        let mut address = 0x4000_u32;
        while address < 0xFE00 {
            // ED is the escape of Z80's packing.
            let (byte, count) = (
                if dice.random() { 0xED } else { dice.random() },
                1 << dice.random_range(0..10) >> 1,
            );
            machine.memory.poke_all(address as u16, &vec![byte; count + 1]);
            address += count as u32 + 1;
        }
        let cpu = &mut machine.cpu;
        [cpu.bc, cpu.de, cpu.hl, cpu.ix, cpu.iy] = dice.random::<[u16; 5]>().map(Into::into);
        [cpu.pc, cpu.alt_af, cpu.alt_bc, cpu.alt_de, cpu.alt_hl] = dice.random();
        [cpu.a, cpu.f, cpu.i] = dice.random();
        cpu.set_r(dice.random());
        machine.set_ula_output(dice.random_range(0..8));
        let state = |machine: &Machine| {
            let cpu = &machine.cpu;
            let pairs = [
                cpu.af(),
                cpu.pc,
                cpu.sp,
                cpu.bc.get(),
                cpu.de.get(),
                cpu.hl.get(),
                cpu.ix.get(),
                cpu.iy.get(),
                cpu.alt_af,
                cpu.alt_bc,
                cpu.alt_de,
                cpu.alt_hl,
            ];
            (pairs, cpu.i, cpu.r(), machine.border())
        };
        let copy = reloaded(&machine, format);
        assert_eq!(state(&copy), state(&machine), "{format:?}");
        // SNA keeps the program counter on the stack.
        assert!(
            copy.memory.between(0x4000, 0xFFFD) == machine.memory.between(0x4000, 0xFFFD),
            "{format:?}"
        );
    }
}

#[test]
fn a_saved_game_goes_on_in_each_format() {
    let desk = Desk::new().with("game.bas", "10 LET a=40: INPUT b: PRINT a+b");
    for name in ["game.sna", "game.Z80", "game.szx"] {
        desk.run(&format!("typein run game.bas --save {name}")).ends_with(3);
        desk.run_with_input(&format!("typein run {name}"), "2\n").succeeds().prints("2\n42\n");
        desk.run(&format!("typein list {name}")).prints("  10 LET a=40: INPUT b: PRINT a+b\n");
    }
}

/// The header of version 1, with HL and the program counter.
fn z80_header(pc: u16, flags: u8) -> Vec<u8> {
    [words(&[0, 0, 0x1234, pc, 0xFF00, 0]), vec![flags], vec![0; 17]].concat()
}

fn z80_version_2(hardware: u8) -> Vec<u8> {
    let extra = [words(&[23, 0x8000]), vec![hardware], vec![0; 20]].concat();
    let page =
        |(number, fill): (u8, u8)| [words(&[0xFFFF]), vec![number], vec![fill; 0x4000]].concat();
    [z80_header(0, 0), extra, [(4, 7), (5, 7), (8, 7)].map(page).concat()].concat()
}

#[test]
fn the_older_versions_of_z80_load() {
    const PACKED: u8 = 1 << 5;
    let runs = [[0xED, 0xED, 192, 7].repeat(256), vec![0, 0xED, 0xED, 0]].concat();
    for bytes in [
        [z80_header(0x8000, 0), vec![7; 0xC000]].concat(),
        [z80_header(0x8000, PACKED), runs].concat(),
        z80_version_2(0),
    ] {
        let machine = Z80.read(&bytes, &Rom::genuine()).unwrap();
        assert_eq!((machine.cpu.pc, machine.cpu.hl.get()), (0x8000, 0x1234));
        assert!(machine.memory.ram().iter().all(|&byte| byte == 7));
    }
}

#[test]
fn a_file_for_another_model_says_so() {
    for (name, bytes, model) in [
        ("a.z80", z80_version_2(7), "Spectrum +3"),
        ("a.z80", z80_version_2(13), "Spectrum +2A"),
        ("a.szx", b"ZXST\x01\x04\x04\x00".into(), "Spectrum +2A"),
        ("a.szx", b"ZXST\x01\x04\x0D\x00".into(), "Pentagon 512"),
        ("a.tzx", b"ZXTape!\x1A\x01\x14\x33\x01\x00\x0D\x01".into(), "ZX81"),
        ("a.p", vec![0; 200], "ZX81"),
    ] {
        Desk::new()
            .with(name, bytes)
            .run(&format!("typein run {name}"))
            .ends_with(2)
            .says(model)
            .says("which typein does not");
    }
}
