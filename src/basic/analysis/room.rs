//! How much memory a program's variables will take.

use super::outline::Analysis;
use crate::basic::parser::{Flow, Indexing, Variable};
use std::collections::HashMap;

const NUMBER: usize = 5;
/// The letter, the value, the limit, the step, and the place to go back to.
const LOOP: usize = 19;
/// The letter, the length, and the count of dimensions.
const ARRAY_HEAD: usize = 4;
/// A string's length is not known, so it is allowed one row of the screen.
const STRING: usize = 3 + 32;

/// In bytes, with each variable at its largest. A dimension that is calculated counts as 1.
pub fn room_for_variables(analysis: &Analysis) -> usize {
    let mut sizes = HashMap::new();
    for (_, statement) in analysis.statements() {
        let scalars = statement.assigns.iter().map(|(variable, _)| match variable {
            _ if matches!(statement.flow, Flow::For(_)) => (variable, LOOP),
            Variable::Number(name) => (variable, name.len() + NUMBER),
            Variable::Text(_) => (variable, STRING),
            Variable::Array(_) => (variable, 0),
        });
        let array = statement.dimensions().map(|array| (&array.variable, size_of_array(array)));
        for (variable, size) in scalars.chain(array) {
            let largest = sizes.entry(variable.joined()).or_insert(0);
            *largest = size.max(*largest);
        }
    }
    sizes.values().sum()
}

fn size_of_array(array: &Indexing) -> usize {
    let element = if matches!(array.variable, Variable::Text(_)) { 1 } else { NUMBER };
    let count: f64 = array.subscripts.iter().map(|each| each.constant.unwrap_or(1.0)).product();
    // The cast stops at 65535, which is more than there is room for.
    ARRAY_HEAD + 2 * array.subscripts.len() + element * usize::from(count as u16)
}
