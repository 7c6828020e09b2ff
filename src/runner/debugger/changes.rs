//! Notices when the program has changed the value of an expression.

use super::expression::Expression;
use super::views::is_in_machine_code;
use crate::basic::variables::Value;
use crate::spectrum::Machine;

pub struct Followed {
    expression: Expression,
    /// `None` while it has no value.
    last: Option<Value>,
}

impl Followed {
    pub fn new(text: &str, machine: &Machine) -> Self {
        let mut expression = Expression::new(text);
        Self { last: expression.value(machine).ok(), expression }
    }

    pub fn text(&self) -> &str {
        self.expression.text()
    }

    /// Says how it has changed since the last look. Losing its value, as by CLEAR, is no change.
    pub fn change(&mut self, machine: &Machine) -> Option<String> {
        let value = self.expression.value(machine).ok();
        // Machine code may hide BASIC's variables for a while.
        if value.is_none() && is_in_machine_code(machine) {
            return None;
        }
        let old = std::mem::replace(&mut self.last, value);
        let (new, name) = (self.last.as_ref()?, self.expression.text());
        let is_same = match (&old, new) {
            // A whole number has two forms.
            (Some(Value::Number(old)), Value::Number(new)) => old.value() == new.value(),
            _ => old.as_ref() == Some(new),
        };
        (!is_same).then(|| match (old.and_then(|old| old.literal()), new.literal()) {
            (Some(old), Some(new)) => format!("has changed {name} from {old} to {new}"),
            (None, Some(new)) => format!("has set {name} to {new}"),
            (_, None) => format!("has changed {name}"),
        })
    }
}
