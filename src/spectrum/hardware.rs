//! Everything on the ports, and the ULA's picture.

use super::deck::Deck;
use super::keyboard::Keys;
use super::memory::{Bytes, is_contended};
use super::printer::Printer;
use super::timing::{FLASH_FRAMES, TStates, after_contention};
use super::video::{Video, floating_bus};

/// Each of these answers when one address line is low.
const ULA_LINE: u16 = 1 << 0;
const KEMPSTON_LINE: u16 = 1 << 5;
/// A real printer takes every port with A2 low. Ours leaves the rest to float, as on a bare 48K.
const PRINTER_PORT: u8 = 0xFB;

pub(super) const BORDER_BITS: u8 = 0x07;
const MIC_OUT: u8 = 1 << 3;
const EAR_OUT: u8 = 1 << 4;
const EAR_IN: u8 = 1 << 6;
const UNUSED_IN: u8 = 0xA0;

/// The directions and button of a Kempston joystick, as its port gives them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Joystick(pub u8);

impl Joystick {
    pub const RIGHT: Self = Self(1 << 0);
    pub const LEFT: Self = Self(1 << 1);
    pub const DOWN: Self = Self(1 << 2);
    pub const UP: Self = Self(1 << 3);
    pub const FIRE: Self = Self(1 << 4);
}

/// The speaker's level has changed, to so many hundredths of a volt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpeakerEdge {
    pub at: TStates,
    pub level: u16,
}

/// What a person can touch.
#[derive(Clone, Default)]
pub struct Peripherals {
    pub keys: Keys,
    /// `None` when no interface is plugged in.
    pub joystick: Option<Joystick>,
    pub deck: Deck,
    /// An issue 2 board reads MIC back on the EAR bit; issue 3 does not.
    pub issue_2: bool,
}

#[derive(Clone)]
pub(super) struct Hardware {
    pub peripherals: Peripherals,
    pub printer: Printer,
    /// `None` while nobody is looking.
    pub video: Option<Video>,
    pub frame: u64,
    pub ula_output: u8,
    pub ula_reads: u32,
    /// Overrides the tape.
    pub forced_ear: Option<bool>,
    pub edges: Vec<SpeakerEdge>,
    speaker_level: u16,
}

/// The end of the first T-state of an I/O cycle that is ready at `t`.
fn after_first_io_state(t: u32, port: u16) -> u32 {
    if is_contended(port) { after_contention(t) + 1 } else { t + 1 }
}

/// The start of its last T-state.
fn last_io_state(t: u32, port: u16) -> u32 {
    if port & ULA_LINE == 0 {
        after_contention(t) + 2
    } else if is_contended(port) {
        after_contention(after_contention(after_contention(t) + 1) + 1)
    } else {
        t + 2
    }
}

impl Hardware {
    pub fn new() -> Self {
        Self {
            peripherals: Peripherals::default(),
            printer: Printer::new(),
            video: None,
            frame: 0,
            ula_output: 0,
            ula_reads: 0,
            forced_ear: None,
            edges: Vec::new(),
            speaker_level: 0,
        }
    }

    pub fn time(&self, t: u32) -> TStates {
        TStates::frames(self.frame) + TStates(t.into())
    }

    /// The byte read, and the time when the cycle ends.
    #[inline(never)]
    pub fn input(&mut self, t: u32, port: u16, memory: &Bytes) -> (u8, u32) {
        let t = last_io_state(after_first_io_state(t, port), port);
        let value = match self.peripherals.joystick {
            _ if port & ULA_LINE == 0 => self.read_ula(t, port),
            Some(joystick) if port & KEMPSTON_LINE == 0 => joystick.0,
            _ if port as u8 == PRINTER_PORT => self.printer.read(self.time(t)),
            _ => floating_bus(t, memory),
        };
        (value, t + 1)
    }

    /// The time when the cycle ends.
    #[inline(never)]
    pub fn output(&mut self, t: u32, port: u16, value: u8) -> u32 {
        let t = after_first_io_state(t, port);
        if port & ULA_LINE == 0 {
            self.write_ula(t, value);
        }
        if port as u8 == PRINTER_PORT {
            self.printer.write(self.time(t), value);
        }
        last_io_state(t, port) + 1
    }

    pub fn finish_frame(&mut self, memory: &Bytes) {
        if let Some(video) = &mut self.video {
            let flash_inverted = self.frame / FLASH_FRAMES % 2 == 1;
            video.finish_frame(memory, self.ula_output & BORDER_BITS, flash_inverted);
        }
        self.frame += 1;
        self.play_tape_until(self.time(0));
    }

    fn read_ula(&mut self, t: u32, port: u16) -> u8 {
        self.ula_reads = self.ula_reads.wrapping_add(1);
        self.play_tape_until(self.time(t));
        let read_back = if self.peripherals.issue_2 { EAR_OUT | MIC_OUT } else { EAR_OUT };
        let signal = self.forced_ear.or(self.peripherals.deck.level());
        let ear = if signal.unwrap_or(self.ula_output & read_back != 0) { EAR_IN } else { 0 };
        self.peripherals.keys.read((port >> 8) as u8) | ear | UNUSED_IN
    }

    pub fn write_ula(&mut self, t: u32, value: u8) {
        if let Some(video) = &mut self.video {
            video.draw_border_until(t, self.ula_output & BORDER_BITS);
        }
        self.play_tape_until(self.time(t));
        self.ula_output = value;
        self.move_speaker(self.time(t));
    }

    pub fn play_tape_until(&mut self, now: TStates) {
        while let Some(began) = self.peripherals.deck.advance(now) {
            self.move_speaker(began);
        }
    }

    fn move_speaker(&mut self, at: TStates) {
        // Issue 3's pin voltages above the lowest, for EAR and MIC together, and the tape's share.
        const LEVELS: [u16; 4] = [0, 32, 322, 336];
        const TAPE_LEVEL: u16 = 60;
        let tape = if self.peripherals.deck.level() == Some(true) { TAPE_LEVEL } else { 0 };
        let level = LEVELS[usize::from(self.ula_output & (EAR_OUT | MIC_OUT)) >> 3] + tape;
        if level != self.speaker_level {
            self.speaker_level = level;
            // A tape's pulses may take no time at all.
            self.edges.pop_if(|last| last.at == at);
            self.edges.push(SpeakerEdge { at, level });
        }
    }
}
