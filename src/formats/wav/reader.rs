//! Reads a WAV from a stream. hound refuses many that recorders really write: RF64, chunks of odd length,
//! a length that was never filled in, and 64-bit or padded samples.

use crate::formats::cursor::Cursor;
use crate::formats::error::{FormatError, Result};
use std::io::{self, Read, Take};

const INTEGERS: u16 = 1;
const FLOATS: u16 = 3;
/// The true encoding then comes later in the chunk.
const EXTENSIBLE: u16 = 0xFFFE;
/// A recorder that was stopped, or wrote to a pipe, leaves one of these. RF64 always has the second.
const UNKNOWN_LENGTHS: [u32; 2] = [0, u32::MAX];
const FORMAT_LENGTH: u64 = 40;
const BUFFER_LENGTH: usize = 1 << 16;

pub fn is_wav(bytes: &[u8]) -> bool {
    matches!(bytes.get(..4), Some(b"RIFF" | b"RF64" | b"BW64")) && bytes.get(8..12) == Some(b"WAVE")
}

#[derive(Clone, Copy)]
struct Format {
    rate: u32,
    channels: usize,
    /// Of one sample, in bytes.
    width: usize,
    decode: fn(&[u8]) -> f32,
}

pub struct Reader<'a> {
    format: Format,
    data: Take<&'a mut dyn Read>,
}

fn refusal(problem: &str) -> FormatError {
    FormatError::Refused(format!("the WAV {problem}"))
}

impl<'a> Reader<'a> {
    /// Reads as far as the first sample.
    pub fn new(file: &'a mut dyn Read) -> Result<Self> {
        let mut head = [0; 12];
        file.read_exact(&mut head)?;
        if !is_wav(&head) {
            return Err(FormatError::Refused("it does not start as a WAV does".into()));
        }
        let (mut format, mut follows_odd_chunk) = (None, false);
        loop {
            let (mut id, mut length) = ([0; 4], [0; 4]);
            file.read_exact(&mut id)?;
            // A byte should pad a chunk of odd length, but some programs leave it out.
            if follows_odd_chunk && !matches!(&id, b"fmt " | b"data" | b"fact" | b"LIST") {
                id.rotate_left(1);
                file.read_exact(&mut id[3..])?;
            }
            file.read_exact(&mut length)?;
            let length = u32::from_le_bytes(length);
            if &id == b"data" {
                let format = format.ok_or_else(|| refusal("has no format before its sound"))?;
                let length =
                    if UNKNOWN_LENGTHS.contains(&length) { u64::MAX } else { length.into() };
                return Ok(Self { format, data: file.take(length) });
            }
            if !id.iter().all(|byte| (b' '..=b'~').contains(byte)) {
                return Err(refusal("is damaged before its sound begins"));
            }
            let mut chunk = file.take(length.into());
            if &id == b"fmt " {
                let mut fields = Vec::new();
                chunk.by_ref().take(FORMAT_LENGTH).read_to_end(&mut fields)?;
                format = Some(Format::read(&mut Cursor::new(&fields))?);
            }
            io::copy(&mut chunk, &mut io::sink())?;
            follows_odd_chunk = length % 2 == 1;
        }
    }

    /// In samples a second.
    pub fn rate(&self) -> u32 {
        self.format.rate
    }

    /// Gives `take` each sample of the first two channels, after its channel's number. Full scale is 1.
    pub fn read_samples(mut self, mut take: impl FnMut(usize, f32)) -> Result<()> {
        let Format { channels, width, decode, .. } = self.format;
        let (frame_length, mut buffer) = (channels * width, Vec::new());
        let wanted = BUFFER_LENGTH.next_multiple_of(frame_length) as u64;
        while self.data.by_ref().take(wanted).read_to_end(&mut buffer)? > 0 {
            for frame in buffer.chunks_exact(frame_length) {
                take(0, decode(&frame[..width]));
                if channels > 1 {
                    take(1, decode(&frame[width..2 * width]));
                }
            }
            buffer.clear();
        }
        Ok(())
    }
}

impl Format {
    fn read(fields: &mut Cursor) -> Result<Self> {
        let (tag, channels, rate) = (fields.word()?, usize::from(fields.word()?), fields.long()?);
        let (_bytes_a_second, frame_length, bits) =
            (fields.long()?, fields.word()?, fields.word()?);
        let encoding = if tag == EXTENSIBLE { fields.take(8).and(fields.word())? } else { tag };
        if channels == 0 || rate == 0 {
            return Err(refusal("has no channels, or a sample rate of 0"));
        }
        let width = (usize::from(frame_length) / channels).max(bits.div_ceil(8).into());
        let decode: fn(&[u8]) -> f32 = match (encoding, width) {
            (INTEGERS, 1) => |sample| f32::from(sample[0]) / 128.0 - 1.0,
            // ALSA's arecord puts 24 bits in the low three bytes of four.
            (INTEGERS, 4) if tag == INTEGERS && bits == 24 => |sample| integer(&sample[..3]),
            (INTEGERS, 2..=8) => integer,
            (FLOATS, 4) => |sample| sample.try_into().map_or(0.0, f32::from_le_bytes),
            (FLOATS, 8) => |sample| sample.try_into().map_or(0.0, f64::from_le_bytes) as f32,
            (INTEGERS | FLOATS, _) => return Err(refusal(&format!("has samples of {bits} bits"))),
            _ => {
                return Err(refusal(&format!(
                    "is compressed (format {encoding}); save it as plain PCM"
                )));
            }
        };
        Ok(Self { rate, channels, width, decode })
    }
}

/// The top 16 bits are enough to find an edge.
fn integer(sample: &[u8]) -> f32 {
    sample.last_chunk().map_or(0.0, |&top| f32::from(i16::from_le_bytes(top)) / 32_768.0)
}
