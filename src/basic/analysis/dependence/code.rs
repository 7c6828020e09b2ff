//! The stored program's statements, with the way back to the text.

use crate::basic::analysis::expression::{Expression, Name, Placed, Reader};
use crate::basic::analysis::{Analysis, ParsedLine};
use crate::basic::charset::ENTER;
use crate::basic::keyword::Keyword;
use crate::basic::number;
use crate::basic::parser::{Kind, Variable};
use crate::basic::program::{LINE_OVERHEAD, Program, lines_in};
use crate::basic::source::Span;
use crate::basic::text::span_of;
use std::ops::Range;

#[derive(Default)]
pub(super) struct Command {
    pub keyword: Option<Keyword>,
    /// What follows a file's name: LINE, DATA, CODE or SCREEN$. Also what follows ON ERR.
    pub mode: Option<Keyword>,
    /// Its variables and values, in order.
    pub items: Vec<Expression>,
    /// Of the stored program.
    pub range: Range<usize>,
    /// Where the last item starts, in a statement that can name a line.
    pub last_item: usize,
}

pub(super) struct Code {
    /// One for each node of the program's graph.
    pub commands: Vec<Command>,
    /// The stored lines, with 0 in each DEF FN's spare bytes. The ROM leaves scraps of the line there.
    pub bytes: Vec<u8>,
    /// For each stored byte of a name or a string, its text.
    origins: Vec<Span>,
    /// The indices of the lines that are not plain Sinclair BASIC, or are out of order.
    pub unreadable: Vec<usize>,
}

impl Code {
    pub fn of(analysis: &Analysis, program: &Program) -> Self {
        let origins = vec![0..0; program.lines.len()];
        let mut code = Self {
            commands: Vec::new(),
            bytes: program.lines.clone(),
            origins,
            unreadable: Vec::new(),
        };
        let (mut stored_lines, mut end) = (lines_in(&program.lines), 0);
        for (index, line) in analysis.lines.iter().enumerate() {
            let stored = stored_lines.next().filter(|stored| line.number == stored.number.into());
            let body: Vec<Placed> = stored.map_or(Vec::new(), |stored| {
                let start = end + LINE_OVERHEAD - 1;
                end += stored.stored.len();
                (start..).zip(stored.body.iter().copied()).collect()
            });
            let mut reader = Reader::new(&body, true);
            let mut commands: Vec<_> = std::iter::from_fn(|| command(&mut reader, &body)).collect();
            let keywords = line.parsed.statements.iter().map(|statement| statement.keyword);
            let is_readable = line.bytes.is_none()
                && line.parsed.problems.is_empty()
                && (index == 0 || analysis.lines[index - 1].number < line.number)
                && commands.iter().map(|command| command.keyword).eq(keywords);
            code.unreadable.extend((!is_readable).then_some(index));
            commands.resize_with(line.parsed.statements.len(), Command::default);
            code.commands.extend(commands);
            for marker in &reader.spares {
                code.bytes
                    .iter_mut()
                    .skip(marker + 1)
                    .take(number::SIZE)
                    .for_each(|byte| *byte = 0);
            }
            code.align(line, &reader.words, &program.lines);
        }
        code
    }

    /// A string's keywords are spelt out in the text, and have spaces about them.
    fn align(&mut self, line: &ParsedLine, words: &[Range<usize>], stored: &[u8]) {
        let width = |byte: u8| match Keyword::from_code(byte) {
            Some(keyword) => keyword.text().replace(' ', "").len(),
            None => usize::from(byte != b' '),
        };
        let marks =
            line.parsed.marks.iter().filter(|mark| matches!(mark.kind, Kind::Name | Kind::Text));
        for (word, mark) in words.iter().zip(marks) {
            let units = mark
                .range
                .clone()
                .flat_map(|at| std::iter::repeat_n(at, width(line.units[at].byte)));
            let offsets = word.clone().flat_map(|at| std::iter::repeat_n(at, width(stored[at])));
            for (offset, unit) in offsets.zip(units) {
                self.origins[offset] = span_of(&line.units, unit..unit + 1);
            }
        }
    }

    /// The name, parameters and body of a DEF FN.
    pub fn definition(&self, node: usize) -> Option<(&Name, &[Expression], &Expression)> {
        match (self.commands[node].keyword?, &self.commands[node].items[..]) {
            (Keyword::DefFn, [Expression::Call(name, parameters), body]) => {
                Some((name, parameters, body))
            }
            _ => None,
        }
    }

    pub fn parameter_index(&self, function: Option<usize>, variable: &Variable) -> Option<usize> {
        let is_it = |each: &Expression| matches!(each, Expression::Variable(name) if name.variable == *variable);
        self.definition(function?)?.1.iter().position(is_it)
    }

    /// The text of a name or a string.
    pub fn span(&self, range: &Range<usize>) -> Span {
        let start = self.origins[range.start].start;
        start..self.origins[range.end - 1].end.max(start)
    }
}

/// The variable of which all or part is assigned.
pub(super) fn base_of(target: &Expression) -> Option<&Variable> {
    match target {
        Expression::Variable(name) => Some(&name.variable),
        Expression::Indexed { base, .. } => base_of(base),
        _ => None,
    }
}

impl Command {
    /// The items that it gives a value to.
    pub(super) fn targets(&self) -> impl Iterator<Item = &Variable> {
        let items = match (self.keyword, self.mode) {
            (Some(Keyword::Let | Keyword::For | Keyword::Dim), _) => self.items.get(..1),
            (Some(Keyword::Read | Keyword::Input), _) => self.items.get(..),
            (Some(Keyword::Load), Some(Keyword::Data)) => self.items.get(1..),
            _ => None,
        };
        items.into_iter().flatten().filter_map(base_of)
    }
}

fn command(reader: &mut Reader, body: &[Placed]) -> Option<Command> {
    use Keyword::*;
    let offset = |reader: &Reader| body[0].0 + reader.at.min(body.len());
    reader.peek()?;
    let (start, keyword) = (offset(reader), reader.take_keyword());
    let (mut items, mut mode) = (Vec::new(), None);
    match keyword {
        Some(Rem) => reader.at = body.len(),
        Some(Let | For) => items.extend(reader.operand()),
        Some(DefFn) => {
            let name = reader.name(false);
            reader.eat(b'(');
            items.extend(name.map(|name| Expression::Call(name, reader.items())));
            reader.eat(b')');
        }
        Some(Save | Load | Verify | Merge) => {
            reader.eat(b'!');
            items.extend(reader.expression());
            mode = reader.take_keyword();
        }
        Some(OnErr) => mode = reader.take_keyword(),
        Some(List | Llist) if reader.peek() == Some(b'#') => items.extend(reader.expression()),
        _ => {}
    }
    let last_item = offset(reader);
    items.extend(reader.items());
    let range = start..offset(reader);
    let _ = [b':', ENTER, Then.code(), b')'].into_iter().any(|end| reader.eat(end));
    Some(Command { keyword, mode, items, range, last_item })
}
