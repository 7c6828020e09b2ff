//! A sound recording of a tape. Its edges are found as the Spectrum's EAR socket would find them.

use super::builder::{PULSE_LIMIT, over_limit};
use super::csw;
use crate::formats::error::{FormatError, Result};
use crate::formats::wav::{Reader, Recording, SAMPLE_RATE};
use crate::spectrum::Deck;
use crate::spectrum::tape::Tape;
use crate::spectrum::timing::TStates;
use std::io::Read;
use std::sync::Arc;

/// Three quarters of an hour, in stereo at CD quality.
pub const LIMIT: usize = 512 << 20;
/// The signal must pass the middle by this share of its recent height to count as an edge.
const HYSTERESIS: f32 = 0.15;
/// Or by this share of the full scale, so that hiss in a gap makes no pulses.
const NOISE: f32 = 0.004;
/// In seconds: how quickly the middle and the height are followed.
const SETTLING: f32 = 0.004;
/// Edges are placed between samples, in units of this rate.
const EDGE_RATE: u32 = 175_000;
/// It is added to the signal so that silence does not decay to subnormal floats, which are slow.
const BIAS: f32 = 1e-9;
/// Floats may pass the full scale, but not by more than this.
const HEADROOM: f32 = 4.0;

/// The same tape as a CSW. Of two channels, the louder is taken.
pub(in crate::formats) fn to_csw(file: &mut dyn Read) -> Result<Vec<u8>> {
    let reader = Reader::new(file)?;
    let mut channels = [(); 2].map(|()| EdgeDetector::new(reader.rate()));
    reader.read_samples(|channel, sample| channels[channel].add(sample))?;
    let [left, right] = channels;
    let pulses = if right.loudness > left.loudness { right.pulses } else { left.pulses };
    if pulses.count > PULSE_LIMIT {
        return Err(over_limit("pulses", PULSE_LIMIT));
    }
    Ok(pulses.finish(EDGE_RATE))
}

#[derive(Default)]
struct EdgeDetector {
    rate: u32,
    /// The share of the way that `middle` and `height` move towards each sample.
    smoothing: f32,
    middle: f32,
    height: f32,
    last_level: f32,
    /// 1 above the middle, and -1 below it.
    side: f32,
    samples_seen: u32,
    last_edge: u64,
    loudness: f64,
    pulses: csw::Writer,
}

impl EdgeDetector {
    fn new(rate: u32) -> Self {
        let smoothing = (SETTLING * rate as f32).max(1.0).recip();
        Self { rate, smoothing, side: 1.0, ..Self::default() }
    }

    fn add(&mut self, sample: f32) {
        let sample = if sample.is_nan() { 0.0 } else { sample.clamp(-HEADROOM, HEADROOM) };
        self.middle += (sample + BIAS - self.middle) * self.smoothing;
        let level = sample - self.middle;
        self.height += (level.abs() + BIAS - self.height) * self.smoothing;
        self.loudness += f64::from(level.abs());
        let threshold = NOISE.max(self.height * HYSTERESIS);
        if level * self.side < -threshold && self.pulses.count <= PULSE_LIMIT {
            let early = (level + threshold * self.side) / (level - self.last_level);
            let time = f64::from(self.samples_seen) - f64::from(early.clamp(0.0, 1.0));
            let edge = (time * f64::from(EDGE_RATE) / f64::from(self.rate)) as u64;
            self.pulses.add(edge.saturating_sub(self.last_edge).try_into().unwrap_or(u32::MAX));
            (self.last_edge, self.side) = (edge, -self.side);
        }
        self.last_level = level;
        self.samples_seen += 1;
    }
}

/// A square wave. A sample in which an edge falls is the mean of its two sides.
pub fn write(tape: Arc<Tape>) -> Result<Vec<u8>> {
    const LOUDNESS: f64 = 28_000.0;
    /// A longer pulse is a pause, and is silent.
    const LONGEST_PULSE: f64 = SAMPLE_RATE as f64 / 100.0;
    /// A player may swallow the start of a file.
    const LEAD_IN: TStates = TStates::seconds(0.5);
    const SAMPLES_AT_A_TIME: usize = 1 << 16;
    let mut bytes = std::io::Cursor::new(Vec::new());
    let mut recording = Recording::new(&mut bytes)?;
    let (mut samples, mut count, mut last, mut unfinished) = (Vec::new(), 0, (0.0, false), 0.0);
    for (time, is_high) in Deck::pulses_of(tape) {
        let end = (time + LEAD_IN).as_seconds() * f64::from(SAMPLE_RATE);
        if end * size_of::<i16>() as f64 > LIMIT as f64 {
            return Err(FormatError::Refused(format!(
                "the sound would be over {} MiB",
                LIMIT >> 20
            )));
        }
        let (mut at, was_high) = std::mem::replace(&mut last, (end, is_high));
        let level = if end - at > LONGEST_PULSE {
            0.0
        } else if was_high {
            LOUDNESS
        } else {
            -LOUDNESS
        };
        while end >= f64::from(count + 1) {
            count += 1;
            let boundary = f64::from(count);
            samples.push((std::mem::take(&mut unfinished) + level * (boundary - at)) as i16);
            at = boundary;
        }
        unfinished += level * (end - at);
        if samples.len() >= SAMPLES_AT_A_TIME {
            recording.add(&samples)?;
            samples.clear();
        }
    }
    recording.add(&samples)?;
    recording.finish()?;
    Ok(bytes.into_inner())
}
