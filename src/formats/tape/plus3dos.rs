//! +3DOS files: a header of 128 bytes, then the data.

use super::header::{Header, NAME_LENGTH};
use super::tap;
use crate::formats::cursor::Cursor;
use crate::formats::error::Result;

pub const SIGNATURE: &[u8] = b"PLUS3DOS\x1A";
const VERSION: [u8; 2] = [1, 0];
const HEADER_SIZE: usize = 128;

pub fn write(header: &Header, data: &[u8]) -> Vec<u8> {
    let mut bytes = [
        SIGNATURE,
        &VERSION,
        &((HEADER_SIZE + data.len()) as u32).to_le_bytes(),
        &[header.file_type],
    ]
    .concat();
    header.put_numbers(&mut bytes);
    bytes.resize(HEADER_SIZE - 1, 0);
    bytes.push(bytes.iter().fold(0, |sum: u8, &byte| sum.wrapping_add(byte)));
    bytes.extend(data);
    bytes
}

/// The same file on a tape, with a blank name. Disks pad a file, so more may follow its data.
pub fn as_tap(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut cursor = Cursor::new(bytes);
    let mut fields = cursor.section(HEADER_SIZE)?;
    fields.take(SIGNATURE.len() + VERSION.len() + size_of::<u32>())?;
    let (file_type, length) = (fields.byte()?, fields.word()?);
    let header = Header {
        file_type,
        name: [b' '; NAME_LENGTH],
        length,
        parameters: [fields.word()?, fields.word()?],
    };
    cursor.begin("the data".into());
    Ok(tap::write(&header.blocks(cursor.take(length.into())?)))
}
