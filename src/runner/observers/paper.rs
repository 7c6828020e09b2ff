//! Tears the printer's paper into printouts.

use super::rom_events::RomEvent;
use crate::spectrum::PaperRow;
use crate::spectrum::timing::TStates;

/// A program may think between the lines of one LPRINT table.
const LONGEST_PAUSE: TStates = TStates::seconds(60.0);
/// Or it may ask a question between them, which a script answers at once.
const LONGEST_WAIT: TStates = TStates::seconds(1.0);
/// 4,096 lines of text. A longer strip is torn off, so that memory stays level.
const LONGEST_STRIP: usize = 32_768;

#[derive(Default)]
pub(in crate::runner) struct Paper {
    strip: Vec<PaperRow>,
    is_copying: bool,
    last_row_at: TStates,
}

impl Paper {
    /// Says whether the strip ends here. Each COPY is a printout of its own.
    pub fn observe(&mut self, event: RomEvent) -> bool {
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

    pub fn strip(&self) -> &[PaperRow] {
        &self.strip
    }

    pub fn feed(&mut self, rows: Vec<PaperRow>, now: TStates) {
        if !rows.is_empty() {
            self.strip.extend(rows);
            self.last_row_at = now;
        }
    }

    pub fn is_due(&self, now: TStates, is_waiting: bool) -> bool {
        now - self.last_row_at > if is_waiting { LONGEST_WAIT } else { LONGEST_PAUSE }
            || self.strip.len() >= LONGEST_STRIP && self.strip.len().is_multiple_of(8)
    }

    pub fn tear(&mut self) -> Option<Vec<PaperRow>> {
        Some(std::mem::take(&mut self.strip)).filter(|strip| !strip.is_empty())
    }
}
