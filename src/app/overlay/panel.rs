//! The current line and the variables, beside the picture.

use super::canvas::{CHARCOAL, CYAN, Canvas, GREY, Rect, WHITE, YELLOW, wrapped};
use crate::runner::{Place, Session, debugger};

/// Of one variable, so that a big array does not hide the rest.
const CHARACTERS_SHOWN: usize = 400;
const LINES_A_NOTCH: isize = 3;

#[derive(Default)]
pub(super) struct Panel {
    variables_skipped: usize,
}

#[derive(PartialEq)]
pub(super) struct Shown {
    title: String,
    statements: Vec<String>,
    current: usize,
    variables: Vec<String>,
}

impl Panel {
    pub fn scroll(&mut self, notches: isize) {
        self.variables_skipped =
            self.variables_skipped.saturating_add_signed(notches * LINES_A_NOTCH);
    }

    pub fn shown(&mut self, session: &Session) -> Shown {
        let memory = &session.basic_memory();
        let place = session.debugger.stopped_at.unwrap_or(Place::in_memory(memory));
        let variables = debugger::variables(memory);
        self.variables_skipped = self.variables_skipped.min(variables.len().saturating_sub(1));
        let shortened = |text: &String| {
            text.chars()
                .take(CHARACTERS_SHOWN)
                .chain("...".chars().filter(|_| text.len() > CHARACTERS_SHOWN))
                .collect()
        };
        let statements =
            place.line.map(|line| debugger::statements_of(memory, line)).unwrap_or_default();
        Shown {
            title: match session.debugger.stopped_at {
                Some(_) => format!("Before {place}"),
                None if statements.is_empty() => "No line is running".into(),
                None => format!("Line {place}"),
            },
            statements,
            current: usize::from(place.statement).saturating_sub(1),
            variables: variables[self.variables_skipped..].iter().map(shortened).collect(),
        }
    }
}

impl Shown {
    /// Gives the room that is left for the picture.
    pub fn draw(&self, canvas: &mut Canvas) -> Rect {
        const STATEMENTS_BEFORE: usize = 3;
        let (font, mut area) = (canvas.small_font(), canvas.bounds());
        let stage = area.cut_left(area.width * 2 / 3);
        canvas.fill(area, CHARCOAL);
        canvas.title(area.cut_top(font.line() * 3 / 2), &self.title, font);
        let mut area = area.inset(font.width());
        canvas.text(area.cut_bottom(font.line()), "F7 step  F6 run  F4 hide", font, GREY);
        let columns = area.width / font.width();
        let mut write = |area: &mut Rect, text: &str, colour| {
            for line in wrapped(text, columns).iter().take(area.height / font.line()) {
                canvas.text(area.cut_top(font.line()), line, font, colour);
            }
        };
        let mut code = area.cut_top(area.height * 3 / 10);
        for (index, statement) in
            self.statements.iter().enumerate().skip(self.current.saturating_sub(STATEMENTS_BEFORE))
        {
            let (pointer, colour) = if index == self.current { ('>', YELLOW) } else { (' ', GREY) };
            write(&mut code, &format!("{pointer} {statement}"), colour);
        }
        write(&mut area, "Variables: wheel scrolls", CYAN);
        self.variables.iter().for_each(|variable| write(&mut area, variable, WHITE));
        stage
    }
}
