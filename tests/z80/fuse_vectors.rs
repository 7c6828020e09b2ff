//! Fuse's cases: the state after a stated time, and each bus event with its moment.

use crate::bus::{Board, Cycle};
use typein::z80::{Cpu, InterruptMode};

const AF: usize = 0;
const PC: usize = 11;
const MEMPTR: usize = 12;

/// Where Fuse differs from the chip: the case, a register and its true value, or F alone.
const CORRECTIONS: [(&str, usize, u16); 9] = [
    ("76", PC, 0x0001),
    ("edb2_1", AF, 0x00),
    ("edb2_1", MEMPTR, 0x0001),
    ("edb3_1", AF, 0x03),
    ("edb3_1", MEMPTR, 0x0001),
    ("edb9_2", AF, 0xAF),
    ("edba_1", MEMPTR, 0x0001),
    ("edbb_1", AF, 0x03),
    ("edbb_1", MEMPTR, 0x0001),
];
/// Fuse logs no read for the displacement of a jump that is not taken.
const JUMPS_NOT_TAKEN: [&str; 5] = ["10", "20_2", "28_1", "30_2", "38_1"];

struct State {
    name: String,
    events: Vec<String>,
    pairs: Vec<u16>,
    /// I, R, IFF1, IFF2, IM and halted.
    others: Vec<u16>,
    t_states: usize,
    memory: Vec<Vec<u16>>,
}

fn hex(line: &str) -> Vec<u16> {
    line.split_whitespace().map_while(|field| u16::from_str_radix(field, 16).ok()).collect()
}

fn states_in(file: &str) -> Vec<State> {
    let text = std::fs::read_to_string(crate::vector_file(file)).unwrap();
    let state = |paragraph: &str| {
        let (events, lines): (Vec<_>, Vec<_>) =
            paragraph.trim().lines().partition(|line| line.starts_with(' '));
        let (others, t_states) = lines[2].trim_end().rsplit_once(' ').unwrap();
        State {
            name: lines[0].into(),
            events: events.iter().map(|event| event.trim().into()).collect(),
            pairs: hex(lines[1]),
            others: hex(others),
            t_states: t_states.parse().unwrap(),
            memory: lines[3..].iter().map(|line| hex(line)).filter(|run| !run.is_empty()).collect(),
        }
    };
    text.trim().split("\n\n").map(state).collect()
}

impl State {
    fn cpu(&self) -> Cpu {
        let mut cpu = Cpu::default();
        cpu.set_af(self.pairs[AF]);
        let pair = |index: usize| self.pairs[index];
        [cpu.bc, cpu.de, cpu.hl, cpu.ix, cpu.iy] = [1, 2, 3, 8, 9].map(pair).map(Into::into);
        [cpu.alt_af, cpu.alt_bc, cpu.alt_de, cpu.alt_hl] = [4, 5, 6, 7].map(pair);
        [cpu.sp, cpu.pc, cpu.memptr] = [10, PC, MEMPTR].map(pair);
        let [i, r, iff1, iff2, mode, halted] =
            std::array::from_fn(|index| self.others[index] as u8);
        (cpu.i, cpu.iff1, cpu.iff2, cpu.halted) = (i, iff1 != 0, iff2 != 0, halted != 0);
        cpu.interrupt_mode = InterruptMode::from_number(mode).unwrap();
        cpu.set_r(r);
        cpu
    }

    fn write_memory(&self, board: &mut Board) {
        for run in &self.memory {
            board.put(run[0], &run[1..].iter().map(|&byte| byte as u8).collect::<Vec<_>>());
        }
    }

    fn correct(&mut self) {
        for &(_, register, value) in CORRECTIONS.iter().filter(|(name, ..)| *name == self.name) {
            let kept = if register == AF { self.pairs[AF] & 0xFF00 } else { 0 };
            self.pairs[register] = kept | value;
        }
    }
}

fn registers(cpu: &Cpu) -> String {
    let main = [
        cpu.af(),
        cpu.bc.get(),
        cpu.de.get(),
        cpu.hl.get(),
        cpu.alt_af,
        cpu.alt_bc,
        cpu.alt_de,
        cpu.alt_hl,
    ];
    let pointers = [cpu.ix.get(), cpu.iy.get(), cpu.sp, cpu.pc, cpu.memptr];
    let others = (cpu.i, cpu.r(), cpu.iff1, cpu.iff2, cpu.interrupt_mode, cpu.halted);
    format!("{main:04X?} {pointers:04X?} {others:02X?}")
}

/// In Fuse's words. Its port contention points belong to the machine, and are tested there.
fn events(cycles: &[Cycle]) -> Vec<String> {
    let (mut events, mut t) = (Vec::new(), 0);
    for &cycle in cycles {
        let end = t + cycle.length();
        let (address, transfer) = match cycle {
            Cycle::Fetch(address, value) | Cycle::Read(address, value) => {
                (address, Some((end, "MR", value)))
            }
            Cycle::Write(address, value) => (address, Some((end, "MW", value))),
            Cycle::Input(port, value) => (port, Some((t + 1, "PR", value))),
            Cycle::Output(port, value) => (port, Some((t + 1, "PW", value))),
            Cycle::Idle(address) => (address, None),
            Cycle::Acknowledge => unreachable!("no case has an interrupt"),
        };
        if !matches!(cycle, Cycle::Input(..) | Cycle::Output(..)) {
            events.push(format!("{t} MC {address:04x}"));
        }
        events.extend(
            transfer.map(|(at, kind, value)| format!("{at} {kind} {address:04x} {value:02x}")),
        );
        t = end;
    }
    events
}

#[test]
#[ignore = "needs the public vectors"]
fn every_case_has_its_state_duration_and_bus_activity() {
    let (starts, ends) = (states_in("tests.in"), states_in("tests.expected"));
    assert_eq!((starts.len(), ends.len()), (1356, 1356));
    for (start, mut end) in starts.into_iter().zip(ends) {
        let name = &start.name;
        let [mut board, mut expected] =
            [(); 2].map(|()| Board::filled_with(&[0xDE, 0xAD, 0xBE, 0xEF]));
        start.write_memory(&mut board);
        let mut cpu = start.cpu();
        while board.t_states() < start.t_states {
            board.step(&mut cpu);
        }
        end.correct();
        [&start, &end].iter().for_each(|state| state.write_memory(&mut expected));
        assert_eq!(registers(&cpu), registers(&end.cpu()), "{name}");
        assert_eq!(board.t_states(), end.t_states, "{name}");
        assert!(board.memory == expected.memory, "{name}: memory differs");

        let mut found = events(&board.cycles);
        if JUMPS_NOT_TAKEN.contains(&name.as_str()) {
            found.remove(
                found
                    .iter()
                    .rposition(|event| event.contains("MR") && !end.events.contains(event))
                    .unwrap(),
            );
        }
        end.events.retain(|event| !event.contains("PC"));
        assert_eq!(found, end.events, "{name}");
    }
}
