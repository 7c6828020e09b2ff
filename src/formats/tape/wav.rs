//! A sound recording of a tape, squared up as the Spectrum's EAR socket would.

use super::builder::{PULSE_LIMIT, over_limit};
use super::csw;
use crate::formats::error::{FormatError, Result};
use hound::{SampleFormat, WavReader};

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
