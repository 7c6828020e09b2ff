//! The shortcuts, and a Spectrum keyboard whose keys and legends can be clicked.

use super::canvas::{
    BLACK, CHARCOAL, CYAN, Canvas, Colour, Font, GREEN, GREY, RED, Rect, SLATE, WHITE, YELLOW,
};
use crate::app::action::Action;
use crate::basic::charset::describe;
use crate::runner::keystrokes::EXTENDED_MODE;
use crate::spectrum::keyboard::{Keys, ROWS};
use crate::spectrum::rom;

/// What each digit does with CAPS SHIFT, from 0 to 9.
const EDITING: [&str; 10] =
    ["DELETE", "EDIT", "CAPS LK", "TRUE V.", "INV. V.", "LEFT", "DOWN", "UP", "RIGHT", "GRAPH."];

const SHORTCUTS: [[(&str, &str); 12]; 2] = [
    [
        ("F1", "help"),
        ("F2", "menu"),
        ("F3", "BASIC in words"),
        ("F4", "debugger"),
        ("F5", "quick save"),
        ("F6", "pause"),
        ("F7", "step"),
        ("F8", "hold: rewind"),
        ("F9", "quick load"),
        ("F10", "hold: hurry"),
        ("F11", "record a GIF"),
        ("F12", "screenshot"),
    ],
    [
        ("Shift+F5", "undo F5"),
        ("Shift+F9", "start afresh"),
        ("Alt+Enter", "full screen"),
        ("Ctrl+V", "paste"),
        ("Esc", "BREAK"),
        ("Shift", "CAPS SHIFT"),
        ("Ctrl", "SYMBOL SHIFT"),
        ("Tab", "extended mode"),
        ("Home", "EDIT"),
        ("Insert", "GRAPHICS"),
        ("PgUp", "TRUE VIDEO"),
        ("PgDn", "INVERSE VIDEO"),
    ],
];
/// In characters, for each column's keys and for all of it.
const SHORTCUT_WIDTHS: [(usize, usize); 2] = [(4, 20), (10, 24)];

const HOW_TO_REACH: [[(Colour, &str); 2]; 2] = [
    [(WHITE, "White: the key, when the cursor is K"), (RED, "Red on a key: Ctrl and the key")],
    [(GREEN, "Green above: Tab, then the key"), (RED, "Red below: Tab, then Ctrl and the key")],
];
/// The screen with a little of its border.
const NARROWEST_PICTURE: usize = 272;

#[derive(Default)]
pub(super) struct Help {
    /// Shifts that have been clicked, and stay down for the next key.
    pub sticky_shifts: Keys,
    /// The last to be drawn is on top.
    targets: Vec<(Rect, Vec<Keys>)>,
}

impl Help {
    pub fn click(&mut self, place: (usize, usize)) -> Option<Action> {
        let (_, presses) = self.targets.iter().rfind(|(area, _)| area.contains(place))?;
        match presses.clone()[..] {
            [key] => self.with_sticky_shifts(key).map(|keys| Action::Press(vec![keys])),
            ref several => {
                self.sticky_shifts = Keys::NONE;
                Some(Action::Press(several.into()))
            }
        }
    }

    /// What goes down for a key. A lone shift only sticks, or comes unstuck.
    pub fn with_sticky_shifts(&mut self, key: Keys) -> Option<Keys> {
        let shifts = std::mem::take(&mut self.sticky_shifts);
        if Keys::SHIFTS.contains(key) && shifts == Keys::NONE {
            self.sticky_shifts = key;
            return None;
        }
        (key != shifts).then(|| key.with(shifts))
    }

    /// Gives the room that is left for the picture.
    pub fn draw(&mut self, canvas: &mut Canvas) -> Rect {
        let (font, mut page) = (canvas.small_font(), canvas.bounds());
        canvas.title(
            page.cut_top(font.line() * 3 / 2),
            "Help.  Click a key or a word to type it.  F1 or Esc closes this.",
            font,
        );
        let lists_width =
            SHORTCUT_WIDTHS.iter().map(|(_, width)| width).sum::<usize>() * font.width();
        let lists_height = (SHORTCUTS[0].len() + 1) * font.line() - font.height() / 2;
        let mut stage = page.cut_top(lists_height.max(page.height * 3 / 8));
        let has_picture = stage.width >= NARROWEST_PICTURE + lists_width;
        let lists = stage.cut_right(if has_picture {
            lists_width.max(stage.width / 2)
        } else {
            stage.width
        });
        draw_shortcuts(
            canvas,
            lists.centred(
                lists_width.min(lists.width),
                (SHORTCUTS[0].len() * font.line()).min(lists.height),
            ),
        );
        for pair in HOW_TO_REACH {
            let mut row = page.cut_top(font.line());
            let half = row.width / 2;
            pair.iter().for_each(|&(colour, text)| {
                canvas.text(row.cut_left(half).inset_sides(font.width()), text, font, colour)
            });
        }
        let (width, height) = (page.width / ROWS[0].len(), page.height / ROWS.len());
        // A key has four lines of legends.
        let legend_font = if height > 4 * font.line() { font } else { Font(font.0, font.0) };
        self.targets.clear();
        for marks in ROWS {
            let mut row = page.cut_top(height).centred(width * marks.len(), height);
            for &mark in marks {
                self.draw_key(canvas, row.cut_left(width).inset(font.0 * 2), mark, legend_font);
            }
        }
        stage
    }

    fn draw_key(&mut self, canvas: &mut Canvas, mut cell: Rect, mark: u8, font: Font) {
        let key = Keys::marked(mark);
        canvas.fill(cell, CHARCOAL);
        let (above, below) = (cell.cut_top(font.line()), cell.cut_bottom(font.line()));
        let is_down = key == self.sticky_shifts;
        canvas.fill(cell, if is_down { CYAN } else { SLATE });
        self.targets.push((cell, vec![key]));
        let mut face = cell.inset(font.0);
        let mut upper = face.cut_top(face.height / 2);
        let Some(legends) = rom::legends(mark) else {
            let (first, second, colour) = match key {
                Keys::CAPS_SHIFT => ("CAPS", "SHIFT", WHITE),
                Keys::SYMBOL_SHIFT => ("SYMBOL", "SHIFT", RED),
                Keys::SPACE => ("BREAK", "SPACE", WHITE),
                _ => ("ENTER", "", WHITE),
            };
            canvas.centred_text(upper, first, font, if is_down { BLACK } else { colour });
            return canvas.centred_text(face, second, font, if is_down { BLACK } else { colour });
        };
        let large = Font(font.1, font.1);
        canvas.text(
            upper.cut_left(large.width()),
            &char::from(mark).to_uppercase().to_string(),
            large,
            WHITE,
        );
        let with_symbol = key.with(Keys::SYMBOL_SHIFT);
        // As on the real keys, the longest words are cut short.
        let columns = face.width / font.width();
        let word = |code: u8| {
            let word = describe(&[code]).trim_end().to_owned();
            if word.len() > columns { word.chars().take(4).collect() } else { word }
        };
        let at_right =
            |mut area: Rect, text: &str| area.cut_right(text.chars().count() * font.width());
        let symbol = word(legends.with_symbol_shift);
        let mut legend = |area: Rect, text: &str, colour, presses: &[Keys]| {
            canvas.centred_text(area, text, font, colour);
            self.targets.push((area, presses.into()));
        };
        legend(at_right(upper, &symbol), &symbol, RED, &[with_symbol]);
        legend(below, &word(legends.extended_with_shift), RED, &[EXTENDED_MODE, with_symbol]);
        match legends.keyword.zip(legends.extended) {
            Some((keyword, extended)) => {
                legend(at_right(face, &word(keyword)), &word(keyword), WHITE, &[key]);
                legend(above, &word(extended), GREEN, &[EXTENDED_MODE, key]);
            }
            None => legend(
                above,
                EDITING[usize::from(mark - b'0')],
                WHITE,
                &[key.with(Keys::CAPS_SHIFT)],
            ),
        }
    }
}

fn draw_shortcuts(canvas: &mut Canvas, mut area: Rect) {
    let font = canvas.small_font();
    for (shortcuts, (key_width, width)) in SHORTCUTS.into_iter().zip(SHORTCUT_WIDTHS) {
        let mut column = area.cut_left(width * font.width());
        for (key, meaning) in shortcuts {
            let mut row = column.cut_top(font.line());
            canvas.text(row.cut_left(key_width * font.width()), key, font, YELLOW);
            canvas.text(row, meaning, font, GREY);
        }
    }
}
