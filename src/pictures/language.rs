//! How likely each character is to come next, from a sample of BASIC and from the listing itself.
//!
//! All digits count as one, so that nothing but its shape decides which a digit is.

use super::rows::NOTHING;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

const SAMPLE: &str = include_str!("sample.txt");
/// How many characters before the next are looked at.
const MEMORY: usize = 3;
/// People write anything in a string, so habit counts for less there.
const TEXT_WEIGHT: f32 = 0.6;
const MOST_COST: f32 = 9.0;

/// What has come before in a line.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Context {
    last: [u8; MEMORY],
    pub is_in_string: bool,
    is_in_comment: bool,
}

fn folded(symbol: char) -> u8 {
    match symbol {
        '0'..='9' => b'0',
        ' '..='~' => symbol as u8,
        _ => u8::MAX,
    }
}

impl Context {
    pub fn then(self, symbol: char) -> Self {
        if symbol == NOTHING {
            return self;
        }
        let last = [self.last[1], self.last[2], folded(symbol)];
        let is_in_comment = self.is_in_comment || !self.is_in_string && &last == b"REM";
        Self {
            last,
            is_in_comment,
            is_in_string: !is_in_comment && self.is_in_string != (symbol == '"'),
        }
    }

    pub fn is_text(self) -> bool {
        self.is_in_string || self.is_in_comment
    }

    /// The last `length` characters and the next, which is 0 for any.
    fn key(self, length: usize, next: u8) -> u64 {
        let start = (length as u64 + 1) << 1 | u64::from(self.is_text());
        self.last[MEMORY - length..]
            .iter()
            .chain(&[next])
            .fold(start, |key, &byte| key << 8 | u64::from(byte))
    }
}

/// The keys are short and come from a fixed set, and the usual hash would take most of the time.
#[derive(Default)]
struct Multiplier(u64);

impl Hasher for Multiplier {
    fn finish(&self) -> u64 {
        self.0.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(26)
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |key, &byte| key << 8 | u64::from(byte));
    }
}

/// For each key, how often it was seen, and with how many different next characters.
pub struct Language(HashMap<u64, (i32, i32), BuildHasherDefault<Multiplier>>);

impl Language {
    pub fn new() -> Self {
        let mut language = Self(HashMap::default());
        for line in SAMPLE.lines() {
            language.count(line, 1);
            language.count(&line.to_uppercase(), 1);
        }
        language
    }

    /// Learns a line, or with -1 forgets it again.
    pub fn count(&mut self, line: &str, change: i32) {
        let mut context = Context::default();
        for symbol in line.chars().filter(|&symbol| symbol != NOTHING).chain(['\n']) {
            for length in 0..=MEMORY {
                let (count, _) = self.0.entry(context.key(length, Self::code(symbol))).or_default();
                let kinds = i32::from(*count + change > 0) - i32::from(*count > 0);
                *count += change;
                let all = self.0.entry(context.key(length, 0)).or_default();
                *all = (all.0 + change, all.1 + kinds);
            }
            context = context.then(symbol);
        }
    }

    fn code(symbol: char) -> u8 {
        if symbol == '\n' { b'\n' } else { folded(symbol) }
    }

    /// The negative logarithm of the chance, smoothed as by Witten and Bell. A line ends with `\n`.
    pub fn cost(&self, context: Context, symbol: char) -> f32 {
        if symbol == NOTHING {
            return 1.0;
        }
        let mut chance = 0.01;
        for length in 0..=MEMORY {
            let Some(&(total @ 1.., kinds)) = self.0.get(&context.key(length, 0)) else { break };
            let count =
                self.0.get(&context.key(length, Self::code(symbol))).map_or(0, |counts| counts.0);
            let spare = 2.0 * kinds as f32;
            chance = (count as f32 + spare * chance) / (total as f32 + spare);
        }
        let which_digit = if symbol.is_ascii_digit() { 1.5 } else { 0.0 };
        (which_digit - chance.ln()).min(MOST_COST)
            * if context.is_text() { TEXT_WEIGHT } else { 1.0 }
    }
}
