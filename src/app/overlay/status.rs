//! Notices along the top, where they never hide a report, and signs of what the machine is doing.

use super::canvas::{
    BLACK, CHARCOAL, CYAN, Canvas, DARK_BLUE, DARK_RED, Rect, WHITE, YELLOW, wrapped,
};
use super::scene::Scene;
use crate::runner::Session;

/// A message stays for four seconds, and longer if there is more to read.
const SHORTEST_TICKS: usize = 200;
const MOST_LINES: usize = 6;
/// Brief bursts of speed would only make the sign flicker.
const TICKS_BEFORE_HURRY_SIGN: u32 = 10;
const RETAKE: &str = "That answer has stopped the program. Backspace takes it back.";

#[derive(Default)]
pub struct Status {
    /// They stay until they are cleared.
    pub errors: String,
    /// Of the last report. It stays until a program runs.
    pub explanation: String,
    pub hint: &'static str,
    message: String,
    ticks_left: usize,
    ticks_hurrying: u32,
}

#[derive(Default, PartialEq)]
pub(super) struct Shown {
    errors: String,
    hint: &'static str,
    message: String,
    signs: String,
    tape_percent: Option<usize>,
}

impl Status {
    /// Shows a message for a few seconds.
    pub fn tell(&mut self, message: &str) {
        self.message = message.into();
        self.ticks_left = SHORTEST_TICKS + 2 * message.len();
    }

    /// The same, below the message that is showing.
    pub fn add(&mut self, message: &str) {
        self.tell(format!("{}\n{message}", self.message).trim_start());
    }

    pub(super) fn tick(&mut self, session: &Session) {
        if !self.explanation.is_empty() && session.is_in_program() {
            self.explanation.clear();
        }
        self.ticks_left = self.ticks_left.saturating_sub(1);
        if self.ticks_left == 0 {
            self.message.clear();
        }
    }

    pub(super) fn shown(&mut self, scene: &Scene) -> Shown {
        self.ticks_hurrying =
            if scene.is_hurrying { self.ticks_hurrying.saturating_add(1) } else { 0 };
        let deck = &scene.session.machine.peripherals().deck;
        let tape_percent = deck.is_playing().then(|| (deck.progress() * 100.0) as usize);
        let signs = [
            scene.is_recording.then(|| "RECORDING: F11 stops".into()),
            scene.is_paused.then(|| "PAUSED: F6 goes on".into()),
            scene.is_rewinding.then(|| "<< REWIND".into()),
            tape_percent.map(|percent| format!("TAPE {percent}%")),
            (self.ticks_hurrying > TICKS_BEFORE_HURRY_SIGN).then(|| ">>".into()),
        ];
        Shown {
            errors: [&*self.errors, &self.explanation].join("\n").trim().into(),
            hint: if scene.offers_retake { RETAKE } else { self.hint },
            message: self.message.clone(),
            signs: signs.into_iter().flatten().collect::<Vec<String>>().join("   "),
            tape_percent,
        }
    }
}

impl Shown {
    pub fn text(&self) -> String {
        [&self.errors, self.hint, &self.message, &self.signs, ""].join("\n")
    }

    pub fn draw(&self, canvas: &mut Canvas, mut stage: Rect) {
        let font = canvas.small_font();
        for (text, paper) in
            [(self.errors.as_str(), DARK_RED), (self.hint, DARK_BLUE), (&self.message, CHARCOAL)]
        {
            let mut lines = wrapped(text, (stage.width / font.width()).saturating_sub(2));
            lines.truncate(MOST_LINES);
            let mut band = stage.cut_top(if lines.is_empty() {
                0
            } else {
                lines.len() * font.line() + font.height() / 2
            });
            canvas.fill(band, paper);
            band.cut_top(font.height() / 4);
            lines
                .iter()
                .for_each(|line| canvas.centred_text(band.cut_top(font.line()), line, font, WHITE));
        }
        if !self.signs.is_empty() {
            let sign = stage
                .inset(font.width())
                .cut_top(font.line() + font.1 * 2)
                .cut_right((self.signs.len() + 2) * font.width());
            canvas.fill(sign, BLACK);
            canvas.centred_text(sign, &self.signs, font, YELLOW);
        }
        if let Some(percent) = self.tape_percent {
            let mut bar = stage.cut_top(font.1 * 3);
            canvas.fill(bar, BLACK);
            canvas.fill(bar.cut_left(bar.width * percent / 100), CYAN);
        }
    }
}
