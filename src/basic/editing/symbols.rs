//! The lines, labels, variables and functions, and every place that names each.

use super::document::{Document, extent};
use crate::basic::analysis::ParsedLine;
use crate::basic::keyword::Keyword;
use crate::basic::parser::{Effect, Flow, Kind, Mark, Statement, Variable, parse_fragment};
use crate::basic::source::Span;
use crate::basic::text::{Start, Unit, span_of};
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

/// A name is in lower case, with its `$` or `()`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Symbol {
    Line(u32),
    Label(String),
    Variable(String),
    Function(String),
    /// With the place of its DEF FN.
    Parameter(String, usize),
}

#[derive(Clone, Debug)]
pub struct Occurrence {
    pub symbol: Symbol,
    /// Of the bare name or number.
    pub span: Span,
    /// For a variable, any statement that gives all of it a value.
    pub is_definition: bool,
}

/// A part of the program that has a name or a purpose.
pub struct Section {
    pub title: String,
    /// Whether it is called, as a subroutine or a function.
    pub is_routine: bool,
    pub head: Span,
    pub span: Span,
}

impl Document {
    /// In order. A jump to a missing line names the line where it lands.
    pub fn occurrences(&self) -> Vec<Occurrence> {
        let (analysis, text) = (self.analysis(), self.text());
        let mut found = Vec::new();
        let mut add = |symbol, span: Span, is_definition| {
            found.extend((!span.is_empty()).then_some(Occurrence { symbol, span, is_definition }))
        };
        let numbers: Vec<u32> = analysis.line_numbers().map(|(number, _)| number).collect();
        let landing = |number: u32| {
            numbers
                .get(numbers.partition_point(|&each| each < number))
                .map(|&line| Symbol::Line(line))
        };
        for (name, _, span) in analysis.labels.all().filter(|_| !analysis.lines.is_empty()) {
            add(Symbol::Label(name.into()), span, true);
        }
        match &analysis.start {
            Some(Start::Label(span)) => {
                add(Symbol::Label(text[span.clone()].into()), span.clone(), false)
            }
            Some(Start::Line(line, span)) if let Some(line) = landing((*line).into()) => {
                add(line, span.clone(), false)
            }
            _ => {}
        }
        for (index, line) in analysis.lines.iter().enumerate() {
            let written = |range: Range<usize>| span_of(&line.units, range);
            if text.get(line.head.clone()).is_some_and(|head| head.parse() == Ok(line.number)) {
                add(Symbol::Line(line.number), line.head.clone(), true);
            }
            // Each digit of a label's number has the whole label behind it.
            for digits in line
                .units
                .chunk_by(|one, next| one.start == next.start)
                .filter(|units| units[0].byte.is_ascii_digit())
            {
                let span = span_of(digits, 0..1);
                if let Some(name) = text[span.clone()].strip_prefix('@') {
                    add(Symbol::Label(name.into()), span.start + 1..span.end, false);
                }
            }
            for statement in &line.parsed.statements {
                for operand in statement.operands.iter().filter(|operand| operand.names_line()) {
                    let span = written(operand.range.clone());
                    if let Some(line) = operand
                        .constant
                        .filter(|_| !text[span.clone()].contains('@'))
                        .and_then(|target| landing(target as u32))
                    {
                        add(line, span, false);
                    }
                }
                for (symbol, range, is_definition) in names_in(statement, line) {
                    // What a #define stands for cannot be changed here.
                    let span = written(range);
                    add(
                        symbol,
                        if text[span.clone()].starts_with('#') { 0..0 } else { span },
                        is_definition,
                    );
                }
            }
            let strings = line
                .parsed
                .marks
                .iter()
                .enumerate()
                .filter(|(mark, _)| analysis.evaluated.contains(&(index, *mark)));
            for (symbol, span) in
                strings.flat_map(|(_, mark)| self.names_for_val(&line.units[mark.range.clone()]))
            {
                let is_around =
                    |each: &&Statement| written(each.range.clone()).contains(&span.start);
                let symbol = match (symbol, line.parsed.statements.iter().find(is_around)) {
                    (Symbol::Variable(name), Some(around))
                        if around.parameters().iter().any(|each| each.to_string() == name) =>
                    {
                        Symbol::Parameter(name, written(around.range.clone()).start)
                    }
                    (symbol, _) => symbol,
                };
                add(symbol, span, false);
            }
        }
        found.sort_by_key(|each| each.span.start);
        found
    }

    /// `units` are a string, with its quotes.
    fn names_for_val(&self, units: &[Unit]) -> Vec<(Symbol, Span)> {
        let (mut inside, mut rest) =
            (Vec::new(), units.get(1..units.len() - 1).unwrap_or_default().iter());
        while let Some(&unit) = rest.next() {
            inside.push(unit);
            if unit.byte == b'"' {
                rest.next();
            }
        }
        let marks = parse_fragment(&inside, &self.analysis().names);
        let named = |(index, mark): (usize, &Mark)| {
            let bytes =
                inside[mark.range.clone()].iter().map(|unit| unit.byte.to_ascii_lowercase());
            let name: String = bytes.filter(|&byte| byte != b' ').map(char::from).collect();
            let next =
                inside[mark.range.end..].iter().map(|unit| unit.byte).find(|&byte| byte != b' ');
            let is_function = index > 0 && marks[index - 1].kind == Kind::Keyword(Keyword::Fn);
            let symbol = match next {
                Some(b'$') if is_function => Symbol::Function(name + "$"),
                _ if is_function => Symbol::Function(name),
                Some(b'$') => Symbol::Variable(name + "$"),
                Some(b'(') => Symbol::Variable(name + "()"),
                _ => Symbol::Variable(name),
            };
            (symbol, span_of(&inside, mark.range.clone()))
        };
        marks.iter().enumerate().filter(|(_, mark)| mark.kind == Kind::Name).map(named).collect()
    }

    /// Every occurrence of the symbol at this place. The one that is there is given too.
    pub fn occurrences_at(&self, offset: usize) -> Option<(Occurrence, Vec<Occurrence>)> {
        let mut all = self.occurrences();
        let is_sigil = |each: &&Occurrence| {
            matches!(each.symbol, Symbol::Label(_)) && offset + 1 == each.span.start
        };
        let here = all.iter().rfind(|each| (each.span.start..=each.span.end).contains(&offset));
        let here = here.or_else(|| all.iter().find(is_sigil))?.clone();
        all.retain(|each| each.symbol == here.symbol);
        Some((here, all))
    }

    /// Each section lasts until the next. They start at labels, subroutines, DEF FNs and lone comments.
    pub fn outline(&self) -> Vec<Section> {
        const LONGEST_TITLE: usize = 60;
        let (analysis, text) = (self.analysis(), self.text());
        let labels: BTreeMap<u32, &str> =
            analysis.labels.all().map(|(name, line, _)| (line, name)).collect();
        let called: HashSet<u32> = (analysis.statements())
            .filter_map(
                |(_, statement)| if let Flow::Call(line) = statement.flow { line } else { None },
            )
            .collect();
        let (mut sections, mut follows_comment) = (Vec::<Section>::new(), false);
        for line in &analysis.lines {
            let first = line.parsed.statements.first();
            let is_comment = first.is_some_and(|first| first.keyword == Some(Keyword::Rem));
            let is_function = first.is_some_and(|first| first.keyword == Some(Keyword::DefFn));
            let code = first.map_or("", |first| &text[span_of(&line.units, first.range.clone())]);
            let words = if is_comment { code.get("REM".len()..).unwrap_or_default() } else { code };
            let words = words.trim_matches(|each: char| is_comment && !each.is_alphanumeric());
            let is_heading = is_comment && !words.is_empty() && !follows_comment;
            follows_comment = is_comment && (follows_comment || is_heading);
            let (label, is_routine) =
                (labels.get(&line.number), is_function || called.contains(&line.number));
            let whole = extent(line);
            if label.is_some() || is_routine || is_heading {
                let title =
                    label.map_or(format!("{} {words}", line.number), |name| format!("@{name}"));
                let title =
                    title.chars().filter(|each| !each.is_control()).take(LONGEST_TITLE).collect();
                sections.push(Section {
                    title,
                    is_routine,
                    head: whole.start..line.head.end,
                    span: whole,
                });
            } else if let Some(last) = sections.last_mut() {
                last.span.end = last.span.end.max(whole.end);
            }
        }
        sections
    }
}

fn names_in(statement: &Statement, line: &ParsedLine) -> Vec<(Symbol, Range<usize>, bool)> {
    let place = span_of(&line.units, statement.range.clone()).start;
    let symbol = |variable: &Variable| match statement.parameters().contains(variable) {
        true => Symbol::Parameter(variable.to_string(), place),
        false => Symbol::Variable(variable.joined().to_string()),
    };
    let mut names = Vec::new();
    for (list, is_definition) in [(&statement.assigns, true), (&statement.uses, false)] {
        names.extend(
            list.iter().map(|(variable, range)| (symbol(variable), range.clone(), is_definition)),
        );
    }
    for effect in &statement.effects {
        if let Effect::Call { function, range, .. } = effect {
            names.push((
                Symbol::Function(function.to_string()),
                range.start..range.start + 1,
                false,
            ));
        }
    }
    names.extend(statement.name.clone().and_then(|range| match &statement.flow {
        Flow::Define { function, .. } => {
            Some((Symbol::Function(function.to_string()), range, true))
        }
        Flow::Next(letter) => Some((Symbol::Variable(char::from(*letter).into()), range, false)),
        _ => None,
    }));
    names
}
