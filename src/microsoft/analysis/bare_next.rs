//! A bare NEXT closes the loop that is innermost when it runs. This finds which loops those can be.

use super::flow::Flow;
use crate::basic::{Cause, Diagnostic};
use crate::microsoft::tree::{Action, Line, Name, StatementId, change_each};
use std::collections::{BTreeSet, HashMap, HashSet};

/// Past this many stacks of loops in all, any loop is taken to be possible anywhere.
const STACK_LIMIT: usize = 200_000;
/// Sinclair BASIC has letters for no more loops.
const MOST_LOOPS: usize = 26;

type Innermost<'a> = HashMap<StatementId, BTreeSet<&'a Name>>;

fn is_bare(action: &Action) -> bool {
    matches!(action, Action::Next(names) if names.is_empty())
}

/// Follows Microsoft's stack of open loops along every way through the program.
fn innermost_loops<'a>(flow: &Flow<'a>) -> Option<Innermost<'a>> {
    let (mut innermost, mut seen) = (Innermost::new(), HashSet::new());
    let mut pending: Vec<(usize, Vec<&Name>)> = vec![(0, Vec::new())];
    while let Some((index, mut open)) = pending.pop() {
        if !seen.insert((index, open.clone())) {
            continue;
        } else if seen.len() > STACK_LIMIT || open.len() > MOST_LOOPS {
            return None;
        }
        let statement = flow.statements[index];
        match &statement.action {
            Action::For { name, .. } => {
                open.truncate(open.iter().position(|each| *each == name).unwrap_or(open.len()));
                open.push(name);
            }
            // Going round again leads only to what the FOR has led to.
            Action::Next(names) => {
                let closed = match names.first() {
                    Some(name) => open.iter().position(|each| *each == name),
                    None => {
                        innermost.entry(statement.span.start).or_default().extend(open.last());
                        open.len().checked_sub(1)
                    }
                };
                let Some(closed) = closed else { continue };
                open.truncate(closed);
            }
            Action::Clear | Action::Run(_) => open.clear(),
            _ => {}
        }
        // A subroutine cannot see its caller's loops.
        let at_target = if statement.action.calls_subroutine() { Vec::new() } else { open.clone() };
        pending.extend(flow.targets(index).map(|target| (target, at_target.clone())));
        pending.extend(flow.onward(index).map(|next| (next, open.clone())));
    }
    Some(innermost)
}

/// The late edition pairs each FOR with a NEXT by their places in the text, so that it can skip the loop.
pub fn pair_bare_nexts(lines: &mut [Line]) {
    let mut open: Vec<Name> = Vec::new();
    for line in lines {
        change_each(&mut line.statements, &mut |statement| match &mut statement.action {
            Action::For { name, .. } => open.push(name.clone()),
            Action::Next(names) if names.is_empty() => names.extend(open.pop()),
            Action::Next(names) => {
                let mut nearest = (0..open.len()).rev().take(MOST_LOOPS);
                let closed = nearest.find(|&index| open[index] == names[0]);
                open.truncate(closed.unwrap_or(open.len()));
            }
            _ => {}
        });
    }
}

pub fn name_bare_nexts(lines: &mut [Line]) -> Vec<Diagnostic> {
    let flow = Flow::of(lines);
    let bare = || flow.statements.iter().filter(|statement| is_bare(&statement.action));
    if bare().next().is_none() {
        return Vec::new();
    }
    let innermost = innermost_loops(&flow).unwrap_or_else(|| {
        let counters = flow.statements.iter().filter_map(|statement| match &statement.action {
            Action::For { name, .. } => Some(name),
            _ => None,
        });
        let all: BTreeSet<&Name> =
            counters.collect::<BTreeSet<_>>().into_iter().take(MOST_LOOPS).collect();
        bare().map(|statement| (statement.span.start, all.clone())).collect()
    });
    let mut names: HashMap<StatementId, Vec<Name>> = innermost
        .into_iter()
        .map(|(id, names)| (id, names.into_iter().cloned().collect()))
        .collect();
    let mut errors = Vec::new();
    for line in lines {
        change_each(&mut line.statements, &mut |statement| {
            if is_bare(&statement.action) {
                // One that nothing reaches has no names.
                statement.action =
                    names.remove(&statement.span.start).map_or(Action::Nothing, Action::Next);
            }
            if is_bare(&statement.action) {
                let error = Diagnostic::error(
                    Cause::NextWithoutFor,
                    statement.span.clone(),
                    "no FOR is open at this NEXT",
                );
                errors.push(error.hint("name the loop's variable after it").in_line(line.number));
            }
        });
    }
    errors
}
