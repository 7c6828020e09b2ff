//! Everything on the ports, and the ULA's picture.

use super::contention::Delays;
use super::devices::deck::Deck;
use super::devices::keyboard::Keys;
use super::devices::printer::Printer;
use super::devices::replay::Replay;
use super::devices::sound_chip::{ChipWrite, SoundChip};
use super::display::video::{Video, floating_bus};
use super::memory::Paging;
use super::model::Model;
use super::timing::{FLASH_FRAMES, TStates};
use std::ops::Range;

/// Each of these answers when one address line is low.
const ULA_LINE: u16 = 1 << 0;
const KEMPSTON_LINE: u16 = 1 << 5;
const ULA_PORT: u8 = 0xFE;
/// A real printer takes every port with A2 low. Ours leaves the rest to float, as on a bare 48K.
const PRINTER_PORT: u8 = 0xFB;

/// The 128K's ports go by A15, A14 and A1, and paging by A15 and A1 alone.
const LINES_128K: u16 = 0xC002;
const CHIP_SELECT: u16 = 0xC000;
const CHIP_DATA: u16 = 0x8000;
const PAGING_LINES: u16 = 0x8002;

pub(super) const BORDER_BITS: u8 = 0x07;
const MIC_OUT: u8 = 1 << 3;
const EAR_OUT: u8 = 1 << 4;
const EAR_IN: u8 = 1 << 6;
const UNUSED_IN: u8 = 0xA0;

#[inline(always)]
pub(super) fn is_ula_port(port: u16) -> bool {
    port & ULA_LINE == 0
}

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

/// The keyboard, the joystick and the cassette player.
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
    pub model: Model,
    pub delays: &'static Delays,
    pub peripherals: Peripherals,
    pub printer: Printer,
    /// `None` unless the beam is followed.
    pub video: Option<Video>,
    pub frame: u64,
    pub ula_output: u8,
    pub ula_reads: u32,
    is_between_edges: bool,
    /// Overrides the tape.
    pub forced_ear: Option<bool>,
    pub edges: Vec<SpeakerEdge>,
    speaker_level: u16,
    pub sound_chip: SoundChip,
    pub chip_writes: Vec<ChipWrite>,
    /// With the time at which it was written. It takes effect when the instruction ends.
    pub paging_to_come: Option<(u32, Paging)>,
    /// On a 48K: what the paging latch would hold, once the program has written to it.
    pub tried_paging: Option<Paging>,
    /// Whether any of those writes asked for a bank or a screen that a 48K lacks.
    pub has_asked_for_more_memory: bool,
    pub replay: Option<Replay>,
}

impl Hardware {
    pub fn new(model: Model) -> Self {
        Self {
            model,
            delays: model.delays(),
            peripherals: Peripherals::default(),
            printer: Printer::new(),
            video: None,
            frame: 0,
            ula_output: 0,
            ula_reads: 0,
            is_between_edges: false,
            forced_ear: None,
            edges: Vec::new(),
            speaker_level: 0,
            sound_chip: SoundChip {
                is_fitted: model.parts().has_sound_chip,
                ..SoundChip::default()
            },
            chip_writes: Vec::new(),
            paging_to_come: None,
            tried_paging: None,
            has_asked_for_more_memory: false,
            replay: None,
        }
    }

    #[inline(always)]
    pub fn time(&self, t: u32) -> TStates {
        TStates(self.frame * u64::from(self.model.timings().frame()) + u64::from(t))
    }

    /// `t` is the start of the cycle's last T-state.
    #[inline(always)]
    pub fn input<'a>(&mut self, t: u32, port: u16, screen: impl Fn() -> &'a [u8]) -> u8 {
        let value = match self.peripherals.joystick {
            _ if let Some(replay) = &mut self.replay => replay.next_input(),
            _ if is_ula_port(port) => self.read_ula(t, port),
            _ if self.sound_chip.is_fitted && port & LINES_128K == CHIP_SELECT => {
                self.sound_chip.read()
            }
            Some(joystick) if port & KEMPSTON_LINE == 0 => joystick.0,
            _ if port as u8 == PRINTER_PORT => self.printer.read(self.time(t)),
            _ if self.model.parts().has_ula => floating_bus(self.model.timings(), t, screen()),
            _ => u8::MAX,
        };
        if self.model.parts().pages_on_read && port & PAGING_LINES == 0 {
            self.paging_to_come = Some((t + 1, Paging(value)));
        }
        value
    }

    /// Whether the last read was of a tape, and found no new edge.
    #[inline(always)]
    pub fn awaits_edge_at(&self, port: u16) -> bool {
        self.is_between_edges && port as u8 == ULA_PORT && self.replay.is_none()
    }

    /// `time` is from the end of the cycle's first T-state to the end of its last.
    #[inline(always)]
    pub fn output(&mut self, time: Range<u32>, port: u16, value: u8) {
        if is_ula_port(port) {
            self.write_ula(time.start, value);
        }
        if port as u8 == PRINTER_PORT {
            self.printer.write(self.time(time.start), value);
        }
        // A 48K heeds only the usual low byte, since its programs write to stray ports unharmed.
        if self.model.parts().has_paging || port as u8 == Paging::PORT as u8 {
            self.write_128k_port(time.end, port, value);
        }
    }

    /// The 128K's ports take their byte as the cycle ends, at `t`.
    #[inline(always)]
    fn write_128k_port(&mut self, t: u32, port: u16, value: u8) {
        let (at, register) = (self.time(t), self.sound_chip.selected);
        match port & LINES_128K {
            CHIP_SELECT => self.sound_chip.selected = value,
            CHIP_DATA => self.chip_writes.extend(
                self.sound_chip.set(register, value).map(|value| ChipWrite { at, register, value }),
            ),
            _ if self.model.parts().has_paging && port & PAGING_LINES == 0 => {
                self.paging_to_come = Some((t, Paging(value)))
            }
            _ if port == Paging::PORT && !self.tried_paging.is_some_and(Paging::is_locked) => {
                self.tried_paging = Some(Paging(value));
                self.has_asked_for_more_memory |= Paging(value).uses_more_memory();
            }
            _ => {}
        }
    }

    pub fn finish_frame(&mut self, screen: &[u8]) {
        if let Some(video) = &mut self.video {
            let flash_inverted = self.frame / FLASH_FRAMES % 2 == 1;
            video.finish_frame(screen, self.ula_output & BORDER_BITS, flash_inverted);
        }
        self.frame += 1;
        self.play_tape_until(self.time(0));
    }

    #[inline(always)]
    fn read_ula(&mut self, t: u32, port: u16) -> u8 {
        self.ula_reads = self.ula_reads.wrapping_add(1);
        let deck = &self.peripherals.deck;
        self.is_between_edges = deck.is_playing() && self.time(t) < deck.next_pulse_at();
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

    #[inline(always)]
    pub fn play_tape_until(&mut self, now: TStates) {
        if self.peripherals.deck.next_pulse_at() <= now {
            self.play_pulses_until(now);
        }
    }

    #[inline(never)]
    fn play_pulses_until(&mut self, now: TStates) {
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
