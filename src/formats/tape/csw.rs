//! CSW 1 and 2: the length of each pulse, in samples.

use super::builder::TapeBuilder;
use crate::formats::cursor::Cursor;
use crate::formats::error::{FILE_LIMIT, Result};
use crate::formats::tape::recording;
use crate::spectrum::tape::{Block, Signal};
use crate::spectrum::timing::CLOCK_HZ;

pub const SIGNATURE: &[u8] = b"Compressed Square Wave\x1A";
const PLAIN: u8 = 1;
const DEFLATED: u8 = 2;
const STARTS_HIGH: u8 = 1;
const ENCODER_NAME: usize = 16;

pub(super) fn read(image: &[u8], builder: &mut TapeBuilder) -> Result<()> {
    let mut cursor = Cursor::new(image);
    cursor.signature(SIGNATURE, "CSW")?;
    let (major, _minor) = (cursor.byte()?, cursor.byte()?);
    let (rate, _pulse_count) = match major {
        1 => (cursor.number(2)?, 0),
        2 => (cursor.long()?, cursor.long()?),
        _ => return Err(cursor.damage(format!("gives version {major}, and only 1 and 2 exist"))),
    };
    let (compression, flags) = (cursor.byte()?, cursor.byte()?);
    const RESERVED: usize = 3;
    let unused = if major == 1 { RESERVED } else { usize::from(cursor.byte()?) + ENCODER_NAME };
    cursor.take(unused)?;
    cursor.begin("the block of pulses".into());
    builder.push(Block::of([Signal::next_level(flags & STARTS_HIGH != 0)]))?;
    for block in blocks(&cursor, rate, compression, builder)? {
        builder.push(block)?;
    }
    Ok(())
}

/// The rest of `cursor` as pulses: a byte each, or a zero and then four bytes.
pub(super) fn blocks(
    cursor: &Cursor,
    rate: u32,
    compression: u8,
    builder: &mut TapeBuilder,
) -> Result<Vec<Block>> {
    let inflated;
    let mut lengths = Cursor::new(match compression {
        _ if rate == 0 => return Err(cursor.damage("has a sample rate of 0")),
        PLAIN => cursor.rest(),
        DEFLATED => {
            let (bytes, damage) = cursor.inflate(FILE_LIMIT, &builder.budget)?;
            builder.note_damage(damage)?;
            inflated = bytes;
            &inflated
        }
        _ => return Err(cursor.damage(format!("has the unknown compression {compression}"))),
    });
    let mut pulses = Vec::with_capacity(lengths.rest().len());
    let mut remainder = 0;
    while let Ok(short) = lengths.byte() {
        let samples = if short == 0 { lengths.long() } else { Ok(short.into()) };
        let samples = samples.map_err(|_| cursor.damage("is cut short in its last pulse"));
        let Some(samples) = builder.note_damage(samples)? else { break };
        builder.count_pulse()?;
        let time = u64::from(samples) * u64::from(CLOCK_HZ) + remainder;
        remainder = time % u64::from(rate);
        pulses.push(u32::try_from(time / u64::from(rate)).unwrap_or(u32::MAX));
    }
    Ok(recording::blocks(pulses))
}

/// Writes version 2, a pulse at a time.
#[derive(Default)]
pub(super) struct Writer {
    pulses: Vec<u8>,
    pub count: usize,
}

impl Writer {
    pub fn add(&mut self, samples: u32) {
        self.count += 1;
        match u8::try_from(samples) {
            Ok(short @ 1..) => self.pulses.push(short),
            _ => self.pulses.extend([0].into_iter().chain(samples.to_le_bytes())),
        }
    }

    pub fn finish(self, rate: u32) -> Vec<u8> {
        const VERSION: [u8; 2] = [2, 0];
        let counts = [rate, self.count as u32].map(u32::to_le_bytes);
        let (counts, encoder) = (counts.as_flattened(), [0; ENCODER_NAME]);
        [SIGNATURE, &VERSION, counts, &[PLAIN, 0, 0], &encoder, &self.pulses].concat()
    }
}
