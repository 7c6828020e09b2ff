//! The strip of silver paper that rises as the printer works.

use super::canvas::{BLACK, Canvas, Colour, Font, Rect, SLATE};
use crate::spectrum::{PAPER_WIDTH, PaperRow};

const SILVER: Colour = 0xE4E4DE;
const TICKS_SHOWN: u32 = 400;
const ROWS_KEPT: usize = 1000;
/// Blank paper between printouts, and at the sides.
const GAP: usize = 12;

#[derive(Default)]
pub struct Paper {
    torn_off: Vec<PaperRow>,
    in_printer: Vec<PaperRow>,
    rows_in_printer: usize,
    printouts: usize,
    ticks_left: u32,
}

#[derive(PartialEq)]
pub(super) struct Shown(usize, usize);

fn last_rows(rows: &[PaperRow]) -> &[PaperRow] {
    &rows[rows.len().saturating_sub(ROWS_KEPT)..]
}

impl Paper {
    pub fn add(&mut self, printout: &[PaperRow]) {
        self.torn_off =
            last_rows(&[&self.torn_off, last_rows(printout), &[PaperRow::default(); GAP]].concat())
                .into();
        (self.in_printer, self.printouts, self.ticks_left) =
            (Vec::new(), self.printouts + 1, TICKS_SHOWN);
    }

    pub fn toggle(&mut self) {
        self.ticks_left = if self.ticks_left > 0 { 0 } else { u32::MAX };
    }

    /// `None` while old keys are being played, since what they print has been shown before.
    pub(super) fn tick(&mut self, in_printer: Option<&[PaperRow]>) {
        self.ticks_left = self.ticks_left.saturating_sub(1);
        let Some(in_printer) = in_printer else { return };
        if std::mem::replace(&mut self.rows_in_printer, in_printer.len()) != in_printer.len() {
            (self.in_printer, self.ticks_left) = (last_rows(in_printer).into(), TICKS_SHOWN);
        }
    }

    pub(super) fn shown(&self) -> Option<Shown> {
        (self.ticks_left > 0).then_some(Shown(self.printouts, self.rows_in_printer))
    }

    /// It stands in the bottom right corner of `stage`.
    pub(super) fn draw(&self, canvas: &mut Canvas, mut stage: Rect) {
        let dot = canvas.small_font().0;
        stage.cut_left(stage.width.saturating_sub((PAPER_WIDTH + 3 * GAP) * dot));
        let printer = Rect {
            width: stage.width.saturating_sub(GAP * dot / 2),
            ..stage.cut_bottom(GAP * dot)
        };
        let rows: Vec<&PaperRow> = self
            .torn_off
            .iter()
            .chain(&self.in_printer)
            .rev()
            .take(stage.height * 3 / 4 / dot)
            .collect();
        let strip = Rect {
            x: stage.x + 2 * dot,
            width: (PAPER_WIDTH + 2 * GAP) * dot,
            ..stage.cut_bottom((rows.len() + GAP) * dot)
        };
        canvas.fill(
            Rect {
                x: stage.x + dot,
                y: strip.y.saturating_sub(dot),
                width: strip.width + 2 * dot,
                height: strip.height + dot,
            },
            SLATE,
        );
        canvas.fill(strip, SILVER);
        canvas.fill(printer, BLACK);
        for (age, row) in rows.into_iter().enumerate() {
            for (column, &dots) in row.iter().enumerate() {
                canvas.dots(
                    (
                        strip.x + (GAP + column * 8) * dot,
                        strip.bottom().saturating_sub((age + 1) * dot),
                    ),
                    dots,
                    Font(dot, dot),
                    BLACK,
                );
            }
        }
    }
}
