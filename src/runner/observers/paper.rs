//! Gathers the paper of both printers, and tears it into printouts.

use super::rom_events::RomEvent;
use super::serial_printer::SerialPrinter;
use crate::spectrum::timing::TStates;
use crate::spectrum::{Machine, PaperRow};

/// A program may think between the lines of one LPRINT table.
const LONGEST_PAUSE: TStates = TStates::seconds(60.0);
/// Or it may ask a question between them, which a script answers at once.
const LONGEST_WAIT: TStates = TStates::seconds(1.0);
/// 4,096 lines of text. A longer strip is torn off, so that memory stays level.
const LONGEST_STRIP: usize = 32_768;

#[derive(Default)]
pub(in crate::runner) struct Paper {
    serial_printer: SerialPrinter,
    strip: Vec<PaperRow>,
    is_copying: bool,
    last_row_at: TStates,
}

impl Paper {
    /// Says whether the strip ends here. Each COPY is a printout of its own.
    pub fn observe(&mut self, event: RomEvent, machine: &Machine) -> bool {
        self.serial_printer.observe(event, machine);
        match event {
            RomEvent::CopyStarted => {
                self.is_copying = true;
                true
            }
            RomEvent::PrinterStopped | RomEvent::RunEnded | RomEvent::Resetting => {
                std::mem::take(&mut self.is_copying)
            }
            _ => false,
        }
    }

    pub fn is_copying(&self) -> bool {
        self.is_copying
    }

    pub fn is_copying_slowly(&self, now: TStates) -> bool {
        self.serial_printer.is_copying(now)
    }

    pub fn strip(&self) -> &[PaperRow] {
        &self.strip
    }

    /// Says whether anything has been printed since the last time.
    pub fn feed(&mut self, machine: &mut Machine) -> bool {
        let before = self.strip.len();
        self.strip.extend(machine.take_paper());
        self.strip.extend(self.serial_printer.take_paper());
        let has_grown = self.strip.len() > before;
        if has_grown {
            self.last_row_at = machine.now();
        }
        has_grown
    }

    pub fn is_due(&self, now: TStates, is_waiting: bool) -> bool {
        now - self.last_row_at > if is_waiting { LONGEST_WAIT } else { LONGEST_PAUSE }
            || self.strip.len() >= LONGEST_STRIP && self.strip.len().is_multiple_of(8)
    }

    pub fn tear(&mut self, machine: &mut Machine) -> Option<Vec<PaperRow>> {
        self.feed(machine);
        Some(std::mem::take(&mut self.strip)).filter(|strip| !strip.is_empty())
    }

    /// The same, with any line that has only been begun.
    pub fn finish(&mut self, machine: &mut Machine) -> Option<Vec<PaperRow>> {
        self.serial_printer.finish_line();
        self.tear(machine)
    }
}
