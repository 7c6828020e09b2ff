//! The program's statements, and where control can go from each.

use super::line::ParsedLine;
use crate::basic::keyword::Keyword;
use crate::basic::parser::{Flow, Kind, Statement};

const LETTERS: usize = 26;

pub(super) struct Node<'a> {
    pub line: usize,
    pub parsed_line: &'a ParsedLine,
    /// The ROM's number for the statement.
    pub ordinal: u8,
    pub statement: &'a Statement,
}

pub(super) struct Graph<'a> {
    pub nodes: Vec<Node<'a>>,
    /// Each line's number and first node.
    lines: Vec<(u32, usize)>,
}

impl Node<'_> {
    /// Whether a FOR has a variable or a function in its limits.
    fn is_calculated(&self) -> bool {
        use Keyword::{For, Step, To};
        let mut marks = self.parsed_line.marks_in(&self.statement.range).iter();
        !self.statement.uses.is_empty()
            || marks.any(
                |mark| matches!(mark.kind, Kind::Keyword(word) if ![For, To, Step].contains(&word)),
            )
    }
}

impl<'a> Graph<'a> {
    pub fn of(lines: &'a [ParsedLine]) -> Self {
        let mut graph = Self { nodes: Vec::new(), lines: Vec::new() };
        for (line, parsed_line @ ParsedLine { number, parsed, .. }) in lines.iter().enumerate() {
            graph.lines.push((*number, graph.nodes.len()));
            let node = |(index, statement): (usize, _)| Node {
                line,
                parsed_line,
                ordinal: (index + 1) as u8,
                statement,
            };
            graph.nodes.extend(parsed.statements.iter().enumerate().map(node));
        }
        graph
    }

    /// The node past the last stands for the end of the program.
    pub fn end(&self) -> usize {
        self.nodes.len()
    }

    /// A jump goes to the first line from that number on.
    pub fn target(&self, number: u32) -> usize {
        let line = self.lines.partition_point(|&(each, _)| each < number);
        self.lines.get(line).map_or(self.end(), |&(_, first)| first)
    }

    pub fn next_line(&self, node: usize) -> usize {
        self.lines.get(self.nodes[node].line + 1).map_or(self.end(), |&(_, first)| first)
    }

    /// The last IF before this node in its line.
    pub fn condition(&self, node: usize) -> Option<usize> {
        let first = self.lines[self.nodes[node].line].1;
        (first..node).rfind(|&each| matches!(self.nodes[each].statement.flow, Flow::If))
    }

    pub fn line_starts(&self) -> impl Iterator<Item = usize> {
        self.lines.iter().map(|&(_, first)| first)
    }

    /// The junction through which a calculated jump goes to any line.
    pub fn any_line(&self) -> usize {
        self.end() + 1
    }

    /// The junction through which RETURN goes back to any call.
    pub fn any_return(&self) -> usize {
        self.end() + 2
    }

    /// The junction through which an error goes to any ON ERR's line.
    pub fn any_error(&self) -> usize {
        self.end() + 3
    }

    pub fn has_traps(&self) -> bool {
        self.nodes.iter().any(|node| matches!(node.statement.flow, Flow::Trap(_)))
    }

    /// Every way from one node to another. Jumps with many possible targets pass through a
    /// junction numbered after `end`, which keeps the count of edges in step with the program's size.
    pub fn edges(&self) -> Vec<(usize, usize)> {
        let (any_line, any_return) = (self.any_line(), self.any_return());
        let loop_of = |letter: u8| self.end() + 4 + usize::from(letter - b'a');
        let target = |number: &Option<u32>| number.map_or(any_line, |number| self.target(number));
        let mut edges: Vec<_> = self.line_starts().map(|start| (any_line, start)).collect();
        if self.has_traps() {
            edges.extend((0..self.end()).map(|from| (from, self.any_error())));
        }
        edges.extend(self.skips());
        for (from, node) in self.nodes.iter().enumerate() {
            let next = from + 1;
            match &node.statement.flow {
                Flow::If => edges.extend([(from, next), (from, self.next_line(from))]),
                Flow::Jump(number) => edges.push((from, target(number))),
                Flow::Call(number) => edges.extend([(from, target(number)), (any_return, next)]),
                Flow::Return => edges.push((from, any_return)),
                Flow::Trap(number) => edges.extend([
                    (from, next),
                    (from, target(number)),
                    (self.any_error(), target(number)),
                ]),
                // RUN clears the variables.
                Flow::Run(_) => {}
                Flow::For(letter) => edges.extend([(from, next), (loop_of(*letter), next)]),
                Flow::Next(letter) => edges.extend([(from, next), (from, loop_of(*letter))]),
                _ => edges.push((from, next)),
            }
        }
        edges
    }

    /// A FOR that starts past its limit goes on from the first NEXT of its variable. Programs of few lines
    /// use that in place of IF.
    fn skips(&self) -> Vec<(usize, usize)> {
        let (mut skips, mut next_of) = (Vec::new(), [None; LETTERS]);
        for (node, Node { statement, .. }) in self.nodes.iter().enumerate().rev() {
            match statement.flow {
                Flow::Next(letter) => next_of[usize::from(letter - b'a')] = Some(node),
                Flow::For(letter) if self.nodes[node].is_calculated() => {
                    skips.extend(next_of[usize::from(letter - b'a')].map(|next| (node, next)));
                }
                _ => {}
            }
        }
        skips
    }

    /// Whether the next statement can run straight after this one, without CONTINUE.
    pub fn goes_on(&self, node: usize) -> bool {
        use Keyword::*;
        !matches!(self.nodes[node].statement.keyword, Some(GoTo | Return | Run | Stop | New))
    }

    /// The edges that pass through no junction, and through no STOP.
    pub fn certain_edges(&self) -> impl Iterator<Item = (usize, usize)> {
        let is_jump = |node: usize| matches!(self.nodes[node].statement.flow, Flow::Jump(_));
        self.edges().into_iter().filter(move |&(from, to)| {
            from < self.end() && to <= self.end() && (self.goes_on(from) || is_jump(from))
        })
    }

    /// Nodes, the end and the junctions.
    pub fn size(&self) -> usize {
        self.end() + 4 + LETTERS
    }
}
