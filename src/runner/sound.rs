//! The speaker's movements as band-limited samples.

use crate::spectrum::SpeakerEdge;
use crate::spectrum::timing::{CLOCK_HZ, TStates};
use blip_buf::BlipBuf;

/// From hundredths of a volt to a level that leaves room for overshoot.
const GAIN: i32 = 40;
/// After a longer gap, only this much of it is rendered.
const LONGEST_GAP: TStates = TStates::frames(2);
/// blip_buf takes 4,000 samples at a time. This is 1,755 at 768 kHz and half speed.
const LONGEST_STEP: TStates = TStates(4000);

pub struct Synthesizer {
    buffer: BlipBuf,
    sample_rate: f64,
    time: TStates,
    level: i32,
    samples: Vec<i16>,
}

impl Synthesizer {
    pub fn new(sample_rate: u32, now: TStates) -> Self {
        let buffer = BlipBuf::new(blip_buf::MAX_FRAME as u32);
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
        let mut edges = edges.iter().peekable();
        self.time = self.time.min(now).max(now - LONGEST_GAP);
        self.samples.clear();
        loop {
            let end = now.min(self.time + LONGEST_STEP);
            let clocks = |time: TStates| (time.min(end) - self.time).0 as u32;
            while let Some(edge) = edges.next_if(|edge| edge.at < end || end == now) {
                let level = i32::from(edge.level) * GAIN;
                self.buffer.add_delta(clocks(edge.at), level - self.level).ok();
                self.level = level;
            }
            self.buffer.end_frame(clocks(end)).ok();
            self.time = end;
            let count = self.samples.len();
            self.samples.resize(count + self.buffer.samples_avail() as usize, 0);
            self.buffer.read_samples(&mut self.samples[count..], false);
            if end == now {
                return &self.samples;
            }
        }
    }
}
