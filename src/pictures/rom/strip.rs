//! The dots of a column of rows, and how likely each glyph is to have made them.

use super::WIDTH;
use super::font::{Dots, Glyph, KINDS, soft_level};
use super::frame::{Fitter, Frame};
use crate::pictures::numbers::quantile;
use crate::pictures::rows::{Cell, Column, Guess, Place, Row, UNKNOWN};

/// Neighbouring dots share their flaws, so each is worth less than a separate witness.
const TRUST: f32 = 0.5;
const LEAST_NOISE: f32 = 0.03;
const FAINT_DOT: f32 = 0.3;
const FAINT_ROW: f32 = 0.85;
/// A dot that is so far from its level is lost, or is a speck.
const FLAW: f32 = 0.4;

pub struct Strip {
    cells: Vec<(Dots, Place)>,
    /// Such a cell has colour codes before it, which do not show.
    is_coloured: Vec<bool>,
    is_crisp: bool,
    /// The mean level of each kind of dot.
    levels: [f32; KINDS],
    /// For each row of dots and each column of them. A streak is one that is faint or dirty.
    across: Vec<Streak>,
    down: Vec<Streak>,
    noise: f32,
    /// The sum of squared errors that three in four of the glyphs are within.
    usual_misfit: f32,
    /// What chance may add to that in one cell: on paper, a lost dot or two.
    slack: f32,
    /// The cost of too little ink, beside that of too much. Most printers lose more dots than they add.
    lost_weight: f32,
}

/// A straight line that is fitted to the levels seen, against those expected.
#[derive(Clone, Copy)]
struct Streak {
    /// The count and the total of the dots that should be paper.
    paper: (f32, f32),
    /// The expected and the seen total of those that should be ink.
    ink: (f32, f32),
}

impl Streak {
    const CLEAN: Self = Self { paper: (12.0, 0.0), ink: (3.0, 3.0) };

    fn learn(&mut self, expected: f32, seen: f32) {
        match expected > 0.5 {
            true => self.ink = (self.ink.0 + expected, self.ink.1 + seen),
            false => self.paper = (self.paper.0 + 1.0, self.paper.1 + seen - expected),
        }
    }

    fn applied(self, level: f32) -> f32 {
        level * self.ink.1 / self.ink.0 + (1.0 - level).max(0.0) * self.paper.1 / self.paper.0
    }
}

/// Makes a cell of two other colours black and white, and says whether it was one.
fn uncolour(dots: &mut Dots) -> bool {
    let (least, most) =
        dots.iter().fold((f32::MAX, 0.0f32), |(least, most), &dot| (least.min(dot), most.max(dot)));
    let range = most - least;
    let is_either = |dot: &f32| (dot - least).min(most - dot) < 0.1 * range;
    let is_coloured = (0.04..0.85).contains(&range) && dots.iter().all(is_either);
    if is_coloured {
        *dots = dots.map(|dot| (dot - least) / range);
    }
    is_coloured
}

impl Strip {
    pub(super) fn new(fitter: &Fitter, frames: Vec<Frame>, picture: usize) -> Self {
        let cell = |frame: &Frame, index| {
            let (left, top) = frame.corner(index);
            let area = fitter.sheet.area(left, top, frame.pitch, frame.height);
            (frame.dots(fitter.sheet, index, true), Place { picture, area })
        };
        let mut cells: Vec<_> = frames
            .iter()
            .flat_map(|frame| (0..WIDTH).map(move |index| cell(frame, index)))
            .collect();
        let is_coloured =
            cells.iter_mut().map(|(dots, _)| fitter.sheet.is_crisp && uncolour(dots)).collect();
        let mut nearest: Vec<_> = cells.iter().map(|(dots, _)| fitter.nearest(dots)).collect();
        let mut strip = Self {
            across: vec![Streak::CLEAN; 8 * frames.len()],
            down: vec![Streak::CLEAN; 8 * WIDTH],
            cells,
            is_coloured,
            is_crisp: fitter.sheet.is_crisp,
            levels: [0.0; KINDS],
            noise: 0.0,
            usual_misfit: 0.0,
            slack: 0.0,
            lost_weight: 1.0,
        };
        strip.learn(&nearest);
        // A streak hides the very glyphs that would show it, so the cells that it crosses are tried again.
        for (cell, nearest) in nearest.iter_mut().enumerate() {
            let rows = &strip.across[cell / WIDTH * 8..][..8];
            if nearest.0.symbol != ' ' && rows.iter().any(|row| row.applied(1.0) < FAINT_ROW) {
                let misfits = fitter.glyphs.iter().map(|glyph| (glyph, strip.misfit(cell, glyph)));
                *nearest =
                    misfits.min_by(|one, other| one.1.total_cmp(&other.1)).unwrap_or(*nearest);
            }
        }
        strip.learn(&nearest);
        strip
    }

    /// From each cell's likeliest glyph, and how far it is from that.
    fn learn(&mut self, nearest: &[(&Glyph, f32)]) {
        let inked = || (0..nearest.len()).filter(|&index| nearest[index].0.symbol != ' ');
        let fair = 2.0 * quantile(inked().map(|index| nearest[index].1).collect(), 0.5) + 0.5;
        let dots_of = |cell: usize| {
            (0..64).map(move |dot| (cell, dot, usize::from(nearest[cell].0.kinds[dot])))
        };
        // Each dot of the glyphs that fit: its cell, its place there, its kind and its level.
        let known: Vec<(usize, usize, usize, f32)> = (inked()
            .filter(|&cell| nearest[cell].1 < fair))
        .flat_map(dots_of)
        .map(|(cell, dot, kind)| (cell, dot, kind, self.cells[cell].0[dot]))
        .collect();
        let mut totals: [(f32, f32); KINDS] =
            std::array::from_fn(|kind| (0.1, 0.1 * soft_level(kind)));
        known.iter().for_each(|&(_, _, kind, level)| {
            totals[kind] = (totals[kind].0 + 1.0, totals[kind].1 + level)
        });
        self.levels = totals.map(|(count, total)| total / count);
        self.across.fill(Streak::CLEAN);
        self.down.fill(Streak::CLEAN);
        for &(cell, dot, kind, level) in &known {
            self.across[cell / WIDTH * 8 + dot / 8].learn(self.levels[kind], level);
        }
        for &(cell, dot, kind, level) in &known {
            let expected = self.across[cell / WIDTH * 8 + dot / 8].applied(self.levels[kind]);
            self.down[cell % WIDTH * 8 + dot % 8].learn(expected, level);
        }
        let misfits: Vec<f32> = inked().map(|cell| self.misfit(cell, nearest[cell].0)).collect();
        self.noise = (quantile(misfits.clone(), 0.5) / 64.0).sqrt().max(LEAST_NOISE);
        self.usual_misfit = quantile(misfits, 0.75);
        self.slack = 0.3 + (25.0 * self.usual_misfit).min(1.5);
        let rarity = |is_ink: bool| {
            let dots = || {
                inked().flat_map(dots_of).filter(move |&(.., kind)| (kind >= KINDS / 2) == is_ink)
            };
            let flaws =
                dots().filter(|&(cell, dot, kind)| self.error(cell, dot, kind).abs() > FLAW);
            ((dots().count() + 2000) as f32 / (flaws.count() + 1) as f32).ln()
        };
        self.lost_weight = (rarity(true) / rarity(false)).clamp(0.5, 1.0);
    }

    fn error(&self, cell: usize, dot: usize, kind: usize) -> f32 {
        // Printers, real and emulated, lose the last dot of a row.
        if cell % WIDTH == WIDTH - 1 && dot % 8 == 7 {
            return 0.0;
        }
        let expected = self.across[cell / WIDTH * 8 + dot / 8].applied(self.levels[kind]);
        let error =
            self.cells[cell].0[dot] - self.down[cell % WIDTH * 8 + dot % 8].applied(expected);
        // A block spreads into the cell above, where it would pass for an underscore.
        let below = self.cells.get(cell + WIDTH).filter(|_| dot / 8 == 7 && !self.is_crisp);
        match below.is_some_and(|(dots, _)| dots[dot % 8] > 0.5) {
            true => error.min(0.0),
            false => error,
        }
    }

    fn misfit(&self, cell: usize, glyph: &Glyph) -> f32 {
        (0..64).map(|dot| self.error(cell, dot, glyph.kinds[dot].into()).powi(2)).sum()
    }

    fn cell(&self, index: usize, glyphs: &[Glyph]) -> Cell {
        let (dots, place) = &self.cells[index];
        let mut cell = Cell::sure(' ', *place);
        if dots.iter().all(|&level| level < 0.2) {
            return cell;
        }
        // Student's distribution, since a dot is now and then lost altogether.
        let costs: [[f32; KINDS]; 64] = std::array::from_fn(|dot| {
            let cost = |kind| {
                let error = self.error(index, dot, kind);
                let weight =
                    if error < 0.0 { self.lost_weight } else { 1.0 / self.lost_weight.sqrt() };
                weight * (1.0 + (error / self.noise).powi(2) / 4.0).ln()
            };
            std::array::from_fn(|kind| TRUST * 2.5 * cost(kind))
        });
        let guess = |glyph: &Glyph| Guess {
            symbol: glyph.symbol,
            is_inverse: glyph.is_inverse,
            cost: costs.iter().zip(glyph.kinds).map(|(costs, kind)| costs[usize::from(kind)]).sum::<f32>()
                // A UDG that looks just like a character is the less likely of the two.
                + if glyph.symbol >= super::FIRST_UDG && glyph.symbol < '─' { 0.5 } else { 0.0 },
        };
        cell.set_guesses(glyphs.iter().map(guess).collect());
        let is_best = |glyph: &&Glyph| {
            (glyph.symbol, glyph.is_inverse) == (cell.symbol(), cell.guesses[0].is_inverse)
        };
        let misfit = glyphs.iter().find(is_best).map_or(0.0, |glyph| self.misfit(index, glyph));
        if misfit > 4.0 * self.usual_misfit + 2.0 * self.slack {
            cell.guesses.iter_mut().for_each(|guess| guess.cost += 1.0);
            cell.guesses.insert(0, Guess::new(UNKNOWN, 0.0));
            cell.guesses.truncate(if self.noise > LEAST_NOISE { 3 } else { 1 });
        }
        let is_coloured = |index: usize| self.is_coloured.get(index) == Some(&true);
        cell.is_unclear = is_coloured(index) && !is_coloured(index.wrapping_sub(1))
            || misfit > 2.5 * self.usual_misfit + self.slack;
        // A colon or a quote has so few dots that a faint one costs little as a space.
        cell.is_unclear |= cell.is_blank()
            && (0..64)
                .filter(|dot| (2..6).contains(&(dot % 8)) && (1..7).contains(&(dot / 8)))
                .any(|dot| self.error(index, dot, 0) > FAINT_DOT);
        cell
    }

    pub fn cells(&self) -> &[(Dots, Place)] {
        &self.cells
    }

    pub fn column(&self, glyphs: &[Glyph]) -> Column {
        let row =
            |row: usize| (0..WIDTH).map(|index| self.cell(row * WIDTH + index, glyphs)).collect();
        let rows = (0..self.cells.len() / WIDTH).map(|index| Row::new(row(index), 0, index > 0));
        Column { rows: rows.collect(), is_rom: true }
    }
}
