//! The speaker's movements as band-limited samples.

use crate::spectrum::SpeakerEdge;
use crate::spectrum::timing::{CLOCK_HZ, TStates};
use blip_buf::BlipBuf;

/// From hundredths of a volt to a level that leaves room for overshoot.
const GAIN: i32 = 40;
/// Time is rendered in pieces no longer than this.
const LONGEST_STEP: TStates = TStates::frames(2);

pub struct Synthesizer {
    buffer: BlipBuf,
    sample_rate: f64,
    time: TStates,
    level: i32,
    samples: Vec<i16>,
}

impl Synthesizer {
    pub fn new(sample_rate: u32, now: TStates) -> Self {
        let buffer = BlipBuf::new(sample_rate / 10 + 1);
        let mut synthesizer = Self {
            buffer,
            sample_rate: sample_rate.into(),
            time: now,
            level: 0,
            samples: Vec::new(),
        };
        synthesizer.set_speed(1.0);
        synthesizer
    }

    /// At a speed of 2, a Spectrum second gives half a second of sound.
    pub fn set_speed(&mut self, speed: f64) {
        self.buffer.set_rates(f64::from(CLOCK_HZ) * speed, self.sample_rate).ok();
    }

    /// Carries on from `now` with no sound for the time between.
    pub fn skip_to(&mut self, now: TStates) {
        self.time = now;
    }

    /// The samples up to `now`, for at most one frame's edges.
    pub fn render(&mut self, edges: &[SpeakerEdge], now: TStates) -> &[i16] {
        let start = self.time.min(now).max(now - LONGEST_STEP);
        let length = (now - start).0 as u32;
        for edge in edges {
            let level = i32::from(edge.level) * GAIN;
            self.buffer
                .add_delta(((edge.at - start).0 as u32).min(length), level - self.level)
                .ok();
            self.level = level;
        }
        self.time = now;
        self.buffer.end_frame(length).ok();
        self.samples.resize(self.buffer.samples_avail() as usize, 0);
        self.buffer.read_samples(&mut self.samples, false);
        &self.samples
    }
}
