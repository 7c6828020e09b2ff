//! Reads the ROM's own font, from a screen or from the ZX Printer's paper.

mod font;
mod frame;
mod strip;

pub use font::{FIRST_UDG, Glyph, defined_by, glyphs};
pub use strip::Strip;

use super::grid::Grid;
use super::halves;
use super::numbers::quantile;
use super::rows::line_number_in;
use super::sheet::Sheet;
use frame::{Fitter, Frame};

pub const WIDTH: usize = 32;
/// A line's number ends here.
pub const NUMBER_WIDTH: usize = 4;
/// Shares of the ink that the ROM's glyphs do not explain.
const PLAINLY_ROM: f32 = 0.07;
const OTHER_FONT: f32 = 0.2;
const NOT_TEXT: f32 = 0.33;

/// A row that starts a line.
pub struct Anchor(Frame);

impl Anchor {
    pub fn pitch(&self) -> f32 {
        self.0.pitch
    }
}

pub fn anchors(sheet: &Sheet, grids: &[Grid], glyphs: &[Glyph]) -> Vec<Anchor> {
    let fitter = Fitter::new(sheet, glyphs);
    let is_wide = |grid: &Grid| grid.pitch > 0.85 * grid.capital && grid.pitch > 6.5;
    halves::filter_map(grids, &|grid| is_wide(grid).then(|| anchor(&fitter, grid))?)
}

fn anchor(fitter: &Fitter, grid: &Grid) -> Option<Anchor> {
    const CELLS: usize = 10;
    let mut frame = Frame {
        cells: CELLS,
        x: grid.left + CELLS as f32 / 2.0 * grid.pitch,
        y: grid.baseline - grid.capital / 2.0,
        pitch: grid.pitch,
        height: grid.capital * 8.0 / 6.0,
        fall: 0.0,
        shifts: [0.0; 8],
        white: 0.0,
        black: 1.0,
    };
    let levels: Vec<f32> =
        (0..CELLS).flat_map(|cell| frame.dots(fitter.sheet, cell, false)).collect();
    frame.white = quantile(levels.clone(), 0.25);
    frame.black = quantile(levels, 0.96).max(frame.white + 0.1);
    let frame = fitter.fitted(frame, &[0.4]);
    fitter.misfit(&frame).filter(|&misfit| misfit < 0.45)?;
    let frame = fitter.fitted(frame, &[0.4, 0.3, 0.2, 0.1]);
    let text: Vec<char> = fitter
        .read(&frame)
        .iter()
        .map(|(glyph, _)| if glyph.is_inverse { '?' } else { glyph.symbol })
        .collect();
    let number = line_number_in(&text).filter(|number| number.len() <= NUMBER_WIDTH)?;
    let misfit =
        fitter.misfit(&fitter.straightened(frame)).filter(|&misfit| misfit < OTHER_FONT)?;
    // A blurred row may be in any font, but only the ROM's rows have no gap between them.
    let has_row_beside = |side: f32| {
        let beside =
            fitter.fitted(Frame { y: frame.y + side * frame.height, ..frame }, &[0.3, 0.2]);
        fitter.misfit(&beside).is_some_and(|other| other < misfit + 0.05)
    };
    (misfit < PLAINLY_ROM || has_row_beside(1.0) || has_row_beside(-1.0)).then_some(())?;
    // The frame grows by stages, since its pitch is not yet exact enough for a whole row.
    let left = frame.corner(number.end).0 - NUMBER_WIDTH as f32 * frame.pitch;
    let mut frame = Frame { x: left + CELLS as f32 / 2.0 * frame.pitch, fall: 0.0, ..frame };
    for cells in [18, WIDTH] {
        let x = frame.left() + cells as f32 / 2.0 * frame.pitch;
        frame = fitter.fitted(Frame { cells, x, ..frame }, &[0.4, 0.3, 0.2, 0.1]);
    }
    Some(Anchor(frame))
}

/// Follows the rows up and down from the anchors.
pub fn strips(sheet: &Sheet, anchors: &[Anchor], glyphs: &[Glyph], picture: usize) -> Vec<Strip> {
    let fitter = Fitter::new(sheet, glyphs);
    // A long row that fits well has the most exact frame.
    let worth = |frame: &Frame| -> f32 {
        fitter
            .read(frame)
            .iter()
            .filter(|(glyph, _)| glyph.symbol != ' ')
            .map(|(_, misfit)| 4.0 - misfit)
            .sum()
    };
    let mut starts: Vec<(f32, Frame)> =
        anchors.iter().map(|anchor| (worth(&anchor.0), anchor.0)).collect();
    starts.sort_by(|one, other| other.0.total_cmp(&one.0));
    let mut strips: Vec<Vec<Frame>> = Vec::new();
    for (_, start) in starts {
        let is_taken = |frame: &Frame| {
            strips.iter().flatten().any(|taken| {
                (taken.y - frame.y).abs() < 0.6 * taken.height
                    && (taken.x - frame.x).abs() < (WIDTH - 2) as f32 * taken.pitch
            })
        };
        if !is_taken(&start) {
            let mut frames = rows_from(&fitter, start, -1.0, &is_taken);
            frames.reverse();
            frames.push(start);
            frames.extend(rows_from(&fitter, start, 1.0, &is_taken));
            strips.push(frames);
        }
    }
    let straightened = |frame: Frame| {
        let on_pixels = frame.on_whole_pixels().filter(|_| sheet.is_crisp);
        let is_exact = |exact: &Frame| {
            fitter.misfit(exact) <= fitter.misfit(&frame).map(|misfit| misfit + 0.02)
        };
        on_pixels
            .filter(is_exact)
            .unwrap_or_else(|| fitter.straightened(fitter.straightened(frame)))
    };
    let strip = |frames: Vec<Frame>| {
        Strip::new(&fitter, frames.into_iter().map(straightened).collect(), picture)
    };
    strips.into_iter().map(strip).collect()
}

/// The rows after `start`, or before it, as far as the text goes.
fn rows_from(
    fitter: &Fitter,
    start: Frame,
    direction: f32,
    is_taken: &dyn Fn(&Frame) -> bool,
) -> Vec<Frame> {
    /// Rows of UDGs, or of spaces in a string, may come between rows of text.
    const MOST_WITHOUT_TEXT: usize = 4;
    let (mut frames, mut kept, mut last) = (Vec::<Frame>::new(), 0, start);
    let mut usual = fitter.misfit(&start).unwrap_or_default();
    while frames.len() < kept + MOST_WITHOUT_TEXT {
        // One row says little of the size, so each passes on only some of what it found.
        let eased = |own: f32, first: f32| 0.7 * own + 0.3 * first;
        let (pitch, height) = (eased(last.pitch, start.pitch), eased(last.height, start.height));
        let next =
            Frame { y: last.y + direction * height, pitch, height, fall: 0.7 * last.fall, ..last };
        if is_taken(&next) {
            break;
        }
        let tried = |reach| {
            let frame = fitter.fitted(fitter.searched(next, reach), &[0.3, 0.2, 0.1]);
            (frame, fitter.misfit(&frame).unwrap_or(1.0))
        };
        let (mut frame, mut misfit) =
            if fitter.misfit(&next).is_some() { tried((0, 0)) } else { (next, 1.0) };
        // Screens that were pasted together, and paper that slipped, put a row out of step.
        for reach in [(2, 2), (4, 8)] {
            if misfit > 1.5 * usual + 0.03 && fitter.misfit(&next).is_some() {
                let (other, other_misfit) = tried(reach);
                if other_misfit < 0.75 * misfit && other_misfit < NOT_TEXT {
                    (frame, misfit) = (other, other_misfit);
                }
            }
        }
        let is_solid = fitter.read(&frame).iter().all(|(glyph, _)| {
            !glyph.symbol.is_ascii() || glyph.symbol == '_' || glyph.symbol == ' '
        });
        // UDGs are not known yet, and must not draw the frame to some glyph that is a little like them.
        let sure = |frame| {
            fitter
                .read(frame)
                .iter()
                .filter(|(glyph, misfit)| glyph.symbol != ' ' && *misfit < 0.5 + 25.0 * usual)
                .count()
        };
        last = if misfit < NOT_TEXT && (misfit < 2.0 * usual + 0.03 || sure(&frame) > sure(&next)) {
            frame
        } else {
            next
        };
        frames.push(last);
        if misfit < NOT_TEXT && !is_solid {
            (kept, usual) = (frames.len(), 0.8 * usual + 0.2 * misfit);
        }
    }
    // The next row stays if it has ink, since it may be the end of the last line.
    let has_ink = frames.get(kept).is_some_and(|frame| {
        let cells = fitter.read(frame);
        direction > 0.0
            && cells.iter().any(|(glyph, _)| glyph.symbol == ' ')
            && fitter.misfit(frame).is_some()
    });
    frames.truncate(kept + usize::from(has_ink));
    frames
}
