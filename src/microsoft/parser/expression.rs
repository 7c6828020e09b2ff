//! Expressions, with Microsoft's priorities.

use super::scanner::{DOUBLE_PRECISION, Parser, Step};
use crate::basic::number::Number;
use crate::basic::{Cause, Diagnostic};
use crate::microsoft::edition::Proof;
use crate::microsoft::tree::{Expression, Operator, Role, Variable};

const NOT: u8 = 4;
const COMPARISON: u8 = 5;
const NEGATION: u8 = 10;
pub const DEPTH_LIMIT: usize = 60;

/// Each function's arguments, `n` for a number and `s` for a string, in each of its forms.
const FUNCTIONS: [(&str, &[&str]); 12] = [
    ("ABS ATN CHR$ CINT COS CSNG EXP FIX INPUT$ INT LOG POS SGN SIN SPACE$ SQR STR$ TAN", &["n"]),
    ("ASC LEN VAL", &["s"]),
    ("RND", &["", "n"]),
    ("INKEY$", &[""]),
    ("TIMER", &[""]),
    ("LEFT$", &["sn"]),
    ("RIGHT$", &["sn"]),
    ("MID$", &["sn", "snn"]),
    ("INSTR", &["ss", "nss"]),
    ("STRING$", &["nn", "ns"]),
    ("FRE", &["n", "s"]),
    ("CDBL PEEK INP USR", &[]),
];

impl Parser<'_> {
    pub fn expression(&mut self) -> Step<Expression> {
        self.binding_above(0)
    }

    pub fn of_type(&mut self, is_text: bool) -> Step<Expression> {
        self.typed_above(0, is_text)
    }

    pub fn numeric(&mut self) -> Step<Expression> {
        self.of_type(false)
    }

    fn typed_above(&mut self, priority: u8, is_text: bool) -> Step<Expression> {
        self.rest();
        let start = self.at;
        let value = self.binding_above(priority)?;
        let wanted = if is_text { "a string" } else { "a number" };
        if value.is_text() == is_text {
            Ok(value)
        } else {
            Err(self.error_at(start, format!("type mismatch: {wanted} is needed here")))
        }
    }

    fn binding_above(&mut self, priority: u8) -> Step<Expression> {
        self.depth += 1;
        if self.depth > DEPTH_LIMIT {
            return Err(self.error_at(
                self.at,
                format!("this is nested more deeply than the limit of {DEPTH_LIMIT}"),
            ));
        }
        let mut left = self.operand()?;
        loop {
            let before = self.at;
            // In PRINT "A"-B, the minus starts the next item.
            let fits = |operator: Operator| {
                !left.is_text() || matches!(operator, Operator::Add | Operator::Compare(_))
            };
            let Some((operator, binding)) =
                self.operator().filter(|&(operator, binding)| binding > priority && fits(operator))
            else {
                (self.at, self.depth) = (before, self.depth - 1);
                return Ok(left);
            };
            if operator == Operator::WholeDivide {
                self.sign(Proof::LikelyLate, "the operator \\");
            }
            let right = self.typed_above(binding, left.is_text())?;
            left = Expression::binary(operator, left, right);
        }
    }

    fn operator(&mut self) -> Option<(Operator, u8)> {
        use Operator::*;
        let mut relation = [false; 3];
        while let Some(index) = ['<', '=', '>'].into_iter().position(|sign| self.eat(sign)) {
            relation[index] = true;
        }
        let comparison = match relation {
            [true, false, false] => "<",
            [true, true, false] => "<=",
            [false, true, false] => "=",
            [false, true, true] => ">=",
            [false, false, true] => ">",
            [true, _, true] => "<>",
            [false, false, false] => {
                if self.rest().starts_with("**") {
                    self.at += 2;
                    return Some((Power, 11));
                }
                let signs = [
                    ('^', Power, 11),
                    ('*', Multiply, 9),
                    ('/', Divide, 9),
                    ('\\', WholeDivide, 8),
                    ('+', Add, 6),
                    ('-', Subtract, 6),
                ];
                let words = [("MOD", Modulo, 7), ("AND", And, 3), ("OR", Or, 2), ("XOR", Xor, 1)];
                let sign = signs
                    .into_iter()
                    .find(|(sign, ..)| self.eat(*sign))
                    .map(|(_, operator, binding)| (operator, binding));
                return sign.or_else(|| {
                    words
                        .into_iter()
                        .find(|(word, ..)| self.eat_keyword(word))
                        .map(|(_, operator, binding)| (operator, binding))
                });
            }
        };
        Some((Compare(comparison), COMPARISON))
    }

    fn operand(&mut self) -> Step<Expression> {
        while self.eat('+') {}
        let start = self.at;
        if let Some(value) = self.number() {
            let fits = Number::nearest(value).is_some();
            return if fits {
                Ok(Expression::Number(value))
            } else {
                Err(self.error_at(start, "this number is too big"))
            };
        }
        Ok(if self.eat('"') {
            Expression::Text(self.string()?)
        } else if self.eat('-') {
            Expression::Negate(self.typed_above(NEGATION, false)?.into())
        } else if self.eat('(') {
            let inner = self.expression()?;
            self.require(')').map(|()| inner)?
        } else if self.eat_keyword("NOT") {
            Expression::Not(self.typed_above(NOT, false)?.into())
        } else if self.eat_keyword("FN") {
            Expression::Call(self.name(Role::Function)?, self.arguments()?)
        } else if let Some(keyword) = self.peek_keyword() {
            self.builtin(keyword)?
        } else if self.peek().is_some_and(|first| first.is_ascii_alphabetic()) {
            Expression::Variable(self.place()?)
        } else {
            return Err(self.expected("a value"));
        })
    }

    fn builtin(&mut self, keyword: &'static str) -> Step<Expression> {
        let start = self.at;
        let Some((_, forms)) =
            FUNCTIONS.iter().find(|(names, _)| names.split(' ').any(|name| name == keyword))
        else {
            return Err(self.expected("a value"));
        };
        self.take_keyword();
        let arguments = self.arguments()?;
        let given: String =
            arguments.iter().map(|argument| if argument.is_text() { 's' } else { 'n' }).collect();
        if keyword == "RND" && given.is_empty() {
            self.sign(Proof::Late, "RND with no argument");
        }
        if forms.contains(&given.as_str()) {
            Ok(Expression::Builtin(keyword, arguments))
        } else if keyword == "CDBL" {
            Err(self.untranslatable(start, keyword, DOUBLE_PRECISION))
        } else if forms.is_empty() && !given.is_empty() {
            Err(self.untranslatable(
                start,
                keyword,
                "it depends on the memory or the ports of another machine",
            ))
        } else {
            Err(self.error_at(start, format!("{keyword} does not take these arguments")))
        }
    }

    pub fn untranslatable(&mut self, start: usize, what: &str, reason: &str) -> Diagnostic {
        self.is_hopeless = true;
        Diagnostic::error(
            Cause::Untranslatable,
            self.span_from(start),
            format!("{what} cannot be translated: {reason}"),
        )
        .hint("rewrite this line for the Spectrum, or remove it")
    }

    fn arguments(&mut self) -> Step<Vec<Expression>> {
        if !self.eat('(') {
            return Ok(Vec::new());
        }
        let arguments = self.list(Self::expression)?;
        self.require(')').map(|()| arguments)
    }

    pub fn list<T>(&mut self, item: impl Fn(&mut Self) -> Step<T>) -> Step<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(',') {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub fn place(&mut self) -> Step<Variable> {
        self.rest();
        let (start, name, mut subscripts) = (self.at, self.name(Role::Array)?, Vec::new());
        if name.role == Role::Array {
            let is_square = self.peek() == Some('[');
            if is_square {
                self.sign(Proof::Late, "square brackets");
            }
            self.require(if is_square { '[' } else { '(' })?;
            subscripts = self.list(Self::numeric)?;
            self.require(if is_square { ']' } else { ')' })?;
        }
        Ok(Variable { name, subscripts, span: self.span_from(start) })
    }
}
