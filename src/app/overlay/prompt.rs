//! A question in the menu's place, with a line for the answer.

use super::canvas::{BLACK, Canvas, DARK_RED, Rect, SLATE, WHITE};
use crate::app::action::{Action, Question};
use crate::app::input::event::Key;

const LONGEST_ANSWER: usize = 200;
const DIRECTIONS: [&str; 5] = ["up", "down", "left", "right", "fire"];

#[derive(Clone, PartialEq)]
pub struct Prompt {
    pub question: Question,
    answer: String,
    pub complaint: String,
}

/// Such as `Q A O P Space`.
pub fn key_names(marks: &str) -> String {
    let name = |mark: char| match mark {
        ' ' => "Space".into(),
        '\n' => "Enter".into(),
        _ => mark.to_uppercase().to_string(),
    };
    marks.chars().take(DIRECTIONS.len()).map(name).collect::<Vec<String>>().join(" ")
}

impl Prompt {
    pub fn new(question: Question) -> Self {
        Self { question, answer: String::new(), complaint: String::new() }
    }

    pub fn refused(self, complaint: String) -> Self {
        Self { complaint, ..self }
    }

    pub(super) fn key(&mut self, key: Key, character: Option<char>) -> Option<Action> {
        let is_choosing_keys = self.question == Question::StickKeys;
        match (key, character) {
            (Key::Backspace, _) => _ = self.answer.pop(),
            (Key::Enter, _) if is_choosing_keys => self.answer.push('\n'),
            (_, Some(sign)) if is_choosing_keys && !sign.is_ascii_alphanumeric() && sign != ' ' => {
            }
            (_, Some(character)) if self.answer.len() < LONGEST_ANSWER => {
                self.answer.push(character.to_ascii_lowercase())
            }
            _ => {}
        }
        let is_done = if is_choosing_keys {
            self.answer.len() == DIRECTIONS.len()
        } else {
            key == Key::Enter
        };
        is_done.then(|| Action::Answer(self.question, self.answer.clone()))
    }

    /// The question, the answer so far, and what was wrong with it.
    pub fn lines(&self) -> [String; 3] {
        let (question, answer) = match self.question {
            Question::Poke => ("Address and value, as 35899,0".into(), self.answer.clone()),
            Question::CheatValue(_) => ("Which value, from 0 to 255?".into(), self.answer.clone()),
            Question::StickKeys => (
                format!("Press the key for {}", DIRECTIONS.get(self.answer.len()).unwrap_or(&"")),
                key_names(&self.answer) + " ",
            ),
        };
        [question, answer + "_", self.complaint.clone()]
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, mut area: Rect, row: usize) {
        let font = canvas.large_font();
        canvas.fill(area, WHITE);
        area.cut_left(font.width() / 2);
        for (line, colour) in self.lines().iter().zip([SLATE, BLACK, DARK_RED]) {
            let excess = line.chars().count().saturating_sub(area.width / font.width());
            canvas.text(
                area.cut_top(row),
                &line.chars().skip(excess).collect::<String>(),
                font,
                colour,
            );
        }
    }
}
