//! The values at one place in the program, with a slot for each variable that is followed.

use super::code::Code;
use super::evaluator::{Evaluator, Scope};
use super::value::{Bounds, Value};
use crate::basic::analysis::Analysis;
use crate::basic::analysis::graph::Graph;
use crate::basic::keyword::Keyword;
use crate::basic::parser::{Kind, Mark, Variable};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// More variables than this would take too much memory to follow.
const SLOT_LIMIT: usize = 250;
/// The slot of the index of the next item of DATA.
pub(super) const POINTER: usize = 0;
/// A loop's variable is followed by slots for these.
pub(super) const LIMIT: usize = 1;
pub(super) const STEP: usize = 2;
/// The FOR that NEXT goes back to.
pub(super) const OPEN: usize = 3;
/// The same, if anything but NEXT has changed the variable since.
pub(super) const DISTURBED: usize = 4;

pub(super) type State = Rc<Vec<Value>>;

impl<'a> Scope<'a> {
    pub(super) fn of(state: &'a State) -> Self {
        Self { values: state, ..Self::default() }
    }
}

/// Says whether `state` has grown.
pub(super) fn merge(state: &mut State, other: &State) -> bool {
    let mut has_grown = false;
    for (slot, value) in other.iter().enumerate() {
        if !state[slot].covers(value) {
            Rc::make_mut(state)[slot] = state[slot].clone().join(value);
            has_grown = true;
        }
    }
    has_grown
}

/// Follows the loops' variables, and those that can affect an address or VAL. Gives their first values.
pub(super) fn choose_slots(
    evaluator: &mut Evaluator,
    analysis: &Analysis,
    graph: &Graph,
    code: &Code,
) -> State {
    use Keyword::*;
    let (mut wanted, mut sources) = (Vec::new(), HashMap::<_, Vec<usize>>::new());
    let mut values = vec![Value::from(Bounds::just(0.0))];
    let first = |variable: &Variable| match analysis.saved.is_assigned(variable) {
        true => Value::unknown(matches!(variable, Variable::Text(_))),
        false => Value::default(),
    };
    for (index, (node, command)) in graph.nodes.iter().zip(&code.commands).enumerate() {
        let marks = analysis.lines[node.line].marks_in(&node.statement.range);
        let matters = |mark: &Mark| {
            matches!(
                mark.kind,
                Kind::Keyword(
                    Peek | Poke
                        | Usr
                        | In
                        | Out
                        | Val
                        | ValString
                        | Fn
                        | DefFn
                        | Data
                        | Dim
                        | Clear
                        | Save
                        | Load
                        | Verify
                )
            )
        };
        wanted.extend(marks.iter().any(matters).then_some(index));
        for target in command.targets() {
            sources.entry(target).or_default().push(index);
            if let (Some(Dim | Load), Variable::Text(letter)) = (command.keyword, target) {
                evaluator.fixed.insert(*letter);
            }
            if command.keyword == Some(For) && !evaluator.slots.contains_key(target) {
                evaluator.slots.insert(target.clone(), values.len());
                let loops = if analysis.saved.is_assigned(target) { u64::MAX } else { 0 };
                values.extend(std::iter::repeat_n(Value { loops, ..first(target) }, 1 + DISTURBED));
            }
        }
    }
    // A string for VAL may name any other string.
    let mut variables: Vec<Variable> =
        (b'a'..=b'z').map(Variable::Text).filter(|text| sources.contains_key(text)).collect();
    if !analysis.has_any(&[Val, ValString]) {
        variables.clear();
    }
    let mut seen = HashSet::new();
    loop {
        for variable in variables.drain(..) {
            wanted.extend(sources.remove(&variable).into_iter().flatten());
            if values.len() < SLOT_LIMIT && !evaluator.slots.contains_key(&variable) {
                values.push(first(&variable));
                evaluator.slots.insert(variable, values.len() - 1);
            }
        }
        let Some(node) = wanted.pop() else { break };
        if seen.insert(node) {
            let uses = graph.nodes[node].statement.uses.iter();
            variables.extend(uses.map(|(variable, _)| variable.joined()));
        }
    }
    let letters =
        (b'a'..=b'z').filter(|&letter| analysis.saved.is_assigned(&Variable::Text(letter)));
    evaluator.fixed.extend(letters);
    values.into()
}
