//! Which statements can make a difference to what READ takes. The walk passes over the others.

use crate::basic::analysis::expression::{Expression, Reader};
use crate::basic::analysis::graph::Graph;
use crate::basic::analysis::paths::{Bits, Paths};
use crate::basic::keyword::Keyword;
use crate::basic::parser::{Flow, Kind, Variable, letter_bit};
use std::collections::HashMap;
use std::ops::Range;

const LONGEST_BODY: usize = 200;
const LONGEST_CHAIN: usize = 8;
const MOST_COUNTERS: usize = 16;
/// A READ can come later.
const READ_AHEAD: Bits = 1;
/// It can come before any RESTORE does.
const POINTER_NEEDED: Bits = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LoopKind {
    /// Its rounds decide how much is read.
    Reads,
    /// It reads nothing, but it can jump out to something that does.
    Jumps,
}

/// What an IF decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Choice {
    Nothing,
    Restore,
    /// What is read, or how often.
    Reading,
}

/// A variable in the limits of a loop that reads.
pub(super) struct Counter {
    pub variable: Variable,
    /// Whether only one statement sets it.
    pub is_fixed: bool,
}

pub(super) struct Plan<'a> {
    graph: &'a Graph<'a>,
    pub counters: Vec<Counter>,
    /// By the node of the FOR.
    pub loops: HashMap<usize, LoopKind>,
    /// What follows the `=`, in each loop that reads and each LET of a counter.
    pub formulas: HashMap<usize, Vec<Expression>>,
    /// For each node, whether it reads, restores or sets a counter, or calls something that may.
    pub matters: Vec<bool>,
    /// For each node.
    pub choices: Vec<Choice>,
    /// For each node and the end, the first from there on that the walk must look at.
    pub stops: Vec<usize>,
    ahead: Vec<Bits>,
}

impl<'a> Plan<'a> {
    pub fn of(graph: &'a Graph<'a>) -> Self {
        let mut plan = Self {
            graph,
            counters: Vec::new(),
            loops: HashMap::new(),
            formulas: HashMap::new(),
            matters: Vec::new(),
            choices: Vec::new(),
            stops: Vec::new(),
            ahead: reads_ahead(graph),
        };
        plan.find_what_matters();
        plan.find_loops();
        plan.find_counters();
        if !plan.counters.is_empty() {
            plan.find_what_matters();
        }
        plan.find_choices();
        plan.find_stops();
        plan
    }

    pub fn has_read_ahead(&self, node: usize) -> bool {
        self.ahead[node] & READ_AHEAD != 0
    }

    pub fn needs_pointer(&self, node: usize) -> bool {
        self.ahead[node] & POINTER_NEEDED != 0
    }

    pub fn counter(&self, variable: &Variable) -> Option<usize> {
        self.counters.iter().position(|each| each.variable == *variable)
    }

    fn flow(&self, node: usize) -> &'a Flow {
        &self.graph.nodes[node].statement.flow
    }

    fn find_what_matters(&mut self) {
        let graph = self.graph;
        let acts = |node: usize| {
            let statement = graph.nodes[node].statement;
            matches!(statement.keyword, Some(Keyword::Read | Keyword::Restore | Keyword::Run))
                || matches!(statement.flow, Flow::Jump(None) | Flow::Call(None))
                || statement.assigns.iter().any(|(variable, _)| self.counter(variable).is_some())
        };
        let steps = graph.edges().into_iter().filter(|&(from, to)| from.max(to) < graph.end());
        let calls = (0..graph.end()).filter(|&node| matches!(self.flow(node), Flow::Call(_)));
        let steps = steps.chain(calls.map(|node| (node, node + 1)));
        let leads_to_act = Paths::of(graph, steps.map(|(from, to)| (to, from)))
            .reached_from((0..graph.end()).filter(|&node| acts(node)));
        let matters = |node: usize| match *self.flow(node) {
            Flow::Call(Some(line)) => leads_to_act[graph.target(line)],
            _ => acts(node),
        };
        self.matters = (0..graph.end()).map(matters).collect();
    }

    /// Up to and with the first NEXT that does not follow an IF.
    fn body(&self, start: usize, letter: u8) -> Range<usize> {
        let limit = self.graph.end().min(start + LONGEST_BODY);
        let is_end = |&node: &usize| {
            matches!(*self.flow(node), Flow::Next(own) if own == letter)
                && self.graph.condition(node).is_none_or(|condition| condition < start)
        };
        start + 1..(start..limit).find(is_end).map_or(limit, |end| end + 1)
    }

    fn find_loops(&mut self) {
        for node in 0..self.graph.end() {
            let Flow::For(letter) = *self.flow(node) else { continue };
            let body = self.body(node, letter);
            let leaves = |each: usize| matches!(*self.flow(each), Flow::Jump(Some(line)) if !body.contains(&self.graph.target(line)));
            let own = Variable::Number(char::from(letter).into());
            let sets_own = |each: usize| {
                self.graph.nodes[each].statement.assigns.iter().any(|(set, _)| *set == own)
            };
            if body.clone().any(|each| self.matters[each]) {
                self.loops.insert(node, LoopKind::Reads);
                if !body.clone().any(sets_own) {
                    self.formulas.insert(node, formulas(self.graph, node));
                }
            } else if body.clone().any(leaves) {
                self.loops.insert(node, LoopKind::Jumps);
            }
        }
    }

    /// Those in the loops' limits, and then those that they are made from.
    fn find_counters(&mut self) {
        let nodes = &self.graph.nodes;
        let mut users: Vec<usize> =
            (0..nodes.len()).filter(|node| self.formulas.contains_key(node)).collect();
        while let Some(user) = users.pop() {
            for (variable, _) in &nodes[user].statement.uses {
                // A name with spaces in it can be spelt in several ways.
                let is_plain = matches!(variable, Variable::Number(name) if !name.contains(' '));
                if !is_plain
                    || self.counters.len() == MOST_COUNTERS
                    || self.counter(variable).is_some()
                {
                    continue;
                }
                let sets = |&node: &usize| {
                    nodes[node].statement.assigns.iter().any(|(set, _)| set == variable)
                };
                let setters: Vec<usize> = (0..nodes.len()).filter(sets).collect();
                let is_fixed = setters.len() == 1;
                self.counters.push(Counter { variable: variable.clone(), is_fixed });
                for node in setters {
                    let statement = nodes[node].statement;
                    if statement.keyword == Some(Keyword::Let)
                        && (is_fixed || self.graph.condition(node).is_none())
                        && statement.uses.iter().all(|(used, _)| used != variable)
                    {
                        self.formulas.insert(node, formulas(self.graph, node));
                        users.push(node);
                    }
                }
            }
        }
    }

    fn find_stops(&mut self) {
        let graph = self.graph;
        let followed = self.loops.keys().fold(0, |letters, &node| match *self.flow(node) {
            Flow::For(letter) => letters | letter_bit(letter),
            _ => letters,
        });
        let mut stops = vec![graph.end(); graph.end() + 1];
        for node in (0..graph.end()).rev() {
            let is_stop = match *self.flow(node) {
                Flow::If => stops[node + 1] < graph.next_line(node),
                Flow::For(letter) | Flow::Next(letter) => followed & letter_bit(letter) != 0,
                _ => !graph.goes_on(node),
            };
            stops[node] = if is_stop || self.matters[node] { node } else { stops[node + 1] };
        }
        self.stops = stops;
    }

    fn find_choices(&mut self) {
        let graph = self.graph;
        let mut bounds_reading = vec![false; graph.end()];
        for (&start, _) in self.loops.iter().filter(|(_, kind)| **kind == LoopKind::Reads) {
            let Flow::For(letter) = *self.flow(start) else { continue };
            bounds_reading[start] = true;
            for node in self.body(start, letter) {
                bounds_reading[node] |=
                    matches!(*self.flow(node), Flow::Next(own) if own == letter);
            }
        }
        let is_jump = |node: usize| matches!(self.flow(node), Flow::Jump(_));
        let is_event = |node: usize| {
            self.matters[node] || bounds_reading[node] || !graph.goes_on(node) && !is_jump(node)
        };
        let mut events: Vec<usize> = (0..graph.end()).filter(|&node| is_event(node)).collect();
        let passes_event = |events: &[usize], node: usize| {
            let before = |node: usize| events.partition_point(|&event| event < node);
            matches!(*self.flow(node), Flow::Jump(Some(line)) if before(node) != before(graph.target(line)))
        };
        // A jump with no IF is an event too if it passes one, which may be another such jump.
        let mut jumps: Vec<usize> = (0..graph.end())
            .filter(|&node| is_jump(node) && graph.condition(node).is_none())
            .collect();
        for round in 1..=LONGEST_CHAIN {
            let is_far =
                |&mut node: &mut usize| round == LONGEST_CHAIN || passes_event(&events, node);
            let far: Vec<usize> = jumps.extract_if(.., is_far).collect();
            if far.is_empty() {
                break;
            }
            events.extend(far);
            events.sort_unstable();
        }
        let choice = |node: usize| match *self.flow(node) {
            Flow::Restore(_) => Choice::Restore,
            _ if passes_event(&events, node) || events.binary_search(&node).is_ok() => {
                Choice::Reading
            }
            _ => Choice::Nothing,
        };
        let mut choices = vec![Choice::Nothing; graph.end()];
        let mut rest_of_line = Choice::Nothing;
        for node in (0..graph.end()).rev() {
            if graph.next_line(node) == node + 1 {
                rest_of_line = Choice::Nothing;
            }
            choices[node] = rest_of_line;
            rest_of_line = rest_of_line.max(choice(node));
        }
        self.choices = choices;
    }
}

/// For each node, from just before it runs.
fn reads_ahead(graph: &Graph) -> Vec<Bits> {
    let [mut makes, mut stops] = [(); 2].map(|()| vec![0; graph.size()]);
    for (node, each) in graph.nodes.iter().enumerate() {
        match each.statement.keyword {
            Some(Keyword::Read) => makes[node] = READ_AHEAD | POINTER_NEEDED,
            Some(Keyword::Run) => makes[node] = READ_AHEAD,
            Some(Keyword::Restore) => stops[node] = POINTER_NEEDED,
            _ => {}
        }
    }
    let after = Paths::backward(graph).spread(&makes, &stops);
    (0..graph.size()).map(|node| makes[node] | after[node] & !stops[node]).collect()
}

/// The expressions after the `=` of a FOR or a LET. There are none if a number is not what its digits say.
fn formulas(graph: &Graph, node: usize) -> Vec<Expression> {
    let (line, range) = (graph.nodes[node].parsed_line, &graph.nodes[node].statement.range);
    let (mut bytes, mut at) = (Vec::new(), range.start);
    let plain = |range: Range<usize>| range.map(|at| (at, line.units[at].byte));
    for mark in line.marks_in(range) {
        match mark.kind {
            Kind::Keyword(keyword) => {
                bytes.extend(plain(at..mark.range.start).chain([(at, keyword.code())]));
                at = mark.range.end;
            }
            Kind::Hidden | Kind::OtherBase(_) | Kind::HexAfterBin(_) => return Vec::new(),
            _ => {}
        }
    }
    bytes.extend(plain(at..range.end));
    let start = bytes.iter().position(|&(_, byte)| byte == b'=').map_or(bytes.len(), |at| at + 1);
    Reader::new(&bytes[start..], false).items()
}
