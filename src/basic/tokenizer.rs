//! The steps from a listing's text to its stored program.

use super::assembly::TypedLine;
use super::diagnostic::{Diagnostic, Diagnostics, Span};
use super::judge::{Judge, Rejection};
use super::listing::Listing;
use super::parser::{Parsed, Problem, parse_line};
use super::program::{LAST_LINE_NUMBER, LINE_NUMBER_END, LINE_OVERHEAD, Program, stored_line};
use super::text::{
    self, Content, Directives, Labels, Notation, NumberedLine, Source, Unit, span_of,
};
use super::workspace::PROGRAM_ROOM;
use super::{foreign, lints, val, variables};
use crate::formats::tap::LONGEST_BLOCK;
use crate::spectrum::rom::report_message;
use std::collections::BTreeMap;

/// More would only repeat the same trouble.
const MESSAGES_A_LINE: usize = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Numbers {
    /// As the ROM's editor stores them, with .5 one bit low
    #[default]
    Rom,
    /// Correctly rounded, as zmakebas stores them
    Exact,
}

/// How lines are numbered in a listing with labels.
#[derive(Clone, Copy, Debug)]
pub struct Numbering {
    pub first: u16,
    pub step: u16,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// `None` works it out from the text.
    pub notation: Option<Notation>,
    pub numbers: Numbers,
    /// Keep lines that the ROM's editor would refuse.
    pub no_check: bool,
    /// Take the lines to have no numbers, even if no label shows that.
    pub labels: bool,
    pub first_line: Option<u16>,
    pub line_step: Option<u16>,
}

pub struct Tokenized {
    /// `None` if there are errors.
    pub listing: Option<Listing>,
    pub diagnostics: Diagnostics,
}

pub(super) struct ParsedLine {
    pub number: u32,
    pub units: Vec<Unit>,
    pub parsed: Parsed,
    head: Span,
    /// Stored as they are, in place of a line.
    bytes: Option<Vec<u8>>,
    /// Whether a character or an escape has been refused already.
    is_misspelt: bool,
}

impl ParsedLine {
    pub fn of(parsed: Parsed, units: Vec<Unit>) -> Self {
        Self { number: 0, units, parsed, head: 0..0, bytes: None, is_misspelt: false }
    }
}

struct Tokenizer<'a> {
    source: &'a Source,
    options: Options,
    directives: Directives,
    diagnostics: Diagnostics,
}

pub fn tokenize(source: &Source, options: Options) -> Tokenized {
    let (listing, diagnostics) = tokenize_regardless(source, options);
    Tokenized { listing: (diagnostics.error_count() == 0).then_some(listing), diagnostics }
}

/// With the best that could be made of any lines that have errors.
pub(super) fn tokenize_regardless(source: &Source, mut options: Options) -> (Listing, Diagnostics) {
    let mut diagnostics = Diagnostics::default();
    let layout = text::lay_out(source, options.labels, &mut diagnostics);
    let directives = layout.directives;
    options.no_check |= directives.no_check;
    if directives.exact_numbers {
        options.numbers = Numbers::Exact;
    }
    let pieces = layout.lines.iter().filter_map(|line| {
        if let Content::Basic(pieces) = &line.content { Some(pieces) } else { None }
    });
    let spans = || pieces.clone().flatten().map(|piece| &piece.span);
    let notation = options.notation.unwrap_or_else(|| {
        text::detect_notation(source.text(), spans(), directives.has_basin_header, &mut diagnostics)
    });
    let numbering = layout.uses_labels.then(|| Numbering {
        first: options.first_line.unwrap_or(10),
        step: options.line_step.unwrap_or(if notation == Notation::Basin { 10 } else { 2 }),
    });
    let (lines, labels) =
        text::number_lines(source.text(), layout.lines, numbering, &mut diagnostics);
    if lines.is_empty() && diagnostics.error_count() == 0 {
        let error = Diagnostic::error(0..0, "there are no lines of BASIC in this text");
        diagnostics
            .push(error.hint("a line is a number and a statement, such as 10 PRINT \"hello\""));
    }
    let mut tokenizer = Tokenizer { source, options, directives, diagnostics };
    (tokenizer.listing(lines, labels, notation), tokenizer.diagnostics)
}

impl Tokenizer<'_> {
    fn listing(&mut self, lines: Vec<NumberedLine>, labels: Labels, notation: Notation) -> Listing {
        let mut variables = variables::from_basin(
            self.source.text(),
            &self.directives.basin_variables,
            &mut self.diagnostics,
        );
        variables.extend(&self.directives.variable_bytes);
        let saved = variables::names_in(&variables);
        let lines = lines.into_iter().map(|line| self.read(line, &labels, notation)).collect();
        let mut lines = self.put_in_order(lines);

        // The first pass finds the names that the second tells from keywords.
        let mut names = saved.clone();
        for is_complete in [false, true] {
            let mut known = std::mem::replace(&mut names, saved.clone());
            known.is_complete = is_complete;
            for line in &mut lines {
                line.parsed = parse_line(&line.units, &known, notation);
                names.learn(&line.parsed, &line.units);
            }
        }
        names.is_complete = true;
        let evaluated = val::find(&lines, &names);
        let typed_line = |(index, line): (usize, &ParsedLine)| {
            TypedLine::new(
                &line.units,
                &line.parsed.marks,
                evaluated.keywords.get(&index).map_or(&[], Vec::as_slice),
            )
        };
        let typed: Vec<TypedLine> = lines.iter().enumerate().map(typed_line).collect();
        let size = self.measure(&lines, &typed, variables.len());
        let stored = if size <= self.room().0 {
            self.store(&lines, &typed)
        } else {
            lines.iter().for_each(|line| self.explain(line, None));
            Vec::new()
        };
        if self.diagnostics.error_count() == 0 && !self.options.no_check {
            self.diagnostics.extend(lints::warnings(&lines, &saved));
        }
        let statements = |line: &ParsedLine| {
            line.parsed
                .statements
                .iter()
                .map(|statement| span_of(&line.units, statement.range.clone()))
                .collect()
        };
        let letters = || {
            lines
                .iter()
                .flat_map(|line| &line.units)
                .filter(|unit| !unit.escaped && unit.byte.is_ascii_alphabetic())
        };
        Listing {
            program: Program { lines: stored, variables, autostart: self.directives.autostart },
            source: self.source.clone(),
            is_in_capitals: letters().all(|unit| unit.byte.is_ascii_uppercase()),
            statements: lines.iter().map(|line| (line.number as u16, statements(line))).collect(),
            size,
            labels,
            names,
            evaluated_inputs: evaluated.inputs,
        }
    }

    fn read(
        &mut self,
        NumberedLine { number, head, content }: NumberedLine,
        labels: &Labels,
        notation: Notation,
    ) -> ParsedLine {
        let mut problems = Vec::new();
        let (units, bytes) = match content {
            Content::Bytes(bytes) => (Vec::new(), Some(bytes)),
            Content::Basic(pieces) => {
                let units = text::units(self.source.text(), &pieces, notation, &mut problems);
                (labels.substitute(units, notation, &mut problems), None)
            }
        };
        let highest = if self.options.no_check { LINE_NUMBER_END - 1 } else { LAST_LINE_NUMBER };
        if number > highest.into() && bytes.is_none() {
            let error = Diagnostic::error(head.clone(), format!("line numbers go up to {highest}"));
            problems.insert(
                0,
                error.hint(
                    "renumber the program; --dialect microsoft does that for a Microsoft listing",
                ),
            );
        }
        let errors_before = self.diagnostics.error_count();
        problems.sort_by_key(|problem| problem.severity != super::Severity::Error);
        self.diagnostics.extend(
            problems.into_iter().take(MESSAGES_A_LINE).map(|problem| problem.in_line(number)),
        );
        let is_misspelt = self.diagnostics.error_count() > errors_before;
        ParsedLine { number, units, parsed: Parsed::default(), head, bytes, is_misspelt }
    }

    /// As on a real machine, a line replaces an earlier one that has its number.
    fn put_in_order(&mut self, lines: Vec<ParsedLine>) -> Vec<ParsedLine> {
        if self.directives.keep_order || lines.iter().any(|line| line.bytes.is_some()) {
            return lines;
        }
        let mut ordered = BTreeMap::new();
        let mut previous = None;
        for line in lines {
            let (number, head) = (line.number, line.head.clone());
            let warning = match ordered.insert(number, line) {
                Some(earlier) => {
                    let message = format!(
                        "this replaces the line with the same number, on line {} of the text",
                        self.source.line_at(earlier.head.start)
                    );
                    Some(
                        Diagnostic::warning(head, message)
                            .hint("the later one wins, as it does when typed"),
                    )
                }
                None => previous.filter(|&previous| previous > number).map(|previous| {
                    Diagnostic::warning(
                        head,
                        format!("this comes after line {previous}, and is moved to its place"),
                    )
                }),
            };
            self.diagnostics.extend(warning.map(|warning| warning.in_line(number)));
            previous = Some(number);
        }
        ordered.into_values().collect()
    }

    fn room(&self) -> (usize, &'static str) {
        if self.options.no_check {
            (LONGEST_BLOCK - 2, "a tape file")
        } else {
            (PROGRAM_ROOM, "a 48K Spectrum")
        }
    }

    /// The program's size. The line at which it outgrows the machine is reported.
    fn measure(&mut self, lines: &[ParsedLine], typed: &[TypedLine], variables: usize) -> usize {
        let (room, holder) = self.room();
        let size = |(line, typed): (&ParsedLine, &TypedLine)| {
            line.bytes.as_ref().map_or(LINE_OVERHEAD + typed.stored_length(), Vec::len)
        };
        let mut total = variables;
        let totals: Vec<usize> = lines
            .iter()
            .zip(typed)
            .map(size)
            .map(|size| {
                total += size;
                total
            })
            .collect();
        if total > room {
            let first = lines.get(totals.partition_point(|&total| total <= room));
            let message = format!(
                "the program is {} bytes too big: it takes {total}, and {holder} has room for {room}",
                total - room
            );
            let error = Diagnostic::error(first.map_or(0..0, |line| line.head.clone()), message);
            self.diagnostics.push(error.hint("memory runs out at this line; REMs take room, and each number takes six hidden bytes"));
        }
        total
    }

    fn store(&mut self, lines: &[ParsedLine], typed: &[TypedLine]) -> Vec<u8> {
        let mut judge = Judge::new();
        let mut stored = Vec::new();
        for (line, typed) in lines.iter().zip(typed) {
            if let Some(bytes) = &line.bytes {
                stored.extend(bytes);
                continue;
            }
            let doubts = line.parsed.doubts.iter().take(MESSAGES_A_LINE);
            self.diagnostics
                .extend(doubts.map(|doubt| described(line, doubt, super::Severity::Warning)));
            let verdict = if line.parsed.is_too_deep {
                Err(None)
            } else {
                judge.check(&typed.bytes).map_err(Some)
            };
            let insertions = verdict.unwrap_or_else(|rejection| {
                self.explain(line, rejection.map(|rejection| refusal(line, typed, &rejection)));
                typed.unchecked_insertions(&mut judge)
            });
            stored.extend(stored_line(
                line.number as u16,
                &typed.stored(&insertions, self.options.numbers),
            ));
        }
        stored
    }

    /// The parser's account of a refused line, or else the ROM's own.
    fn explain(&mut self, line: &ParsedLine, refusal: Option<Diagnostic>) {
        if self.options.no_check {
            return;
        }
        let is_same_trouble = |problem: &&Problem| {
            line.is_misspelt && line.units.get(problem.range.start).is_some_and(|unit| unit.escaped)
        };
        for problem in line
            .parsed
            .problems
            .iter()
            .filter(|problem| !is_same_trouble(problem))
            .take(MESSAGES_A_LINE)
        {
            let mut error = described(line, problem, super::Severity::Error);
            error.hints.extend(
                foreign::dialect_hint(&line.units[problem.statement..], &problem.message)
                    .map(String::from),
            );
            self.diagnostics.push(error);
        }
        self.diagnostics.extend(refusal.filter(|_| line.parsed.problems.is_empty()));
    }
}

fn described(line: &ParsedLine, problem: &Problem, severity: super::Severity) -> Diagnostic {
    let diagnostic =
        Diagnostic::new(severity, span_of(&line.units, problem.range.clone()), &problem.message);
    Diagnostic { hints: problem.hint.iter().cloned().collect(), ..diagnostic.in_line(line.number) }
}

fn refusal(line: &ParsedLine, typed: &TypedLine, rejection: &Rejection) -> Diagnostic {
    const NUMBER_TOO_BIG: u8 = 6;
    let unit = typed.origin(rejection.position).unwrap_or(line.units.len());
    let report = report_message(rejection.report).unwrap_or_default();
    let hint = match rejection.report {
        NUMBER_TOO_BIG => "numbers go up to about 1.7E38, and BIN has at most 16 digits",
        _ => "--no-check keeps such a line as it is",
    };
    let error = Diagnostic::error(
        span_of(&line.units, unit..unit + 1),
        format!("the Spectrum refuses this line here: {report}"),
    );
    error.hint(hint).in_line(line.number)
}
