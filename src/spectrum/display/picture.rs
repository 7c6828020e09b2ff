//! One frame as the beam saw it.

use crate::spectrum::memory::{COLUMNS, attribute_offset, bitmap_offset};
use crate::spectrum::timing::PAPER_LINES;
use std::ops::Range;

pub const WIDTH: usize = 320;
pub const HEIGHT: usize = 240;
pub const BORDER_TOP: usize = 24;
/// In cells of eight pixels.
pub(in crate::spectrum) const BORDER_LEFT_CELLS: usize = 4;
pub(in crate::spectrum) const CELLS_ACROSS: usize = WIDTH / 8;
pub(in crate::spectrum) const PAPER_CELLS: usize = PAPER_LINES as usize * COLUMNS;

const FLASH: u8 = 0x80;
const BRIGHT: u8 = 0x40;

/// Red, green and blue for the eight colours, then the same with BRIGHT.
pub const PALETTE: [[u8; 3]; 16] = {
    let mut palette = [[0; 3]; 16];
    let mut colour = 0;
    while colour < 16 {
        let level = if colour < 8 { 0xD7 } else { 0xFF };
        palette[colour as usize] =
            [(colour >> 1 & 1) * level, (colour >> 2 & 1) * level, (colour & 1) * level];
        colour += 1;
    }
    palette
};

/// An index into `PALETTE` for each pixel, row by row.
pub type Pixels = [u8; WIDTH * HEIGHT];

#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    pub(in crate::spectrum) border: [u8; CELLS_ACROSS * HEIGHT],
    pub(in crate::spectrum) bitmap: [u8; PAPER_CELLS],
    pub(in crate::spectrum) attributes: [u8; PAPER_CELLS],
    pub(in crate::spectrum) flash_inverted: bool,
}

/// Each bit of the index, top first, widened to a whole byte.
static BYTE_MASKS: [u64; 256] = {
    let mut masks = [0; 256];
    let mut step = 0;
    while step < 256 * 8 {
        let (bits, pixel) = (step / 8, step % 8);
        if bits & (0x80 >> pixel) != 0 {
            masks[bits] |= 0xFF << (pixel * 8);
        }
        step += 1;
    }
    masks
};

/// For each phase of FLASH and each attribute: ink XOR paper, and paper, in every byte.
static COLOURS: [[(u64, u64); 256]; 2] = {
    const EVERY_BYTE: u64 = u64::from_ne_bytes([1; 8]);
    let mut colours = [[(0, 0); 256]; 2];
    let mut step = 0;
    while step < 2 * 256 {
        let (phase, attribute) = (step / 256, step as u8);
        let (ink, paper) = (attribute & 7, attribute >> 3 & 7);
        let shown = if phase == 1 && attribute & FLASH != 0 { ink } else { paper }
            | (attribute & BRIGHT) >> 3;
        colours[phase][step % 256] = ((ink ^ paper) as u64 * EVERY_BYTE, shown as u64 * EVERY_BYTE);
        step += 1;
    }
    colours
};

impl Picture {
    /// The frame that the beam would draw if nothing changed.
    pub(in crate::spectrum) fn still(screen: &[u8], border: u8) -> Self {
        let cell = |offset: fn(usize) -> usize| {
            std::array::from_fn(|cell| screen[offset(cell / COLUMNS) + cell % COLUMNS])
        };
        Self {
            border: [border; CELLS_ACROSS * HEIGHT],
            bitmap: cell(bitmap_offset),
            attributes: cell(attribute_offset),
            flash_inverted: false,
        }
    }

    pub fn pixels(&self) -> Box<Pixels> {
        let mut pixels = Box::new([0; WIDTH * HEIGHT]);
        self.draw(&mut pixels);
        pixels
    }

    pub fn draw(&self, pixels: &mut Pixels) {
        const PAPER: Range<usize> = BORDER_LEFT_CELLS..BORDER_LEFT_CELLS + COLUMNS;
        let colours = &COLOURS[usize::from(self.flash_inverted)];
        let (lines, borders) = (
            pixels.as_chunks_mut::<8>().0.as_chunks_mut::<CELLS_ACROSS>().0,
            self.border.as_chunks::<CELLS_ACROSS>().0,
        );
        let (bitmaps, attributes) =
            (self.bitmap.as_chunks::<COLUMNS>().0, self.attributes.as_chunks::<COLUMNS>().0);
        let (mut differences, mut papers) = ([0; COLUMNS], [0; COLUMNS]);
        for y in 0..HEIGHT {
            let (line, border) = (&mut lines[y], &borders[y]);
            let Some(y) = y.checked_sub(BORDER_TOP).filter(|&y| y < bitmaps.len()) else {
                draw_border(line, border);
                continue;
            };
            draw_border(&mut line[..PAPER.start], &border[..PAPER.start]);
            draw_border(&mut line[PAPER.end..], &border[PAPER.end..]);
            // Most lines have the colours of the one above.
            if y == 0 || attributes[y] != attributes[y - 1] {
                for x in 0..COLUMNS {
                    (differences[x], papers[x]) = colours[usize::from(attributes[y][x])];
                }
            }
            if bitmaps[y] == [0; COLUMNS] {
                draw_paper(line, |x| papers[x]);
            } else {
                draw_paper(line, |x| {
                    papers[x] ^ (differences[x] & BYTE_MASKS[usize::from(bitmaps[y][x])])
                });
            }
        }
    }
}

// These loops go by index, since a release build may leave the making of a `zip` out of line.
#[inline(always)]
fn draw_paper(line: &mut [[u8; 8]; CELLS_ACROSS], cell: impl Fn(usize) -> u64) {
    for x in 0..COLUMNS {
        line[BORDER_LEFT_CELLS + x] = cell(x).to_le_bytes();
    }
}

#[inline(always)]
fn draw_border(cells: &mut [[u8; 8]], colours: &[u8]) {
    for x in 0..cells.len() {
        cells[x] = [colours[x]; 8];
    }
}
