//! Where a program can depend on its own line numbers and names, which an edit must know first.
//!
//! The rest of the analysis looks for what is likely. This finds all that is possible: it runs the
//! stored program on ranges of numbers and sets of strings, and what it cannot bound can be anything.

mod addresses;
mod code;
mod conditions;
mod evaluator;
mod findings;
mod memory;
mod naming;
mod state;
mod value;
mod walk;

use super::graph::{Graph, Node};
use super::outline::Analysis;
use super::paths::Paths;
use crate::basic::keyword::Keyword;
use crate::basic::parser::Flow;
use crate::basic::program::Program;
use crate::basic::source::Span;
use crate::basic::text::span_of;
use code::{Code, Command};
use evaluator::Evaluator;
use findings::{Fact, Findings};
use memory::Layout;
use std::cell::OnceCell;
use std::ops::RangeInclusive;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    LineNumbers,
    Names,
}

impl Change {
    fn subject(self) -> &'static str {
        match self {
            Self::LineNumbers => "the line numbers",
            Self::Names => "the names",
        }
    }
}

/// A reason why a change cannot be shown to be safe.
pub struct Objection {
    pub line: u32,
    pub span: Span,
    pub reason: String,
}

/// A statement as it is stored.
pub struct Stored<'a> {
    pub line: u32,
    pub span: Span,
    /// Up to the number of the line that it names, if that is a constant.
    pub bytes: &'a [u8],
    /// The text that names a line, with its value if that is a constant.
    pub target: Option<(Span, Option<u32>)>,
    /// ON ERR GO TO needs the very line that it names, where other jumps take the next.
    pub needs_exact_line: bool,
}

/// The addresses or ports that a keyword can be given.
pub struct Reach {
    /// Its place among all the program's statements.
    pub statement: usize,
    pub keyword: Keyword,
    pub addresses: RangeInclusive<u16>,
}

pub struct Dependence<'a> {
    analysis: &'a Analysis,
    program: &'a Program,
    graph: Graph<'a>,
    code: Code,
    findings: OnceCell<Findings>,
}

impl<'a> Dependence<'a> {
    /// For a listing with no errors.
    pub fn of(analysis: &'a Analysis, program: &'a Program) -> Self {
        let (graph, code) = (Graph::of(&analysis.lines), Code::of(analysis, program));
        Self { analysis, program, graph, code, findings: OnceCell::new() }
    }

    fn findings(&self) -> &Findings {
        self.findings.get_or_init(|| walk::findings(self.analysis, &self.graph, &self.code))
    }

    fn objection(&self, node: usize, reason: impl Into<String>) -> Objection {
        let (line, statement) =
            (&self.analysis.lines[self.graph.nodes[node].line], self.graph.nodes[node].statement);
        let spaces =
            line.units[statement.range.clone()].iter().take_while(|unit| unit.byte == b' ').count();
        let span = span_of(&line.units, statement.range.start + spaces..statement.range.end);
        Objection { line: line.number, span, reason: reason.into() }
    }

    /// The program as it is stored, but for bytes that mean nothing.
    pub fn essence(&self) -> Program {
        Program { lines: self.code.bytes.clone(), ..self.program.clone() }
    }

    pub fn statements(&self) -> Vec<Stored<'_>> {
        let mut evaluator = Evaluator::new(&self.code);
        let stored = |(node, command): (&Node, &Command)| {
            let line = &self.analysis.lines[node.line];
            let target =
                node.statement.operands.iter().rfind(|each| each.names_line()).map(|operand| {
                    let number =
                        command.items.last().and_then(|item| evaluator.constant_line(item));
                    (span_of(&line.units, operand.range.clone()), number.map(u32::from))
                });
            let end =
                if let Some((_, Some(_))) = target { command.last_item } else { command.range.end };
            let bytes = &self.code.bytes[command.range.start..end];
            Stored {
                line: line.number,
                span: span_of(&line.units, node.statement.range.clone()),
                bytes,
                target,
                needs_exact_line: matches!(node.statement.flow, Flow::Trap(_)),
            }
        };
        self.graph.nodes.iter().zip(&self.code.commands).map(stored).collect()
    }

    /// With whether the whole program could be followed. If not, a keyword may be given others too.
    pub fn reaches(&self) -> (Vec<Reach>, bool) {
        let facts = &self.findings().facts;
        let reaches = facts.iter().filter_map(|(node, fact)| match *fact {
            Fact::Reaches(keyword, bounds) | Fact::Port(keyword, bounds) => {
                Some(Reach { statement: *node, keyword, addresses: bounds.whole()? })
            }
            _ => None,
        });
        let is_involved = facts.iter().any(|(_, fact)| matches!(fact, Fact::TooInvolved));
        (reaches.collect(), self.code.unreadable.is_empty() && !is_involved && !self.merges())
    }

    /// For each statement, whether a run can get to it with no calculated jump, and no command from a person.
    pub fn are_reached(&self) -> Vec<bool> {
        let graph = &self.graph;
        let mut edges: Vec<_> = graph.certain_edges().collect();
        for (from, (node, stored)) in graph.nodes.iter().zip(self.statements()).enumerate() {
            let flow = &node.statement.flow;
            let line = match *flow {
                Flow::Jump(line) | Flow::Call(line) | Flow::Trap(line) | Flow::Run(line) => {
                    line.or(stored.target.and_then(|(_, constant)| constant))
                }
                _ => None,
            };
            edges.extend(line.map(|line| (from, graph.target(line))));
            edges.extend(matches!(flow, Flow::Call(_)).then_some((from, from + 1)));
        }
        let start = graph.target(self.analysis.autostart.unwrap_or(0).into());
        Paths::of(graph, edges).reached_from([start])
    }

    fn node_of(&self, keyword: Keyword) -> Option<usize> {
        self.code.commands.iter().position(|command| command.keyword == Some(keyword))
    }

    pub fn merges(&self) -> bool {
        self.node_of(Keyword::Merge).is_some()
    }

    /// All that stands in the way of any change of this kind, after which the program has `new_size` bytes.
    pub fn objections(&self, change: Change, new_size: usize) -> Vec<Objection> {
        let facts = &self.findings().facts;
        let layout =
            Layout::of(new_size.max(self.program.size()), facts, self.analysis.names.is_timex);
        let mut reasons = Vec::new();
        for (node, fact) in facts {
            let reason = match fact {
                Fact::TooInvolved => Some("the program is too involved to be followed from here".into()),
                Fact::MadeUp { characters, longest: 2.., .. } if characters.has_any(&[Keyword::Peek, Keyword::Usr]) => {
                    Some("VAL gets a string that is made up as the program runs, and may have PEEK or USR".into())
                }
                _ if new_size > self.program.size() && layout.is_tight(fact) => {
                    Some("the program would be longer, and may not fit under this CLEAR".into())
                }
                _ => layout.objection(fact, change),
            };
            reasons.extend(reason.map(|reason| (*node, reason)));
        }
        let saves = self.node_of(Keyword::Save).is_some();
        for (node, command) in self.code.commands.iter().enumerate() {
            let what = match (command.keyword, command.mode) {
                (Some(Keyword::Merge), _) => "MERGE brings lines and variables that",
                (Some(Keyword::Verify), None) if !saves => {
                    "VERIFY compares the program with a tape, and so"
                }
                _ => continue,
            };
            reasons.push((node, format!("{what} may depend on {}", change.subject())));
        }
        reasons.sort_by_key(|(node, _)| *node);
        reasons.dedup_by_key(|(node, _)| *node);
        let unreadable = self.code.unreadable.iter().map(|&index| {
            let line = &self.analysis.lines[index];
            let reason = "this line is out of order or is not plain Sinclair BASIC, so it cannot be followed";
            Objection { line: line.number, span: line.head.clone(), reason: reason.into() }
        });
        let reasons = reasons.into_iter().filter(|&(node, _)| node < self.graph.end());
        unreadable.chain(reasons.map(|(node, reason)| self.objection(node, reason))).collect()
    }
}
