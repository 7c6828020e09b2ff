//! Where a program's time goes: in which lines, and on what.
//!
//! Statements are counted and timed exactly. The ROM's `work` is sampled, since a watch on each of its
//! routines would be slow.

mod advice;
mod work;

use crate::basic::keyword::Keyword;
use crate::basic::program::{LINE_NUMBER_END, Line, lines_in};
use crate::basic::{lister, typed, workspace};
use crate::runner::report::Place;
use crate::spectrum::memory::Memory;
use crate::spectrum::timing::TStates;
use crate::spectrum::{Machine, sysvar};
use crate::timex;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use work::Work;

/// Of each line's text.
const TEXT_SHOWN: usize = 50;
/// Samples start this far apart on average, and spread out as a run goes on, so that each doubling of its
/// length adds about 2,000.
const LEAST_GAP: u64 = 2000;
const SAMPLES_A_RUN: u64 = 3000;
/// As shares of the working time. Less is not worth a row, or a change.
const LEAST_WORK: f64 = 0.02;
const LEAST_SAVING: f64 = 0.03;
/// In seconds.
const LEAST_WAITING: f64 = 0.1;
const LINES_NAMED: usize = 5;

#[derive(Clone, Default)]
struct LineCounts {
    /// How often each has run.
    statements: Vec<u64>,
    time: TStates,
    /// How often the ROM has searched for it.
    searches: u64,
}

impl LineCounts {
    /// That of its most often run statement.
    fn runs(&self) -> u64 {
        self.statements.iter().copied().max().unwrap_or(0)
    }
}

struct Running {
    line: u16,
    statement: u8,
    keyword: Option<Keyword>,
    since: TStates,
    /// What DATADD held as it began.
    data_address: u16,
}

#[derive(Default)]
pub struct Profile {
    /// By line number.
    lines: Vec<LineCounts>,
    running: Option<Running>,
    /// The stretches of the program that READ has gone through.
    read: BTreeSet<(u16, u16)>,
    /// The time that each line has spent on each kind of work.
    samples: BTreeMap<(u16, Work), u64>,
    sampled: u64,
    /// When the next sample is due, and the time that it stands for.
    next_sample: (TStates, u64),
    jitter: u32,
}

/// Whether it only goes round until a key comes, or goes.
fn only_waits(line: &Line) -> bool {
    let texts = lister::statement_texts(line);
    let is_idle = |keyword: &Keyword| matches!(keyword, Keyword::If | Keyword::Let | Keyword::GoTo);
    texts.iter().any(|text| text.contains(Keyword::Inkey.text()))
        && texts.last() == Some(&format!("{} {}", Keyword::GoTo.text(), line.number))
        && typed::statement_keywords(line.body).iter().all(is_idle)
}

impl Profile {
    fn counts(&mut self, line: u16) -> &mut LineCounts {
        let index = usize::from(line);
        if index >= self.lines.len() {
            self.lines.resize(index + 1, LineCounts::default());
        }
        &mut self.lines[index]
    }

    /// `next` is the statement that is about to run.
    pub(super) fn move_to(&mut self, next: Option<Place>, machine: &Machine) {
        let (memory, now) = (&machine.memory, machine.now());
        let data_address = memory.word(sysvar::DATADD);
        let next = next.and_then(|Place { line, statement }| {
            let keyword = Keyword::from_code(memory.peek(memory.word(sysvar::CH_ADD)));
            let line = line.filter(|&line| line < LINE_NUMBER_END)?;
            Some(Running { line, statement, keyword, since: now, data_address })
        });
        let goes_to = next.as_ref().map(|next| (next.line, next.statement));
        let Some(last) = std::mem::replace(&mut self.running, next) else { return };
        let counts = self.counts(last.line);
        let index = usize::from(last.statement.saturating_sub(1));
        if index >= counts.statements.len() {
            counts.statements.resize(index + 1, 0);
        }
        counts.statements[index] += 1;
        counts.time += now - last.since;
        let wanted = memory.word(sysvar::NEWPPC);
        let has_searched = match last.keyword {
            Some(Keyword::GoTo | Keyword::GoSub | Keyword::Return) => true,
            Some(Keyword::Next) => goes_to.is_some_and(|next| next <= (last.line, last.statement)),
            Some(Keyword::Read) => {
                self.read.insert((last.data_address, data_address));
                false
            }
            _ => false,
        };
        // After GO TO, the line that is found may be a later one. After the others, it may be over.
        if let Some((line, _)) = goes_to.filter(|_| has_searched) {
            let is_resumed = matches!(last.keyword, Some(Keyword::Return | Keyword::Next));
            self.counts(if is_resumed { wanted.min(line) } else { line }).searches += 1;
        }
    }

    /// Takes one if it is due, and gives the time of the next.
    pub(in crate::runner) fn sample(&mut self, machine: &Machine) -> TStates {
        let (now, (due, weight)) = (machine.now(), self.next_sample);
        // A rewind may have put the next one far ahead.
        if now < due && (due - now).0 <= 2 * weight {
            return due;
        }
        if let Some(running) = self.running.as_ref().filter(|_| now >= due) {
            let work = Work::of(machine);
            *self.samples.entry((running.line, work)).or_default() += weight;
            self.sampled += if work == Work::Waiting { 0 } else { weight };
        }
        // Even gaps could keep step with a loop. This is a linear congruential generator.
        self.jitter = self.jitter.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let gap = LEAST_GAP.max(self.sampled / SAMPLES_A_RUN);
        let uneven = gap / 2 + ((gap * u64::from(self.jitter >> u16::BITS)) >> u16::BITS);
        self.next_sample = (now + TStates(uneven), gap);
        self.next_sample.0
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

    fn lines_run(&self) -> impl Iterator<Item = (u16, &LineCounts)> {
        (0..).zip(&self.lines).filter(|(_, counts)| counts.runs() > 0)
    }

    /// The table of lines, with at most `rows` of them, and then the summary, which so stays in view.
    pub fn report(&self, memory: &Memory, rows: Option<usize>, gives_advice: bool) -> String {
        let program: BTreeMap<u16, Line> =
            lines_in(workspace::lines(memory)).map(|line| (line.number, line)).collect();
        let mut hottest: Vec<_> = self.lines_run().collect();
        hottest.sort_by_key(|(_, counts)| std::cmp::Reverse(counts.time));
        let whole: f64 = hottest.iter().map(|(_, counts)| counts.time.as_seconds()).sum();
        let share =
            |counts: &LineCounts| 100.0 * counts.time.as_seconds() / whole.max(f64::MIN_POSITIVE);
        let mut report = String::from(" line      count   share    seconds\n");
        let shown = hottest.len().min(rows.unwrap_or(usize::MAX));
        for (number, counts) in &hottest[..shown] {
            let text = program.get(number).map(lister::line_text).unwrap_or_default();
            let text = timex::as_written(memory, text);
            let text = &text[..text.floor_char_boundary(TEXT_SHOWN)];
            let (count, share, seconds) = (counts.runs(), share(counts), counts.time.as_seconds());
            writeln!(report, "{number:5} {count:10} {share:6.1}% {seconds:10.3}  {text}").ok();
        }
        if shown < hottest.len() {
            writeln!(report, "and {} more, which `2> FILE` keeps", hottest.len() - shown).ok();
        }
        let never_ran: Vec<String> = (self.unread_lines(memory).into_iter())
            .filter(|&number| {
                self.lines.get(usize::from(number)).is_none_or(|line| line.runs() == 0)
            })
            .map(|number| number.to_string())
            .collect();
        match never_ran.is_empty() {
            true => report += "every line ran\n",
            false => report += &format!("never ran: {}\n", never_ran.join(", ")),
        }
        // A long table has its top out of sight by now.
        if rows.is_none() && shown > 4 * LINES_NAMED {
            let named = hottest.iter().take(LINES_NAMED);
            let named = named.map(|(number, counts)| format!("{number} ({:.0}%)", share(counts)));
            writeln!(report, "hottest lines: {}", named.collect::<Vec<_>>().join(", ")).ok();
        }
        let waits = |number: u16| program.get(&number).is_some_and(only_waits);
        report + &self.summary(memory, whole, &waits, gives_advice)
    }

    fn summary(
        &self,
        memory: &Memory,
        whole: f64,
        waits: &dyn Fn(u16) -> bool,
        gives_advice: bool,
    ) -> String {
        let mut kinds: BTreeMap<Work, f64> = BTreeMap::new();
        let sampled = self.samples.values().sum::<u64>().max(1) as f64;
        for (&(line, work), &time) in &self.samples {
            let work = if waits(line) { Work::Waiting } else { work };
            *kinds.entry(work).or_default() += whole * time as f64 / sampled;
        }
        let waiting = kinds.remove(&Work::Waiting).unwrap_or(0.0);
        let working: f64 = kinds.values().sum();
        if working == 0.0 {
            return String::new();
        }
        let finding_functions = kinds.get(&Work::FindingFunctions).copied().unwrap_or(0.0);
        let mut kinds: Vec<_> = kinds.into_iter().collect();
        kinds.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        let besides = if waiting >= LEAST_WAITING {
            format!(", besides {waiting:.1} s of waiting")
        } else {
            String::new()
        };
        let mut summary = format!("\n{working:.2} s of work{besides}:\n");
        for (work, time) in kinds.into_iter().filter(|(_, time)| time / working >= LEAST_WORK) {
            writeln!(summary, "{:4.0}%  {}", 100.0 * time / working, work.name()).ok();
        }
        if gives_advice && workspace::is_in_order(memory) {
            let counts = (0..)
                .zip(&self.lines)
                .filter(|(number, counts)| counts.runs() > 0 && !waits(*number));
            let mut all =
                advice::advice(memory, &counts.collect(), TStates::seconds(finding_functions));
            all.sort_by_key(|advice| std::cmp::Reverse(advice.saving));
            for advice::Advice { change, saving } in all {
                let (seconds, share) = (saving.as_seconds(), saving.as_seconds() / working);
                if share >= LEAST_SAVING {
                    writeln!(summary, "to save {seconds:.2} s ({:.0}%), {change}", 100.0 * share)
                        .ok();
                }
            }
        }
        summary
    }
}
