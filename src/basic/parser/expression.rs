//! Expressions, with the ROM's priorities and its two types.

use super::facts::{Effect, Indexing, Operand, Role, Sources, Variable, letter_bit};
use super::parsed::{Kind, Problem};
use super::scanner::{Parser, Step};
use crate::basic::keyword::Keyword;
use std::ops::Range;

/// Brackets and operators inside one another.
const DEPTH_LIMIT: usize = 500;

/// The ROM's own priorities.
const OR: u8 = 2;
const AND: u8 = 3;
const NOT: u8 = 4;
const COMPARISON: u8 = 5;
const SUM: u8 = 6;
const PRODUCT: u8 = 8;
const NEGATION: u8 = 9;
const POWER: u8 = 10;
const FUNCTION: u8 = 16;

const QUOTES_HINT: &str = "text goes between quotes, and a string variable ends in $";

pub(super) enum Value {
    /// With its value, if it is a plain number.
    Number(Option<f64>),
    Text(Sources),
}

impl Value {
    pub fn sources(self) -> Option<Sources> {
        match self {
            Self::Text(sources) => Some(sources),
            Self::Number(_) => None,
        }
    }
}

const CALCULATED: Value = Value::Number(None);

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Step<Value> {
        self.binding_above(0)
    }

    pub(super) fn numeric(&mut self) -> Step<Option<f64>> {
        self.numeric_above(0)
    }

    pub(super) fn textual(&mut self) -> Step<Sources> {
        self.textual_above(0)
    }

    /// A number whose use the analysis is told of.
    pub(super) fn number_for(&mut self, role: Role) -> Step<Option<f64>> {
        self.number_above_for(0, role)
    }

    fn number_above_for(&mut self, priority: u8, role: Role) -> Step<Option<f64>> {
        let start = self.significant(self.at);
        let constant = self.numeric_above(priority)?;
        let operand = self.operand_since(start, role, &Value::Number(constant));
        self.statement.operands.push(operand);
        Ok(constant)
    }

    /// The same, for a string.
    pub(super) fn text_for(&mut self, role: Role) -> Step {
        let start = self.significant(self.at);
        let value = Value::Text(self.textual()?);
        self.statement.operands.push(self.operand_since(start, role, &value));
        Ok(())
    }

    /// The same, for a number or a string.
    pub(super) fn value_for(&mut self, priority: u8, role: Role) -> Step<Value> {
        let start = self.significant(self.at);
        let value = self.binding_above(priority)?;
        let operand = self.operand_since(start, role, &value);
        self.statement.operands.push(operand);
        Ok(value)
    }

    fn operand_since(&self, start: usize, role: Role, value: &Value) -> Operand {
        let constant = if let Value::Number(constant) = value { *constant } else { None };
        Operand {
            role,
            range: self.since(start),
            constant,
            is_text: matches!(value, Value::Text(_)),
        }
    }

    /// `count` numbers with commas between them.
    pub(super) fn numerics(&mut self, count: usize, keyword: Keyword) -> Step {
        for index in 0..count {
            if index > 0 {
                self.require(
                    b',',
                    &format!("{} takes {count} numbers, with a comma between each", keyword.text()),
                )?;
            }
            self.number_for(Role::Of(keyword, index as u8))?;
        }
        Ok(())
    }

    fn numeric_above(&mut self, priority: u8) -> Step<Option<f64>> {
        let start = self.significant(self.at);
        match self.binding_above(priority)? {
            Value::Number(value) => Ok(value),
            Value::Text(_) => Err(self.not_a_number(start..self.at)),
        }
    }

    fn textual_above(&mut self, priority: u8) -> Step<Sources> {
        let start = self.significant(self.at);
        let problem = |parser: &Self| {
            parser.problem(start..parser.at, "this is a number, and a string is needed here")
        };
        self.binding_above(priority)?.sources().ok_or_else(|| {
            problem(self).hint(format!("{QUOTES_HINT}; STR$ turns a number into a string")).into()
        })
    }

    fn not_a_number(&self, range: Range<usize>) -> Box<Problem> {
        self.problem(range, "this is a string, and a number is needed here")
            .hint("VAL turns a string into a number")
            .into()
    }

    fn binding_above(&mut self, priority: u8) -> Step<Value> {
        if self.depth == DEPTH_LIMIT {
            self.parsed.is_too_deep = true;
            let message =
                format!("this expression is nested more deeply than the limit of {DEPTH_LIMIT}");
            return Err(self
                .problem(self.at..self.at + 1, message)
                .hint("work it out in steps, with LET")
                .into());
        }
        self.depth += 1;
        let value = self.operations(priority);
        self.depth -= 1;
        value
    }

    fn operations(&mut self, priority: u8) -> Step<Value> {
        let start = self.significant(self.at);
        let mut left = self.operand()?;
        loop {
            let left_range = start..self.at;
            let Some((operator, binding)) = self.operator_above(priority) else { return Ok(left) };
            left = match (left, binding) {
                (Value::Text(mut sources), SUM) if operator == b'+' => {
                    sources.add(self.textual_above(binding)?);
                    Value::Text(Sources { is_joined: true, ..sources })
                }
                (Value::Text(mut sources), COMPARISON) => {
                    sources.add(self.textual_above(binding)?);
                    self.statement.effects.push(Effect::Compare(sources));
                    CALCULATED
                }
                (text @ Value::Text(_), AND) => self.numeric_above(binding).map(|_| text)?,
                (Value::Text(_), _) => return Err(self.not_a_number(left_range)),
                (Value::Number(_), _) if operator == b'/' => {
                    self.number_above_for(binding, Role::Divisor).map(|_| CALCULATED)?
                }
                (Value::Number(_), _) => self.numeric_above(binding).map(|_| CALCULATED)?,
            };
        }
    }

    /// Takes the operator here if it binds more tightly than `priority`.
    fn operator_above(&mut self, priority: u8) -> Option<(u8, u8)> {
        let keyword = self.spelt(Keyword::is_operator).map(|(keyword, _)| keyword);
        let byte = self.peek()?;
        let binding = match (keyword, byte) {
            (Some(Keyword::Or), _) => OR,
            (Some(Keyword::And), _) => AND,
            (Some(_), _) | (_, b'=' | b'<' | b'>') => COMPARISON,
            (_, b'+' | b'-') => SUM,
            (_, b'*' | b'/') => PRODUCT,
            (_, b'^') => POWER,
            _ => return None,
        };
        if binding > priority && self.take_keyword(Keyword::is_operator).is_none() {
            self.at += 1;
        }
        (binding > priority).then_some((byte, binding))
    }

    fn operand(&mut self) -> Step<Value> {
        // The ROM passes over a plus sign, even before a string.
        while self.eat(b'+') {}
        let value = if let Some(number) = self.number() {
            Value::Number(Some(number))
        } else if self.eat(b'-') {
            Value::Number(self.numeric_above(NEGATION)?.map(|number| -number))
        } else if self.peek() == Some(b'"') {
            Value::Text(Sources { literals: vec![self.string()?], ..Sources::default() })
        } else if self.eat(b'(') {
            let inner = self.expression()?;
            self.close_bracket().map(|()| inner)?
        } else if let Some(function) = self.take_keyword_unless_name(Keyword::is_function) {
            self.function(function)?
        } else if self.is(self.at, u8::is_ascii_alphabetic) {
            self.variable_value()?
        } else {
            return Err(self.missing_operand().into());
        };
        while matches!(value, Value::Text(_)) && self.eat(b'(') {
            self.subscripts()?;
        }
        Ok(value)
    }

    fn missing_operand(&mut self) -> Problem {
        let before = self.at.checked_sub(1).and_then(|at| self.byte(at));
        let hint = match (before, self.peek()) {
            (Some(b'='), Some(b'<' | b'>')) | (Some(b'>'), Some(b'<')) => {
                "the comparisons are written <=, >= and <>"
            }
            (Some(b'='), Some(b'=')) => "one = compares, as well as assigning",
            (Some(b'*'), Some(b'*')) => "a power is written with ^",
            (_, Some(b'\'')) => "strings go between double quotes",
            (_, Some(b'&')) => {
                "if this was copied from a web page's source, &lt; is <, &gt; is > and &quot; is a quote"
            }
            _ => "a number, a string, a variable or a function goes here",
        };
        self.expected("a value").hint(hint)
    }

    pub(super) fn close_bracket(&mut self) -> Step {
        self.require(b')', "a bracket that was opened is not closed")
    }

    fn variable_value(&mut self) -> Step<Value> {
        let range = self.at..self.operand_name_end();
        let variable = self.variable(range.end)?;
        self.statement.uses.push((variable.clone(), range.clone()));
        if !matches!(variable, Variable::Number(_)) && self.eat(b'(') {
            self.subscripts_of(variable.clone(), range.start)?;
        }
        Ok(match variable {
            Variable::Text(letter) => {
                Value::Text(Sources { variables: letter_bit(letter), ..Sources::default() })
            }
            _ => CALCULATED,
        })
    }

    /// After the opening bracket. The variable's name is at `start`.
    pub(super) fn subscripts_of(&mut self, variable: Variable, start: usize) -> Step {
        let subscripts = self.subscripts()?;
        self.statement.indexings.push(Indexing { variable, range: start..self.at, subscripts });
        Ok(())
    }

    /// Subscripts or a slice, after the opening bracket.
    pub(super) fn subscripts(&mut self) -> Step<Vec<Operand>> {
        let is_slice = |parser: &mut Self| {
            parser.spelt(|keyword| keyword == Keyword::To).is_some_and(|(_, end)| {
                parser.known_name_end(parser.at).is_none_or(|name_end| name_end < end)
            })
        };
        let mut subscripts = Vec::new();
        loop {
            let before = subscripts.len();
            if !is_slice(self) && self.peek() != Some(b')') {
                self.number_for(Role::Subscript)?;
                subscripts.extend(self.statement.operands.pop());
            }
            if self.eat_keyword(Keyword::To) {
                subscripts[before..].iter_mut().for_each(|first| first.role = Role::SliceEnd);
                if self.peek() != Some(b')') {
                    self.number_for(Role::SliceEnd)?;
                    subscripts.extend(self.statement.operands.pop());
                }
            }
            if !self.eat(b',') {
                return self.close_bracket().map(|()| subscripts);
            }
        }
    }

    fn function(&mut self, function: Keyword) -> Step<Value> {
        use Keyword::*;
        match function {
            Rnd | Pi | Free => {}
            Bin => return Ok(Value::Number(self.binary_digits())),
            Fn => return self.call(),
            Inkey if self.eat(b'#') => drop(self.numeric_above(FUNCTION)?),
            Inkey => {}
            Point | Attr | Screen | Stick => {
                self.require(b'(', &format!("{} takes two numbers in brackets", function.text()))?;
                self.numerics(2, function)?;
                self.close_bracket()?;
            }
            Val | ValString => {
                let start = self.significant(self.at);
                let sources = self.textual_above(FUNCTION)?;
                self.statement.effects.push(Effect::Evaluate(sources));
                // VAL "100" is the usual way to save a number's hidden bytes.
                if function == Val {
                    return Ok(Value::Number(self.quoted_number(self.since(start))));
                }
            }
            Code | Len => drop(self.textual_above(FUNCTION)?),
            Usr => drop(self.value_for(FUNCTION, Role::Of(Usr, 0))?),
            Not => drop(self.numeric_above(NOT)?),
            _ => drop(self.number_above_for(FUNCTION, Role::Of(function, 0))?),
        }
        Ok(if function.text().ends_with('$') {
            Value::Text(Sources::default())
        } else {
            CALCULATED
        })
    }

    fn quoted_number(&self, range: Range<usize>) -> Option<f64> {
        let [open, digits @ .., close] = &self.units[range.clone()] else { return None };
        let is_number = [open.byte, close.byte] == *b"\"\""
            && digits.iter().all(|unit| unit.byte.is_ascii_digit());
        is_number.then(|| self.text(range.start + 1..range.end - 1).parse().ok())?
    }

    /// A function's name, or a parameter's: one letter, and perhaps a dollar sign.
    pub(super) fn short_name(&mut self, what: &str) -> Step<Variable> {
        let Some(letter) = self.peek().filter(u8::is_ascii_alphabetic) else {
            return Err(self
                .expected(&format!("the name of {what}"))
                .hint("it is one letter")
                .into());
        };
        let end = self.run_end(self.at, u8::is_ascii_alphanumeric);
        if end > self.at + 1 {
            return Err(self.too_long(self.at..end, what).into());
        }
        self.mark(end, Kind::Name);
        let letter = letter.to_ascii_lowercase();
        let dollar = self.run_end(end, |&byte| byte == b' ');
        if self.byte(dollar) != Some(b'$') {
            return Ok(Variable::Number(char::from(letter).into()));
        }
        self.at = dollar + 1;
        Ok(Variable::Text(letter))
    }

    fn call(&mut self) -> Step<Value> {
        let start = self.significant(self.at);
        let function = self.short_name("a function")?;
        let range = start..self.at;
        self.require(b'(', "FN needs its brackets, even with nothing in them")?;
        let mut arguments = Vec::new();
        while self.peek() != Some(b')') && (arguments.is_empty() || self.eat(b',')) {
            arguments.push(self.expression()?.sources());
        }
        self.close_bracket()?;
        let value = match function {
            Variable::Text(letter) => {
                let mut sources = Sources { functions: letter_bit(letter), ..Sources::default() };
                arguments.iter().flatten().for_each(|argument| sources.add(argument.clone()));
                Value::Text(sources)
            }
            _ => CALCULATED,
        };
        self.statement.effects.push(Effect::Call { function, arguments, range });
        Ok(value)
    }
}
