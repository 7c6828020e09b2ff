//! Variables that a program sets once as it starts, such as the size of its board.

use crate::microsoft::tree::{Action, Expression, Line, Name, Operator, Role, all_statements};
use std::collections::HashMap;

#[derive(Default)]
pub struct Constants<'a>(HashMap<&'a Name, f64>);

impl<'a> Constants<'a> {
    pub fn of(lines: &'a [Line]) -> Self {
        let mut times_set: HashMap<&Name, usize> = HashMap::new();
        for name in all_statements(lines).flat_map(|(_, each)| each.action.names_set()) {
            *times_set.entry(name).or_default() += 1;
        }
        let mut constants = Self::default();
        for statement in lines.iter().flat_map(|line| &line.statements) {
            match &statement.action {
                Action::Let(place, value) if place.name.role == Role::Scalar => {
                    let value = constants.value(value).filter(|_| times_set[&place.name] == 1);
                    constants.0.extend(value.map(|value| (&place.name, value)));
                }
                Action::If { .. } | Action::For { .. } | Action::While(_) => break,
                action if !action.jump_targets().is_empty() => break,
                _ => {}
            }
        }
        constants
    }

    fn value(&self, expression: &Expression) -> Option<f64> {
        match expression {
            Expression::Variable(place) => self.0.get(&place.name).copied(),
            Expression::Binary(operator, operands) => {
                let (left, right) = (self.value(&operands[0])?, self.value(&operands[1])?);
                match operator {
                    Operator::Add => Some(left + right),
                    Operator::Subtract => Some(left - right),
                    Operator::Multiply => Some(left * right),
                    _ => None,
                }
            }
            _ => expression.constant(),
        }
    }

    /// As a constant added to a variable, or to nothing.
    fn offset<'e>(&self, expression: &'e Expression) -> Option<(Option<&'e Name>, f64)> {
        match expression {
            _ if let Some(value) = self.value(expression) => Some((None, value)),
            Expression::Variable(place) if place.name.role == Role::Scalar => {
                Some((Some(&place.name), 0.0))
            }
            Expression::Binary(operator @ (Operator::Add | Operator::Subtract), operands) => {
                let (added, (base, offset)) =
                    (self.value(&operands[1])?, self.offset(&operands[0])?);
                Some((
                    base,
                    if *operator == Operator::Add { offset + added } else { offset - added },
                ))
            }
            _ => None,
        }
    }

    /// Whether a FOR is sure to start within its limit, and the limit does not read its `counter`.
    pub fn always_enter(&self, counter: &Name, range: [&Expression; 3]) -> bool {
        let [Some((base, first)), Some((last_base, last)), Some((None, step))] =
            range.map(|part| self.offset(part))
        else {
            return false;
        };
        base == last_base && base != Some(counter) && (last - first) * step.signum() >= 0.0
    }
}
