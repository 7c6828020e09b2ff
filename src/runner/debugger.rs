//! Follows BASIC statement by statement: to stop it, to trace it, and to time it.

use super::profile::Profile;
use super::report::Place;
use crate::basic::program::lines_in;
use crate::basic::variables::variables_in;
use crate::basic::{lister, workspace};
use crate::spectrum::Machine;
use crate::spectrum::memory::Memory;

#[derive(Default)]
pub struct Debugger {
    pub breakpoints: Vec<u16>,
    pub stops_at_next: bool,
    pub is_tracing: bool,
    pub profile: Option<Profile>,
    /// The statement that is about to run, while BASIC is stopped.
    pub stopped_at: Option<Place>,
    previous_line: Option<u16>,
}

impl Debugger {
    pub(super) fn is_needed(&self) -> bool {
        !self.breakpoints.is_empty()
            || self.stops_at_next
            || self.is_tracing
            || self.profile.is_some()
    }

    pub(super) fn at_statement(&mut self, place: Place, machine: &Machine) {
        if let Some(profile) = &mut self.profile {
            profile.move_to(Some(place), machine);
        }
        let is_entering = std::mem::replace(&mut self.previous_line, place.line) != place.line
            || place.statement == 1;
        if place.line.is_some_and(|line| {
            self.stops_at_next || is_entering && self.breakpoints.contains(&line)
        }) {
            (self.stopped_at, self.stops_at_next) = (Some(place), false);
        }
    }

    pub(super) fn at_end_of_run(&mut self, machine: &Machine) {
        self.previous_line = None;
        if let Some(profile) = &mut self.profile {
            profile.move_to(None, machine);
        }
    }
}

/// The statements of a line of the program in memory.
pub fn statements_of(memory: &Memory, number: u16) -> Vec<String> {
    let line = lines_in(workspace::lines(memory)).find(|line| line.number == number);
    line.map(|line| lister::statement_texts(&line)).unwrap_or_default()
}

/// One line for each variable, if BASIC is there to have any.
pub fn variables(memory: &Memory) -> Vec<String> {
    let area = Some(workspace::variables(memory)).filter(|_| workspace::is_in_order(memory));
    variables_in(area.unwrap_or_default()).map(|variable| variable.to_string()).collect()
}
