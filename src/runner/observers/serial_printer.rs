//! The printer on 128 BASIC's serial port. It is given each code before the ROM turns graphics into
//! question marks, and lays the text out as the ZX Printer does.

use super::rom_events::RomEvent;
use crate::basic::charset::{AT, BACKSPACE, BLOCKS, COMMA, ENTER, TAB, UDGS, parameter_count};
use crate::basic::keyword::Keyword;
use crate::spectrum::memory::{COLUMNS, Memory, bitmap_offset};
use crate::spectrum::rom::editor;
use crate::spectrum::timing::TStates;
use crate::spectrum::{Machine, PaperRow, sysvar};

/// COPY sends the top 22 rows of text, this many lines of dots at a time.
const COPIED_LINES: usize = 176;
const LINES_IN_A_PASS: usize = 4;
/// At the port's usual speed, a pass takes 1.25 s.
const LONGEST_PASS: TStates = TStates::seconds(1.5);
/// It starts a command to a dot-matrix printer, whose letter is not text.
const ESCAPE: u8 = 27;

#[derive(Default)]
pub struct SerialPrinter {
    /// `None` until something is put on the line.
    line: Option<[PaperRow; 8]>,
    column: usize,

    /// A control code, and those of its parameters that have come.
    control: Vec<u8>,
    paper: Vec<PaperRow>,
    /// If COPY has another pass to come, the time by which it will start.
    next_pass_by: Option<TStates>,
}

impl SerialPrinter {
    pub fn observe(&mut self, event: RomEvent, machine: &Machine) {
        let (cpu, memory) = (&machine.cpu, &machine.memory);
        match event {
            RomEvent::SerialCharacter
                if !editor::AFTER_PADDING.contains(&memory.peek_word(cpu.sp)) =>
            {
                self.receive(cpu.a, memory)
            }
            RomEvent::CopyStarted => self.finish_line(),
            RomEvent::SerialCopyPass => {
                let passes = usize::from(memory.byte(sysvar::of_128k::COPY_PASSES_LEFT)) + 1;
                self.next_pass_by = (passes > 1).then(|| machine.now() + LONGEST_PASS);
                let first = COPIED_LINES.saturating_sub(passes * LINES_IN_A_PASS);
                let screen = memory.ram();
                self.paper.extend((first..first + LINES_IN_A_PASS).map(|line| {
                    std::array::from_fn(|column| screen[bitmap_offset(line) + column])
                }));
            }
            _ => {}
        }
    }

    pub fn is_copying(&self, now: TStates) -> bool {
        self.next_pass_by.is_some_and(|time| now < time)
    }

    /// Prints a line that has been begun.
    pub fn finish_line(&mut self) {
        self.paper.extend(self.line.take().into_iter().flatten());
        self.column = 0;
    }

    pub fn take_paper(&mut self) -> Vec<PaperRow> {
        std::mem::take(&mut self.paper)
    }

    fn receive(&mut self, code: u8, memory: &Memory) {
        self.control.push(code);
        if self.control.len() <= parameter_count(self.control[0]) || self.control == [ESCAPE] {
            return;
        }
        match std::mem::take(&mut self.control)[..] {
            [ENTER] => {
                self.line.get_or_insert_default();
                self.finish_line();
            }
            [COMMA] => self
                .pad_to(if self.column % COLUMNS < COLUMNS / 2 { COLUMNS / 2 } else { 0 }, memory),
            [TAB, column, _] => self.pad_to(column.into(), memory),
            [AT, _, column] => self.column = usize::from(column) % COLUMNS,
            [BACKSPACE] => self.column = self.column.saturating_sub(1),

            // The ROM goes on to send a keyword's letters.
            [_] if (b' '..=*UDGS.end()).contains(&code) && Keyword::of_128k(code).is_none() => {
                self.put(code, memory)
            }
            _ => {}
        }
    }

    fn pad_to(&mut self, column: usize, memory: &Memory) {
        (0..(column + COLUMNS - self.column) % COLUMNS).for_each(|_| self.put(b' ', memory));
    }

    fn put(&mut self, code: u8, memory: &Memory) {
        if self.column == COLUMNS {
            self.finish_line();
        }
        for (index, row) in self.line.get_or_insert_default().iter_mut().enumerate() {
            row[self.column] = dots_of(code, index as u16, memory);
        }
        self.column += 1;
    }
}

/// One row of a character, in the program's own font and UDGs.
fn dots_of(code: u8, row: u16, memory: &Memory) -> u8 {
    const HALVES: [u8; 4] = [0x00, 0x0F, 0xF0, 0xFF];
    let (table, index) = match code {
        _ if BLOCKS.contains(&code) => return HALVES[usize::from(code >> (row / 4 * 2)) % 4],
        _ if UDGS.contains(&code) => (sysvar::UDG, code - UDGS.start()),
        _ => (sysvar::CHARS, code),
    };
    memory.peek_in_basic(memory.word(table).wrapping_add(u16::from(index) * 8 + row))
}
