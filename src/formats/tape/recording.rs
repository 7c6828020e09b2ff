//! Finds the ROM's blocks in a plain run of pulses, so that they can be listed and loaded at once.

use super::block::checksum;
use crate::spectrum::tape::{Block, Onset, Signal};
use std::ops::Range;

const PILOT_PULSE: Range<u32> = 1900..2500;
/// LD-BYTES wants a second of pilot tone, and then 256 cycles more.
const SHORTEST_PILOT: usize = 1500;
/// The lengths of two pulses together.
const SYNC: Range<u32> = 900..2000;
const ZERO: Range<u32> = 1300..2200;
const ONE: Range<u32> = 2900..4000;

pub(super) fn blocks(pulses: &[u32]) -> Vec<Block> {
    let play = |range: Range<usize>| Signal::once(Onset::Edge, &pulses[range]);
    let mut blocks = Vec::new();
    let (mut unclaimed, mut start) = (0, 0);
    while start < pulses.len() {
        let pilot = pulses[start..].iter().take_while(|pulse| PILOT_PULSE.contains(pulse)).count();
        let sync = start + pilot;
        match (pilot >= SHORTEST_PILOT).then(|| decode(&pulses[sync..])).flatten() {
            Some(bytes) => {
                let end = sync + 2 + bytes.len() * 16;
                blocks.push(Block::of([play(unclaimed..start)]));
                let signals = Block::of([play(start..sync), play(sync..end)]);
                blocks.push(Block { bytes: Some(bytes.into()), leader: 1, ..signals });
                (unclaimed, start) = (end, end);
            }
            None => start = sync + 1,
        }
    }
    blocks.push(Block::of([play(unclaimed..pulses.len())]));
    blocks
}

/// The bytes after the sync pulses, if their checksum is right.
fn decode(pulses: &[u32]) -> Option<Vec<u8>> {
    let mut cycles = pulses.chunks_exact(2).map(|pair| pair[0].saturating_add(pair[1]));
    cycles.next().filter(|cycle| SYNC.contains(cycle))?;
    let mut next_byte = || {
        (0..8).try_fold(0, |byte: u8, _| {
            let cycle =
                cycles.next().filter(|cycle| ZERO.contains(cycle) || ONE.contains(cycle))?;
            Some(byte << 1 | u8::from(ONE.contains(&cycle)))
        })
    };
    let bytes: Vec<u8> = std::iter::from_fn(&mut next_byte).collect();
    (bytes.len() >= 2 && checksum(&bytes) == 0).then_some(bytes)
}
