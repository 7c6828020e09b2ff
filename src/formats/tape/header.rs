//! The header that the ROM saves before each file.

use super::block::{DATA_FLAG, HEADER_FLAG, checksum, framed, has_right_checksum};
use crate::formats::cursor::put_words;
use crate::spectrum::tape::Tape;

pub const NAME_LENGTH: usize = 10;
pub const HEADER_LENGTH: usize = 17;
/// Any line from 16384 up means that there is none. This is what zmakebas and the ROM write.
const NO_AUTOSTART: u16 = 0x8000;
const PROGRAM: u8 = 0;
const CODE: u8 = 3;
/// A first byte of FF in a name that is sought matches any name.
const ANY_NAME: u8 = 0xFF;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    /// Program, number array, character array or bytes: 0 to 3.
    pub file_type: u8,
    pub name: [u8; NAME_LENGTH],
    pub length: u16,
    pub parameters: [u16; 2],
}

impl Header {
    /// `name` is cut or padded to ten characters. Variables follow the `lines_length` bytes of lines.
    pub fn of_program(name: &[u8], length: u16, lines_length: u16, autostart: Option<u16>) -> Self {
        Self {
            file_type: PROGRAM,
            name: std::array::from_fn(|index| name.get(index).copied().unwrap_or(b' ')),
            length,
            parameters: [autostart.unwrap_or(NO_AUTOSTART), lines_length],
        }
    }

    pub fn of_code(name: &[u8], length: u16, address: u16) -> Self {
        let parameters = [address, NO_AUTOSTART];
        Self { file_type: CODE, parameters, ..Self::of_program(name, length, 0, None) }
    }

    /// Such as `program` or `code`.
    pub fn kind(&self) -> &'static str {
        let kinds = ["program", "number array", "character array", "code"];
        kinds.get(usize::from(self.file_type)).unwrap_or(&"file")
    }

    /// Where it loads, if it is code.
    pub fn address(&self) -> Option<u16> {
        (self.file_type == CODE).then_some(self.parameters[0])
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let bytes: &[u8; HEADER_LENGTH] = bytes.try_into().ok()?;
        let word = |at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]);
        let name = std::array::from_fn(|index| bytes[1 + index]);
        Some(Self { file_type: bytes[0], name, length: word(11), parameters: [word(13), word(15)] })
    }

    /// From a whole block, with its flag and checksum. The ROM reads no further than those, so a
    /// longer block is a header too if it starts with a good one.
    pub fn from_block(block: &[u8]) -> Option<Self> {
        match block {
            [HEADER_FLAG, bytes @ .., _] if bytes.len() == HEADER_LENGTH => Self::from_bytes(bytes),
            [HEADER_FLAG, rest @ ..] if checksum(rest.get(..=HEADER_LENGTH)?) == 0 => {
                Self::from_bytes(&rest[..HEADER_LENGTH])
            }
            _ => None,
        }
    }

    pub fn is_program(&self) -> bool {
        self.file_type == PROGRAM
    }

    /// Such as `a` or `a$`, if it is an array.
    pub fn array_name(&self) -> Option<String> {
        let letter = char::from(self.parameters[0].to_be_bytes()[0] & 0x1F | 0x60);
        ["", "$"]
            .get(usize::from(self.file_type).checked_sub(1)?)
            .map(|mark| format!("{letter}{mark}"))
    }

    pub fn autostart(&self) -> Option<u16> {
        Some(self.parameters[0]).filter(|&line| self.is_program() && line < NO_AUTOSTART / 2)
    }

    pub fn lines_length(&self) -> u16 {
        self.parameters[1]
    }

    pub fn accepts_any_name(&self) -> bool {
        self.name[0] == ANY_NAME
    }

    /// Whether LOAD, seeking this header, would take `found`.
    pub fn is_satisfied_by(&self, found: &Self) -> bool {
        self.file_type == found.file_type && (self.accepts_any_name() || self.name == found.name)
    }

    /// The two blocks that SAVE writes.
    pub fn blocks(&self, data: &[u8]) -> [Vec<u8>; 2] {
        let mut bytes = vec![self.file_type];
        bytes.extend(self.name);
        self.put_numbers(&mut bytes);
        [framed(HEADER_FLAG, &bytes), framed(DATA_FLAG, data)]
    }

    pub(super) fn put_numbers(&self, bytes: &mut Vec<u8>) {
        put_words(bytes, &[self.length, self.parameters[0], self.parameters[1]]);
    }
}

/// A header on a tape, with the data of the block after it.
pub struct TapeFile<'a> {
    pub block_index: usize,
    pub header: Header,
    pub data: Option<&'a [u8]>,
    /// The header's block and the data's, with their flags and checksums.
    blocks: [&'a [u8]; 2],
}

impl TapeFile<'_> {
    pub fn has_right_checksums(&self) -> bool {
        let [header, data] = self.blocks;
        has_right_checksum(header, HEADER_LENGTH)
            && has_right_checksum(data, self.header.length.into())
    }
}

pub fn files_on(tape: &Tape) -> impl Iterator<Item = TapeFile<'_>> {
    files_from(tape, 0)
}

/// Those whose header is at the block `first` or after it.
pub fn files_from(tape: &Tape, first: usize) -> impl Iterator<Item = TapeFile<'_>> {
    let blocks = tape.blocks.iter().enumerate().skip(first);
    let readable = blocks.filter_map(|(index, block)| Some((index, block.bytes.as_ref()?)));
    let following = readable.clone().skip(1).map(Some).chain([None]);
    readable.zip(following).filter_map(|((block_index, block), next)| {
        let header = Header::from_block(block)?;
        let data = next.and_then(|(_, bytes)| match &bytes[..] {
            [DATA_FLAG, data @ .., _] => Some(data.get(..header.length.into()).unwrap_or(data)),
            _ => None,
        });
        let data_block = next.filter(|_| data.is_some()).map_or(&[][..], |(_, bytes)| bytes);
        Some(TapeFile { block_index, header, data, blocks: [block, data_block] })
    })
}
