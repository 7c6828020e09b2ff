//! Reads characters from their pixels.

use crate::basic::charset::{BLOCKS, COPYRIGHT, UDGS, to_unicode};
use crate::spectrum::memory::{COLUMNS, Memory, ROWS, bitmap_offset};
use crate::spectrum::{rom, sysvar};

/// Eight rows of eight pixels, the top row in the top byte.
type Glyph = u64;

/// Shapes that UDGs often have, for showing them as text.
const SHAPES: [(char, Glyph); 10] = [
    ('□', 0xFF81_8181_8181_81FF),
    ('■', 0x007E_7E7E_7E7E_7E00),
    ('●', 0x3C7E_FFFF_FFFF_7E3C),
    ('•', 0x0000_183C_3C18_0000),
    ('○', 0x3C42_8181_8181_423C),
    ('·', 0x0000_0018_1800_0000),
    ('×', 0x8142_2418_1824_4281),
    ('×', 0xC366_3C18_183C_66C3),
    ('▒', 0xAA55_AA55_AA55_AA55),
    ('▒', 0x55AA_55AA_55AA_55AA),
];
/// How many pixels may differ from a shape.
const LIKENESS: u32 = 8;
const UNKNOWN: char = '?';

fn glyph_at(memory: &Memory, address: u16) -> Glyph {
    Glyph::from_be_bytes(std::array::from_fn(|row| memory.peek(address.wrapping_add(row as u16))))
}

fn block(code: u8) -> Glyph {
    const QUARTERS: [Glyph; 4] = [0x0F0F_0F0F << 32, 0xF0F0_F0F0 << 32, 0x0F0F_0F0F, 0xF0F0_F0F0];
    (0..4).filter(|bit| code >> bit & 1 != 0).map(|bit| QUARTERS[bit]).sum()
}

fn udg(memory: &Memory, code: u8) -> Glyph {
    glyph_at(memory, memory.word(sysvar::UDG).wrapping_add(u16::from(code - UDGS.start()) * 8))
}

fn rom_font() -> impl Iterator<Item = (u8, Glyph)> {
    (b' '..=COPYRIGHT).map(|code| (code, Glyph::from_be_bytes(rom::glyph(code))))
}

/// A UDG is the shape that it looks like, or else its letter.
pub fn character(memory: &Memory, code: u8) -> Option<char> {
    if !UDGS.contains(&code) {
        return to_unicode(code);
    }
    let glyph = udg(memory, code);
    if let Some((same, _)) = rom_font().find(|&(_, each)| each == glyph) {
        return to_unicode(same);
    }
    let blocks = BLOCKS.skip(1).filter_map(|code| Some((to_unicode(code)?, block(code))));
    let nearest = SHAPES
        .into_iter()
        .chain(blocks)
        .map(|(shape, each)| ((each ^ glyph).count_ones(), shape))
        .min();
    nearest
        .filter(|&(distance, _)| distance <= LIKENESS)
        .map(|(_, shape)| shape)
        .or(to_unicode(code))
}

/// The screen as 24 lines, without their trailing spaces. A cell that is no character is `?`.
pub fn screen_text(memory: &Memory) -> String {
    let font_start = memory.word(sysvar::CHARS);
    let own_font = (b' '..=COPYRIGHT)
        .map(|code| (code, glyph_at(memory, font_start.wrapping_add(u16::from(code) * 8))));
    let graphics = BLOCKS
        .map(|code| (code, block(code)))
        .chain(own_font)
        .chain(UDGS.map(|code| (code, udg(memory, code))));
    let known: Vec<(u8, Glyph)> = rom_font().chain(graphics).collect();
    let matching =
        |wanted: Glyph| known.iter().find(|&&(_, glyph)| glyph == wanted).map(|&(code, _)| code);
    let line = |row: usize| {
        let cell = |column| {
            Glyph::from_be_bytes(std::array::from_fn(|line| {
                memory.screen()[bitmap_offset(row * 8 + line) + column]
            }))
        };
        let cells: Vec<Glyph> = (0..COLUMNS).map(cell).collect();
        let is_inverse_text = |cell: &Glyph| matching(*cell).is_none() && matching(!cell).is_some();
        let read = |column: usize| {
            // A solid cell beside inverse text is an inverse space.
            let is_hollow = |cell: &&Glyph| **cell != Glyph::MAX;
            let neighbours =
                [cells[..column].iter().rfind(is_hollow), cells[column..].iter().find(is_hollow)];
            match cells[column] {
                Glyph::MAX if neighbours.into_iter().flatten().any(is_inverse_text) => ' ',
                cell => matching(cell)
                    .or(matching(!cell))
                    .and_then(|code| character(memory, code))
                    .unwrap_or(UNKNOWN),
            }
        };
        (0..COLUMNS).map(read).collect::<String>().trim_end().to_owned() + "\n"
    };
    (0..ROWS).map(line).collect()
}
