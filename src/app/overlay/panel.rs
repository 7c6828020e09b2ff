//! The debugger, beside the picture: the code, its state, and a line for questions.

use super::canvas::{
    BLACK, CHARCOAL, CYAN, Canvas, Font, GREY, RED, Rect, SLATE, WHITE, YELLOW, wrapped,
};
use super::panel_rows::{self, Row};
use crate::app::action::Action;
use crate::app::input::event::Key;
use crate::runner::debugger::{Expression, Standstill, Step, views};
use crate::runner::{Place, Session, Wait};
use crate::spectrum::picture::WIDTH;

const ROWS_A_NOTCH: isize = 3;
/// A running program's code is shown once it has been out of BASIC for this long.
const TICKS_BEFORE_CODE: u32 = 25;
const LONGEST_COMMAND: usize = 200;
/// While the program runs, the expressions on show are worked out this often.
const TICKS_BETWEEN_VALUES: u32 = 10;
const REMARK_ROWS: usize = 4;
/// Enough for the buttons and the prompt.
const LEAST_COLUMNS: usize = 40;

#[derive(Default)]
pub struct Panel {
    /// Its line has been clicked, so it takes the keys even from a running program.
    pub has_keys: bool,
    pub pointer: (usize, usize),
    pub memory_start: Option<u16>,
    on_show: Vec<Expression>,
    /// Their rows, until those are out of date.
    values: Option<Vec<Row>>,
    ticks: u32,
    command: String,
    last_command: String,
    code_scrolled: isize,
    state_scrolled: usize,
    /// The machine's time when it last stood still.
    stood_at: Option<u64>,
    /// The listing stays here while the program runs, so that its lines can be clicked.
    anchor: Option<Place>,
    ticks_in_code: u32,
    /// As they were last drawn.
    place: Rect,
    code_place: Rect,
    command_place: Rect,
    targets: Vec<(Rect, Action)>,
}

#[derive(PartialEq)]
pub(super) struct Shown {
    title: String,
    is_stopped: bool,
    code: Vec<Row>,
    state: Vec<Row>,
    remark: String,
    /// `None` while the keys are the Spectrum's.
    command: Option<String>,
}

impl Shown {
    pub fn text(&self) -> String {
        let row = |row: &Row| {
            let [mark, pointer] = [(row.is_marked, "*"), (row.colour == YELLOW, ">")]
                .map(|(is, sign)| if is { sign } else { "" });
            format!("{mark}{pointer}{}\n", row.text.trim_start())
        };
        let rows: String = self.code.iter().chain(&self.state).map(row).collect();
        format!("{}\n{rows}{}\n", self.title, self.remark)
    }
}

impl Panel {
    pub(super) fn tick(&mut self, session: &Session) {
        let is_in_code = !session.follows_rom() || views::is_in_machine_code(&session.machine);
        self.ticks_in_code = if is_in_code { self.ticks_in_code.saturating_add(1) } else { 0 };
        self.ticks = self.ticks.wrapping_add(1);
        self.values.take_if(|_| self.ticks.is_multiple_of(TICKS_BETWEEN_VALUES));
    }

    /// Takes it away if it is on show already.
    pub fn show_or_hide(&mut self, expression: Expression) {
        let is_same = |other: &Expression| other.text().eq_ignore_ascii_case(expression.text());
        match self.on_show.iter().position(is_same) {
            Some(index) => drop(self.on_show.remove(index)),
            None => self.on_show.push(expression),
        }
    }

    pub(super) fn scroll(&mut self, notches: isize) {
        if self.code_place.contains(self.pointer) {
            self.code_scrolled += notches * ROWS_A_NOTCH;
        } else {
            self.state_scrolled = self.state_scrolled.saturating_add_signed(notches * ROWS_A_NOTCH);
        }
    }

    pub(super) fn has_text(&self) -> bool {
        !self.command.is_empty()
    }

    pub(super) fn contains(&self, place: (usize, usize)) -> bool {
        self.place.contains(place)
    }

    pub(super) fn click(&mut self, place: (usize, usize)) -> Option<Action> {
        self.has_keys = self.command_place.contains(place);
        self.targets.iter().find(|(area, _)| area.contains(place)).map(|(_, action)| action.clone())
    }

    pub(super) fn key(&mut self, key: Key, character: Option<char>) -> Option<Action> {
        match key {
            Key::Enter => {
                self.values = None;
                (self.last_command, self.has_keys) = (std::mem::take(&mut self.command), false);
                return Some(Action::Debug(self.last_command.clone()));
            }
            Key::Escape => (self.command, self.has_keys) = (String::new(), false),
            Key::Backspace => _ = self.command.pop(),
            Key::Up => self.command.clone_from(&self.last_command),
            Key::PageUp => self.code_scrolled -= 2 * ROWS_A_NOTCH,
            Key::PageDown => self.code_scrolled += 2 * ROWS_A_NOTCH,
            _ => self.command.extend(character.filter(|_| self.command.len() < LONGEST_COMMAND)),
        }
        None
    }

    pub(super) fn shown(&mut self, session: &Session) -> Shown {
        let (standstill, now) = (session.debugger.standstill, session.machine.now().0);
        if standstill.is_some() && self.stood_at.replace(now) != Some(now) {
            (self.code_scrolled, self.values) = (0, None);
        }
        let place = Place::in_memory(&session.basic_memory());
        let is_running = standstill.is_none() && session.waiting() != Some(Wait::Command);
        let anchor = *self.anchor.insert(self.anchor.filter(|_| is_running).unwrap_or(place));
        let shows_code = standstill
            .map_or(self.ticks_in_code > TICKS_BEFORE_CODE, |at| at == Standstill::Instruction);
        let (code, mut state) = match shows_code {
            true => (
                panel_rows::disassembly(session, self.code_scrolled),
                panel_rows::processor_state(session, self.memory_start),
            ),
            false => (
                panel_rows::listing(session, anchor, place, &mut self.code_scrolled),
                panel_rows::basic_state(session),
            ),
        };
        self.state_scrolled = self.state_scrolled.min(state.len().saturating_sub(1));
        let pc = session.machine.cpu.pc;
        let values =
            self.values.get_or_insert_with(|| panel_rows::values(session, &mut self.on_show));
        Shown {
            title: match standstill {
                Some(Standstill::Statement(place)) => format!("Before {place}"),
                Some(Standstill::Instruction) => format!("Before ${pc:04X} ({pc})"),
                None if shows_code => "Machine code is running".into(),
                None if place.line.is_none() || session.waiting() == Some(Wait::Command) => {
                    "No line is running".into()
                }
                None => format!("Line {place}"),
            },
            is_stopped: standstill.is_some(),
            code,
            state: [values.clone(), state.split_off(self.state_scrolled)].concat(),
            remark: session.debugger.remark.clone(),
            command: (standstill.is_some() || self.has_keys).then(|| self.command.clone()),
        }
    }

    /// Gives the room that is left for the picture.
    pub(super) fn draw(&mut self, shown: &Shown, canvas: &mut Canvas) -> Rect {
        let (font, mut area) = (canvas.small_font(), canvas.bounds());
        let roomy = area.width.saturating_sub(LEAST_COLUMNS * font.width()).max(WIDTH);
        let stage = area.cut_left(roomy.min(area.width * 2 / 3));
        (self.place, self.targets) = (area, Vec::new());
        canvas.fill(area, CHARCOAL);
        canvas.title(area.cut_top(font.line() * 3 / 2), &shown.title, font);
        self.draw_buttons(shown.is_stopped, canvas, area.cut_top(font.line() * 5 / 2), font);
        self.command_place = area.cut_bottom(font.line() * 3 / 2);
        canvas.fill(self.command_place, BLACK);
        let columns = (area.width / font.width()).saturating_sub(2);
        let (text, colour) = match &shown.command {
            Some(command) if command.is_empty() => {
                ("> _ an expression, or ? for more".into(), GREY)
            }
            Some(command) => {
                let hidden = (command.chars().count() + 3).saturating_sub(columns);
                (format!("> {}_", command.chars().skip(hidden).collect::<String>()), WHITE)
            }
            None => ("Click a line to stop there".into(), GREY),
        };
        canvas.text(self.command_place.inset_sides(font.width()), &text, font, colour);
        let remark = wrapped(&shown.remark, columns);
        let mut band = area.cut_bottom(remark.len().min(REMARK_ROWS) * font.line());
        canvas.fill(band, SLATE);
        remark.iter().for_each(|row| {
            canvas.text(band.cut_top(font.line()).inset_sides(font.width()), row, font, WHITE)
        });
        self.code_place = area.cut_top(area.height * 9 / 20);
        self.draw_rows(&shown.code, canvas, self.code_place, font);
        canvas.fill(area.cut_top(font.0), SLATE);
        area.cut_top(font.line() / 3);
        self.draw_rows(&shown.state, canvas, area, font);
        stage
    }

    fn draw_buttons(&mut self, is_stopped: bool, canvas: &mut Canvas, mut band: Rect, font: Font) {
        let buttons = [
            (if is_stopped { "Run" } else { "Stop" }, "F6", Action::Pause),
            ("Step", "F7", Action::Step(Step::Into)),
            ("Over", "Shift+F7", Action::Step(Step::Over)),
            ("Out", "Ctrl+F7", Action::Step(Step::Out)),
            ("Back", "F8", Action::StepBack),
        ];
        let columns = |key: &str| key.len().max("Stop".len()) + 2;
        let (width, total) =
            (band.width, buttons.iter().map(|(_, key, _)| columns(key)).sum::<usize>());
        for (label, key, action) in buttons {
            let mut button = band.cut_left(width * columns(key) / total).inset(2 * font.0);
            canvas.fill(button, SLATE);
            self.targets.push((button, action));
            canvas.centred_text(button.cut_top(button.height / 2), label, font, WHITE);
            canvas.centred_text(button, key, font, CYAN);
        }
    }

    fn draw_rows(&mut self, rows: &[Row], canvas: &mut Canvas, mut area: Rect, font: Font) {
        const INDENT: usize = 5;
        let columns = (area.width / font.width()).saturating_sub(2);
        for row in rows {
            // A statement that wraps stays clear of the numbers.
            let margin = if row.site.is_some() { row.text.floor_char_boundary(INDENT) } else { 0 };
            let (number, text) = row.text.split_at(margin);
            let parts = wrapped(&format!("{text}\n"), columns.saturating_sub(margin));
            for (index, part) in parts.iter().enumerate().take(area.height / font.line()) {
                let mut line = area.cut_top(font.line());
                if row.colour == YELLOW {
                    canvas.fill(line, SLATE);
                }
                self.targets.extend(row.site.clone().map(|site| (line, Action::Break(site))));
                let gutter = line.cut_left(font.width() * 3 / 2);
                if row.is_marked && index == 0 {
                    canvas.fill(gutter.centred(font.width(), font.width()), RED);
                }
                canvas.text(
                    line,
                    &format!("{:margin$}{part}", if index == 0 { number } else { "" }),
                    font,
                    row.colour,
                );
            }
        }
    }
}
