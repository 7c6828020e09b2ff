//! A Microsoft program as a tree.

use crate::basic::source::Span;

/// A statement is known by where it starts in the text.
pub type StatementId = usize;

/// Stands among the built-in functions for RND with a seed from the clock.
pub const RND_FROM_CLOCK: &str = "RND(-TI)";

pub struct Line {
    pub number: u32,
    pub span: Span,
    pub statements: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub span: Span,
    pub action: Action,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Type {
    Number,
    /// A name that ends in %.
    Integer,
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Role {
    Scalar,
    Array,
    Function,
}

/// `A`, `A$`, `A()` and `FNA` are all different things.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Name {
    /// In lower case.
    pub word: String,
    pub kind: Type,
    pub role: Role,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Name,
    pub subscripts: Vec<Expression>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Power,
    Multiply,
    Divide,
    WholeDivide,
    Modulo,
    Add,
    Subtract,
    /// As Sinclair BASIC writes it.
    Compare(&'static str),
    And,
    Or,
    Xor,
}

#[derive(Clone, Debug)]
pub enum Expression {
    Number(f64),
    Text(String),
    Variable(Variable),
    Negate(Box<Expression>),
    Not(Box<Expression>),
    Binary(Operator, Box<[Expression; 2]>),
    /// One of the language's own functions, by its keyword.
    Builtin(&'static str, Vec<Expression>),
    Call(Name, Vec<Expression>),
}

#[derive(Clone, Debug)]
pub enum PrintItem {
    Value(Expression),
    Tab(Expression),
    Spaces(Expression),
    Comma,
}

#[derive(Clone, Debug)]
pub struct Datum {
    pub text: String,
    /// If it is unquoted, and empty or a number.
    pub value: Option<f64>,
}

#[derive(Clone, Debug)]
pub enum Action {
    Comment(String),
    Let(Variable, Expression),
    Swap(Variable, Variable),
    Print {
        items: Vec<PrintItem>,
        ends_line: bool,
        /// LPRINT.
        is_on_paper: bool,
    },
    /// The prompt has its question mark.
    Input {
        prompt: String,
        places: Vec<Variable>,
        whole_line: bool,
        /// After `INPUT;`, the next PRINT goes on beside the answer.
        ends_line: bool,
    },
    If {
        condition: Expression,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
    For {
        name: Name,
        first: Expression,
        last: Expression,
        step: Expression,
    },
    /// `NEXT I,J` is two of these. A bare NEXT has each name whose loop may be the innermost there.
    Next(Vec<Name>),
    /// Row and column count from 1, and one that is left out stays as it is.
    Locate {
        row: Option<Expression>,
        column: Option<Expression>,
    },
    While(Expression),
    Wend,
    Jump {
        line: u32,
        returns: bool,
    },
    On {
        choice: Expression,
        lines: Vec<u32>,
        returns: bool,
    },
    Return,
    Dim(Vec<Variable>),
    Define {
        name: Name,
        parameters: Vec<Name>,
        body: Expression,
    },
    Read(Vec<Variable>),
    Data(Vec<Datum>),
    Restore(Option<u32>),
    Randomize(Option<Expression>),
    Run(Option<u32>),
    Clear,
    ClearScreen,
    Bell,
    End,
    Stop,
    Nothing,
}

impl Expression {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    pub fn constant(&self) -> Option<f64> {
        match self {
            Self::Number(value) => Some(*value),
            Self::Negate(inner) => inner.constant().map(|value| -value),
            _ => None,
        }
    }

    pub fn is_text(&self) -> bool {
        match self {
            Self::Text(_) => true,
            Self::Variable(Variable { name, .. }) | Self::Call(name, _) => name.kind == Type::Text,
            Self::Binary(Operator::Add, operands) => operands[1].is_text(),
            Self::Builtin(keyword, _) => keyword.ends_with('$'),
            _ => false,
        }
    }

    /// Whether it is built of comparisons alone, and so is either true or false.
    pub fn is_condition(&self) -> bool {
        match self {
            Self::Binary(Operator::Compare(_), _) => true,
            Self::Binary(Operator::And | Operator::Or | Operator::Xor, operands) => {
                operands.iter().all(Self::is_condition)
            }
            Self::Not(inner) => inner.is_condition(),
            _ => false,
        }
    }

    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Number(_) | Self::Text(_) => &[],
            Self::Negate(inner) | Self::Not(inner) => std::slice::from_ref(inner),
            Self::Binary(_, operands) => &operands[..],
            Self::Variable(Variable { subscripts: parts, .. })
            | Self::Builtin(_, parts)
            | Self::Call(_, parts) => parts,
        }
    }

    /// Itself and everything inside it.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|next| pending.extend(next.parts())))
    }

    pub fn name(&self) -> Option<&Name> {
        if let Self::Variable(Variable { name, .. }) | Self::Call(name, _) = self {
            Some(name)
        } else {
            None
        }
    }
}

impl Action {
    /// What it gives a value to.
    pub fn targets(&self) -> Vec<&Variable> {
        match self {
            Self::Let(place, _) => vec![place],
            Self::Swap(one, other) => vec![one, other],
            Self::Input { places, .. } | Self::Read(places) | Self::Dim(places) => {
                places.iter().collect()
            }
            _ => Vec::new(),
        }
    }

    /// The names that it gives a value, a size or a definition.
    pub fn names_set(&self) -> Vec<&Name> {
        match self {
            Self::For { name, .. } | Self::Define { name, .. } => vec![name],
            other => other.targets().into_iter().map(|place| &place.name).collect(),
        }
    }

    /// Every expression in it, at any depth, but not those of the statements under an IF.
    pub fn expressions(&self) -> impl Iterator<Item = &Expression> {
        let roots = match self {
            Self::Let(_, one) | Self::While(one) | Self::Randomize(Some(one)) => vec![one],
            Self::If { condition: one, .. }
            | Self::On { choice: one, .. }
            | Self::Define { body: one, .. } => vec![one],
            Self::For { first, last, step, .. } => vec![first, last, step],
            Self::Locate { row, column } => row.iter().chain(column).collect(),
            Self::Print { items, .. } => items.iter().filter_map(PrintItem::expression).collect(),
            _ => Vec::new(),
        };
        roots
            .into_iter()
            .chain(self.targets().into_iter().flat_map(|place| &place.subscripts))
            .flat_map(Expression::walk)
    }

    /// Each name in it, with its count of subscripts. A function's parameters are not names.
    pub fn mentions(&self) -> Vec<(&Name, usize)> {
        let (own, parameters) = match self {
            Self::For { name, .. } => (std::slice::from_ref(name), &[][..]),
            Self::Next(names) => (&names[..], &[][..]),
            Self::Define { name, parameters, .. } => (std::slice::from_ref(name), &parameters[..]),
            _ => (&[][..], &[][..]),
        };
        let read = self.expressions().filter_map(|part| Some((part.name()?, part.parts().len())));
        let set = self.targets().into_iter().map(|place| (&place.name, place.subscripts.len()));
        set.chain(own.iter().map(|name| (name, 0)))
            .chain(read)
            .filter(|(name, _)| name.role != Role::Scalar || !parameters.contains(name))
            .collect()
    }

    pub fn jump_targets(&self) -> &[u32] {
        match self {
            Self::Jump { line, .. } | Self::Run(Some(line)) => std::slice::from_ref(line),
            Self::On { lines, .. } => lines,
            _ => &[],
        }
    }

    /// Whether what follows it cannot run next.
    pub fn leaves(&self) -> bool {
        matches!(self, Self::Jump { returns: false, .. } | Self::Return | Self::End)
    }

    pub fn calls_subroutine(&self) -> bool {
        matches!(self, Self::Jump { returns: true, .. } | Self::On { returns: true, .. })
    }
}

impl PrintItem {
    fn expression(&self) -> Option<&Expression> {
        if let Self::Value(one) | Self::Tab(one) | Self::Spaces(one) = self {
            Some(one)
        } else {
            None
        }
    }
}

/// The statements in the order of the text, with those under each IF.
pub(super) fn flattened(statements: &[Statement]) -> Vec<&Statement> {
    let mut all = Vec::new();
    for statement in statements {
        all.push(statement);
        if let Action::If { then, otherwise, .. } = &statement.action {
            all.extend(flattened(then).into_iter().chain(flattened(otherwise)));
        }
    }
    all
}

pub(super) fn all_statements(lines: &[Line]) -> impl Iterator<Item = (&Line, &Statement)> {
    lines.iter().flat_map(|line| {
        flattened(&line.statements).into_iter().map(move |statement| (line, statement))
    })
}

/// Visits each statement in the same order, to change it.
pub fn change_each(statements: &mut [Statement], change: &mut impl FnMut(&mut Statement)) {
    for statement in statements {
        change(statement);
        if let Action::If { then, otherwise, .. } = &mut statement.action {
            change_each(then, change);
            change_each(otherwise, change);
        }
    }
}
