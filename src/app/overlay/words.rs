//! A line editor for BASIC in full words. It is there whenever the Spectrum waits for a command.

use super::canvas::{CHARCOAL, CYAN, Canvas, GREY, RED, Rect, WHITE, wrapped};
use crate::app::input::event::Key;
use crate::basic::lister;
use crate::runner::{Session, Wait, lines};
use crate::timex;
use std::collections::VecDeque;
use std::ops::Range;

/// The editor stays through a command that is over as soon as this.
const TICKS_OF_PATIENCE: u32 = 25;
const LONGEST_LINE: usize = 2000;
const ROWS_SHOWN: usize = 6;
const ADVICE: &str = "Type BASIC in words, as  10 print \"hello\"  and then  run.  A number and Tab fetch that line.  Esc closes this.";

#[derive(Default)]
pub struct Words {
    pub is_on: bool,
    /// Where the last report was, if that was a fault.
    pub failed_line: Option<u16>,
    text: Vec<char>,
    cursor: usize,
    complaint: String,
    /// Entered, and waiting for the Spectrum to be ready.
    lines: VecDeque<String>,
    earlier: Vec<String>,
    recalled: usize,
    ticks_busy: u32,
}

#[derive(PartialEq)]
pub(super) struct Shown {
    text: Vec<char>,
    cursor: usize,
    complaint: String,
}

impl Words {
    pub fn is_open(&self) -> bool {
        self.is_on && self.ticks_busy < TICKS_OF_PATIENCE
    }

    pub(super) fn tick(&mut self, session: &Session) {
        self.ticks_busy = match session.waiting() {
            Some(Wait::Command) => 0,
            None if !session.is_polling() => self.ticks_busy.saturating_add(1),
            _ => TICKS_OF_PATIENCE,
        };
    }

    pub(super) fn has_text(&self) -> bool {
        self.is_open() && !self.text.is_empty()
    }

    /// What was meant for one run must not reach the next. The line that is being typed stays.
    pub(super) fn forget_run(&mut self) {
        self.failed_line = None;
        self.lines.clear();
        self.complaint.clear();
    }

    pub fn has_line(&self) -> bool {
        !self.lines.is_empty()
    }

    /// A line that is refused comes back to be put right, unless another has been begun.
    pub fn enter_next(&mut self, session: &mut Session) {
        let Some(line) = self
            .lines
            .pop_front_if(|_| matches!(session.waiting(), Some(Wait::Command | Wait::Input)))
        else {
            return;
        };
        if let Err(refusal) = lines::enter_line(session, &line) {
            self.complaint = refusal.to_string();
            if self.text.is_empty() {
                self.set(&line);
            }
        }
    }

    fn set(&mut self, line: &str) {
        self.text = line.chars().collect();
        self.cursor = self.text.len();
    }

    pub fn insert(&mut self, character: char) {
        if character == '\n' {
            let line: String = self.text.iter().collect();
            self.earlier.extend(Some(line.clone()).filter(|line| !line.is_empty()));
            self.lines.push_back(line);
            (self.complaint, self.recalled) = (String::new(), self.earlier.len());
            self.set("");
        } else if self.text.len() < LONGEST_LINE {
            self.text.insert(self.cursor, character);
            self.cursor += 1;
        }
    }

    /// Takes the line whose number has been typed, or else the one that failed.
    fn fetch(&mut self, session: &Session) {
        let typed: String = self.text.iter().collect();
        let number =
            if typed.trim().is_empty() { self.failed_line } else { typed.trim().parse().ok() };
        let memory = session.basic_memory();
        let text = number.and_then(|number| lister::text_to_edit(&memory, number));
        self.complaint = match (number, text) {
            (None, _) => "Type only a line's number, and then Tab, to fetch that line.".into(),
            (Some(number), None) => format!("There is no line {number}."),
            (Some(number), _) if timex::is_rewritten(&memory, number) => {
                format!(
                    "Line {number} has been converted from Timex BASIC. To change it, edit the listing."
                )
            }
            (_, Some(text)) => {
                self.set(&text);
                String::new()
            }
        };
    }

    pub(super) fn key(&mut self, key: Key, character: Option<char>, session: &Session) {
        match key {
            Key::Tab => self.fetch(session),
            Key::Escape => self.is_on = false,
            Key::Enter => self.insert('\n'),
            Key::Left => self.cursor = self.cursor.saturating_sub(1),
            Key::Right => self.cursor = self.text.len().min(self.cursor + 1),
            Key::Home => self.cursor = 0,
            Key::End => self.cursor = self.text.len(),
            Key::Backspace if self.cursor > 0 => {
                self.cursor -= 1;
                self.text.remove(self.cursor);
            }
            Key::Delete if self.cursor < self.text.len() => {
                self.text.remove(self.cursor);
            }
            Key::Up | Key::Down => {
                self.recalled = self
                    .recalled
                    .saturating_add_signed(if key == Key::Up { -1 } else { 1 })
                    .min(self.earlier.len());
                self.set(&self.earlier.get(self.recalled).cloned().unwrap_or_default());
            }
            _ => character.into_iter().for_each(|character| self.insert(character)),
        }
    }

    pub(super) fn shown(&self) -> Option<Shown> {
        self.is_open().then(|| Shown {
            text: self.text.clone(),
            cursor: self.cursor,
            complaint: self.complaint.clone(),
        })
    }
}

impl Shown {
    /// The columns of the line, and which of its rows are shown.
    fn extent(&self, canvas: &Canvas, stage: Rect) -> (usize, Range<usize>) {
        let columns = (stage.width / canvas.large_font().width()).saturating_sub(2).max(1);
        let first_row = (self.cursor / columns).saturating_sub(ROWS_SHOWN - 1);
        (columns, first_row..(self.text.len() / columns + 1).min(first_row + ROWS_SHOWN))
    }

    fn notes(&self, canvas: &Canvas, stage: Rect) -> Vec<String> {
        let note = if self.complaint.is_empty() { ADVICE } else { &self.complaint };
        wrapped(note, (stage.width / canvas.small_font().width()).saturating_sub(2))
    }

    pub fn height(&self, canvas: &Canvas, stage: Rect) -> usize {
        let (font, small) = (canvas.large_font(), canvas.small_font());
        self.extent(canvas, stage).1.len() * font.line()
            + self.notes(canvas, stage).len() * small.line()
            + font.width() * 3 / 4
    }

    pub fn draw(&self, canvas: &mut Canvas, mut stage: Rect) {
        let (font, small) = (canvas.large_font(), canvas.small_font());
        let (columns, rows) = self.extent(canvas, stage);
        let band = stage.cut_bottom(self.height(canvas, stage));
        canvas.fill(band, CHARCOAL);
        let mut area = band.inset(font.width() / 4);
        for line in self.notes(canvas, stage) {
            canvas.text(
                area.cut_top(small.line()),
                &line,
                small,
                if self.complaint.is_empty() { GREY } else { RED },
            );
        }
        area.cut_top(font.width() / 4);
        for row in rows {
            let line = area.cut_top(font.line());
            if row == self.cursor / columns {
                canvas.fill(
                    Rect {
                        x: line.x + self.cursor % columns * font.width(),
                        width: font.0,
                        ..line
                    },
                    CYAN,
                );
            }
            canvas.text(
                line,
                &self.text.iter().skip(row * columns).take(columns).collect::<String>(),
                font,
                WHITE,
            );
        }
    }
}
