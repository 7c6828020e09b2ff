//! Tape images, put together from the formats' specifications and not by the product's writers.

use std::io::{Read, Write};

pub const PILOT: u16 = 2168;
pub const PILOT_COUNT: u16 = 3223;
pub const SYNC: [u16; 2] = [667, 735];
pub const BITS: [u16; 2] = [855, 1710];
const PAUSE_MILLISECONDS: u16 = 1000;

pub fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn number(value: usize, width: usize) -> Vec<u8> {
    value.to_le_bytes()[..width].into()
}

/// `bytes` after a length field of `width` bytes.
pub fn counted(width: usize, bytes: &[u8]) -> Vec<u8> {
    [&number(bytes.len(), width), bytes].concat()
}

/// The header and the data that SAVE would write for a listing.
pub fn saved_program(name: &str, text: &str) -> [Vec<u8>; 2] {
    let (header, data) = super::listing(text).program.saved_as(name.as_bytes());
    header.blocks(&data)
}

pub fn tap(blocks: &[Vec<u8>]) -> Vec<u8> {
    blocks.iter().flat_map(|block| counted(2, block)).collect()
}

pub fn tzx(blocks: &[Vec<u8>]) -> Vec<u8> {
    [&b"ZXTape!\x1A\x01\x14"[..], &blocks.concat()].concat()
}

pub fn tzx_block(id: u8, fields: &[&[u8]]) -> Vec<u8> {
    [&[id], &fields.concat()[..]].concat()
}

pub fn standard_block(bytes: &[u8]) -> Vec<u8> {
    tzx_block(0x10, &[&words(&[PAUSE_MILLISECONDS]), &counted(2, bytes)])
}

pub fn turbo_block(bits: [u16; 2], bytes: &[u8]) -> Vec<u8> {
    let timings = words(&[PILOT, SYNC[0], SYNC[1], bits[0], bits[1], PILOT_COUNT]);
    tzx_block(0x11, &[&timings, &[8], &words(&[PAUSE_MILLISECONDS]), &counted(3, bytes)])
}

/// The length of each pulse of a block in the ROM's format, and of the silence after it.
pub fn pulses(bytes: &[u8]) -> Vec<usize> {
    let bit = |index: usize| [BITS[usize::from(bytes[index / 8] >> (7 - index % 8) & 1)]; 2];
    let sound = [PILOT; PILOT_COUNT as usize]
        .into_iter()
        .chain(SYNC)
        .chain((0..bytes.len() * 8).flat_map(bit));
    sound.map(usize::from).chain([1_000_000]).collect()
}

/// CSW's run lengths, at 44,100 samples a second.
pub fn csw_runs(blocks: &[Vec<u8>]) -> Vec<u8> {
    let run = |pulse: usize| match (pulse * 44_100 + 1_750_000) / 3_500_000 {
        samples @ ..256 => vec![samples as u8],
        samples => [vec![0], number(samples, 4)].concat(),
    };
    blocks.iter().flat_map(|block| pulses(block)).flat_map(run).collect()
}

pub fn csw_2(runs: &[u8]) -> Vec<u8> {
    const DEFLATED: u8 = 2;
    let fields =
        [number(44_100, 4), number(runs.len(), 4), vec![DEFLATED, 0, 0], vec![0; 16]].concat();
    [&b"Compressed Square Wave\x1A\x02\x00"[..], &fields, &deflated(runs)].concat()
}

pub fn pzx(blocks: &[Vec<u8>]) -> Vec<u8> {
    const STARTS_HIGH: usize = 1 << 31;
    const TAIL: u16 = 945;
    let chunk = |tag: &[u8], body: &[u8]| [tag, &counted(4, body)].concat();
    let block = |bytes: &Vec<u8>| {
        let leader = words(&[0x8000 | PILOT_COUNT, PILOT, SYNC[0], SYNC[1]]);
        let shapes =
            [words(&[TAIL]), vec![2, 2], words(&[BITS[0], BITS[0], BITS[1], BITS[1]])].concat();
        let data = [&number(STARTS_HIGH | (bytes.len() * 8), 4), &shapes, &bytes[..]].concat();
        [chunk(b"PULS", &leader), chunk(b"DATA", &data), chunk(b"PAUS", &number(3_500_000, 4))]
            .concat()
    };
    [chunk(b"PZXT", &[1, 0]), blocks.iter().flat_map(block).collect()].concat()
}

pub fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    flate2::read::ZlibEncoder::new(bytes, Default::default()).read_to_end(&mut packed).unwrap();
    packed
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}
