//! What a program last asked, and whether two versions ask the same.

use super::reads::Source;
use crate::basic::text::is_one_slip_from;
use crate::runner::observers::rom_events::RomEvent;
use crate::runner::observers::transcript::Transcript;
use crate::spectrum::Machine;

/// In bytes.
const LONGEST_PROMPT: usize = 200;
/// Shorter words are all one slip from another.
const SHORTEST_MISSPELT: usize = 4;
/// A line that starts with one of these asks for something, even with no question mark.
const REQUESTS: [&str; 9] =
    ["choose", "enter", "how", "input", "please", "select", "type", "what", "which"];

/// Follows the last line of words that has been printed since a key was given.
#[derive(Default)]
pub struct Prompts {
    transcript: Transcript,
    current: String,
    earlier: String,
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|character: char| !character.is_ascii_alphabetic());
    // A letter alone is a sprite, or a choice such as Y/N.
    words.filter(|word| word.len() > 1).map(str::to_ascii_lowercase).collect()
}

fn has_words(text: &str) -> bool {
    text.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic))
}

impl Prompts {
    pub fn observe(&mut self, event: RomEvent, machine: &Machine) {
        self.transcript.observe(event, machine);
        if event == RomEvent::ScreenCleared {
            self.clear();
        }
    }

    pub fn take_text(&mut self) {
        for character in self.transcript.take_text().chars() {
            if character == '\n' {
                if has_words(&self.current) {
                    std::mem::swap(&mut self.earlier, &mut self.current);
                }
                self.current.clear();
            } else if self.current.len() < LONGEST_PROMPT {
                self.current.push(character);
            }
        }
    }

    pub fn clear(&mut self) {
        self.transcript.take_text();
        self.current.clear();
        self.earlier.clear();
    }

    /// It is empty if the last line only tells something. A game prints all sorts of things between its
    /// keys, so those need a question mark.
    pub fn question(&mut self, source: Source) -> &str {
        self.take_text();
        let is_unfinished = has_words(&self.current);
        let line = if is_unfinished { &self.current } else { &self.earlier }.trim_end();
        let ends_as_news =
            line.ends_with(|last: char| last.is_ascii_digit() || ".!".contains(last));
        let asks_for_answer = || {
            is_unfinished && !ends_as_news
                || line.ends_with(':')
                || words(line).first().is_some_and(|word| REQUESTS.contains(&word.as_str()))
        };
        if line.contains('?') || source == Source::Input && asks_for_answer() { line } else { "" }
    }
}

/// A question is the same with words added, taken away or respelt, but not with one put for another.
pub fn is_same_question(old: &str, new: &str) -> bool {
    let is_alike = |one: &String, other: &String| {
        one == other
            || one.len().max(other.len()) >= SHORTEST_MISSPELT && is_one_slip_from(one, other)
    };
    let is_within = |part: &[String], whole: &[String]| {
        part.iter().all(|word| whole.iter().any(|other| is_alike(word, other)))
    };
    let (old, new) = (words(old), words(new));
    is_within(&old, &new) || is_within(&new, &old)
}
