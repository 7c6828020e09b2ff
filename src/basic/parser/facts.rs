//! What a statement does, as far as the analysis needs to know.

use crate::basic::keyword::Keyword;
use crate::basic::variables::{self, Value};
use std::fmt;
use std::ops::Range;

/// One bit for each letter of the alphabet.
pub type Letters = u32;

pub fn letter_bit(letter: u8) -> Letters {
    1 << ((letter.to_ascii_lowercase().wrapping_sub(b'a')) % 32)
}

/// In lower case. A number's name keeps single spaces between its words.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Variable {
    Number(String),
    Array(u8),
    /// A string and an array of characters share their name.
    Text(u8),
}

impl Variable {
    /// The one that an entry in the variables area is for.
    pub fn of_entry(variables::Variable { name, value }: &variables::Variable) -> Self {
        let letter = name.as_bytes()[0];
        match value {
            Value::Number(_) | Value::Loop { .. } => Self::Number(name.clone()),
            Value::Numbers { .. } => Self::Array(letter),
            Value::Text(_) | Value::Characters { .. } => Self::Text(letter),
        }
    }

    /// As the ROM sees it, with no spaces in its name.
    pub fn joined(&self) -> Self {
        match self {
            Self::Number(name) => Self::Number(name.replace(' ', "")),
            _ => self.clone(),
        }
    }
}

impl fmt::Display for Variable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(name) => write!(formatter, "{name}"),
            Self::Array(letter) => write!(formatter, "{}()", char::from(*letter)),
            Self::Text(letter) => write!(formatter, "{}$", char::from(*letter)),
        }
    }
}

/// Where the characters of a string expression can come from.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// Indices of the line's marks.
    pub literals: Vec<usize>,
    pub variables: Letters,
    pub functions: Letters,
    /// Whether `+` puts it together from parts.
    pub is_joined: bool,
}

impl Sources {
    pub(super) fn add(&mut self, other: Self) {
        self.literals.extend(other.literals);
        self.variables |= other.variables;
        self.functions |= other.functions;
        self.is_joined |= other.is_joined;
    }
}

#[derive(Clone, Debug)]
pub enum Effect {
    /// VAL or VAL$.
    Evaluate(Sources),
    /// `=` or `<>` between strings.
    Compare(Sources),
    /// Each argument that is a string has its sources.
    Call {
        function: Variable,
        arguments: Vec<Option<Sources>>,
        range: Range<usize>,
    },
    /// A string variable is set, as a whole or in part.
    Assign {
        letter: u8,
        whole: bool,
        from: Sources,
    },
    Input {
        letter: u8,
        whole: bool,
    },
    /// One item is READ, into a string variable if `into` says which.
    Read {
        into: Option<u8>,
        whole: bool,
    },
    /// One item of DATA, with its sources if it is a string.
    Datum(Option<Sources>),
}

/// A line number is `None` where it is calculated.
#[derive(Clone, Debug, Default)]
pub enum Flow {
    #[default]
    Onward,
    If,
    Jump(Option<u32>),
    Call(Option<u32>),
    Return,
    /// ON ERR GO TO.
    Trap(Option<u32>),
    /// ON ERR CONTINUE.
    Resume,
    Run(Option<u32>),
    Restore(Option<u32>),
    For(u8),
    Next(u8),
    Define {
        function: Variable,
        parameters: Vec<Variable>,
        result: Sources,
    },
    /// MERGE, which may bring any variables and lines.
    Merge,
}

/// What a value is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Of a statement or a function, counting from 0.
    Of(Keyword, u8),
    Stream,
    Divisor,
    Subscript,
    /// Either side of TO, in a slice.
    SliceEnd,
}

#[derive(Clone, Debug)]
pub struct Operand {
    pub role: Role,
    pub range: Range<usize>,
    /// Its value, if it is a plain number.
    pub constant: Option<f64>,
    pub is_text: bool,
}

/// A variable with brackets after it.
#[derive(Clone, Debug)]
pub struct Indexing {
    pub variable: Variable,
    /// From the name to the closing bracket.
    pub range: Range<usize>,
    pub subscripts: Vec<Operand>,
}

#[derive(Clone, Debug, Default)]
pub struct Statement {
    pub keyword: Option<Keyword>,
    /// Where NEXT names its variable, or DEF FN its function.
    pub name: Option<Range<usize>>,
    /// In the order in which they end.
    pub operands: Vec<Operand>,
    /// Likewise, so that the array which DIM makes is the last.
    pub indexings: Vec<Indexing>,
    /// Of the line's units.
    pub range: Range<usize>,
    pub flow: Flow,
    /// In the order in which they happen.
    pub effects: Vec<Effect>,
    pub uses: Vec<(Variable, Range<usize>)>,
    pub assigns: Vec<(Variable, Range<usize>)>,
}

impl Operand {
    /// Whether it is the number of a line.
    pub fn names_line(&self) -> bool {
        use Keyword::*;
        matches!(self.role, Role::Of(GoTo | GoSub | Run | Restore | Line | List | Llist, _))
    }
}

impl Statement {
    /// The array that it makes, if it is a DIM.
    pub fn dimensions(&self) -> Option<&Indexing> {
        self.indexings.last().filter(|_| self.keyword == Some(Keyword::Dim))
    }

    /// The indexings of arrays and strings that must exist already.
    pub fn elements(&self) -> &[Indexing] {
        &self.indexings[..self.indexings.len() - usize::from(self.dimensions().is_some())]
    }

    /// Those of the function that it defines, if it does.
    pub fn parameters(&self) -> &[Variable] {
        if let Flow::Define { parameters, .. } = &self.flow { parameters } else { &[] }
    }

    /// Its items, if it is a DATA statement.
    pub fn data(&self) -> impl Iterator<Item = &Operand> {
        self.operands.iter().filter(|operand| operand.role == Role::Of(Keyword::Data, 0))
    }
}
