//! Looks for the slip that is still valid BASIC. Each file gives suspects of one kind, with a score.

mod contexts;
mod data;
mod findings;
mod jumps;
mod names;
mod numbers;
mod weights;

use super::outline::Analysis;
use super::survey::Survey;
use crate::basic::source::{Cause, Diagnostic, Diagnostics, Severity};
use findings::Findings;
use std::cmp::Reverse;
use std::collections::HashSet;
use weights::score;

/// Beyond these, a suspect is shown only if it is a warning.
const MOST_LINES: usize = 10;

/// The likeliest first. `diagnostics` are those of a listing with no errors, and
/// its warnings take their places in the order.
pub fn suspects(analysis: &Analysis, text: &str, diagnostics: &Diagnostics) -> Vec<Diagnostic> {
    let survey = Survey::of(analysis, text);
    let mut findings = Findings { survey: &survey, found: Vec::new() };
    names::find(&mut findings);
    contexts::find(&mut findings);
    jumps::find(&mut findings);
    data::find(&mut findings);
    numbers::find(&mut findings);
    let mut found = findings.found;
    for warning in
        diagnostics.sorted().into_iter().filter(|each| each.severity == Severity::Warning)
    {
        let score = match warning.cause {
            Cause::Character | Cause::ChangedString | Cause::Escape | Cause::Joined => {
                score::POSSIBLE
            }
            _ => score::FAILS,
        };
        // A suspect in the same place knows better what was meant.
        let is_here = |(_, other): &&mut (u8, Diagnostic)| {
            warning.span.contains(&other.span.start) && other.cause == warning.cause
        };
        match found.iter_mut().find(is_here) {
            Some(same) => {
                same.0 = same.0.max(score);
                same.1.severity = Severity::Warning;
            }
            None => found.push((score, warning.clone())),
        }
    }
    found.sort_by_key(|(score, each)| (Reverse(*score), each.span.start));
    let (mut lines, mut places) = (HashSet::new(), HashSet::new());
    let is_shown = |(score, each): &(u8, Diagnostic)| {
        let is_new = lines.insert(each.line_number);
        let is_other_slip = *score >= score::PROBABLE && places.insert(each.span.start);
        each.severity == Severity::Warning || (is_new || is_other_slip) && lines.len() <= MOST_LINES
    };
    found.into_iter().filter(is_shown).map(|(_, each)| each).collect()
}
