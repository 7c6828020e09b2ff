//! The ZX Printer: a stylus on a belt, an encoder, and metallised paper.

use crate::spectrum::state_codec::StateCodec;
use crate::spectrum::timing::TStates;

pub const PAPER_WIDTH: usize = 256;

/// One pass of the stylus, leftmost dot in the top bit of the first byte.
pub type PaperRow = [u8; PAPER_WIDTH / 8];

/// Real printers vary. These are Fuse's figures: 220 T a dot, and 64 dots' margin on each side.
const DOT_TIME: u64 = 220;
const MARGIN: usize = 64;
const PAPER_END: usize = MARGIN + PAPER_WIDTH;
const BELT_LENGTH: usize = PAPER_END + MARGIN;

const SLOW: u8 = 1 << 1;
const MOTOR_OFF: u8 = 1 << 2;
const STYLUS_ON: u8 = 1 << 7;
const ENCODER_LATCH: u8 = 1 << 0;
const PAPER_LATCH: u8 = 1 << 7;
/// Bit 6 low says that a printer is attached.
const IDLE_STATUS: u8 = 0x3E;

#[derive(Clone)]
pub struct Printer {
    control: u8,
    latches: u8,
    position: usize,
    next_step: TStates,
    /// A change of speed waits for the next row.
    slow_row: bool,
    written_at_this_dot: bool,
    encoder_was_read: bool,
    /// Whether software has answered the encoder in this row. Stray OUTs make no printout.
    row_is_driven: bool,
    row: PaperRow,
    pub paper: Vec<PaperRow>,
}

impl Printer {
    pub fn new() -> Self {
        Self {
            control: MOTOR_OFF,
            latches: 0,
            position: 0,
            next_step: TStates::NEVER,
            slow_row: false,
            written_at_this_dot: false,
            encoder_was_read: false,
            row_is_driven: false,
            row: PaperRow::default(),
            paper: Vec::new(),
        }
    }

    pub fn read(&mut self, now: TStates) -> u8 {
        self.catch_up(now);
        self.encoder_was_read = self.latches & ENCODER_LATCH != 0;
        IDLE_STATUS | self.latches | (self.control & STYLUS_ON)
    }

    pub fn write(&mut self, now: TStates, control: u8) {
        self.catch_up(now);
        let was_running = self.control & MOTOR_OFF == 0;
        let is_answer = std::mem::take(&mut self.encoder_was_read);
        self.control = control;
        self.latches = 0;
        if control & MOTOR_OFF != 0 {
            self.finish_row();
            self.position = 0;
            self.next_step = TStates::NEVER;
        } else if !was_running {
            self.slow_row = control & SLOW != 0;
            self.next_step = now + self.dot_time();
        } else if self.is_over_paper() {
            // Software answers the encoder a little late; its first answer is the whole dot.
            if !self.written_at_this_dot || control & STYLUS_ON != 0 {
                self.burn();
            }
            self.row_is_driven |=
                is_answer && (self.position == PAPER_END - 1 || control & STYLUS_ON != 0);
            self.written_at_this_dot = true;
        }
    }

    pub fn save_or_restore(&mut self, now: TStates, state: &mut impl StateCodec) {
        self.catch_up(now);
        state.count(&mut self.position);
        self.position %= BELT_LENGTH;
        state.moment(now, &mut self.next_step);
        for flag in [
            &mut self.slow_row,
            &mut self.written_at_this_dot,
            &mut self.encoder_was_read,
            &mut self.row_is_driven,
        ] {
            state.flag(flag);
        }
        for byte in [&mut self.control, &mut self.latches].into_iter().chain(&mut self.row) {
            state.byte(byte);
        }
    }

    fn catch_up(&mut self, now: TStates) {
        // Paper that ran through unattended for longer than a row is not kept.
        let longest = TStates(2 * DOT_TIME * BELT_LENGTH as u64);
        self.next_step = self.next_step.max(now - longest);
        while self.next_step <= now {
            self.position = (self.position + 1) % BELT_LENGTH;
            self.written_at_this_dot = false;
            match self.position {
                MARGIN => {
                    self.latches |= PAPER_LATCH;
                    self.slow_row = self.control & SLOW != 0;
                }
                PAPER_END => self.finish_row(),
                _ => {}
            }
            if self.is_over_paper() {
                self.latches |= ENCODER_LATCH;
                self.burn();
            }
            self.next_step += self.dot_time();
        }
    }

    fn dot_time(&self) -> TStates {
        TStates(if self.slow_row { 2 * DOT_TIME } else { DOT_TIME })
    }

    fn is_over_paper(&self) -> bool {
        (MARGIN..PAPER_END).contains(&self.position)
    }

    fn burn(&mut self) {
        let dot = self.position - MARGIN;
        let (byte, mask) = (&mut self.row[dot / 8], 0x80 >> (dot % 8));
        *byte = if self.control & STYLUS_ON != 0 { *byte | mask } else { *byte & !mask };
    }

    fn finish_row(&mut self) {
        let row = std::mem::take(&mut self.row);
        if std::mem::take(&mut self.row_is_driven) {
            self.paper.push(row);
        }
    }
}
