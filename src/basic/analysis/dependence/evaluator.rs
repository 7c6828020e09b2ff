//! Works out all that an expression can give, and notes what it names, shows and reaches on the way.

use super::addresses::address;
use super::code::Code;
use super::findings::{Fact, Findings, Meaning, Mention};
use super::value::{Bounds, Characters, Text, Value};
use crate::basic::analysis::expression::{Expression, Name, Operator, udg_address};
use crate::basic::keyword::Keyword;
use crate::basic::parser::Variable;
use std::collections::{BTreeSet, HashMap};

/// FN and VAL inside one another.
const NESTING_LIMIT: usize = 8;
/// Steps of work on one program, which keeps a refusal to about a second.
const WORK_LIMIT: usize = 20_000_000;
const HIGHEST_RND: f64 = 65535.0 / 65536.0;
const NUMERAL: &[u8] = b"0123456789.E+-";
const LONGEST_NUMERAL: u16 = 14;

/// The variables that an expression sees.
#[derive(Clone, Copy, Default)]
pub(super) struct Scope<'a> {
    /// In the order of the evaluator's `slots`. One that is missing is not set.
    pub values: &'a [Value],
    pub function: Option<usize>,
    pub arguments: &'a [Value],
}

pub(super) struct Evaluator<'a> {
    code: &'a Code,
    /// The variables that are followed. Any other can be anything.
    pub slots: HashMap<Variable, usize>,
    /// The letters of the strings that DIM or LOAD may give a fixed length.
    pub fixed: BTreeSet<u8>,
    /// The node of each function's first DEF FN, which is the one that the ROM uses.
    definitions: HashMap<&'a Variable, usize>,
    /// `None` while the values have not settled.
    pub findings: Option<Findings>,
    pub node: usize,
    /// Whether anything but constants has been met.
    has_varied: bool,
    pub work: usize,
    nesting: usize,
    is_calling_all: bool,
}

impl<'a> Evaluator<'a> {
    pub fn new(code: &'a Code) -> Self {
        let nodes = (0..code.commands.len()).rev();
        let definitions = nodes.filter_map(|node| Some((&code.definition(node)?.0.variable, node)));
        Self {
            code,
            slots: HashMap::new(),
            fixed: BTreeSet::new(),
            definitions: definitions.collect(),
            findings: None,
            node: 0,
            has_varied: false,
            work: 0,
            nesting: 0,
            is_calling_all: false,
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.work > WORK_LIMIT
    }

    pub fn note(&mut self, fact: Fact) {
        /// A fact takes memory, so there must be fewer of them than of steps.
        const WORK_OF_A_FACT: usize = 200;
        if let Some(findings) = &mut self.findings {
            findings.facts.push((self.node, fact));
            self.work += WORK_OF_A_FACT;
        }
    }

    /// Gives the place of the parameter that it names, if it does.
    pub fn mention(&mut self, name: &Name, is_function: bool, scope: Scope) -> Option<usize> {
        let function = scope.function;
        let index = self.code.parameter_index(function, &name.variable).filter(|_| !is_function);
        if let Some(findings) = &mut self.findings {
            let meaning = match index.and(function) {
                Some(node) => Meaning::Parameter(node),
                None if is_function => Meaning::Function,
                None => Meaning::Variable,
            };
            let (variable, range) = (name.variable.clone(), name.range.clone());
            findings
                .mentions
                .insert((range.start, function), Mention { variable, meaning, range, function });
        }
        self.has_varied = true;
        index
    }

    /// Notes that the value's characters matter, and gives any arrangement of them.
    pub fn show(&mut self, value: &Value) -> Text {
        let Some(text) = &value.text else { return Text::default() };
        if let Some(findings) = &mut self.findings {
            self.work += value.weight();
            for literal in text.literals.values() {
                findings.shown.entry((literal.range.start, literal.range.end)).or_insert(self.node);
            }
        }
        Text::made_up(text.characters, text.longest)
    }

    /// For a value that is put to use, and not only passed on.
    pub fn used(&mut self, expression: &Expression, scope: Scope) -> Value {
        let value = self.value(expression, scope);
        self.show(&value);
        value
    }

    pub fn all_used(&mut self, expressions: &[Expression], scope: Scope) -> Vec<Value> {
        expressions.iter().map(|each| self.used(each, scope)).collect()
    }

    pub fn value(&mut self, expression: &Expression, scope: Scope) -> Value {
        self.work += 1;
        match expression {
            _ if self.is_exhausted() => Value::default(),
            Expression::Number(number) => {
                let bounds = Bounds::just(*number);
                if number.fract() == 0.0 { bounds } else { bounds.roughly() }.into()
            }
            Expression::Literal(literal) => Value::of_literal(literal),
            Expression::Variable(name) => {
                let value = match (self.mention(name, false, scope), self.slots.get(&name.variable))
                {
                    (Some(index), _) => scope.arguments.get(index),
                    (None, Some(&slot)) => scope.values.get(slot),
                    (None, None) => {
                        return Value::unknown(matches!(name.variable, Variable::Text(_)));
                    }
                };
                value.cloned().unwrap_or_default()
            }
            Expression::Indexed { base, subscripts, has_to } => {
                self.all_used(subscripts, scope);
                let whole = self.value(base, scope);
                let is_array = matches!(&**base, Expression::Variable(Name { variable: Variable::Text(letter), .. }) if self.fixed.contains(letter));
                let mut part = self.show(&whole);
                if subscripts.len() == 1 && !has_to && !is_array {
                    part.longest = 1;
                }
                if whole.text.is_some() { part.into() } else { whole }
            }
            Expression::Call(name, arguments) => {
                self.mention(name, true, scope);
                let arguments: Vec<_> =
                    arguments.iter().map(|each| self.value(each, scope)).collect();
                let function = self.definitions.get(&name.variable).copied();
                self.call(Scope { function, arguments: &arguments, ..scope })
            }
            Expression::Function(keyword, operands) => self.function(*keyword, operands, scope),
            Expression::Operation(operator, operands) => self.operation(*operator, operands, scope),
            Expression::Group(items) if let [item] = &items[..] => self.value(item, scope),
            Expression::Group(items) => {
                self.all_used(items, scope);
                Value::default()
            }
            Expression::TooDeep => self.give_up(),
        }
    }

    /// The line number that the expression always gives, with no other effect.
    pub fn constant_line(&mut self, expression: &Expression) -> Option<u16> {
        self.has_varied = false;
        let number = match expression {
            Expression::Number(exact) => Bounds::just(exact.round()),
            _ => self.value(expression, Scope::default()).number,
        };
        number.whole().filter(|all| all.len() == 1 && !self.has_varied).map(|all| *all.start())
    }

    fn give_up(&mut self) -> Value {
        self.note(Fact::TooInvolved);
        Bounds::ANY.into()
    }

    fn nested(&mut self, expression: &Expression, scope: Scope) -> Value {
        self.nesting += 1;
        let value = if self.nesting > NESTING_LIMIT {
            self.give_up()
        } else {
            self.value(expression, scope)
        };
        self.nesting -= 1;
        value
    }

    pub fn call(&mut self, scope: Scope) -> Value {
        let definition = scope.function.and_then(|node| self.code.definition(node));
        definition.map(|(_, _, body)| self.nested(body, scope)).unwrap_or_default()
    }

    fn operation(
        &mut self,
        operator: Operator,
        [left, right]: &[Expression; 2],
        scope: Scope,
    ) -> Value {
        let (left, right) = (self.value(left, scope), self.value(right, scope));
        let (one, other) = (left.number, right.number);
        if operator == Operator::And {
            return left.join(&Bounds::just(0.0).into());
        }
        let (mut text, more) = (self.show(&left), self.show(&right));
        match operator {
            Operator::Add if left.text.is_some() || right.text.is_some() => {
                let longest = text.longest.saturating_add(more.longest);
                text.add(&more);
                return Text { longest, ..text }.into();
            }
            Operator::Add => one.combine(other, |one, other| one + other),
            Operator::Subtract => one.combine(other, |one, other| one - other),
            Operator::Multiply => one.combine(other, |one, other| one * other),
            Operator::Divide if other.low > 0.0 || other.high < 0.0 => {
                one.combine(other, |one, other| one / other).roughly()
            }
            // The ROM raises to a power by logarithms, and loses more than elsewhere.
            Operator::Power if one.low > 0.0 => one.combine(other, f64::powf).roughly().roughly(),
            Operator::Divide | Operator::Power => Bounds::ANY,
            Operator::Comparison(_) => Bounds::TRUTH,
            Operator::Or | Operator::And => one.join(Bounds::just(1.0)),
        }
        .into()
    }

    fn function(&mut self, keyword: Keyword, operands: &[Expression], scope: Scope) -> Value {
        use Keyword::*;
        if let (Val | ValString, [operand]) = (keyword, operands) {
            let string = self.value(operand, scope);
            return self.evaluated(&string, keyword == ValString, scope);
        }
        self.has_varied |=
            matches!(keyword, Rnd | Inkey | Peek | In | Usr | Point | Attr | Screen | Stick | Free);
        let Value { number, text, .. } =
            self.all_used(operands, scope).into_iter().next().unwrap_or_default();
        let literal =
            if let [Expression::Literal(literal)] = operands { Some(literal) } else { None };
        let codes = text.iter().flat_map(|text| text.characters.codes());
        let spanning = |all: Bounds, number: f64| all.join(Bounds::just(number));
        match keyword {
            Inkey | Screen => return Text::typed(1).into(),
            Chr => {
                let codes =
                    number.whole().into_iter().flatten().map_while(|code| code.try_into().ok());
                return Text::made_up(codes.collect(), 1).into();
            }
            Str => {
                let characters = NUMERAL.iter().copied().collect();
                let numeral = Text { characters, longest: LONGEST_NUMERAL, ..Text::default() };
                return Value { number: number.roughly(), ..numeral.into() };
            }
            Code if let Some(literal) = literal => {
                Bounds::just(literal.bytes().next().unwrap_or(0).into())
            }
            Code => codes.map(f64::from).fold(Bounds::just(0.0), spanning),
            Len if let Some(literal) = literal => Bounds::just(literal.characters.len() as f64),
            Len => Bounds::new(0.0, text.as_ref().map_or(0, |text| text.longest).into()),
            Usr if text.is_some() => {
                codes.filter_map(udg_address).fold(Bounds::default(), spanning)
            }
            Usr => {
                self.note(Fact::Reaches(Usr, number));
                Bounds::ANY
            }
            Peek if let [operand] = operands => {
                self.note(Fact::Reaches(Peek, address(operand, number)));
                Bounds::BYTE
            }
            In => {
                self.note(Fact::Port(In, number));
                Bounds::BYTE
            }
            Attr | Stick => Bounds::BYTE,
            Rnd => Bounds::new(0.0, HIGHEST_RND),
            Pi => Bounds::just(std::f64::consts::PI).roughly(),
            Int => number.map(f64::floor),
            Sgn => number.map(|each| if each == 0.0 { each } else { each.signum() }),
            Abs => number
                .join(Bounds::new(-number.high, -number.low))
                .within(Bounds::new(number.low.max(0.0), f64::INFINITY)),
            Sqr => number.within(Bounds::new(0.0, f64::INFINITY)).map(f64::sqrt).roughly(),
            Exp => number.map(f64::exp).roughly(),
            Sin | Cos => Bounds::new(-1.0, 1.0).roughly(),
            Not if number.is_empty() => number,
            Not if number.low > 0.0 || number.high < 0.0 => Bounds::just(0.0),
            Not | Point => Bounds::TRUTH,
            _ => Bounds::ANY,
        }
        .into()
    }

    /// What VAL or VAL$ gives.
    fn evaluated(&mut self, string: &Value, gives_text: bool, scope: Scope) -> Value {
        let mut result = Value::from(string.number);
        let Some(text) = &string.text else { return result };
        for literal in text.literals.values() {
            result = result.join(&self.nested(literal.formula(), scope));
        }
        if !text.is_made_up {
            return result;
        }
        let (mut characters, mut longest) = (text.characters, text.longest);
        if longest > 1 && characters.has_any(&[Keyword::Val, Keyword::ValString]) {
            (characters, longest) = (Characters::ALL, u16::MAX);
        }
        self.note(Fact::MadeUp { characters, longest, function: scope.function });
        if longest > 1 && characters.has(b'$') {
            scope.values.iter().chain(scope.arguments).for_each(|value| drop(self.show(value)));
        }
        if longest > 1
            && characters.has_any(&[Keyword::Fn])
            && self.findings.is_some()
            && !self.is_calling_all
        {
            self.call_all(Text::made_up(characters, longest), scope);
        }
        result.join(&Value::unknown(gives_text))
    }

    /// A string that is made up may call any function, with any number or any part of itself.
    fn call_all(&mut self, mut text: Text, scope: Scope) {
        scope
            .values
            .iter()
            .filter_map(|value| value.text.as_deref())
            .for_each(|held| text.add(held));
        let (text, number) =
            (Value::from(Text::made_up(text.characters, u16::MAX)), Bounds::ANY.into());
        let argument = |parameter: &Expression| match parameter {
            Expression::Variable(Name { variable: Variable::Text(_), .. }) => text.clone(),
            _ => Value::clone(&number),
        };
        self.is_calling_all = true;
        for node in BTreeSet::from_iter(self.definitions.values().copied()) {
            let parameters = self.code.definition(node).into_iter().flat_map(|(_, all, _)| all);
            let arguments: Vec<Value> = parameters.map(argument).collect();
            let result = self.call(Scope { function: Some(node), arguments: &arguments, ..scope });
            self.show(&result);
        }
        self.is_calling_all = false;
    }
}
