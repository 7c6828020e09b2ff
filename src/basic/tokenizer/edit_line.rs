//! Turns a parsed line into the bytes that the ROM checks, and then into those that it stores.

use super::judge::{Insertion, Judge};
use super::options::Numbers;
use crate::basic::charset::{NUMBER, parameter_count};
use crate::basic::keyword::Keyword;
use crate::basic::number::{self, Number};
use crate::basic::parser::{Kind, Mark};
use crate::basic::text::Unit;

/// A place where five hidden bytes belong.
struct Slot {
    /// How many typed bytes come before it.
    position: usize,
    /// The literal as the ROM reads it; nothing for a parameter.
    literal: Vec<u8>,
    stated: Option<Number>,
    /// Digits that are stored, but that the ROM must not see.
    unchecked_digits: Vec<u8>,
}

/// A line as a typist would have it before pressing ENTER.
#[derive(Default)]
pub struct EditLine {
    pub bytes: Vec<u8>,
    /// The unit behind each byte.
    origins: Vec<usize>,
    slots: Vec<Slot>,
    /// The positions of the Timex's keywords.
    timex_keywords: Vec<usize>,
}

impl EditLine {
    /// `in_strings` are the keywords inside the line's strings.
    pub fn new(units: &[Unit], marks: &[Mark], in_strings: &[Mark]) -> Self {
        let mut line = Self::default();
        let mut in_strings = in_strings.iter().peekable();
        let mut at = 0;
        for mark in marks {
            let range = mark.range.clone();
            line.add_code(units, at..range.start);
            at = range.end;
            let start = line.bytes.len();
            match mark.kind {
                Kind::Keyword(keyword) => {
                    line.timex_keywords
                        .extend(Keyword::OF_TIMEX.contains(&keyword).then_some(start));
                    line.push(keyword.code(), range.start)
                }
                Kind::Text | Kind::Comment => {
                    if mark.kind == Kind::Text && line.bytes.last() == Some(&b'"') {
                        // Two strings in a row must not become one with a quote in it.
                        line.push(b' ', range.start);
                    }
                    let mut at = range.start;
                    while at < range.end {
                        let keyword = in_strings.next_if(|keyword| keyword.range.start == at);
                        let code = keyword.and_then(|mark| {
                            if let Kind::Keyword(keyword) = mark.kind {
                                Some(keyword.code())
                            } else {
                                None
                            }
                        });
                        line.push(code.unwrap_or(units[at].byte), at);
                        at = keyword.map_or(at + 1, |keyword| keyword.range.end);
                    }
                }
                Kind::Name => line.add_code(units, range),
                Kind::Decimal => {
                    if line.slots.last().is_some_and(|slot| slot.position == start) {
                        // Two numbers in a row must not become one.
                        line.push(b' ', range.start);
                    }
                    let start = line.bytes.len();
                    line.add_code(units, range);
                    line.add_slot(start);
                }
                Kind::OtherBase(value) => {
                    value.to_string().bytes().for_each(|digit| line.push(digit, range.start));
                    line.add_slot(start);
                }
                Kind::Binary => {
                    line.add_code(units, range);
                    line.add_slot(start - 1);
                }
                Kind::HexAfterBin(value) => {
                    let slot = line.add_slot(start - 1);
                    slot.unchecked_digits = units[range].iter().map(|unit| unit.byte).collect();
                    slot.stated = Number::nearest(value.into());
                }
                Kind::Parameter => drop(line.add_slot(start)),
                Kind::Hidden => {
                    if let Some(slot) = line.slots.last_mut() {
                        slot.position = start;
                        slot.stated = Some(Number(std::array::from_fn(|index| {
                            units[range.start + 1 + index].byte
                        })));
                    }
                }
            }
        }
        line.add_code(units, at..units.len());
        line
    }

    fn push(&mut self, byte: u8, origin: usize) {
        self.bytes.push(byte);
        self.origins.push(origin);
    }

    /// Spaces are dropped, unless they are escaped or are a control code's parameter.
    fn add_code(&mut self, units: &[Unit], range: std::ops::Range<usize>) {
        let mut parameters = 0;
        for at in range {
            if parameters > 0 || !units[at].is_plain(b' ') {
                self.push(units[at].byte, at);
            }
            parameters =
                if parameters > 0 { parameters - 1 } else { parameter_count(units[at].byte) };
        }
    }

    fn add_slot(&mut self, literal_start: usize) -> &mut Slot {
        let literal = self.bytes[literal_start..].into();
        self.slots.push_mut(Slot {
            position: self.bytes.len(),
            literal,
            stated: None,
            unchecked_digits: Vec::new(),
        })
    }

    pub fn is_timex(&self) -> bool {
        !self.timex_keywords.is_empty()
    }

    /// The bytes with a stand-in for each Timex keyword, so that a Spectrum's ROM can check the rest.
    pub fn for_spectrum(&self) -> Vec<u8> {
        let mut bytes = self.bytes.clone();
        for &at in &self.timex_keywords {
            if bytes[at..].starts_with(&[Keyword::Reset.code(), b'*']) {
                bytes[at + 1] = b' ';
            }
            bytes[at] = match Keyword::of_timex(bytes[at]) {
                Some(Keyword::OnErr) => b' ',
                Some(Keyword::Stick) => Keyword::Point.code(),
                Some(Keyword::Free) => Keyword::Pi.code(),
                _ => Keyword::Print.code(),
            };
        }
        bytes
    }

    /// The unit at a position that the ROM gave.
    pub fn origin(&self, position: usize) -> Option<usize> {
        self.origins.get(position).copied()
    }

    pub fn stored_length(&self) -> usize {
        self.bytes.len()
            + self
                .slots
                .iter()
                .map(|slot| 1 + number::SIZE + slot.unchecked_digits.len())
                .sum::<usize>()
    }

    /// For a line that the ROM has not accepted: the ROM still converts each number by itself.
    pub fn unchecked_insertions(&self, judge: &mut Judge) -> Vec<Insertion> {
        let mut value = |slot: &Slot| judge.number(&slot.literal).unwrap_or_default();
        self.slots.iter().map(|slot| (slot.position, value(slot))).collect()
    }

    /// The line with the ROM's hidden numbers, except where the text or `numbers` says otherwise.
    pub fn stored(&self, insertions: &[Insertion], numbers: Numbers) -> Vec<u8> {
        let mut stored = Vec::with_capacity(self.stored_length());
        let mut slots = self.slots.iter().peekable();
        let mut copied = 0;
        for &(position, from_rom) in insertions {
            // The ROM puts the bytes after any spaces and control codes that follow the digits.
            let slot =
                std::iter::from_fn(|| slots.next_if(|slot| slot.position <= position)).last();
            let end = slot
                .filter(|slot| slot.stated.is_some())
                .map_or(position, |slot| slot.position)
                .max(copied);
            stored.extend(&self.bytes[copied..end]);
            copied = end;
            let is_decimal = |slot: &&Slot| slot.literal.first() != Some(&Keyword::Bin.code());
            let exact = slot
                .filter(|_| numbers == Numbers::Exact)
                .filter(is_decimal)
                .and_then(|slot| Number::exact(&slot.literal));
            stored.extend(slot.iter().flat_map(|slot| &slot.unchecked_digits));
            stored.push(NUMBER);
            stored.extend(slot.and_then(|slot| slot.stated).or(exact).unwrap_or(from_rom).0);
        }
        stored.extend(&self.bytes[copied..]);
        stored
    }
}
