//! Expressions as trees, read from the bytes that the ROM runs: a stored line, or a string for VAL.
//!
//! Reading never fails. A byte that fits nowhere is passed over, so that no name is missed.

use crate::basic::charset::{ENTER, NUMBER, UDGS, parameter_count};
use crate::basic::keyword::Keyword;
use crate::basic::number::{self, Number};
use crate::basic::parser::Variable;
use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

/// Of a tree, which is walked by recursion.
const DEPTH_LIMIT: usize = 150;

/// The ROM's priorities, for the operators that go before their operand.
const NOT: u8 = 4;
const NEGATION: u8 = 9;
const FUNCTION: u8 = 16;

/// What `USR "a"` gives on a 48K.
pub(super) const FIRST_UDG: u16 = 0xFF58;
const UDG_SIZE: f64 = 8.0;

/// A byte, after its offset in the stored program.
pub(super) type Placed = (usize, u8);

pub(super) struct Name {
    pub variable: Variable,
    /// Of the stored program, without any `$`.
    pub range: Range<usize>,
}

pub(super) struct Literal {
    pub characters: Vec<Placed>,
    /// Of the stored program, with its quotes.
    pub range: Range<usize>,
    formula: OnceCell<Expression>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operator {
    Or,
    And,
    /// Whether it holds if the left side is less, equal and greater.
    Comparison([bool; 3]),
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
}

pub(super) enum Expression {
    Number(f64),
    Literal(Rc<Literal>),
    Variable(Name),
    /// Subscripts, or a slice if it has TO.
    Indexed {
        base: Box<Self>,
        subscripts: Vec<Self>,
        has_to: bool,
    },
    Call(Name, Vec<Self>),
    /// A function, or an item such as AT.
    Function(Keyword, Vec<Self>),
    Operation(Operator, Box<[Self; 2]>),
    /// What stands in brackets or after `#`.
    Group(Vec<Self>),
    TooDeep,
}

impl Literal {
    /// What VAL would make of it.
    pub fn formula(&self) -> &Expression {
        self.formula.get_or_init(|| {
            let (mut reader, mut items) = (Reader::new(&self.characters, false), Vec::new());
            while reader.peek().is_some() {
                items.extend(reader.items());
                reader.at += 1;
            }
            Expression::Group(items)
        })
    }

    pub fn bytes(&self) -> impl Iterator<Item = u8> {
        self.characters.iter().map(|&(_, byte)| byte)
    }
}

/// What USR gives for a letter or a UDG.
pub(super) fn udg_address(code: u8) -> Option<f64> {
    let letter = code.to_ascii_lowercase();
    let index =
        if UDGS.contains(&code) { code - UDGS.start() } else { letter.checked_sub(b'a')? };
    (usize::from(index) < UDGS.len()).then(|| f64::from(FIRST_UDG) + UDG_SIZE * f64::from(index))
}

impl Expression {
    /// Its value, if it is plain arithmetic on numbers, the addresses of UDGs and variables that are `known`.
    pub fn value(&self, known: &dyn Fn(&Variable) -> Option<f64>) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Variable(name) => known(&name.variable),
            Self::Group(items) if let [item] = &items[..] => item.value(known),
            Self::Function(Keyword::Usr, items) if let [Self::Literal(name)] = &items[..] => {
                let [(_, code)] = name.characters[..] else { return None };
                udg_address(code)
            }
            Self::Operation(operator, sides) => {
                let (left, right) = (sides[0].value(known)?, sides[1].value(known)?);
                match operator {
                    Operator::Add => Some(left + right),
                    Operator::Subtract => Some(left - right),
                    Operator::Multiply => Some(left * right),
                    // The ROM's quotient may be a little under the true one, which would lose a round of a loop.
                    Operator::Divide if right == 2.0 => Some(left / right),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}

impl Operator {
    /// With the ROM's priority for it.
    fn of(byte: u8) -> Option<(Self, u8)> {
        let comparison = |less, equal, greater| (Self::Comparison([less, equal, greater]), 5);
        Some(match (byte, Keyword::from_code(byte)) {
            (_, Some(Keyword::Or)) => (Self::Or, 2),
            (_, Some(Keyword::And)) => (Self::And, 3),
            (_, Some(Keyword::LessOrEqual)) => comparison(true, true, false),
            (_, Some(Keyword::GreaterOrEqual)) => comparison(false, true, true),
            (_, Some(Keyword::NotEqual)) => comparison(true, false, true),
            (b'<', _) => comparison(true, false, false),
            (b'=', _) => comparison(false, true, false),
            (b'>', _) => comparison(false, false, true),
            (b'+', _) => (Self::Add, 6),
            (b'-', _) => (Self::Subtract, 6),
            (b'*', _) => (Self::Multiply, 8),
            (b'/', _) => (Self::Divide, 8),
            (b'^', _) => (Self::Power, 10),
            _ => return None,
        })
    }
}

pub(super) struct Reader<'a> {
    bytes: &'a [Placed],
    /// A stored line has each number's value hidden after its digits.
    is_stored: bool,
    pub at: usize,
    depth: usize,
    /// Where each name and each string was, in order.
    pub words: Vec<Range<usize>>,
    /// The offset of the marker before each DEF FN parameter's spare bytes.
    pub spares: Vec<usize>,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [Placed], is_stored: bool) -> Self {
        Self { bytes, is_stored, at: 0, depth: 0, words: Vec::new(), spares: Vec::new() }
    }

    fn byte(&self) -> Option<u8> {
        self.bytes.get(self.at).map(|&(_, byte)| byte)
    }

    /// Passes over spaces, colour codes and the spare bytes of a DEF FN.
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            self.at += match self.byte()? {
                b' ' => 1,
                NUMBER if self.is_stored => {
                    self.spares.push(self.bytes[self.at].0);
                    1 + number::SIZE
                }
                code if parameter_count(code) > 0 => 1 + parameter_count(code),
                byte => return Some(byte),
            };
        }
    }

    fn take_if(&mut self, is_wanted: impl Fn(&u8) -> bool) -> Option<u8> {
        self.peek().filter(is_wanted).inspect(|_| self.at += 1)
    }

    pub fn eat(&mut self, byte: u8) -> bool {
        self.take_if(|&next| next == byte).is_some()
    }

    pub fn take_keyword(&mut self) -> Option<Keyword> {
        let code = self.peek()?;
        let keyword =
            Keyword::from_code(code).or(Keyword::of_128k(code)).or(Keyword::of_timex(code));
        keyword.inspect(|_| self.at += 1)
    }

    /// The expressions up to a closing bracket or the end of the statement, whatever is between them.
    pub fn items(&mut self) -> Vec<Expression> {
        self.items_and_to().0
    }

    fn items_and_to(&mut self) -> (Vec<Expression>, bool) {
        let (mut items, mut has_to) = (Vec::new(), false);
        let ends = [b')', b':', ENTER, Keyword::Then.code()];
        while let Some(byte) = self.peek().filter(|byte| !ends.contains(byte)) {
            let start = self.at;
            items.extend(self.expression());
            has_to |= byte == Keyword::To.code();
            self.at = self.at.max(start + 1);
        }
        (items, has_to)
    }

    fn in_brackets(&mut self) -> (Vec<Expression>, bool) {
        if !self.eat(b'(') {
            return Default::default();
        }
        let items = self.items_and_to();
        self.eat(b')');
        items
    }

    pub fn expression(&mut self) -> Option<Expression> {
        self.binding_above(0)
    }

    /// Goes a level down. Past the limit, the rest is left unread.
    fn descend(&mut self) -> bool {
        self.depth += 1;
        if self.depth > DEPTH_LIMIT {
            self.at = self.bytes.len();
        }
        self.depth <= DEPTH_LIMIT
    }

    fn binding_above(&mut self, priority: u8) -> Option<Expression> {
        let depth = self.depth;
        let mut left = if self.descend() { self.operand() } else { Some(Expression::TooDeep) };
        while let Some((operator, binding)) = self.peek().and_then(Operator::of)
            && binding > priority
            && let Some(first) = left.take()
        {
            self.at += 1;
            self.depth += 1;
            let second = self.binding_above(binding).unwrap_or(Expression::Group(Vec::new()));
            left = Some(Expression::Operation(operator, Box::new([first, second])));
        }
        self.depth = depth;
        left
    }

    pub fn operand(&mut self) -> Option<Expression> {
        while self.eat(b'+') {}
        let mut value = match self.peek()? {
            byte if byte.is_ascii_digit() || byte == b'.' || byte == Keyword::Bin.code() => {
                return Some(self.number());
            }
            b'-' => {
                self.at += 1;
                let operands = [Expression::Number(0.0), self.binding_above(NEGATION)?];
                return Some(Expression::Operation(Operator::Subtract, Box::new(operands)));
            }
            b'#' => {
                self.at += 1;
                return Some(Expression::Group(self.expression().into_iter().collect()));
            }
            b'"' => self.literal(),
            b'(' => Expression::Group(self.in_brackets().0),
            byte if byte.is_ascii_alphabetic() => Expression::Variable(self.name(true)?),
            code => self.function(Keyword::from_code(code).or(Keyword::of_timex(code))?)?,
        };
        while self.peek() == Some(b'(') {
            if !self.descend() {
                return Some(Expression::TooDeep);
            }
            let (subscripts, has_to) = self.in_brackets();
            value = Expression::Indexed { base: Box::new(value), subscripts, has_to };
        }
        Some(value)
    }

    fn function(&mut self, keyword: Keyword) -> Option<Expression> {
        use Keyword::*;
        if keyword > Bin && !keyword.is_colour() && !keyword.is_function() {
            return None;
        }
        self.at += 1;
        let operands = match keyword {
            Fn => return Some(Expression::Call(self.name(false)?, self.in_brackets().0)),
            Inkey if self.eat(b'#') => self.binding_above(FUNCTION).into_iter().collect(),
            Rnd | Pi | Inkey | Free => Vec::new(),
            Point | Attr | Screen | Stick => self.in_brackets().0,
            At => {
                let row = self.expression();
                self.eat(b',');
                row.into_iter().chain(self.expression()).collect()
            }
            Not => self.binding_above(NOT).into_iter().collect(),
            _ if keyword.is_function() => self.binding_above(FUNCTION).into_iter().collect(),
            _ => self.expression().into_iter().collect(),
        };
        Some(Expression::Function(keyword, operands))
    }

    pub fn name(&mut self, may_be_array: bool) -> Option<Name> {
        self.peek().filter(u8::is_ascii_alphabetic)?;
        let (mut range, mut letters) = (self.bytes[self.at].0..0, String::new());
        while let Some(byte) = self.take_if(u8::is_ascii_alphanumeric) {
            letters.push(byte.to_ascii_lowercase().into());
            range.end = self.bytes[self.at - 1].0 + 1;
        }
        self.words.push(range.clone());
        let variable = match *letters.as_bytes() {
            [letter] if self.eat(b'$') => Variable::Text(letter),
            [letter] if may_be_array && self.peek() == Some(b'(') => Variable::Array(letter),
            _ => Variable::Number(letters),
        };
        Some(Name { variable, range })
    }

    fn literal(&mut self) -> Expression {
        let (start, mut characters) = (self.bytes[self.at].0, Vec::new());
        self.at += 1;
        while let Some(&placed) = self.bytes.get(self.at) {
            self.at += 1;
            if placed.1 == b'"' && self.byte() != Some(b'"') {
                break;
            }
            self.at += usize::from(placed.1 == b'"');
            characters.push(placed);
        }
        let range = start..self.bytes[self.at - 1].0 + 1;
        self.words.push(range.clone());
        Expression::Literal(Rc::new(Literal { characters, range, formula: OnceCell::new() }))
    }

    fn number(&mut self) -> Expression {
        let value = if self.is_stored { self.hidden_value() } else { self.written_value() };
        value.map_or(Expression::Group(Vec::new()), Expression::Number)
    }

    fn hidden_value(&mut self) -> Option<f64> {
        while self.byte()? != NUMBER {
            self.at += 1;
        }
        self.at += 1 + number::SIZE;
        let bytes = self.bytes.get(self.at - number::SIZE..self.at)?;
        Some(Number(std::array::from_fn(|index| bytes[index].1)).value())
    }

    fn written_value(&mut self) -> Option<f64> {
        let is_binary = self.eat(Keyword::Bin.code());
        let mut digits = String::from("0");
        while let Some(byte) = self.take_if(|byte| match byte {
            b'e' | b'E' => !is_binary && !digits.contains('E'),
            b'+' | b'-' => digits.ends_with('E'),
            _ => byte.is_ascii_digit() || *byte == b'.',
        }) {
            digits.push(byte.to_ascii_uppercase().into());
        }
        if is_binary {
            u16::from_str_radix(&digits, 2).ok().map(f64::from)
        } else {
            digits.parse().ok()
        }
    }
}
