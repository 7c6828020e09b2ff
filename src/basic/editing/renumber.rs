//! New numbers for the lines, and for all that names them.

use crate::basic::analysis::{Analysis, ParsedLine};
use crate::basic::parser::Operand;
use crate::basic::program::LAST_LINE_NUMBER;
use crate::basic::source::{Cause, Diagnostic, Diagnostics, Edit, Severity, Source, Span};
use crate::basic::text::{Start, span_of};
use crate::basic::tokenizer::{Options, Tokenized, tokenize};

#[derive(Clone, Copy)]
pub struct Renumbering {
    pub first: u16,
    pub step: u16,
    /// A calculated jump gets a warning, and not an error.
    pub leaves_calculated_jumps: bool,
}

impl Default for Renumbering {
    fn default() -> Self {
        Self { first: 10, step: 10, leaves_calculated_jumps: false }
    }
}

struct Plan<'a> {
    text: &'a str,
    old: Vec<u32>,
    new: Vec<u32>,
    edits: Vec<Edit>,
    problems: Diagnostics,
}

/// The edits, in order, for a listing with no errors. They hold only if the messages have no error.
pub fn renumber(
    tokenized: &Tokenized,
    options: Options,
    renumbering: Renumbering,
) -> (Vec<Edit>, Diagnostics) {
    let (source, analysis) = (&tokenized.listing.source, &tokenized.listing.analysis);
    let Renumbering { first, step, leaves_calculated_jumps } = renumbering;
    let old: Vec<u32> = analysis.lines.iter().map(|line| line.number).collect();
    let new =
        (0..old.len() as u32).map(|index| u32::from(first) + index * u32::from(step)).collect();
    let (edits, problems) = Default::default();
    let mut plan = Plan { text: source.text(), old, new, edits, problems };
    if let Some(obstacle) = plan.obstacle(analysis) {
        plan.problems.push(obstacle);
    } else if plan.old != plan.new {
        let severity = if leaves_calculated_jumps { Severity::Warning } else { Severity::Error };
        for line in &analysis.lines {
            plan.change(line.head.clone(), line.number);
            let operands = line.parsed.statements.iter().flat_map(|statement| &statement.operands);
            operands
                .filter(|each| each.names_line())
                .for_each(|each| plan.follow(line, each, severity));
        }
        if let Some(Start::Line(line, span)) = &analysis.start {
            plan.change(span.clone(), (*line).into());
        }
        plan.edits.sort_by_key(|edit| edit.span.start);
        plan.verify(source, analysis, options);
    }
    (plan.edits, plan.problems)
}

impl Plan<'_> {
    fn obstacle(&self, analysis: &Analysis) -> Option<Diagnostic> {
        let lines = analysis.lines.iter().zip(&self.new).enumerate();
        lines.into_iter().find_map(|(index, (line, &new))| {
            let reason = if line.bytes.is_some() {
                "these bytes may hold lines, which cannot be renumbered".into()
            } else if self.text[line.head.clone()].trim().parse() != Ok(line.number) {
                "this line has no number to change".into()
            } else if index > 0 && self.old[index - 1] >= line.number {
                "this line is kept out of order, so it is not clear where jumps go".into()
            } else if new > LAST_LINE_NUMBER.into() {
                format!("this line would be {new}, and the last can be {LAST_LINE_NUMBER}; use a smaller step")
            } else {
                return None;
            };
            Some(Diagnostic::error(Cause::LineNumber, line.head.clone(), reason))
        })
    }

    /// A jump goes to the first line from its number on, and one past the end stays past it.
    fn renumbered(&self, number: u32) -> u32 {
        let past_end = self.new.last().map_or(0, |last| last + 1);
        match self.new.get(self.old.partition_point(|&old| old < number)) {
            _ if number == 0 && self.old[0] > 0 => 0,
            Some(&new) => new,
            None if number >= past_end => number,
            None => past_end.max(LAST_LINE_NUMBER.into()),
        }
    }

    fn change(&mut self, span: Span, number: u32) {
        if self.renumbered(number) != number {
            self.edits.push(Edit { span, text: self.renumbered(number).to_string() });
        }
    }

    fn follow(&mut self, line: &ParsedLine, operand: &Operand, severity: Severity) {
        let span = span_of(&line.units, operand.range.clone());
        let written = &self.text[span.clone()];
        // Brackets, or VAL and its quotes, may stand about the digits.
        let is_wrapping = |each: char| !each.is_ascii_digit() && !"@#\\{.".contains(each);
        let (from_digits, digits) =
            (written.trim_start_matches(is_wrapping), written.trim_matches(is_wrapping));
        match operand.constant {
            Some(_) if digits.starts_with('@') => {}
            Some(value) if digits.parse() == Ok(value) => {
                let start = span.end - from_digits.len();
                self.change(start..start + digits.len(), value.round() as u32);
            }
            Some(value) if self.renumbered(value.round() as u32) == value.round() as u32 => {}
            _ => {
                let message = format!("`{written}` is calculated, so new numbers would break it");
                let problem = Diagnostic::new(severity, Cause::CalculatedJump, span, message);
                let hint =
                    "write the line's number or a label, or give --force and correct it yourself";
                self.problems.push(problem.hint(hint).in_line(line.number));
            }
        }
    }

    /// Other numbers can change how a page is read: a line that was replaced comes back, or wrapping is lost.
    fn verify(&mut self, source: &Source, analysis: &Analysis, options: Options) {
        let text = Source::new("", self.text).edited(self.text, &self.edits);
        let again = tokenize(&Source::new(&source.name, &text), options);
        let without_digits = |line: &ParsedLine| -> Vec<u8> {
            line.units.iter().map(|unit| unit.byte).filter(|byte| !byte.is_ascii_digit()).collect()
        };
        let lines = &again.listing.analysis.lines;
        let is_same = |index: usize| {
            lines.get(index).is_some_and(|line| {
                line.number == self.new[index]
                    && without_digits(line) == without_digits(&analysis.lines[index])
            })
        };
        let changed = (0..self.new.len()).find(|&index| !is_same(index));
        if changed.is_some() || lines.len() != self.new.len() || !again.is_valid() {
            let head = analysis.lines[changed.unwrap_or(0)].head.clone();
            let message = "with new numbers, this would not be the same program";
            let hint = "remove any line that another replaces, join wrapped lines, and see that it still fits";
            self.problems.push(Diagnostic::error(Cause::LineNumber, head, message).hint(hint));
        }
    }
}
