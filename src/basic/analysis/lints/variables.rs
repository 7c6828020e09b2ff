//! Variables that are read before they can have a value.

use crate::basic::analysis::corrections::Corrections;
use crate::basic::analysis::dialects;
use crate::basic::analysis::survey::{Access, Occurrence, Survey};
use crate::basic::keyword::Keyword;
use crate::basic::parser::Variable;
use crate::basic::source::{Cause, Diagnostic, Severity};

/// Each further one would cost a look at every name, and says no more.
const MOST_CORRECTED: usize = 50;

/// The first such read of each variable, and whether any statement gives it a first value.
pub(in crate::basic::analysis) fn early_reads<'a>(
    survey: &'a Survey,
) -> Vec<(&'a Occurrence, bool)> {
    let is_first_value = |each: &Occurrence| each.access == Access::Write;
    let can_be_set = survey.arrivals(&survey.forward, is_first_value, |_| false);
    let mut set_at = vec![Vec::new(); survey.variables.len()];
    for each in survey.occurrences.iter().filter(|each| is_first_value(each)) {
        set_at[each.variable].push(each.node);
    }
    let mut is_excused: Vec<bool> =
        survey.variables.iter().map(|each| survey.analysis.saved.is_assigned(each)).collect();
    let mut reads = Vec::new();
    for (each, can_be_set) in survey.occurrences.iter().zip(can_be_set) {
        let writes = &set_at[each.variable];
        // READ and INPUT may use an item that they have just taken.
        let takes_items =
            matches!(survey.statement(each.node).keyword, Some(Keyword::Read | Keyword::Input));
        let is_early = match each.access {
            Access::Read | Access::ReadInFunction if writes.is_empty() => true,
            Access::Read => {
                survey.is_reached[each.node]
                    && !can_be_set
                    && !(takes_items && writes.binary_search(&each.node).is_ok())
            }
            _ => false,
        };
        if is_early && !std::mem::replace(&mut is_excused[each.variable], true) {
            reads.push((each, !writes.is_empty()));
        }
    }
    reads
}

pub(super) fn unset(survey: &Survey, corrections: Option<&Corrections>) -> Vec<Diagnostic> {
    let names = &survey.analysis.names;
    let assigned: Vec<&Variable> =
        survey.variables.iter().filter(|each| names.is_assigned(each)).collect();
    let warning = |(index, (read, is_set_later)): (usize, (&Occurrence, bool))| {
        let variable = &survey.variables[read.variable];
        let message = match is_set_later || names.is_assigned(variable) {
            true => format!("the variable {variable} is read before it is given a value"),
            false => format!("the variable {variable} is never given a value"),
        };
        let hint = match variable {
            Variable::Array(_) => "an array needs DIM first, or the program stops with report 2",
            _ => dialects::function_hint(&variable.to_string())
                .unwrap_or("reading it stops the program with report 2, Variable not found"),
        };
        let is_stranger = index < MOST_CORRECTED && !names.is_assigned(variable);
        let meaning = corrections.filter(|_| is_stranger).and_then(|corrections| {
            let mut meanings = survey.likely_meanings(read, &assigned).into_iter();
            meanings.find(|text| corrections.is_safe(&read.place(), text))
        });
        survey
            .say(Severity::Warning, Cause::UnsetVariable, read.place(), message)
            .hint(hint)
            .meaning(meaning)
    };
    early_reads(survey).into_iter().enumerate().map(warning).collect()
}
