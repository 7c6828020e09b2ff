//! New numbers for the lines, and for all that names them.

use super::document::Document;
use crate::basic::analysis::Analysis;
use crate::basic::analysis::dependence::{Change, Stored};
use crate::basic::program::LAST_LINE_NUMBER;
use crate::basic::source::{Cause, Diagnostic, Diagnostics, Edit, Severity, Span};
use crate::basic::text::Start;

#[derive(Clone, Copy)]
pub struct Renumbering {
    pub first: u16,
    pub step: u16,
    /// What cannot be shown to be safe gets a warning and is left as it is. Otherwise it is an error.
    pub is_forced: bool,
}

impl Default for Renumbering {
    fn default() -> Self {
        Self { first: 10, step: 10, is_forced: false }
    }
}

struct Plan<'a> {
    text: &'a str,
    old: Vec<u32>,
    new: Vec<u32>,
    /// With MERGE, a line that is missing may come later.
    merges: bool,
    /// Of what cannot be shown to be safe.
    severity: Severity,
    edits: Vec<Edit>,
    problems: Diagnostics,
}

impl Document {
    /// The edits, in order. They hold only if the messages have no error.
    pub fn renumber(&self, renumbering: Renumbering) -> (Vec<Edit>, Diagnostics) {
        let (analysis, Renumbering { first, step, is_forced }) = (self.analysis(), renumbering);
        let old: Vec<u32> = analysis.lines.iter().map(|line| line.number).collect();
        let new = (0..old.len() as u32)
            .map(|index| u32::from(first).saturating_add(index.saturating_mul(step.into())))
            .collect();
        let severity = if is_forced { Severity::Warning } else { Severity::Error };
        let (edits, problems, merges) = Default::default();
        let mut plan = Plan { text: self.text(), old, new, merges, severity, edits, problems };
        if let Some(obstacle) = self.obstacle().or_else(|| plan.obstacle(analysis)) {
            plan.problems.push(obstacle);
        } else if plan.old != plan.new {
            plan.carry_out(self);
        }
        (plan.edits, plan.problems)
    }
}

impl Plan<'_> {
    fn carry_out(&mut self, document: &Document) {
        let (analysis, dependence) = (document.analysis(), document.dependence());
        let statements = dependence.statements();
        self.merges = dependence.merges();
        analysis.lines.iter().for_each(|line| self.change(line.head.clone(), line.number));
        statements.iter().for_each(|statement| self.follow(statement));
        if let Some(Start::Line(line, span)) = &analysis.start {
            self.change(span.clone(), (*line).into());
        }
        self.edits.sort_by_key(|edit| edit.span.start);
        let after = document.edited(&self.edits);
        self.verify(document, &statements, &after);
        for each in
            dependence.objections(Change::LineNumbers, after.tokenized.listing.program.size())
        {
            self.doubt(
                each.line,
                each.span,
                each.reason,
                "give --force if you know that this does not matter",
            );
        }
    }

    fn doubt(&mut self, line: u32, span: Span, message: String, hint: &str) {
        let problem = Diagnostic::new(self.severity, Cause::CalculatedJump, span, message);
        self.problems.push(problem.hint(hint).in_line(line));
    }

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
            _ if self.merges && self.old.binary_search(&number).is_err() => number,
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

    /// The line that ON ERR GO TO names, if there is none. It must still be missing afterwards.
    fn missing_line(&self, statement: &Stored) -> Option<u32> {
        let number = statement.target.as_ref()?.1?;
        (statement.needs_exact_line && self.old.binary_search(&number).is_err()).then_some(number)
    }

    fn follow(&mut self, statement: &Stored) {
        let Some((span, number)) = statement.target.clone() else { return };
        if let Some(number) = self.missing_line(statement) {
            if self.new.binary_search(&number).is_ok() {
                let message = format!(
                    "ON ERR GO TO names line {number}, which does not exist now and would with new numbers"
                );
                self.doubt(statement.line, span, message, "name the line that is meant");
            }
            return;
        }
        let written = &self.text[span.clone()];
        // Brackets, or VAL and its quotes, stay about a plain number.
        let is_wrapping = |each: char| "()\" VALval".contains(each);
        let (from_digits, digits) =
            (written.trim_start_matches(is_wrapping), written.trim_matches(is_wrapping));
        match number {
            // A label follows its line, and `verify` sees whether that is enough.
            Some(number) if written.contains('@') || self.renumbered(number) == number => {}
            Some(number)
                if digits.parse::<f64>().is_ok_and(|value| value.round() == number.into()) =>
            {
                let start = span.end - from_digits.len();
                self.change(start..start + digits.len(), number);
            }
            // An escape or a #define would be lost.
            Some(number) if !written.contains(['#', '\\', '{', '\n']) => self.change(span, number),
            _ => {
                let message = format!("`{written}` is calculated, so new numbers would break it");
                let hint =
                    "write the line's number or a label, or give --force and correct it yourself";
                self.doubt(statement.line, span, message, hint);
            }
        }
    }

    /// Other numbers can change how a page is read: a line that was replaced comes back, or wrapping is lost.
    fn verify(&mut self, before: &Document, statements: &[Stored], after: &Document) {
        let (old, new) = (&before.tokenized.listing.program, &after.tokenized.listing.program);
        let landing = |lines: &[u32], number: u32| lines.partition_point(|&line| line < number);
        let is_followed = |plan: &Self, old: Option<u32>, new: Option<u32>| {
            plan.merges
                || old.map(|old| landing(&plan.old, old)) == new.map(|new| landing(&plan.new, new))
        };
        let is_alike = after.tokenized.is_valid()
            && after.analysis().lines.iter().map(|line| line.number).eq(self.new.iter().copied())
            && old.variables == new.variables
            && is_followed(self, old.autostart.map(u32::from), new.autostart.map(u32::from));
        let dependence = is_alike.then(|| after.dependence());
        let again = dependence.as_ref().map_or(Vec::new(), |each| each.statements());
        let mut changed = (!is_alike || again.len() != statements.len())
            .then(|| before.analysis().lines[0].head.clone());
        for (old, new) in statements.iter().zip(&again) {
            let [old_target, new_target] =
                [old, new].map(|each| each.target.as_ref().and_then(|(_, number)| *number));
            let written = &self.text[old.span.clone()];
            let is_left = self.missing_line(old).is_some()
                || old.target.as_ref().is_some_and(|(span, _)| {
                    self.text[span.clone()].contains(['#', '\\', '{', '\n'])
                });
            let is_same = old.bytes == new.bytes && self.renumbered(old.line) == new.line;
            if is_same
                && (is_followed(self, old_target, new_target) || is_left && !written.contains('@'))
            {
                continue;
            } else if written.contains('@') {
                let message = "a label is used here as a number, which would change".into();
                self.doubt(
                    old.line,
                    old.span.clone(),
                    message,
                    "give --force if that is what you want",
                );
            } else {
                changed.get_or_insert(old.span.clone());
            }
        }
        if let Some(span) = changed {
            let message = "with new numbers, this would not be the same program";
            let hint = "remove any line that another replaces, join wrapped lines, and see that it still fits";
            self.problems.push(Diagnostic::error(Cause::LineNumber, span, message).hint(hint));
        }
    }
}
