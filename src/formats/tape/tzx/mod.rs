//! TZX 1.20.

mod blocks;
mod order;

use super::builder::{TapeBuilder, check_block_count};
use super::tap::{self, PAUSE_MILLISECONDS};
use crate::formats::cursor::Cursor;
use crate::formats::error::Result;

pub const SIGNATURE: &[u8] = b"ZXTape!\x1A";
const VERSION: [u8; 2] = [1, 20];

pub(super) fn read(image: &[u8], builder: &mut TapeBuilder) -> Result<()> {
    let mut cursor = Cursor::new(image);
    cursor.signature(SIGNATURE, "TZX")?;
    cursor.take(VERSION.len())?;
    let mut entries = Vec::new();
    while let Some(id) = cursor.rest().first() {
        check_block_count(entries.len() + 1)?;
        cursor.begin(format!("block {} (type {id:02X})", entries.len() + 1));
        let place = cursor.clone();
        let entry = blocks::read(&mut cursor, builder);
        let Some(entry) = builder.note_damage(entry)? else { break };
        entries.push((entry, place));
    }
    let played = order::play(&entries, builder);
    builder.note_damage(played)?;
    Ok(())
}

pub fn write(blocks: &[impl AsRef<[u8]>]) -> Vec<u8> {
    let mut image = [SIGNATURE, &VERSION].concat();
    for block in blocks {
        image.push(blocks::STANDARD_DATA);
        image.extend(PAUSE_MILLISECONDS.to_le_bytes());
        image.extend(tap::write(&[block]));
    }
    image
}
