//! Writes a WAV as its sound is made.

use std::io::{self, Seek, Write};

pub const SAMPLE_RATE: u32 = 44_100;
/// A WAV's length field ends at 4 GiB, a little over 13 hours.
const SAMPLE_LIMIT: u32 = SAMPLE_RATE * 13 * 3600;

pub struct Recording<W: Write + Seek>(hound::WavWriter<W>);

impl<W: Write + Seek> Recording<W> {
    pub fn new(writer: W) -> io::Result<Self> {
        let sample_format = hound::SampleFormat::Int;
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format,
        };
        hound::WavWriter::new(writer, spec).map(Self).map_err(io::Error::other)
    }

    /// Whether the file can hold no more, so that further samples are left out.
    pub fn is_full(&self) -> bool {
        self.0.len() >= SAMPLE_LIMIT
    }

    pub fn add(&mut self, samples: &[i16]) -> io::Result<()> {
        if self.is_full() {
            return Ok(());
        }
        let mut writer = self.0.get_i16_writer(samples.len() as u32);
        samples.iter().for_each(|&sample| writer.write_sample(sample));
        writer.flush().map_err(io::Error::other)
    }

    pub fn finish(self) -> io::Result<()> {
        self.0.finalize().map_err(io::Error::other)
    }
}
