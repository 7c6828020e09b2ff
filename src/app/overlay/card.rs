//! A program's instructions, beside its picture.

use super::canvas::{CHARCOAL, Canvas, Colour, GREY, Rect, WHITE, YELLOW, wrapped};
use std::sync::Arc;

pub(super) const COLUMNS: usize = 38;
const ROWS_IN_A_BAND: usize = 7;
const CLOSING: &str = "F1 is more help. A click closes this.";
const LINES_A_NOTCH: isize = 3;

#[derive(Clone, Default, PartialEq)]
pub struct Card {
    pub is_shown: bool,
    /// The first is the title.
    lines: Arc<[String]>,
    lines_skipped: usize,
}

impl Card {
    pub fn set(&mut self, lines: Option<Vec<String>>) {
        self.lines = lines.unwrap_or_default().into();
        self.lines_skipped = 0;
    }

    pub fn exists(&self) -> bool {
        !self.lines.is_empty()
    }

    pub(super) fn text(&self) -> String {
        self.lines.join("\n") + "\n"
    }

    pub(super) fn scroll(&mut self, notches: isize) {
        self.lines_skipped = self
            .lines_skipped
            .saturating_add_signed(notches * LINES_A_NOTCH)
            .min(self.lines.len().saturating_sub(2));
    }

    fn rows(&self, columns: usize) -> impl Iterator<Item = (String, Colour)> {
        let title = self.lines.iter().take(1).map(|line| (line, YELLOW));
        let lines =
            title.chain(self.lines.iter().skip(1 + self.lines_skipped).map(|line| (line, WHITE)));
        lines.flat_map(move |(line, colour)| {
            wrapped(&format!("{line}\n"), columns).into_iter().map(move |row| (row, colour))
        })
    }

    /// A short card lies along the bottom, where the picture can make room without shrinking. This is
    /// its height there, or 0.
    pub(super) fn band_height(&self, canvas: &Canvas, stage: Rect) -> usize {
        let font = canvas.small_font();
        let columns = (stage.width / font.width()).saturating_sub(2);
        let rows = self.rows(columns).take(ROWS_IN_A_BAND + 1).count();
        let is_short = self.lines.len() <= ROWS_IN_A_BAND && rows <= ROWS_IN_A_BAND;
        if is_short { rows * font.line() + font.width() } else { 0 }
    }

    pub(super) fn draw_band(&self, canvas: &mut Canvas, band: Rect) {
        let font = canvas.small_font();
        canvas.fill(band, CHARCOAL);
        let mut area = band.inset(font.width() / 2).inset_sides(font.width() / 2);
        let (columns, mut top) = (area.width / font.width(), Rect { height: font.line(), ..area });
        if self.lines[0].chars().count() + CLOSING.len() + 2 <= columns {
            canvas.text(top.cut_right(CLOSING.len() * font.width()), CLOSING, font, GREY);
        }
        for (row, colour) in self.rows(columns) {
            canvas.text(area.cut_top(font.line()), &row, font, colour);
        }
    }

    /// Gives the part of `side` that it takes.
    pub(super) fn draw_at_side(&self, canvas: &mut Canvas, side: Rect) -> Rect {
        let font = canvas.small_font();
        let room = (side.height.saturating_sub(2 * font.width()) / font.line()).saturating_sub(1);
        let rows: Vec<_> = self.rows(COLUMNS).take(room + 1).collect();
        let place = side.centred(
            side.width,
            ((rows.len() + 2) * font.line() + 2 * font.width()).min(side.height),
        );
        canvas.fill(place, CHARCOAL);
        let mut area = place.inset(font.width());
        let advice = if rows.len() > room { "The wheel scrolls. A click closes." } else { CLOSING };
        canvas.text(area.cut_bottom(font.line()), advice, font, GREY);
        for (row, colour) in rows.iter().take(room) {
            canvas.text(area.cut_top(font.line()), row, font, *colour);
        }
        place
    }
}
