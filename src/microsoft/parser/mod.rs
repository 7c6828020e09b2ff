//! Reads a Microsoft listing.
//!
//! The first interpreters find a keyword anywhere, so `FORI=1TO9` works and `SCORE` does not. Later
//! ones allow such names. A word is taken for a name only where its line makes no sense otherwise.

mod expression;
mod input_output;
mod numbers;
mod scanner;
mod statement;

use super::analysis::merge_aliases;
use super::edition::{Choice, Signs};
use super::tree::{Action, Line};
use crate::basic::Edition;
use crate::basic::source::{Cause, Diagnostic, Diagnostics, Source, Span};
use crate::basic::text::page::{Grammar, find_lines, joined};
use scanner::{Parser, Vocabulary};
use std::collections::{BTreeMap, HashSet};

/// Microsoft's own limits are 255 characters and line 65529.
const LONGEST_LINE: usize = 1000;
const LAST_LINE_NUMBER: u32 = 65_529;
/// No listing that is longer can fit in 48K, whatever it holds.
const MOST_CODE: usize = 150_000;
const NAMES_TRIED: usize = 24;

/// A line's text after its number.
struct Text {
    span: Span,
    code: String,
    /// The place in the source of each byte of `code`, and of its end.
    places: Vec<usize>,
}

struct Microsoft;

impl Grammar for Microsoft {
    fn is_valid(&self, code: &str) -> bool {
        if code.len() > LONGEST_LINE {
            return false;
        }
        let (places, mut vocabulary) = (vec![0; code.len() + 1], Vocabulary::default());
        learn_names(code, &places, &mut vocabulary);
        let mut parser = Parser::new(code, &places, &mut vocabulary);
        parser.line().is_ok() || parser.is_hopeless
    }

    fn starts_statement(&self, code: &str) -> bool {
        let code = code.trim_start();
        let name_end = code.find(|each: char| !scanner::is_in_word(each) && !"$%".contains(each));
        let is_assignment =
            name_end.is_some_and(|end| end > 0 && code[end..].trim_start().starts_with('='));
        is_assignment || code.starts_with('?') || scanner::starts_with_statement(code)
    }

    fn take_comment(&mut self, row: &str, _: Span) -> bool {
        row.starts_with(['#', '\''])
            || row.get(..3).is_some_and(|word| word.eq_ignore_ascii_case("REM"))
    }
}

pub(super) fn parse(
    source: &Source,
    edition: Option<Edition>,
    diagnostics: &mut Diagnostics,
) -> (Vec<Line>, Choice) {
    let texts = numbered_texts(source, diagnostics);
    let mut vocabulary = Vocabulary::default();
    for text in texts.values() {
        learn_names(&text.code, &text.places, &mut vocabulary);
    }
    let lines = parse_lines(&texts, &mut vocabulary, diagnostics);
    vocabulary.signs.add_style(&lines);
    let choice = vocabulary.signs.choose(edition);
    if diagnostics.error_count() > 0 || choice.edition == Edition::Late {
        return (lines, choice);
    }
    vocabulary.aliases = merge_aliases(&lines, edition.is_some(), diagnostics);
    if vocabulary.aliases.is_empty() {
        (lines, choice)
    } else {
        (parse_lines(&texts, &mut vocabulary, diagnostics), choice)
    }
}

/// DEFINT and DEFSTR count from when they run, which may be in a subroutine at the end. So the lines
/// are read in the order in which the program's plain jumps reach them, and then the rest.
fn parse_lines(
    texts: &BTreeMap<u32, Text>,
    vocabulary: &mut Vocabulary,
    diagnostics: &mut Diagnostics,
) -> Vec<Line> {
    (vocabulary.default_types, vocabulary.signs) = (BTreeMap::new(), Signs::default());
    let (mut lines, mut seen) = (Vec::new(), HashSet::new());
    let mut pending: Vec<u32> = texts.keys().rev().copied().collect();
    while let Some(number) = pending.pop() {
        let text = texts.get(&number).filter(|_| seen.insert(number));
        let Some(Text { span, code, places }) = text else { continue };
        let statements = Parser::new(code, places, vocabulary).line().unwrap_or_else(|error| {
            diagnostics.push(error.in_line(number));
            Vec::new()
        });
        if !statements.iter().any(|statement| statement.action.leaves()) {
            pending.extend(texts.range(number + 1..).next().map(|(next, _)| next));
        }
        let jumps =
            statements.iter().rev().filter(|each| matches!(each.action, Action::Jump { .. }));
        pending.extend(jumps.flat_map(|jump| jump.action.jump_targets()));
        lines.push(Line { number, span: span.clone(), statements });
    }
    lines.sort_by_key(|line| line.number);
    lines
}

/// By their numbers. As when they are typed, the later of two with one number wins.
fn numbered_texts(source: &Source, diagnostics: &mut Diagnostics) -> BTreeMap<u32, Text> {
    let (mut texts, mut size) = (BTreeMap::new(), 0);
    for line in find_lines(source, &mut Microsoft, diagnostics).lines {
        let (code, mut places) = joined(source.text(), &line.pieces);
        let span =
            line.head.start..line.pieces.last().map_or(line.head.end, |piece| piece.span.end);
        let number = line.number.unwrap_or_default();
        places.push(span.end);
        size += code.len();
        if code.len() > LONGEST_LINE {
            let message =
                format!("this line is longer than the limit of {LONGEST_LINE} characters");
            diagnostics.push(Diagnostic::error(Cause::TooBig, span, message));
        } else if size > MOST_CODE {
            let error = Diagnostic::error(
                Cause::TooBig,
                span,
                "the program is far too big for a 48K Spectrum",
            );
            diagnostics.push(error.hint("it would fill the memory several times before this line"));
            return BTreeMap::new();
        } else if number > LAST_LINE_NUMBER {
            diagnostics.push(Diagnostic::error(
                Cause::LineNumber,
                span,
                format!("line numbers go up to {LAST_LINE_NUMBER}"),
            ));
        } else if texts.insert(number, Text { span: span.clone(), code, places }).is_some() {
            let message = "this replaces the earlier line with the same number";
            diagnostics.push(Diagnostic::warning(Cause::LineNumber, span, message).in_line(number));
        }
    }
    if texts.is_empty() && diagnostics.error_count() == 0 {
        let error =
            Diagnostic::error(Cause::LineNumber, 0..0, "there are no numbered lines in this text");
        diagnostics.push(error.hint("each line of Microsoft BASIC starts with its number"));
    }
    texts
}

/// Tries the words at a line's error as names, and keeps each that gets the parser further.
fn learn_names(text: &str, places: &[usize], vocabulary: &mut Vocabulary) {
    let reach = |vocabulary: &mut Vocabulary| {
        let mut parser = Parser::new(text, places, vocabulary);
        parser.line().err().filter(|_| !parser.is_hopeless).map(|_| parser.at)
    };
    for _ in 0..NAMES_TRIED {
        let Some(stuck) = reach(vocabulary) else { return };
        let helps = |word: &String| {
            let is_new = vocabulary.long_names.insert(word.clone());
            let is_better = is_new && reach(vocabulary).is_none_or(|now| now > stuck);
            if is_new && !is_better {
                vocabulary.long_names.remove(word);
            }
            is_better
        };
        if !scanner::words_before(text, stuck).iter().any(helps) {
            return;
        }
    }
}
