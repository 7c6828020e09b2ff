//! Gathers a tape's blocks, within limits that keep any file quick and small.

use super::block::{DATA_FLAG, has_right_checksum};
use super::header::{HEADER_LENGTH, Header};
use crate::formats::budget::Budget;
use crate::formats::cursor::Cursor;
use crate::formats::error::{FormatError, Result};
use crate::spectrum::Model;
use crate::spectrum::tape::{Block, Signal, Tape, Wave};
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
    pub description: Description,
}

/// What a TZX or a PZX says of its software.
#[derive(Default, serde::Serialize)]
pub struct Description {
    pub title: Option<String>,
    pub publisher: Option<String>,
    pub year: Option<String>,
}

impl Description {
    /// The first text for a field stands, and its lines are joined.
    pub(super) fn fill(field: &mut Option<String>, text: &str) {
        let lines = text.split(['\r', '\n', '\0']).map(str::trim).filter(|line| !line.is_empty());
        let text = lines.collect::<Vec<_>>().join(", ");
        if field.is_none() && !text.is_empty() {
            *field = Some(text);
        }
    }
}

pub(super) struct TapeBuilder {
    pub tape: Tape,
    pub model: Model,
    pub budget: Budget,
    pub description: Description,
    /// The place in the image of the block that is being read.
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
    pub fn new(model: Model, budget: Budget) -> Self {
        Self {
            tape: Tape::default(),
            model,
            budget,
            description: Description::default(),
            place: 0,
            program_length: None,
            damage: Vec::new(),
            signals_stored: 0,
            pulses_stored: 0,
            steps: 0,
            instant_steps: 0,
        }
    }

    /// The tape stops for a 48K, and plays on for the others.
    pub fn stop_if_48k(&self) -> Block {
        if self.model.parts().has_paging { Block::default() } else { Block::stop() }
    }

    /// Counts what a block keeps in memory, however often it is played.
    pub fn store(&mut self, block: Block) -> Result<Arc<Block>> {
        self.signals_stored += waves_in(&block).count();
        if self.signals_stored > SIGNAL_LIMIT {
            return Err(over_limit("tones", SIGNAL_LIMIT));
        }
        let size_of_wave = |wave: &Wave| 2 * size_of::<Signal>() + size_of_val(&*wave.pulses);
        self.budget
            .spend(size_of::<Block>() + waves_in(&block).map(size_of_wave).sum::<usize>())?;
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
        self.budget.spend(2 * size_of::<usize>() + waves_in(&block).count())?;
        self.steps += block.signals.iter().map(Signal::steps).sum::<u64>();
        if self.steps > STEP_LIMIT {
            return Err(over_limit("pulses to play", STEP_LIMIT));
        }
        let instant = block.signals.iter().filter(|signal| signal.may_take_no_time());
        self.instant_steps += instant.map(Signal::steps).sum::<u64>();
        if self.instant_steps > INSTANT_LIMIT {
            return Err(over_limit("pulses of no length", INSTANT_LIMIT));
        }
        check_block_count(self.tape.blocks.len() + 1)?;
        self.tape.blocks.push(block);
        self.tape.places_in_image.push(self.place);
        Ok(())
    }

    pub fn push(&mut self, block: Block) -> Result<()> {
        let block = self.store(block)?;
        self.play(block)
    }

    /// Damage is noted and gives `None`, so that the good blocks are kept. Any other error is passed on.
    pub fn note_damage<T>(&mut self, result: Result<T>) -> Result<Option<T>> {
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
        let expected = program.map(usize::from).or(header.map(|_| HEADER_LENGTH));
        if expected.is_some_and(|length| !has_right_checksum(bytes, length)) {
            self.note_damage::<()>(Err(cursor.damage("has a wrong checksum")))?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> TapeReading {
        // The last pulse needs an edge to end it.
        self.tape.blocks.push(Arc::new(Block::of(Signal::pause(1))));
        self.tape.places_in_image.push(self.place + 1);
        TapeReading { tape: self.tape, damage: self.damage, description: self.description }
    }
}

fn waves_in(block: &Block) -> impl Iterator<Item = &Wave> {
    block.signals.iter().flat_map(Signal::waves)
}

/// `number` is that of the latest block, from 1.
pub(super) fn check_block_count(number: usize) -> Result<()> {
    if number > BLOCK_LIMIT { Err(over_limit("blocks", BLOCK_LIMIT)) } else { Ok(()) }
}
