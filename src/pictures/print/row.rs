//! Cuts one row of print into cells.

use super::network::{BASELINE, CAPITAL, COLUMNS, PITCH, View};
use super::shapes::Shape;
use crate::pictures::blobs::Blob;
use crate::pictures::grid::{self, Grid, Profile};
use crate::pictures::numbers::quantile;
use crate::pictures::rows::{Cell, Place};
use crate::pictures::sheet::Sheet;

/// The levels of the paper and of the ink in a row.
#[derive(Clone, Copy)]
pub struct Levels(f32, f32);

impl Levels {
    pub fn of(sheet: &Sheet, grid: &Grid, right: f32) -> Self {
        let level = |index: usize| {
            let height = grid.capital * ((index % 5) as f32 + 0.4) / 4.8;
            sheet.ink(grid.left + (index / 5) as f32, grid.baseline - height)
        };
        let levels: Vec<f32> = (0..5 * (right - grid.left) as usize).map(level).collect();
        let white = quantile(levels.clone(), 0.2);
        Self(white, quantile(levels, 0.97).max(white + 0.3))
    }
}

/// Of the grid's first cell.
pub fn view(sheet: &Sheet, grid: &Grid, Levels(white, black): Levels) -> View {
    let (width, height) = (grid.pitch / PITCH, grid.capital / CAPITAL);
    let mut view = [0.0; _];
    for (index, level) in view.iter_mut().enumerate() {
        let x = grid.left + grid.pitch / 2.0 + ((index % COLUMNS) as f32 - 7.5) * width;
        let y = grid.baseline + ((index / COLUMNS) as f32 + 0.5 - BASELINE) * height;
        let ink = sheet.ink_around(x, y, width, height);
        *level = ((ink - white) / (black - white) - 0.02).clamp(0.0, 1.0);
    }
    view
}

/// The grid's first cell.
pub fn cell_at(
    sheet: &Sheet,
    grid: &Grid,
    levels: Levels,
    picture: usize,
    font: usize,
) -> (Cell, Shape) {
    let shape = Shape::new(&view(sheet, grid, levels), font);
    let area =
        sheet.area(grid.left, grid.baseline - 1.15 * grid.capital, grid.pitch, 1.45 * grid.capital);
    let mut cell =
        Cell { place: Place { picture, area }, is_unclear: shape.is_junk(), ..Cell::default() };
    cell.set_guesses(shape.guesses());
    (cell, shape)
}

/// A run of = or * has a foot too, so the baseline may rise only as far as the letters nearby do.
fn highest_baseline(sheet: &Sheet, grid: &Grid, along: std::ops::Range<f32>) -> f32 {
    let first = sheet.blobs.partition_point(|blob| blob.left < along.start - grid.pitch);
    let near = sheet.blobs[first..].iter().take_while(|blob| blob.left < along.end);
    let is_letter = |blob: &&Blob| {
        (blob.bottom - grid.baseline).abs() < 0.3 * grid.capital
            && blob.height() > 0.6 * grid.capital
    };
    let feet: Vec<f32> = near.filter(is_letter).map(|blob| blob.bottom).collect();
    if feet.is_empty() { grid.baseline } else { quantile(feet, 0.3) - 0.1 * grid.capital }
}

/// A stretch of a row, as it has been read.
pub struct Stretch {
    /// The left edge of its first cell, and the right edge of its last.
    pub left: f32,
    pub right: f32,
    /// At its right end.
    pub baseline: f32,
    pub cells: Vec<(Cell, Shape)>,
    is_evenly_spaced: bool,
}

impl Stretch {
    /// Follows the baseline and the cells' edges along the ink, since paper stretches and curls.
    pub fn read(sheet: &Sheet, mut grid: Grid, ink: Blob, picture: usize, font: usize) -> Self {
        const REACH: f32 = 9.0;
        let (pitch, reach) = (grid.pitch, REACH * grid.pitch);
        let profile =
            Profile::new(sheet, ink.left - 1.0, ink.right + 1.0, grid.baseline, grid.capital);
        let edge = profile.rhythm(pitch, ink.left, 1.5 * reach).1;
        grid.left = edge + ((ink.left + 0.15 * pitch - edge) / pitch).floor() * pitch;
        let (left, mut cells) = (grid.left, Vec::new());
        let levels = Levels::of(sheet, &grid, ink.right);
        while grid.left + 0.25 * pitch < ink.right || cells.is_empty() {
            if cells.len() % 4 == 0 && ink.width() > 3.0 * pitch {
                let (from, to) =
                    ((grid.left - reach).max(ink.left), (grid.left + 1.4 * reach).min(ink.right));
                let found = grid::baseline(sheet, from, to, grid.baseline, grid.capital);
                let found = found.max(highest_baseline(sheet, &grid, from..to));
                grid.baseline += (found - grid.baseline) * if cells.is_empty() { 1.0 } else { 0.4 };
            }
            cells.push(cell_at(sheet, &grid, levels, picture, font));
            let (strength, edge) = profile.rhythm(pitch, grid.left + pitch, reach);
            grid.left += pitch + (edge - grid.left - pitch) * (2.0 * strength).min(0.4);
        }
        let rhythm =
            [0.99, 0.995, 1.0, 1.005, 1.01].map(|scale| profile.whole_rhythm(scale * pitch).0);
        let is_evenly_spaced =
            cells.len() < 8 || rhythm.iter().any(|&rhythm| rhythm > 0.45 * grid.rhythm);
        Self { left, right: grid.left, baseline: grid.baseline, cells, is_evenly_spaced }
    }

    /// Blur takes away a row's rhythm too, but leaves most of its characters clear.
    pub fn is_prose(&self) -> bool {
        !self.is_evenly_spaced && self.clarity() < 0.85
    }

    /// The share of its inked cells that are plainly characters.
    pub fn clarity(&self) -> f32 {
        let inked = || self.cells.iter().filter(|(cell, _)| !cell.is_blank());
        inked().filter(|(_, shape)| shape.is_clear()).count() as f32 / inked().count().max(1) as f32
    }
}
