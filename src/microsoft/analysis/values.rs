//! Which numbers are always whole or never negative, and how long each string can get.

use crate::microsoft::tree::{
    Action, Datum, Expression, Line, Name, Operator, Type, all_statements,
};
use std::collections::{HashMap, HashSet};

/// Microsoft's own limit.
pub const LONGEST_STRING: usize = 255;
/// A teletype's line. Later versions take an answer as long as any string.
pub const USUAL_ANSWER: usize = 72;
const LONGEST_NUMBER: usize = 13;
/// A string that is still growing after this many passes is being built up in a loop.
const PASSES: usize = 8;

#[derive(Default)]
pub struct Values {
    pub is_data_whole: bool,
    fractional: HashSet<Name>,
    signed: HashSet<Name>,
    lengths: HashMap<Name, usize>,
}

/// Where a variable's value comes from.
enum Origin<'a> {
    Expression(&'a Expression),
    Variable(&'a Name),
    Data,
    Keyboard,
}

fn assignments(lines: &[Line]) -> Vec<(&Name, Origin<'_>)> {
    let mut all = Vec::new();
    for (_, statement) in all_statements(lines) {
        match &statement.action {
            Action::Let(place, value) => all.push((&place.name, Origin::Expression(value))),
            Action::For { name, first, step, .. } => {
                all.extend([first, step].map(|value| (name, Origin::Expression(value))))
            }
            Action::Swap(one, other) => all.extend([
                (&one.name, Origin::Variable(&other.name)),
                (&other.name, Origin::Variable(&one.name)),
            ]),
            Action::Read(places) => {
                all.extend(places.iter().map(|place| (&place.name, Origin::Data)))
            }
            Action::Input { places, .. } => {
                all.extend(places.iter().map(|place| (&place.name, Origin::Keyboard)))
            }
            Action::Define { name, parameters, body } => {
                all.push((name, Origin::Expression(body)));
                all.extend(parameters.iter().map(|parameter| (parameter, Origin::Keyboard)));
            }
            _ => {}
        }
    }
    all
}

impl Values {
    pub fn of(lines: &[Line], data: &[&Datum]) -> Self {
        let is_data_whole =
            data.iter().all(|datum| datum.value.is_none_or(|value| value.fract() == 0.0));
        let mut values = Self { is_data_whole, ..Self::default() };
        let is_data_signed = data.iter().any(|datum| datum.value.is_some_and(|value| value < 0.0));
        let longest_datum = data.iter().map(|datum| datum.text.len()).max().unwrap_or(0);
        let assignments = assignments(lines);
        for pass in 0.. {
            let mut has_changed = false;
            for (name, origin) in &assignments {
                let (is_whole, length) = match origin {
                    Origin::Expression(value) => (values.is_whole(value), values.longest(value)),
                    Origin::Variable(other) => {
                        (!values.fractional.contains(other), values.longest_in(other))
                    }
                    Origin::Data => (is_data_whole, longest_datum),
                    Origin::Keyboard => (false, USUAL_ANSWER),
                };
                // Past the last pass the worst is assumed, so that this ends soon.
                let is_late = pass > 4 * PASSES;
                let is_signed = match origin {
                    Origin::Expression(value) => values.may_be_negative(value),
                    Origin::Variable(other) => values.signed.contains(other),
                    Origin::Data => is_data_signed,
                    Origin::Keyboard => true,
                };
                has_changed |= (is_signed || is_late) && values.signed.insert((*name).clone());
                has_changed |= name.kind == Type::Number
                    && (!is_whole || is_late)
                    && values.fractional.insert((*name).clone());
                if name.kind == Type::Text
                    && (length > values.longest_in(name)
                        || is_late && values.longest_in(name) < LONGEST_STRING)
                {
                    values.lengths.insert(
                        (*name).clone(),
                        if pass < PASSES { length } else { LONGEST_STRING },
                    );
                    has_changed = true;
                }
            }
            if !has_changed {
                break;
            }
        }
        values
    }

    pub fn is_whole(&self, value: &Expression) -> bool {
        let are_parts_whole = || value.parts().iter().all(|part| self.is_whole(part));
        match value {
            Expression::Number(number) => number.fract() == 0.0,
            Expression::Variable(_) | Expression::Call(..) => {
                value.name().is_some_and(|name| !self.fractional.contains(name))
            }
            Expression::Binary(Operator::Divide, _) => false,
            Expression::Binary(Operator::Power, operands) => {
                are_parts_whole() && operands[1].constant().is_some_and(|power| power >= 0.0)
            }
            Expression::Negate(_)
            | Expression::Binary(Operator::Add | Operator::Subtract | Operator::Multiply, _)
            | Expression::Builtin("ABS", _) => are_parts_whole(),
            Expression::Builtin(keyword, _) => {
                ["INT", "SGN", "LEN", "ASC", "POS", "INSTR", "FIX", "CINT", "FRE"].contains(keyword)
            }
            Expression::Text(_) | Expression::Not(_) | Expression::Binary(..) => true,
        }
    }

    pub fn may_be_negative(&self, value: &Expression) -> bool {
        let is_any_part = || value.parts().iter().any(|part| self.may_be_negative(part));
        match value {
            Expression::Number(number) => *number < 0.0,
            Expression::Variable(_) | Expression::Call(..) => {
                value.name().is_some_and(|name| self.signed.contains(name))
            }
            Expression::Binary(
                Operator::Add | Operator::Multiply | Operator::Divide | Operator::Power,
                _,
            )
            | Expression::Builtin("INT" | "FIX" | "CINT" | "SGN", _) => is_any_part(),
            Expression::Builtin(keyword, _) => {
                !["ABS", "ASC", "EXP", "INSTR", "LEN", "POS", "RND", "SQR"].contains(keyword)
            }
            _ => true,
        }
    }

    /// Whether it may be as low as -65536. A truth value, a sign and a small constant cannot.
    pub fn may_be_far_below_zero(&self, value: &Expression) -> bool {
        range_of(value).is_none_or(|(lowest, _)| lowest <= -f64::from(u16::MAX))
            && self.may_be_negative(value)
    }

    pub fn longest_in(&self, name: &Name) -> usize {
        self.lengths.get(name).copied().unwrap_or(0)
    }

    fn longest(&self, value: &Expression) -> usize {
        let count = |number: Option<&Expression>| {
            number.and_then(Expression::constant).map_or(LONGEST_STRING, |count| count as usize)
        };
        let length = match value {
            _ if !value.is_text() => 0,
            Expression::Text(text) => text.chars().count(),
            Expression::Builtin("CHR$" | "INKEY$", _) => 1,
            Expression::Builtin("STR$", _) => LONGEST_NUMBER,
            Expression::Builtin("LEFT$" | "RIGHT$", parts) => {
                self.longest(&parts[0]).min(count(parts.get(1)))
            }
            Expression::Builtin("MID$", parts) => self.longest(&parts[0]).min(count(parts.get(2))),
            Expression::Builtin(_, parts) => count(parts.first()),
            _ => value.name().map_or_else(
                || value.parts().iter().map(|part| self.longest(part)).sum(),
                |name| self.longest_in(name),
            ),
        };
        length.min(LONGEST_STRING)
    }
}

/// The least and the most that it can be, where constants and bounded functions settle that.
fn range_of(value: &Expression) -> Option<(f64, f64)> {
    let parts = || Some((range_of(value.parts().first()?)?, range_of(value.parts().get(1)?)?));
    match value {
        Expression::Number(number) => Some((*number, *number)),
        Expression::Builtin("RND", _) => Some((0.0, 1.0)),
        Expression::Builtin("SGN" | "SIN" | "COS", _)
        | Expression::Binary(Operator::Compare(_), _) => Some((-1.0, 1.0)),
        Expression::Builtin("ASC" | "LEN", _) => Some((0.0, LONGEST_STRING as f64)),
        Expression::Builtin("INT", inner) => {
            range_of(&inner[0]).map(|(least, most)| (least.floor(), most))
        }
        Expression::Negate(inner) => range_of(inner).map(|(least, most)| (-most, -least)),
        Expression::Binary(Operator::Add, _) => {
            parts().map(|(left, right)| (left.0 + right.0, left.1 + right.1))
        }
        Expression::Binary(Operator::Subtract, _) => {
            parts().map(|(left, right)| (left.0 - right.1, left.1 - right.0))
        }
        Expression::Binary(Operator::Multiply, _) => {
            let (left, right) = parts()?;
            let size = left.0.abs().max(left.1.abs()) * right.0.abs().max(right.1.abs());
            Some((-size, size))
        }
        _ => None,
    }
}
