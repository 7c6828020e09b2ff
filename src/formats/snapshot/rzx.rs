//! RZX: snapshots, each with a recording of what the program then read from its ports.

use super::format::SnapshotFormat;
use crate::formats::budget::Budget;
use crate::formats::cursor::Cursor;
use crate::formats::error::{FILE_LIMIT, FormatError, Result};
use crate::spectrum::rom::Rom;
use crate::spectrum::{InputFrame, Machine, Replay};

pub const SIGNATURE: &[u8] = b"RZX!";
const SNAPSHOT: u8 = 0x30;
const INPUTS: u8 = 0x80;
/// A block's length counts its type and itself.
const BLOCK_HEAD: usize = 5;
/// Flags of a snapshot, of inputs, and of either.
const EXTERNAL: u32 = 1 << 0;
const ENCRYPTED: u32 = 1 << 0;
const COMPRESSED: u32 = 1 << 1;
/// In place of a count of inputs, it means the same ones as in the frame before.
const REPEATED: u16 = 0xFFFF;
const NAME_SHOWN: usize = 260;
const SNAPSHOT_LIMIT: usize = 1000;
/// Eleven hours.
const FRAME_LIMIT: usize = 2_000_000;
/// Of one block of inputs, unpacked.
const INPUT_LIMIT: usize = 8 * FILE_LIMIT;
/// What a 128K takes in memory: its banks, and those that are paged in.
const MACHINE_SIZE: usize = 192 << 10;

/// The machines, each of them about to replay its own part.
pub fn read(bytes: &[u8], rom: &Rom) -> Result<Vec<Machine>> {
    let mut cursor = Cursor::new(bytes);
    cursor.signature(SIGNATURE, "RZX")?;
    cursor.take(6)?;
    let mut parts: Vec<(Machine, Vec<InputFrame>)> = Vec::new();
    let (mut frames_left, budget) = (FRAME_LIMIT, Budget::for_file(bytes));
    for number in 1.. {
        if cursor.is_empty() {
            break;
        }
        cursor.begin(format!("block {number}"));
        let (kind, length) = (cursor.byte()?, cursor.long()? as usize);
        let mut block = cursor.section(length.saturating_sub(BLOCK_HEAD))?;
        match (kind, parts.len(), parts.last_mut()) {
            (SNAPSHOT, SNAPSHOT_LIMIT, _) => return Err(over_limit("snapshots", SNAPSHOT_LIMIT)),
            (SNAPSHOT, _, _) => parts.push((snapshot(&mut block, rom, &budget)?, Vec::new())),
            (INPUTS, _, Some((machine, frames))) => {
                let (count, _reserved, t) = (block.long()? as usize, block.byte()?, block.long()?);
                frames_left = frames_left
                    .checked_sub(count)
                    .ok_or_else(|| over_limit("frames", FRAME_LIMIT))?;
                if frames.is_empty() {
                    machine.set_frame_time(t);
                }
                let flags = block.long()?;
                if flags & ENCRYPTED != 0 {
                    return Err(FormatError::Refused("the recording is encrypted".into()));
                }
                let inputs = block.unpack(flags & COMPRESSED != 0, INPUT_LIMIT, &budget)?;
                budget.spend(inputs.len() + count * 2 * size_of::<InputFrame>())?;
                read_frames(&mut Cursor::new(&inputs), count, frames)?;
            }
            _ => {}
        }
    }
    parts.retain(|(_, frames)| !frames.is_empty());
    if parts.is_empty() {
        return Err(FormatError::Refused("it has no snapshot with a recording after it".into()));
    }
    let started = |(mut machine, frames): (Machine, Vec<InputFrame>)| {
        machine.start_replay(Replay::new(frames.into()));
        machine
    };
    Ok(parts.into_iter().map(started).collect())
}

fn over_limit(what: &str, limit: usize) -> FormatError {
    FormatError::Refused(format!("the recording has more than the limit of {limit} {what}"))
}

fn snapshot(block: &mut Cursor, rom: &Rom, budget: &Budget) -> Result<Machine> {
    let (flags, extension, _length) = (block.long()?, block.take(4)?, block.long()?);
    if flags & EXTERNAL != 0 {
        // A checksum comes before the name. A name in a file never becomes a path.
        let name = block.rest().iter().skip(4).take(NAME_SHOWN).take_while(|&&byte| byte != 0);
        let name: String =
            name.map(|&byte| char::from(byte)).filter(|each| !each.is_control()).collect();
        return Err(FormatError::Refused(format!(
            "its snapshot is in a separate file, \"{name}\", and typein plays only an RZX that holds its own"
        )));
    }
    budget.spend(MACHINE_SIZE)?;
    let format = match &extension[..3].to_ascii_lowercase()[..] {
        b"sna" => SnapshotFormat::Sna,
        b"z80" => SnapshotFormat::Z80,
        b"szx" => SnapshotFormat::Szx,
        _ => return Err(block.damage("has a snapshot that is not SNA, Z80 or SZX")),
    };
    let image = block.unpack(flags & COMPRESSED != 0, 2 * FILE_LIMIT, budget)?;
    format.read_within(budget, &image, rom)
}

fn read_frames(cursor: &mut Cursor, count: usize, frames: &mut Vec<InputFrame>) -> Result<()> {
    cursor.begin("the block of inputs".into());
    for _ in 0..count {
        let (fetches, length) = (cursor.word()?, cursor.word()?);
        let inputs = match length {
            REPEATED => frames.last().map(|last| last.inputs.clone()).unwrap_or_default(),
            _ => cursor.take(length.into())?.into(),
        };
        frames.push(InputFrame { fetches, inputs });
    }
    Ok(())
}
