//! Jumps that miss, jumps to unlikely places, and lines that nothing reaches.

use super::findings::Findings;
use super::returns;
use super::weights::{score, target};
use crate::basic::analysis::paths::Paths;
use crate::basic::analysis::survey::{Place, Survey};
use crate::basic::keyword::Keyword;
use crate::basic::parser::{Flow, Kind, Mark, Operand, Role};
use crate::basic::program::LAST_LINE_NUMBER;
use crate::basic::source::Cause;
use std::collections::{BTreeMap, BTreeSet, HashMap};

const STATEMENTS_IN_A_QUESTION: usize = 6;
/// With more jumps than this to lines that are not there, wrong digits are not the cause.
const MOST_MISSES: usize = 10;

struct Jump<'a> {
    node: usize,
    keyword: Keyword,
    operand: &'a Operand,
    target: u32,
}

pub(super) struct Map<'a> {
    pub survey: &'a Survey<'a>,
    /// Each line's number and first node.
    lines: BTreeMap<u32, usize>,
    /// How many jumps of each kind name each number.
    arrivals: HashMap<(Keyword, u32), usize>,
    has_calculated_jumps: bool,
    /// For each node, leaving calculated jumps aside.
    is_reached: Vec<bool>,
    pub is_in_main_program: Vec<bool>,
    pub can_return: Vec<bool>,
    /// The innermost FOR that the text has left open.
    loops: Vec<Option<usize>>,
}

/// The numbers that one wrong digit, or two exchanged, would turn into this one.
fn neighbours(number: u32) -> BTreeSet<u32> {
    let digits = number.to_string().into_bytes();
    let mut variants = Vec::new();
    for at in 0..digits.len() {
        for digit in b'0'..=b'9' {
            variants.push_mut(digits.clone())[at] = digit;
        }
        variants.push_mut(digits.clone()).swap(at, at.saturating_sub(1));
    }
    let numbers = variants.iter().filter_map(|digits| str::from_utf8(digits).ok()?.parse().ok());
    numbers.filter(|&other| other != number).collect()
}

pub(super) fn find(findings: &mut Findings) {
    let survey = findings.survey;
    let mut jumps = Vec::new();
    for (node, statement) in survey.statements() {
        for operand in statement.operands.iter().filter(|operand| operand.names_line()) {
            // A label cannot have a wrong digit.
            if let (Role::Of(keyword, _), Some(target)) = (operand.role, operand.constant)
                && !survey.written(node, operand.range.clone()).contains('@')
            {
                jumps.push(Jump { node, keyword, operand, target: target as u32 });
            }
        }
    }
    let map = Map::of(survey, &jumps);
    let is_miss = |jump: &&Jump| {
        !map.lines.contains_key(&jump.target)
            && ![0, 1, LAST_LINE_NUMBER.into()].contains(&jump.target)
    };
    let misses = jumps.iter().filter(is_miss).count();
    // Of all the jumps that could have been meant for one line, only the likeliest is.
    let mut guesses: BTreeMap<u32, (u8, &Jump, String)> = BTreeMap::new();
    for jump in &jumps {
        let is_habit = is_miss(&jump) && misses > MOST_MISSES;
        let best = if is_habit { None } else { map.likeliest_target(jump) };
        if let [b'0', b'0'..=b'9', ..] = map.written(jump).as_bytes() {
            let reason = "this number starts with 0".into();
            findings.add(score::LIKELY, Cause::Unusual, jump.place(), reason, None);
        } else if is_miss(&jump) {
            let (score, reason) = map.judge_miss(jump, best, misses);
            let meaning = best.map(|(_, line)| map.rewritten(jump, line));
            findings.add(score, Cause::MissingLine, jump.place(), reason, meaning);
        } else if let Some((fit, line)) = best
            && let Some((score, reason)) = map.judge_hit(jump, fit, line)
        {
            let mut guess = (score, jump, reason);
            let likeliest = guesses.entry(line).or_insert_with(|| guess.clone());
            if likeliest.0 < score {
                std::mem::swap(likeliest, &mut guess);
            }
            if !std::ptr::eq(likeliest.1, guess.1) {
                let (score, meaning) = (guess.0.min(score::ODD), map.rewritten(guess.1, line));
                findings.guess(score, Cause::Unusual, guess.1.place(), guess.2, meaning);
            }
        }
    }
    for (line, (score, jump, reason)) in guesses {
        findings.guess(score, Cause::Unusual, jump.place(), reason, map.rewritten(jump, line));
    }
    map.find_unreached(findings);
    returns::find(&map, findings);
}

impl Jump<'_> {
    fn place(&self) -> Place {
        (self.node, self.operand.range.clone())
    }
}

impl<'a> Map<'a> {
    fn of(survey: &'a Survey, jumps: &[Jump]) -> Self {
        let graph = &survey.graph;
        let lines = survey.analysis.lines.iter().map(|line| line.number).zip(graph.line_starts());
        let mut arrivals = HashMap::new();
        jumps
            .iter()
            .for_each(|jump| *arrivals.entry((jump.keyword, jump.target)).or_default() += 1);
        let (mut open, mut loops, mut has_calculated_jumps) = (Vec::new(), Vec::new(), false);
        // Each call is taken to come back, and STOP to be the end.
        let (calls, mut steps): (Vec<_>, Vec<_>) = graph
            .certain_edges()
            .partition(|&(from, _)| matches!(survey.statement(from).flow, Flow::Call(_)));
        for (node, statement) in survey.statements() {
            loops.push(open.last().map(|&(_, node)| node));
            has_calculated_jumps |=
                matches!(statement.flow, Flow::Jump(None) | Flow::Call(None) | Flow::Run(None));
            match statement.flow {
                Flow::Call(_) => steps.push((node, node + 1)),
                Flow::For(letter) => {
                    open.retain(|&(other, _)| other != letter);
                    open.push((letter, node));
                }
                Flow::Next(letter) => open.truncate(
                    open.iter()
                        .position(|&(other, _)| other == letter)
                        .unwrap_or(open.len().saturating_sub(1)),
                ),
                _ => {}
            }
        }
        let entries = || survey.entries.iter().copied();
        let returns = survey.statements().filter(|(_, each)| matches!(each.flow, Flow::Return));
        let backward = Paths::of(graph, steps.iter().map(|&(from, to)| (to, from)));
        Self {
            survey,
            lines: lines.collect(),
            arrivals,
            has_calculated_jumps,
            is_reached: Paths::of(graph, steps.iter().copied().chain(calls))
                .reached_from(entries()),
            is_in_main_program: Paths::of(graph, steps).reached_from(entries()),
            can_return: backward.reached_from(returns.map(|(node, _)| node)),
            loops,
        }
    }

    fn written(&self, jump: &Jump) -> &'a str {
        self.survey.written(jump.node, jump.operand.range.clone())
    }

    fn rewritten(&self, jump: &Jump, line: u32) -> String {
        self.written(jump).replace(&jump.target.to_string(), &line.to_string())
    }

    /// The fit and number of the best line that is one slip away, among those where the jump could work.
    fn likeliest_target(&self, jump: &Jump) -> Option<(i32, u32)> {
        let lines =
            neighbours(jump.target).into_iter().filter(|line| self.lines.contains_key(line));
        let could_work = |&line: &u32| {
            let is_data = self.keyword_at(self.lines[&line]) == Some(Keyword::Data);
            (!is_data || jump.keyword == Keyword::Restore)
                && self.oddity(jump, line).is_none_or(|(worth, _)| worth >= target::SLIGHTLY_ODD)
        };
        lines.filter(could_work).map(|line| (self.fit(jump, line), line)).max()
    }

    /// For a jump to a line that is not there, in a program with so many of those.
    fn judge_miss(&self, jump: &Jump, best: Option<(i32, u32)>, misses: usize) -> (u8, String) {
        let Some((&lands, _)) = self.lines.range(jump.target..).next() else {
            return (score::POSSIBLE, format!("this jumps to {}, past the last line", jump.target));
        };
        let lead = best
            .filter(|&(_, line)| line != lands)
            .map_or(0, |(fit, _)| fit - self.fit(jump, lands));
        let is_round = jump.target.is_multiple_of(10);
        let score = match self.arrivals[&(jump.keyword, jump.target)] {
            1 => {
                let habit = target::PER_OTHER_MISS * (misses - 1).min(MOST_MISSES) as i32;
                let start = if is_round { score::UNEVEN_DATA } else { score::PROBABLE };
                (i32::from(start) + lead.clamp(-4, 60) / 2 + habit)
                    .clamp(score::ODD.into(), score::FAILS.into()) as u8
            }
            _ => score::ODD,
        };
        (score, format!("no line has the number {}, so this goes to {lands}", jump.target))
    }

    /// For a jump to a line that is there, when `line` would have this `fit`.
    fn judge_hit(&self, jump: &Jump, fit: i32, line: u32) -> Option<(u8, String)> {
        let lead = fit - self.fit(jump, jump.target);
        let reason = match self.oddity(jump, jump.target) {
            _ if lead <= 0 => return None,
            _ if self.is_orphan(line) => {
                format!("nothing reaches {line}, whose number is like this")
            }
            Some((_, oddity)) => oddity.into(),
            None if lead < target::LEAST_LEAD => return None,
            None => format!("{line} is more like the lines that jumps go to"),
        };
        // A jump that nothing reaches is in a part that is started by hand, and would bring no line to life.
        let may_run = self.is_reached[jump.node] || self.has_calculated_jumps;
        let most = if may_run { score::LIKELY } else { score::ODD };
        Some(((i32::from(score::FAINT) + lead).min(most.into()) as u8, reason))
    }

    pub fn keyword_at(&self, node: usize) -> Option<Keyword> {
        self.survey.graph.nodes.get(node)?.statement.keyword
    }

    pub fn does_nothing(&self, node: usize) -> bool {
        node < self.survey.graph.end()
            && matches!(
                self.keyword_at(node),
                None | Some(Keyword::Rem | Keyword::Data | Keyword::DefFn)
            )
    }

    /// Whether nothing runs on into it from the line before, comments aside.
    pub fn starts_part(&self, node: usize) -> bool {
        (0..node).rfind(|&before| !self.does_nothing(before)).is_none_or(|last| {
            let mut earlier =
                (0..last).rev().take_while(|&each| self.survey.graph.next_line(each) > last);
            !self.survey.graph.goes_on(last)
                && !earlier.any(|each| self.keyword_at(each) == Some(Keyword::If))
        })
    }

    fn can_change_course(&self, node: usize) -> bool {
        let statement = self.survey.statement(node);
        let looks_for_key = |mark: &Mark| mark.kind == Kind::Keyword(Keyword::Inkey);
        !matches!(statement.flow, Flow::Onward | Flow::If)
            || !statement.assigns.is_empty()
            || self.survey.line(node).marks_in(&statement.range).iter().any(looks_for_key)
    }

    /// As the line that saves the program is.
    fn is_run_by_hand(&self, node: usize) -> bool {
        let mut line = node..self.survey.graph.next_line(node);
        line.any(|node| matches!(self.keyword_at(node), Some(Keyword::Save | Keyword::Verify)))
    }

    fn is_orphan(&self, line: u32) -> bool {
        let node = self.survey.graph.target(line);
        let first_deed = (node..).find(|&node| !self.does_nothing(node)).unwrap_or(node);
        first_deed < self.survey.graph.end()
            && !self.is_reached[first_deed]
            && self.starts_part(node)
            && !self.is_run_by_hand(first_deed)
    }

    /// What would be odd about this jump if it went to that line, and how odd.
    fn oddity(&self, jump: &Jump, line: u32) -> Option<(i32, &'static str)> {
        let (from, to) = (jump.node, self.survey.graph.target(line));
        let loop_at = |node: usize| self.loops.get(node).copied().flatten();
        let is_in_loop = |start| {
            std::iter::successors(loop_at(from), |&outer| loop_at(outer)).any(|each| each == start)
        };
        Some(match jump.keyword {
            Keyword::Restore => {
                let mut near = (to..).take(2).map(|node| self.keyword_at(node));
                let is_own_line = to == self.survey.graph.target(self.survey.line(from).number);
                (!is_own_line && !near.any(|keyword| keyword == Some(Keyword::Data)))
                    .then_some((target::WITHOUT_DATA, "that line has no DATA"))?
            }
            Keyword::GoSub if !self.can_return[to] => {
                (target::WITHOUT_RETURN, "no RETURN can be reached from there")
            }
            Keyword::GoSub if self.is_in_main_program[to] => {
                (target::VERY_ODD, "that is part of the main program")
            }
            Keyword::GoSub if !self.starts_part(to) => {
                (target::SLIGHTLY_ODD, "that is the middle of a subroutine")
            }
            Keyword::GoTo if to == from + 1 => {
                (target::VERY_ODD, "the program would go there anyway")
            }
            Keyword::GoTo if to <= from && (to..from).all(|node| !self.can_change_course(node)) => {
                (target::ODD, "nothing can end this loop")
            }
            Keyword::GoTo if loop_at(to).is_some_and(|start| !is_in_loop(start)) => {
                (target::ODD, "this jumps into a FOR loop")
            }
            Keyword::GoTo if self.is_in_main_program[from] && self.can_return[to] => {
                (target::ODD, "this leads to a RETURN, with no GO SUB")
            }
            Keyword::GoTo if !self.is_in_main_program[from] && self.is_in_main_program[to] => {
                (target::SLIGHTLY_ODD, "this leaves a subroutine without RETURN")
            }
            _ => return None,
        })
    }

    /// How likely a line is to be the one that a jump is meant for.
    fn fit(&self, jump: &Jump, line: u32) -> i32 {
        let to = self.survey.graph.target(line);
        let others = self.arrivals.get(&(jump.keyword, line)).copied().unwrap_or(0)
            - usize::from(line == jump.target);
        let is_orphan = jump.keyword != Keyword::Restore && self.is_orphan(line);
        let distance =
            if jump.keyword == Keyword::GoTo { (1 + to.abs_diff(jump.node)).ilog2() } else { 0 };
        let is_needed = line == jump.target && others == 0 && self.starts_part(to);
        // A line that looks for a key, or asks for an answer, is often tried again.
        let asks = self.survey.graph.nodes.get(to).is_some_and(|_| {
            let is_question =
                |mark: &Mark| matches!(mark.kind, Kind::Keyword(Keyword::Inkey | Keyword::Input));
            let line = self.survey.line(to);
            jump.node <= to + STATEMENTS_IN_A_QUESTION && line.parsed.marks.iter().any(is_question)
        });
        let orphan = match self.has_calculated_jumps {
            true => target::ONLY_CALCULATED_JUMP_REACHES,
            false => target::NOTHING_ELSE_REACHES,
        };
        let signs = [
            (asks && jump.keyword == Keyword::GoTo && to <= jump.node, target::ASKS_AGAIN),
            (is_orphan, orphan),
            (is_needed, target::NOTHING_ELSE_REACHES),
            (others > 0, target::SHARED),
            (self.keyword_at(to) == Some(Keyword::Rem), target::COMMENT),
        ];
        signs.into_iter().filter_map(|(holds, worth)| holds.then_some(worth)).sum::<i32>()
            + target::PER_DOUBLING_OF_DISTANCE * distance as i32
            + self.oddity(jump, line).map_or(0, |(worth, _)| worth)
    }

    fn find_unreached(&self, findings: &mut Findings) {
        let mut was_reached = true;
        let deeds = self.survey.statements().filter(|&(node, _)| !self.does_nothing(node));
        for (node, statement) in deeds.filter(|_| !self.has_calculated_jumps) {
            // A second STOP does no harm.
            let is_meant = statement.keyword == Some(Keyword::Stop) || self.is_run_by_hand(node);
            if std::mem::replace(&mut was_reached, self.is_reached[node])
                && !self.is_reached[node]
                && !is_meant
            {
                let place = (node, statement.range.clone());
                findings.add(
                    score::UNREACHED,
                    Cause::Unreachable,
                    place,
                    "nothing reaches this".into(),
                    None,
                );
            }
        }
    }
}
