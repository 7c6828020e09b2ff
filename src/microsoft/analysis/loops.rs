//! Loops that Sinclair's FOR cannot run.
//!
//! It keeps a loop's limit in the variable itself, so a subroutine that counts with its caller's
//! variable takes the caller's loop over. Microsoft keeps loops on the stack.

use super::flow::{Bits, Flow};
use crate::microsoft::tree::{Action, Name, StatementId};
use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub struct Loops {
    pub variables: HashSet<Name>,
    /// Each FOR that is written out with LET and IF.
    pub spelt_out: HashSet<StatementId>,
    /// Whether a bare NEXT may close one loop or another, so that the open ones must be listed.
    pub needs_stack: bool,
}

fn counter(action: &Action) -> Option<&Name> {
    if let Action::For { name, .. } = action { Some(name) } else { None }
}

impl Loops {
    pub fn of(flow: &Flow) -> Self {
        let mut loops = Self::default();
        let counters =
            Bits::of(flow.statements.iter().filter_map(|statement| counter(&statement.action)));
        let counted_from = counted_from(flow, &counters);
        let mut latest: HashMap<&Name, StatementId> = HashMap::new();
        // The variables with which a GOSUB since their latest FOR counts.
        let mut shared = 0;
        for (index, statement) in flow.statements.iter().enumerate() {
            match &statement.action {
                Action::For { name, .. } => {
                    loops.variables.insert(name.clone());
                    latest.insert(name, statement.span.start);
                    shared &= !counters.bit(&name);
                }
                Action::Next(names) => {
                    loops.needs_stack |= names.len() > 1;
                    loops.variables.extend(names.iter().cloned());
                    let taken_over = names.iter().filter(|name| shared & counters.bit(name) != 0);
                    loops.spelt_out.extend(taken_over.filter_map(|name| latest.get(name)));
                }
                action if action.calls_subroutine() => {
                    shared = flow
                        .targets(index)
                        .fold(shared, |bits, target| bits | counted_from[target]);
                }
                _ => {}
            }
        }
        loops
    }
}

/// For each statement, the variables of the loops that can be reached from it before a RETURN.
fn counted_from(flow: &Flow, counters: &Bits<&Name>) -> Vec<u64> {
    let mut predecessors = vec![Vec::new(); flow.statements.len()];
    let mut pending = Vec::new();
    for (index, statement) in flow.statements.iter().enumerate() {
        flow.successors(index).for_each(|next| predecessors[next].push(index));
        pending.extend(counter(&statement.action).map(|name| (index, counters.bit(&name))));
    }
    let mut counted = vec![0; flow.statements.len()];
    while let Some((index, bit)) = pending.pop() {
        if bit & !counted[index] != 0 {
            counted[index] |= bit;
            pending.extend(predecessors[index].iter().map(|&before| (before, bit)));
        }
    }
    counted
}
