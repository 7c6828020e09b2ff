//! The machine in words: its BASIC, and its machine code.

use crate::basic::variables::{Value, variables_in};
use crate::basic::{editor_128k, workspace};
use crate::spectrum::memory::{Memory, RAM_START};
use crate::spectrum::names::{self, SystemVariable};
use crate::spectrum::rom::entry;
use crate::spectrum::{Machine, sysvar};
use crate::timex;
use crate::z80::Instruction;

/// The statements of a line of the program in memory.
pub fn statements_of(memory: &Memory, number: u16) -> Vec<String> {
    workspace::line(memory, number)
        .map(|line| timex::statement_texts(memory, &line))
        .unwrap_or_default()
}

fn variables_area(memory: &Memory) -> &[u8] {
    if workspace::is_in_order(memory) { workspace::variables(memory) } else { &[] }
}

/// One line for each variable, if BASIC is there to have any.
pub fn variables(memory: &Memory) -> Vec<String> {
    variables_in(variables_area(memory)).map(|variable| variable.to_string()).collect()
}

/// The same, with the arrays last, since they are long.
pub fn variables_before_arrays(memory: &Memory) -> Vec<String> {
    let (arrays, plain): (Vec<_>, _) = variables_in(variables_area(memory)).partition(|variable| {
        matches!(variable.value, Value::Numbers { .. } | Value::Characters { .. })
    });
    plain.iter().chain(&arrays).map(ToString::to_string).collect()
}

/// The loops that have not run out, in the order of their FORs. The ROM keeps no stack of them.
pub fn loops(memory: &Memory) -> Vec<String> {
    let open = variables_in(variables_area(memory)).filter_map(|variable| {
        let Value::Loop { value, limit, step, line, statement } = variable.value else {
            return None;
        };
        let text = format!(
            "{}={value} TO {limit}, at {line}:{}",
            variable.name,
            statement.wrapping_sub(1)
        );
        ((limit.value() - value.value()) * step.value() >= 0.0).then_some(((line, statement), text))
    });
    let mut open: Vec<_> = open.collect();
    open.sort();
    open.into_iter().map(|(_, text)| text).collect()
}

/// Whether it is in code of the program's own, or in a ROM routine that such code has called.
pub fn is_in_machine_code(machine: &Machine) -> bool {
    let (cpu, memory) = (&machine.cpu, &editor_128k::basic_memory(&machine.memory));
    let is_paging =
        machine.model().parts().has_128_basic && sysvar::of_128k::PAGING_CODE.contains(&cpu.pc);
    let stack = memory.between(cpu.sp, memory.word(sysvar::ERR_SP));
    let is_inside_usr = stack.as_chunks().0.contains(&entry::STACK_BC.to_le_bytes())
        && !editor_128k::is_in_use(&machine.memory);
    cpu.pc >= RAM_START && !is_paging
        || cpu.halted && !cpu.iff1
        || cpu.iy.get() != sysvar::ERR_NR.0 && !machine.model().parts().has_128_basic
        || is_inside_usr
}

pub fn instruction_at(machine: &Machine, address: u16) -> Instruction {
    Instruction::at(address, &machine.cpu, &|address| machine.memory.peek(address))
}

/// Of a ROM routine or a system variable.
pub fn name_of(machine: &Machine, address: u16) -> Option<String> {
    let routine = names::routine_at(address).filter(|_| !machine.memory.paging().has_editor_rom());
    routine.map(String::from).or_else(|| Some(SystemVariable::at(address)?.name_for(address)))
}

/// The instruction at an address, with names, and its length.
pub fn disassembled(machine: &Machine, address: u16) -> (String, u16) {
    let instruction = instruction_at(machine, address);
    let mut text = instruction.text(|word| {
        name_of(machine, word).filter(|_| instruction.has_address() || word >= RAM_START)
    });
    // BASIC keeps IY on the system variables.
    let step =
        text.split_once("(IY").and_then(|(_, rest)| rest.split(')').next()?.parse::<i16>().ok());
    let variable =
        step.and_then(|step| name_of(machine, machine.cpu.iy.get().wrapping_add_signed(step)));
    text.extend(
        variable
            .filter(|_| machine.cpu.iy.get() == sysvar::ERR_NR.0)
            .map(|name| format!(" ;{name}")),
    );
    (text, instruction.length)
}

/// Where to start so that a few instructions come before the one at `address`. `is_start` knows some of them.
pub fn start_before(machine: &Machine, address: u16, is_start: impl Fn(u16) -> bool) -> u16 {
    /// Read from this far back, the bytes nearly always fall into step with the real instructions.
    const RUN_UP: u16 = 24;
    const BYTES_SHOWN: u16 = 6;
    let next =
        |left: &u16| left.checked_sub(instruction_at(machine, address.wrapping_sub(*left)).length);
    let starts = |distance| std::iter::successors(Some(distance), next);
    let leads_to = |distance, goal| starts(distance).any(|left| left == goal);
    let is_known =
        |&distance: &u16| is_start(address.wrapping_sub(distance)) && leads_to(distance, 0);
    let known = (1..=RUN_UP).rev().find(is_known).unwrap_or(0);
    let in_step = (1..=RUN_UP).rev().find(|&distance| leads_to(distance, known));
    address.wrapping_sub(
        in_step
            .and_then(|distance| starts(distance).find(|&left| left <= BYTES_SHOWN))
            .unwrap_or(0),
    )
}

pub fn registers(machine: &Machine) -> [String; 4] {
    let cpu = &machine.cpu;
    let [bc, de, hl, ix, iy] = [cpu.bc, cpu.de, cpu.hl, cpu.ix, cpu.iy].map(|pair| pair.get());
    let flag = |(bit, name): (u8, char)| if cpu.f << bit & 0x80 == 0 { '.' } else { name };
    let flags: String = (0..).zip("SZ5H3PNC".chars()).map(flag).collect();
    let interrupts = if cpu.iff1 { "EI" } else { "DI" };
    [
        format!("AF {:04X}  BC {bc:04X}  DE {de:04X}  HL {hl:04X}", cpu.af()),
        format!(
            "AF'{:04X}  BC'{:04X}  DE'{:04X}  HL'{:04X}",
            cpu.alt_af, cpu.alt_bc, cpu.alt_de, cpu.alt_hl
        ),
        format!("IX {ix:04X}  IY {iy:04X}  SP {:04X}  IR {:02X}{:02X}", cpu.sp, cpu.i, cpu.r()),
        format!("{flags} {interrupts} IM {}  T {}", cpu.interrupt_mode as u8, machine.frame_time()),
    ]
}

/// The instruction that is about to run, and the main registers as it finds them.
pub fn trace_line(machine: &Machine) -> String {
    let (cpu, [main, ..]) = (&machine.cpu, registers(machine));
    format!("{:04X}  {:24}{main}  SP {:04X}", cpu.pc, disassembled(machine, cpu.pc).0, cpu.sp)
}

pub fn memory_row(machine: &Machine, address: u16) -> String {
    let bytes =
        (0..8).map(|offset| format!(" {:02X}", machine.memory.peek(address.wrapping_add(offset))));
    format!("{address:04X} {}", bytes.collect::<String>())
}
