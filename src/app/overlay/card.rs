//! A program's instructions, beside its picture.

use super::canvas::{CHARCOAL, Canvas, GREY, Rect, WHITE, YELLOW, wrapped};
use crate::spectrum::picture::WIDTH;
use std::sync::Arc;

const COLUMNS: usize = 38;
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

    /// Takes its place from the right of `stage`, and gives it. The picture comes first.
    pub(super) fn draw(&self, canvas: &mut Canvas, stage: &mut Rect) -> Rect {
        let font = canvas.small_font();
        let width = (COLUMNS + 2) * font.width();
        let Some((title, lines)) =
            self.lines.split_first().filter(|_| stage.width >= WIDTH + width)
        else {
            return Rect::default();
        };
        let place = stage.cut_right(width);
        canvas.fill(place, CHARCOAL);
        let mut area = place.inset(font.width());
        let footer = area.cut_bottom(font.line());
        let title = wrapped(title, COLUMNS).into_iter().map(|row| (row, YELLOW));
        let rows = lines
            .iter()
            .skip(self.lines_skipped)
            .flat_map(|line| wrapped(&format!("{line}\n"), COLUMNS));
        let mut rows = title.chain(rows.map(|row| (row, WHITE)));
        for (row, colour) in rows.by_ref().take(area.height / font.line()) {
            canvas.text(area.cut_top(font.line()), &row, font, colour);
        }
        let advice = if rows.next().is_some() {
            "The wheel scrolls. A click closes."
        } else {
            "F1 is more help. A click closes this."
        };
        canvas.text(footer, advice, font, GREY);
        place
    }
}
