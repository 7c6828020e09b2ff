//! SingleStepTests' cases: the state after one instruction, and the bus in each T-state.

use crate::bus::{Board, Cycle};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use typein::z80::{Cpu, InterruptMode};

fn cpu_from(state: &Value) -> Cpu {
    let word = |name: &str| state[name].as_u64().unwrap() as u16;
    let (byte, pair) = (|name| word(name) as u8, |high, low| word(high) << 8 | word(low));
    let mut cpu = Cpu::default();
    [cpu.pc, cpu.sp, cpu.memptr] = ["pc", "sp", "wz"].map(word);
    [cpu.alt_af, cpu.alt_bc, cpu.alt_de, cpu.alt_hl] = ["af_", "bc_", "de_", "hl_"].map(word);
    [cpu.bc, cpu.de, cpu.hl, cpu.ix, cpu.iy] =
        [pair("b", "c"), pair("d", "e"), pair("h", "l"), word("ix"), word("iy")].map(Into::into);
    [cpu.a, cpu.f, cpu.i] = ["a", "f", "i"].map(byte);
    [cpu.iff1, cpu.iff2] = ["iff1", "iff2"].map(|name| byte(name) != 0);
    cpu.interrupt_mode = InterruptMode::from_number(byte("im")).unwrap();
    cpu.set_r(byte("r"));
    // A case may start with a Q that no instruction could have left; only SCF and CCF would see it.
    cpu.set_flags_fresh(byte("q") != 0);
    cpu
}

fn state_of(cpu: &Cpu, board: &Board, expected: &Value) -> Value {
    let ([b, c], [d, e], [h, l]) =
        (cpu.bc.get().to_be_bytes(), cpu.de.get().to_be_bytes(), cpu.hl.get().to_be_bytes());
    let cells = expected["ram"].as_array().unwrap().iter();
    let ram: Vec<_> = cells
        .map(|cell| json!([cell[0], board.memory[cell[0].as_u64().unwrap() as usize]]))
        .collect();
    json!({
        "pc": cpu.pc, "sp": cpu.sp, "ix": cpu.ix.get(), "iy": cpu.iy.get(), "wz": cpu.memptr, "ram": ram,
        "a": cpu.a, "f": cpu.f, "b": b, "c": c, "d": d, "e": e, "h": h, "l": l,
        "af_": cpu.alt_af, "bc_": cpu.alt_bc, "de_": cpu.alt_de, "hl_": cpu.alt_hl,
        "i": cpu.i, "r": cpu.r(), "im": cpu.interrupt_mode as u8,
        "iff1": u8::from(cpu.iff1), "iff2": u8::from(cpu.iff2),
        "q": if cpu.flags_are_fresh() { cpu.f } else { 0 },
        "ei": u8::from(cpu.interrupt_is_held()), "p": u8::from(cpu.just_read_iff2()),
    })
}

/// Each entry is a T-state's address, data and pins.
fn check_bus(cycles: &[Cycle], mut expected: &[Value], name: &Value) {
    let mut follows_fetch = false;
    for &cycle in cycles {
        let t_states =
            expected.split_off(..cycle.length()).unwrap_or_else(|| panic!("{name} is too long"));
        let strobe = |at: usize, data_at: usize| {
            json!([t_states[at][0], t_states[data_at][1], t_states[at][2]])
        };
        let (found, wanted) = match cycle {
            Cycle::Fetch(address, value) | Cycle::Read(address, value) => {
                (json!([address, value, "r-m-"]), strobe(1, 2))
            }
            Cycle::Write(address, value) => (json!([address, value, "-wm-"]), strobe(1, 1)),
            Cycle::Input(port, value) => (json!([port, value, "r--i"]), strobe(2, 3)),
            Cycle::Output(port, value) => (json!([port, value, "-w-i"]), strobe(2, 2)),
            // The sets differ on whether R has been counted yet, so only I is compared.
            Cycle::Idle(address) if follows_fetch => {
                (json!(address >> 8), json!(t_states[0][0].as_u64().unwrap() >> 8))
            }
            Cycle::Idle(address) => (json!([address, null, "----"]), strobe(0, 0)),
            Cycle::Acknowledge => unreachable!("no case has an interrupt"),
        };
        assert_eq!(found, wanted, "{name}: {cycle:?}");
        follows_fetch =
            matches!(cycle, Cycle::Fetch(..)) || follows_fetch && matches!(cycle, Cycle::Idle(_));
    }
    assert!(expected.is_empty(), "{name} is too short");
}

#[test]
#[ignore = "needs the public vectors"]
fn every_case_has_its_state_duration_and_bus_activity() {
    let file = std::fs::File::open(crate::vector_file("single-step.jsonl.gz")).unwrap();
    let mut count = 0;
    for line in BufReader::new(flate2::read::GzDecoder::new(file)).lines() {
        let case: Value = serde_json::from_str(&line.unwrap()).unwrap();
        let (mut cpu, mut board) = (cpu_from(&case["initial"]), Board::filled_with(&[0]));
        for cell in case["initial"]["ram"].as_array().unwrap() {
            board.put(cell[0].as_u64().unwrap() as u16, &[cell[1].as_u64().unwrap() as u8]);
        }
        board.data = case["ports"][0][1].as_u64().map(|value| value as u8);
        board.step(&mut cpu);
        assert_eq!(state_of(&cpu, &board, &case["final"]), case["final"], "{}", case["name"]);
        check_bus(&board.cycles, case["cycles"].as_array().unwrap(), &case["name"]);
        count += 1;
    }
    assert_eq!(count, 64_160);
}
