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

/// The blocks are made from the last to the first, so that no pulse is held twice for long.
pub(super) fn blocks(mut pulses: Vec<u32>) -> Vec<Block> {
    let found = find(&pulses);
    let mut take_from = |start: usize| {
        let signal = Signal::once(Onset::Edge, &pulses[start..]);
        pulses.truncate(start);
        pulses.shrink_to_fit();
        signal
    };
    let mut blocks = Vec::new();
    for (pilot, bytes) in found.into_iter().rev() {
        blocks.push(Block::of([take_from(pilot.end + pulses_after_pilot(&bytes))]));
        let data = take_from(pilot.end);
        let signals = Block::of([take_from(pilot.start), data]);
        blocks.push(Block { bytes: Some(bytes.into()), leader: 1, ..signals });
    }
    blocks.push(Block::of([take_from(0)]));
    blocks.reverse();
    blocks
}

/// The place of each block's pilot tone, and its bytes.
fn find(pulses: &[u32]) -> Vec<(Range<usize>, Vec<u8>)> {
    let (mut found, mut start) = (Vec::new(), 0);
    while start < pulses.len() {
        let pilot = pulses[start..].iter().take_while(|pulse| PILOT_PULSE.contains(pulse)).count();
        let sync = start + pilot;
        let bytes = (pilot >= SHORTEST_PILOT).then(|| decode(&pulses[sync..])).flatten();
        let next = sync + bytes.as_deref().map_or(1, pulses_after_pilot);
        found.extend(bytes.map(|bytes| (start..sync, bytes)));
        start = next;
    }
    found
}

/// Two for the sync, and two for each bit.
fn pulses_after_pilot(bytes: &[u8]) -> usize {
    2 + bytes.len() * 16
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
