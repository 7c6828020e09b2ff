//! What is said of a line that the parser doubts, or that the ROM refuses.

use super::edit_line::EditLine;
use super::judge::Rejection;
use crate::basic::analysis::ParsedLine;
use crate::basic::parser::Problem;
use crate::basic::source::{Cause, Diagnostic, Edit, Severity};
use crate::basic::text::span_of;
use crate::spectrum::rom::{report, report_message};

pub(super) fn described(line: &ParsedLine, problem: &Problem, severity: Severity) -> Diagnostic {
    let diagnostic = Diagnostic::new(
        severity,
        problem.cause,
        span_of(&line.units, problem.range.clone()),
        &problem.message,
    );
    let correction = problem
        .replacements
        .first()
        .cloned()
        .map(|text| Edit { span: diagnostic.span.clone(), text });
    let hints = problem.hint.iter().cloned().collect();
    Diagnostic { hints, correction, ..diagnostic.in_line(line.number) }
}

pub(super) fn refusal(line: &ParsedLine, typed: &EditLine, rejection: &Rejection) -> Diagnostic {
    let unit = typed.origin(rejection.position).unwrap_or(line.units.len());
    let reason = report_message(rejection.report).unwrap_or_default();
    let hint = match rejection.report {
        report::NUMBER_TOO_BIG => "numbers go up to about 1.7E38, and BIN has at most 16 digits",
        _ => "--no-check keeps such a line as it is",
    };
    let error = Diagnostic::error(
        Cause::Syntax,
        span_of(&line.units, unit..unit + 1),
        format!("the Spectrum refuses this line here: {reason}"),
    );
    error.hint(hint).in_line(line.number)
}
