//! A block in the ROM's format: a flag, the data and a checksum.

pub const HEADER_FLAG: u8 = 0x00;
pub const DATA_FLAG: u8 = 0xFF;
/// A length field of two bytes counts the flag and the checksum too.
pub const LONGEST_BLOCK: usize = u16::MAX as usize;

pub fn checksum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, byte| sum ^ byte)
}

/// The ROM reads no more than the `expected` bytes of data, so the checksum may come before the block's end.
pub fn has_right_checksum(block: &[u8], expected: usize) -> bool {
    checksum(block) == 0 || checksum(&block[..block.len().min(expected + 2)]) == 0
}

/// `data` between its flag and its checksum.
pub fn framed(flag: u8, data: &[u8]) -> Vec<u8> {
    [&[flag], data, &[flag ^ checksum(data)]].concat()
}
