//! A FOR and a NEXT that do not name the same variable, and a FOR with no NEXT.

use super::findings::Findings;
use super::weights::score;
use crate::basic::analysis::survey::{Access, Occurrence, Survey};
use crate::basic::keyword::Keyword;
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
    /// Whether the loop has had a NEXT that left it open.
    has_had_next: bool,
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
        ends.push(End {
            name,
            is_for: is_for(name),
            has_next_below,
            reaches_next,
            has_had_next: false,
        });
    }
    ends.reverse();
    ends
}

/// Pairs them as the text nests them. A loop may have several NEXTs, and several loops may share one.
pub(super) fn find(findings: &mut Findings) {
    let (survey, limit) = (findings.survey, findings.found.len() + MOST_NAMED);
    let (mut open, mut unended, mut crossed) = (Vec::<End>::new(), Vec::new(), Vec::new());
    let mut last_named = HashMap::new();
    for end in ends(survey) {
        let (node, is_own) =
            (end.name.node, |other: &End| other.name.variable == end.name.variable);
        let named_at = last_named.insert(end.name.variable, node);
        if findings.found.len() >= limit || open.len() > MOST_NAMED {
            return;
        } else if end.is_for {
            open.retain(|old| !is_own(old) || !old.reaches_next);
            open.push(end);
            continue;
        }
        let Some(&inner) = open.last() else { continue };
        // After THEN, a NEXT may be one of several. So may one that a jump follows.
        let is_conditional =
            survey.graph.condition(node).is_some_and(|each| each > inner.name.node);
        let is_before_jump = node + 1 < survey.graph.end() && !survey.graph.goes_on(node + 1);
        let is_early = is_conditional || is_before_jump && end.has_next_below;
        let needs_next = !inner.reaches_next || !inner.has_next_below;
        let reads = |name: &Occurrence| is_read_between(survey, name, inner.name, end.name);
        let is_nested_in_itself =
            open.iter().filter(|each| each.name.variable == inner.name.variable).count() > 1;
        match open.iter().rposition(is_own) {
            Some(own)
                if is_early
                    && (is_own(&inner)
                        || !needs_next
                        || end.has_next_below
                        || inner.has_had_next) =>
            {
                open[own] =
                    End { has_next_below: end.has_next_below, has_had_next: true, ..open[own] };
            }
            // The outer loop can spare this NEXT if it has another, above or below.
            Some(own)
                if !is_own(&inner)
                    && needs_next
                    && (end.has_next_below
                        || open[own].has_had_next
                            && !inner.has_had_next
                            && runs_on(survey, inner.name.node, node)) =>
            {
                mismatch(findings, inner.name, end.name, false);
                open.pop();
            }
            Some(own) if is_own(&inner) || !end.has_next_below => {
                crossed.extend((!is_own(&inner) && !needs_next).then_some((inner.name, end.name)));
                unended.extend(open.drain(own..).skip(1));
            }
            // An earlier loop of this variable may have jumped here.
            None if named_at > Some(inner.name.node) && !needs_next => {}
            None if !runs_on(survey, inner.name.node, node) => {}
            None if needs_next || is_nested_in_itself => {
                let is_for_wrong = is_nested_in_itself || reads(end.name) && !reads(inner.name);
                mismatch(findings, inner.name, end.name, is_for_wrong);
                open.pop();
            }
            None if is_early => mismatch(findings, inner.name, end.name, false),
            _ => {}
        }
    }
    let name = |each: &Occurrence| &survey.variables[each.variable];
    for (start, next) in crossed.into_iter().take(MOST_NAMED) {
        let reason = format!("this comes before NEXT {}, whose loop is inside it", name(start));
        findings.add(score::PROBABLE, Cause::NextWithoutFor, next.place(), reason, None);
    }
    for start in unended
        .into_iter()
        .chain(open)
        .filter(|each| !each.has_next_below && !each.has_had_next)
        .take(MOST_NAMED)
    {
        let score = if start.reaches_next { score::ODD } else { score::LOOP_WITHOUT_END };
        let reason = format!("FOR {0} has no NEXT {0} of its own", name(start.name));
        findings.add(score, Cause::ForWithoutNext, start.name.place(), reason, None);
    }
}

/// Whether control can go from one node to a later one, and stay between them.
pub(super) fn runs_on(survey: &Survey, start: usize, end: usize) -> bool {
    let mut furthest = start;
    (start..end).all(|node| {
        furthest = furthest.max(match survey.statement(node).flow {
            Flow::If => survey.graph.next_line(node),
            Flow::Jump(Some(line)) => {
                Some(survey.graph.target(line)).filter(|&to| to <= end).unwrap_or(0)
            }
            _ => 0,
        });
        survey.graph.goes_on(node) || furthest > node
    })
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
    let is_read = |node| survey.statement(node).keyword == Some(Keyword::Read);
    findings.has_broken_read_loop |= (start.node..next.node).any(is_read);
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
