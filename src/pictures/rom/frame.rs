//! Lays a row of cells of 8 by 8 dots over the print, and moves it until the glyphs fit.

use super::font::{Dots, Glyph};
use crate::pictures::numbers::{best_near, dot, median};
use crate::pictures::sheet::Sheet;

/// A cell's misfit counts for no more than this, so that a UDG cannot pull its row aside.
pub const WORST_MISFIT: f32 = 9.0;

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub cells: usize,
    /// The middle of the row.
    pub x: f32,
    pub y: f32,
    pub pitch: f32,
    pub height: f32,
    /// How far each cell is below the one before.
    pub fall: f32,
    /// The ZX Printer starts each row of dots a little to one side.
    pub shifts: [f32; 8],
    /// The levels of the paper and of the ink.
    pub white: f32,
    pub black: f32,
}

/// Changes a frame by a step, forwards for 1 and backwards for -1.
type Move<'a> = &'a dyn Fn(&mut Frame, f32);

/// Lays frames on one sheet.
pub struct Fitter<'a> {
    pub sheet: &'a Sheet,
    pub glyphs: Vec<Glyph>,
    squares: Vec<f32>,
}

impl Frame {
    pub fn left(&self) -> f32 {
        self.x - self.cells as f32 / 2.0 * self.pitch
    }

    /// As a screenshot has it, if its dots are close to a whole number of pixels.
    pub fn on_whole_pixels(&self) -> Option<Self> {
        let [pitch, height] = [self.pitch, self.height].map(|size| (size / 8.0).round() * 8.0);
        let frame =
            Self { x: self.x.round(), y: self.y.round(), pitch, height, fall: 0.0, ..*self };
        ((pitch / self.pitch - 1.0).abs() < 0.005 && height > 0.0).then_some(frame)
    }

    /// The top left corner of a cell.
    pub fn corner(&self, cell: usize) -> (f32, f32) {
        let along = cell as f32 - self.cells as f32 / 2.0;
        (self.x + along * self.pitch, self.y + (along + 0.5) * self.fall - self.height / 2.0)
    }

    fn dot_row(&self, sheet: &Sheet, cell: usize, row: usize, is_final: bool) -> [f32; 8] {
        let ((left, top), width, height) = (self.corner(cell), self.pitch / 8.0, self.height / 8.0);
        std::array::from_fn(|column| {
            let x = left + self.shifts[row] + (column as f32 + 0.5) * width;
            let y = top + (row as f32 + 0.5) * height;
            // Crisp dots are fitted by their edges and read at their middles. Noisy ones need an average.
            let ink = if is_final != sheet.is_crisp {
                sheet.ink_around(x, y, width * 0.8, height * 0.8)
            } else {
                sheet.ink(x, y)
            };
            ((ink - self.white) / (self.black - self.white)).clamp(0.0, 1.1)
        })
    }

    pub fn dots(&self, sheet: &Sheet, cell: usize, is_final: bool) -> Dots {
        let rows: [_; 8] = std::array::from_fn(|row| self.dot_row(sheet, cell, row, is_final));
        std::array::from_fn(|index| rows[index / 8][index % 8])
    }
}

fn distance(one: &[f32], other: &[f32]) -> f32 {
    one.iter().zip(other).map(|(one, other)| (one - other).powi(2)).sum()
}

impl<'a> Fitter<'a> {
    pub fn new(sheet: &'a Sheet, glyphs: &[Glyph]) -> Self {
        let shown = |glyph: &Glyph| Glyph {
            soft: glyph.soft.map(|level| if sheet.is_crisp { level.round() } else { level }),
            ..*glyph
        };
        let glyphs: Vec<Glyph> = glyphs.iter().map(shown).collect();
        Self {
            sheet,
            squares: glyphs.iter().map(|each| dot(&each.soft, &each.soft)).collect(),
            glyphs,
        }
    }

    /// The glyph that is nearest, and how far it is.
    pub fn nearest(&self, dots: &Dots) -> (&Glyph, f32) {
        let own = dot(dots, dots);
        let mut best = (&self.glyphs[0], own);
        for (glyph, square) in self.glyphs.iter().zip(&self.squares) {
            // No glyph can be nearer than the difference in their lengths.
            if (own + square - best.1).powi(2) < 4.0 * own * square {
                let distance = own + square - 2.0 * dot(dots, &glyph.soft);
                best = if distance < best.1 { (glyph, distance) } else { best };
            }
        }
        best
    }

    pub fn read(&self, frame: &Frame) -> Vec<(&Glyph, f32)> {
        (0..frame.cells).map(|cell| self.nearest(&frame.dots(self.sheet, cell, false))).collect()
    }

    /// The share of the row's ink that glyphs do not explain, or `None` if it is blank.
    pub fn misfit(&self, frame: &Frame) -> Option<f32> {
        let (mut misfit, mut ink) = (0.0, 0.0);
        for dots in (0..frame.cells).map(|cell| frame.dots(self.sheet, cell, false)) {
            let (glyph, distance) = self.nearest(&dots);
            if glyph.symbol != ' ' || distance > 2.0 {
                misfit += distance.min(WORST_MISFIT);
                ink += dot(&dots, &dots).min(2.0 * WORST_MISFIT);
            }
        }
        (ink > 0.0).then(|| misfit / ink)
    }

    /// The best of the frames up to `steps` half dots above and below, and to each side.
    pub fn searched(&self, frame: Frame, (across, down): (i32, i32)) -> Frame {
        let fit = |frame| -self.misfit(&frame).unwrap_or(1.0);
        let best_y =
            |x| best_near(frame.y, frame.height / 16.0, down, &|y| fit(Frame { x, y, ..frame }));
        let x = best_near(frame.x, frame.pitch / 8.0, across / 2, &|x| {
            fit(Frame { x, y: best_y(x), ..frame })
        });
        Frame { x, y: best_y(x), ..frame }
    }

    /// The inked cells, less those that fit far worse than most, which may be UDGs.
    fn witnesses(&self, frame: &Frame) -> Vec<(usize, &Glyph)> {
        let mut cells: Vec<_> = self.read(frame).into_iter().enumerate().collect();
        cells.retain(|(_, (glyph, _))| glyph.symbol != ' ');
        let fair = 2.5 * median(cells.iter().map(|(_, (_, misfit))| *misfit)) + 2.5;
        let fitting = cells.into_iter().filter(|(_, (_, misfit))| *misfit < fair.min(WORST_MISFIT));
        fitting.map(|(cell, (glyph, _))| (cell, glyph)).collect()
    }

    /// Moves the frame in ever smaller steps. Its size and slope change only if it has enough ink.
    pub fn fitted(&self, mut frame: Frame, steps: &[f32]) -> Frame {
        for &step in steps {
            let inked = self.witnesses(&frame);
            let spread =
                inked.last().zip(inked.first()).map_or(0, |(last, first)| last.0 - first.0);
            let misfit = |frame: &Frame| -> f32 {
                let cell = |&(cell, glyph): &(usize, &Glyph)| {
                    distance(&frame.dots(self.sheet, cell, false), &glyph.soft)
                        .min(2.0 * WORST_MISFIT)
                };
                inked.iter().map(cell).sum()
            };
            let (across, down) = (step * frame.pitch / 8.0, step * frame.height / 8.0);
            let moves: [Move; 5] = [
                &|frame, sign| frame.x += sign * across,
                &|frame, sign| frame.y += sign * down,
                &|frame, sign| frame.pitch += sign * across * 2.0 / frame.cells as f32,
                &|frame, sign| frame.fall += sign * down * 2.0 / frame.cells as f32,
                &|frame, sign| frame.height += sign * down,
            ];
            let mut least = misfit(&frame);
            for change in &moves[..if 5 * spread >= 2 * frame.cells { 5 } else { 2 }] {
                for sign in [1.0, -1.0] {
                    let mut moved = frame;
                    change(&mut moved, sign);
                    let misfit = misfit(&moved);
                    if misfit < least * 0.995 {
                        (frame, least) = (moved, misfit);
                        break;
                    }
                }
            }
        }
        frame
    }

    /// Gives each row of dots its own shift.
    pub fn straightened(&self, mut frame: Frame) -> Frame {
        let inked = self.witnesses(&frame);
        for row in 0..8 {
            let fit = |shift: f32| {
                let moved = Frame { shifts: [shift; 8], ..frame };
                let misfits = inked.iter().map(|&(cell, glyph)| {
                    distance(&moved.dot_row(self.sheet, cell, row, false), &glyph.soft[8 * row..])
                });
                -misfits.sum::<f32>() - (shift * 8.0 / frame.pitch).powi(2)
            };
            frame.shifts[row] = best_near(frame.shifts[row], frame.pitch / 32.0, 3, &fit);
        }
        frame
    }
}
