//! Follows BASIC statement by statement: to stop it, to trace it, and to time it.

use super::report::Place;
use crate::basic::program::lines_in;
use crate::basic::variables::variables_in;
use crate::basic::{lister, workspace};
use crate::spectrum::memory::Memory;
use crate::spectrum::timing::TStates;
use std::collections::BTreeMap;
use std::fmt::Write;

/// Of each line's text in a profile.
const TEXT_SHOWN: usize = 60;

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

    pub(super) fn at_statement(&mut self, place: Place, now: TStates) {
        if let Some(profile) = &mut self.profile {
            profile.move_to(place.line.map(|line| (line, place.statement)), now);
        }
        let is_entering = std::mem::replace(&mut self.previous_line, place.line) != place.line
            || place.statement == 1;
        if place.line.is_some_and(|line| {
            self.stops_at_next || is_entering && self.breakpoints.contains(&line)
        }) {
            (self.stopped_at, self.stops_at_next) = (Some(place), false);
        }
    }

    pub(super) fn at_end_of_run(&mut self, now: TStates) {
        self.previous_line = None;
        if let Some(profile) = &mut self.profile {
            profile.move_to(None, now);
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

#[derive(Default)]
pub struct Profile {
    /// For each line and statement, its count and its time.
    totals: BTreeMap<(u16, u8), (u64, TStates)>,
    running: Option<((u16, u8), TStates)>,
}

impl Profile {
    fn move_to(&mut self, next: Option<(u16, u8)>, now: TStates) {
        if let Some((statement, since)) =
            std::mem::replace(&mut self.running, next.map(|next| (next, now)))
        {
            let (count, time) = self.totals.entry(statement).or_default();
            (*count, *time) = (*count + 1, *time + (now - since));
        }
    }

    /// A line's count is that of its most often run statement.
    pub fn table(&self, memory: &Memory) -> String {
        let mut lines: BTreeMap<u16, (u64, TStates)> = BTreeMap::new();
        for (&(line, _), &(count, time)) in &self.totals {
            let total = lines.entry(line).or_default();
            *total = (total.0.max(count), total.1 + time);
        }
        let program: BTreeMap<u16, _> =
            lines_in(workspace::lines(memory)).map(|line| (line.number, line)).collect();
        let whole: f64 = lines.values().map(|(_, time)| time.as_seconds()).sum();
        let mut hottest: Vec<_> = lines.iter().collect();
        hottest.sort_by_key(|(_, (_, time))| std::cmp::Reverse(*time));
        let mut table = String::from(" line      count   share    seconds\n");
        for (number, (count, time)) in hottest {
            let text: String = program
                .get(number)
                .map(lister::line_text)
                .unwrap_or_default()
                .chars()
                .take(TEXT_SHOWN)
                .collect();
            let (seconds, share) =
                (time.as_seconds(), 100.0 * time.as_seconds() / whole.max(f64::MIN_POSITIVE));
            writeln!(table, "{number:5} {count:10} {share:6.1}% {seconds:10.3}  {text}").ok();
        }
        let never_ran: Vec<String> = program
            .keys()
            .filter(|number| !lines.contains_key(number))
            .map(u16::to_string)
            .collect();
        match never_ran.is_empty() {
            true => table + "every line ran\n",
            false => table + &format!("never ran: {}\n", never_ran.join(", ")),
        }
    }
}
