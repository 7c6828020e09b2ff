//! What each READ can take from DATA, found by walking the program with its DATA pointer.

mod plan;
mod walk;

use super::graph::Graph;
use crate::basic::parser::{Effect, Operand, Sources};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

/// One variable of a READ: the statement's node, and the place among its effects.
pub(super) type Target = (usize, usize);

pub(super) struct Item<'a> {
    pub node: usize,
    pub operand: &'a Operand,
    /// If it is a string.
    pub sources: Option<&'a Sources>,
}

/// The items that a counted loop, or a READ outside one, is sure to take.
#[derive(PartialEq, Eq)]
pub(super) struct Run {
    /// The node of its last READ.
    pub read: usize,
    pub items: Range<usize>,
}

/// A READ that finds no item, or one of the other type.
pub(super) struct Failure {
    pub item: usize,
    /// The first item that its loop took, if it is in a counted one.
    pub loop_start: Option<usize>,
    /// Whether no choice since the last RESTORE could have avoided it.
    pub is_sure: bool,
}

#[derive(Default)]
pub(super) struct Reading<'a> {
    pub items: Vec<Item<'a>>,
    pub taken: HashMap<Target, HashSet<usize>>,
    pub runs: Vec<Run>,
    pub failures: BTreeMap<Target, Failure>,
    /// Those that get their last item on some path.
    pub satisfied: HashSet<Target>,
    /// Whether every path was followed.
    pub is_complete: bool,
}

impl<'a> Reading<'a> {
    /// The first of `starts` is the node at which the program usually starts. The walk gives up after
    /// `patience` states.
    pub fn of(graph: &Graph<'a>, starts: &[usize], patience: usize) -> Self {
        let mut reading = Self::default();
        for (node, each) in graph.nodes.iter().enumerate() {
            let sources = each.statement.effects.iter().filter_map(|effect| match effect {
                Effect::Datum(sources) => Some(sources.as_ref()),
                _ => None,
            });
            let items = each.statement.data().zip(sources);
            reading.items.extend(items.map(|(operand, sources)| Item { node, operand, sources }));
        }
        // With ON ERR, any statement can jump, and running out of DATA may be meant.
        reading.is_complete = reading.items.is_empty()
            || !graph.has_traps() && walk::follow(graph, starts, patience, &mut reading);
        reading
    }

    /// The index of the first item from this node on.
    pub fn first_item_from(&self, node: usize) -> usize {
        self.items.partition_point(|item| item.node < node)
    }
}

/// The line and sources of each string item that one of `targets` can take.
pub(super) fn strings_taken_by<'a>(
    graph: &Graph<'a>,
    targets: &HashSet<Target>,
) -> Vec<(usize, &'a Sources)> {
    const PATIENCE: usize = 100_000;
    if targets.is_empty() {
        return Vec::new();
    }
    let reading = Reading::of(graph, &[0], PATIENCE);
    let taken: Option<Vec<_>> = targets.iter().map(|target| reading.taken.get(target)).collect();
    // Any item is possible if the walk was cut short, or never got to one of the READs.
    let taken: HashSet<usize> = match taken.filter(|_| reading.is_complete) {
        Some(taken) => taken.into_iter().flatten().copied().collect(),
        None => (0..reading.items.len()).collect(),
    };
    let items = taken.into_iter().map(|index| &reading.items[index]);
    items.filter_map(|item| Some((graph.nodes[item.node].line, item.sources?))).collect()
}
