//! Notices along the top, where they never hide a report, and signs of what the machine is doing.

use super::canvas::{
    BLACK, CHARCOAL, CYAN, Canvas, DARK_BLUE, DARK_RED, Rect, WHITE, YELLOW, wrapped,
};
use super::scene::Scene;
use crate::runner::Notice;

/// A message stays for four seconds, and longer if there is more to read.
const SHORTEST_TICKS: usize = 200;
const MOST_LINES: usize = 6;
/// Brief bursts of speed would only make the sign flicker.
const TICKS_BEFORE_HURRY_SIGN: u32 = 10;
/// A message is safe from a lesser one for this long.
const TICKS_PROTECTED: usize = 100;

#[derive(Default)]
pub struct Status {
    /// One at a time. The terminal gets them all.
    message: Notice,
    /// It follows the message, once that has been seen.
    next: Option<Notice>,
    ticks_shown: usize,
    ticks_hurrying: u32,
}

#[derive(Default, PartialEq)]
pub struct StatusLines {
    pub errors: String,
    pub hint: String,
    pub message: String,
    pub signs: String,
    tape_percent: Option<usize>,
}

impl Status {
    /// Shows it for a few seconds.
    pub fn show(&mut self, notice: &Notice) {
        (self.message, self.next, self.ticks_shown) = (notice.shortened(), None, 0);
    }

    pub fn tell(&mut self, sentence: &str) {
        self.show(&sentence.into());
    }

    /// The same, unless something graver has just been shown.
    pub fn add(&mut self, notice: &Notice) {
        if notice.level >= self.message.level || self.ticks_shown > TICKS_PROTECTED {
            self.show(notice);
        }
    }

    /// The same, but it waits its turn.
    pub fn add_in_turn(&mut self, notice: Notice) {
        self.next = Some(notice.clone());
        self.add(&notice);
    }

    pub fn add_first_of(&mut self, notices: &[Notice]) {
        if let [first, others @ ..] = notices {
            let mut first = first.shortened();
            first
                .text
                .extend((!others.is_empty()).then(|| format!(" (and {} more)", others.len())));
            self.add(&Notice { short_text: None, ..first });
        }
    }

    pub(super) fn tick(&mut self) {
        self.ticks_shown = self.ticks_shown.saturating_add(1);
        if let Some(next) = self.next.take_if(|_| self.ticks_shown > SHORTEST_TICKS) {
            self.show(&next);
        } else if self.ticks_shown > SHORTEST_TICKS + 2 * self.message.text.len() {
            self.message = Notice::default();
        }
    }

    pub(super) fn shown(&mut self, scene: &Scene) -> StatusLines {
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
        StatusLines {
            errors: scene.errors.clone(),
            hint: scene.hint.clone(),
            message: self.message.to_string(),
            signs: signs.into_iter().flatten().collect::<Vec<String>>().join("   "),
            tape_percent,
        }
    }
}

impl StatusLines {
    pub fn text(&self) -> String {
        [&*self.errors, &self.hint, &self.message, &self.signs, ""].join("\n")
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, mut stage: Rect) {
        let font = canvas.small_font();
        for (text, paper) in
            [(self.errors.as_str(), DARK_RED), (&self.hint, DARK_BLUE), (&self.message, CHARCOAL)]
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
