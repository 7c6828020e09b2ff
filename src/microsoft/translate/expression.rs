//! Numbers and operators.
//!
//! What needs a subroutine is worked out by statements that go before the one in hand.

use super::code::{Binding, Code, quoted};
use super::translator::Translator;
use crate::microsoft::edition::Rule;
use crate::microsoft::layout::Item;
use crate::microsoft::names::Family;
use crate::microsoft::tree::{Expression, Operator, Type};

impl Translator<'_> {
    pub(super) fn value(&mut self, expression: &Expression) -> Code {
        match expression {
            // Truth is -1 to Microsoft, and 1 to Sinclair.
            _ if expression.is_condition() => self.condition(expression).negated(),
            Expression::Number(value) => {
                if (1e6..1e7).contains(value) {
                    self.depends_on(Rule::Digits);
                }
                Code::of_number(*value)
            }
            Expression::Text(text) => Code::whole(quoted(text)),
            Expression::Variable(place) => self.contents(place),
            Expression::Negate(inner) if inner.is_condition() => self.condition(inner),
            Expression::Negate(inner) => self.value(inner).negated(),
            Expression::Not(inner) => {
                Code::of_number(-1.0).join("-", Binding::Sum, &self.whole_value(inner))
            }
            Expression::Binary(operator, operands) => self.operation(*operator, operands),
            Expression::Builtin(keyword, arguments) => self.builtin(keyword, arguments),
            Expression::Call(name, arguments) => self.user_call(name, arguments),
        }
    }

    /// Where a whole number is needed, the early edition drops a fraction and the late one rounds.
    pub(super) fn whole_value(&mut self, expression: &Expression) -> Code {
        self.without_fraction(expression, true)
    }

    /// The same for a subscript, a column or a length, where a number far below zero is an error.
    pub(super) fn count(&mut self, expression: &Expression) -> Code {
        self.without_fraction(expression, false)
    }

    fn without_fraction(&mut self, expression: &Expression, may_be_low: bool) -> Code {
        if let Some(value) = expression.constant() {
            return Code::of_number(self.whole_constant(value));
        } else if !self.facts.values.is_whole(expression) {
            self.depends_on(Rule::Fraction);
        }
        if self.is_late() {
            self.round(expression, may_be_low)
        } else {
            self.floor(expression, may_be_low)
        }
    }

    pub(super) fn whole_constant(&mut self, value: f64) -> f64 {
        if value.floor() != value.round() {
            self.depends_on(Rule::Fraction);
        }
        if self.is_late() { value.round() } else { value.floor() }
    }

    /// What a variable, a function or a parameter of this type makes of a value.
    pub(super) fn value_as(&mut self, kind: Type, expression: &Expression) -> Code {
        if kind == Type::Integer { self.whole_value(expression) } else { self.value(expression) }
    }

    /// Zero if false. Built of comparisons alone, it is 1 if true.
    pub(super) fn condition(&mut self, expression: &Expression) -> Code {
        match expression {
            Expression::Not(inner) if inner.is_condition() => self.condition(inner).inverted(),
            Expression::Binary(operator, operands) if expression.is_condition() => {
                let (sign, binding, translate): (_, _, fn(&mut Self, &Expression) -> Code) =
                    match operator {
                        Operator::Compare(sign) => (*sign, Binding::Comparison, Self::value),
                        Operator::And => (" AND ", Binding::And, Self::condition),
                        Operator::Or => (" OR ", Binding::Or, Self::condition),
                        _ => ("<>", Binding::Comparison, Self::condition),
                    };
                let codes = self.in_order(&operands[..], |translator, _, operand| {
                    translate(translator, operand)
                });
                codes[0].join(sign, binding, &codes[1])
            }
            _ => self.value(expression),
        }
    }

    /// Translates each in turn. If one needs statements first, an earlier RND is moved before them.
    pub(super) fn in_order(
        &mut self,
        expressions: &[Expression],
        translate: impl Fn(&mut Self, usize, &Expression) -> Code,
    ) -> Vec<Code> {
        let mut codes: Vec<Code> = Vec::new();
        for (index, expression) in expressions.iter().enumerate() {
            let before = self.items.len();
            let code = translate(self, index, expression);
            let needed = self.items.split_off(before.min(self.items.len()));
            for (earlier, expression) in codes
                .iter_mut()
                .zip(expressions)
                .filter(|(code, _)| code.is_volatile && !needed.is_empty())
            {
                *earlier = self.set_aside(earlier, expression.is_text());
            }
            self.items.extend(needed);
            codes.push(code);
        }
        codes
    }

    pub(super) fn values(&mut self, expressions: &[Expression]) -> Vec<Code> {
        self.in_order(expressions, |translator, _, expression| translator.value(expression))
    }

    /// Puts a value in a variable that lasts for this statement.
    pub(super) fn set_aside(&mut self, code: &Code, is_text: bool) -> Code {
        self.temporaries[usize::from(is_text)] += 1;
        let count = self.temporaries[usize::from(is_text)];
        let name = match is_text {
            true => format!("{}$", self.names.own(Family::Strings, &format!("v{count}"))),
            false => format!("{}t{count}", self.names.prefix),
        };
        self.items.push(Item::Statement(format!("LET {name}={}", code.text)));
        Code::whole(name)
    }

    /// Sets a routine's own variables, calls it, and keeps its result.
    pub(super) fn by_routine(
        &mut self,
        routine: &str,
        inputs: &[(&str, &Code)],
        result: &str,
    ) -> Code {
        inputs.iter().for_each(|(variable, code)| self.set(variable, &code.text));
        self.call(routine);
        let code = Code::whole(self.fill(result));
        self.set_aside(&code, result.ends_with('$'))
    }

    fn operation(&mut self, operator: Operator, operands: &[Expression; 2]) -> Code {
        let codes = self.in_order(operands, |translator, _, operand| match operator {
            Operator::WholeDivide | Operator::Modulo => translator.round(operand, true),
            Operator::And | Operator::Or | Operator::Xor => translator.whole_value(operand),
            _ => translator.value(operand),
        });
        let [left, right] = [&codes[0], &codes[1]];
        let bits = [("_a", left), ("_b", right)];
        match operator {
            Operator::Add | Operator::Subtract => {
                let left = if self.may_sum_wrongly(operator, operands) {
                    self.as_floating(left)
                } else {
                    left.clone()
                };
                left.join(if operator == Operator::Add { "+" } else { "-" }, Binding::Sum, right)
            }
            Operator::Multiply => left.join("*", Binding::Product, right),
            Operator::Divide => left.join("/", Binding::Product, right),
            Operator::WholeDivide => {
                self.helper("truncate", vec![left.join("/", Binding::Product, right)])
            }
            Operator::Modulo => self.helper("modulo", codes),
            Operator::Power => self.power(left, right, operands[1].constant()),
            Operator::And => self.by_routine("and", &bits, "_n"),
            Operator::Or => self.by_routine("and", &bits, "_a+_b-_n"),
            Operator::Xor | Operator::Compare(_) => self.by_routine("and", &bits, "_a+_b-_n-_n"),
        }
    }

    /// The ROM adds small whole numbers in a form of their own, in which -65536 comes out wrong.
    fn may_sum_wrongly(&self, operator: Operator, operands: &[Expression; 2]) -> bool {
        let (values, [left, right]) = (&self.facts.values, operands);
        let is_floating = |operand: &Expression| {
            matches!(operand, Expression::Binary(Operator::Divide, _))
                || operand.constant().is_some_and(|value| value.fract() != 0.0)
        };
        !left.is_text()
            && !operands.iter().any(is_floating)
            && values.may_be_negative(left)
            && (operator == Operator::Subtract || values.may_be_negative(right))
            && values.may_be_far_below_zero(&Expression::binary(
                operator,
                left.clone(),
                right.clone(),
            ))
    }

    /// The same number in floating-point form, which a division always gives.
    pub(super) fn as_floating(&mut self, code: &Code) -> Code {
        self.guards_sums = true;
        if code.is_floating {
            code.clone()
        } else {
            Code { is_floating: true, ..code.join("/", Binding::Product, &Code::whole("1")) }
        }
    }

    /// The ROM works out ^ by logarithms, so 3^2 is not quite 9 and (-3)^2 is an error.
    fn power(&mut self, base: &Code, exponent: &Code, constant: Option<f64>) -> Code {
        match constant {
            Some(times @ (2.0 | 3.0)) if base.is_simple() => (1..times as u8)
                .fold(base.clone(), |product, _| product.join("*", Binding::Product, base)),
            Some(2.0) => self.helper("quadrate", vec![base.clone()]),
            Some(0.5) => self.helper("root", vec![base.clone()]),
            Some(power) if power.fract() != 0.0 => base.join("^", Binding::Power, exponent),
            _ => self.by_routine("power", &[("_a", base), ("_b", exponent)], "_n"),
        }
    }
}
