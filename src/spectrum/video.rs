//! The beam. It runs late, and catches up just before anything that it would show changes.

use super::memory::{Bytes, COLUMNS, Memory, attribute_address, bitmap_address};
use super::picture::{BORDER_LEFT_CELLS, BORDER_TOP, CELLS_ACROSS, HEIGHT, Picture};
use super::timing::{
    CELL, FIRST_ULA_FETCH, FRAME, LINE, PAPER_LINE_LENGTH, PAPER_LINES, PAPER_START,
};

const PICTURE_START: u32 = PAPER_START - BORDER_TOP as u32 * LINE - BORDER_LEFT_CELLS as u32 * CELL;

/// The CPU runs for at most this long before the beam hears of its writes.
pub(super) const LONGEST_RUN: u32 = 2048;
/// A write takes three T-states or more.
const MOST_WRITES: usize = LONGEST_RUN as usize / 2;

/// Recent writes to the screen: each one's time, its address, and the byte that it replaced.
#[derive(Clone)]
pub(super) struct ScreenWrites {
    writes: [(u32, u16, u8); MOST_WRITES],
    count: usize,
}

impl ScreenWrites {
    pub fn new() -> Self {
        Self { writes: [(0, 0, 0); MOST_WRITES], count: 0 }
    }

    #[inline(always)]
    pub fn note(&mut self, t: u32, address: u16, old: u8) {
        self.writes[self.count % MOST_WRITES] = (t, address, old);
        self.count += 1;
    }

    /// Undoes the writes, and makes each again once the beam has got as far as it had then.
    pub fn show_to(&mut self, video: &mut Video, memory: &mut Bytes) {
        let writes = &mut self.writes[..std::mem::take(&mut self.count)];
        for (_, address, byte) in writes.iter_mut().rev() {
            std::mem::swap(byte, &mut memory[usize::from(*address)]);
        }
        for &mut (t, address, byte) in writes {
            video.draw_paper_until(t, memory);
            memory[usize::from(address)] = byte;
        }
    }
}

#[derive(Clone)]
pub(super) struct Video {
    drawing: Box<Picture>,
    pub finished: Box<Picture>,
    border_cells_drawn: usize,
    paper_cells_drawn: usize,
}

/// How many cells of an area the beam has passed at `t`, counted along its lines.
fn cells_passed(t: u32, start: u32, across: usize, lines: usize) -> usize {
    let elapsed = t.saturating_sub(start);
    let (line, cell) = ((elapsed / LINE) as usize, (elapsed % LINE / CELL) as usize);
    (line * across + cell.min(across)).min(lines * across)
}

impl Video {
    pub fn new(memory: &Memory, border: u8) -> Self {
        let still = Box::new(Picture::still(memory, border));
        Self {
            drawing: still.clone(),
            finished: still,
            border_cells_drawn: 0,
            paper_cells_drawn: 0,
        }
    }

    pub fn draw_border_until(&mut self, t: u32, colour: u8) {
        let passed = cells_passed(t, PICTURE_START, CELLS_ACROSS, HEIGHT);
        if passed > self.border_cells_drawn {
            self.drawing.border[self.border_cells_drawn..passed].fill(colour);
            self.border_cells_drawn = passed;
        }
    }

    pub fn draw_paper_until(&mut self, t: u32, memory: &Bytes) {
        let passed = cells_passed(t, PAPER_START, COLUMNS, PAPER_LINES as usize);
        while self.paper_cells_drawn < passed {
            let first = self.paper_cells_drawn;
            let line = first / COLUMNS;
            // The rest of the line is copied too, and copied again if the beam has yet to pass it.
            let (column, cells) = (first % COLUMNS, first..(line + 1) * COLUMNS);
            let fetch = |start: usize| &memory[start + column..start + COLUMNS];
            self.drawing.bitmap[cells.clone()].copy_from_slice(fetch(bitmap_address(line)));
            self.drawing.attributes[cells.clone()].copy_from_slice(fetch(attribute_address(line)));
            self.paper_cells_drawn = cells.end.min(passed);
        }
    }

    pub fn finish_frame(&mut self, memory: &Bytes, border: u8, flash_inverted: bool) {
        self.draw_border_until(FRAME, border);
        self.draw_paper_until(FRAME, memory);
        self.drawing.flash_inverted = flash_inverted;
        std::mem::swap(&mut self.drawing, &mut self.finished);
        (self.border_cells_drawn, self.paper_cells_drawn) = (0, 0);
    }
}

/// What an unclaimed port reads: the byte that the ULA is fetching at `t`, or FF.
pub(super) fn floating_bus(t: u32, memory: &Bytes) -> u8 {
    const NOTHING: u8 = 0xFF;
    let elapsed = t.wrapping_sub(FIRST_ULA_FETCH);
    let (line, offset) = (elapsed / LINE, elapsed % LINE);
    if line >= PAPER_LINES || offset >= PAPER_LINE_LENGTH {
        return NOTHING;
    }
    let (line, column) = (line as usize, (offset / 8 * 2 + offset % 8 / 2) as usize);
    match offset % 8 {
        0 | 2 => memory[bitmap_address(line) + column],
        1 | 3 => memory[attribute_address(line) + column],
        _ => NOTHING,
    }
}
