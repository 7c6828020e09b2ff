//! The steps from a listing's text to its stored program.

use super::basin_variables::from_basin;
use super::edit_line::EditLine;
use super::judge::Judge;
use super::listing::{Listing, Tokenized};
use super::options::{Numbers, Options};
use super::refusals::{described, refusal};
use super::sinclair::Sinclair;
use super::trial::strings_given_to_val;
use crate::basic::analysis::val::{self, Evaluated};
use crate::basic::analysis::{Analysis, ParsedLine, dialects, lints};
use crate::basic::parser::{Kind, Mark, Names, Problem, parse_line};
use crate::basic::program::{
    LAST_LINE_NUMBER, LINE_NUMBER_END, LINE_OVERHEAD, Program, stored_line,
};
use crate::basic::source::{Cause, Diagnostic, Diagnostics, Severity, Source};
use crate::basic::text::page::{TextLine, find_lines};
use crate::basic::text::{self, Directives, Labels, Notation, Numbering, Start, span_of};
use crate::basic::workspace::PROGRAM_ROOM;
use crate::formats::block::LONGEST_BLOCK;
use std::collections::BTreeMap;

/// More would only repeat the same trouble.
const MESSAGES_A_LINE: usize = 10;
/// RANDOMIZE, which is stored as one byte.
const LONGEST_KEYWORD: usize = 9;

struct Tokenizer<'a> {
    source: &'a Source,
    options: Options,
    notation: Notation,
    directives: Directives,
    diagnostics: Diagnostics,
    /// Warnings that hold only for a string that is not for VAL.
    changed_strings: Vec<Diagnostic>,
    dialect: dialects::Evidence,
}

pub fn tokenize(source: &Source, options: Options) -> Tokenized {
    let (text, mut diagnostics) = (source.text(), Diagnostics::default());
    let mut dialect = Sinclair { options, directives: Directives::default() };
    let mut found = find_lines(source, &mut dialect, &mut diagnostics);
    let Sinclair { mut options, mut directives } = dialect;
    diagnostics.extend(std::mem::take(&mut directives.problems));
    options.no_check |= directives.no_check;
    if directives.exact_numbers {
        options.numbers = Numbers::Exact;
    }
    let spans = found.lines.iter().flat_map(|line| &line.pieces).map(|piece| &piece.span);
    let notation =
        options.notation.or(text::declared(source, &mut diagnostics)).unwrap_or_else(|| {
            text::detect_notation(text, spans, directives.has_basin_header, &mut diagnostics)
        });
    for drawing in &directives.drawings {
        drawing
            .line(found.uses_labels)
            .map_or_else(|error| diagnostics.push(*error), |line| found.lines.push(line));
    }
    found.lines.sort_by_key(|line| line.head.start);
    let numbering = found.uses_labels.then(|| Numbering {
        first: options.first_line.unwrap_or(10),
        step: options.line_step.unwrap_or(if notation == Notation::Basin { 10 } else { 2 }),
    });
    let (lines, labels) =
        text::number_lines(text, found.lines, numbering, &directives, &mut diagnostics);
    if lines.is_empty() && directives.program_bytes.is_empty() && diagnostics.error_count() == 0 {
        let error =
            Diagnostic::error(Cause::LineNumber, 0..0, "there are no lines of BASIC in this text");
        diagnostics
            .push(error.hint("a line is a number and a statement, such as 10 PRINT \"hello\""));
    }
    let mut tokenizer = Tokenizer {
        source,
        options,
        notation,
        directives,
        diagnostics,
        changed_strings: Vec::new(),
        dialect: dialects::Evidence::default(),
    };
    let listing = tokenizer.listing(lines, labels);
    Tokenized { listing, diagnostics: tokenizer.diagnostics }
}

/// No program is stored in fewer bytes than this, whatever its words turn out to be.
fn least_size(lines: &[ParsedLine]) -> usize {
    let bytes = || lines.iter().flat_map(|line| &line.units).map(|unit| unit.byte);
    let letters = bytes().filter(u8::is_ascii_alphabetic).count();
    let others =
        bytes().filter(|byte| !byte.is_ascii_alphabetic() && !b" $#=>".contains(byte)).count();
    lines.len() * LINE_OVERHEAD + others + letters / LONGEST_KEYWORD
}

impl Tokenizer<'_> {
    fn listing(&mut self, lines: Vec<(u32, TextLine)>, labels: Labels) -> Listing {
        let mut variables =
            from_basin(self.source.text(), &self.directives.basin_variables, &mut self.diagnostics);
        variables.extend(&self.directives.variable_bytes);
        let mut saved = Names::of_variables(&variables);
        saved.is_timex = self.options.is_timex;
        let lines: Vec<ParsedLine> =
            lines.into_iter().map(|(number, line)| self.read(number, line, &labels)).collect();
        let autostart = self.autostart(&lines, &labels);
        let mut lines = self.put_in_order(lines);
        let size = least_size(&lines);
        if size > 2 * LONGEST_BLOCK {
            let (room, holder) = self.room();
            let message = format!(
                "the program is far too big: it takes over {size} bytes, and {holder} has room for {room}"
            );
            self.diagnostics.push(Diagnostic::error(Cause::TooBig, lines[0].head.clone(), message));
            return Listing { size, ..Listing::empty(self.source) };
        }
        let names = self.parse(&mut lines, &saved);
        self.dialect = dialects::Evidence::of(&lines, self.options.is_timex);
        let mut evaluated = val::find(&lines, &names);
        self.warn_of_changed_strings(&lines, &evaluated);
        let mut program = Program { lines: Vec::new(), variables, autostart };
        let mut size = self.store(&lines, &evaluated, &mut program);
        if self.diagnostics.error_count() == 0
            && keep_letters_of_unevaluated_data(&mut evaluated, &program)
        {
            // Anything that there was to say has been said.
            let said = std::mem::take(&mut self.diagnostics);
            size = self.store(&lines, &evaluated, &mut program);
            if self.diagnostics.error_count() == 0 {
                self.diagnostics = said;
            }
        }
        let statements = |line: &ParsedLine| {
            line.parsed
                .statements
                .iter()
                .map(|statement| span_of(&line.units, statement.range.clone()))
                .collect()
        };
        let listing = Listing {
            program,
            unconverted: None,
            source: self.source.clone(),
            dialect: Default::default(),
            conversion: Default::default(),
            name: self.directives.name.take(),
            first_line_for_128k: lines
                .iter()
                .find(|line| line.parsed.is_128_basic)
                .map(|line| line.number as u16),
            machine: Default::default(),
            statements: lines.iter().map(|line| (line.number as u16, statements(line))).collect(),
            size,
            evaluated_inputs: evaluated.inputs,
            analysis: Analysis {
                lines,
                names,
                labels,
                saved,
                evaluated: evaluated.strings,
                autostart,
                start: self.directives.start.take(),
            },
        };
        if self.diagnostics.error_count() == 0 && !self.options.no_check {
            self.diagnostics.extend(lints::warnings(&listing.analysis, self.source.text()));
        }
        listing
    }

    fn read(&mut self, number: u32, line: TextLine, labels: &Labels) -> ParsedLine {
        let mut problems = Vec::new();
        let units = line.drawn.unwrap_or_else(|| {
            text::units(self.source.text(), &line.pieces, self.notation, &mut problems)
        });
        let units = labels.substitute(units, self.notation, &mut problems);
        let highest = if self.options.no_check { LINE_NUMBER_END - 1 } else { LAST_LINE_NUMBER };
        if number > highest.into() {
            let error = Diagnostic::error(
                Cause::LineNumber,
                line.head.clone(),
                format!("line numbers go up to {highest}"),
            );
            problems.insert(
                0,
                error.hint(
                    "renumber the program; --dialect microsoft does that for a Microsoft listing",
                ),
            );
        }
        let is_misspelt = problems.iter().any(|problem| problem.severity == Severity::Error);
        problems.sort_by_key(|problem| problem.severity != Severity::Error);
        for problem in problems.into_iter().take(MESSAGES_A_LINE) {
            match problem.cause {
                Cause::ChangedString => self.changed_strings.push(problem.in_line(number)),
                _ => self.diagnostics.push(problem.in_line(number)),
            }
        }
        ParsedLine { number, head: line.head, units, is_misspelt, ..ParsedLine::default() }
    }

    /// `lines` are in the order of the text.
    fn autostart(&mut self, lines: &[ParsedLine], labels: &Labels) -> Option<u16> {
        let (number, span, problem) = match self.directives.start.clone()? {
            Start::Line(number, _) => return Some(number),
            Start::Label(span) => {
                (labels.line_of(&self.source.text()[span.clone()]), span, "no line has this label")
            }
            Start::After(place) => {
                let next = lines.iter().find(|line| line.head.start > place);
                (
                    next.map(|line| line.number),
                    place..place,
                    "no line follows, for the program to start at",
                )
            }
        };
        if number.is_none() {
            self.diagnostics.push(Diagnostic::error(Cause::Directive, span, problem));
        }
        number?.try_into().ok()
    }

    /// The first pass finds the names that the second tells from keywords.
    fn parse(&self, lines: &mut [ParsedLine], saved: &Names) -> Names {
        let mut names = saved.clone();
        for is_complete in [false, true] {
            let mut known = std::mem::replace(&mut names, saved.clone());
            known.is_complete = is_complete;
            for line in lines.iter_mut() {
                line.parsed = parse_line(&line.units, &known, self.notation);
                names.learn(&line.parsed, &line.units);
            }
        }
        names.is_complete = true;
        names
    }

    fn warn_of_changed_strings(&mut self, lines: &[ParsedLine], evaluated: &Evaluated) {
        let span = |&(line, mark): &val::Literal| {
            span_of(&lines[line].units, lines[line].parsed.marks[mark].range.clone())
        };
        let ends: BTreeMap<usize, usize> =
            evaluated.strings.iter().map(span).map(|span| (span.start, span.end)).collect();
        let is_for_val =
            |at: usize| ends.range(..=at).next_back().is_some_and(|(_, &end)| at < end);
        self.diagnostics.extend(
            self.changed_strings.drain(..).filter(|warning| !is_for_val(warning.span.start)),
        );
    }

    /// As on a real machine, a line replaces an earlier one that has its number.
    fn put_in_order(&mut self, mut lines: Vec<ParsedLine>) -> Vec<ParsedLine> {
        if self.directives.keep_order || !self.directives.program_bytes.is_empty() {
            let as_line =
                |(head, bytes)| ParsedLine { head, bytes: Some(bytes), ..ParsedLine::default() };
            lines.extend(self.directives.program_bytes.drain(..).map(as_line));
            lines.sort_by_key(|line| line.head.start);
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
                        Diagnostic::warning(Cause::LineNumber, head, message)
                            .hint("the later one wins, as it does when typed"),
                    )
                }
                None => previous.filter(|&previous| previous > number).map(|previous| {
                    Diagnostic::warning(
                        Cause::LineNumber,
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
    fn measure(&mut self, lines: &[ParsedLine], typed: &[EditLine], variables: usize) -> usize {
        let (room, holder) = self.room();
        let size = |(line, typed): (&ParsedLine, &EditLine)| {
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
            let error = Diagnostic::error(
                Cause::TooBig,
                first.map_or(0..0, |line| line.head.clone()),
                message,
            );
            self.diagnostics.push(error.hint("memory runs out at this line; REMs take room, and each number takes six hidden bytes"));
        }
        total
    }

    /// Fills in the program's lines if they fit, and gives its size.
    fn store(
        &mut self,
        lines: &[ParsedLine],
        evaluated: &Evaluated,
        program: &mut Program,
    ) -> usize {
        let edit_line = |(index, line): (usize, &ParsedLine)| {
            EditLine::new(&line.units, &line.parsed.marks, &evaluated.keywords_in_line(index))
        };
        let typed: Vec<EditLine> = lines.iter().enumerate().map(edit_line).collect();
        let size = self.measure(lines, &typed, program.variables.len());
        if size <= self.room().0 {
            program.lines = self.checked(lines, &typed);
        } else {
            lines.iter().for_each(|line| self.explain(line, None));
        }
        size
    }

    /// The lines as the ROM stores them, once it has checked each.
    fn checked(&mut self, lines: &[ParsedLine], typed: &[EditLine]) -> Vec<u8> {
        let mut judge = Judge::new();
        let mut stored = Vec::new();
        for (line, typed) in lines.iter().zip(typed) {
            if let Some(bytes) = &line.bytes {
                stored.extend(bytes);
                continue;
            }
            let doubts = line.parsed.doubts.iter().take(MESSAGES_A_LINE);
            self.diagnostics.extend(doubts.map(|doubt| described(line, doubt, Severity::Warning)));
            let verdict = if line.parsed.is_too_deep
                || typed.is_timex() && !line.parsed.problems.is_empty()
            {
                Err(None)
            } else {
                judge.check(&typed.for_spectrum(), line.parsed.is_128_basic).map_err(Some)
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
            let mut error = described(line, problem, Severity::Error);
            error.hints.extend(self.dialect.hint(line, problem).map(String::from));
            self.diagnostics.push(error);
        }
        self.diagnostics.extend(refusal.filter(|_| line.parsed.problems.is_empty()));
    }
}

/// Words in DATA keep their letters if a trial shows that VAL never gets them. Says whether any do.
fn keep_letters_of_unevaluated_data(evaluated: &mut Evaluated, program: &Program) -> bool {
    if evaluated.data.is_empty() {
        return false;
    }
    let Some(strings) = strings_given_to_val(program) else { return false };
    let count = evaluated.keywords.len();
    for literal in &evaluated.data {
        let is_in = |string: &Vec<u8>, mark: &Mark| matches!(mark.kind, Kind::Keyword(keyword) if string.contains(&keyword.code()));
        if !strings
            .iter()
            .any(|string| evaluated.keywords[literal].iter().all(|mark| is_in(string, mark)))
        {
            evaluated.keywords.remove(literal);
        }
    }
    evaluated.keywords.len() < count
}
