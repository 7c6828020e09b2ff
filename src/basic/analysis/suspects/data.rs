//! DATA that does not fit its READ, or its neighbours.

use super::findings::Findings;
use super::shortages::{self, Shortage, block_starts, starts_row};
use super::weights::score;
use crate::basic::analysis::reading::Reading;
use crate::basic::analysis::survey::{Place, Survey};
use crate::basic::keyword::Keyword;
use crate::basic::parser::Role;
use crate::basic::source::Cause;
use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;

const UDG_ROWS: usize = 8;
/// How many rows on each side a row is compared with.
const NEAR: usize = 2;
const MOST_EXPLAINED: usize = 5;
const MOST_TRIED: usize = 4;

/// One DATA statement, as a range of all the items.
type Row = Range<usize>;

/// An item such as `9.10`, which may be `9,10`, or a row of the wrong length.
struct Oddity {
    score: u8,
    row: Row,
    place: Place,
    reason: String,
    meaning: Option<String>,
}

struct Data<'a> {
    survey: &'a Survey<'a>,
    reading: &'a Reading<'a>,
    rows: Vec<Row>,
    blocks: Vec<usize>,
    /// For each item, the node of the first READ that can take it.
    readers: Vec<Option<usize>>,
    /// For each item, whether a READ is sure to take it, and to stop at the end of a row.
    fits: Vec<bool>,
}

pub(super) fn find(findings: &mut Findings) {
    let reading = shortages::walk(findings.survey);
    let mut shortages = shortages::find(findings.survey, &reading);
    if findings.has_broken_read_loop {
        shortages.clear();
    }
    let data = Data::of(findings.survey, &reading, &shortages);
    let defines_udgs = (data.survey.statements().flat_map(|(_, statement)| &statement.operands))
        .any(|each| each.role == Role::Of(Keyword::Usr, 0) && each.is_text);
    let mut oddities = Vec::new();
    for index in 0..data.rows.len() {
        oddities.extend(data.fractions(index));
        oddities.extend(data.wrong_length(index, defines_udgs));
    }
    oddities.sort_by_key(|each| Reverse(each.score));
    let count = shortages.len();
    for (index, shortage) in shortages.into_iter().enumerate() {
        let cause = (index < MOST_EXPLAINED)
            .then(|| cause_of(&shortage, count, &oddities, findings))
            .flatten();
        let Some(cause) = cause.map(|index| &mut oddities[index]) else {
            shortage.report(findings);
            continue;
        };
        // A fraction that is like its neighbours is only one of the places where an item could be lost.
        if cause.score <= score::FAINT {
            cause.score = score::POSSIBLE;
            shortage.report(findings);
        } else {
            cause.score = score::CULPRIT;
            let line = data.survey.line(shortage.read).number;
            cause.reason += &format!(", so the READ in line {line} gets out of step");
        }
    }
    // A point for a comma makes its row short too.
    let is_clear = |each: &&Oddity| each.meaning.is_some() && each.score >= score::POSSIBLE;
    let explained: HashSet<usize> =
        oddities.iter().filter(is_clear).map(|each| each.row.start).collect();
    oddities.retain(|each| each.meaning.is_some() || !explained.contains(&each.row.start));
    for Oddity { score, place, reason, meaning, .. } in oddities {
        findings.add(score, Cause::Data, place, reason, meaning);
    }
    if !findings.has_broken_read_loop {
        data.find_spare_items(findings);
    }
}

/// The fraction whose correction ends one of `count` shortages, or else an uneven row among its items.
fn cause_of(
    shortage: &Shortage,
    count: usize,
    oddities: &[Oddity],
    findings: &Findings,
) -> Option<usize> {
    let is_among = |row: &Row| row.start < shortage.items.end && shortage.items.start < row.end;
    let among = || oddities.iter().enumerate().filter(|(_, each)| is_among(&each.row));
    let is_ended = |corrected: &Survey| {
        let left = shortages::find(corrected, &shortages::walk(corrected));
        left.len() < count && left.iter().all(|other| other.read != shortage.read)
    };
    let uneven = among().find(|(_, each)| each.meaning.is_none());
    let fractions =
        among().filter(|(_, each)| uneven.is_none_or(|(_, uneven)| uneven.row == each.row));
    let mut fractions = fractions
        .filter_map(|(index, each)| Some((index, &each.place, each.meaning.as_ref()?)))
        .take(MOST_TRIED);
    let fraction =
        fractions.find(|(_, place, text)| findings.corrections.try_out(place, text, is_ended));
    fraction.map(|(index, ..)| index).or(uneven.map(|(index, _)| index))
}

impl<'a> Data<'a> {
    fn of(survey: &'a Survey, reading: &'a Reading, shortages: &[Shortage]) -> Self {
        let count = reading.items.len();
        let starts: Vec<usize> = (0..=count).filter(|&item| starts_row(reading, item)).collect();
        let rows = starts.windows(2).map(|pair| pair[0]..pair[1]).collect();
        let (mut readers, mut fits) = (vec![None::<usize>; count], vec![false; count]);
        for (&(read, _), items) in &reading.taken {
            items.iter().for_each(|&item| {
                readers[item] = Some(readers[item].map_or(read, |other| other.min(read)))
            });
        }
        for run in reading.runs.iter().rev() {
            if starts_row(reading, run.items.end) || fits[run.items.end] {
                fits[run.items.clone()].fill(true);
            }
        }
        shortages.iter().for_each(|shortage| fits[shortage.items.clone()].fill(false));
        Self { survey, reading, rows, blocks: block_starts(survey, reading), readers, fits }
    }

    fn place(&self, item: usize) -> Place {
        let item = &self.reading.items[item];
        (item.node, item.operand.range.clone())
    }

    /// As it is written, if it is a plain number with a point.
    fn fraction(&self, item: usize) -> Option<&'a str> {
        let (node, range) = self.reading.items[item].operand.constant.map(|_| self.place(item))?;
        Some(self.survey.written(node, range)).filter(|text| text.contains('.'))
    }

    fn numbers_in(&self, row: &Row) -> usize {
        self.reading.items[row.clone()].iter().filter(|item| !item.operand.is_text).count()
    }

    /// The rows around this one that hold the same sort of thing.
    fn neighbours(&self, index: usize) -> Vec<&Row> {
        let own = &self.rows[index];
        let block = |row: &Row| self.blocks.partition_point(|&start| start <= row.start);
        let is_alike = |other: &&Row| {
            let is_for_same_read = match (self.readers[own.start], self.readers[other.start]) {
                (Some(one), Some(other)) => one == other,
                _ => block(own) == block(other),
            };
            *other != own
                && is_for_same_read
                && (self.numbers_in(own) == 0) == (self.numbers_in(other) == 0)
        };
        let near = index.saturating_sub(NEAR)..self.rows.len().min(index + NEAR + 1);
        self.rows[near].iter().filter(is_alike).collect()
    }

    /// The length that the rows around this one have, if it is one more or one less.
    fn usual_length(&self, index: usize) -> Option<usize> {
        let (count, near) = (self.rows[index].len(), self.neighbours(index));
        let having = |length: usize| near.iter().filter(|other| other.len() == length).count();
        [count + 1, count - 1].into_iter().find(|&usual| having(usual) >= 2 && having(count) == 0)
    }

    fn fractions(&self, index: usize) -> Vec<Oddity> {
        let row = &self.rows[index];
        let own: Vec<(usize, &str)> =
            row.clone().filter_map(|item| Some((item, self.fraction(item)?))).collect();
        if own.is_empty() {
            return Vec::new();
        }
        let near = self.neighbours(index);
        let around =
            near.iter().flat_map(|&row| row.clone()).filter_map(|item| self.fraction(item));
        let all: Vec<&str> = own.iter().map(|&(_, text)| text).chain(around).collect();
        let is_short = self.usual_length(index) == Some(row.len() + 1);
        let is_full = near.iter().filter(|other| other.len() == row.len()).count() * 2 > near.len();
        // The lengths of notes, and such measures, are halves and quarters, or less than 1.
        let is_measure = |text: &str| {
            text.trim().parse().is_ok_and(|value: f64| {
                value.abs() < 1.0 || (value * 8.0).fract() == 0.0 && value.fract() != 0.0
            })
        };
        let others_are_measures = all.iter().filter(|text| !is_measure(text)).take(2).count() == 1;
        let oddity = |&(item, text): &(usize, &str)| {
            text.split_once('.').filter(|(whole, _)| whole.ends_with(char::is_numeric))?;
            let is_alone = all.len() == 1;
            let stands_out = is_alone || others_are_measures && !is_measure(text);
            let score = match () {
                _ if is_short && !self.fits[item] && (stands_out || own.len() == 1) => score::FAILS,
                _ if !stands_out => score::FAINT,
                _ if self.fits[item] && !is_short || is_full => score::ODD,
                _ if own.len() > 1 || row.len() < 3 && near.is_empty() => score::ODD,
                _ if is_measure(text) && self.survey.has(Keyword::Beep) => score::LOST_VALUE,
                _ => score::PROBABLE,
            };
            let reason = if is_alone {
                "this is the only item here with a point"
            } else {
                "this point may be a comma"
            };
            let (place, meaning) = (self.place(item), Some(text.replace('.', ",")));
            Some(Oddity { score, row: row.clone(), place, reason: reason.into(), meaning })
        };
        // Where READ fits, a fraction among fractions is not worth even a mention.
        let oddities = own.iter().filter_map(oddity);
        oddities.filter(|each| each.score > score::FAINT || !self.fits[row.start]).collect()
    }

    fn wrong_length(&self, index: usize, defines_udgs: bool) -> Option<Oddity> {
        let row = &self.rows[index];
        let (count, numbers, node) =
            (row.len(), self.numbers_in(row), self.reading.items[row.start].node);
        let is_poked = self.readers[row.start].is_some_and(|read| {
            let mut near = (read..self.survey.graph.end()).take(3);
            near.any(|node| self.survey.statement(node).keyword == Some(Keyword::Poke))
        });
        let is_udg = defines_udgs
            && is_poked
            && count - numbers <= 1
            && numbers.abs_diff(UDG_ROWS) == 1
            && self.neighbours(index).iter().all(|other| other.len() != count);
        // The last row of a long list holds whatever is left.
        let next_reader = self.readers.get(row.end).copied().flatten();
        let is_last = next_reader != self.readers[row.start] || self.blocks.contains(&row.end);
        let (score, reason) = if is_udg {
            (
                score::UDG_OF_WRONG_HEIGHT,
                format!("this has {numbers} numbers where a UDG has eight"),
            )
        } else {
            let usual = self.usual_length(index).filter(|&usual| usual > 1)?;
            let score = if is_last || numbers == 0 { score::ODD } else { score::UNEVEN_DATA };
            (score, format!("this has {count} items where the DATA around it has {usual}"))
        };
        let score = if self.fits[row.start] { score::ODD } else { score };
        let place = (node, self.survey.statement(node).range.clone());
        Some(Oddity { score, row: row.clone(), place, reason, meaning: None })
    }

    /// Those after the end of a run, in its block, that no READ can take.
    fn find_spare_items(&self, findings: &mut Findings) {
        for run in self.reading.runs.iter().filter(|_| {
            self.reading.is_complete && self.reading.failures.values().all(|each| !each.is_sure)
        }) {
            let is_spare = |item: &usize| {
                self.readers[*item].is_none() && self.blocks.binary_search(item).is_err()
            };
            let spare = (run.items.end..self.readers.len()).take_while(is_spare).count();
            if spare > 0 {
                let score = if spare == 1 { score::POSSIBLE } else { score::FAINT };
                let line = self.survey.line(run.read).number;
                let reason =
                    format!("the READ in line {line} stops before this, and nothing else takes it");
                findings.add(score, Cause::Data, self.place(run.items.end), reason, None);
            }
        }
    }
}
