//! Compares a listing that was typed with the pictures that it was typed from.

use super::choosing::Doubt;
use super::language::Context;
use super::lines::{Kind, Line};
use super::reader::Reading;
use super::rows::{NOTHING, Place, UNKNOWN, place_of, text_of};
use crate::basic::charset::{self, BLOCKS, UDGS};
use crate::basic::keyword::Keyword;
use crate::basic::text::Unit;
use crate::basic::text::doubts::quoted;
use crate::basic::text::page::{Grammar, find_lines, joined};
use crate::basic::{Cause, Diagnostic, Diagnostics, Edit, Listing, Span};
use std::collections::BTreeMap;
use std::ops::Range;

/// Two lines that would take more steps than this to align differ as a whole.
const MOST_STEPS: usize = 4_000_000;

pub struct Proof {
    /// In the order of the lines. A line that the pictures lack has no place.
    pub differences: Vec<(Diagnostic, Option<Place>)>,
    pub lines_compared: usize,
    /// The lines before the pictures' first and after their last.
    pub lines_beyond: usize,
}

/// A line's number in the text, and its characters with their own places there.
type Typed = (Span, Vec<(char, Span)>);

/// Takes any numbered row for a line.
struct AnyLine;

impl Grammar for AnyLine {
    fn is_valid(&self, _: &str) -> bool {
        true
    }

    fn starts_statement(&self, _: &str) -> bool {
        true
    }

    fn take_comment(&mut self, row: &str, _: Span) -> bool {
        row.starts_with(['#', '\''])
    }
}

/// As they are listed: keywords are spelt out, and control codes do not show.
fn shown(units: &[Unit]) -> Vec<(char, Span)> {
    let (mut shown, mut hidden, mut is_inverse) = (Vec::new(), 0, false);
    for (index, unit) in units.iter().enumerate() {
        let span = unit.start as usize..unit.start as usize + usize::from(unit.length);
        match unit.byte {
            _ if hidden > 0 => hidden -= 1,
            charset::NUMBER => hidden = crate::basic::number::SIZE,
            code @ ..b' ' => {
                hidden = charset::parameter_count(code);
                if code == charset::INVERSE {
                    is_inverse = units.get(index + 1).is_some_and(|next| next.byte == 1);
                }
            }
            // An inverse block has the dots of another block.
            code if is_inverse && BLOCKS.contains(&code) => {
                let other = BLOCKS.start() + (BLOCKS.end() - code);
                shown.extend(charset::to_unicode(other).map(|each| (each, span)))
            }
            code if UDGS.contains(&code) => shown.extend(
                (super::rom::FIRST_UDG..)
                    .nth(usize::from(code - UDGS.start()))
                    .map(|udg| (udg, span)),
            ),
            code if Keyword::from_code(code).is_some() => {
                shown.extend(charset::describe(&[code]).chars().map(|each| (each, span.clone())))
            }
            code => shown.extend(charset::to_unicode(code).map(|each| (each, span))),
        }
    }
    shown
}

fn typed_lines(listing: &Listing) -> BTreeMap<u32, Typed> {
    if !listing.dialect.is_converted() {
        let lines = listing.analysis.lines.iter().filter(|line| line.bytes.is_none());
        return lines.map(|line| (line.number, (line.head.clone(), shown(&line.units)))).collect();
    }
    let lines = find_lines(&listing.source, &mut AnyLine, &mut Diagnostics::default()).lines;
    let typed = |line: crate::basic::text::page::TextLine| {
        let (code, places) = joined(listing.source.text(), &line.pieces);
        let symbols =
            code.char_indices().map(|(at, each)| (each, places[at]..places[at] + each.len_utf8()));
        Some((line.number?, (line.head, symbols.collect())))
    };
    lines.into_iter().filter_map(typed).collect()
}

/// The characters that matter, with their indices. Spaces and case matter only in a string.
fn significant(symbols: impl Iterator<Item = char>) -> Vec<(char, usize)> {
    let (mut kept, mut context) = (Vec::new(), Context::default());
    for (index, symbol) in symbols.enumerate().filter(|(_, symbol)| *symbol != NOTHING) {
        if context.is_in_string {
            kept.push((symbol, index));
        } else if symbol != ' ' {
            kept.push((symbol.to_ascii_uppercase(), index));
        }
        context =
            context.then(if context.is_in_string { symbol } else { symbol.to_ascii_uppercase() });
    }
    kept
}

/// Whether what is on the page may be what was typed. A UDG is listed as its letter until the
/// program has run, and the two kinds of space and of solid cell look alike.
fn is_same(typed: char, page: char) -> bool {
    let udg = charset::from_unicode(typed).filter(|code| UDGS.contains(code));
    typed == page
        || udg.and_then(charset::to_unicode) == Some(page)
        || [typed, page] == ['█', '\u{A0}']
        || [typed, page] == [' ', '\u{A0}']
}

/// The ranges of each that differ, by the fewest changes.
fn hunks(typed: &[(char, usize)], page: &[(char, usize)]) -> Vec<(Range<usize>, Range<usize>)> {
    let width = page.len() + 1;
    if typed.len().saturating_mul(width) > MOST_STEPS {
        let is_equal = typed.len() == page.len()
            && typed.iter().zip(page).all(|(one, other)| is_same(one.0, other.0));
        return Vec::from_iter((!is_equal).then_some((0..typed.len(), 0..page.len())));
    }
    // The changes that are needed from each pair of places on.
    let mut costs = vec![0u32; (typed.len() + 1) * width];
    let steps = |costs: &[u32], at: usize, on: usize| {
        let both = (at < typed.len() && on < page.len())
            .then(|| (1, 1, u32::from(!is_same(typed[at].0, page[on].0))));
        let steps =
            [both, (at < typed.len()).then_some((1, 0, 1)), (on < page.len()).then_some((0, 1, 1))];
        let totals = steps
            .into_iter()
            .flatten()
            .map(|step| (costs[(at + step.0) * width + on + step.1] + step.2, step));
        totals.min_by_key(|(total, _)| *total)
    };
    for index in (0..costs.len()).rev() {
        costs[index] = steps(&costs, index / width, index % width).map_or(0, |(total, _)| total);
    }
    let (mut hunks, mut at, mut on) = (Vec::<(Range<usize>, Range<usize>)>::new(), 0, 0);
    while let Some((_, (down, across, cost))) = steps(&costs, at, on) {
        match hunks.last_mut() {
            _ if cost == 0 => {}
            Some((ours, theirs)) if (ours.end, theirs.end) == (at, on) => {
                (ours.end, theirs.end) = (at + down, on + across)
            }
            _ => hunks.push((at..at + down, on..on + across)),
        }
        (at, on) = (at + down, on + across);
    }
    hunks
}

fn differences_in(
    (head, typed): &Typed,
    line: &Line,
    doubts: &[Doubt],
    digits: usize,
    text: &str,
) -> Vec<(Diagnostic, Option<Place>)> {
    let cells = &line.cells[digits..];
    let on_page = cells.iter().map(|cell| match cell.guesses[0] {
        guess if guess.is_inverse && guess.symbol == ' ' => '\u{A0}',
        guess => guess.symbol,
    });
    let (ours, theirs) = (significant(typed.iter().map(|each| each.0)), significant(on_page));
    let difference = |(own, other): (Range<usize>, Range<usize>)| {
        let end_before =
            own.start.checked_sub(1).map_or(head.end, |before| typed[ours[before].1].1.end);
        let span = if own.is_empty() {
            end_before..end_before
        } else {
            typed[ours[own.start].1].1.start..typed[ours[own.end - 1].1].1.end
        };
        let next = theirs.get(other.start).map_or(cells.len() - 1, |each| each.1);
        let range = next..if other.is_empty() { next } else { theirs[other.end - 1].1 + 1 };
        let page = text_of(&cells[range.clone()]).replace(NOTHING, "");
        let written = text.get(span.clone()).unwrap_or_default();
        // The numbers of a drawing are nowhere in the text.
        let is_drawn = !own.is_empty() && typed[ours[own.start].1].1.is_empty();
        let stored: String = ours[own].iter().map(|each| each.0).collect();
        let message = format!(
            "the picture has {} here, not {}",
            quoted(&page),
            quoted(if is_drawn { &stored } else { written })
        );
        let mut difference = Diagnostic::warning(Cause::Difference, span.clone(), message);
        if doubts.iter().any(|doubt| {
            (range.start..range.end.max(next + 1)).contains(&doubt.index.wrapping_sub(digits))
        }) {
            difference = difference.hint("the picture is not clear here");
        }
        difference.correction =
            (!is_drawn && !page.contains([UNKNOWN, '\\'])).then_some(Edit { span, text: page });
        (difference, Some(place_of(&cells[next..range.end.max(next + 1)])))
    };
    hunks(&ours, &theirs).into_iter().map(difference).collect()
}

impl Proof {
    pub fn new(listing: &Listing, reading: &Reading) -> Self {
        let (typed, text) = (typed_lines(listing), listing.source.text());
        let (mut differences, mut seen, mut lines_compared) = (Vec::new(), BTreeMap::new(), 0);
        let mut last = 0;
        for (line, doubts) in &reading.lines {
            let number = line.number().unwrap_or(last);
            let near = typed
                .range(number..)
                .next()
                .or(typed.last_key_value())
                .map_or(0..0, |(_, (head, _))| head.clone());
            let whole = |message: &str| {
                let hint = format!("it reads: {}", text_of(&line.cells).replace(NOTHING, ""));
                (
                    Diagnostic::warning(Cause::Difference, near.clone(), message).hint(hint),
                    Some(place_of(&line.cells)),
                )
            };
            match (line.kind, typed.get(&number)) {
                (Kind::Basic(digits), Some(typed)) => {
                    let found = differences_in(typed, line, doubts, digits, text).into_iter();
                    differences.extend(
                        found.map(|(difference, place)| (difference.in_line(number), place)),
                    );
                    lines_compared += 1;
                }
                (Kind::Basic(_), None) => {
                    let (difference, place) =
                        whole("the picture has this line, and the listing does not");
                    differences.push((difference.in_line(number), place));
                }
                (Kind::Unread, _) => differences.push(whole(
                    "a row of the picture near here could not be read as part of a line",
                )),
                (Kind::Aside | Kind::Other, _) => {}
            }
            seen.extend(line.number().map(|number| (number, ())));
            last = number;
        }
        let mut lines_beyond = 0;
        for (number, (head, _)) in typed.iter().filter(|(number, _)| !seen.contains_key(number)) {
            if seen.range(..number).next().is_some() && seen.range(number..).next().is_some() {
                let difference = Diagnostic::warning(
                    Cause::Difference,
                    head.clone(),
                    "this line was not found in the picture",
                );
                differences.push((difference.in_line(*number), None));
            } else {
                lines_beyond += 1;
            }
        }
        differences.sort_by_key(|(difference, _)| difference.span.start);
        Self { differences, lines_compared, lines_beyond }
    }
}
