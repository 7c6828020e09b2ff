//! A subroutine that runs on into another, into the main program, or off the end.

use super::findings::Findings;
use super::jumps::Map;
use super::loops::runs_on;
use super::weights::score;
use crate::basic::analysis::survey::Survey;
use crate::basic::keyword::Keyword;
use crate::basic::parser::Flow;
use crate::basic::source::Cause;
use std::collections::BTreeSet;

pub(super) fn find(map: &Map, findings: &mut Findings) {
    let (survey, end) = (map.survey, map.survey.graph.end());
    let entries: BTreeSet<usize> = (survey.statements())
        .filter_map(|(_, statement)| match statement.flow {
            Flow::Call(line) => line.map(|line| survey.graph.target(line)),
            _ => None,
        })
        .collect();
    // MERGE may bring the RETURN.
    if survey.has(Keyword::Merge) {
        return;
    }
    let step = usual_step(survey);
    for &entry in entries.iter().filter(|&&entry| !map.is_in_main_program[entry]) {
        let is_other_part = |node: &usize| entries.contains(node) || map.is_in_main_program[*node];
        let next = (entry + 1..end).find(is_other_part).unwrap_or(end);
        let Some(last) = (entry..next).rfind(|&node| !map.does_nothing(node)) else { continue };
        let leaves = matches!(map.keyword_at(last), Some(Keyword::Load | Keyword::Continue));
        if leaves || map.starts_part(next) || !runs_on(survey, entry, next) {
            continue;
        }
        let number = |node| survey.line(node).number;
        let (score, whither) = if next == end {
            let score = if map.can_return[entry] { score::POSSIBLE } else { score::PROBABLE };
            (score, "off the end of the program".into())
        } else if map.is_in_main_program[next] {
            let score = if map.can_return[entry] { score::ODD } else { score::PROBABLE };
            (score, format!("on into the main program at {}", number(next)))
        } else {
            // A subroutine may have two ways in, of which the first often sets a value for the second.
            let is_apart = number(next).saturating_sub(number(next - 1)) > step
                || (last + 1..=next).any(|node| map.keyword_at(node) == Some(Keyword::Rem));
            let only_prepares = (entry..next)
                .all(|node| map.does_nothing(node) || !survey.statement(node).assigns.is_empty());
            let score = if is_apart && !only_prepares { score::POSSIBLE } else { score::FAINT };
            (score, format!("on into the one at {}", number(next)))
        };
        let reason = format!(
            "no RETURN follows this, so the subroutine at {} runs {whither}",
            number(entry)
        );
        let place = (last, survey.statement(last).range.clone());
        findings.add(score, Cause::MissingReturn, place, reason, None);
    }
}

/// The median distance from one line's number to the next.
fn usual_step(survey: &Survey) -> u32 {
    let pairs = survey.analysis.lines.windows(2);
    let mut steps: Vec<u32> =
        pairs.map(|pair| pair[1].number.saturating_sub(pair[0].number)).collect();
    steps.sort_unstable();
    steps.get(steps.len().saturating_sub(1) / 2).copied().unwrap_or(0)
}
