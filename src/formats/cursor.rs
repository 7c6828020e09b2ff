//! Reads little-endian fields, and knows where it is when they run out.

use super::budget::Budget;
use super::error::{FormatError, Result};
use std::io::Read;

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    bytes: &'a [u8],
    /// Where `bytes` starts in the file.
    offset: usize,
    part: String,
    part_offset: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, offset: 0, part: "the header".into(), part_offset: 0 }
    }

    /// Names the part of the file that starts here, for messages.
    pub fn begin(&mut self, part: String) {
        (self.part, self.part_offset) = (part, self.offset);
    }

    pub fn damage(&self, problem: impl Into<String>) -> FormatError {
        let (part, offset) = (self.part.clone(), self.part_offset);
        FormatError::Damaged { part, offset, problem: problem.into() }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.bytes
    }

    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let Some((taken, rest)) = self.bytes.split_at_checked(count) else {
            let left = self.bytes.len();
            return Err(
                self.damage(format!("is cut short: it needs {count} more bytes and has {left}"))
            );
        };
        self.bytes = rest;
        self.offset += count;
        Ok(taken)
    }

    /// A cursor over the next `count` bytes alone.
    pub fn section(&mut self, count: usize) -> Result<Self> {
        let start = self.clone();
        Ok(Self { bytes: self.take(count)?, ..start })
    }

    /// The bytes counted by a length field of `width` bytes.
    pub fn counted(&mut self, width: usize) -> Result<Self> {
        let count = self.number(width)?;
        self.section(count as usize)
    }

    pub fn signature(&mut self, expected: &[u8], format: &str) -> Result<()> {
        match self.take(expected.len()) {
            Ok(found) if found == expected => Ok(()),
            _ => Err(self.damage(format!("is not that of a {format} file"))),
        }
    }

    pub fn number(&mut self, width: usize) -> Result<u32> {
        Ok(self.take(width)?.iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte)))
    }

    pub fn byte(&mut self) -> Result<u8> {
        Ok(self.number(1)? as u8)
    }

    pub fn word(&mut self) -> Result<u16> {
        Ok(self.number(2)? as u16)
    }

    pub fn long(&mut self) -> Result<u32> {
        self.number(4)
    }

    pub fn fill_words<T: From<u16>, const N: usize>(&mut self, targets: [&mut T; N]) -> Result<()> {
        targets.into_iter().try_for_each(|target| self.word().map(|word| *target = word.into()))
    }

    /// `count` pulse lengths of two bytes each.
    pub fn pulses(&mut self, count: usize) -> Result<Vec<u32>> {
        (0..count).map(|_| self.number(2)).collect()
    }

    /// The rest as a zlib stream of at most `limit` bytes: what could be unpacked, and any damage.
    pub fn inflate(&self, limit: usize, budget: &Budget) -> Result<(Vec<u8>, Result<()>)> {
        let mut bytes = Vec::new();
        let most = limit.min(budget.left()) as u64 + 1;
        let mut decoder = flate2::bufread::ZlibDecoder::new(self.bytes).take(most);
        let outcome = decoder.read_to_end(&mut bytes).map(drop);
        budget.spend(bytes.len())?;
        if bytes.len() > limit {
            return Err(self.damage(format!("unpacks to more than the limit of {limit} bytes")));
        }
        Ok((
            bytes,
            outcome.map_err(|_| self.damage("has packed data that is corrupt or cut short")),
        ))
    }

    /// The rest, inflated if it is packed. Any damage is an error.
    pub fn unpack(&self, is_packed: bool, limit: usize, budget: &Budget) -> Result<Vec<u8>> {
        if !is_packed {
            return Ok(self.bytes.into());
        }
        let (bytes, damage) = self.inflate(limit, budget)?;
        damage.map(|()| bytes)
    }
}

pub(super) fn put_words(bytes: &mut Vec<u8>, words: &[u16]) {
    bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
}
