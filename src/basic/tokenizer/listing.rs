//! A program, with the way back to the text that it was made from.

use crate::basic::analysis::Analysis;
use crate::basic::program::{Program, lines_in};
use crate::basic::source::{Cause, Diagnostic, Diagnostics, Source, Span};
use crate::basic::stored::tokens::tokens;
use crate::basic::text::{Dialect, MachineDirectives};
use crate::basic::workspace;
use crate::spectrum::memory::Memory;
use std::collections::{HashMap, HashSet};

pub struct Tokenized {
    /// If there are errors, it has the best that could be made of their lines.
    pub listing: Listing,
    pub diagnostics: Diagnostics,
}

impl Tokenized {
    /// Of a text that is not read at all.
    pub(crate) fn refused(name: &str, error: Option<Diagnostic>) -> Self {
        let mut diagnostics = Diagnostics::default();
        diagnostics.extend(error);
        Self { listing: Listing::empty(&Source::new(name, "")), diagnostics }
    }

    pub fn is_valid(&self) -> bool {
        self.diagnostics.error_count() == 0
    }
}

#[derive(Clone)]
pub struct Listing {
    pub program: Program,
    /// A Timex program as a Timex stores it, once `program` is the Spectrum's.
    pub(crate) unconverted: Option<Program>,
    pub source: Source,
    pub dialect: Dialect,
    pub(crate) conversion: Conversion,
    pub analysis: Analysis,
    /// For the tape, if the text gives one.
    pub name: Option<String>,
    /// Of those that have PLAY, SPECTRUM or a command for the RAM disk.
    pub first_line_for_128k: Option<u16>,
    pub machine: MachineDirectives,
    /// For each line number, the text of each statement.
    pub(crate) statements: HashMap<u16, Vec<Span>>,
    /// In bytes, even if that is too many to store.
    pub(crate) size: usize,
    pub(crate) evaluated_inputs: HashSet<(u16, u8)>,
}

/// The way back from a converted program to its original.
#[derive(Clone, Default)]
pub(crate) struct Conversion {
    /// The original's number for each line, other than those of the support code.
    pub line_numbers: HashMap<u16, u32>,
    /// The original's name for each of its functions, by the letter that it has now.
    pub functions: HashMap<String, String>,
    /// Where each element of an array stands, by its original line and its new text with no spaces.
    elements: HashMap<(u32, String), Span>,
}

impl Conversion {
    pub fn add_element(&mut self, line: u32, text: &str, original: Span) {
        self.elements.entry((line, text.replace(' ', ""))).or_insert(original);
    }
}

impl Listing {
    /// Of a text that gives no program.
    pub(crate) fn empty(source: &Source) -> Self {
        Self {
            program: Program::default(),
            unconverted: None,
            source: source.clone(),
            dialect: Dialect::default(),
            conversion: Conversion::default(),
            analysis: Analysis::default(),
            name: None,
            first_line_for_128k: None,
            machine: MachineDirectives::default(),
            statements: HashMap::new(),
            size: 0,
            evaluated_inputs: HashSet::new(),
        }
    }

    /// The program that the text spells out, which is what `analysis` is about.
    pub fn as_written(&self) -> &Program {
        self.unconverted.as_ref().unwrap_or(&self.program)
    }

    /// Whether this line in memory is still the listing's own. None is, once LOAD has replaced the program.
    pub fn is_in(&self, memory: &Memory, number: u16) -> bool {
        let [own, loaded] = [&self.program.lines[..], workspace::lines(memory)];
        let numbers: HashSet<u16> = lines_in(loaded).map(|line| line.number).collect();
        let line = |lines| {
            lines_in(lines).find(|line| line.number == number).map(|line| tokens(line.body))
        };
        line(own) == line(loaded) && lines_in(own).all(|line| numbers.contains(&line.number))
    }

    /// A message that points at a statement, numbered as in a report.
    pub fn point_at(&self, line: u16, statement: u8, message: &str) -> Option<Diagnostic> {
        let statements = self.statements.get(&line)?;
        let span = statements.get(usize::from(statement).saturating_sub(1)).or(statements.last())?;
        let number = self.conversion.line_numbers.get(&line).copied().unwrap_or(line.into());
        Some(Diagnostic::error(Cause::Report, span.clone(), message).in_line(number))
    }

    /// The number that a line of a converted program has in the text. Support code has none.
    pub fn original_line(&self, line: u16) -> Option<u32> {
        self.conversion.line_numbers.get(&line).copied()
    }

    /// How the original writes an element that is `text` in this line of the converted program.
    pub(crate) fn original_element(&self, line: u16, text: &str) -> Option<&str> {
        let key = (self.original_line(line)?, text.replace(' ', ""));
        self.source.text().get(self.conversion.elements.get(&key)?.clone())
    }
}
