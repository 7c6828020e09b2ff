//! Messages along the bottom, and signs of what the machine is doing along the top.

use super::Scene;
use super::canvas::{BLACK, CHARCOAL, CYAN, Canvas, DARK_RED, Rect, WHITE, YELLOW, wrapped};

/// A message stays for four seconds, and longer if there is more to read.
const SHORTEST_TICKS: usize = 200;
const MOST_LINES: usize = 6;
/// Brief bursts of speed would only make the sign flicker.
const TICKS_BEFORE_HURRY_SIGN: u32 = 10;

#[derive(Default)]
pub(super) struct Status {
    pub errors: String,
    message: String,
    ticks_left: usize,
    ticks_hurrying: u32,
}

#[derive(Default, PartialEq)]
pub(super) struct Shown {
    errors: String,
    message: String,
    signs: String,
    tape_percent: Option<usize>,
}

impl Status {
    pub fn tell(&mut self, message: String) {
        (self.ticks_left, self.message) = (SHORTEST_TICKS + 2 * message.len(), message);
    }

    pub fn message(&self) -> &str {
        if self.ticks_left > 0 { &self.message } else { "" }
    }

    pub fn tick(&mut self) {
        self.ticks_left = self.ticks_left.saturating_sub(1);
    }

    pub fn shown(&mut self, scene: &Scene) -> Shown {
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
        let signs = signs.into_iter().flatten().collect::<Vec<String>>().join("   ");
        Shown { errors: self.errors.clone(), message: self.message().into(), signs, tape_percent }
    }
}

impl Shown {
    pub fn draw(&self, canvas: &mut Canvas, mut stage: Rect, bottom_margin: usize) {
        let font = canvas.small_font();
        stage.cut_bottom(bottom_margin);
        let mut banner = |text: &str, paper, cut: fn(&mut Rect, usize) -> Rect| {
            let mut lines = wrapped(text, (stage.width / font.width()).saturating_sub(2));
            lines.truncate(MOST_LINES);
            let mut band = cut(
                &mut stage,
                if lines.is_empty() { 0 } else { lines.len() * font.line() + font.height() / 2 },
            );
            canvas.fill(band, paper);
            band.cut_top(font.height() / 4);
            lines
                .iter()
                .for_each(|line| canvas.centred_text(band.cut_top(font.line()), line, font, WHITE));
        };
        banner(&self.errors, DARK_RED, Rect::cut_top);
        banner(&self.message, CHARCOAL, Rect::cut_bottom);
        if !self.signs.is_empty() {
            let mut sign = stage.inset(font.width()).cut_top(font.line() + font.1 * 2);
            sign.cut_left(sign.width.saturating_sub((self.signs.len() + 2) * font.width()));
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
