//! A program, with the way back to the text that it was made from.

use super::diagnostic::{Diagnostic, Span};
use super::parser::Names;
use super::program::{Program, lines_in};
use super::text::{Labels, Source};
use super::workspace;
use crate::spectrum::memory::Memory;
use std::collections::{HashMap, HashSet};

#[derive(Clone)]
pub struct Listing {
    pub program: Program,
    pub source: Source,
    /// Whether the text has no lower-case letters, so that it surely expects capitals.
    pub is_in_capitals: bool,
    /// For each line number, the text of each statement.
    pub(super) statements: HashMap<u16, Vec<Span>>,
    /// In bytes, even if that is too many to store.
    pub(super) size: usize,
    pub(super) labels: Labels,
    pub(super) names: Names,
    pub(super) evaluated_inputs: HashSet<(u16, u8)>,
}

impl Listing {
    pub fn line_of_label(&self, name: &str) -> Option<u16> {
        self.labels.line_of(name)?.try_into().ok()
    }

    /// Whether this line of the program in memory is still the listing's own.
    pub fn is_in(&self, memory: &Memory, number: u16) -> bool {
        // Running a DEF FN changes its spare bytes, but not its length.
        let length = |lines| {
            lines_in(lines).find(|line| line.number == number).map(|line| line.stored.len())
        };
        length(&self.program.lines) == length(workspace::lines(memory))
    }

    /// A message that points at a statement, numbered as in a report.
    pub fn point_at(&self, line: u16, statement: u8, message: &str) -> Option<Diagnostic> {
        let statements = self.statements.get(&line)?;
        let span = statements.get(usize::from(statement).saturating_sub(1)).or(statements.last())?;
        Some(Diagnostic::error(span.clone(), message).in_line(line))
    }
}
