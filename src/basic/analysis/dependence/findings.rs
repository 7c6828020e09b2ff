//! What the statements of a program can name, show and reach.

use super::value::{Bounds, Characters};
use crate::basic::keyword::Keyword;
use crate::basic::parser::Variable;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

/// What a name stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Variable,
    Function,
    /// Of the DEF FN at this node.
    Parameter(usize),
}

pub(super) struct Mention {
    pub variable: Variable,
    pub meaning: Meaning,
    /// Of the stored program.
    pub range: Range<usize>,
    /// The node of the DEF FN that is being worked out.
    pub function: Option<usize>,
}

pub(super) enum Fact {
    /// VAL gets a string that is made up as the program runs.
    MadeUp {
        characters: Characters,
        longest: u16,
        function: Option<usize>,
    },
    /// PEEK, POKE, USR, CLEAR or a tape command has these addresses.
    Reaches(Keyword, Bounds),
    /// IN or OUT has these ports.
    Port(Keyword, Bounds),
    /// POKE has these addresses and values.
    Stores(Bounds, Bounds),
    /// DIM takes up to so many bytes.
    Takes(Variable, f64),
    TooInvolved,
}

#[derive(Default)]
pub(super) struct Findings {
    /// By their offsets. A name in a string has one for each function that it is worked out in.
    pub mentions: BTreeMap<(usize, Option<usize>), Mention>,
    /// The start and end of each literal whose characters matter, with a node at which they do.
    pub shown: HashMap<(usize, usize), usize>,
    /// Each with its node.
    pub facts: Vec<(usize, Fact)>,
}
