//! What a statement does, as far as the VAL rule and the warnings need to know.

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
    Run(Option<u32>),
    Restore(Option<u32>),
    /// `rounds` is known where the limits are plain numbers.
    For {
        letter: u8,
        rounds: Option<u32>,
    },
    Next(u8),
    Define {
        function: Variable,
        parameters: Vec<Variable>,
        result: Sources,
    },
    /// MERGE, which may bring any variables and lines.
    Merge,
}

#[derive(Clone, Debug, Default)]
pub struct Statement {
    /// Of the line's units.
    pub range: Range<usize>,
    pub flow: Flow,
    /// In the order in which they happen.
    pub effects: Vec<Effect>,
    pub uses: Vec<(Variable, Range<usize>)>,
    pub assigns: Vec<(Variable, Range<usize>)>,
}
