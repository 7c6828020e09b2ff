//! Names that are set and never read, or read and never set.

use super::findings::Findings;
use super::weights::score;
use crate::basic::analysis::lints::variables::early_reads;
use crate::basic::analysis::survey::{Access, Occurrence, Survey, bare_name, is_same_kind};
use crate::basic::keyword::Keyword;
use crate::basic::parser::{Effect, Kind, Role, Variable};
use crate::basic::source::Cause;
use crate::basic::text::{appearance, is_one_slip_from};
use std::cmp::Reverse;
use std::collections::HashSet;

/// With more oddities of one kind than this, they are the program's habit and no slip.
const MOST_FOLLOWED: usize = 40;
/// How many places are named where a missing name may have been meant.
const GUESSES: usize = 4;

struct Usage<'a> {
    survey: &'a Survey<'a>,
    /// For each variable.
    reads: Vec<usize>,
    writes: Vec<usize>,
    /// For each occurrence: whether its value can be read before it is replaced.
    is_live: Vec<bool>,
}

pub(super) fn find(findings: &mut Findings) {
    let survey = findings.survey;
    let usage = Usage::of(survey);
    for (read, _) in early_reads(survey).into_iter().take(MOST_FOLLOWED) {
        usage.find_missing_write(read, findings);
    }
    usage.find_unused_values(findings);
    find_stray_capitals(findings);
}

/// The ROM ignores case, so `I` for `1` passes wherever there is an `i`.
fn find_stray_capitals(findings: &mut Findings) {
    let survey = findings.survey;
    let written = |each: &Occurrence| survey.written(each.node, each.range.clone());
    let has_capitals = |each: &Occurrence| written(each).contains(char::is_uppercase);
    let mut counts = vec![[0, 0]; survey.variables.len()];
    survey
        .occurrences
        .iter()
        .for_each(|each| counts[each.variable][usize::from(has_capitals(each))] += 1);
    let in_all = counts.iter().fold([0, 0], |sum, count| [sum[0] + count[0], sum[1] + count[1]]);
    for each in &survey.occurrences {
        let (own, looks) = (usize::from(has_capitals(each)), appearance(written(each)));
        if counts[each.variable][own] == 1 && counts[each.variable][1 - own] > 0 {
            let is_number = looks.parse::<u32>().is_ok() && may_be_number(survey, each);
            let score = match (in_all[own] == 1, is_number) {
                (true, true) => score::LIKELY,
                (false, true) => score::POSSIBLE,
                (_, false) => score::FAINT,
            };
            let reason = format!("only here is this name written `{}`", written(each));
            findings.add(score, Cause::Unusual, each.place(), reason, is_number.then_some(looks));
        }
    }
}

/// Whether a name that has a value may be a misread number. Nobody takes a 5 for a small `s`, or writes `IF 5=2`.
fn may_be_number(survey: &Survey, name: &Occurrence) -> bool {
    const SIGNS_OF_COMPARISON: [char; 3] = ['<', '=', '>'];
    let (whole, own) = (&survey.statement(name.node).range, &name.range);
    let [before, written, after] = [whole.start..own.start, own.clone(), own.end..whole.end]
        .map(|range| survey.written(name.node, range).trim());
    let is_compared_with_number = !before.ends_with(['+', '-', '*', '/', '^'])
        && after.starts_with(SIGNS_OF_COMPARISON)
        && (after.trim_start_matches(SIGNS_OF_COMPARISON).trim_start())
            .starts_with(|first: char| first.is_ascii_digit());
    name.access == Access::Read
        && !written.contains(['b', 'i', 's', 'z'])
        && !is_compared_with_number
}

/// Whether `meant` could have been typed as `typed`.
fn is_near(typed: &Variable, meant: &Variable) -> bool {
    is_same_kind(typed, meant) && is_one_slip_from(&bare_name(typed), &bare_name(meant))
}

fn blame(findings: &mut Findings, score: u8, each: &Occurrence, reason: String, meant: &Variable) {
    let meaning = findings.survey.in_style_of(each, &bare_name(meant));
    findings.guess(score, Cause::UnusedValue, each.place(), reason, meaning);
}

/// VAL may read any variable that is named in a string.
fn words_in_strings(survey: &Survey) -> HashSet<String> {
    let mut effects = survey.statements().flat_map(|(_, statement)| &statement.effects);
    let has_val = effects.any(|effect| matches!(effect, Effect::Evaluate(_)));
    let mut words = HashSet::new();
    for line in survey.analysis.lines.iter().filter(|_| has_val) {
        for mark in line.parsed.marks.iter().filter(|mark| mark.kind == Kind::Text) {
            let units = line.units[mark.range.clone()].iter();
            let text: String =
                units.map(|unit| char::from(unit.byte.to_ascii_lowercase())).collect();
            words.extend(text.split(|each: char| !each.is_ascii_alphanumeric()).map(String::from));
        }
    }
    words
}

impl<'a> Usage<'a> {
    fn of(survey: &'a Survey) -> Self {
        let in_strings = words_in_strings(survey);
        let mut is_read_anywhere: Vec<bool> =
            survey.variables.iter().map(|each| in_strings.contains(&bare_name(each))).collect();
        let mut reads: Vec<usize> = is_read_anywhere.iter().map(|&is| usize::from(is)).collect();
        let mut writes = vec![0; reads.len()];
        for each in &survey.occurrences {
            (if each.access.is_write() { &mut writes } else { &mut reads })[each.variable] += 1;
            is_read_anywhere[each.variable] |= each.access == Access::ReadInFunction;
        }
        let mut is_live = survey.arrivals(
            survey.backward(),
            |each| !each.access.is_write(),
            |each| each.access.is_write(),
        );
        for (is_live, each) in is_live.iter_mut().zip(&survey.occurrences) {
            *is_live |= is_read_anywhere[each.variable];
        }
        Self { survey, reads, writes, is_live }
    }

    fn variable(&self, occurrence: &Occurrence) -> &'a Variable {
        &self.survey.variables[occurrence.variable]
    }

    /// The statement that should have set it may have set another.
    fn find_missing_write(&self, read: &Occurrence, findings: &mut Findings) {
        let (survey, meant) = (self.survey, self.variable(read));
        let comes_before = survey.backward().reached_from([read.node]);
        let is_in_function = read.access == Access::ReadInFunction;
        let is_lone_read = self.reads[read.variable] + self.writes[read.variable] == 1;
        let mut guesses = Vec::new();
        for (each, &is_live) in survey.occurrences.iter().zip(&self.is_live) {
            let is_needed = self.writes[each.variable] == 1 && self.reads[each.variable] > 0;
            if each.access == Access::Write
                && (comes_before[each.node] || is_in_function)
                && !is_needed
                && is_near(self.variable(each), meant)
            {
                let score = match (self.reads[each.variable], is_live) {
                    (0, _) => score::CULPRIT,
                    (_, false) => score::LIKELY,
                    _ if is_lone_read => score::FAINT,
                    _ => score::PROBABLE,
                };
                guesses.push((Reverse(score), each.node.abs_diff(read.node), each));
            }
        }
        guesses.sort_by_key(|&(score, distance, _)| (score, distance));
        for (rank, (Reverse(score), _, each)) in (0..).zip(guesses).take(GUESSES) {
            let (typed, line) = (self.variable(each), survey.line(read.node).number);
            let reason =
                format!("this sets {typed}, and line {line} needs {meant}, which has no value");
            blame(findings, score - rank, each, reason, meant);
        }
    }

    fn find_unused_values(&self, findings: &mut Findings) {
        let survey = self.survey;
        let occurrences = survey.occurrences.iter().zip(&self.is_live);
        let unused = occurrences.filter(|&(each, is_live)| {
            let statement = survey.statement(each.node);
            // READ and INPUT may use an item that they have just taken.
            let is_used_here = statement.keyword != Some(Keyword::Let)
                && statement.uses.iter().any(|(used, _)| used == self.variable(each));
            // Machine code is called for what it does.
            let is_call =
                statement.operands.iter().any(|each| each.role == Role::Of(Keyword::Usr, 0));
            each.access.is_write() && !is_live && !is_used_here && !is_call
        });
        let unused: Vec<&Occurrence> = unused.map(|(each, _)| each).collect();
        let read: Vec<&Variable> = survey
            .variables
            .iter()
            .zip(&self.reads)
            .filter(|(_, n)| **n > 0)
            .map(|(each, _)| each)
            .collect();
        for each in unused.into_iter().take(10 * MOST_FOLLOWED) {
            let (typed, statement) = (self.variable(each), survey.statement(each.node));
            let (is_never_read, is_lone) =
                (self.reads[each.variable] == 0, self.writes[each.variable] == 1);
            let own = statement.uses.iter().map(|(used, _)| used).find(|used| is_near(typed, used));
            let similar = survey.likely_meanings(each, &read).pop();
            let is_let = statement.keyword == Some(Keyword::Let);
            let score = match (is_never_read, is_lone) {
                (true, true) if similar.is_some() && own.is_some() => score::MISSPELT_UPDATE,
                (true, true) if similar.is_some() || own.is_some() => score::LIKELY,
                (true, true) if is_let => score::LONE_LET,
                // INPUT may only wait for ENTER, and READ may only skip an item.
                (true, true) => score::ODD,
                (true, false) => score::OFTEN_SET_NEVER_READ,
                (false, _) if own.is_some() => score::LOST_UPDATE,
                (false, _) => score::LOST_VALUE,
            };
            let reason = match is_never_read {
                true => format!("{typed} is given a value, and never read"),
                false => format!("this value of {typed} is never read"),
            };
            let meaning = similar.or(own.map(|own| survey.in_style_of(each, &bare_name(own))));
            findings.add(score, Cause::UnusedValue, each.place(), reason, meaning);
            self.find_missing_read(each, score >= score::LONE_LET, findings);
        }
    }

    /// The statement that should have read the value may have read another, or a digit like its name.
    fn find_missing_read(&self, write: &Occurrence, is_strange: bool, findings: &mut Findings) {
        const STATEMENTS_SEARCHED: usize = 200;
        let (survey, meant) = (self.survey, self.variable(write));
        let best = if is_strange { score::POSSIBLE } else { score::ODD };
        let reason = format!(
            "the value that line {} gives to {meant} is never read",
            survey.line(write.node).number
        );
        let nodes = write.node + 1..survey.graph.end().min(write.node + STATEMENTS_SEARCHED);
        let first = survey.occurrences.partition_point(|each| each.node < nodes.start);
        let later =
            survey.occurrences[first..].iter().take_while(|each| nodes.contains(&each.node));
        let mut lines = HashSet::new();
        let reads = later.filter(|each| {
            each.access == Access::Read
                && is_near(self.variable(each), meant)
                && lines.insert(survey.line(each.node).number)
        });
        for (rank, each) in (0..).zip(reads).take(GUESSES - 1) {
            blame(findings, best - score::PER_LATER_NAME * rank, each, reason.clone(), meant);
        }
        let Variable::Number(name) = meant else { return };
        let (looks, mut rank) = (appearance(name), 0);
        for node in nodes {
            let range = &survey.statement(node).range;
            let marks = survey.line(node).marks_in(range).iter();
            for mark in marks.filter(|mark| mark.kind == Kind::Decimal) {
                if usize::from(rank) < GUESSES && survey.written(node, mark.range.clone()) == looks
                {
                    let (place, meaning) =
                        ((node, mark.range.clone()), survey.in_style_of(write, name));
                    let score = best + score::FOR_LOOK_ALIKE - score::PER_LATER_DIGIT * rank;
                    findings.guess(score, Cause::UnusedValue, place, reason.clone(), meaning);
                    rank += 1;
                }
            }
        }
    }
}
