//! What the outcome of an IF says about the variables that it tests.

use super::evaluator::{Evaluator, Scope};
use super::state::{State, merge};
use super::value::Bounds;
use crate::basic::analysis::expression::{Expression, Operator};
use crate::basic::keyword::Keyword;
use std::cmp::Ordering;
use std::rc::Rc;

/// The part of `state` in which the condition has this outcome.
pub(super) fn assume(
    evaluator: &mut Evaluator,
    mut state: State,
    condition: &Expression,
    outcome: bool,
) -> State {
    match condition {
        Expression::Group(items) if let [inner] = &items[..] => {
            assume(evaluator, state, inner, outcome)
        }
        Expression::Function(Keyword::Not, items) if let [inner] = &items[..] => {
            assume(evaluator, state, inner, !outcome)
        }
        Expression::Operation(operator @ (Operator::And | Operator::Or), sides) => {
            let mut first = assume(evaluator, state.clone(), &sides[0], outcome);
            if outcome == (*operator == Operator::And) {
                return assume(evaluator, first, &sides[1], outcome);
            }
            merge(&mut first, &assume(evaluator, state, &sides[1], outcome));
            first
        }
        Expression::Operation(Operator::Comparison(holds), sides) => {
            let [less, equal, greater] = holds.map(|holds| holds == outcome);
            compare(evaluator, &mut state, &sides[0], &sides[1], [less, equal, greater]);
            compare(evaluator, &mut state, &sides[1], &sides[0], [greater, equal, less]);
            state
        }
        _ => state,
    }
}

/// `subject` is less than `other`, equal to it or greater, as the flags allow.
fn compare(
    evaluator: &mut Evaluator,
    state: &mut State,
    subject: &Expression,
    other: &Expression,
    [less, equal, greater]: [bool; 3],
) {
    let value = evaluator.value(other, Scope::of(state));
    let bounds = Bounds::new(
        if less { f64::NEG_INFINITY } else { value.number.low },
        if greater { f64::INFINITY } else { value.number.high },
    );
    match (subject, other) {
        (_, Expression::Literal(literal)) => keep_characters(evaluator, state, subject, |code| {
            match [code].into_iter().cmp(literal.bytes()) {
                Ordering::Less => less,
                Ordering::Equal => equal,
                Ordering::Greater => greater,
            }
        }),
        (Expression::Function(Keyword::Code, items), _) if let [string] = &items[..] => {
            keep_characters(evaluator, state, string, |code| {
                (bounds.low..=bounds.high).contains(&code.into())
            })
        }
        _ => narrow(evaluator, state, subject, bounds),
    }
}

fn slot_of(evaluator: &Evaluator, subject: &Expression) -> Option<usize> {
    let Expression::Variable(name) = subject else { return None };
    evaluator.slots.get(&name.variable).copied()
}

/// Does nothing unless `subject` is a plain numeric variable.
pub(super) fn narrow(
    evaluator: &Evaluator,
    state: &mut State,
    subject: &Expression,
    bounds: Bounds,
) {
    if let Some(slot) = slot_of(evaluator, subject).filter(|&slot| state[slot].text.is_none()) {
        Rc::make_mut(state)[slot].number = state[slot].number.within(bounds);
    }
}

/// Does nothing unless `subject` is a string variable of one character at most, as INKEY$ gives.
fn keep_characters(
    evaluator: &Evaluator,
    state: &mut State,
    subject: &Expression,
    is_kept: impl Fn(u8) -> bool,
) {
    if let Some(slot) = slot_of(evaluator, subject)
        && let Some(text) = Rc::make_mut(state)[slot].text.as_mut().filter(|text| text.longest <= 1)
    {
        Rc::make_mut(text).characters =
            text.characters.codes().filter(|&code| is_kept(code)).collect();
    }
}
