//! Bytes as text.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// A byte-order mark wins over `encoding`.
pub fn decode(bytes: &[u8], encoding: &'static Encoding) -> String {
    if cfg!(target_family = "wasm") {
        decode_in_page(bytes, encoding)
    } else {
        encoding.decode(bytes).0.into()
    }
}

/// The page needs four encodings, and one call of the crate's decoder would add 120 KB of tables to it.
fn decode_in_page(bytes: &[u8], encoding: &'static Encoding) -> String {
    /// Of Windows-1252. Its other codes are Unicode's.
    const FROM_128: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ";
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((encoding, 0));
    let bytes = &bytes[mark..];
    if encoding == WINDOWS_1252 {
        let special = |byte: u8| FROM_128.chars().nth(byte.checked_sub(128)?.into());
        bytes.iter().map(|&byte| special(byte).unwrap_or(byte.into())).collect()
    } else if encoding == UTF_16LE || encoding == UTF_16BE {
        let unit = if encoding == UTF_16LE { u16::from_le_bytes } else { u16::from_be_bytes };
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    } else {
        String::from_utf8_lossy(bytes).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_reads_text_as_the_desktop_does() {
        let every_byte: Vec<u8> = (0..=u8::MAX).collect();
        for mark in [&b""[..], b"\xEF\xBB\xBF", b"\xFF\xFE", b"\xFE\xFF"] {
            for encoding in [encoding_rs::UTF_8, WINDOWS_1252] {
                let bytes = [mark, &every_byte].concat();
                assert_eq!(decode_in_page(&bytes, encoding), decode(&bytes, encoding));
            }
        }
    }
}
