//! Which DATA items each READ can take, found by walking the program with its DATA pointer.

use crate::basic::analysis::graph::Graph;
use crate::basic::parser::{Effect, Flow, Sources};
use std::collections::HashSet;

/// Past this many states, any item is taken to be possible.
const STATE_LIMIT: usize = 100_000;
const CALL_LIMIT: usize = 6;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct State {
    node: usize,
    pointer: usize,
    /// Each open loop's letter and first node, and its rounds left if they are counted.
    loops: Vec<(u8, usize, Option<u32>)>,
    returns: Vec<usize>,
}

struct Item<'a> {
    node: usize,
    sources: Option<&'a Sources>,
}

/// The line and sources of each string item that one of `reads` can take.
pub(super) fn items_taken_by<'a>(
    graph: &Graph<'a>,
    reads: &HashSet<(usize, usize)>,
) -> Vec<(usize, &'a Sources)> {
    if reads.is_empty() {
        return Vec::new();
    }
    let mut items = Vec::new();
    for (node, each) in graph.nodes.iter().enumerate() {
        for effect in &each.statement.effects {
            if let Effect::Datum(sources) = effect {
                items.push(Item { node, sources: sources.as_ref() });
            }
        }
    }
    let taken = walk(graph, &items, reads).unwrap_or_else(|| (0..items.len()).collect());
    taken
        .into_iter()
        .filter_map(|index| Some((graph.nodes[items[index].node].line, items[index].sources?)))
        .collect()
}

/// `None` if the walk cannot be finished, or never gets to one of the READs.
fn walk(graph: &Graph, items: &[Item], reads: &HashSet<(usize, usize)>) -> Option<HashSet<usize>> {
    let (mut taken, mut reached, mut seen) = (HashSet::new(), HashSet::new(), HashSet::new());
    let mut pending = vec![State::default()];
    'states: while let Some(mut state) = pending.pop() {
        let Some(node) = graph.nodes.get(state.node).filter(|_| seen.insert(state.clone())) else {
            continue;
        };
        if seen.len() + pending.len() > STATE_LIMIT {
            return None;
        }
        for (position, effect) in node.statement.effects.iter().enumerate() {
            let Effect::Read { into, .. } = effect else { continue };
            if items.get(state.pointer).is_none_or(|item| item.sources.is_some() != into.is_some())
            {
                // A real run would end here with a report.
                continue 'states;
            }
            if reads.contains(&(state.node, position)) {
                taken.insert(state.pointer);
                reached.insert((state.node, position));
            }
            state.pointer += 1;
        }
        successors(graph, items, state, &mut pending);
    }
    (reached.len() == reads.len()).then_some(taken)
}

fn successors(graph: &Graph, items: &[Item], mut state: State, pending: &mut Vec<State>) {
    let (here, next) = (state.node, state.node + 1);
    let targets = |number: &Option<u32>| match number {
        Some(number) => vec![graph.target(*number)],
        None => graph.line_starts().collect(),
    };
    let nodes = match &graph.nodes[here].statement.flow {
        Flow::If => vec![next, graph.next_line(here)],
        Flow::Jump(number) => targets(number),
        Flow::Call(number) => {
            state.returns.push(next);
            if state.returns.len() > CALL_LIMIT {
                state.returns.remove(0);
            }
            targets(number)
        }
        Flow::Return => state.returns.pop().into_iter().collect(),
        Flow::Run(number) => {
            state = State::default();
            targets(number)
        }
        Flow::Restore(number) => {
            let pointers = targets(number)
                .into_iter()
                .map(|node| items.partition_point(|item| item.node < node));
            return pending.extend(pointers.map(|pointer| State {
                node: next,
                pointer,
                ..state.clone()
            }));
        }
        Flow::For { letter, rounds } => {
            state.loops.retain(|open| open.0 != *letter);
            state.loops.push((
                *letter,
                next,
                rounds.filter(|_| loop_may_read(graph, next, *letter)),
            ));
            vec![next]
        }
        Flow::Next(letter) => {
            if let Some(index) = state.loops.iter().position(|open| open.0 == *letter) {
                let (_, first, rounds) = state.loops[index];
                if rounds != Some(1) {
                    state.loops[index].2 = rounds.map(|rounds| rounds - 1);
                    pending.push(State { node: first, ..state.clone() });
                }
                state.loops.remove(index);
                if rounds.is_some_and(|rounds| rounds > 1) {
                    return;
                }
            }
            vec![next]
        }
        _ => vec![next],
    };
    pending.extend(nodes.into_iter().map(|node| State { node, ..state.clone() }));
}

/// Only such loops are worth counting.
fn loop_may_read(graph: &Graph, first: usize, letter: u8) -> bool {
    const LONGEST_BODY: usize = 200;
    let statements = graph.nodes[first..].iter().take(LONGEST_BODY).map(|node| node.statement);
    statements
        .take_while(|statement| !matches!(statement.flow, Flow::Next(each) if each == letter))
        .any(|statement| {
            matches!(statement.flow, Flow::Call(_))
                || statement.effects.iter().any(|effect| matches!(effect, Effect::Read { .. }))
        })
}
