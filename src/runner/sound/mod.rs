//! The speaker's movements and the sound chip's voices, mixed as band-limited samples.

mod voices;

use crate::spectrum::timing::TStates;
use crate::spectrum::{ChipWrite, Machine, Model, SoundChip, SpeakerEdge};
use blip_buf::BlipBuf;
use voices::Voices;

/// From hundredths of a volt to a level that leaves room for overshoot, and for the chip.
const GAIN: i32 = 40;
/// After a longer gap, only this much of it is rendered.
const LONGEST_GAP: TStates = TStates::frames(2);
/// blip_buf takes 4,000 samples at a time. This is 1,755 at 768 kHz and half speed.
const LONGEST_STEP: TStates = TStates(4000);

/// What a machine has played in one frame.
#[derive(Default)]
pub struct Sound {
    edges: Vec<SpeakerEdge>,
    writes: Vec<ChipWrite>,
    /// As it was at the end.
    chip: SoundChip,
    model: Model,
}

impl Sound {
    pub(super) fn clear(&mut self) {
        self.edges.clear();
        self.writes.clear();
    }

    pub(super) fn take_from(&mut self, machine: &mut Machine) {
        self.edges.extend(machine.take_speaker_edges());
        self.writes.extend(machine.take_chip_writes());
        self.chip.clone_from(machine.sound_chip());
        self.model = machine.model();
    }

    pub(super) fn is_heard(&self) -> bool {
        !self.edges.is_empty() || self.chip.is_sounding()
    }
}

pub struct Synthesizer {
    buffer: BlipBuf,
    sample_rate: f64,
    speed: f64,
    time: TStates,
    level: i32,
    /// Made when the chip is first used.
    voices: Option<Voices>,
    samples: Vec<i16>,
}

impl Synthesizer {
    pub fn new(sample_rate: u32, now: TStates) -> Self {
        let buffer = BlipBuf::new(blip_buf::MAX_FRAME as u32);
        Self {
            buffer,
            sample_rate: sample_rate.into(),
            speed: 1.0,
            time: now,
            level: 0,
            voices: None,
            samples: Vec::new(),
        }
    }

    /// At a speed of 2, a Spectrum second gives half a second of sound.
    pub fn set_speed(&mut self, speed: f64) {
        self.speed = speed;
    }

    /// Carries on from `now` with no sound for the time between.
    pub fn skip_to(&mut self, now: TStates) {
        self.time = now;
    }

    /// The samples up to `now`.
    pub fn render(&mut self, sound: &Sound, now: TStates) -> &[i16] {
        self.buffer
            .set_rates(f64::from(sound.model.timings().clock_hz) * self.speed, self.sample_rate)
            .ok();
        self.voices.take_if(|voices| voices.model() != sound.model);
        if !sound.writes.is_empty() || sound.chip.is_sounding() {
            self.voices.get_or_insert_with(|| Voices::new(sound.model));
        }
        let (mut edges, mut writes) =
            (sound.edges.iter().peekable(), sound.writes.iter().peekable());
        self.time = self.time.min(now).max(now - LONGEST_GAP);
        self.voices.iter_mut().for_each(|voices| voices.skip_to(self.time));
        self.samples.clear();
        loop {
            let (start, end) = (self.time, now.min(self.time + LONGEST_STEP));
            let clocks = |time: TStates| (time.min(end) - start).0 as u32;
            while let Some(edge) = edges.next_if(|edge| edge.at < end || end == now) {
                let level = i32::from(edge.level) * GAIN;
                self.buffer.add_delta(clocks(edge.at), level - self.level).ok();
                self.level = level;
            }
            if let Some(voices) = &mut self.voices {
                let mut add = |at, change| _ = self.buffer.add_delta(clocks(at), change);
                while let Some(write) = writes.next_if(|write| write.at < end || end == now) {
                    voices.play_until(write.at.clamp(start, end), &mut add);
                    voices.set(write.register, write.value);
                }
                voices.play_until(end, &mut add);
            }
            self.buffer.end_frame(clocks(end)).ok();
            self.time = end;
            // Each read clears all the rest of the buffer, so it is put off while a step still fits.
            if end == now || u64::from(self.buffer.samples_avail()) > blip_buf::MAX_FRAME / 2 {
                let count = self.samples.len();
                self.samples.resize(count + self.buffer.samples_avail() as usize, 0);
                self.buffer.read_samples(&mut self.samples[count..], false);
            }
            if end == now {
                break;
            }
        }
        if let Some(voices) = &mut self.voices {
            voices.catch_up(&sound.chip);
        }
        &self.samples
    }
}
