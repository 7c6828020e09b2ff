//! Finds the strings that are meant for VAL or VAL$, whose keywords must be stored as one byte.
//!
//! A string is meant for VAL if it is given to VAL directly; or if it can reach VAL, through
//! variables or READ, before it is overwritten, and it also reads as an expression.

mod liveness;

pub use liveness::Literal;

use super::graph::Graph;
use super::line::ParsedLine;
use crate::basic::keyword::Keyword;
use crate::basic::parser::{Effect, Kind, Mark, Names, Variable, is_expression, parse_fragment};
use crate::basic::text::Unit;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

/// Strings inside strings, each given to VAL.
const NESTING_LIMIT: usize = 4;

/// How much a string must look like an expression for its keywords to count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Needs {
    /// It is given to VAL directly.
    Nothing,
    PartOfExpression,
    WholeExpression,
}

#[derive(Default)]
pub struct Evaluated {
    /// The keywords inside each string.
    pub keywords: BTreeMap<Literal, Vec<Mark>>,
    /// Every string that can reach VAL.
    pub strings: HashSet<Literal>,
    /// The items of DATA that have keywords. Only a run can show which of them VAL really gets.
    pub data: Vec<Literal>,
    /// The line and statement numbers of each INPUT whose answer can reach VAL.
    pub inputs: HashSet<(u16, u8)>,
}

impl Evaluated {
    pub fn keywords_in_line(&self, index: usize) -> Vec<Mark> {
        self.keywords
            .range((index, 0)..(index + 1, 0))
            .flat_map(|(_, marks)| marks)
            .cloned()
            .collect()
    }
}

/// `lines` are in the order in which they are stored.
pub fn find(lines: &[ParsedLine], names: &Names) -> Evaluated {
    let graph = Graph::of(lines);
    let reach = liveness::analyse(&graph);
    let keywords_of = |&(line, mark): &Literal| {
        let ParsedLine { units, parsed, .. } = &lines[line];
        let needs = if reach.direct.contains(&(line, mark)) {
            Needs::Nothing
        } else if reach.has_parts {
            Needs::PartOfExpression
        } else {
            Needs::WholeExpression
        };
        keywords_in_string(units, parsed.marks[mark].range.clone(), names, needs, 0)
    };
    let text_of = |&(line, mark): &Literal| {
        lines[line].units[lines[line].parsed.marks[mark].range.clone()]
            .iter()
            .map(|unit| unit.byte)
            .collect::<Vec<u8>>()
    };
    let mut found: BTreeMap<Literal, Vec<Mark>> = reach
        .direct
        .union(&reach.indirect)
        .map(|literal| (*literal, keywords_of(literal)))
        .collect();
    found.retain(|_, keywords| !keywords.is_empty());

    let mut data: Vec<Literal> =
        found.keys().filter(|literal| reach.data.contains(literal)).copied().collect();

    // A string that is compared with one of these must be stored in the same way.
    let texts: HashSet<Vec<u8>> = found.keys().map(text_of).collect();
    for node in &graph.nodes {
        for effect in &node.statement.effects {
            if let Effect::Compare(sources) = effect
                && sources.variables & reach.variables != 0
            {
                let literals = sources.literals.iter().map(|&mark| (node.line, mark));
                for literal in literals.filter(|literal| texts.contains(&text_of(literal))) {
                    found.insert(literal, keywords_of(&literal));
                    data.retain(|item| text_of(item) != text_of(&literal));
                }
            }
        }
    }
    let place =
        |&node: &usize| (lines[graph.nodes[node].line].number as u16, graph.nodes[node].ordinal);
    let strings = reach.direct.union(&reach.indirect).copied().collect();
    Evaluated { inputs: reach.inputs.iter().map(place).collect(), keywords: found, strings, data }
}

/// `range` includes the quotes.
fn keywords_in_string(
    units: &[Unit],
    range: Range<usize>,
    names: &Names,
    needs: Needs,
    depth: usize,
) -> Vec<Mark> {
    let mut places = Vec::new();
    let mut at = range.start + 1;
    while at + 1 < range.end {
        places.push(at);
        at += if units[at].byte == b'"' { 2 } else { 1 };
    }
    let inside: Vec<Unit> = places.iter().map(|&at| units[at]).collect();
    let mut keywords = keywords_in(&inside, names, needs, depth);
    for Mark { range, .. } in &mut keywords {
        *range = places[range.start]..places[range.end - 1] + 1;
    }
    keywords
}

/// Each keyword's range takes in the spaces beside it, which LIST would supply.
pub fn keywords_in(units: &[Unit], names: &Names, needs: Needs, depth: usize) -> Vec<Mark> {
    // An escaped letter is how a listing says that a string is to be left as it is.
    let is_protected = units.iter().any(|unit| unit.escaped && unit.byte.is_ascii_alphabetic());
    let marks = parse_fragment(units, names);
    let is_prose = needs != Needs::Nothing && !reads_as_expression(units, &marks, names)
        || needs == Needs::WholeExpression && !is_expression(units, names);
    if is_protected || is_prose {
        return Vec::new();
    }
    let mut keywords: Vec<Mark> = Vec::new();
    for (index, mark) in marks.iter().enumerate() {
        let follows_val = index > 0
            && matches!(marks[index - 1].kind, Kind::Keyword(Keyword::Val | Keyword::ValString));
        match mark.kind {
            Kind::Keyword(_) if units[mark.range.start].escaped => {}
            Kind::Keyword(keyword)
                if keyword.is_function() || keyword.is_operator() || keyword == Keyword::To =>
            {
                let earliest = keywords.last().map_or(0, |last| last.range.end);
                let start = (earliest..mark.range.start)
                    .rfind(|&at| !units[at].is_plain(b' '))
                    .map_or(earliest, |at| at + 1);
                let end = (mark.range.end..units.len())
                    .find(|&at| !units[at].is_plain(b' '))
                    .unwrap_or(units.len());
                keywords.push(Mark { range: start..end, kind: mark.kind });
            }
            Kind::Text if follows_val && depth < NESTING_LIMIT => {
                keywords.extend(keywords_in_string(
                    units,
                    mark.range.clone(),
                    names,
                    Needs::Nothing,
                    depth + 1,
                ));
            }
            _ => {}
        }
    }
    keywords
}

/// Whether this could be all or part of an expression in the program's own variables.
fn reads_as_expression(units: &[Unit], marks: &[Mark], names: &Names) -> bool {
    // COST is a word, and not COS T.
    let is_one_word = units.iter().all(|unit| unit.byte.is_ascii_uppercase())
        || units.iter().skip(1).all(|unit| unit.byte.is_ascii_lowercase());
    if is_one_word && marks.iter().filter(|mark| !mark.range.is_empty()).count() > 1 {
        return false;
    }
    let mut after_operand = false;
    let mut at = 0;
    for mark in marks.iter().chain([&Mark { range: units.len()..units.len(), kind: Kind::Hidden }])
    {
        for unit in units[at..mark.range.start].iter().filter(|unit| unit.byte != b' ') {
            if !b"+-*/^=<>(),$#".contains(&unit.byte) {
                return false;
            }
            after_operand = b")$".contains(&unit.byte);
        }
        at = mark.range.end;
        let (starts_operand, ends_operand) = match mark.kind {
            Kind::Keyword(keyword) if keyword.is_function() => (true, keyword.is_whole_operand()),
            Kind::Keyword(keyword) if keyword.is_operator() || keyword == Keyword::To => {
                (false, false)
            }
            Kind::Keyword(_) => return false,
            Kind::Name if !is_known(units, mark.range.clone(), names) => return false,
            Kind::Hidden => (false, true),
            _ => (true, true),
        };
        if starts_operand && after_operand {
            return false;
        }
        after_operand = ends_operand;
    }
    true
}

/// A single letter always passes: it may be a function's name or a parameter.
fn is_known(units: &[Unit], range: Range<usize>, names: &Names) -> bool {
    let name: String =
        units[range].iter().map(|unit| char::from(unit.byte.to_ascii_lowercase())).collect();
    name.len() == 1 || names.is_assigned(&Variable::Number(name))
}
