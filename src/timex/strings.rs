//! STICK and FREE inside the strings that VAL works out, where a Spectrum's ROM would meet them.

use super::rewriting::printed_as;
use crate::basic::Listing;
use crate::basic::analysis::val::{Needs, keywords_in};
use crate::basic::keyword::Keyword;
use crate::basic::parser::{Kind, Names, parse_timex};
use crate::basic::program::lines_in;
use crate::basic::text::Unit;
use std::collections::HashMap;

/// Each with its statement's place among all the program's.
pub fn keywords_for_val(listing: &Listing) -> Vec<(usize, Keyword)> {
    let analysis = &listing.analysis;
    // Only the stored line shows which words have become keywords.
    let bodies: HashMap<u32, &[u8]> =
        lines_in(&listing.program.lines).map(|line| (line.number.into(), line.body)).collect();
    let (mut found, mut first) = (Vec::new(), 0);
    for (index, line) in analysis.lines.iter().enumerate() {
        let body = bodies.get(&line.number).copied().unwrap_or_default();
        let stored = parse_timex(body).marks.into_iter().filter(|mark| mark.kind == Kind::Text);
        let written =
            line.parsed.marks.iter().enumerate().filter(|(_, mark)| mark.kind == Kind::Text);
        for ((place, mark), stored) in written.zip(stored) {
            if analysis.evaluated.contains(&(index, place))
                && let Some(keyword) = keyword_in(&body[stored.range], &analysis.names)
                && let Some(statement) = line
                    .parsed
                    .statements
                    .iter()
                    .rposition(|each| each.range.start <= mark.range.start)
            {
                found.push((first + statement, keyword));
            }
        }
        first += line.parsed.statements.len();
    }
    found
}

/// `string` has its quotes. A `|` or `~` in what is no part of an expression is only a character.
fn keyword_in(string: &[u8], names: &Names) -> Option<Keyword> {
    let mut inside = string.get(1..string.len() - 1)?.iter();
    let mut units = Vec::new();
    while let Some(&byte) = inside.next() {
        units.push(Unit::new(byte, false, 0..0));
        if byte == b'"' {
            inside.next();
        }
    }
    let keywords = keywords_in(&units, names, Needs::PartOfExpression, 0);
    keywords.into_iter().flat_map(|mark| &units[mark.range]).find_map(|unit| printed_as(unit.byte))
}
