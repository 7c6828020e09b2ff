//! READs that want more than their DATA has.

use super::findings::Findings;
use super::weights::score;
use crate::basic::analysis::reading::{Failure, Reading, Run};
use crate::basic::analysis::survey::{Place, Survey};
use crate::basic::keyword::Keyword;
use crate::basic::parser::Flow;
use crate::basic::source::Cause;
use std::ops::{Range, RangeInclusive};

const PATIENCE: usize = 20_000;

pub(super) struct Shortage {
    pub score: u8,
    /// The node of the READ.
    pub read: usize,
    /// Those among which one may be missing.
    pub items: Range<usize>,
    pub place: Place,
    pub reason: String,
}

impl Shortage {
    pub fn report(self, findings: &mut Findings) {
        findings.add(self.score, Cause::Data, self.place, self.reason, None);
    }
}

pub(super) fn walk<'a>(survey: &Survey<'a>) -> Reading<'a> {
    // MERGE may bring any DATA.
    let starts = if survey.has(Keyword::Merge) { &[][..] } else { &survey.entries };
    Reading::of(&survey.graph, starts, PATIENCE)
}

/// The first item of each block of DATA that a RESTORE names, in order, with the two ends of all the DATA.
pub(super) fn block_starts(survey: &Survey, reading: &Reading) -> Vec<usize> {
    let named = survey.statements().filter_map(|(_, statement)| match statement.flow {
        Flow::Restore(line) => Some(reading.first_item_from(survey.graph.target(line?))),
        _ => None,
    });
    let mut starts: Vec<usize> = named.chain([0, reading.items.len()]).collect();
    starts.sort_unstable();
    starts.dedup();
    starts
}

/// Whether one DATA statement ends just before this item.
pub(super) fn starts_row(reading: &Reading, item: usize) -> bool {
    item == 0 || reading.items.get(item).is_none_or(|own| own.node != reading.items[item - 1].node)
}

struct Finder<'a> {
    survey: &'a Survey<'a>,
    reading: &'a Reading<'a>,
    blocks: Vec<usize>,
}

pub(super) fn find(survey: &Survey, reading: &Reading) -> Vec<Shortage> {
    let finder = Finder { survey, reading, blocks: block_starts(survey, reading) };
    let mut failures: Vec<_> = reading.failures.iter().filter(|(_, each)| each.is_sure).collect();
    if failures.is_empty() && reading.is_complete {
        let unsatisfied =
            reading.failures.iter().filter(|(target, _)| !reading.satisfied.contains(target));
        failures.extend(unsatisfied.min_by_key(|(_, failure)| failure.item));
    }
    let failures =
        failures.into_iter().map(|(&(read, _), failure)| finder.of_failure(read, failure));
    let mut found: Vec<Shortage> = failures.collect();
    for overrun in reading.runs.iter().filter_map(|run| finder.of_overrun(run)) {
        if found.iter().all(|other| other.read != overrun.read) {
            found.push(overrun);
        }
    }
    found
}

impl Finder<'_> {
    fn line_of(&self, item: usize) -> u32 {
        self.survey.line(self.reading.items[item].node).number
    }

    fn at_read(&self, score: u8, read: usize, items: Range<usize>, reason: String) -> Shortage {
        let block = self.blocks[self.blocks.partition_point(|&start| start <= items.start) - 1];
        let place = (read, self.survey.statement(read).range.clone());
        // An item that is missing before this loop's own would have left it to start inside a row.
        let first = if starts_row(self.reading, items.start) && !items.is_empty() {
            items.start
        } else {
            block
        };
        Shortage { score, read, items: first..items.end, place, reason }
    }

    fn too_few(&self, score: u8, read: usize, items: Range<usize>) -> Shortage {
        let reason = match items.len() {
            0 => "no DATA is left for this READ".into(),
            count => format!(
                "this READ wants more items than the {count} in the DATA from line {}",
                self.line_of(items.start)
            ),
        };
        self.at_read(score, read, items, reason)
    }

    fn of_failure(&self, read: usize, &Failure { item, loop_start, .. }: &Failure) -> Shortage {
        let before = |item: usize| {
            self.blocks[self.blocks.partition_point(|&start| start < item).max(1) - 1]
        };
        let first = loop_start.unwrap_or_else(|| before(item));
        if let Some(earlier) = self.greedy_run_before(first..=loop_start.unwrap_or(item)) {
            return earlier;
        }
        let Some(found) = self.reading.items.get(item) else {
            return self.too_few(score::FAILS, read, first..self.end_of_block(first).min(item));
        };
        let is_last_of_kind = |item: usize| {
            let (row, mut later) = (&self.reading.items[first], self.reading.items[item..].iter());
            self.blocks.contains(&item)
                || later.next().is_some_and(|next| next.operand.is_text != row.operand.is_text)
        };
        if loop_start.is_some_and(|first| first < item)
            && starts_row(self.reading, item)
            && is_last_of_kind(item)
        {
            return self.too_few(score::FAILS, read, first..item);
        }
        let (line, wanted) = (
            self.survey.line(read).number,
            if found.operand.is_text { "number" } else { "string" },
        );
        let reason = format!(
            "the READ in line {line} wants a {wanted} here, so an item is missing or extra"
        );
        let place = (found.node, found.operand.range.clone());
        Shortage { place, ..self.at_read(score::FAILS, read, first..item, reason) }
    }

    fn end_of_block(&self, item: usize) -> usize {
        self.blocks.iter().copied().find(|&start| start > item).unwrap_or(item)
    }

    /// A READ may go short because the loop before it has taken the start of its row.
    fn greedy_run_before(&self, ends: RangeInclusive<usize>) -> Option<Shortage> {
        let runs = self.reading.runs.iter().filter(|run| ends.contains(&run.items.end));
        let run = runs.max_by_key(|run| run.items.end)?;
        let first = run.items.end;
        let row = run.items.clone().rfind(|&item| starts_row(self.reading, item))?;
        let is_greedy = !starts_row(self.reading, first)
            && starts_row(self.reading, run.items.start)
            && first - row < row - run.items.start;
        is_greedy.then(|| self.too_few(score::LIKELY, run.read, run.items.start..row))
    }

    /// It goes on into a block that has a RESTORE of its own.
    fn of_overrun(&self, Run { read, items }: &Run) -> Option<Shortage> {
        let end = self.blocks.iter().copied().rfind(|&start| start < items.end)?;
        let is_continued = self.reading.runs.iter().any(|next| next.items.start == items.end);
        if end <= items.start || is_continued {
            return None;
        }
        let (own, extra) = (end - items.start, items.end - end);
        let score = match (2 * extra <= own, starts_row(self.reading, items.end)) {
            // Two whole blocks may be read as one on purpose.
            _ if self.blocks.contains(&items.end) => {
                (3 * extra <= own).then_some(score::POSSIBLE)?
            }
            (true, _) => score::LIKELY,
            (false, false) => score::PROBABLE,
            (false, true) => score::POSSIBLE,
        };
        Some(self.too_few(score, *read, items.start..end))
    }
}
