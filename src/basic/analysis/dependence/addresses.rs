//! The addresses of the screen's cells, as programs work them out.

use super::value::Bounds;
use crate::basic::analysis::expression::{Expression, Operator};
use crate::spectrum::memory::{COLUMNS, SCREEN_SIZE, SCREEN_START};

/// The addresses that PEEK or POKE has. In the likes of `22528+32*row+column`, where no limit can be found
/// for the row or the column, they are taken to be on the screen. This is an assumption, and the manual says so.
pub(super) fn address(expression: &Expression, bounds: Bounds) -> Bounds {
    let screen =
        Bounds::new(SCREEN_START.into(), f64::from(SCREEN_START) + SCREEN_SIZE as f64 - 1.0);
    let is_base = |term: &Expression| matches!(term, Expression::Number(base) if (screen.low..=screen.high).contains(base));
    let is_width = |factor: &Expression| matches!(factor, Expression::Number(width) if *width == COLUMNS as f64);
    let is_row = |term: &Expression| matches!(term, Expression::Operation(Operator::Multiply, factors) if factors.iter().any(is_width));
    let is_cell = has_term(expression, &is_base) && has_term(expression, &is_row);
    if is_cell && bounds.high == f64::INFINITY && bounds.low <= screen.high {
        screen
    } else {
        bounds
    }
}

fn has_term(sum: &Expression, is_wanted: &dyn Fn(&Expression) -> bool) -> bool {
    match sum {
        Expression::Group(items) => items.iter().any(|item| has_term(item, is_wanted)),
        Expression::Operation(Operator::Add, sides) => {
            sides.iter().any(|side| has_term(side, is_wanted))
        }
        Expression::Operation(Operator::Subtract, sides) => has_term(&sides[0], is_wanted),
        term => is_wanted(term),
    }
}
