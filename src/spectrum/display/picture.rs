//! One frame as the beam saw it.

use crate::spectrum::memory::{COLUMNS, attribute_offset, bitmap_offset};
use crate::spectrum::timing::PAPER_LINES;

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
        const EVERY_BYTE: u64 = u64::from_ne_bytes([1; 8]);
        let colours: [(u64, u64); 256] = std::array::from_fn(|attribute| {
            let (ink, paper) = self.ink_and_paper(attribute as u8);
            (u64::from(ink ^ paper) * EVERY_BYTE, u64::from(paper) * EVERY_BYTE)
        });
        let (cells, _) = pixels.as_chunks_mut::<8>();
        for (cell, &colour) in cells.iter_mut().zip(&self.border) {
            *cell = [colour; 8];
        }
        let lines = cells.chunks_exact_mut(CELLS_ACROSS).skip(BORDER_TOP);
        let fetched = self.bitmap.chunks_exact(COLUMNS).zip(self.attributes.chunks_exact(COLUMNS));
        for (line, (bitmap, attributes)) in lines.zip(fetched) {
            let paper_cells = line[BORDER_LEFT_CELLS..].iter_mut();
            for (cell, (&bits, &attribute)) in paper_cells.zip(bitmap.iter().zip(attributes)) {
                let (difference, paper) = colours[usize::from(attribute)];
                *cell = (paper ^ (difference & BYTE_MASKS[usize::from(bits)])).to_le_bytes();
            }
        }
    }

    fn ink_and_paper(&self, attribute: u8) -> (u8, u8) {
        let bright = (attribute & BRIGHT) >> 3;
        let (ink, paper) = ((attribute & 7) | bright, ((attribute >> 3) & 7) | bright);
        if self.flash_inverted && attribute & FLASH != 0 { (paper, ink) } else { (ink, paper) }
    }
}
