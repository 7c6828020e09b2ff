//! Gives every line its number, and puts those numbers in the place of labels.

use super::layout::{Content, TextLine};
use super::notation::Notation;
use super::shape::Progress;
use super::units::{Unit, span_of};
use crate::basic::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::basic::tokenizer::Numbering;
use std::collections::HashMap;

/// Four times what zmakebas allows.
const LONGEST_LABEL: usize = 64;

pub(in crate::basic) struct NumberedLine {
    pub number: u32,
    pub head: Span,
    pub content: Content,
}

#[derive(Clone, Debug, Default)]
pub(in crate::basic) struct Labels(HashMap<String, u32>);

/// A label alone on its line names the next line.
pub(in crate::basic) fn number_lines(
    text: &str,
    lines: Vec<TextLine>,
    numbering: Option<Numbering>,
    diagnostics: &mut Diagnostics,
) -> (Vec<NumberedLine>, Labels) {
    let (mut next, mut step) =
        numbering.map_or((0, 0), |numbering| (numbering.first.into(), numbering.step.into()));
    let (mut numbered, mut labels, mut waiting) = (Vec::new(), Labels::default(), Vec::new());
    let mut define = |waiting: &mut Vec<Span>, number: u32| {
        for span in waiting.drain(..) {
            if labels.0.insert(text[span.clone()].into(), number).is_some() {
                let message = format!("the label @{} is defined twice", &text[span.clone()]);
                diagnostics
                    .push(Diagnostic::error(span, message).hint("give one of them another name"));
            }
        }
    };
    for TextLine { head, number, step: new_step, label, content } in lines {
        (next, step) = (number.unwrap_or(next), new_step.unwrap_or(step));
        waiting.extend(label);
        let is_empty = matches!(&content, Content::Basic(pieces) if pieces.iter().all(|piece| text[piece.span.clone()].trim().is_empty()));
        if !is_empty || numbering.is_none() {
            define(&mut waiting, next);
            numbered.push(NumberedLine { number: next, head, content });
            next = next.saturating_add(step);
        }
    }
    define(&mut waiting, next);
    (numbered, labels)
}

impl Labels {
    pub fn line_of(&self, name: &str) -> Option<u32> {
        self.0.get(name).copied()
    }

    /// In a string, only a label that exists is one. Comments are left alone.
    pub fn substitute(
        &self,
        units: Vec<Unit>,
        notation: Notation,
        problems: &mut Vec<Diagnostic>,
    ) -> Vec<Unit> {
        if !units.iter().any(|unit| unit.is_plain(b'@')) {
            return units;
        }
        let (mut result, mut progress, mut at) = (Vec::new(), Progress::default(), 0);
        while let Some(&unit) = units.get(at) {
            progress.take(unit.byte);
            at += 1;
            let is_text =
                progress.in_comment || progress.in_string && notation == Notation::ZmakebasPlus;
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
            let is_word_character = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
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
