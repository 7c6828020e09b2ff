//! Whether the machine code that a program calls would do the same on a Spectrum.
//!
//! A trial on a spare machine lets the program put its code in place. Every way through that code is
//! then followed, and it passes only if it has no need of the Timex's ROM, ports or system area.

use super::addresses::{Layout, port_obstacle};
use super::rewriting::{KEYBOARD_PORT, Place};
use super::runtime::{self, PROGRAM_START};
use crate::basic::charset::ENTER;
use crate::basic::keyword::Keyword;
use crate::basic::program::{Program, lines_in};
use crate::basic::workspace;
use crate::spectrum::memory::RAM_START;
use crate::spectrum::rom::{Rom, entry};
use crate::spectrum::timing::TStates;
use crate::spectrum::{Machine, Watches, sysvar};
use crate::z80::Instruction;
use std::cell::Cell;
use std::collections::{HashMap, HashSet};

const PATIENCE: TStates = TStates::seconds(60.0);
/// So many NOPs in a row are empty memory.
const EMPTY: [u8; 8] = [0; 8];
/// Printing, reading BASIC, making room and the interrupt have the same restarts in both ROMs.
const SHARED_RESTARTS: [&str; 5] = ["RST $10", "RST $18", "RST $20", "RST $30", "RST $38"];
const ERROR_RESTART: &str = "RST $08";

/// Code that comes with the program, such as a file on its tape, after its address.
pub type CodeFile<'a> = (u16, &'a [u8]);

pub struct Trial {
    machine: Machine,
    /// For each line and statement whose USR was reached, what is wrong with its code.
    verdicts: HashMap<Place, Option<String>>,
}

impl Trial {
    /// `program` has been converted.
    pub fn of(program: &Program, files: &[CodeFile], layout: &Layout) -> Option<Self> {
        let mut machine = workspace::boot(&Rom::genuine())?;
        workspace::install(&mut machine, program).ok()?;
        workspace::set_edit_line(&mut machine, &program.start_command()).ok()?;
        machine.cpu.pc = entry::CHECK_LINE;
        let (keys, ends) =
            ([entry::WAIT_KEY_LOOP, entry::PAUSE_2], [entry::MAIN_G, entry::LD_SEARCH]);
        let watches = Watches::at(keys.into_iter().chain(ends).chain([entry::USR_CALL]));
        let (end, mut verdicts) = (machine.now() + PATIENCE, HashMap::new());
        let mut examined = HashSet::new();
        while machine.now() < end
            && let Some(stop) = machine.run_to_watch(end - machine.now(), &watches)
            && !ends.contains(&stop)
        {
            let (memory, address) = (&machine.memory, machine.cpu.bc.get());
            let place = (memory.word(sysvar::PPC), memory.byte(sysvar::SUBPPC));
            if keys.contains(&stop) {
                workspace::give_key(&mut machine.memory, ENTER);
            } else if address == 0 {
                break;
            } else if !runtime::is_routine(address) && examined.insert((place, address)) {
                if is_empty(&machine, address) {
                    put_in(&mut machine, files);
                }
                let fault = fault_in(&machine, address, layout);
                verdicts.insert(place, fault.clone());
                if fault.is_some() {
                    break;
                }
            }
        }
        let first_line = lines_in(&program.lines).nth(1).map(|line| (PROGRAM_START, line.stored));
        put_in(&mut machine, first_line.as_slice());
        put_in(&mut machine, files);
        Some(Self { machine, verdicts })
    }

    /// What is wrong with the code that this statement calls, at `address` if that is known.
    pub fn fault(&self, place: Place, address: Option<u16>, layout: &Layout) -> Option<String> {
        match (self.verdicts.get(&place), address) {
            (Some(verdict), _) => verdict.clone(),
            (None, Some(address)) => fault_in(&self.machine, address, layout),
            (None, None) => Some("is at an address that cannot be known beforehand".into()),
        }
    }
}

fn put_in(machine: &mut Machine, files: &[CodeFile]) {
    for &(address, bytes) in files {
        let room = usize::from(u16::MAX - address) + 1;
        machine.memory.poke_all(address, &bytes[..bytes.len().min(room)]);
    }
}

fn is_empty(machine: &Machine, address: u16) -> bool {
    machine.memory.between(address, address.saturating_add(EMPTY.len() as u16)) == EMPTY
}

/// It completes "the machine code".
fn fault_in(machine: &Machine, start: u16, layout: &Layout) -> Option<String> {
    let peek = |address: u16| machine.memory.peek(address);
    // Each address comes with whether register C holds the keyboard's port there.
    let (mut pending, mut seen) = (vec![(start, false)], HashSet::new());
    while let Some((at, mut has_keyboard)) = pending.pop() {
        if !seen.insert((at, has_keyboard)) {
            continue;
        } else if let Some(what) = layout.obstacle(Keyword::Usr, at) {
            return Some(format!("goes to {at}, which is {what}"));
        } else if at < RAM_START {
            continue;
        } else if is_empty(machine, at) {
            return Some(format!("at {at} is not in the program, so it cannot be examined"));
        }
        let (instruction, word) = (Instruction::at(at, &machine.cpu, &peek), Cell::new(None));
        let text = instruction.text(|number| word.replace(Some(number)).and(None));
        let (name, operands) = text.split_once(' ').unwrap_or((&text, ""));
        let is_jump = ["JP", "JR", "CALL", "DJNZ"].contains(&name);
        let is_port = ["IN", "OUT", "INI", "IND", "INIR", "INDR"].contains(&name)
            || ["OUTI", "OUTD", "OTIR", "OTDR"].contains(&name);
        let obstacle = match word.get() {
            Some(target) if is_jump => {
                pending.push((target, has_keyboard));
                None
            }
            // A small number may be a count, and any other may be an address.
            Some(number) if instruction.has_address() || number >= RAM_START => {
                layout.obstacle(Keyword::Peek, number)
            }
            _ if is_port && operands.contains('$') => port_obstacle(peek(at.wrapping_add(1))),
            _ if is_port && !has_keyboard => Some("a port that may be the Timex's own"),
            _ if is_jump || text == "IM 2" => Some("a jump that cannot be followed"),
            _ if name == "RST" && text != ERROR_RESTART && !SHARED_RESTARTS.contains(&&*text) => {
                Some("in the Timex's own ROM")
            }
            _ => None,
        };
        if let Some(what) = obstacle {
            return Some(format!("has {text} at {at}, which is {what}"));
        }
        if operands.starts_with("BC") || name == "LD" && operands.starts_with("C,") {
            has_keyboard = operands.contains('$') && peek(at.wrapping_add(1)) == KEYBOARD_PORT;
        }
        let ends = ["RET", "RETI", "RETN", ERROR_RESTART].contains(&&*text)
            || ["JP", "JR"].contains(&name) && !operands.contains(',');
        pending.extend((!ends).then_some((at.wrapping_add(instruction.length), has_keyboard)));
    }
    None
}
