//! The shortcuts, and a Spectrum keyboard whose keys and legends can be clicked.

use super::canvas::{
    BLACK, CHARCOAL, CYAN, Canvas, Colour, Font, GREEN, GREY, RED, Rect, SLATE, WHITE, YELLOW,
};
use crate::basic::charset::describe;
use crate::runner::keystrokes::EXTENDED_MODE;
use crate::spectrum::keyboard::Keys;
use crate::spectrum::rom;
use crate::window::Action;

/// Two control codes stand for the shifts, as in the matrix.
const ROWS: [&[u8; 10]; 4] = [b"1234567890", b"qwertyuiop", b"asdfghjkl\n", b"\x01zxcvbnm\x02 "];
/// What each digit does with CAPS SHIFT, from 0 to 9.
const EDITING: [&str; 10] = [
    "DELETE",
    "EDIT",
    "CAPS LOCK",
    "TRUE VID",
    "INV VIDEO",
    "LEFT",
    "DOWN",
    "UP",
    "RIGHT",
    "GRAPHICS",
];

const SHORTCUTS: [[(&str, &str); 10]; 2] = [
    [
        ("F1", "this help"),
        ("F2", "menu"),
        ("F3", "type BASIC in words"),
        ("F4", "line and variables"),
        ("F5 F9", "quick save, load"),
        ("F6 F7", "pause, step"),
        ("F8", "hold to rewind"),
        ("F10", "hold for full speed"),
        ("F11", "record a GIF"),
        ("F12", "screenshot"),
    ],
    [
        ("Esc", "BREAK"),
        ("Shift", "CAPS SHIFT"),
        ("Ctrl", "SYMBOL SHIFT"),
        ("Tab", "extended mode"),
        ("Home", "EDIT"),
        ("Insert", "GRAPHICS"),
        ("PgUp", "TRUE VIDEO"),
        ("PgDn", "INVERSE VIDEO"),
        ("Ctrl+V", "paste"),
        ("Arrows", "cursor, or joystick"),
    ],
];

const HOW_TO_REACH: [(Colour, &str); 5] = [
    (WHITE, "White words: the key alone, when the cursor is K"),
    (RED, "Red on a key: with Ctrl"),
    (GREEN, "Green above: Tab, then the key"),
    (RED, "Red below: Tab, then the key with Ctrl"),
    (CYAN, "Or click any key or word to type it"),
];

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
        let shifts = std::mem::take(&mut self.sticky_shifts);
        match presses[..] {
            [shift] if shift == shifts => None,
            [shift] if Keys::SHIFTS.contains(shift) && shifts == Keys::NONE => {
                self.sticky_shifts = shift;
                None
            }
            [keys] => Some(Action::Press(vec![keys.with(shifts)])),
            _ => Some(Action::Press(presses.clone())),
        }
    }

    /// Gives the room that is left for the picture.
    pub fn draw(&mut self, canvas: &mut Canvas) -> Rect {
        let (font, mut page) = (canvas.small_font(), canvas.bounds());
        canvas.title(page.cut_top(font.line() * 3 / 2), "Help.  F1 or Esc closes it.", font);
        let mut keyboard = page.cut_bottom(page.height * 4 / 7);
        let (width, height) = (keyboard.width / ROWS[0].len(), keyboard.height / ROWS.len());
        self.targets.clear();
        for marks in ROWS {
            let mut row = keyboard.cut_top(height).centred(width * marks.len(), height);
            marks.iter().for_each(|&mark| {
                self.draw_key(canvas, row.cut_left(width).inset(font.0 * 3), mark)
            });
        }
        let stage = page.cut_left(page.width * 3 / 8);
        let mut lists = page.inset(font.0 * 4);
        let line = font.line().min(lists.height / (SHORTCUTS[0].len() + HOW_TO_REACH.len()));
        let mut advice = lists.cut_bottom(line * HOW_TO_REACH.len());
        HOW_TO_REACH
            .iter()
            .for_each(|&(colour, text)| canvas.text(advice.cut_top(line), text, font, colour));
        let column_width = lists.width / 2;
        for shortcuts in SHORTCUTS {
            let mut column = lists.cut_left(column_width);
            for (key, meaning) in shortcuts {
                let mut row = column.cut_top(line);
                canvas.text(row.cut_left(7 * font.width()), key, font, YELLOW);
                canvas.text(row, meaning, font, GREY);
            }
        }
        stage
    }

    fn draw_key(&mut self, canvas: &mut Canvas, mut cell: Rect, mark: u8) {
        let (font, key) = (canvas.small_font(), Keys::marked(mark));
        canvas.fill(cell, CHARCOAL);
        let (above, below) = (cell.cut_top(font.line()), cell.cut_bottom(font.line()));
        let is_down = key == self.sticky_shifts;
        canvas.fill(cell, if is_down { CYAN } else { SLATE });
        self.targets.push((cell, vec![key]));
        let mut face = cell.inset(font.0 * 3);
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
        let word = |code: u8| describe(&[code]).trim_end().to_owned();
        let at_right = |mut area: Rect, text: &str| {
            area.cut_left(area.width.saturating_sub(text.chars().count() * font.width()));
            area
        };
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
