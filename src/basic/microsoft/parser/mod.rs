//! Reads a Microsoft listing.
//!
//! The first interpreters find a keyword anywhere, so `FORI=1TO9` works and `SCORE` does not. Later
//! ones allow such names. A word is taken for a name only where its line makes no sense otherwise.

mod expression;
mod scanner;
mod statement;

use super::analysis::merge_aliases;
use super::tree::{Action, Line, Name, Statement, Type};
use crate::basic::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::basic::text::Source;
use scanner::Parser;
use std::collections::{BTreeMap, HashMap, HashSet};

/// Microsoft's own limits are 255 characters and line 65529.
const LONGEST_LINE: usize = 1000;
const LAST_LINE_NUMBER: u32 = 65_529;
/// No listing that is longer can fit in 48K, whatever it holds.
const MOST_CODE: usize = 150_000;
const NAMES_TRIED: usize = 24;

/// What a line's reading depends on.
#[derive(Default)]
struct Vocabulary {
    /// Names that have a keyword inside them, in capitals.
    long_names: HashSet<String>,
    /// The type of a name with no suffix, by its first letter, as DEFINT and DEFSTR set it.
    default_types: BTreeMap<u8, Type>,
    aliases: HashMap<Name, Name>,
}

pub(super) fn parse(source: &Source, diagnostics: &mut Diagnostics) -> Vec<Line> {
    let texts = numbered_texts(source, diagnostics);
    let mut vocabulary = Vocabulary::default();
    for (_, start, text) in texts.values() {
        learn_names(text, *start, &mut vocabulary);
    }
    let lines = parse_lines(&texts, &mut vocabulary, diagnostics);
    if diagnostics.error_count() > 0 {
        return lines;
    }
    vocabulary.aliases = merge_aliases(&lines, diagnostics);
    if vocabulary.aliases.is_empty() {
        lines
    } else {
        parse_lines(&texts, &mut vocabulary, diagnostics)
    }
}

fn parse_lines(
    texts: &Texts,
    vocabulary: &mut Vocabulary,
    diagnostics: &mut Diagnostics,
) -> Vec<Line> {
    vocabulary.default_types.clear();
    let mut lines = Vec::new();
    for (&number, (span, start, text)) in texts {
        match Parser::new(text, *start, vocabulary).line() {
            Ok(statements) => lines.push(Line { number, span: span.clone(), statements }),
            Err(error) => diagnostics.push(error.in_line(number)),
        }
    }
    if diagnostics.error_count() > 0 {
        return lines;
    }
    let mut open_loops = Vec::new();
    for line in &mut lines {
        diagnostics.extend(
            name_loops(&mut line.statements, &mut open_loops, false)
                .map(|error| error.in_line(line.number)),
        );
    }
    lines
}

type Texts<'a> = BTreeMap<u32, (std::ops::Range<usize>, usize, &'a str)>;

/// Each line's span, and its text after the number with the place where that starts.
fn numbered_texts<'a>(source: &'a Source, diagnostics: &mut Diagnostics) -> Texts<'a> {
    let (mut texts, mut code) = (Texts::new(), 0);
    let has_number =
        |text: &str| text.trim_start().starts_with(|first: char| first.is_ascii_digit());
    let numbered: Vec<_> =
        source.line_spans().filter(|span| has_number(&source.text()[span.clone()])).collect();
    let (Some(first), Some(last)) = (numbered.first(), numbered.last()) else {
        diagnostics.push(
            Diagnostic::error(0..0, "there are no numbered lines in this text")
                .hint("each line of Microsoft BASIC starts with its number"),
        );
        return texts;
    };
    for span in source.line_spans() {
        let whole = source.text()[span.clone()].trim_start();
        let span = span.end - whole.len()..span.end;
        let rest = whole.trim_start_matches(|digit: char| digit.is_ascii_digit());
        code += rest.len();
        match whole[..whole.len() - rest.len()].parse() {
            _ if whole.is_empty()
                || whole.starts_with(['#', '\''])
                || whole.get(..3).is_some_and(|word| word.eq_ignore_ascii_case("REM")) => {}
            _ if whole.len() > LONGEST_LINE => diagnostics.push(Diagnostic::error(
                span,
                format!("this line is longer than the limit of {LONGEST_LINE} characters"),
            )),
            _ if code > MOST_CODE => {
                diagnostics.push(
                    Diagnostic::error(span, "the program is far too big for a 48K Spectrum")
                        .hint("it would fill the memory several times before this line"),
                );
                return Texts::new();
            }
            Ok(number @ ..=LAST_LINE_NUMBER) => {
                if texts.insert(number, (span.clone(), span.end - rest.len(), rest)).is_some() {
                    diagnostics.push(
                        Diagnostic::warning(
                            span,
                            "this replaces the earlier line with the same number",
                        )
                        .in_line(number),
                    );
                }
            }
            _ if has_number(whole) => diagnostics
                .push(Diagnostic::error(span, format!("line numbers go up to {LAST_LINE_NUMBER}"))),
            _ if span.end < first.start || span.start > last.end && !whole.contains(['=', '"']) => {
                diagnostics.push(Diagnostic::new(
                    Severity::Note,
                    span,
                    "skipped this line, which has no number",
                ));
            }
            _ => diagnostics.push(
                Diagnostic::error(span, "this line has no number")
                    .hint("if it is part of the line before, join the two"),
            ),
        }
    }
    texts
}

/// Tries the words at a line's error as names, and keeps each that gets the parser further.
fn learn_names(text: &str, start: usize, vocabulary: &mut Vocabulary) {
    let reach = |vocabulary: &mut Vocabulary| {
        let mut parser = Parser::new(text, start, vocabulary);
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

/// A bare NEXT closes the innermost loop that is open in the text. One under an IF leaves it open.
fn name_loops(
    statements: &mut [Statement],
    open: &mut Vec<Name>,
    is_conditional: bool,
) -> Option<Diagnostic> {
    let floor = if is_conditional { open.len() } else { 0 };
    for statement in statements {
        match &mut statement.action {
            Action::For { name, .. } => {
                open.retain(|each| each != name);
                open.push(name.clone());
            }
            Action::Next(name) => {
                *name = name.take().or(open.last().cloned());
                if name.is_none() {
                    return Some(
                        Diagnostic::error(statement.span.clone(), "no FOR comes before this NEXT")
                            .hint("name the loop's variable after it"),
                    );
                }
                let closed = open.iter().rposition(|each| Some(each) == name.as_ref());
                open.truncate(closed.unwrap_or(open.len()).max(floor));
            }
            Action::If { then, otherwise, .. } => {
                if let error @ Some(_) =
                    name_loops(then, open, true).or_else(|| name_loops(otherwise, open, true))
                {
                    return error;
                }
            }
            _ => {}
        }
    }
    None
}
