//! Reads dot-matrix and typewriter print, in whatever font.

mod columns;
mod margins;
mod network;
mod outline;
mod row;
mod shapes;

pub use columns::columns;
pub use shapes::{Pixels, Shape, compare, groups, pixels_of_dots};

use super::grid::Grid;
use super::halves;
use super::rows::line_number_in;
use super::sheet::Sheet;

/// A row that starts a line. Its grid starts at the number.
#[derive(Clone, Copy)]
pub struct Anchor {
    pub grid: Grid,
    digits: usize,
}

pub fn anchors(sheet: &Sheet, grids: &[Grid]) -> Vec<Anchor> {
    halves::filter_map(grids, &|grid| anchor(sheet, grid))
}

fn anchor(sheet: &Sheet, grid: &Grid) -> Option<Anchor> {
    let levels = row::Levels::of(sheet, grid, grid.left + 10.0 * grid.pitch);
    let symbol = |cell: usize| {
        let grid = Grid { left: grid.left + cell as f32 * grid.pitch, ..*grid };
        let shape = Shape::new(&row::view(sheet, &grid, levels), 0);
        let best = shape.guesses().into_iter().min_by(|one, other| one.cost.total_cmp(&other.cost));
        best.filter(|_| !shape.is_junk()).map_or('?', |guess| guess.symbol)
    };
    // Most of what is tried is prose, so no more is read than is needed to see that.
    let mut text: Vec<char> = (0..2).map(symbol).collect();
    if text.iter().all(char::is_ascii_lowercase) {
        return None;
    }
    text.extend((2..7).map(symbol));
    text.iter().find(|each| each.is_ascii_digit())?;
    text.extend((7..14).map(symbol));
    let number = line_number_in(&without_twins(text))?;
    let left = grid.left + number.start as f32 * grid.pitch;
    Some(Anchor { grid: Grid { left, ..*grid }, digits: number.len() })
}

/// Many fonts have much the same shape for a zero and an O, so each goes by what is before it.
fn without_twins(mut text: Vec<char>) -> Vec<char> {
    for index in 1..text.len() {
        text[index] = match (text[index - 1], text[index]) {
            ('0'..='9', 'O') => '0',
            ('A'..='Z', '0') => 'O',
            (_, symbol) => symbol,
        };
    }
    text
}
