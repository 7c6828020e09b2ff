//! Looks for the slip that is still valid BASIC. Each file gives suspects of one kind, with a score.

mod contexts;
mod data;
mod findings;
mod jumps;
mod loops;
mod mazes;
mod names;
mod numbers;
mod returns;
mod shortages;
mod weights;

use super::corrections::{Corrections, QUICK, THOROUGH};
use super::lints;
use super::outline::Analysis;
use super::survey::Survey;
use crate::basic::source::{Diagnostic, Diagnostics, Severity};
use findings::{Finding, Findings};
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::HashSet;
use weights::score;

/// Beyond these, a suspect is shown only if it is a warning.
const MOST_LINES: usize = 10;

/// How likely a suspect is to be a slip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Confidence {
    /// Working programs are full of these, so they are shown only when asked for.
    Weak,
    /// Worth a look by someone who is hunting a slip.
    Likely,
    /// Worth showing unasked, as an editor does. Every warning is.
    Sure,
}

#[derive(Clone, Debug)]
pub struct Suspect {
    pub confidence: Confidence,
    pub diagnostic: Diagnostic,
}

impl Confidence {
    fn of(finding: &Finding) -> Self {
        match finding.score {
            _ if finding.diagnostic.severity == Severity::Warning => Self::Sure,
            score::SURE.. => Self::Sure,
            score::POSSIBLE.. => Self::Likely,
            _ => Self::Weak,
        }
    }
}

/// Those of at least this confidence, the likeliest first. `diagnostics` are those of a listing with no
/// errors, and its warnings take their places in the order.
pub fn suspects(
    analysis: &Analysis,
    text: &str,
    diagnostics: &Diagnostics,
    least: Confidence,
) -> Vec<Suspect> {
    let survey = Survey::of(analysis, text);
    let effort = if least == Confidence::Sure { QUICK } else { THOROUGH };
    let corrections = Corrections::new(&survey, faults, effort);
    let mut findings = Findings::new(&survey, &corrections);
    names::find(&mut findings);
    loops::find(&mut findings);
    // It is the slowest, and is never sure.
    if least < Confidence::Sure {
        contexts::find(&mut findings);
    }
    jumps::find(&mut findings);
    data::find(&mut findings);
    mazes::find(&mut findings);
    numbers::find(&mut findings);
    let mut found = findings.found;
    add_warnings(&mut found, diagnostics);
    found.retain(|each| Confidence::of(each) >= least);
    found.sort_by_key(|each| {
        (Reverse((Confidence::of(each), each.score)), each.diagnostic.span.start)
    });
    let (mut lines, mut places, mut suspects) = (HashSet::new(), HashSet::new(), Vec::new());
    for each in found {
        let (line, place) = (each.diagnostic.line_number, each.diagnostic.span.start);
        let (confidence, is_warning) =
            (Confidence::of(&each), each.diagnostic.severity == Severity::Warning);
        let has_meanings = !each.meanings.is_empty();
        let is_news = match lines.contains(&line) {
            true => each.score >= score::PROBABLE && !places.contains(&place),
            false => lines.len() < MOST_LINES,
        };
        if (is_warning || is_news)
            && let Some(diagnostic) = each.tried(&corrections)
        {
            lines.insert(line);
            places.insert(place);
            // It was sure partly because it had a correction.
            let is_shaken = has_meanings && diagnostic.correction.is_none() && !is_warning;
            let confidence =
                if is_shaken { confidence.min(Confidence::Likely) } else { confidence };
            suspects.push(Suspect { confidence, diagnostic });
        }
    }
    suspects.retain(|each| each.confidence >= least);
    suspects.sort_by_key(|each| Reverse(each.confidence));
    suspects
}

/// All that a correction must not bring about.
fn faults(survey: &Survey, follows_read: bool) -> Vec<Diagnostic> {
    let corrections = Corrections::new(survey, faults, 0);
    let mut findings = Findings::new(survey, &corrections);
    loops::find(&mut findings);
    if follows_read {
        for shortage in shortages::find(survey, &shortages::walk(survey)) {
            shortage.report(&mut findings);
        }
    }
    let sure = findings.found.into_iter().filter(|each| each.score >= score::PROBABLE);
    sure.map(|each| each.diagnostic).chain(lints::faults(survey)).collect()
}

fn add_warnings(found: &mut Vec<Finding>, diagnostics: &Diagnostics) {
    use crate::basic::source::Cause::{ChangedString, Character, Escape, Joined};
    let mut warnings = Vec::new();
    for warning in
        diagnostics.sorted().into_iter().filter(|each| each.severity == Severity::Warning)
    {
        let is_harmless = matches!(warning.cause, Character | ChangedString | Escape | Joined);
        let score = if is_harmless { score::POSSIBLE } else { score::FAILS };
        let is_here = |other: &Finding| {
            warning.span.contains(&other.diagnostic.span.start)
                && other.diagnostic.cause == warning.cause
        };
        let mut finding = Finding::new(score, warning.clone());
        // A suspect in the same place knows better what was meant.
        if let Some(same) = found.iter().position(is_here).map(|index| found.swap_remove(index)) {
            (finding.score, finding.meanings) = (score.max(same.score), same.meanings);
            finding.diagnostic.span = same.diagnostic.span;
        }
        warnings.push(finding);
    }
    found.extend(warnings);
}
