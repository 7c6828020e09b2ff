//! Gives every line its number, and puts those numbers in the place of labels.

use super::directives::Directives;
use super::notation::Notation;
use super::page::TextLine;
use super::progress::Progress;
use super::unit::{Unit, span_of};
use super::units::units;
use crate::basic::source::{Cause, Diagnostic, Diagnostics, LISTING_LIMIT, Span};
use std::collections::HashMap;

/// Four times what zmakebas allows.
const LONGEST_LABEL: usize = 64;
/// Of the text that a `#define` stands for.
const LONGEST_DEFINITION: usize = 255;

/// How lines are numbered in a listing that gives them no numbers.
#[derive(Clone, Copy, Debug)]
pub struct Numbering {
    pub first: u16,
    pub step: u16,
}

/// The names that stand for something else: `@label` for a line, and `#NAME` for a `#define`.
#[derive(Clone, Debug, Default)]
pub struct Labels {
    /// Each with where its name is defined.
    lines: HashMap<String, (u32, Span)>,
    definitions: HashMap<String, Vec<Unit>>,
}

/// A label alone on its line names the next line.
pub fn number_lines(
    text: &str,
    lines: Vec<TextLine>,
    numbering: Option<Numbering>,
    directives: &Directives,
    diagnostics: &mut Diagnostics,
) -> (Vec<(u32, TextLine)>, Labels) {
    let (mut next, mut step) =
        numbering.map_or((0, 0), |numbering| (numbering.first.into(), numbering.step.into()));
    let (mut numbered, mut labels, mut waiting) = (Vec::new(), Labels::default(), Vec::new());
    let mut define = |waiting: &mut Vec<Span>, number: u32| {
        for span in waiting.drain(..) {
            if labels.lines.insert(text[span.clone()].into(), (number, span.clone())).is_some() {
                let message = format!("the label @{} is defined twice", &text[span.clone()]);
                diagnostics.push(
                    Diagnostic::error(Cause::Label, span, message)
                        .hint("give one of them another name"),
                );
            }
        }
    };
    let mut autolines = directives.autolines.iter().peekable();
    for line in lines {
        while let Some(&(_, first, new_step)) =
            autolines.next_if(|(place, ..)| *place < line.head.start)
        {
            (next, step) = (first.into(), new_step.into());
        }
        (next, step) = (line.number.unwrap_or(next), line.step.unwrap_or(step));
        waiting.extend(line.label.clone());
        let is_empty = line.pieces.iter().all(|piece| text[piece.span.clone()].trim().is_empty());
        if !is_empty || numbering.is_none() {
            define(&mut waiting, next);
            numbered.push((next, line));
            next = next.saturating_add(step);
        }
    }
    define(&mut waiting, next);
    for (name, value) in &directives.definitions {
        let mut problems = Vec::new();
        if value.span.len() > LONGEST_DEFINITION {
            let message =
                format!("this is longer than the limit of {LONGEST_DEFINITION} characters");
            problems.push(Diagnostic::error(Cause::TooBig, value.span.clone(), message));
        } else {
            let value = units(text, std::slice::from_ref(value), Notation::Zmakebas, &mut problems);
            labels.definitions.insert(name.clone(), value);
        }
        diagnostics.extend(problems);
    }
    (numbered, labels)
}

fn is_word_character(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_'
}

impl Labels {
    pub fn line_of(&self, name: &str) -> Option<u32> {
        self.lines.get(name).map(|(line, _)| *line)
    }

    /// Each name, with its line and where it is defined.
    pub fn all(&self) -> impl Iterator<Item = (&str, u32, Span)> {
        self.lines.iter().map(|(name, (line, span))| (name.as_str(), *line, span.clone()))
    }

    /// The length of the defined name that `units` start with, and what it stands for.
    fn definition_at(&self, units: &[Unit]) -> Option<(usize, &[Unit])> {
        let bytes = units.iter().map(|unit| unit.byte).take(LONGEST_LABEL);
        let name: String = bytes.take_while(is_word_character).map(char::from).collect();
        Some((name.len(), self.definitions.get(&name)?))
    }

    /// In a string, only a label that exists is one. Comments are left alone.
    pub fn substitute(
        &self,
        units: Vec<Unit>,
        notation: Notation,
        problems: &mut Vec<Diagnostic>,
    ) -> Vec<Unit> {
        let is_special = |unit: &Unit| {
            unit.is_plain(b'@') || unit.is_plain(b'#') && !self.definitions.is_empty()
        };
        if !units.iter().any(is_special) {
            return units;
        }
        let (mut result, mut progress, mut at) = (Vec::new(), Progress::default(), 0);
        while let Some(&unit) = units.get(at) {
            progress.take(unit.byte);
            at += 1;
            let is_code = !progress.in_comment && !progress.in_string;
            if unit.is_plain(b'#')
                && is_code
                && result.len() < LISTING_LIMIT
                && let Some((length, value)) = self.definition_at(&units[at..])
            {
                let span = span_of(&units, at - 1..at + length);
                result.extend(
                    value.iter().map(|unit| Unit::new(unit.byte, unit.escaped, span.clone())),
                );
                at += length;
                continue;
            }
            let is_text = progress.in_comment
                || progress.in_string
                    && (notation == Notation::ZmakebasPlus || notation == Notation::Skoolkit);
            if !unit.is_plain(b'@') || is_text {
                result.push(unit);
                continue;
            }
            let is_in_name =
                |unit: &&Unit| unit.byte.is_ascii_graphic() && !b":\"@".contains(&unit.byte);
            let run: String = units[at..]
                .iter()
                .take(LONGEST_LABEL)
                .take_while(is_in_name)
                .map(|unit| char::from(unit.byte))
                .collect();

            let ends = (1..=run.len())
                .rev()
                .filter(|&end| !run.as_bytes().get(end).is_some_and(is_word_character));
            let is_address =
                progress.in_string && at >= 2 && units[at - 2].byte.is_ascii_alphanumeric();
            match ends
                .filter(|_| !is_address)
                .find_map(|end| Some((end, self.line_of(&run[..end])?)))
            {
                Some((length, number)) => {
                    let span = span_of(&units, at - 1..at + length);
                    if progress.in_string {
                        let message = format!(
                            "the label @{} becomes {number} in this string, as with zmakebas",
                            &run[..length]
                        );
                        let warning =
                            Diagnostic::warning(Cause::ChangedString, span.clone(), message);
                        problems.push(warning.hint("write \\@ to keep it as text"));
                    }
                    result.extend(
                        number
                            .to_string()
                            .bytes()
                            .map(|digit| Unit::new(digit, false, span.clone())),
                    );
                    at += length;
                }
                None if progress.in_string
                    || !run.as_bytes().first().is_some_and(is_word_character) =>
                {
                    result.push(unit)
                }
                None => {
                    let length = run.bytes().take_while(is_word_character).count();
                    let span = span_of(&units, at - 1..at + length);
                    let error = Diagnostic::error(
                        Cause::Label,
                        span.clone(),
                        format!("no line has the label @{}", &run[..length]),
                    );
                    problems.push(
                        error.hint("define it as @name: at the start of a line; capitals count"),
                    );
                    result.push(Unit::new(b'0', false, span));
                    at += length;
                }
            }
        }
        result
    }
}
