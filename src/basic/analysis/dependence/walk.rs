//! Follows every way through the program, until the values that can meet each statement have settled.

use super::addresses::address;
use super::code::{Code, Command, base_of};
use super::conditions::{assume, narrow};
use super::evaluator::{Evaluator, Scope};
use super::findings::{Fact, Findings};
use super::state::{DISTURBED, LIMIT, OPEN, POINTER, STEP, State, choose_slots, merge};
use super::value::{Bounds, Text, Value};
use crate::basic::analysis::Analysis;
use crate::basic::analysis::expression::Expression;
use crate::basic::analysis::graph::Graph;
use crate::basic::keyword::Keyword;
use crate::basic::number;
use crate::basic::parser::Variable;
use crate::spectrum::memory::{COLUMNS, ROWS};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

/// An assignment that has grown so often is taken to go on growing.
const GROWTH_LIMIT: u32 = 32;
struct Walk<'a> {
    code: &'a Code,
    graph: &'a Graph<'a>,
    evaluator: Evaluator<'a>,
    /// Each item of DATA, with its node.
    data: Vec<(usize, &'a Expression)>,
    /// For each loop variable's slot, the nodes of its FORs.
    loops: HashMap<usize, Vec<usize>>,
    /// For each node and junction, what can be there before it runs.
    states: Vec<Option<State>>,
    pending: BTreeSet<usize>,
    has_traps: bool,
    /// The lines that ON ERR GO TO may name, by its node.
    traps: BTreeMap<usize, Bounds>,
    /// All that each node has put in each slot, and how often that has grown.
    assigned: HashMap<(usize, usize), (Value, u32)>,
}

pub(super) fn findings(analysis: &Analysis, graph: &Graph, code: &Code) -> Findings {
    use Keyword::{
        Clear, Data, DefFn, In, Load, Out, Peek, Poke, Rem, Save, Usr, Val, ValString, Verify,
    };
    let commands = code.commands.iter().enumerate();
    let data = commands.filter(|(_, command)| command.keyword == Some(Data));
    let mut walk = Walk {
        code,
        graph,
        evaluator: Evaluator::new(code),
        data: data
            .flat_map(|(node, data)| data.items.iter().map(move |item| (node, item)))
            .collect(),
        loops: HashMap::new(),
        states: vec![None; graph.size()],
        pending: BTreeSet::new(),
        has_traps: graph.has_traps(),
        traps: BTreeMap::new(),
        assigned: HashMap::new(),
    };
    let start = choose_slots(&mut walk.evaluator, analysis, graph, code);
    for node in walk.nodes_of(Keyword::For, 0..graph.end()) {
        if let Some(slot) = walk.loop_slot(node) {
            walk.loops.entry(slot).or_default().push(node);
        }
    }
    let mut left = start.clone();
    if analysis.has_any(&[Peek, Poke, In, Out, Usr, Val, ValString, Clear, Save, Load, Verify]) {
        walk.settle(&[graph.target(analysis.autostart.unwrap_or(0).into()), 0], &start);
        // A person may start a part that nothing leads to, with whatever a run has left.
        walk.states.iter().flatten().for_each(|state| _ = merge(&mut left, state));
        Rc::make_mut(&mut left).iter_mut().for_each(|value| value.loops = 0);
        let does_nothing =
            |node: usize| matches!(code.commands[node].keyword, None | Some(Rem | Data | DefFn));
        for node in graph.line_starts().filter(|&node| node < graph.end()) {
            if walk.states[node].is_none() && !(node..graph.next_line(node)).all(does_nothing) {
                walk.settle(&[node], &left);
            }
        }
    }
    walk.evaluator.findings = Some(Findings::default());
    for node in 0..graph.end() {
        walk.step(node, walk.states[node].clone().unwrap_or(left.clone()));
    }
    if walk.evaluator.is_exhausted() {
        walk.evaluator.node = 0;
        walk.evaluator.note(Fact::TooInvolved);
    }
    walk.evaluator.findings.unwrap_or_default()
}

impl<'a> Walk<'a> {
    fn settle(&mut self, entries: &[usize], state: &State) {
        entries.iter().for_each(|&node| self.go(node, state));
        while let Some(node) = self.pending.pop_first().filter(|_| !self.evaluator.is_exhausted()) {
            let state = self.states[node].clone().unwrap_or_default();
            if node == self.graph.any_return() {
                let calls = self.nodes_of(Keyword::GoSub, 0..self.graph.end());
                calls.into_iter().for_each(|call| self.go(call + 1, &state));
            } else if node == self.graph.any_line() {
                self.graph.line_starts().for_each(|start| self.go(start, &state));
            } else if node == self.graph.any_error() {
                self.traps.clone().into_values().for_each(|lines| self.jump(lines, &state));
            } else if node < self.graph.end() {
                if self.has_traps {
                    self.go(self.graph.any_error(), &state);
                }
                self.step(node, state);
            }
        }
    }

    fn go(&mut self, node: usize, state: &State) {
        self.evaluator.work += state.iter().map(Value::weight).sum::<usize>() / 4;
        let has_grown = match &mut self.states[node] {
            Some(old) => !Rc::ptr_eq(old, state) && merge(old, state),
            none => none.replace(state.clone()).is_none(),
        };
        self.pending.extend(has_grown.then_some(node));
    }

    fn nodes_of(&mut self, keyword: Keyword, nodes: std::ops::Range<usize>) -> Vec<usize> {
        self.evaluator.work += nodes.len() / 8;
        nodes.filter(|&node| self.code.commands[node].keyword == Some(keyword)).collect()
    }

    /// The first and last nodes at which a jump to one of these numbers can land.
    fn landings(&self, number: Bounds) -> Option<[usize; 2]> {
        let numbers = number.whole()?;
        Some([numbers.start(), numbers.end()].map(|&line| self.graph.target(line.into())))
    }

    fn jump(&mut self, number: Bounds, state: &State) {
        match self.landings(number) {
            Some([first, last]) if first == last => self.go(first, state),
            Some([0, last]) if last == self.graph.end() => self.go(self.graph.any_line(), state),
            Some([first, last]) => {
                let starts =
                    self.graph.line_starts().filter(|start| (first..=last).contains(start));
                starts.for_each(|start| self.go(start, state));
            }
            None => {}
        }
    }

    fn set(&mut self, state: &mut State, slot: usize, value: Value) {
        self.set_as(state, slot, slot, value);
    }

    /// `key` tells apart the assignments that one node makes.
    fn set_as(&mut self, state: &mut State, slot: usize, key: usize, value: Value) {
        let (all, growths) = self.assigned.entry((self.evaluator.node, key)).or_default();
        if !all.covers(&value) {
            let grown = all.clone().join(&value);
            *growths += 1;
            *all = if *growths > GROWTH_LIMIT { grown.widened(all) } else { grown };
        }
        Rc::make_mut(state)[slot] = all.clone();
    }

    fn slot(&self, target: &Expression) -> Option<usize> {
        self.evaluator.slots.get(base_of(target)?).copied()
    }

    fn assign(&mut self, state: &mut State, target: &Expression, mut value: Value) {
        self.evaluator.value(target, Scope::of(state));
        let Some(slot) = self.slot(target) else { return drop(self.evaluator.show(&value)) };
        let is_part = matches!(target, Expression::Indexed { .. });
        if let Some(Variable::Text(letter)) = base_of(target)
            && (is_part || self.evaluator.fixed.contains(letter))
        {
            // The ROM cuts the value to fit, or pads it with spaces.
            let mut text = Text::made_up([b' '].into_iter().collect(), 0);
            text.add(&self.evaluator.show(&value));
            text.longest = if is_part { 0 } else { u16::MAX };
            value = text.into();
        }
        if is_part {
            value = value.join(&state[slot]);
        }
        if self.loops.contains_key(&slot) {
            Rc::make_mut(state)[slot + DISTURBED] = state[slot + OPEN].clone();
        }
        self.set(state, slot, value);
    }

    fn read(&mut self, state: &mut State, target: &Expression) {
        let pointer = state[POINTER].number.within(Bounds::new(0.0, self.data.len() as f64 - 1.0));
        let mut value = Value::default();
        if self.slot(target).is_some() || self.evaluator.findings.is_some() {
            for index in pointer.whole().into_iter().flatten() {
                let item = self.evaluator.value(self.data[usize::from(index)].1, Scope::of(state));
                // An item of the other type stops the program.
                if item.text.is_some() == matches!(base_of(target), Some(Variable::Text(_))) {
                    value = value.join(&item);
                }
            }
        }
        self.assign(state, target, value);
        self.set(state, POINTER, pointer.map(|index| index + 1.0).into());
    }

    fn restore(&mut self, state: &mut State, line: Bounds) {
        let index = |node| self.data.partition_point(|&(each, _)| each < node) as f64;
        let pointer =
            self.landings(line).map(|[first, last]| Bounds::new(index(first), index(last)));
        self.set(state, POINTER, pointer.unwrap_or_default().into());
    }

    fn step(&mut self, node: usize, mut state: State) {
        use Keyword::*;
        self.evaluator.node = node;
        let Command { keyword, mode, items, .. } = &self.code.commands[node];
        let typed = |target: &Expression| match base_of(target) {
            Some(Variable::Text(_)) => Text::typed(u16::MAX).into(),
            _ => Value::from(Bounds::ANY),
        };
        match (*keyword, &items[..]) {
            (Some(Let), [target, value]) => {
                let value = self.evaluator.value(value, Scope::of(&state));
                self.assign(&mut state, target, value);
            }
            (Some(Read), targets) => {
                targets.iter().for_each(|target| self.read(&mut state, target))
            }
            (Some(Input), items) => items.iter().for_each(|item| match base_of(item) {
                Some(_) => self.assign(&mut state, item, typed(item)),
                None => drop(self.evaluator.used(item, Scope::of(&state))),
            }),
            (Some(Load), [name, array]) if *mode == Some(Data) => {
                self.evaluator.used(name, Scope::of(&state));
                self.assign(&mut state, array, typed(array));
                self.slot(array)
                    .into_iter()
                    .for_each(|slot| self.set(&mut state, slot, typed(array)));
            }
            (Some(Dim), [Expression::Indexed { base, subscripts, .. }]) => {
                self.dimension(&mut state, base, subscripts)
            }
            (Some(If), [condition]) => {
                self.evaluator.used(condition, Scope::of(&state));
                let otherwise = assume(&mut self.evaluator, state.clone(), condition, false);
                self.go(self.graph.next_line(node), &otherwise);
                state = assume(&mut self.evaluator, state, condition, true);
            }
            (Some(For), [variable, ..]) if let Some(slot) = self.slot(variable) => {
                return self.open_loop(node, slot, state);
            }
            (Some(Next), [variable]) => {
                self.evaluator.value(variable, Scope::default());
                self.slot(variable).into_iter().for_each(|slot| self.repeat(slot, &mut state));
            }
            // These do nothing where they stand, but their names count even if they are never used.
            (Some(Data | DefFn), _) if self.evaluator.findings.is_none() => {}
            (Some(Data), items) => {
                items.iter().for_each(|item| drop(self.evaluator.value(item, Scope::default())))
            }
            (Some(DefFn), [Expression::Call(name, parameters), _]) => {
                let scope = Scope { function: Some(node), ..Scope::default() };
                self.evaluator.mention(name, true, scope);
                self.evaluator.all_used(parameters, scope);
                self.evaluator.call(scope);
            }
            (Some(Return), _) => return self.go(self.graph.any_return(), &state),
            (Some(keyword), items) => return self.step_with_values(node, keyword, items, state),
            (None, _) => {}
        }
        self.go(node + 1, &state);
    }

    fn step_with_values(
        &mut self,
        node: usize,
        keyword: Keyword,
        items: &[Expression],
        mut state: State,
    ) {
        use Keyword::*;
        let values = self.evaluator.all_used(items, Scope::of(&state));
        let number =
            |index: usize| values.get(index).map_or(Bounds::just(0.0), |value| value.number);
        match (keyword, self.code.commands[node].mode) {
            (GoTo | GoSub, _) => return self.jump(number(0), &state),
            (Run, _) => {
                self.restore(&mut state, Bounds::just(0.0));
                return self.jump(number(0), &state);
            }
            (OnErr, Some(GoTo)) => {
                let is_new = self.traps.insert(node, number(0)) != Some(number(0));
                self.pending.extend(is_new.then(|| self.graph.any_error()));
            }
            (OnErr, Some(Continue)) => (0..self.graph.end()).for_each(|each| self.go(each, &state)),
            (Out, _) => self.evaluator.note(Fact::Port(Out, number(0))),
            (Restore, _) => self.restore(&mut state, number(0)),
            (Clear, _) => {
                self.evaluator.note(Fact::Reaches(Clear, number(0)));
                let pointer = state[POINTER].number.join(Bounds::just(0.0));
                self.set(&mut state, POINTER, pointer.into());
            }
            (Poke, _) => {
                let address = items.first().map_or(number(0), |item| address(item, number(0)));
                self.evaluator.note(Fact::Reaches(Poke, address));
                self.evaluator.note(Fact::Stores(address, number(1)));
            }
            (Save, Some(Line)) => {
                let mut loaded = state.clone();
                self.restore(&mut loaded, Bounds::just(0.0));
                self.jump(number(1), &loaded);
            }
            (Save | Load | Verify, Some(Code)) => {
                let start = if items.len() > 1 { number(1) } else { Bounds::ANY };
                let end = start.combine(number(2), |start, length| start + (length - 1.0).max(0.0));
                self.evaluator.note(Fact::Reaches(keyword, start.join(end)));
            }
            // The program goes no further unless AT is on the screen. It ignores a minus sign.
            (Print, _) => {
                for item in items {
                    let Expression::Function(At, operands) = item else { continue };
                    for (operand, size) in operands.iter().zip([ROWS - 1, COLUMNS]) {
                        narrow(
                            &self.evaluator,
                            &mut state,
                            operand,
                            Bounds::new(-(size as f64), size as f64),
                        );
                    }
                }
            }
            _ => {}
        }
        self.go(node + 1, &state);
    }

    fn dimension(&mut self, state: &mut State, array: &Expression, subscripts: &[Expression]) {
        let sizes = self.evaluator.all_used(subscripts, Scope::of(state));
        let count: f64 = sizes.iter().map(|size| size.number.high.max(1.0)).product();
        let Some(variable) = base_of(array) else { return };
        let (size, value) = match variable {
            Variable::Text(_) => (1, Value::default()),
            _ => (number::SIZE, Bounds::just(0.0).into()),
        };
        self.evaluator.note(Fact::Takes(variable.clone(), count * size as f64));
        self.assign(state, array, value);
    }

    fn open_loop(&mut self, node: usize, slot: usize, mut state: State) {
        let items = &self.code.commands[node].items;
        let values = self.evaluator.all_used(items, Scope::of(&state));
        let [first, last, step] = [1, 2, 3]
            .map(|index| values.get(index).map_or(Bounds::just(1.0), |value| value.number));
        let own = bit_of(self.loops[&slot].partition_point(|&each| each < node));
        self.set(&mut state, slot + LIMIT, last.into());
        self.set(&mut state, slot + STEP, step.into());
        Rc::make_mut(&mut state)[slot + OPEN] = Value { loops: own, ..Value::default() };
        Rc::make_mut(&mut state)[slot + DISTURBED] = Value::default();
        // A loop that runs no times goes on after the first NEXT that has its letter.
        if step.high >= 0.0 && first.high > last.low || step.low < 0.0 && first.low < last.high {
            let nexts = self.nodes_of(Keyword::Next, node..self.graph.end());
            if let Some(next) = nexts.into_iter().find(|&next| self.loop_slot(next) == Some(slot)) {
                let mut skipped = state.clone();
                self.set(&mut skipped, slot, first.into());
                self.go(next + 1, &skipped);
            }
        }
        self.set(&mut state, slot, before_limit(first.join(last), first, last, step).into());
        self.go(node + 1, &state);
    }

    /// Of the variable that a FOR or a NEXT names.
    fn loop_slot(&self, node: usize) -> Option<usize> {
        self.slot(self.code.commands[node].items.first()?)
    }

    fn repeat(&mut self, slot: usize, state: &mut State) {
        let Some(loops) = self.loops.get(&slot).cloned() else { return };
        let [value, last, step] = [0, LIMIT, STEP].map(|offset| state[slot + offset].number);
        let value = value.combine(step, |value, step| value + step);
        // FOR has already given its body every value that the count alone leads to.
        let (mut counted, mut disturbed) = (state.clone(), state.clone());
        Rc::make_mut(&mut counted)[slot] = Value::default();
        self.set(&mut disturbed, slot, before_limit(value, value, last, step).into());
        for (index, node) in loops.into_iter().enumerate() {
            let is_in = |offset: usize| state[slot + offset].loops & bit_of(index) != 0;
            if is_in(OPEN) {
                self.go(node + 1, if is_in(DISTURBED) { &disturbed } else { &counted });
            }
        }
        self.set_as(state, slot, slot + LIMIT, value.into());
    }
}

/// For a FOR, by its place among those with its letter. Loops that share a bit are only taken for each other.
fn bit_of(index: usize) -> u64 {
    1 << (index % u64::BITS as usize)
}

/// Those of `values` with which a loop from `first` to `last` runs its body.
fn before_limit(values: Bounds, first: Bounds, last: Bounds, step: Bounds) -> Bounds {
    match (step.low >= 0.0, step.high < 0.0) {
        (true, _) => values.within(Bounds::new(first.low, last.high)),
        (_, true) => values.within(Bounds::new(last.low, first.high)),
        _ => values,
    }
}
