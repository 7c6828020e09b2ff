//! Snow. While I points into RAM that the ULA shares, a refresh can spoil the ULA's own fetch.

use crate::spectrum::memory::{COLUMNS, attribute_offset, bitmap_offset};
use crate::spectrum::timing::Timings;

/// The bits of an address that a refresh drives.
const ROW_ADDRESS: usize = 0x7F;

/// A cell of the paper that shows other bytes than its own.
#[derive(Clone, Copy)]
pub struct Flake {
    pub cell: usize,
    pub bitmap: u8,
    pub attribute: u8,
}

/// For a refresh of row `r` whose last T-state is `t`. The ULA fetches two cells in every eight.
pub fn flake(timings: &Timings, t: u32, r: u8, screen: &[u8]) -> Option<Flake> {
    let (line, offset) = timings.fetch_at(t)?;
    let column = offset / 8 * 2;
    let own = [bitmap_offset(line) + column, attribute_offset(line) + column];
    let (column, [bitmap, attribute]) = match offset % 8 {
        0 => (column, own.map(|address| address & !ROW_ADDRESS | usize::from(r) & ROW_ADDRESS)),
        // The second cell is not fetched, so the first is shown again.
        2 => (column + 1, own),
        _ => return None,
    };
    Some(Flake {
        cell: line * COLUMNS + column,
        bitmap: screen[bitmap],
        attribute: screen[attribute],
    })
}
