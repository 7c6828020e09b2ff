//! The speaker's movements and the sound chip's voices, mixed as band-limited samples.

use crate::spectrum::timing::TStates;
use crate::spectrum::{ChipWrite, Machine, Model, SoundChip, SpeakerEdge};
use aym::{AyMode, AymBackend, AymPrecise};
use blip_buf::BlipBuf;

/// From hundredths of a volt to a level that leaves room for overshoot, and for the chip.
const GAIN: i32 = 40;
/// Three voices at full volume are then about as loud as the speaker.
const CHIP_GAIN: f64 = 7000.0;
/// The chip is sampled once in so many T-states, which is well above hearing.
const CHIP_SAMPLE: TStates = TStates(64);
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

struct Voices {
    generator: AymPrecise,
    model: Model,
    /// As the generator has been told them.
    registers: [u8; 16],
    next_sample_at: TStates,
    level: i32,
}

impl Voices {
    fn new(model: Model) -> Box<Self> {
        let generator = <AymPrecise as AymBackend>::new(
            aym::SoundChip::AY,
            AyMode::Mono,
            model.parts().sound_chip_hz as usize * CHIP_SAMPLE.0 as usize,
            model.timings().clock_hz as usize,
        );
        let mut voices = Box::new(Self {
            generator,
            model,
            registers: [0; 16],
            next_sample_at: TStates(0),
            level: 0,
        });
        (0..16).for_each(|register| voices.set(register, 0));
        voices
    }

    fn set(&mut self, register: u8, value: u8) {
        self.registers[usize::from(register)] = value;
        self.generator.write_register(register, value);
    }

    /// Makes up for any frames that were not heard. Writing the envelope's shape would restart it.
    fn catch_up(&mut self, chip: &SoundChip) {
        for (register, value) in (0..).zip(chip.registers) {
            if self.registers[usize::from(register)] != value {
                self.set(register, value);
            }
        }
    }

    /// Gives the change of level.
    fn next_sample(&mut self) -> i32 {
        let level = (self.generator.next_sample().left * CHIP_GAIN) as i32;
        self.next_sample_at += CHIP_SAMPLE;
        level - std::mem::replace(&mut self.level, level)
    }
}

pub struct Synthesizer {
    buffer: BlipBuf,
    sample_rate: f64,
    speed: f64,
    time: TStates,
    level: i32,
    /// Made when the chip is first used.
    voices: Option<Box<Voices>>,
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
        self.voices.take_if(|voices| voices.model != sound.model);
        if !sound.writes.is_empty() || sound.chip.is_sounding() {
            self.voices.get_or_insert_with(|| Voices::new(sound.model));
        }
        let (mut edges, mut writes) =
            (sound.edges.iter().peekable(), sound.writes.iter().peekable());
        self.time = self.time.min(now).max(now - LONGEST_GAP);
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
                voices.next_sample_at = voices.next_sample_at.clamp(start, start + CHIP_SAMPLE);
                while voices.next_sample_at < end {
                    let at = voices.next_sample_at;
                    while let Some(write) = writes.next_if(|write| write.at <= at) {
                        voices.set(write.register, write.value);
                    }
                    self.buffer.add_delta(clocks(at), voices.next_sample()).ok();
                }
            }
            self.buffer.end_frame(clocks(end)).ok();
            self.time = end;
            let count = self.samples.len();
            self.samples.resize(count + self.buffer.samples_avail() as usize, 0);
            self.buffer.read_samples(&mut self.samples[count..], false);
            if end == now {
                break;
            }
        }
        if let Some(voices) = &mut self.voices {
            writes.for_each(|write| voices.set(write.register, write.value));
            voices.catch_up(&sound.chip);
        }
        &self.samples
    }
}
