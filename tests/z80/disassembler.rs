//! The disassembler beside the CPU, and beside GNU binutils.

use crate::bus::{Board, Cycle};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use std::process::Command;
use typein::z80::{Course, Cpu, Instruction};

const PREFIXES: [&[u8]; 7] =
    [&[], &[0xCB], &[0xED], &[0xDD], &[0xFD], &[0xDD, 0xCB, 5], &[0xFD, 0xCB, 250]];
/// Each has its operands, and then NOPs.
const SLOT: usize = 8;

fn every_opcode() -> impl Iterator<Item = [u8; SLOT]> {
    PREFIXES.into_iter().flat_map(|prefix| {
        (0..=255).map(move |opcode| {
            let bytes = [prefix, &[opcode, 0xF5, 0x34]].concat();
            std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0))
        })
    })
}

#[test]
fn it_knows_each_instructions_length_and_what_it_will_write() {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut board = Board::filled_with(&[0x77]);
    for code in every_opcode().flat_map(|code| [code; 4]) {
        let mut cpu = Cpu::at_power_on();
        [cpu.bc, cpu.de, cpu.hl, cpu.ix, cpu.iy] = dice.random::<[u16; 5]>().map(Into::into);
        (cpu.sp, cpu.f, cpu.pc) = (dice.random(), dice.random(), 0x8000);
        board.put(cpu.pc, &code);
        let instruction =
            Instruction::at(cpu.pc, &cpu, &|address| board.memory[usize::from(address)]);
        let text = instruction.text(|_| None);
        if ["DEFB $DD", "DEFB $FD"].contains(&&*text) {
            continue;
        }
        board.cycles.clear();
        board.step(&mut cpu);
        let written = |cycle: &Cycle| {
            if let Cycle::Write(address, _) = *cycle { Some(address) } else { None }
        };
        let [mut ours, mut real] =
            [instruction.writes.clone(), board.cycles.iter().filter_map(written).collect()];
        [&mut ours, &mut real].into_iter().for_each(|addresses| addresses.sort());
        assert_eq!(ours, real, "{text}");
        if instruction.course == Course::Onward
            && !text.starts_with('J')
            && !text.starts_with("DJNZ")
        {
            assert_eq!(cpu.pc, 0x8000 + instruction.length, "{text}");
        }
    }
}

#[test]
#[ignore = "needs binutils-z80"]
fn every_opcode_reads_as_it_does_to_objdump() {
    let image: Vec<u8> = every_opcode().flatten().collect();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &image).unwrap();
    let mut objdump = Command::new("z80-unknown-coff-objdump");
    let output =
        objdump.args(["-Dz", "-b", "binary", "-m", "z80-full"]).arg(file.path()).output().unwrap();
    let mut compared = 0;
    for line in String::from_utf8(output.stdout).unwrap().lines() {
        let [address, bytes, theirs] = line.split('\t').collect::<Vec<_>>()[..] else { continue };
        let address = u16::from_str_radix(address.trim().trim_end_matches(':'), 16).unwrap();
        if !usize::from(address).is_multiple_of(SLOT) {
            continue;
        }
        let ours = Instruction::at(address, &Cpu::at_power_on(), &|at| image[usize::from(at)]);
        let text = ours.text(|_| None).to_lowercase().replace('$', "0x").replace("sll", "sli");
        // objdump leaves out the copies that ED has of a few instructions.
        let is_copy = theirs.starts_with("defb 0xed")
            && ["neg", "retn", "im "].iter().any(|name| text.starts_with(name));
        assert!(is_copy || text == theirs.trim().replace(", ", ","), "{text} for {line}");
        assert_eq!(usize::from(ours.length), bytes.split_whitespace().count(), "{line}");
        compared += 1;
    }
    assert_eq!(compared, PREFIXES.len() * 256);
}
