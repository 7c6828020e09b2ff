//! What the warnings and the suspects both start from: each statement, and each use of each variable.

use super::graph::Graph;
use super::line::ParsedLine;
use super::outline::Analysis;
use super::paths::{Bits, Paths};
use crate::basic::keyword::Keyword;
use crate::basic::parser::{Flow, Role, Statement, Variable};
use crate::basic::source::{Cause, Diagnostic, Severity};
use crate::basic::text::{appearance, likeliest, span_of};
use std::cell::OnceCell;
use std::collections::HashMap;
use std::ops::Range;

/// A statement's node, and some of its line's units.
pub(super) type Place = (usize, Range<usize>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Read,
    /// In a DEF FN, and so whenever the function is called.
    ReadInFunction,
    Write,
    /// A write that needs the old value, as in `LET a=a+1`.
    Update,
    Next,
}

pub(super) struct Occurrence {
    pub node: usize,
    /// Its place in `Survey::variables`.
    pub variable: usize,
    pub access: Access,
    pub range: Range<usize>,
}

pub(super) struct Survey<'a> {
    pub analysis: &'a Analysis,
    pub text: &'a str,
    pub graph: Graph<'a>,
    pub forward: Paths,
    backward: OnceCell<Paths>,
    /// Where the program can be started.
    pub entries: Vec<usize>,
    /// For each node, from any of those.
    pub is_reached: Vec<bool>,
    /// With no spaces in their names.
    pub variables: Vec<Variable>,
    /// In the order of the statements. A function's parameters are left out.
    pub occurrences: Vec<Occurrence>,
}

impl Occurrence {
    pub fn place(&self) -> Place {
        (self.node, self.range.clone())
    }
}

impl Access {
    pub fn is_write(self) -> bool {
        matches!(self, Self::Write | Self::Update)
    }
}

/// Without its brackets or its dollar sign.
pub(super) fn bare_name(variable: &Variable) -> String {
    match variable {
        Variable::Number(name) => name.clone(),
        Variable::Array(letter) | Variable::Text(letter) => char::from(*letter).into(),
    }
}

pub(super) fn is_same_kind(one: &Variable, other: &Variable) -> bool {
    std::mem::discriminant(one) == std::mem::discriminant(other)
}

fn accesses(statement: &Statement) -> Vec<(Variable, Access, Range<usize>)> {
    let (parameters, is_function) =
        (statement.parameters(), statement.keyword == Some(Keyword::DefFn));
    let read = if is_function { Access::ReadInFunction } else { Access::Read };
    let is_let = statement.keyword == Some(Keyword::Let);
    let write = |variable: &Variable| {
        let is_update = is_let && statement.uses.iter().any(|(used, _)| used == variable);
        if is_update { Access::Update } else { Access::Write }
    };
    let reads = statement.uses.iter().map(|(variable, range)| (variable, read, range));
    let writes =
        statement.assigns.iter().map(|(variable, range)| (variable, write(variable), range));
    let mut all: Vec<_> = reads
        .chain(writes)
        .filter(|(variable, ..)| !parameters.contains(variable))
        .map(|(variable, access, range)| (variable.joined(), access, range.clone()))
        .collect();
    if let Flow::Next(letter) = statement.flow {
        let name = statement.name.clone().unwrap_or_default();
        all.push((Variable::Number(char::from(letter).into()), Access::Next, name));
    }
    all
}

impl<'a> Survey<'a> {
    pub fn of(analysis: &'a Analysis, text: &'a str) -> Self {
        let graph = Graph::of(&analysis.lines);
        let (mut variables, mut places, mut occurrences) = (Vec::new(), HashMap::new(), Vec::new());
        let mut entries = vec![graph.target(analysis.autostart.unwrap_or(0).into())];
        for (node, each) in graph.nodes.iter().enumerate() {
            for (variable, access, range) in accesses(each.statement) {
                let variable = *places.entry(variable).or_insert_with_key(|variable| {
                    variables.push(variable.clone());
                    variables.len() - 1
                });
                occurrences.push(Occurrence { node, variable, access, range });
            }
            let operands = each.statement.operands.iter();
            let saved_with = operands.filter(|operand| operand.role == Role::Of(Keyword::Line, 0));
            entries.extend(saved_with.filter_map(|line| Some(graph.target(line.constant? as u32))));
            if let Flow::Run(Some(line)) = each.statement.flow {
                entries.push(graph.target(line));
            }
        }
        let forward = Paths::of(&graph, graph.edges());
        let is_reached = forward.reached_from(entries.iter().copied());
        let backward = OnceCell::new();
        Self {
            analysis,
            text,
            graph,
            forward,
            backward,
            entries,
            is_reached,
            variables,
            occurrences,
        }
    }

    pub fn line(&self, node: usize) -> &'a ParsedLine {
        &self.analysis.lines[self.graph.nodes[node].line]
    }

    pub fn statement(&self, node: usize) -> &'a Statement {
        self.graph.nodes[node].statement
    }

    pub fn statements(&self) -> impl Iterator<Item = (usize, &'a Statement)> + Clone {
        self.graph.nodes.iter().map(|node| node.statement).enumerate()
    }

    pub fn has(&self, keyword: Keyword) -> bool {
        self.statements().any(|(_, statement)| statement.keyword == Some(keyword))
    }

    /// As it stands in the text.
    pub fn written(&self, node: usize, range: Range<usize>) -> &'a str {
        self.text.get(span_of(&self.line(node).units, range)).unwrap_or_default()
    }

    pub fn say(
        &self,
        severity: Severity,
        cause: Cause,
        (node, range): Place,
        message: String,
    ) -> Diagnostic {
        let line = self.line(node);
        Diagnostic::new(severity, cause, span_of(&line.units, range), message).in_line(line.number)
    }

    /// The paths the other way.
    pub fn backward(&self) -> &Paths {
        self.backward.get_or_init(|| Paths::backward(&self.graph))
    }

    /// For each occurrence, whether its variable arrives at its statement along `paths`, from one that
    /// `starts` it and through none that `stops` it.
    pub fn arrivals(
        &self,
        paths: &Paths,
        starts: impl Fn(&Occurrence) -> bool,
        stops: impl Fn(&Occurrence) -> bool,
    ) -> Vec<bool> {
        const WIDTH: usize = Bits::BITS as usize;
        let mut result = vec![false; self.occurrences.len()];
        for group in 0..self.variables.len().div_ceil(WIDTH) {
            let bit = |each: &Occurrence| {
                Bits::from(each.variable / WIDTH == group) << (each.variable % WIDTH)
            };
            let [mut made, mut stopped] = [(); 2].map(|()| vec![0; self.graph.size()]);
            for each in &self.occurrences {
                made[each.node] |= bit(each) * Bits::from(starts(each));
                stopped[each.node] |= bit(each) * Bits::from(stops(each));
            }
            let arrived = paths.spread(&made, &stopped);
            for (result, each) in result.iter_mut().zip(&self.occurrences) {
                *result |= arrived[each.node] & bit(each) != 0;
            }
        }
        result
    }

    /// `name`, in capitals if the occurrence is.
    pub fn in_style_of(&self, occurrence: &Occurrence, name: &str) -> String {
        let written = self.written(occurrence.node, occurrence.range.clone());
        if written.contains(char::is_lowercase) { name.into() } else { name.to_uppercase() }
    }

    /// The number, and the variable among `others`, for which this name may be a slip, the likelier first.
    pub fn likely_meanings(&self, occurrence: &Occurrence, others: &[&Variable]) -> Vec<String> {
        let variable = &self.variables[occurrence.variable];
        let name = bare_name(variable);
        let others = others.iter().filter(|other| is_same_kind(other, variable));
        let others: Vec<String> = others.map(|other| bare_name(other)).collect();
        let other = likeliest(&name, others.iter().map(String::as_str));
        let number = Some(appearance(&name)).filter(|looks| {
            matches!(variable, Variable::Number(_))
                && occurrence.access != Access::Write
                && looks.bytes().all(|byte| byte.is_ascii_digit())
        });
        let is_look_alike = other.is_some_and(|other| appearance(other) == appearance(&name));
        let other = other.map(|other| self.in_style_of(occurrence, other));
        let both = if is_look_alike { [other, number] } else { [number, other] };
        both.into_iter().flatten().collect()
    }
}
