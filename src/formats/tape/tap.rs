//! TAP: blocks in the ROM's format, each after its length.

use super::block::{LONGEST_BLOCK, checksum};
use super::builder::{TapeBuilder, check_block_count};
use super::header::{HEADER_LENGTH, Header};
use crate::formats::cursor::Cursor;
use crate::formats::error::Result;
use crate::spectrum::tape::Block;

pub const PAUSE_MILLISECONDS: u16 = 1000;

pub fn starts_with_header(bytes: &[u8]) -> bool {
    const FRAMED: usize = HEADER_LENGTH + 2;
    let block = bytes.strip_prefix(&[FRAMED as u8, 0]).and_then(|rest| rest.get(..FRAMED));
    block.is_some_and(|block| checksum(block) == 0 && Header::from_block(block).is_some())
}

pub(super) fn read(image: &[u8], builder: &mut TapeBuilder) -> Result<()> {
    let mut cursor = Cursor::new(image);
    let mut number = 0;
    while !cursor.is_empty() {
        number += 1;
        check_block_count(number)?;
        cursor.begin(format!("block {number}"));
        builder.place = number - 1;
        let Some(block) = builder.note_damage(cursor.counted(2))? else { break };
        if !block.is_empty() {
            builder.check_sum(block.rest(), &cursor)?;
            builder.push(Block::standard(block.rest(), PAUSE_MILLISECONDS))?;
        }
    }
    Ok(())
}

pub fn write(blocks: &[impl AsRef<[u8]>]) -> Vec<u8> {
    let mut image = Vec::new();
    for block in blocks {
        let block = &block.as_ref()[..block.as_ref().len().min(LONGEST_BLOCK)];
        image.extend((block.len() as u16).to_le_bytes());
        image.extend(block);
    }
    image
}
