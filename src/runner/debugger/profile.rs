//! Each line's count and time.

use crate::basic::keyword::Keyword;
use crate::basic::program::{Line, lines_in};
use crate::basic::{lister, workspace};
use crate::runner::report::Place;
use crate::spectrum::memory::Memory;
use crate::spectrum::timing::TStates;
use crate::spectrum::{Machine, sysvar};
use crate::timex;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

/// Of each line's text.
const TEXT_SHOWN: usize = 60;

#[derive(Default)]
pub struct Profile {
    /// For each line and statement, its count and its time.
    totals: BTreeMap<(u16, u8), (u64, TStates)>,
    running: Option<((u16, u8), TStates)>,
    /// What DATADD held as the READ that is running began.
    reading_from: Option<u16>,
    /// The stretches of the program that READ has gone through.
    read: BTreeSet<(u16, u16)>,
}

impl Profile {
    /// `next` is the statement that is about to run.
    pub(super) fn move_to(&mut self, next: Option<Place>, machine: &Machine) {
        let (memory, now) = (&machine.memory, machine.now());
        let next = next.and_then(|place| Some((place.line?, place.statement)));
        self.read.extend(self.reading_from.map(|from| (from, memory.word(sysvar::DATADD))));
        let is_read = memory.peek(memory.word(sysvar::CH_ADD)) == Keyword::Read.code();
        self.reading_from = next.filter(|_| is_read).map(|_| memory.word(sysvar::DATADD));
        if let Some((statement, since)) =
            std::mem::replace(&mut self.running, next.map(|next| (next, now)))
        {
            let (count, time) = self.totals.entry(statement).or_default();
            (*count, *time) = (*count + 1, *time + (now - since));
        }
    }

    /// All but those that READ has taken from, and those that only define functions.
    fn unread_lines(&self, memory: &Memory) -> Vec<u16> {
        let mut end = memory.word(sysvar::PROG);
        let is_unread = |line: &Line| {
            let start = end;
            end = end.wrapping_add(line.stored.len() as u16);
            let statements = timex::statement_texts(memory, line);
            let has = |keyword: Keyword| {
                statements.iter().filter(|text| text.starts_with(keyword.text())).count()
            };
            let is_passed = |&(from, to): &(u16, u16)| from.saturating_add(1) < end && to > start;
            has(Keyword::DefFn) < statements.len()
                && !(has(Keyword::Data) > 0 && self.read.iter().any(is_passed))
        };
        lines_in(workspace::lines(memory)).filter(is_unread).map(|line| line.number).collect()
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
                .map(|line| timex::as_written(memory, lister::line_text(line)))
                .unwrap_or_default()
                .chars()
                .take(TEXT_SHOWN)
                .collect();
            let (seconds, share) =
                (time.as_seconds(), 100.0 * time.as_seconds() / whole.max(f64::MIN_POSITIVE));
            writeln!(table, "{number:5} {count:10} {share:6.1}% {seconds:10.3}  {text}").ok();
        }
        let never_ran: Vec<String> = (self.unread_lines(memory).into_iter())
            .filter(|number| !lines.contains_key(number))
            .map(|number| number.to_string())
            .collect();
        match never_ran.is_empty() {
            true => table + "every line ran\n",
            false => table + &format!("never ran: {}\n", never_ran.join(", ")),
        }
    }
}
