//! Warnings about a program that the ROM accepts, but that will almost surely stop with a report.

use super::dialects;
use super::outline::Analysis;
use crate::basic::parser::{Effect, Flow, Letters, Names, Variable, letter_bit};
use crate::basic::program::LAST_LINE_NUMBER;
use crate::basic::source::{Cause, Diagnostic};
use crate::basic::text::span_of;
use std::collections::HashSet;

/// `saved` are the variables that come with the program.
pub fn warnings(analysis: &Analysis, saved: &Names) -> Vec<Diagnostic> {
    let (mut assigned, mut loops, mut functions): (_, Letters, _) =
        (saved.clone(), 0, HashSet::new());
    for (_, statement) in analysis.statements() {
        match &statement.flow {
            Flow::Merge => return Vec::new(),
            Flow::For { letter, .. } => loops |= letter_bit(*letter),
            Flow::Define { function, .. } => {
                functions.insert(function);
                continue;
            }
            _ => {}
        }
        statement.assigns.iter().for_each(|(variable, _)| assigned.add(variable.clone(), false));
    }
    let last_line = analysis.lines.iter().map(|line| line.number).max().unwrap_or(0);

    let mut warnings = Vec::new();
    for (line, statement) in analysis.statements() {
        let mut warn = |cause, range, message: String, hint: &str| {
            warnings.push(
                Diagnostic::warning(cause, span_of(&line.units, range), message)
                    .hint(hint)
                    .in_line(line.number),
            );
        };
        let parameters = if let Flow::Define { parameters, .. } = &statement.flow {
            &parameters[..]
        } else {
            &[]
        };
        for (variable, range) in &statement.uses {
            if !assigned.is_assigned(variable) && !parameters.contains(variable) {
                let hint = match variable {
                    Variable::Array(_) => {
                        "an array needs DIM first, or the program stops with report 2"
                    }
                    _ => dialects::function_hint(&variable.to_string()).unwrap_or(
                        "reading it stops the program with report 2, Variable not found",
                    ),
                };
                warn(
                    Cause::UnsetVariable,
                    range.clone(),
                    format!("the variable {variable} is never given a value"),
                    hint,
                );
                assigned.add(variable.clone(), false);
            }
        }
        for effect in &statement.effects {
            if let Effect::Call { function, range, .. } = effect
                && functions.insert(function)
            {
                warn(
                    Cause::UndefinedFunction,
                    range.clone(),
                    format!("FN {function} has no DEF FN"),
                    "calling it stops the program with report P",
                );
            }
        }
        match statement.flow {
            Flow::Next(letter)
                if loops & letter_bit(letter) == 0
                    && !saved.is_assigned(&Variable::Number(char::from(letter).into())) =>
            {
                let message = format!("NEXT {0} has no FOR {0}", char::from(letter));
                warn(
                    Cause::NextWithoutFor,
                    statement.range.clone(),
                    message,
                    "it stops the program with report 1 or 2",
                );
            }
            // GO TO 9999 is the usual way to end a program quietly.
            Flow::Jump(Some(target)) if target == LAST_LINE_NUMBER.into() => {}
            Flow::Jump(Some(target)) | Flow::Call(Some(target)) | Flow::Run(Some(target))
                if target > last_line =>
            {
                let message = format!("this jumps to {target}, past the last line, {last_line}");
                warn(
                    Cause::MissingLine,
                    statement.range.clone(),
                    message,
                    "the program ends there; if that is meant, GO TO 9999 says so",
                );
            }
            _ => {}
        }
    }
    warnings
}
