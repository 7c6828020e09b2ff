//! Variables and arrays. Sinclair's subscripts start at 1, and its string arrays have a fixed width.

use super::code::{Binding, Code, listed};
use super::translator::Translator;
use crate::basic::number;
use crate::microsoft::analysis::{LONGEST_STRING, USUAL_ANSWER};
use crate::microsoft::tree::{Expression, Name, Operator, Role, Type, Variable};

/// An array with no DIM goes up to this.
pub const DEFAULT_BOUND: f64 = 10.0;
/// Assumed where a DIM's size is calculated.
const LIKELY_BOUND: f64 = 30.0;
/// A string array that is squeezed narrower than this is of no use.
const LEAST_WIDTH: usize = 8;

fn is_text_array(name: &Name) -> bool {
    name.role == Role::Array && name.kind == Type::Text
}

impl Translator<'_> {
    /// One more than the subscript, with any constant folded in.
    fn subscript(&mut self, subscript: &Expression) -> Code {
        let (base, offset) = match subscript {
            Expression::Binary(operator @ (Operator::Add | Operator::Subtract), operands)
                if let Some(offset) =
                    operands[1].constant().filter(|offset| offset.fract() == 0.0) =>
            {
                (&operands[0], if *operator == Operator::Add { offset } else { -offset })
            }
            _ => (subscript, 0.0),
        };
        match (base.constant(), offset + 1.0) {
            (Some(value), offset) => Code::of_number(self.whole_constant(value) + offset),
            (None, 0.0) => self.count(base),
            (None, offset) => self.count(base).join(
                if offset < 0.0 { "-" } else { "+" },
                Binding::Sum,
                &Code::of_number(offset.abs()),
            ),
        }
    }

    fn subscripts(&mut self, place: &Variable) -> Vec<Code> {
        if self.facts.names[&place.name].subscripts != place.subscripts.len() {
            self.error(format!(
                "the array {} has another number of subscripts elsewhere",
                place.name.word.to_uppercase()
            ));
        }
        self.in_order(&place.subscripts, |translator, _, subscript| translator.subscript(subscript))
    }

    fn element(&self, name: &Name, subscripts: &[Code]) -> Code {
        Code::new(
            format!("{}({})", self.names.of(name), listed(subscripts)),
            Binding::Whole,
            &subscripts.iter().collect::<Vec<_>>(),
        )
    }

    /// Notes what the element was called, for the explanation of a wrong subscript.
    fn named_element(&mut self, place: &Variable, subscripts: &[Code]) -> Code {
        let code = self.element(&place.name, subscripts);
        self.conversion.add_element(self.place.0, &code.text, place.span.clone());
        code
    }

    /// The place as it is written on the left of LET. `is_held` works out any RND in it now.
    pub(super) fn target(&mut self, place: &Variable, is_held: bool) -> Code {
        if place.name.role == Role::Scalar {
            return Code::whole(
                self.parameters
                    .get(&place.name)
                    .cloned()
                    .unwrap_or_else(|| self.names.of(&place.name)),
            );
        }
        let mut subscripts = self.subscripts(place);
        for subscript in subscripts.iter_mut().filter(|subscript| is_held && subscript.is_volatile)
        {
            *subscript = self.set_aside(subscript, false);
        }
        self.named_element(place, &subscripts)
    }

    /// An element of a string array starts with its length, as a character counted from the space.
    /// One that was too long is therefore an error when it is read, and is never cut in silence.
    pub(super) fn contents(&mut self, place: &Variable) -> Code {
        let stored = self.target(place, false);
        if is_text_array(&place.name) { self.helper("element$", vec![stored]) } else { stored }
    }

    pub(super) fn store(&mut self, name: &Name, target: &Code, value: Code) {
        let value = if is_text_array(name) { self.helper("pack$", vec![value]) } else { value };
        self.emit(format!("LET {}={}", target.text, value.text));
    }

    pub(super) fn assignment(&mut self, place: &Variable, value: &Expression) {
        let target = self.target(place, true);
        let value = self.value_as(place.name.kind, value);
        self.store(&place.name, &target, value);
    }

    pub(super) fn swap(&mut self, one: &Variable, other: &Variable) {
        let is_text = one.name.kind == Type::Text;
        let places = [one, other].map(|place| {
            let subscripts =
                if place.name.role == Role::Array { self.subscripts(place) } else { Vec::new() };
            let held: Vec<Code> =
                subscripts.iter().map(|subscript| self.set_aside(subscript, false)).collect();
            let target = if held.is_empty() {
                self.target(place, false)
            } else {
                self.named_element(place, &held)
            };
            let value = if is_text_array(&place.name) {
                self.helper("element$", vec![target.clone()])
            } else {
                target.clone()
            };
            (target, value)
        });
        let first = self.set_aside(&places[0].1, is_text);
        self.store(&one.name, &places[0].0, places[1].1.clone());
        self.store(&other.name, &places[1].0, first);
    }

    pub(super) fn dimension(&mut self, place: &Variable) {
        let mut sizes = self.subscripts(place);
        if is_text_array(&place.name) {
            sizes.push(self.stored_width(place, &sizes));
        }
        self.emit(format!("DIM {}", self.element(&place.name, &sizes).text));
    }

    /// An array that is used with no DIM goes up to 10. With many subscripts, that would not fit.
    pub(super) fn is_made_at_start(&self, name: &Name) -> bool {
        let most_subscripts = if name.kind == Type::Text { 2 } else { 3 };
        !self.facts.dimensions.contains_key(name)
            || self.facts.used_before_dim.contains(name)
                && self.facts.names[name].subscripts <= most_subscripts
    }

    pub(super) fn element_count(&self, name: &Name) -> usize {
        let count = |place: &&Variable| {
            place
                .subscripts
                .iter()
                .map(|bound| bound.constant().unwrap_or(LIKELY_BOUND) + 1.0)
                .product::<f64>()
        };
        let undeclared = (DEFAULT_BOUND + 1.0).powi(self.facts.names[name].subscripts as i32);
        let least = if self.is_made_at_start(name) { undeclared } else { 0.0 };
        let count = self
            .facts
            .dimensions
            .get(name)
            .map_or(undeclared, |places| places.iter().map(count).fold(least, f64::max));
        count.min(1e9) as usize
    }

    /// As wide as its strings can get, or else as wide as all the string arrays can be together.
    fn width(&self, name: &Name) -> usize {
        let is_widest = |&width: &usize| self.string_array_bytes(width + 1) > self.plan.string_room;
        let greatest = self.greatest_width.get_or_init(|| {
            (LEAST_WIDTH..LONGEST_STRING).find(is_widest).unwrap_or(LONGEST_STRING)
        });
        self.facts.values.longest_in(name).min(*greatest)
    }

    /// With a byte for the length. Arrays that may hold an answer share half of the spare memory, in
    /// case it is a long one. An array that turns out bigger than was assumed goes without.
    fn stored_width(&self, place: &Variable, sizes: &[Code]) -> Code {
        let width = self.width(&place.name);
        let usual = Code::of_number((width + 1) as f64);
        if !(USUAL_ANSWER..LONGEST_STRING).contains(&width) {
            return usual;
        }
        let elements = self.string_array_bytes(0).max(1);
        let spare = self.plan.string_room.saturating_sub(self.string_array_bytes(LONGEST_STRING));
        let extra = (spare / 2 / elements).min(LONGEST_STRING - width);
        let count =
            sizes.iter().cloned().reduce(|all, size| all.join("*", Binding::Product, &size));
        match count {
            _ if place.subscripts.iter().all(|bound| bound.constant().is_some()) => {
                Code::of_number((width + 1 + extra) as f64)
            }
            Some(count) if !count.is_volatile => {
                let assumed = self.element_count(&place.name);
                let extra = Code::whole(format!("({extra} AND {}<={assumed})", count.text));
                usual.join("+", Binding::Sum, &extra)
            }
            _ => usual,
        }
    }

    /// What the string arrays take if none is wider than `width`.
    pub(super) fn string_array_bytes(&self, width: usize) -> usize {
        let arrays = self.facts.names.keys().filter(|name| is_text_array(name));
        arrays
            .map(|name| {
                self.element_count(name) * (1 + self.facts.values.longest_in(name).min(width))
            })
            .sum()
    }

    pub(super) fn least_string_array_bytes(&self) -> usize {
        self.string_array_bytes(LEAST_WIDTH)
    }

    /// An array whose size is calculated is left to be as big as it turns out.
    pub(super) fn numeric_bytes(&self, name: &Name) -> usize {
        let is_fixed =
            |place: &&Variable| place.subscripts.iter().all(|bound| bound.constant().is_some());
        match (name.role, name.kind) {
            (Role::Array, Type::Number | Type::Integer)
                if self
                    .facts
                    .dimensions
                    .get(name)
                    .is_none_or(|places| places.iter().all(is_fixed)) =>
            {
                self.element_count(name) * number::SIZE
            }
            _ => name.word.len() + number::SIZE,
        }
    }
}
