//! A FOR and a NEXT that do not name the same variable, and a FOR with no NEXT.

use super::findings::Findings;
use super::weights::score;
use crate::basic::analysis::survey::{Access, Occurrence, Survey};
use crate::basic::parser::Flow;
use crate::basic::source::Cause;
use std::collections::HashMap;

/// With more than this, the program has its own way with loops.
const MOST_NAMED: usize = 20;

/// The variable of a FOR or of a NEXT.
#[derive(Clone, Copy)]
struct End<'a> {
    name: &'a Occurrence,
    is_for: bool,
    /// Whether a NEXT of this variable comes later in the text, before any FOR of it does.
    has_next_below: bool,
    /// The same, along some path.
    reaches_next: bool,
}

fn ends<'a>(survey: &'a Survey) -> Vec<End<'a>> {
    let is_for = |each: &Occurrence| {
        each.access == Access::Write && matches!(survey.statement(each.node).flow, Flow::For(_))
    };
    let is_next = |each: &Occurrence| each.access == Access::Next;
    let all = survey.occurrences.iter().zip(survey.arrivals(survey.backward(), is_next, is_for));
    let (mut ends, mut is_next_below) = (Vec::new(), HashMap::new());
    for (name, reaches_next) in all.rev().filter(|(each, _)| is_for(each) || is_next(each)) {
        let has_next_below = is_next_below.insert(name.variable, is_next(name)) == Some(true);
        ends.push(End { name, is_for: is_for(name), has_next_below, reaches_next });
    }
    ends.reverse();
    ends
}

/// Pairs them as the text nests them. A loop may have several NEXTs, and several loops may share one.
pub(super) fn find(findings: &mut Findings) {
    let survey = findings.survey;
    let (mut open, mut unended, limit) =
        (Vec::<End>::new(), Vec::new(), findings.found.len() + MOST_NAMED);
    let mut crossed = Vec::new();
    for end in ends(survey) {
        let is_own = |other: &End| other.name.variable == end.name.variable;
        let own = open.iter().rposition(is_own);
        if findings.found.len() >= limit || open.len() > MOST_NAMED {
            return;
        } else if end.is_for {
            open.retain(|old| !is_own(old) || is_unended(survey, old, end.name.node));
            open.push(end);
            continue;
        }
        let Some(&inner) = open.last() else { continue };
        let is_conditional =
            survey.graph.condition(end.name.node).is_some_and(|node| node > inner.name.node);
        let is_shadowing =
            open.iter().rev().skip(1).any(|outer| outer.name.variable == inner.name.variable);
        if is_own(&inner) {
            // A NEXT after THEN, or before a jump, leaves the loop to a later one.
            let is_early = is_conditional
                || !survey.graph.goes_on(survey.graph.end().min(end.name.node + 2) - 1);
            if !(end.has_next_below && is_early) {
                open.pop();
            }
        } else if own.is_none() && is_shadowing {
            mismatch(findings, inner.name, end.name, true);
            open.pop();
        } else if (own.is_none() || end.has_next_below) && is_unended(survey, &inner, end.name.node)
        {
            let reads =
                |variable: &Occurrence| is_read_between(survey, variable, inner.name, end.name);
            let is_for_wrong = own.is_none() && reads(end.name) && !reads(inner.name);
            mismatch(findings, inner.name, end.name, is_for_wrong);
            open.pop();
        } else if let Some(own) = own.filter(|_| !end.has_next_below && !is_conditional) {
            crossed.extend(inner.has_next_below.then_some((inner.name, end.name)));
            unended.extend(open.drain(own..).skip(1));
        }
    }
    let name = |each: &Occurrence| &survey.variables[each.variable];
    for (start, next) in crossed.into_iter().take(MOST_NAMED) {
        let reason = format!("this comes before NEXT {}, whose loop is inside it", name(start));
        findings.add(score::PROBABLE, Cause::NextWithoutFor, next.place(), reason, None);
    }
    for start in
        unended.into_iter().chain(open).filter(|each| !each.has_next_below).take(MOST_NAMED)
    {
        let score = if start.reaches_next { score::ODD } else { score::LOOP_WITHOUT_END };
        let reason = format!("FOR {0} has no NEXT {0} of its own", name(start.name));
        findings.add(score, Cause::ForWithoutNext, start.name.place(), reason, None);
    }
}

/// Whether a loop has no NEXT, going by the text up to `end`. A jump may lead to one that it shares.
fn is_unended(survey: &Survey, start: &End, end: usize) -> bool {
    let body = start.name.node..=end;
    let leaves = |node: usize| match survey.statement(node).flow {
        Flow::Jump(line) => line.is_none_or(|line| !body.contains(&survey.graph.target(line))),
        _ => false,
    };
    !start.reaches_next || !start.has_next_below && !body.clone().any(leaves)
}

fn is_read_between(
    survey: &Survey,
    name: &Occurrence,
    start: &Occurrence,
    end: &Occurrence,
) -> bool {
    let first = survey.occurrences.partition_point(|each| each.node <= start.node);
    let mut body = survey.occurrences[first..].iter().take_while(|each| each.node < end.node);
    body.any(|each| each.variable == name.variable && each.access == Access::Read)
}

/// One of the two is wrong, and the other is the second guess.
fn mismatch(findings: &mut Findings, start: &Occurrence, next: &Occurrence, is_for_wrong: bool) {
    let survey = findings.survey;
    let [own, other] = [start, next].map(|each| survey.variables[each.variable].to_string());
    let [for_line, next_line] = [start, next].map(|each| survey.line(each.node).number);
    let [for_score, next_score] = if is_for_wrong {
        [score::CULPRIT, score::LOST_VALUE]
    } else {
        [score::LOST_VALUE, score::CULPRIT]
    };
    let reason = format!("the loop that ends here is FOR {own}, in line {for_line}");
    findings.add(
        next_score,
        Cause::NextWithoutFor,
        next.place(),
        reason,
        [survey.in_style_of(next, &own)],
    );
    let reason = format!("this loop ends with NEXT {other}, in line {next_line}");
    findings.guess(
        for_score,
        Cause::ForWithoutNext,
        start.place(),
        reason,
        survey.in_style_of(start, &other),
    );
}
