//! Loops that Sinclair's FOR cannot run.
//!
//! It keeps a loop's limit in the variable itself, so a subroutine that counts with its caller's
//! variable takes the caller's loop over. Microsoft keeps loops on the stack.

use super::StatementId;
use crate::basic::microsoft::tree::{Action, Line, Name, all_statements, flattened};
use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub(in crate::basic::microsoft) struct Loops {
    pub variables: HashSet<Name>,
    /// Each FOR that is written out with LET and IF.
    pub spelt_out: HashSet<StatementId>,
}

impl Loops {
    pub fn of(lines: &[Line]) -> Self {
        let mut loops = Self::default();
        let mut counted_under: HashMap<u32, HashSet<&Name>> = HashMap::new();
        // For each variable: its latest FOR, and whether a GOSUB since then counts with it.
        let mut latest: HashMap<&Name, (StatementId, bool)> = HashMap::new();
        for (_, statement) in all_statements(lines) {
            match &statement.action {
                Action::For { name, .. } => {
                    loops.variables.insert(name.clone());
                    latest.insert(name, (statement.span.start, false));
                }
                Action::Next(Some(name)) => {
                    loops.variables.insert(name.clone());
                    loops.spelt_out.extend(
                        latest.get(name).filter(|(_, is_shared)| *is_shared).map(|(id, _)| *id),
                    );
                }
                action if action.calls_subroutine() => {
                    for &target in action.jump_targets() {
                        for name in counted_under
                            .entry(target)
                            .or_insert_with(|| counted_from(lines, target))
                            .iter()
                        {
                            latest.entry(name).and_modify(|(_, is_shared)| *is_shared = true);
                        }
                    }
                }
                _ => {}
            }
        }
        loops
    }
}

/// The loop variables of the lines that can be reached from `start` before a RETURN.
fn counted_from(lines: &[Line], start: u32) -> HashSet<&Name> {
    let index_of = |number: &u32| lines.binary_search_by_key(number, |line| line.number).ok();
    let (mut names, mut seen) = (HashSet::new(), HashSet::new());
    let mut pending: Vec<usize> = index_of(&start).into_iter().collect();
    while let Some(index) = pending.pop() {
        let Some(line) = lines.get(index).filter(|_| seen.insert(index)) else { continue };
        for statement in flattened(&line.statements) {
            pending.extend(statement.action.jump_targets().iter().filter_map(index_of));
            if let Action::For { name, .. } = &statement.action {
                names.insert(name);
            }
        }
        let leaves = |action: &Action| {
            matches!(
                action,
                Action::Return
                    | Action::End
                    | Action::Stop
                    | Action::Run(_)
                    | Action::Jump { returns: false, .. }
            )
        };
        pending.extend(
            (!line.statements.iter().any(|statement| leaves(&statement.action)))
                .then_some(index + 1),
        );
    }
    names
}
