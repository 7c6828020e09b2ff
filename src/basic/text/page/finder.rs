//! Goes through a page's rows, puts its lines together, and says what it joined and skipped.

use super::extent::{before_end_mark, rows_of_basic, without_padding};
use super::layout::{Certainty, USUAL_WIDTHS};
use super::line::{Grammar, Piece, TextLine};
use super::prose::{self, Position, Reading};
use super::rows::{Misprint, Row, Style};
use super::seam::Seam;
use super::wrapping::{Verdict, Wrapping};
use crate::basic::program::LAST_LINE_NUMBER;
use crate::basic::source::{Cause, Diagnostic, Diagnostics, Source, Span};
use crate::basic::text::doubts;
use crate::basic::text::progress::Progress;
use crate::basic::text::shape::{self, is_blank};

pub struct Found {
    pub lines: Vec<TextLine>,
    /// Whether the lines are still to be numbered.
    pub uses_labels: bool,
}

struct Finder<'a> {
    source: &'a Source,
    rows: &'a [Row<'a>],
    grammar: &'a mut dyn Grammar,
    diagnostics: &'a mut Diagnostics,
    /// For each row, the next sure line from there on: its row and its number.
    next_sure: Vec<Option<(usize, u32)>>,
    style: &'a Style,
    wrapping: Wrapping<'a>,
    /// From one row of a line to the next.
    step: usize,
    found: Found,
    /// The row after the last line.
    line_end: Option<usize>,
    /// The first and last rows of the prose since the last line.
    skipped: Option<(usize, usize)>,
    /// The numbers of the lines that were wrapped, and where the first of them is.
    joined: Vec<(u32, Span)>,
}

pub fn find_lines(
    source: &Source,
    grammar: &mut dyn Grammar,
    diagnostics: &mut Diagnostics,
) -> Found {
    let text = before_end_mark(source, diagnostics);
    diagnostics.extend(doubts::marked_in(text));
    let rows = without_padding(rows_of_basic(source, text, grammar, diagnostics), text, grammar);
    let mut next_sure = vec![None; rows.len() + 1];
    for (index, row) in rows.iter().enumerate().rev() {
        let own = row.number.filter(|_| row.is_sure).map(|(number, _)| (index, number));
        next_sure[index] = own.or(next_sure[index + 1]);
    }
    let is_double_spaced = rows.windows(2).all(|pair| pair[0].is_empty() || pair[1].is_empty());
    let (step, style) = (1 + usize::from(is_double_spaced), Style::of(&rows));
    let mut finder = Finder {
        source,
        rows: &rows,
        wrapping: Wrapping::of(&rows, step, &style, grammar),
        found: Found { lines: Vec::new(), uses_labels: uses_labels(&rows, grammar) },
        grammar,
        diagnostics,
        next_sure,
        style: &style,
        step,
        line_end: None,
        skipped: None,
        joined: Vec::new(),
    };
    let mut index = 0;
    while index < rows.len() {
        index = finder.read_row(index) + 1;
    }
    finder.report_skipped();
    finder.report_joined();
    finder.found
}

fn uses_labels(rows: &[Row], grammar: &dyn Grammar) -> bool {
    let defines_label = |row: &Row| {
        shape::leading_label(row.content).is_some_and(|(_, rest)| !shape::is_wordy(rest))
    };
    let first = rows.iter().find(|row| !row.is_empty() && !row.content.starts_with('#'));
    let starts_with_statement = first.is_some_and(|row| {
        grammar.starts_statement(row.content)
            && (!shape::is_wordy(row.content) || grammar.is_valid(row.content))
    });
    let is_numbered = |row: &Row| {
        row.is_sure || row.number.is_some_and(|(_, rest)| shape::starts_like_typo(rest))
    };
    grammar.is_zmakebas()
        && (rows.iter().any(defines_label)
            || starts_with_statement && !rows.iter().any(is_numbered))
}

fn doubt(spaces: usize, so_far: &Progress) -> String {
    let text = if so_far.in_string { "string" } else { "comment" };
    let put_back = match spaces {
        0 => "none is".into(),
        1 => "one is".into(),
        _ => format!("{spaces} are"),
    };
    format!("wrapping hides how many spaces the {text} had before this; {put_back} put back")
}

impl<'a> Finder<'a> {
    /// Gives the last row that was used.
    fn read_row(&mut self, index: usize) -> usize {
        let row = &self.rows[index];
        let span = row.span_of_end(row.content);
        if row.is_empty()
            || row.number.is_none() && self.grammar.take_comment(row.content, span.clone())
        {
            return index;
        }
        self.found.uses_labels |= self.grammar.has_no_numbers();
        if self.found.uses_labels {
            return self.read_line(index, row.number);
        }
        let position = self.position(index);
        match prose::read(row, position, self.style, self.grammar) {
            Reading::Line => return self.read_line(index, row.number),
            Reading::Misnumbered(misprint) => {
                if let Some(meant) = self.report_misprint(span.start, misprint, position) {
                    return self.read_line(index, Some((meant, misprint.code)));
                }
            }
            _ if let Some(line) = self.line_after_other_text(row, position) => {
                let message = "a line of BASIC seems to start here, after other text";
                let error = Diagnostic::error(Cause::LineNumber, row.span_of_end(line), message);
                self.diagnostics.push(error.hint("remove what comes before its number"));
            }
            Reading::Unnumbered => {
                let message = "this looks like BASIC, but it has no line number";
                let error = Diagnostic::error(Cause::LineNumber, span, message);
                self.diagnostics.push(error.hint(format!("number it, or {}", self.how_to_join())));
            }
            Reading::Prose => {
                self.skipped = Some((self.skipped.map_or(index, |(first, _)| first), index))
            }
        }
        index
    }

    /// Gives the number that was probably meant.
    fn report_misprint(
        &mut self,
        start: usize,
        misprint: &Misprint,
        position: Position,
    ) -> Option<u32> {
        let is_possible = |&meant: &u32| {
            meant <= LAST_LINE_NUMBER.into() || !self.grammar.is_zmakebas() && position.fits(meant)
        };
        let (written, meant) = (misprint.written, misprint.meant.filter(is_possible));
        let message = format!("`{written}` stands where a line number would, and is not one");
        let error = Diagnostic::error(Cause::LineNumber, start..start + written.len(), message);
        let error = error.hint("a line number has only digits, with no space among them");
        self.diagnostics.push(error.meaning(meant.map(|meant| meant.to_string())));
        meant
    }

    fn how_to_join(&self) -> &'static str {
        match self.grammar.is_zmakebas() {
            true => "end the line before with a backslash to join the two",
            false => "join it to the line before",
        }
    }

    fn position(&self, index: usize) -> Position {
        let (previous, next) =
            (self.found.lines.last().and_then(|line| line.number), self.next_sure[index + 1]);
        let following = self.rows[index + 1..].iter().position(|row| !row.is_empty());
        let leads_in =
            following.is_some_and(|skipped| self.rows[index + 1 + skipped].number.is_some());
        Position {
            previous,
            next: next.map(|(_, number)| number),
            is_beside_listing: if previous.is_some() {
                self.skipped.is_none()
            } else {
                leads_in || next.is_none()
            },
            touches_listing: self.line_end == Some(index)
                || self.rows.get(index + 1).is_some_and(|row| row.is_sure),
            is_heading: previous.is_none()
                && self.skipped.is_none()
                && following.is_some_and(|skipped| skipped > 0),
        }
    }

    /// A heading, a tag or a terminal's colour code may have run into a line.
    fn line_after_other_text(&self, row: &Row<'a>, position: Position) -> Option<&'a str> {
        const LONGEST_LEAD: usize = 80;
        let has_colour_codes = row.content.contains('\x1B');
        let text = Some(row.content).filter(|_| position.touches_listing || has_colour_codes)?;
        let is_gap = |each: char| !each.is_alphanumeric() || has_colour_codes && each == 'm';
        let gaps = text.char_indices().take(LONGEST_LEAD).filter(|&(_, each)| is_gap(each));
        gaps.map(|(at, gap)| text[at + gap.len_utf8()..].trim_start()).find(|rest| {
            shape::leading_number(rest).is_some_and(|(number, code)| {
                position.fits(number)
                    && self.grammar.starts_statement(code)
                    && !shape::is_wordy(code)
            })
        })
    }

    /// `numbered` is the line's number and the rest of its first row. Gives its last row.
    fn read_line(&mut self, first: usize, numbered: Option<(u32, &'a str)>) -> usize {
        self.report_skipped();
        let row = &self.rows[first];
        let (number, mut rest) =
            numbered.map_or((None, row.content), |(number, rest)| (Some(number), rest));
        let start = row.span_of_end(row.content).start;
        let head = start..start + (row.content.len() - rest.len()).max(1);
        let step = rest
            .strip_prefix('+')
            .and_then(shape::leading_number)
            .filter(|_| self.found.uses_labels && number.is_some());
        rest = step.map_or(rest, |(_, rest)| rest).trim_start_matches(is_blank);
        let mut label = None;
        if let Some((name, after)) =
            shape::leading_label(rest).filter(|_| self.grammar.is_zmakebas())
        {
            let start = row.span_of_end(rest).start + 1;
            (label, rest) = (Some(start..start + name.len()), after);
        }
        let (pieces, last) = self.gather_pieces(first, rest, number.unwrap_or(0));
        self.line_end = Some(last + 1);
        self.found.lines.push(TextLine {
            head,
            number,
            step: step.map(|(step, _)| step),
            label,
            pieces,
            drawn: None,
        });
        last
    }

    /// The pieces of the line that starts with `text` in row `first`, and its last row.
    fn gather_pieces(
        &mut self,
        first: usize,
        mut text: &'a str,
        number: u32,
    ) -> (Vec<Piece>, usize) {
        let (mut pieces, mut so_far, mut index) = (Vec::new(), Progress::default(), first);
        loop {
            let span = self.rows[index].span_of_end(text);
            if let Some(kept) = self.before_backslash(first, index, text, number, &so_far) {
                so_far.take_text(kept);
                self.warn_of_split_escape(index, number, &so_far);
                pieces.push(Piece::whole(span.start..span.start + kept.len()));
                index += 1;
                text = self.rows[index].text;
                continue;
            }
            so_far.take_text(text);
            let Some(spaces) = self.spaces_before_rest(first, index, number, &so_far) else {
                pieces.push(Piece::whole(span));
                return (pieces, index);
            };
            pieces.push(Piece { span, spaces_after: spaces });
            so_far.take_text(&" ".repeat(spaces));
            index += self.step;
            text = self.rows[index].content;
        }
    }

    /// The text before a backslash that continues the line. Spaces after it do not count in code.
    fn before_backslash(
        &self,
        first: usize,
        index: usize,
        text: &'a str,
        number: u32,
        so_far: &Progress,
    ) -> Option<&'a str> {
        let trimmed = text.trim_end_matches(is_blank);
        let backslashes = trimmed.len() - trimmed.trim_end_matches('\\').len();
        let before = trimmed
            .strip_suffix('\\')
            .filter(|_| backslashes % 2 == 1 && self.grammar.is_zmakebas())?;
        let mut progress = so_far.clone();
        progress.take_text(before);
        let is_block = trimmed.len() < text.len() && (progress.in_string || progress.in_comment);
        let next = self.rows.get(index + 1)?;
        // Before a new line, it is a blank block graphic whose spaces were trimmed.
        let is_new_line = next.number.is_some_and(|(next_number, code)| {
            next_number > number
                && (next.is_valid
                    || !progress.in_string && (next.is_sure || shape::starts_like_typo(code)))
        });
        let (first, last) = (&self.rows[first], &self.rows[index]);
        let seam = Seam { index, first, last, next, so_far: &progress, next_fits: false };
        (!is_block && !is_new_line && !self.wrapping.splits_escape(&seam)).then_some(before)
    }

    /// A backslash continues a string, even where it may be half of an escape that wrapping has cut.
    fn warn_of_split_escape(&mut self, index: usize, number: u32, so_far: &Progress) {
        let (row, next) = (&self.rows[index], &self.rows[index + 1]);
        if so_far.in_string && USUAL_WIDTHS.contains(&row.width()) && next.indent > row.indent {
            let message =
                "this backslash continues the string, and the next row's indent is part of it";
            let warning =
                Diagnostic::warning(Cause::Joined, row.span.end - 1..row.span.end, message);
            self.diagnostics.push(
                warning.hint("if wrapping has cut an escape in two, join the rows").in_line(number),
            );
        }
    }

    /// The spaces that go between row `index` and the next, if that carries on the line.
    fn spaces_before_rest(
        &mut self,
        first: usize,
        index: usize,
        number: u32,
        so_far: &Progress,
    ) -> Option<usize> {
        let (rows, next_index) = (self.rows, index + self.step);
        let next = rows.get(next_index).filter(|_| !self.found.uses_labels)?;
        let next_fits = next.number.is_some_and(|(own, _)| {
            Position { previous: Some(number), ..self.position(next_index) }.fits(own)
        });
        let seam = Seam { index, first: &rows[first], last: &rows[index], next, so_far, next_fits };
        let span = next.span_of_end(next.content);
        let problem = match self.wrapping.verdict(&seam, rows.get(next_index + 1), self.grammar) {
            Verdict::Apart => return None,
            Verdict::Joined(_, Certainty::Open) => {
                let message = format!(
                    "this is the rest of a string in line {number}, with a space before it or with none"
                );
                Diagnostic::error(Cause::Ambiguous, span, message)
                    .hint(format!("remove any indent, add any space, and {}", self.how_to_join()))
            }
            Verdict::Joined(spaces, certainty) => {
                if certainty == Certainty::Likely {
                    let warning =
                        Diagnostic::warning(Cause::Joined, span.clone(), doubt(spaces, so_far));
                    self.diagnostics.push(warning.in_line(number));
                }
                if self.joined.last().is_none_or(|(last, _)| *last != number) {
                    self.joined.push((number, span));
                }
                return Some(spaces);
            }
            Verdict::RestOrNot => {
                let other = match next.number {
                    Some((own, _)) => format!("line {own}"),
                    None => "a line that has lost its number".into(),
                };
                let message = format!("this could be the rest of line {number}, or {other}");
                Diagnostic::error(Cause::Ambiguous, span, message)
                    .hint(format!("{}, or else number it or remove it", self.how_to_join()))
            }
        };
        self.diagnostics.push(problem);
        // It is taken in, so that it gets no second error.
        Some(1)
    }

    fn report_skipped(&mut self) {
        const SHOWN: usize = 40;
        let Some((first, last)) = self.skipped.take() else { return };
        let text = self.rows[first].content.trim_end();
        let opening: String =
            text.chars().take(SHOWN).chain((text.chars().count() > SHOWN).then_some('…')).collect();
        let [first_line, last_line] =
            [first, last].map(|row| self.source.line_at(self.rows[row].span.start));
        let lines = if first == last {
            format!("line {first_line}")
        } else {
            format!("lines {first_line} to {last_line}")
        };
        let message = format!("skipped {lines} of the text as not BASIC: \"{opening}\"");
        self.diagnostics.push(Diagnostic::note(
            Cause::Skipped,
            self.rows[first].span.clone(),
            message,
        ));
    }

    fn report_joined(&mut self) {
        let Some((_, span)) = self.joined.first() else { return };
        let numbers: Vec<String> =
            self.joined.iter().map(|(number, _)| number.to_string()).collect();
        let lines = if numbers.len() == 1 { "line" } else { "lines" };
        let message = format!("joined the wrapped parts of {lines} {}", numbers.join(", "));
        self.diagnostics.push(Diagnostic::note(Cause::Joined, span.clone(), message));
    }
}
