//! Numbers and operators.
//!
//! What needs a subroutine is worked out by statements that go before the one in hand.

use super::{Item, Translator, quoted};
use crate::basic::microsoft::names::Family;
use crate::basic::microsoft::tree::{Expression, Operator};

/// How tightly a piece of Sinclair code holds together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Binding {
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Negation,
    Power,
    /// A function with its operand.
    Prefix,
    Whole,
}

#[derive(Clone)]
pub(super) struct Code {
    pub text: String,
    binding: Binding,
    /// Whether it matters when, or how often, it is worked out.
    pub is_volatile: bool,
}

impl Code {
    pub fn new(text: impl Into<String>, binding: Binding, parts: &[&Code]) -> Self {
        Self { text: text.into(), binding, is_volatile: parts.iter().any(|part| part.is_volatile) }
    }

    pub fn whole(text: impl Into<String>) -> Self {
        Self::new(text, Binding::Whole, &[])
    }

    pub fn volatile(self) -> Self {
        Self { is_volatile: true, ..self }
    }

    /// In brackets, unless it holds together at least this tightly.
    pub fn bound(&self, binding: Binding) -> String {
        if self.binding >= binding { self.text.clone() } else { format!("({})", self.text) }
    }

    pub fn after(&self, keyword: &str) -> Self {
        Self::new(format!("{keyword} {}", self.bound(Binding::Prefix)), Binding::Prefix, &[self])
    }

    pub fn join(&self, sign: &str, binding: Binding, right: &Self) -> Self {
        // Operators of one priority work from the left.
        let right_text = if right.binding > binding && right.binding != Binding::Negation {
            right.text.clone()
        } else {
            right.bound(Binding::Whole)
        };
        let right_text = if right.binding == Binding::Negation && binding <= Binding::Comparison {
            right.text.clone()
        } else {
            right_text
        };
        Self::new(format!("{}{sign}{right_text}", self.bound(binding)), binding, &[self, right])
    }

    pub fn negated(&self) -> Self {
        Self::new(format!("-{}", self.bound(Binding::Power)), Binding::Negation, &[self])
    }

    pub fn inverted(&self) -> Self {
        Self::new(format!("NOT {}", self.bound(Binding::Prefix)), Binding::Not, &[self])
    }

    /// A name or a number, which costs nothing to write twice.
    pub fn is_simple(&self) -> bool {
        !self.is_volatile
            && self.text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"$.".contains(&byte))
    }

    pub fn of_number(value: f64) -> Self {
        if value < 0.0 {
            return Self::of_number(-value).negated();
        }
        // The ROM's editor stores .5 a bit low, but it divides by a power of two exactly.
        let halves = (1..=10)
            .map(|power| f64::from(1 << power))
            .find(|divisor| (value * divisor).fract() == 0.0);
        match halves {
            Some(divisor) if value.fract() != 0.0 && value * divisor < 1e9 => {
                Self::new(format!("{}/{divisor}", value * divisor), Binding::Product, &[])
            }
            _ if value == 0.0 => Self::whole("0"),
            _ if (1e-4..1e9).contains(&value) => {
                Self::whole(value.to_string().trim_start_matches('0'))
            }
            _ => Self::whole(format!("{value:E}")),
        }
    }
}

pub(super) fn listed(codes: &[Code]) -> String {
    codes.iter().map(|code| code.text.as_str()).collect::<Vec<_>>().join(",")
}

impl Translator<'_> {
    pub(super) fn value(&mut self, expression: &Expression) -> Code {
        match expression {
            // Truth is -1 to Microsoft, and 1 to Sinclair.
            _ if expression.is_condition() => self.condition(expression).negated(),
            Expression::Number(value) => Code::of_number(*value),
            Expression::Text(text) => Code::whole(quoted(text)),
            Expression::Place(place) => self.contents(place),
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

    /// Microsoft drops a fraction where a whole number is needed, and Sinclair would round it.
    pub(super) fn whole_value(&mut self, expression: &Expression) -> Code {
        match expression.constant() {
            Some(value) => Code::of_number(value.floor()),
            None if self.facts.values.is_whole(expression) => self.value(expression),
            None => self.floor(expression),
        }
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
        let wants_whole = matches!(operator, Operator::WholeDivide | Operator::Modulo);
        let codes = self.in_order(operands, |translator, _, operand| match wants_whole {
            true => translator.builtin("CINT", std::slice::from_ref(operand)),
            false => translator.value(operand),
        });
        let [left, right] = [&codes[0], &codes[1]];
        let bits = [("_a", left), ("_b", right)];
        match operator {
            Operator::Add => left.join("+", Binding::Sum, right),
            Operator::Subtract => left.join("-", Binding::Sum, right),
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
