//! A file that has been through gzip.

use super::error::{FILE_LIMIT, FormatError, Result};
use std::io::Read;

pub const SIGNATURE: &[u8] = b"\x1F\x8B\x08";

pub fn unpacked(packed: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = flate2::read::MultiGzDecoder::new(packed)
        .take(FILE_LIMIT as u64 + 1)
        .read_to_end(&mut bytes);
    match read {
        Ok(..=FILE_LIMIT) => Ok(bytes),
        Ok(_) => Err(FormatError::Refused(format!(
            "it unpacks to more than the limit of {} MiB",
            FILE_LIMIT >> 20
        ))),
        Err(error) => Err(FormatError::Refused(format!("the gzip cannot be read: {error}"))),
    }
}
