//! A new name for a label, a variable or a function.

use super::document::Document;
use super::symbols::Symbol;
use crate::basic::analysis::dependence::{Change, Objection};
use crate::basic::program::Program;
use crate::basic::source::{Edit, Span};

fn worded(objection: Objection) -> String {
    format!("line {}: {}", objection.line, objection.reason)
}

impl Document {
    /// The error says where and why the program might not be the same.
    pub fn rename(&self, offset: usize, name: &str) -> Result<Vec<Edit>, String> {
        if let Some(obstacle) = self.obstacle() {
            return Err(obstacle.title());
        }
        let (here, all) = self.occurrences_at(offset).ok_or("there is no name here")?;
        let (name, is_label) = match &here.symbol {
            Symbol::Line(_) => return Err("lines are changed by renumbering".into()),
            Symbol::Label(_) => (name.trim().trim_start_matches('@'), true),
            Symbol::Variable(old) | Symbol::Function(old) | Symbol::Parameter(old, _) => {
                let ending = old.trim_start_matches(char::is_alphanumeric);
                (name.trim().strip_suffix(ending).unwrap_or(name.trim()), false)
            }
        };
        let is_allowed = |each: char| each.is_ascii_alphanumeric() || is_label && each == '_';
        if !name.starts_with(|first: char| is_label || first.is_ascii_alphabetic())
            || !name.chars().all(is_allowed)
        {
            return Err("a name starts with a letter, and has only letters and digits".into());
        }
        let dependence = self.dependence();
        if is_label {
            return self.verified(
                all.into_iter().map(|each| each.span).collect(),
                name,
                &dependence.essence(),
            );
        }
        let renaming = dependence.renaming(here.span.start, name).map_err(worded)?;
        match dependence.objections(Change::Names, renaming.program.size()).into_iter().next() {
            Some(objection) => Err(worded(objection)),
            None => self.verified(renaming.spans, name, &renaming.program),
        }
    }

    /// The edits, if the text that they give is stored as `expected`.
    fn verified(
        &self,
        spans: Vec<Span>,
        name: &str,
        expected: &Program,
    ) -> Result<Vec<Edit>, String> {
        if let Some(span) =
            spans.iter().find(|&span| span.is_empty() || self.text()[span.clone()].starts_with('#'))
        {
            let row = self.source().line_at(span.start);
            return Err(format!("line {row} of the text has the name through a #define"));
        }
        let edits: Vec<Edit> =
            spans.into_iter().map(|span| Edit { span, text: name.into() }).collect();
        let after = self.edited(&edits);
        if let Some(obstacle) = after.obstacle() {
            let line =
                obstacle.line_number.map(|line| format!("line {line}: ")).unwrap_or_default();
            Err(format!(
                "{line}{name} is in use or cannot stand there; only labels and plain numbers have long names"
            ))
        } else if after.dependence().essence() != *expected {
            Err(format!("with {name}, some of the listing would be read as something else"))
        } else {
            Ok(edits)
        }
    }
}
