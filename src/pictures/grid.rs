//! The grid that a row of print stands on. A listing's characters are evenly spaced, and prose's are not.

use super::blobs::{self, Blob};
use super::numbers::{best_near, median, quantile};
use super::sheet::Sheet;
use std::f32::consts::TAU;

/// A page has a few hundred. The limit bounds the time spent on a picture that is all texture.
const MOST_CHAINS: usize = 1500;

#[derive(Clone, Copy, Debug)]
pub struct Grid {
    /// The left edge of the first cell.
    pub left: f32,
    pub pitch: f32,
    pub baseline: f32,
    /// The height of a capital.
    pub capital: f32,
    /// How strongly the ink repeats at the pitch, from 0 to 1.
    pub rhythm: f32,
}

/// The darkest ink at each pixel along a row.
pub struct Profile {
    left: f32,
    levels: Vec<f32>,
}

impl Profile {
    pub fn new(sheet: &Sheet, left: f32, right: f32, baseline: f32, capital: f32) -> Self {
        let darkest = |x: usize| {
            let depths = (0..8).map(|step| baseline - capital * (step as f32 + 0.5) / 8.0);
            depths.map(|y| sheet.ink(left + x as f32, y)).fold(0.0, f32::max)
        };
        Self { left, levels: (0..=(right - left) as usize).map(darkest).collect() }
    }

    /// How strongly the ink within `reach` of `middle` repeats at this pitch, from 0 to 1, and the
    /// edge of a cell that is nearest to `middle`.
    pub fn rhythm(&self, pitch: f32, middle: f32, reach: f32) -> (f32, f32) {
        let index = |x: f32| ((x - self.left) as usize).min(self.levels.len());
        let (first, end) = (index(middle - reach), index(middle + reach));
        let start = self.left + first as f32 - middle;
        let ((mut sin, mut cos), turn) = ((TAU * start / pitch).sin_cos(), (TAU / pitch).sin_cos());
        let (mut sines, mut cosines, mut total) = (0.0, 0.0, 1e-6);
        for (x, level) in self.levels[first..end].iter().enumerate() {
            let weight = level * (1.0 - ((start + x as f32) / reach).powi(2));
            (sines, cosines, total) =
                (sines + weight * sin, cosines + weight * cos, total + weight);
            (sin, cos) = (sin * turn.1 + cos * turn.0, cos * turn.1 - sin * turn.0);
        }
        (sines.hypot(cosines) / total, middle + f32::atan2(-sines, -cosines) / TAU * pitch)
    }

    /// The same, for all of it, with the edge that is nearest to its start.
    pub fn whole_rhythm(&self, pitch: f32) -> (f32, f32) {
        self.rhythm(pitch, self.left, 4.0 * self.levels.len() as f32)
    }
}

/// The ink along a stretch of one line.
fn ink_along(sheet: &Sheet, left: f32, right: f32, y: f32) -> f32 {
    (0..(right - left) as usize).map(|x| sheet.ink(left + x as f32 + 0.5, y)).sum()
}

/// The baseline near `guess` at which the ink best starts at a capital's top and stops at its foot.
pub fn baseline(sheet: &Sheet, left: f32, right: f32, guess: f32, capital: f32) -> f32 {
    const STEPS: usize = 16;
    let step = capital / STEPS as f32;
    let top = guess - capital - 6.0 * step;
    let levels: Vec<f32> = (0..=STEPS + 12)
        .map(|row| ink_along(sheet, left, right, top + row as f32 * step).sqrt())
        .collect();
    let edges = |shift: f32| {
        let edge =
            |row: usize| levels[row + 1] + levels[row + 2] - levels[row - 1] - levels[row - 2];
        let row = (6.0 + shift) as usize;
        // Small letters have the same foot, and a lower top.
        edge(row) - 2.5 * edge(row + STEPS)
    };
    guess + step * best_near(0.0, 1.0, 3, &edges)
}

/// The height of the capitals in a stretch of a row, and their baseline, to a part of a pixel.
fn band(sheet: &Sheet, left: f32, right: f32, bottom: f32, height: f32) -> (f32, f32) {
    let level = |y| ink_along(sheet, left, right, y);
    let edge = |from: f32, outward: f32| {
        let drop = |y: f32| level(y - outward * 0.06 * height) - level(y + outward * 0.06 * height);
        best_near(from, height / 24.0, 4, &drop)
    };
    let (top, bottom) = (edge(bottom - height, -1.0), edge(bottom, 1.0));
    (bottom - top, bottom)
}

/// A grid for the start of each stretch of text that may be evenly spaced.
pub fn candidates(sheet: &Sheet) -> Vec<Grid> {
    let mut chains = blobs::chains(&sheet.blobs);
    chains.sort_by_key(|chain| std::cmp::Reverse(chain.len()));
    chains.truncate(MOST_CHAINS);
    let mut grids = Vec::new();
    for chain in chains.iter().filter(|chain| chain.len() >= 3) {
        let Some(grid) = grid_of(sheet, chain) else { continue };
        // A line's number may stand well apart from its statement.
        let is_number = |other: &&Vec<Blob>| {
            let (first, gap) = (other[0], grid.left - other[0].left);
            other.len() <= 5
                && (first.bottom - grid.baseline).abs() < 0.2 * grid.capital
                && (first.height() - grid.capital).abs() < 0.25 * grid.capital
                && (grid.pitch..12.0 * grid.pitch).contains(&gap)
        };
        let cells_back =
            |number: &Vec<Blob>| ((grid.left - number[0].left) / grid.pitch + 0.2).round();
        let number = chains.iter().find(is_number);
        grids.extend(
            number.map(|number| Grid { left: grid.left - cells_back(number) * grid.pitch, ..grid }),
        );
        grids.push(grid);
    }
    grids
}

fn grid_of(sheet: &Sheet, chain: &[Blob]) -> Option<Grid> {
    let height = quantile(chain.iter().take(12).map(Blob::height).collect(), 0.6);
    let left = chain[0].left;
    let start = || chain.iter().take_while(|blob| blob.left < left + 24.0 * height);
    let right = start().map(|blob| blob.right).fold(left, f32::max);
    let bottom = median(start().take(12).map(|blob| blob.bottom));
    let is_level = |blob: &&Blob| (blob.bottom - bottom).abs() < 0.2 * height;
    if right - left < 2.5 * height || 2 * start().filter(is_level).count() < start().count() {
        return None;
    }
    let (capital, baseline) = band(sheet, left, right.min(left + 12.0 * height), bottom, height);
    let profile = Profile::new(sheet, left - 1.0, right + 1.0, baseline, capital);
    // From condensed print to the ROM's wide letters.
    let (fewest, most) = (1.0 / (1.9 * capital), (1.0 / (0.5 * capital)).min(0.25));
    let (step, strength) = (0.2 / (right - left), |rate: f32| profile.whole_rhythm(1.0 / rate).0);
    let rate =
        best_near((fewest + most) / 2.0, step, ((most - fewest) / step / 2.0) as i32, &strength);
    let pitch = 1.0 / best_near(rate, step / 6.0, 5, &strength);
    let (strength, edge) = profile.whole_rhythm(pitch);
    let left = edge + ((left + 0.2 * pitch - edge) / pitch).floor() * pitch;
    (strength > 0.08 && pitch >= 4.0).then_some(Grid {
        left,
        pitch,
        baseline,
        capital,
        rhythm: strength,
    })
}
