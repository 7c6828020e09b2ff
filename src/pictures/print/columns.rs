//! Finds the columns of a listing among prose and pictures, from the rows that start lines.

use super::outline::{Outline, outlines};
use super::row::{Levels, Stretch, cell_at};
use super::shapes::Shape;
use super::{Anchor, margins};
use crate::pictures::blobs::Blob;
use crate::pictures::halves;
use crate::pictures::numbers::quantile;
use crate::pictures::rows::{Cell, Column, Guess, NOTHING, Row, line_number_in};
use crate::pictures::sheet::Sheet;

/// The least share of plain characters in a row of a listing. Prose, cut into even cells, has less.
const CLEAR: f32 = 0.65;

/// In cells. Print after a longer gap is not the row's own, unless it is in a string, or the row
/// starts with it and it is clear.
const NEAR: f32 = 14.0;
const FAR: f32 = 45.0;

/// A row, before it is known whether it belongs to the listing.
struct Found {
    baseline: f32,
    start: i32,
    cells: Vec<(Cell, Option<Shape>)>,
    is_anchored: bool,
    is_clear: bool,
}

/// The cells' shapes are added to `shapes`.
pub fn columns(
    sheet: &Sheet,
    anchors: &[Anchor],
    picture: usize,
    shapes: &mut Vec<Shape>,
) -> Vec<Column> {
    let outlines = outlines(anchors);
    let first_font = shapes.iter().map(|shape| shape.font + 1).max().unwrap_or_default();
    let (mut columns, mut taken, first_shape) = (Vec::new(), Vec::new(), shapes.len());
    for outline in &outlines {
        let is_alike = |other: &Outline| (other.pitch / outline.pitch - 1.0).abs() < 0.03;
        let font = first_font + outlines.iter().position(is_alike).unwrap_or_default();
        let finder = Finder { sheet, outline, outlines: &outlines, picture, font };
        let found = finder.rows(&mut taken);
        let gaps = found.windows(2).map(|pair| pair[1].baseline - pair[0].baseline);
        let spacing = quantile(gaps.collect(), 0.3).min(3.0 * outline.capital);
        let (mut rows, mut last) = (Vec::new(), f32::MIN);
        for Found { baseline, start, cells, is_clear, is_anchored, .. } in found {
            let cell = |(mut cell, shape): (Cell, Option<Shape>)| {
                cell.is_unclear |= !is_clear && !is_anchored;
                cell.shape = shape.is_some().then_some(shapes.len());
                shapes.extend(shape);
                cell
            };
            rows.push(Row::new(
                cells.into_iter().map(cell).collect(),
                start,
                baseline - last < 1.5 * spacing,
            ));
            last = baseline;
        }
        rows.retain(|row| !row.cells.is_empty());
        columns.push(Column { rows, is_rom: false });
    }
    margins::trim(&mut columns, shapes, first_shape);
    columns
}

struct Finder<'a> {
    sheet: &'a Sheet,
    outline: &'a Outline,
    outlines: &'a [Outline],
    picture: usize,
    font: usize,
}

impl Finder<'_> {
    /// From the top down. `taken` has the ink of each row that a column has.
    fn rows(&self, taken: &mut Vec<Blob>) -> Vec<Found> {
        let Outline { pitch, capital, .. } = *self.outline;
        let is_free = |y: f32| {
            let x = self.outline.margin(y) + 5.0 * pitch;
            !taken.iter().any(|row| {
                (row.bottom - y).abs() < 0.6 * capital && (row.left..row.right).contains(&x)
            })
        };
        let baselines: Vec<f32> = self.baselines().into_iter().filter(|&y| is_free(y)).collect();
        let first = baselines.partition_point(|&y| y < self.outline.top());
        let end =
            baselines.partition_point(|&y| y < self.outline.bottom() + capital / 2.0).max(first);
        // Beyond the anchors, the column goes on for as long as its rows are close and clear.
        let beyond = |baselines: &mut dyn Iterator<Item = &f32>, mut last: f32| {
            let mut rows = Vec::new();
            for &y in baselines {
                let gap = (y - last).abs() / capital;
                let Some(row) = (gap < 12.0).then(|| self.row(y)).flatten() else { continue };
                let has_number =
                    row.cells.iter().take(2).all(|(cell, _)| cell.symbol().is_ascii_digit());
                if !(row.is_clear && gap < 3.0 || has_number && (row.is_clear || gap < 3.0)) {
                    break;
                }
                rows.push(row);
                last = y;
            }
            rows
        };
        let mut rows = beyond(&mut baselines[..first].iter().rev(), self.outline.top() + capital);
        rows.reverse();
        rows.extend(halves::filter_map(&baselines[first..end], &|&y| self.row(y)));
        rows.extend(beyond(&mut baselines[end..].iter(), self.outline.bottom()));
        taken.extend(rows.iter().map(|row| {
            let left = self.outline.margin(row.baseline);
            let right = left + (row.start + row.cells.len() as i32).max(10) as f32 * pitch;
            Blob { left, right, top: row.baseline - capital, bottom: row.baseline }
        }));
        rows
    }

    /// Rules, frames and drawings are too big to be print, and dust is too small.
    fn is_print(&self, blob: &Blob) -> bool {
        let Outline { pitch, capital, .. } = *self.outline;
        let is_rule = blob.width() > 2.5 * pitch && blob.height() < 0.6 * capital
            || blob.width() > 9.0 * pitch;
        blob.height() < 1.7 * capital
            && !is_rule
            && blob.width().max(blob.height()) > 0.14 * capital
    }

    /// Of all the rows with ink near the margin.
    fn baselines(&self) -> Vec<f32> {
        let Outline { pitch, capital, .. } = *self.outline;

        let mut baselines: Vec<f32> =
            self.outline.anchors.iter().map(|anchor| anchor.grid.baseline).collect();
        // Capitals place a row best, then small letters; a quote hangs from a capital's top.
        let near = -0.5..NEAR;
        for (heights, cells) in
            [(0.85..1.2, &near), (0.55..1.7, &near), (0.25..0.55, &near), (0.55..1.2, &(NEAR..FAR))]
        {
            let is_there = |blob: &&Blob| {
                self.is_print(blob)
                    && cells.contains(&((blob.left - self.outline.margin(blob.bottom)) / pitch))
            };
            let blobs: Vec<&Blob> = self.sheet.blobs.iter().filter(is_there).collect();
            for blob in blobs.iter().filter(|blob| heights.contains(&(blob.height() / capital))) {
                if !baselines
                    .iter()
                    .any(|y| (blob.middle() - y + capital / 2.0).abs() < 0.95 * capital)
                {
                    let level = blobs.iter().filter(|other| {
                        (other.middle() - blob.middle()).abs() < 0.4 * capital
                            && other.height() > 0.55 * capital
                    });
                    let bottoms: Vec<f32> = level.map(|other| other.bottom).collect();
                    baselines.push(if bottoms.is_empty() {
                        blob.top + capital
                    } else {
                        quantile(bottoms, 0.4)
                    });
                }
            }
        }
        baselines.sort_by(f32::total_cmp);
        baselines
    }

    /// The ink of a row from `left` on, in pieces with more than two cells between them.
    fn pieces(&self, left: f32, mut baseline: f32) -> Vec<(Blob, f32)> {
        let Outline { pitch, capital, .. } = *self.outline;
        let is_beside = |other: &&Outline| {
            (other.top() - 2.0 * capital..other.bottom() + 2.0 * capital).contains(&baseline)
                && other.anchors.len() > 1
        };
        let others = self.outlines.iter().filter(is_beside).map(|other| other.margin(baseline));
        let limit = others.filter(|&margin| margin > left + 10.0 * pitch).fold(f32::MAX, f32::min);
        let first = self.sheet.blobs.partition_point(|blob| blob.left < left - 6.0 * pitch);
        let blobs =
            self.sheet.blobs[first..].iter().take_while(|blob| blob.left < limit - 0.2 * pitch);
        let mut pieces: Vec<(Blob, f32)> = Vec::new();
        for &blob in blobs {
            let is_in_row = (blob.middle() - baseline + 0.42 * capital).abs() < 0.68 * capital;
            if !is_in_row || blob.right < left + 0.4 * pitch || !self.is_print(&blob) {
                continue;
            }
            let blob = Blob { left: blob.left.max(left), ..blob };
            match pieces.last_mut() {
                Some((piece, _)) if blob.left - piece.right < 2.0 * pitch => {
                    *piece = piece.with(blob)
                }
                _ => pieces.push((blob, baseline)),
            }
            if (blob.height() / capital - 1.0).abs() < 0.2 {
                baseline += 0.15 * (blob.bottom - baseline).clamp(-0.15 * capital, 0.15 * capital);
            }
        }
        pieces
    }

    /// A mark or a bracket may spoil a line's number, so there is a second try from where the
    /// nearest number starts.
    fn row(&self, baseline: f32) -> Option<Found> {
        let (margin, nearest) =
            (self.outline.margin(baseline), self.outline.nearest(baseline).grid.left);
        let first = self.row_from(nearest.min(margin), baseline, false);
        let digits = first.as_ref().map_or(0, Found::digits);
        let is_whole = |row: &Found| {
            digits > 0 && margin + (row.start as f32 - 0.5) * self.outline.pitch < nearest
        };
        if first.as_ref().is_some_and(is_whole) {
            return first;
        }
        self.row_from(nearest, baseline, true).filter(|second| second.digits() > digits).or(first)
    }

    /// With `has_ink`, there is a cell at `left` even if it is in no blob of print.
    fn row_from(&self, left: f32, baseline: f32, has_ink: bool) -> Option<Found> {
        let Outline { pitch, capital, .. } = *self.outline;
        let (margin, nearest) = (self.outline.margin(baseline), self.outline.nearest(baseline));
        let is_anchored = (nearest.grid.baseline - baseline).abs() < 0.1 * capital;

        let mut found =
            Found { baseline, start: 0, cells: Vec::new(), is_anchored, is_clear: false };
        let (mut right, mut clarity, mut last_baseline) = (margin, 0.0, baseline);
        for (mut ink, baseline) in self.pieces(left - 0.3 * pitch, baseline) {
            if has_ink && found.cells.is_empty() {
                if ink.left > left + 2.0 * pitch {
                    return None;
                }
                ink.left = left + 0.2 * pitch;
            }
            let gap = (ink.left - right) / pitch;
            let is_in_string =
                found.cells.iter().filter(|(cell, _)| cell.symbol() == '"').count() % 2 == 1;
            let is_next_column = |other: &Outline| {
                (other.top() - 15.0 * capital..other.bottom() + 15.0 * capital).contains(&baseline)
                    && other.margin(baseline) > margin + NEAR * pitch
                    && (-6.0..3.0).contains(&((ink.left - other.margin(baseline)) / pitch))
            };
            if gap > FAR
                || !is_in_string
                    && (gap > NEAR && !found.cells.is_empty()
                        || self.outlines.iter().any(is_next_column))
            {
                break;
            }
            let grid = self.outline.grid(left, baseline);
            let stretch = Stretch::read(self.sheet, grid, ink, self.picture, self.font);
            let cells = (stretch.left - right) / pitch;
            let is_on_grid = (cells - cells.round()).abs() < 0.25;
            let is_speck = ink.height() < 0.6 * capital && ink.width() < pitch;
            let is_quote = stretch.cells[0].0.symbol() == '"' && stretch.clarity() > CLEAR;
            if is_speck && !is_quote && !(is_in_string && is_on_grid)
                || stretch.cells.iter().all(|(cell, _)| cell.is_blank())
            {
                continue;
            }
            let is_far =
                gap > NEAR && !(is_on_grid && stretch.clarity() > 0.85 && stretch.cells.len() > 5);
            // Prose at the margin is kept, since it may be a line that is smudged.
            let is_note = stretch.is_prose()
                && if found.cells.is_empty() {
                    gap > 5.0
                } else {
                    found.cells.len() > 5 && (!is_in_string || gap > 3.0)
                };
            if is_note || found.cells.is_empty() && is_far {
                break;
            } else if found.cells.is_empty() {
                found.start = cells.round() as i32;
            } else if is_in_string
                || found.cells.len() <= 5
                || stretch.clarity() > CLEAR
                    && (gap < 4.0 || is_on_grid && (stretch.clarity() > 0.9 || found.has_comment()))
                || gap < 3.0 && is_on_grid
            {
                let place = stretch.cells[0].0.place;
                found
                    .cells
                    .extend((0..cells.round() as i32).map(|_| (Cell::sure(' ', place), None)));
            } else {
                break;
            }
            (right, clarity) = (
                stretch.right,
                clarity
                    + if stretch.is_prose() {
                        -ink.width()
                    } else {
                        (stretch.clarity() - CLEAR) * ink.width()
                    },
            );
            last_baseline = stretch.baseline;
            found.cells.extend(stretch.cells.into_iter().map(|(cell, shape)| (cell, Some(shape))));
        }

        self.add_touched_cell(&mut found, right, last_baseline);
        found.drop_margin_marks(((nearest.grid.left - margin) / pitch).round() as i32);
        found.is_clear = clarity > 0.0 || found.digits() > 0;
        (!found.cells.is_empty()).then_some(found)
    }

    /// A character that touches a rule or a bracket is part of a blob that is not print.
    fn add_touched_cell(&self, found: &mut Found, right: f32, baseline: f32) {
        let pitch = self.outline.pitch;
        for spaces in 0..2 {
            let left = right + spaces as f32 * pitch;
            let grid = self.outline.grid(left, baseline);
            let (mut cell, shape) = cell_at(
                self.sheet,
                &grid,
                Levels::of(self.sheet, &grid, left + pitch),
                self.picture,
                self.font,
            );
            if cell.is_blank() || found.cells.is_empty() {
                continue;
            }
            let is_likely =
                cell.guesses.get(1).is_none_or(|other| other.cost > 3.0) && shape.is_clear();
            if is_likely
                && (cell.symbol().is_ascii_alphanumeric() || "\")$;".contains(cell.symbol()))
            {
                cell.guesses.insert(1, Guess::new(NOTHING, 2.0));
                found.cells.extend((0..spaces).map(|_| (Cell::sure(' ', cell.place), None)));
                found.cells.push((cell, None));
            }
            break;
        }
    }
}

impl Found {
    fn has_comment(&self) -> bool {
        self.cells.iter().map(|(cell, _)| cell.symbol()).collect::<String>().contains("REM")
    }
    /// The length of its number, if it plainly starts a line.
    fn digits(&self) -> usize {
        let cells = self.cells.iter().skip_while(|(cell, _)| cell.is_blank());
        let mut text: Vec<char> = cells.clone().take(16).map(|(cell, _)| cell.symbol()).collect();
        text.iter_mut()
            .zip(cells.take(5).take_while(|each| is_digit(each)))
            .for_each(|(symbol, _)| *symbol = '0');
        let number = line_number_in(&super::without_twins(text));
        number.filter(|number| number.start == 0).map_or(0, |number| number.end)
    }
    /// Books put marks before a line's number, for lines that differ on other computers. `column`
    /// is where the nearest number starts.
    fn drop_margin_marks(&mut self, column: i32) {
        let before =
            &self.cells[..(column - self.start).clamp(0, self.cells.len() as i32) as usize];
        let marks = before.iter().rposition(|each| !is_digit(each)).map_or(0, |last| last + 1);
        let has_marks = self.is_anchored || before[..marks].iter().any(is_junk);
        if has_marks && self.cells.get(marks).is_some_and(is_digit) {
            let may_be_digit = marks > 0
                && !is_junk(&before[marks - 1])
                && before[marks - 1].0.cost_of(|symbol| symbol.is_ascii_digit()) < 8.0;
            self.cells[marks].0.is_unclear |= may_be_digit;
            self.start += marks as i32;
            self.cells.drain(..marks);
        }
    }
}

fn is_junk((_, shape): &(Cell, Option<Shape>)) -> bool {
    shape.as_ref().is_some_and(Shape::is_junk)
}

fn is_digit(each: &(Cell, Option<Shape>)) -> bool {
    each.0.cost_of(|symbol| symbol.is_ascii_digit()) < 3.0 && !is_junk(each)
}
