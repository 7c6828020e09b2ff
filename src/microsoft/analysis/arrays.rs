//! Arrays that may be used before their DIM has run. To Microsoft, they then go up to 10.

use super::flow::{Bits, Flow};
use crate::microsoft::tree::{Action, Name, Variable};
use std::collections::HashSet;

fn dimensioned(action: &Action) -> &[Variable] {
    if let Action::Dim(places) = action { places } else { &[] }
}

pub(super) fn used_before_dim<'a>(flow: &Flow<'a>) -> HashSet<&'a Name> {
    let places = flow.statements.iter().flat_map(|statement| dimensioned(&statement.action));
    let arrays = Bits::of(places.map(|place| &place.name));
    // For each statement, the arrays that some way there has not made.
    let mut unmade = vec![0; flow.statements.len()];
    let (mut used, mut pending) = (0, vec![(0, u64::MAX)]);
    while let Some((index, arriving)) = pending.pop() {
        let Some(before) = unmade.get_mut(index).filter(|before| arriving & !**before != 0) else {
            continue;
        };
        *before |= arriving;
        let action = &flow.statements[index].action;
        let after = match action {
            Action::Clear | Action::Run(_) => u64::MAX,
            _ => dimensioned(action)
                .iter()
                .fold(*before, |bits, place| bits & !arrays.bit(&&place.name)),
        };
        used |= after & action.mentions().iter().fold(0, |bits, (name, _)| bits | arrays.bit(name));
        pending.extend(flow.successors(index).map(|next| (next, after)));
    }
    arrays.items_in(used).copied().collect()
}
