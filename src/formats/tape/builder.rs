//! Gathers a tape's blocks, within limits that keep any file quick and small.

use super::block::{DATA_FLAG, checksum};
use super::header::{HEADER_LENGTH, Header};
use crate::formats::cursor::Cursor;
use crate::formats::error::{FormatError, Result};
use crate::spectrum::Model;
use crate::spectrum::tape::{Block, Signal, Tape};
use std::sync::Arc;

const BLOCK_LIMIT: usize = 65_536;
pub(super) const SIGNAL_LIMIT: usize = 500_000;
/// Pulses that are listed one by one. An hour of loading has about ten million.
pub(super) const PULSE_LIMIT: usize = 16_000_000;
/// Pulses played, with loops and repeats unrolled: about a day of tape.
const STEP_LIMIT: u64 = 1 << 28;
/// Of those, the ones that may take no time, and so could all fall in one frame.
const INSTANT_LIMIT: u64 = 1 << 23;
/// Enough to show what is wrong, without a flood.
const DAMAGE_REPORTED: usize = 10;

pub struct TapeReading {
    pub tape: Tape,
    pub damage: Vec<FormatError>,
}

#[derive(Default)]
pub(super) struct TapeBuilder {
    pub tape: Tape,
    pub model: Model,
    /// The place in the image of the block in hand.
    pub place: usize,
    /// If the last block with a checksum was the header of a program, that program's length.
    program_length: Option<u16>,
    damage: Vec<FormatError>,
    signals_stored: usize,
    pulses_stored: usize,
    steps: u64,
    instant_steps: u64,
}

pub(super) fn over_limit(what: &str, limit: impl std::fmt::Display) -> FormatError {
    FormatError::Refused(format!("the tape has more than the limit of {limit} {what}"))
}

impl TapeBuilder {
    pub fn for_model(model: Model) -> Self {
        Self { model, ..Self::default() }
    }

    /// The tape stops for a 48K, and plays on for the others.
    pub fn stop_if_48k(&self) -> Block {
        if self.model.is_128k() { Block::default() } else { Block::stop() }
    }

    /// Counts what a block keeps in memory, however often it is played.
    pub fn store(&mut self, block: Block) -> Result<Arc<Block>> {
        self.signals_stored +=
            block.signals.iter().map(|signal| signal.waves().len()).sum::<usize>();
        if self.signals_stored > SIGNAL_LIMIT {
            return Err(over_limit("tones", SIGNAL_LIMIT));
        }
        Ok(Arc::new(block))
    }

    pub fn count_pulse(&mut self) -> Result<()> {
        self.pulses_stored += 1;
        if self.pulses_stored > PULSE_LIMIT {
            Err(over_limit("pulses", PULSE_LIMIT))
        } else {
            Ok(())
        }
    }

    pub fn play(&mut self, block: Arc<Block>) -> Result<()> {
        self.steps += block.signals.iter().map(Signal::steps).sum::<u64>();
        if self.steps > STEP_LIMIT {
            return Err(over_limit("pulses to play", STEP_LIMIT));
        }
        let instant = block.signals.iter().filter(|signal| signal.may_take_no_time());
        self.instant_steps += instant.map(Signal::steps).sum::<u64>();
        if self.instant_steps > INSTANT_LIMIT {
            return Err(over_limit("pulses of no length", INSTANT_LIMIT));
        }
        allow_block(self.tape.blocks.len() + 1)?;
        self.tape.blocks.push(block);
        self.tape.places_in_image.push(self.place);
        Ok(())
    }

    pub fn push(&mut self, block: Block) -> Result<()> {
        let block = self.store(block)?;
        self.play(block)
    }

    /// Notes damage, so that reading can go on or end well. Any other error is final.
    pub fn survive<T>(&mut self, result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(damage @ FormatError::Damaged { .. }) => {
                if self.damage.len() < DAMAGE_REPORTED {
                    self.damage.push(damage);
                }
                Ok(None)
            }
            other => other.map(Some),
        }
    }

    /// A block in the ROM's format ends with the XOR of its other bytes. Only a header's and a
    /// program's are tested, since other loaders often pay it no heed.
    pub fn check_sum(&mut self, bytes: &[u8], cursor: &Cursor) -> Result<()> {
        let header = Header::from_block(bytes);
        let announced =
            header.as_ref().filter(|header| header.is_program()).map(|header| header.length);
        let program = std::mem::replace(&mut self.program_length, announced)
            .filter(|_| bytes.first() == Some(&DATA_FLAG));
        // The ROM reads no more than it expects.
        let expected = program.map(usize::from).or(header.map(|_| HEADER_LENGTH));
        if checksum(bytes) != 0
            && expected.is_some_and(|length| checksum(&bytes[..bytes.len().min(length + 2)]) != 0)
        {
            self.survive::<()>(Err(cursor.damage("has a wrong checksum")))?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> TapeReading {
        // The last pulse needs an edge to end it.
        self.tape.blocks.push(Arc::new(Block::of(Signal::pause(1))));
        self.tape.places_in_image.push(self.place + 1);
        TapeReading { tape: self.tape, damage: self.damage }
    }
}

/// Blocks are numbered from 1.
pub(super) fn allow_block(number: usize) -> Result<()> {
    if number > BLOCK_LIMIT { Err(over_limit("blocks", BLOCK_LIMIT)) } else { Ok(()) }
}
