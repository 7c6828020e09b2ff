//! A sound recording of a tape. One that is read is squared up as the Spectrum's EAR socket would.

use super::builder::{PULSE_LIMIT, over_limit};
use super::csw;
use crate::formats::error::{FormatError, Result};
use crate::formats::wav::{Recording, SAMPLE_RATE};
use crate::spectrum::Deck;
use crate::spectrum::tape::Tape;
use crate::spectrum::timing::TStates;
use hound::{SampleFormat, WavReader};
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

pub fn is_wav(bytes: &[u8]) -> bool {
    bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WAVE")
}

/// The same tape as a CSW. Of two channels, the louder is taken.
pub fn as_csw(bytes: &[u8]) -> Result<Vec<u8>> {
    let open = || {
        WavReader::new(bytes)
            .map_err(|error| FormatError::Refused(format!("the WAV cannot be read: {error}")))
    };
    let spec = open()?.spec();
    let channel = |index: usize| {
        open().map(|reader| samples(reader).skip(index).step_by(spec.channels.into()))
    };
    let loudness = |index| {
        channel(index).map_or(0.0, |samples| samples.map(|sample| f64::from(sample.abs())).sum())
    };
    let louder = usize::from(spec.channels > 1 && loudness(1) > loudness(0));
    let pulses = pulses(channel(louder)?, spec.sample_rate.max(1));
    if pulses.len() > PULSE_LIMIT {
        Err(over_limit("pulses", PULSE_LIMIT))
    } else {
        Ok(csw::write(EDGE_RATE, &pulses))
    }
}

/// From -1 to 1, for as long as the file lasts.
fn samples<'a>(reader: WavReader<&'a [u8]>) -> Box<dyn Iterator<Item = f32> + 'a> {
    let spec = reader.spec();
    let full_scale = 2_f32.powi(i32::from(spec.bits_per_sample) - 1);
    match spec.sample_format {
        SampleFormat::Float => Box::new(reader.into_samples().map_while(|sample| sample.ok())),
        SampleFormat::Int => Box::new(
            reader
                .into_samples::<i32>()
                .map_while(move |sample| Some(sample.ok()? as f32 / full_scale)),
        ),
    }
}

fn pulses(samples: impl Iterator<Item = f32>, rate: u32) -> Vec<u32> {
    let following = (SETTLING * rate as f32).max(1.0).recip();
    let (mut middle, mut height, mut last, mut side) = (0.0, 0.0, 0.0, 1.0);
    let (mut pulses, mut last_edge) = (Vec::new(), 0);
    for (index, sample) in samples.enumerate().take_while(|(_, sample)| sample.is_finite()) {
        middle += (sample - middle) * following;
        let level: f32 = sample - middle;
        height += (level.abs() - height) * following;
        let threshold = NOISE.max(height * HYSTERESIS);
        if level * side < -threshold {
            let early = ((level + threshold * side) / (level - last)).clamp(0.0, 1.0);
            let edge =
                ((index as f64 - f64::from(early)) * f64::from(EDGE_RATE) / f64::from(rate)) as u64;
            pulses.push((edge - last_edge).try_into().unwrap_or(u32::MAX));
            (last_edge, side) = (edge, -side);
        }
        if pulses.len() > PULSE_LIMIT {
            break;
        }
        last = level;
    }
    pulses
}

/// A square wave. A sample in which an edge falls is the mean of its two sides.
pub fn write(tape: Arc<Tape>) -> Result<Vec<u8>> {
    const LOUDNESS: f64 = 28_000.0;
    /// A longer pulse is a pause, and is silent.
    const LONGEST_PULSE: f64 = SAMPLE_RATE as f64 / 100.0;
    /// A player may swallow the start of a file.
    const LEAD_IN: TStates = TStates::seconds(0.5);
    let (mut samples, mut last, mut unfinished) = (Vec::new(), (0.0, false), 0.0);
    for (time, is_high) in Deck::pulses_of(tape) {
        let end = (time + LEAD_IN).as_seconds() * f64::from(SAMPLE_RATE);
        let (mut at, was_high) = std::mem::replace(&mut last, (end, is_high));
        let level = if end - at > LONGEST_PULSE {
            0.0
        } else if was_high {
            LOUDNESS
        } else {
            -LOUDNESS
        };
        while end >= (samples.len() + 1) as f64 {
            let boundary = (samples.len() + 1) as f64;
            samples.push((std::mem::take(&mut unfinished) + level * (boundary - at)) as i16);
            at = boundary;
        }
        unfinished += level * (end - at);
        if size_of_val(&samples[..]) > LIMIT {
            return Err(FormatError::Refused(format!(
                "the sound would be over {} MiB",
                LIMIT >> 20
            )));
        }
    }
    let mut bytes = std::io::Cursor::new(Vec::new());
    let written = Recording::new(&mut bytes).and_then(|mut recording| {
        recording.add(&samples)?;
        recording.finish()
    });
    written.map(|()| bytes.into_inner()).map_err(|error| FormatError::Refused(error.to_string()))
}
