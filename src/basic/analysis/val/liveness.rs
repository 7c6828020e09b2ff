//! Works backwards from each VAL, to the strings that it may be given.

use crate::basic::analysis::graph::{Graph, Node};
use crate::basic::analysis::reading;
use crate::basic::parser::{Effect, Flow, Letters, Sources, Variable, letter_bit};
use std::collections::{HashMap, HashSet};

/// The index of a line, and of a string's mark in it.
pub type Literal = (usize, usize);

#[derive(Default)]
pub(super) struct Reach {
    pub direct: HashSet<Literal>,
    pub indirect: HashSet<Literal>,
    /// Those of `indirect` that are items of DATA.
    pub data: HashSet<Literal>,
    /// Whether anything that reaches VAL is put together with `+`.
    pub has_parts: bool,
    /// The string variables that reach VAL from anywhere.
    pub variables: Letters,
    /// The nodes whose INPUT does.
    pub inputs: HashSet<usize>,
    /// Each node and effect whose READ does.
    reads: HashSet<(usize, usize)>,
}

struct Function<'a> {
    line: usize,
    parameters: &'a [Variable],
    result: &'a Sources,
    /// The variables and parameters that its body gives to VAL.
    evaluates: Letters,
}

impl Function<'_> {
    fn local(&self) -> Letters {
        let bit = |parameter: &Variable| {
            if let Variable::Text(letter) = parameter { letter_bit(*letter) } else { 0 }
        };
        self.parameters.iter().fold(0, |bits, parameter| bits | bit(parameter))
    }
}

struct Analysis<'a> {
    functions: HashMap<&'a Variable, Function<'a>>,
    /// Variables that DATA items which reach VAL are made from.
    in_data: Letters,
    reach: Reach,
}

pub(super) fn analyse(graph: &Graph) -> Reach {
    let mut analysis =
        Analysis { functions: functions(graph), in_data: 0, reach: Reach::default() };
    analysis.spread(graph);
    for (line, sources) in reading::strings_taken_by(graph, &analysis.reach.reads) {
        analysis.in_data |= analysis.note(line, sources);
        analysis.reach.data.extend(sources.literals.iter().map(|&mark| (line, mark)));
    }
    if analysis.in_data != 0 {
        analysis.spread(graph);
    }
    analysis.reach
}

/// The ROM uses the first definition of each function.
fn functions<'a>(graph: &Graph<'a>) -> HashMap<&'a Variable, Function<'a>> {
    let mut functions = HashMap::new();
    for &Node { line, statement, .. } in &graph.nodes {
        if let Flow::Define { function, parameters, result } = &statement.flow {
            let evaluated = |effect: &Effect| {
                if let Effect::Evaluate(sources) = effect { sources.variables } else { 0 }
            };
            let evaluates =
                statement.effects.iter().fold(0, |bits, effect| bits | evaluated(effect));
            functions.entry(function).or_insert(Function { line, parameters, result, evaluates });
        }
    }
    functions
}

impl Analysis<'_> {
    /// A node is looked at again only when another letter becomes live after it.
    fn spread(&mut self, graph: &Graph) {
        let mut predecessors = vec![Vec::new(); graph.size()];
        graph.edges().into_iter().for_each(|(from, to)| predecessors[to].push(from));
        let mut live_after: Vec<Letters> = vec![0; graph.size()];
        let mut pending: Vec<usize> = (0..graph.end()).collect();
        while let Some(index) = pending.pop() {
            let live = graph
                .nodes
                .get(index)
                .map_or(live_after[index], |node| self.live_before(index, node, live_after[index]));
            self.reach.variables |= live;
            for &before in &predecessors[index] {
                if live & !live_after[before] != 0 {
                    live_after[before] |= live;
                    pending.push(before);
                }
            }
        }
    }

    /// Notes literals as reaching VAL, and gives the variables that do so with them.
    fn note(&mut self, line: usize, sources: &Sources) -> Letters {
        self.reach.indirect.extend(sources.literals.iter().map(|&mark| (line, mark)));
        self.reach.has_parts |= sources.is_joined;
        let mut variables = sources.variables;
        for letter in (b'a'..=b'z').filter(|&letter| sources.functions & letter_bit(letter) != 0) {
            if let Some(function) = self.functions.get(&Variable::Text(letter)) {
                self.reach
                    .indirect
                    .extend(function.result.literals.iter().map(|&mark| (function.line, mark)));
                self.reach.has_parts |= function.result.is_joined;
                variables |= function.result.variables & !function.local();
            }
        }
        variables
    }

    fn live_before(&mut self, index: usize, node: &Node, live_after: Letters) -> Letters {
        let mut live = live_after;
        let overwrite = |live: &mut Letters, letter: u8, whole: bool| {
            let was_live = *live & letter_bit(letter) != 0;
            *live &= if whole { !letter_bit(letter) } else { Letters::MAX };
            was_live
        };
        for (position, effect) in node.statement.effects.iter().enumerate().rev() {
            match effect {
                Effect::Evaluate(sources) => {
                    self.reach
                        .direct
                        .extend(sources.literals.iter().map(|&mark| (node.line, mark)));
                    live |= self.note(node.line, sources);
                }
                Effect::Call { function, arguments, .. } => {
                    live |= self.evaluated_by(function, arguments, node.line)
                }
                Effect::Assign { letter, whole, from } if overwrite(&mut live, *letter, *whole) => {
                    live |= self.note(node.line, from)
                }
                Effect::Input { letter, whole } if overwrite(&mut live, *letter, *whole) => {
                    self.reach.inputs.insert(index);
                }
                Effect::Read { into: Some(letter), whole }
                    if overwrite(&mut live, *letter, *whole) =>
                {
                    self.reach.reads.insert((index, position));
                    live |= self.in_data;
                }
                _ => {}
            }
        }
        // A definition does nothing where it stands.
        if matches!(node.statement.flow, Flow::Define { .. }) { live_after } else { live }
    }

    fn evaluated_by(
        &mut self,
        name: &Variable,
        arguments: &[Option<Sources>],
        line: usize,
    ) -> Letters {
        let Some(function) = self.functions.get(name) else { return 0 };
        let (parameters, evaluates, global) =
            (function.parameters, function.evaluates, function.evaluates & !function.local());
        parameters.iter().zip(arguments).fold(global, |live, pair| match pair {
            (Variable::Text(letter), Some(argument)) if evaluates & letter_bit(*letter) != 0 => {
                live | self.note(line, argument)
            }
            _ => live,
        })
    }
}
