//! The whole machine, and what can be seen and set in it.

use super::devices::printer::PaperRow;
use super::devices::sound_chip::{ChipWrite, SoundChip};
use super::display::picture::Picture;
use super::display::video::{ScreenWrites, Video};
use super::hardware::{BORDER_BITS, Hardware, Peripherals, SpeakerEdge};
use super::memory::{Memory, Paging};
use super::model::Model;
use super::rom::Rom;
use super::timing::TStates;
use crate::z80::Cpu;

#[derive(Clone)]
pub struct Machine {
    pub cpu: Cpu,
    pub memory: Memory,
    pub(super) uses_translation: bool,
    pub(super) hardware: Hardware,
    /// T-states since the frame began.
    pub(super) t: u32,
    /// The time of the last stop at a watch, which must not stop the run again.
    pub(super) watch_taken_at: Option<u32>,
    pub(super) screen_writes: Option<Box<ScreenWrites>>,
}

impl Machine {
    /// A 48K that has just been switched on.
    pub fn new(rom: &Rom) -> Self {
        Self::of(Model::Spectrum48, rom)
    }

    /// `rom` is for a 48K. The others have their own.
    pub fn of(model: Model, rom: &Rom) -> Self {
        let own = model.parts().has_128_basic.then(Rom::of_128k);
        Self {
            cpu: Cpu::at_power_on(),
            memory: Memory::new(model, own.as_ref().unwrap_or(rom)),
            uses_translation: model.parts().has_128_basic || rom.is_genuine(),
            hardware: Hardware::new(model),
            t: 0,
            watch_taken_at: None,
            screen_writes: None,
        }
    }

    /// The same state on another model, if that has room for it. A 48K becomes a 128K with 48 BASIC's
    /// ROM paged in.
    pub fn moved_to(&self, model: Model) -> Option<Self> {
        let paging = match self.model().parts().has_paging {
            true => self.memory.paging(),
            false => Paging::UNLOCKED_48K,
        };
        if !model.parts().has_paging && paging != Paging::OF_48K {
            return None;
        }
        let mut moved = Self { cpu: self.cpu.clone(), ..Self::of(model, &Rom::genuine()) };
        moved.memory.page(paging);
        for bank in self.memory.bank_numbers() {
            moved.memory.write_to_bank(bank, 0, self.memory.bank(bank));
        }
        let SoundChip { selected, registers, is_fitted } = self.sound_chip();
        moved.sound_chip_mut().restore(*selected, registers, *is_fitted);
        moved.set_ula_output(self.ula_output());
        moved.set_frame_time(self.t);
        moved.hardware.peripherals = self.peripherals().clone();
        moved.restore_extra_state(&self.extra_state());
        Some(moved)
    }

    /// From now on every instruction is interpreted, which is slower and gives the same results.
    pub fn interpret_everything(&mut self) {
        self.uses_translation = false;
    }

    pub fn model(&self) -> Model {
        self.hardware.model
    }

    pub fn now(&self) -> TStates {
        self.hardware.time(self.t)
    }

    /// T-states since the last interrupt.
    pub fn frame_time(&self) -> u32 {
        self.t
    }

    /// Takes over the clock of a machine that this one replaces.
    pub fn continue_clock_of(&mut self, other: &Self) {
        self.hardware.frame = other.hardware.frame;
    }

    pub fn set_frame_time(&mut self, t: u32) {
        self.t = t % self.model().timings().frame();
    }

    pub fn peripherals(&self) -> &Peripherals {
        &self.hardware.peripherals
    }

    pub fn peripherals_mut(&mut self) -> &mut Peripherals {
        &mut self.hardware.peripherals
    }

    /// The last byte written to port FE.
    pub fn ula_output(&self) -> u8 {
        self.hardware.ula_output
    }

    pub fn set_ula_output(&mut self, value: u8) {
        self.hardware.write_ula(self.t, value);
    }

    pub fn border(&self) -> u8 {
        self.ula_output() & BORDER_BITS
    }

    /// A running count of reads from port FE, which wraps.
    pub fn ula_reads(&self) -> u32 {
        self.hardware.ula_reads
    }

    /// Follows the beam from now on, or stops doing so, which is faster.
    pub fn follow_beam(&mut self, follow: bool) {
        self.screen_writes = follow.then(|| ScreenWrites::new().into());
        self.hardware.video =
            follow.then(|| Video::new(self.model().timings(), self.memory.screen(), self.border()));
    }

    /// The last whole frame, while the beam is followed.
    pub fn picture(&self) -> Option<&Picture> {
        self.hardware.video.as_ref().map(|video| &*video.finished)
    }

    /// The screen and border as they stand.
    pub fn still_picture(&self) -> Picture {
        Picture::still(self.memory.screen(), self.border())
    }

    /// The speaker's movements since this was last called.
    pub fn take_speaker_edges(&mut self) -> std::vec::Drain<'_, SpeakerEdge> {
        self.hardware.play_tape_until(self.now());
        self.hardware.edges.drain(..)
    }

    pub fn sound_chip(&self) -> &SoundChip {
        &self.hardware.sound_chip
    }

    pub fn sound_chip_mut(&mut self) -> &mut SoundChip {
        &mut self.hardware.sound_chip
    }

    /// What has been written to the sound chip since this was last called.
    pub fn take_chip_writes(&mut self) -> std::vec::Drain<'_, ChipWrite> {
        self.hardware.chip_writes.drain(..)
    }

    /// Whether a program on a 48K has written to the 128K's paging port.
    pub fn has_tried_128k(&self) -> bool {
        self.hardware.tried_paging.is_some()
    }

    /// The bank that a program on a 48K takes to be paged in.
    pub fn tried_bank(&self) -> u8 {
        self.hardware.tried_paging.unwrap_or_default().banks()[2]
    }

    /// Whether a program on a 48K has ever asked for a bank or a screen that only a 128K has.
    pub fn has_asked_for_more_memory(&self) -> bool {
        self.hardware.has_asked_for_more_memory
    }

    /// Throws away the sound and the paper that have not been taken.
    pub fn forget_output(&mut self) {
        self.take_speaker_edges();
        self.take_chip_writes();
        self.take_paper();
    }

    /// The paper that has come out of the printer since this was last called.
    pub fn take_paper(&mut self) -> Vec<PaperRow> {
        std::mem::take(&mut self.hardware.printer.paper)
    }
}
