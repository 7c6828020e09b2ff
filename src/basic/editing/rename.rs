//! A new name for a label, a variable or a function.

use super::document::Document;
use super::symbols::{Occurrence, Symbol};
use crate::basic::source::Edit;

/// For each occurrence, the first that has the same symbol. Renaming must leave this as it is.
fn pattern(occurrences: &[Occurrence]) -> Vec<usize> {
    let mut firsts = std::collections::HashMap::new();
    let key = |each: &Occurrence| match &each.symbol {
        // The place of a DEF FN moves with the text before it.
        Symbol::Parameter(name, place) => {
            format!("{name} {}", occurrences.partition_point(|other| other.span.start < *place))
        }
        symbol => format!("{symbol:?}"),
    };
    occurrences
        .iter()
        .enumerate()
        .map(|(index, each)| *firsts.entry(key(each)).or_insert(index))
        .collect()
}

impl Document {
    /// The error says why the program would not be the same.
    pub fn rename(&self, offset: usize, name: &str) -> Result<Vec<Edit>, String> {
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
        if matches!(here.symbol, Symbol::Variable(_))
            && !self.tokenized.listing.program.variables.is_empty()
        {
            return Err("the program has saved variables, whose names would not change".into());
        }
        let edits: Vec<Edit> =
            all.into_iter().map(|each| Edit { span: each.span, text: name.into() }).collect();
        let after = self.edited(&edits);
        let errors = |document: &Self| document.tokenized.diagnostics.error_count();
        let warnings = |document: &Self| document.tokenized.diagnostics.sorted().len();
        if errors(&after) > errors(self) {
            Err("that name cannot stand there: only labels and plain numbers have long names"
                .into())
        } else if pattern(&after.occurrences()) != pattern(&self.occurrences())
            || warnings(&after) > warnings(self)
        {
            Err(format!("{name} is in use, or would be read as something else"))
        } else {
            Ok(edits)
        }
    }
}
