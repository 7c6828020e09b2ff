//! The variables to which a program gives a value.

use super::facts::Variable;
use super::parsed::Parsed;
use crate::basic::text::Unit;
use crate::basic::variables::variables_in;
use std::collections::{HashMap, HashSet};

#[derive(Clone, Default)]
pub struct Names {
    /// With whether each is ever assigned in capitals.
    assigned: HashMap<Variable, bool>,
    /// Numbers' names as the ROM sees them, with no spaces.
    joined: HashSet<String>,
    read: HashSet<Variable>,
    longest: usize,
    /// While the names are being gathered, any word could turn out to be one.
    pub is_complete: bool,
    /// Whether the Timex's six words may be keywords.
    pub is_timex: bool,
}

impl Names {
    /// With no name known yet.
    pub fn in_dialect(is_timex: bool) -> Self {
        Self { is_timex, ..Self::default() }
    }

    /// The names of the entries in a variables area.
    pub fn of_variables(area: &[u8]) -> Self {
        let mut names = Self::default();
        variables_in(area).for_each(|entry| names.add(Variable::of_entry(&entry), false));
        names
    }

    pub fn learn(&mut self, parsed: &Parsed, units: &[Unit]) {
        for statement in &parsed.statements {
            for (variable, range) in &statement.assigns {
                let in_capitals =
                    !units[range.clone()].iter().any(|unit| unit.byte.is_ascii_lowercase());
                self.add(variable.clone(), in_capitals);
            }
            self.read.extend(statement.uses.iter().map(|(variable, _)| variable.clone()));
        }
    }

    pub fn add(&mut self, variable: Variable, in_capitals: bool) {
        if let Variable::Number(name) = &variable {
            self.longest = self.longest.max(name.len());
            self.joined.insert(name.replace(' ', ""));
        }
        *self.assigned.entry(variable).or_default() |= in_capitals;
    }

    pub fn is_assigned(&self, variable: &Variable) -> bool {
        match variable {
            Variable::Number(name) => self.joined.contains(&name.replace(' ', "")),
            _ => self.assigned.contains_key(variable),
        }
    }

    /// Whether a number of this name is read, and never assigned.
    pub fn is_unset(&self, name: &str) -> bool {
        self.is_read(name) && !self.joined.contains(name)
    }

    pub(super) fn is_read(&self, name: &str) -> bool {
        self.read.contains(&Variable::Number(name.into()))
    }

    /// Whether a number is assigned under just this spelling, and if so whether ever in capitals.
    pub(super) fn number(&self, name: &str) -> Option<bool> {
        self.assigned.get(&Variable::Number(name.into())).copied()
    }

    pub(super) fn longest(&self) -> usize {
        self.longest
    }
}
