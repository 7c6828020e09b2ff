//! The beam. It runs late, and catches up just before anything that it would show changes.

use super::picture::{BORDER_LEFT_CELLS, BORDER_TOP, CELLS_ACROSS, HEIGHT, PAPER_CELLS, Picture};
use super::snow::Flake;
use crate::spectrum::memory::{COLUMNS, attribute_offset, bitmap_offset};
use crate::spectrum::timing::{CELL, PAPER_LINES, Timings};

/// A run ends when it has made half as many. The rest is room for what a region may still write.
const MOST_WRITES: usize = 1024;

/// Recent writes to the screen: each one's time, its offset, and the byte that it replaced.
#[derive(Clone)]
pub struct ScreenWrites {
    writes: [(u32, u16, u8); MOST_WRITES],
    count: usize,
}

impl ScreenWrites {
    pub fn new() -> Self {
        Self { writes: [(0, 0, 0); MOST_WRITES], count: 0 }
    }

    #[inline(always)]
    pub fn note(&mut self, t: u32, offset: u16, old: u8) {
        self.writes[self.count % MOST_WRITES] = (t, offset, old);
        self.count += 1;
    }

    #[inline(always)]
    pub fn is_half_full(&self) -> bool {
        self.count >= MOST_WRITES / 2
    }

    /// Undoes the writes, and makes each again once the beam has got as far as it had then.
    pub fn show_to(&mut self, video: &mut Video, screen: &mut [u8]) {
        let writes = &mut self.writes[..std::mem::take(&mut self.count)];
        for (_, offset, byte) in writes.iter_mut().rev() {
            std::mem::swap(byte, &mut screen[usize::from(*offset)]);
        }
        for &mut (t, offset, byte) in writes {
            video.draw_paper_until(t, screen);
            screen[usize::from(offset)] = byte;
        }
    }
}

#[derive(Clone)]
pub struct Video {
    timings: &'static Timings,
    drawing: Box<Picture>,
    pub finished: Box<Picture>,
    pub snow: Vec<Flake>,
    border_cells_drawn: usize,
    paper_cells_drawn: usize,
}

impl Video {
    pub fn new(timings: &'static Timings, screen: &[u8], border: u8) -> Self {
        let still = Box::new(Picture::still(screen, border));
        Self {
            timings,
            drawing: still.clone(),
            finished: still,
            snow: Vec::new(),
            border_cells_drawn: 0,
            paper_cells_drawn: 0,
        }
    }

    /// How many cells of an area the beam has passed at `t`, counted along its lines.
    fn cells_passed(&self, t: u32, start: u32, across: usize, lines: usize) -> usize {
        let (elapsed, line) = (t.saturating_sub(start), self.timings.line);
        let (line, cell) = ((elapsed / line) as usize, (elapsed % line / CELL) as usize);
        (line * across + cell.min(across)).min(lines * across)
    }

    pub fn draw_border_until(&mut self, t: u32, colour: u8) {
        let start = self.timings.paper_start
            - BORDER_TOP as u32 * self.timings.line
            - BORDER_LEFT_CELLS as u32 * CELL;
        let passed = self.cells_passed(t, start, CELLS_ACROSS, HEIGHT);
        if passed > self.border_cells_drawn {
            self.drawing.border[self.border_cells_drawn..passed].fill(colour);
            self.border_cells_drawn = passed;
        }
    }

    pub fn draw_paper_until(&mut self, t: u32, screen: &[u8]) {
        let passed = self.cells_passed(t, self.timings.paper_start, COLUMNS, PAPER_LINES as usize);
        while self.paper_cells_drawn < passed {
            let first = self.paper_cells_drawn;
            let line = first / COLUMNS;
            // The rest of the line is copied too, and copied again if the beam has yet to pass it.
            let Picture { bitmap, attributes, .. } = &mut *self.drawing;
            let fetch = |drawn: &mut [u8; PAPER_CELLS], start: usize| {
                let (drawn, shown) = (
                    &mut drawn.as_chunks_mut::<COLUMNS>().0[line],
                    &screen.as_chunks().0[start / COLUMNS],
                );
                match first % COLUMNS {
                    // A copy of a known length needs no call.
                    0 => *drawn = *shown,
                    column => drawn[column..].copy_from_slice(&shown[column..]),
                }
            };
            fetch(bitmap, bitmap_offset(line));
            fetch(attributes, attribute_offset(line));
            self.paper_cells_drawn = passed.min((line + 1) * COLUMNS);
        }
    }

    pub fn finish_frame(&mut self, screen: &[u8], border: u8, flash_inverted: bool) {
        self.draw_border_until(self.timings.frame(), border);
        self.draw_paper_until(self.timings.frame(), screen);
        for Flake { cell, bitmap, attribute } in self.snow.drain(..) {
            (self.drawing.bitmap[cell], self.drawing.attributes[cell]) = (bitmap, attribute);
        }
        self.drawing.flash_inverted = flash_inverted;
        std::mem::swap(&mut self.drawing, &mut self.finished);
        (self.border_cells_drawn, self.paper_cells_drawn) = (0, 0);
    }
}

/// What an unclaimed port reads: the byte that the ULA is fetching at `t`, or FF.
pub fn floating_bus(timings: &Timings, t: u32, screen: &[u8]) -> u8 {
    const NOTHING: u8 = 0xFF;
    let Some((line, offset)) = timings.fetch_at(t) else { return NOTHING };
    let column = offset / 8 * 2 + offset % 8 / 2;
    match offset % 8 {
        0 | 2 => screen[bitmap_offset(line) + column],
        1 | 3 => screen[attribute_offset(line) + column],
        _ => NOTHING,
    }
}
