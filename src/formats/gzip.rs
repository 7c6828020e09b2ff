//! A file that has been through gzip.

use flate2::bufread::GzDecoder;
use std::io::{self, BufRead, Read};

pub const SIGNATURE: &[u8] = b"\x1F\x8B\x08";
/// Disks and modems fill a file's last block with one of these.
const PADDING: [u8; 2] = [0x00, 0x1A];
const MEMBER_LIMIT: usize = 10_000;

/// Reads gzips that were joined end to end as one. Unlike flate2's `MultiGzDecoder`, it allows padding.
pub(super) struct Decoder<R> {
    member: Option<GzDecoder<R>>,
    members_read: usize,
}

impl<R: BufRead> Decoder<R> {
    pub fn new(packed: R) -> Self {
        Self { member: Some(GzDecoder::new(packed)), members_read: 0 }
    }
}

impl<R: BufRead> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(mut member) = self.member.take() {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                self.member = Some(member);
                return Ok(count);
            }
            self.members_read += 1;
            if self.members_read > MEMBER_LIMIT {
                return Err(io::Error::other(format!("it has over {MEMBER_LIMIT} parts")));
            }
            let mut rest = member.into_inner();
            while rest.fill_buf()?.first().is_some_and(|byte| PADDING.contains(byte)) {
                rest.consume(1);
            }
            self.member = (!rest.fill_buf()?.is_empty()).then(|| GzDecoder::new(rest));
        }
        Ok(0)
    }
}
