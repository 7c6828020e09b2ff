//! Follows every path, nearest first, with the DATA pointer, the open loops and the calls.

use super::plan::{Choice, LoopKind, Plan};
use super::{Failure, Reading, Run};
use crate::basic::analysis::expression::Expression;
use crate::basic::analysis::graph::Graph;
use crate::basic::keyword::Keyword;
use crate::basic::parser::{Effect, Flow, Variable};
use std::collections::{BTreeMap, HashSet, VecDeque};

const CALL_LIMIT: usize = 6;

/// Whether a real run must have the pointer where the walk has it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Certainty {
    /// Nothing has been read since RESTORE.
    Restored,
    Sure,
    #[default]
    Unsure,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Loop {
    letter: u8,
    /// The node of its FOR.
    start: usize,
    /// With this one, if they are counted.
    rounds_left: Option<u32>,
    /// Kept while it is sure to read on from there, for all its rounds.
    first_item: Option<usize>,
    /// The node of its latest READ.
    read: Option<usize>,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct State {
    node: usize,
    /// `None` after a failure, and where nothing needs it.
    pointer: Option<usize>,
    certainty: Certainty,
    loops: Vec<Loop>,
    returns: Vec<usize>,
    /// The counters that are known to be whole numbers.
    values: BTreeMap<usize, i32>,
}

struct Walk<'a, 'b> {
    graph: &'a Graph<'a>,
    plan: Plan<'a>,
    reading: &'a mut Reading<'b>,
    pending: VecDeque<State>,
    seen: HashSet<State>,
}

/// Says whether it got to the end of every path.
pub(super) fn follow(
    graph: &Graph,
    starts: &[usize],
    patience: usize,
    reading: &mut Reading,
) -> bool {
    let (pending, seen) = Default::default();
    let mut walk = Walk { graph, plan: Plan::of(graph), reading, pending, seen };
    for (index, &node) in starts.iter().enumerate() {
        let certainty = if index == 0 { Certainty::Sure } else { Certainty::Unsure };
        walk.go(State { pointer: Some(0), certainty, ..State::default() }, node);
    }
    while let Some(state) = walk.pending.pop_front() {
        if walk.seen.len() > patience {
            return false;
        }
        walk.step(state);
    }
    true
}

impl State {
    fn forget_first_items(&mut self) {
        self.loops.iter_mut().for_each(|open| open.first_item = None);
    }

    /// A choice has been made that the walk cannot judge.
    fn doubt(&mut self) {
        self.certainty = Certainty::Unsure;
        self.forget_first_items();
    }

    /// Where the outermost counted loop began to read.
    fn loop_start(&self) -> Option<usize> {
        self.loops.iter().find_map(|open| open.first_item)
    }
}

impl Walk<'_, '_> {
    /// Passes over the statements that change nothing.
    fn go(&mut self, mut state: State, node: usize) {
        let node = self.plan.stops[node];
        if node == self.graph.end() || !self.plan.has_read_ahead(node) {
            return;
        }
        if !self.plan.needs_pointer(node) {
            (state.pointer, state.certainty) = (None, Certainty::Unsure);
            state.loops.retain(|open| self.plan.loops[&open.start] == LoopKind::Reads);
        }
        state.node = node;
        if !self.seen.contains(&state) {
            self.seen.insert(state.clone());
            self.pending.push_back(state);
        }
    }

    fn jump(&mut self, mut state: State, line: Option<u32>) {
        if let Some(line) = line {
            return self.go(state, self.graph.target(line));
        }
        state.doubt();
        state.node = self.graph.any_line();
        if self.seen.insert(state.clone()) {
            self.graph.line_starts().for_each(|node| self.go(state.clone(), node));
        }
    }

    fn step(&mut self, mut state: State) {
        let (here, next) = (state.node, state.node + 1);
        let statement = self.graph.nodes[here].statement;
        let values = self.plan.formulas.get(&here).and_then(|formulas| {
            formulas.iter().map(|each| self.value(each, &state)).collect::<Option<Vec<f64>>>()
        });
        for (variable, _) in &statement.assigns {
            let value = values.as_ref().filter(|_| statement.keyword == Some(Keyword::Let));
            self.set(&mut state, variable, value.and_then(|values| values.first().copied()));
        }
        match statement.flow {
            Flow::If => {
                self.choose(&mut state);
                self.go(state.clone(), self.graph.next_line(here));
            }
            Flow::Jump(line) => return self.jump(state, line),
            Flow::Call(line) if self.plan.matters[here] => {
                state.returns.push(next);
                state.returns.drain(..state.returns.len().saturating_sub(CALL_LIMIT));
                return self.jump(state, line);
            }
            Flow::Return => {
                return state
                    .returns
                    .pop()
                    .into_iter()
                    .for_each(|back| self.go(state.clone(), back));
            }
            Flow::Run(line) => {
                return self.jump(State { pointer: Some(0), ..State::default() }, line);
            }
            Flow::Restore(line) => return self.restore(state, line),
            Flow::For(letter) => self.start_loop(&mut state, letter, values),
            Flow::Next(letter) if self.repeats(&mut state, letter) => return,
            _ if statement.keyword == Some(Keyword::Read) => self.read(&mut state),
            // Only CONTINUE goes on from here.
            _ if !self.graph.goes_on(here) => state.doubt(),
            _ => {}
        }
        self.go(state, next);
    }

    fn value(&self, formula: &Expression, state: &State) -> Option<f64> {
        formula.value(&|variable| Some((*state.values.get(&self.plan.counter(variable)?)?).into()))
    }

    fn set(&self, state: &mut State, variable: &Variable, value: Option<f64>) {
        let Some(counter) = self.plan.counter(&variable.joined()) else { return };
        match value.filter(|&value| f64::from(value as i32) == value) {
            Some(value) => state.values.insert(counter, value as i32),
            None => state.values.remove(&counter),
        };
    }

    fn choose(&self, state: &mut State) {
        match self.plan.choices[state.node] {
            Choice::Nothing => {}
            Choice::Restore if state.certainty == Certainty::Restored => {}
            _ => {
                state.doubt();
                state.values.retain(|&counter, _| self.plan.counters[counter].is_fixed);
            }
        }
    }

    fn restore(&mut self, mut state: State, line: Option<u32>) {
        let graph = self.graph;
        let nodes =
            line.map_or_else(|| graph.line_starts().collect(), |line| vec![graph.target(line)]);
        let mut pointers: Vec<usize> =
            nodes.into_iter().map(|node| self.reading.first_item_from(node)).collect();
        pointers.dedup();
        state.forget_first_items();
        state.certainty = if line.is_some() { Certainty::Restored } else { Certainty::Unsure };
        for pointer in pointers {
            self.go(State { pointer: Some(pointer), ..state.clone() }, state.node + 1);
        }
    }

    fn start_loop(&self, state: &mut State, letter: u8, limits: Option<Vec<f64>>) {
        state.loops.retain(|open| open.letter != letter);
        let rounds = match limits.as_deref() {
            Some(&[first, last]) => last - first,
            Some(&[first, last, step]) if step.fract() == 0.0 && step != 0.0 => {
                (last - first) / step
            }
            _ => f64::NAN,
        };
        let rounds_left = (rounds >= 0.0).then(|| (rounds as u32).saturating_add(1));
        match self.plan.loops.get(&state.node) {
            None => return,
            Some(LoopKind::Reads) if rounds_left.is_none() => state.doubt(),
            Some(_) => {}
        }
        let first_item = state.pointer.filter(|_| rounds_left.is_some());
        state.loops.push(Loop { letter, start: state.node, rounds_left, first_item, read: None });
    }

    /// Goes round again if the loop may, and says whether it must.
    fn repeats(&mut self, state: &mut State, letter: u8) -> bool {
        let Some(index) = state.loops.iter().position(|open| open.letter == letter) else {
            return false;
        };
        let Loop { start, rounds_left, first_item, read, .. } = state.loops[index];
        if rounds_left.is_none() && self.plan.loops[&start] == LoopKind::Reads {
            state.doubt();
        }
        if rounds_left != Some(1) {
            state.loops[index].rounds_left = rounds_left.map(|rounds| rounds - 1);
            self.go(state.clone(), start + 1);
        }
        state.loops.remove(index);
        if let (Some(1), Some(first), Some(read)) = (rounds_left, first_item, read) {
            self.note_run(state, read, first);
        }
        rounds_left.is_some_and(|rounds| rounds > 1)
    }

    fn note_run(&mut self, state: &State, read: usize, first: usize) {
        const MOST_RUNS: usize = 1000;
        let runs = &mut self.reading.runs;
        if let (Some(end), None, Certainty::Sure) =
            (state.pointer, state.loop_start(), state.certainty)
            && let run = (Run { read, items: first..end })
            && runs.len() < MOST_RUNS
            && !runs.contains(&run)
        {
            runs.push(run);
        }
    }

    fn read(&mut self, state: &mut State) {
        let Some(first) = state.pointer else { return };
        let (node, statement) = (state.node, self.graph.nodes[state.node].statement);
        if state.certainty == Certainty::Restored {
            state.certainty = Certainty::Sure;
        }
        let targets =
            statement.effects.iter().enumerate().filter_map(|(place, effect)| match *effect {
                Effect::Read { into, whole } => Some(((node, place), into.is_some(), whole)),
                _ => None,
            });
        let may_be_last = (state.loops.iter())
            .all(|open| open.first_item.is_none() || open.rounds_left == Some(1));
        let mut variables = statement.assigns.iter();
        for (index, (target, wants_text, is_whole)) in (first..).zip(targets) {
            let item = self.reading.items.get(index).map(|item| item.operand);
            let Some(item) = item.filter(|item| item.is_text == wants_text) else {
                let is_sure = state.certainty == Certainty::Sure;
                if self.reading.failures.get(&target).is_none_or(|old| is_sure && !old.is_sure) {
                    let failure = Failure { item: index, loop_start: state.loop_start(), is_sure };
                    self.reading.failures.insert(target, failure);
                }
                // A real run would end here. The walk goes on, since a RESTORE may lead to another slip.
                state.loops.clear();
                (state.pointer, state.certainty) = (None, Certainty::Unsure);
                return;
            };
            if is_whole && let Some((variable, _)) = variables.next() {
                self.set(state, variable, item.constant);
            }
            self.reading.taken.entry(target).or_default().insert(index);
            self.reading.satisfied.extend(may_be_last.then_some(target));
            state.pointer = Some(index + 1);
        }
        let counted = state.loops.iter_mut().filter(|open| open.first_item.is_some());
        counted.for_each(|open| open.read = Some(node));
        self.note_run(state, node, first);
    }
}
