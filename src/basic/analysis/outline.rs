//! A listing's lines, names and jumps, each with its place in the text.

use super::line::ParsedLine;
use super::val::Literal;
use crate::basic::keyword::Keyword;
use crate::basic::parser::{Flow, Kind, Names, Statement};
use crate::basic::source::Span;
use crate::basic::text::{Labels, Start, span_of};
use std::collections::HashSet;

#[derive(Clone, Default)]
pub struct Analysis {
    /// In the order in which they are stored.
    pub(crate) lines: Vec<ParsedLine>,
    pub(crate) names: Names,
    pub(crate) labels: Labels,
    /// The variables that come with the program.
    pub(crate) saved: Names,
    /// The strings that can reach VAL.
    pub(crate) evaluated: HashSet<Literal>,
    pub(crate) autostart: Option<u16>,
    /// How the text gives that.
    pub(crate) start: Option<Start>,
}

/// A place where a variable is named.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    /// In lower case, such as `score`, `a$` or `t()`.
    pub name: String,
    pub is_assignment: bool,
    pub span: Span,
}

/// GO TO, GO SUB, RUN, RESTORE or ON ERR GO TO.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Jump {
    /// `None` if it is calculated.
    pub target: Option<u32>,
    pub span: Span,
}

impl Analysis {
    /// Each line's number, and where that stands.
    pub fn line_numbers(&self) -> impl Iterator<Item = (u32, Span)> {
        self.lines
            .iter()
            .filter(|line| line.bytes.is_none())
            .map(|line| (line.number, line.head.clone()))
    }

    pub(crate) fn statements(&self) -> impl Iterator<Item = (&ParsedLine, &Statement)> {
        self.lines
            .iter()
            .flat_map(|line| line.parsed.statements.iter().map(move |statement| (line, statement)))
    }

    /// Whether any of these stands outside the strings and comments.
    pub(crate) fn has_any(&self, keywords: &[Keyword]) -> bool {
        let mut marks = self.lines.iter().flat_map(|line| &line.parsed.marks);
        marks.any(|mark| matches!(mark.kind, Kind::Keyword(keyword) if keywords.contains(&keyword)))
    }

    pub fn mentions(&self) -> impl Iterator<Item = Mention> {
        self.statements().flat_map(|(line, statement)| {
            let mentions = [(&statement.assigns, true), (&statement.uses, false)].into_iter();
            mentions.flat_map(move |(list, is_assignment)| {
                list.iter().map(move |(variable, range)| Mention {
                    name: variable.to_string(),
                    is_assignment,
                    span: span_of(&line.units, range.clone()),
                })
            })
        })
    }

    pub fn jumps(&self) -> impl Iterator<Item = Jump> {
        self.statements().filter_map(|(line, statement)| match statement.flow {
            Flow::Jump(target)
            | Flow::Call(target)
            | Flow::Run(target)
            | Flow::Restore(target)
            | Flow::Trap(target) => {
                Some(Jump { target, span: span_of(&line.units, statement.range.clone()) })
            }
            _ => None,
        })
    }

    pub fn line_of_label(&self, name: &str) -> Option<u16> {
        self.labels.line_of(name)?.try_into().ok()
    }
}
