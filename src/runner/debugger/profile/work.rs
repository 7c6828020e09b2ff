//! What the ROM is busy with at one moment, from its program counter and its stack.

use crate::runner::debugger::views::is_in_machine_code;
use crate::spectrum::memory::RAM_START;
use crate::spectrum::{Machine, sysvar};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Work {
    FindingLines,
    FindingFunctions,
    FindingVariables,
    Arithmetic,
    StringsAndArrays,
    Printing,
    Drawing,
    Sound,
    Keyboard,
    Tape,
    MachineCode,
    /// Going through each statement's text, and all that has no other name.
    Reading,
    Waiting,
}

const EDITOR: Range<u16> = 0x0F2C..0x11B7;
const CALCULATOR: Range<u16> = 0x2F8B..0x386E;
/// From S-RND to the end of SCANNING, the calculator is called for the program's own sums.
const SCANNING: Range<u16> = 0x24FB..0x2808;

/// Where an interrupt returns to in PAUSE.
const AFTER_HALT: u16 = 0x1F3E;

/// Routines whose work is known whoever has called them. The first that has an address counts.
const ROUTINES: [(Range<u16>, Work); 20] = {
    use Work::*;
    [
        (0x03B5..0x046E, Sound),    // BEEPER and BEEP
        (0x04C2..0x09F4, Tape),     // SA-BYTES to SA-CONTRL
        (0x09F4..0x0F2C, Printing), // PRINT-OUT to COPY
        (EDITOR, Waiting),
        (0x15D4..0x15E6, Waiting),          // WAIT-KEY
        (0x15EF..0x1652, Printing),         // OUT-CODE and CHAN-OPEN
        (0x196E..0x1988, FindingLines),     // LINE-ADDR
        (0x1DAB..0x1DEC, Arithmetic),       // NEXT
        (0x1F3D..0x1F54, Waiting),          // PAUSE
        (0x203C..0x2045, Printing),         // PR-STRING
        (0x21E1..0x2294, Printing),         // The colour items
        (0x22AA..0x24FB, Drawing),          // PIXEL-ADD to DRAW-LINE
        (0x2535..0x2596, Drawing),          // SCREEN$ and ATTR
        (0x2808..0x2831, FindingFunctions), // SF-FND-DF
        (0x28B2..0x2996, FindingVariables), // LOOK-VARS
        (0x2996..0x2AB1, StringsAndArrays), // STK-VAR and SLICING
        (0x2B72..0x2C88, StringsAndArrays), // LET of a string, and DIM
        (0x2DE3..0x2F8B, Printing),         // PRINT-FP
        (0x359C..0x35DE, StringsAndArrays), // Joining strings, and CHR$
        (SCANNING, Reading),
    ]
};

/// Routines that work for others. Their own work counts only if no caller is known.
const HELPERS: [(Range<u16>, Work); 6] = [
    (0x0038..0x0053, Work::Keyboard),     // MASK-INT
    (0x028E..0x03B5, Work::Keyboard),     // KEY-SCAN to K-DECODE
    (0x198B..0x19B8, Work::FindingLines), // EACH-STMT
    (0x1D86..0x1DAB, Work::FindingLines), // LOOK-PROG
    (0x2D28..0x2DE3, Work::Arithmetic),   // Between registers and the calculator
    (CALCULATOR, Work::Arithmetic),
];

fn work_in(table: &[(Range<u16>, Work)], address: u16) -> Option<Work> {
    table.iter().find(|(range, _)| range.contains(&address)).map(|(_, work)| *work)
}

impl Work {
    pub fn of(machine: &Machine) -> Self {
        /// No chain of calls that matters is longer.
        const DEPTH: usize = 24;
        const CALL: u8 = 0xCD;
        /// The calculator goes through the bytes that follow RST 28 up to this one.
        const END_CALC: u8 = 0x38;
        const LONGEST_SUM: u16 = 48;
        let (cpu, memory) = (&machine.cpu, &machine.memory);
        if is_in_machine_code(machine) {
            return Self::MachineCode;
        } else if EDITOR.contains(&memory.peek_word(memory.word(sysvar::ERR_SP))) {
            // The editor has its own handlers for errors, also while it clicks and prints what is typed.
            return Self::Waiting;
        } else if memory.paging().has_editor_rom() || cpu.pc >= RAM_START {
            return Self::Reading;
        }
        let is_after_call = |address: u16| {
            let opcode = memory.peek(address.wrapping_sub(3));
            // The conditional calls are 11ccc100.
            opcode == CALL || opcode & 0xC7 == 0xC4
        };
        let is_in_sum = |address: u16| {
            let rest =
                memory.between(address.saturating_sub(1), address.saturating_add(LONGEST_SUM));
            rest.contains(&END_CALC)
        };
        let stack = memory.between(cpu.sp, memory.word(sysvar::ERR_SP)).as_chunks().0;
        let stack = stack.iter().take(DEPTH).map(|bytes| u16::from_le_bytes(*bytes));
        let is_calculating = CALCULATOR.contains(&cpu.pc)
            || stack.clone().take(2).any(|word| CALCULATOR.contains(&word) && is_after_call(word));
        // The calculator keeps its caller's address in one of the HLs, or on the stack.
        let sums =
            [cpu.alt_hl, cpu.hl.get()].into_iter().filter(|&at| is_calculating && is_in_sum(at));
        let callers = stack.filter(|&word| {
            word == AFTER_HALT || is_after_call(word) || is_calculating && is_in_sum(word)
        });
        let mut helper = None;
        for address in [cpu.pc].into_iter().chain(sums).chain(callers) {
            match work_in(&ROUTINES, address) {
                Some(Self::Reading) => break,
                Some(work) => return work,
                None => helper = helper.or(work_in(&HELPERS, address)),
            }
        }
        helper.unwrap_or(Self::Reading)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::FindingLines => "searching for lines",
            Self::FindingFunctions => "searching for DEF FN",
            Self::FindingVariables => "searching for variables",
            Self::Arithmetic => "arithmetic",
            Self::StringsAndArrays => "strings and arrays",
            Self::Printing => "printing",
            Self::Drawing => "drawing",
            Self::Sound => "sound",
            Self::Keyboard => "the keyboard",
            Self::Tape => "tape",
            Self::MachineCode => "machine code",
            Self::Reading => "reading the statements",
            Self::Waiting => "waiting",
        }
    }
}
