//! Screens and printouts as PNG.

use crate::spectrum::picture::{PALETTE, Pixels, WIDTH};
use crate::spectrum::{PAPER_WIDTH, PaperRow};
use png::{BitDepth, ColorType, Encoder};
use std::io::Write;

pub fn of_picture(pixels: &Pixels) -> Vec<u8> {
    let (pairs, _) = pixels.as_chunks::<2>();
    let packed =
        |row: &[[u8; 2]]| row.iter().map(|[left, right]| left << 4 | right).collect::<Vec<u8>>();
    encode(WIDTH, pairs.chunks(WIDTH / 2).map(packed), |encoder| {
        encoder.set_color(ColorType::Indexed);
        encoder.set_depth(BitDepth::Four);
        encoder.set_palette(PALETTE.as_flattened());
    })
}

/// Black on white, one pixel a dot. Paper with no rows comes out as one white row.
pub fn of_paper(rows: &[PaperRow]) -> Vec<u8> {
    let blank = [PaperRow::default()];
    let rows = if rows.is_empty() { &blank } else { rows };
    encode(PAPER_WIDTH, rows.iter().map(|row| row.map(|dots| !dots)), |encoder| {
        encoder.set_color(ColorType::Grayscale);
        encoder.set_depth(BitDepth::One);
    })
}

/// In 16 shades, which loses the grain of a scan's paper and so packs well.
pub fn of_greys(width: usize, greys: &[u8]) -> Vec<u8> {
    let pair = |pair: &[u8]| pair[0] & 0xF0 | pair[pair.len() - 1] >> 4;
    let packed = |row: &[u8]| row.chunks(2).map(pair).collect::<Vec<u8>>();
    encode(width, greys.chunks(width).map(packed), |encoder| {
        encoder.set_color(ColorType::Grayscale);
        encoder.set_depth(BitDepth::Four);
    })
}

fn encode(
    width: usize,
    mut rows: impl ExactSizeIterator<Item: AsRef<[u8]>>,
    set_up: fn(&mut Encoder<&mut Vec<u8>>),
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width as u32, rows.len() as u32);
    set_up(&mut encoder);
    encoder.set_filter(png::Filter::NoFilter);
    let written = encoder.write_header().and_then(|mut writer| {
        let mut stream = writer.stream_writer()?;
        rows.try_for_each(|row| stream.write_all(row.as_ref()))?;
        stream.finish()
    });
    written.expect("the data fits the size, and goes to memory");
    bytes
}
