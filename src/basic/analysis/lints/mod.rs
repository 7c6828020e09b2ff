//! Warnings about statements that the ROM accepts, but that must stop with a report if they run.

mod control;
mod hardware;
mod values;
pub(super) mod variables;

use super::corrections::{Corrections, QUICK};
use super::outline::Analysis;
use super::survey::Survey;
use crate::basic::keyword::Keyword;
use crate::basic::source::Diagnostic;

pub fn warnings(analysis: &Analysis, text: &str) -> Vec<Diagnostic> {
    let survey = Survey::of(analysis, text);
    find(&survey, Some(&Corrections::new(&survey, |survey, _| faults(survey), QUICK)))
}

/// The warnings, without their corrections.
pub(super) fn faults(survey: &Survey) -> Vec<Diagnostic> {
    find(survey, None)
}

fn find(survey: &Survey, corrections: Option<&Corrections>) -> Vec<Diagnostic> {
    let mut warnings = values::out_of_range(survey);
    warnings.extend(hardware::wrong_notes(survey));
    warnings.extend(hardware::lost_graphics(survey));
    warnings.extend(hardware::disk_calls(survey));
    // MERGE may bring any variables and lines.
    if !survey.has(Keyword::Merge) {
        warnings.extend(variables::unset(survey, corrections));
        warnings.extend(values::wrong_subscripts(survey));
        warnings.extend(control::wrong_calls(survey));
        warnings.extend(control::missing_partners(survey));
    }
    warnings
}
