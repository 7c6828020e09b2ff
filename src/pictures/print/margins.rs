//! Takes off the ends of rows what the listing's printer did not make: marks, notes and drawings.

use super::shapes::{Shape, strangeness};
use crate::pictures::numbers::median;
use crate::pictures::rows::{Cell, Column, Row, line_number_in};

/// The longest mark before a line's number, in cells.
const LONGEST_MARK: usize = 6;
/// So much strangeness at the end of a row is more than a smudge.
const NOTE: f32 = 3.5;
/// What comes after so many spaces is apart from the line, which counts for so much strangeness.
const GAP: usize = 2;
const APART: f32 = 2.5;

/// The columns' own shapes are those from `first` on.
pub fn trim(columns: &mut [Column], shapes: &[Shape], first: usize) {
    let mut order: Vec<usize> = (first..shapes.len()).collect();
    order.sort_by_key(|&index| shapes[index].font);
    let mut levels = vec![0.0; shapes.len()];
    for font in order.chunk_by(|&one, &other| shapes[one].font == shapes[other].font) {
        let own: Vec<&Shape> = font.iter().map(|&index| &shapes[index]).collect();
        font.iter().zip(strangeness(&own)).for_each(|(&index, level)| levels[index] = level);
    }
    let level = |cell: &Cell| cell.shape.filter(|_| !cell.is_blank()).map_or(0.0, |at| levels[at]);
    for Column { rows, .. } in columns {
        let numbered = rows.iter().filter(|row| starts_line(&row.cells));
        let margin = median(numbered.map(|row| row.start as f32)) as i32;
        for row in rows {
            trim_mark(row, margin, &level);
            trim_note(row, &level);
        }
    }
}

fn starts_line(cells: &[Cell]) -> bool {
    let text = cells.iter().take(16).map(Cell::symbol).collect();
    line_number_in(&super::without_twins(text)).is_some_and(|number| number.start == 0)
}

/// Most numbers start at the column `margin`.
fn trim_mark(row: &mut Row, margin: i32, level: &dyn Fn(&Cell) -> f32) {
    let is_mark = |&(column, cell): &(i32, &Cell)| {
        cell.is_blank() || level(cell) == 1.0 || column < margin && !cell.symbol().is_ascii_digit()
    };
    let most = (row.start..).zip(&row.cells).take(LONGEST_MARK).take_while(is_mark).count();
    let Some(length) = (1..=most).rfind(|&length| starts_line(&row.cells[length..])) else {
        return;
    };
    // A smudged digit would be as strange, so the number is then in doubt.
    let was_digit = ('1'..='9').contains(&row.cells[length - 1].symbol());
    row.cells.drain(..length);
    row.start += length as i32;
    row.cells[0].is_unclear |= was_digit;
}

fn trim_note(row: &mut Row, level: &dyn Fn(&Cell) -> f32) {
    let cells = &row.cells;
    let is_apart = |end: usize| cells[end..].iter().take(GAP).all(Cell::is_blank);
    let sums = (0..cells.len()).rev().scan(0.0, |sum, end| {
        *sum += level(&cells[end]);
        Some((*sum + if is_apart(end) { APART } else { 0.0 }, end))
    });
    let best = sums.max_by(|one, other| one.0.total_cmp(&other.0));
    let Some((_, end)) = best.filter(|(sum, _)| *sum >= NOTE) else { return };
    let end = cells[..end].iter().rposition(|cell| !cell.is_blank()).map_or(0, |last| last + 1);
    if cells[..end].iter().map(level).sum::<f32>() > -NOTE {
        // It may be prose or a smudged line, which only its neighbours can tell.
        row.cells.iter_mut().for_each(|cell| (cell.is_unclear, cell.shape) = (true, None));
    } else {
        let is_in_string = cells[..end].iter().filter(|cell| cell.symbol() == '"').count() % 2 == 1;
        row.has_loose_end = is_in_string || !is_apart(end);
        row.cells.truncate(end);
    }
}
