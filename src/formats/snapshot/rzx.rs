//! RZX: snapshots, each with a recording of what the program then read from its ports.

use super::format::SnapshotFormat;
use crate::formats::cursor::Cursor;
use crate::formats::error::{FILE_LIMIT, FormatError, Result};
use crate::spectrum::rom::Rom;
use crate::spectrum::{InputFrame, Machine, Replay};

pub const SIGNATURE: &[u8] = b"RZX!";
const SNAPSHOT: u8 = 0x30;
const INPUTS: u8 = 0x80;
/// A block's length counts its type and itself.
const BLOCK_HEAD: usize = 5;
/// Of a snapshot: it is only named. Of inputs: they are encrypted.
const UNREADABLE: u32 = 1 << 0;
const COMPRESSED: u32 = 1 << 1;
/// In place of a count of inputs, it means the same ones as in the frame before.
const REPEATED: u16 = 0xFFFF;
const SNAPSHOT_LIMIT: usize = 1000;
/// Eleven hours.
const FRAME_LIMIT: usize = 2_000_000;
/// Of all the inputs, unpacked.
const INPUT_LIMIT: usize = 8 * FILE_LIMIT;

/// The machines, each of them about to replay its own part.
pub fn read(bytes: &[u8], rom: &Rom) -> Result<Vec<Machine>> {
    let mut cursor = Cursor::new(bytes);
    cursor.signature(SIGNATURE, "RZX")?;
    cursor.take(6)?;
    let mut parts: Vec<(Machine, Vec<InputFrame>)> = Vec::new();
    let (mut frames_left, mut bytes_left) = (FRAME_LIMIT, INPUT_LIMIT);
    for number in 1.. {
        if cursor.is_empty() {
            break;
        }
        cursor.begin(format!("block {number}"));
        let (kind, length) = (cursor.byte()?, cursor.long()? as usize);
        let mut block = cursor.section(length.saturating_sub(BLOCK_HEAD))?;
        match (kind, parts.len(), parts.last_mut()) {
            (SNAPSHOT, SNAPSHOT_LIMIT, _) => return Err(over_limit("snapshots", SNAPSHOT_LIMIT)),
            (SNAPSHOT, _, _) => {
                parts.push((snapshot(&mut block, rom, &mut bytes_left)?, Vec::new()))
            }
            (INPUTS, _, Some((machine, frames))) => {
                let (count, _reserved, t) = (block.long()? as usize, block.byte()?, block.long()?);
                frames_left = frames_left
                    .checked_sub(count)
                    .ok_or_else(|| over_limit("frames", FRAME_LIMIT))?;
                if frames.is_empty() {
                    machine.set_frame_time(t);
                }
                let flags = block.long()?;
                read_frames(
                    &mut Cursor::new(&contents(&block, flags, "is encrypted", &mut bytes_left)?),
                    count,
                    frames,
                )?;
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

fn contents(
    block: &Cursor,
    flags: u32,
    if_unreadable: &str,
    bytes_left: &mut usize,
) -> Result<Vec<u8>> {
    let (bytes, damage) = match flags {
        _ if flags & UNREADABLE != 0 => return Err(block.damage(if_unreadable)),
        _ if flags & COMPRESSED != 0 => block.inflate(*bytes_left)?,
        _ => (block.rest().into(), Ok(())),
    };
    *bytes_left = bytes_left.saturating_sub(bytes.len());
    damage.map(|()| bytes)
}

fn snapshot(block: &mut Cursor, rom: &Rom, bytes_left: &mut usize) -> Result<Machine> {
    let (flags, extension, _length) = (block.long()?, block.take(4)?, block.long()?);
    let format = match &extension[..3].to_ascii_lowercase()[..] {
        b"sna" => SnapshotFormat::Sna,
        b"z80" => SnapshotFormat::Z80,
        b"szx" => SnapshotFormat::Szx,
        _ => return Err(block.damage("has a snapshot that is not SNA, Z80 or SZX")),
    };
    format.read(&contents(block, flags, "only names its snapshot", bytes_left)?, rom)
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
