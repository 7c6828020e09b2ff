//! Goes through a page's rows, puts its lines together, and says what it joined and skipped.

use super::fences::{Fence, Language, fences};
use super::line::{Dialect, Piece, TextLine};
use super::rows::{Position, Row, Style, is_numbered_line, is_unnumbered_code};
use super::wrapping::{Seam, Verdict, Wrapping};
use crate::basic::source::{Cause, Diagnostic, Diagnostics, END_OF_TEXT, Source, Span};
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
    dialect: &'a mut dyn Dialect,
    diagnostics: &'a mut Diagnostics,
    /// For each row, the next sure line from there on: its row and its number.
    next_sure: Vec<Option<(usize, u32)>>,
    style: Style,
    wrapping: Wrapping,
    /// From one row of a line to the next.
    gap: usize,
    found: Found,
    /// The first and last rows of the prose since the last line.
    skipped: Option<(usize, usize)>,
    /// The numbers of the lines that were wrapped, and where the first of them is.
    joined: Vec<(u32, Span)>,
}

pub fn find_lines(
    source: &Source,
    dialect: &mut dyn Dialect,
    diagnostics: &mut Diagnostics,
) -> Found {
    let text = before_end_mark(source, diagnostics);
    let rows = rows_of_basic(source, text, dialect, diagnostics);
    let mut next_sure = vec![None; rows.len() + 1];
    for (index, row) in rows.iter().enumerate().rev() {
        let own = row.number.filter(|_| row.is_sure).map(|(number, _)| (index, number));
        next_sure[index] = own.or(next_sure[index + 1]);
    }
    let is_double_spaced = rows.windows(2).all(|pair| pair[0].is_empty() || pair[1].is_empty());
    let (gap, style) = (1 + usize::from(is_double_spaced), Style::of(&rows));
    let mut finder = Finder {
        source,
        rows: &rows,
        wrapping: Wrapping::of(&rows, gap, &style, dialect),
        found: Found { lines: Vec::new(), uses_labels: uses_labels(&rows, dialect) },
        dialect,
        diagnostics,
        next_sure,
        style,
        gap,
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

/// The text up to a Ctrl-Z. One in a string or a comment may be a character that was meant.
fn before_end_mark<'a>(source: &'a Source, diagnostics: &mut Diagnostics) -> &'a str {
    let text = source.text();
    let is_padding = |rest: &str| rest.chars().all(|each| each.is_control() || is_blank(each));
    let Some(at) = text.find(END_OF_TEXT) else { return text };
    let mut progress = Progress::default();
    progress.take_text(&text[source.place(at).line_span.start..at]);
    if is_padding(&text[at..]) {
        return &text[..at];
    } else if progress.in_string || progress.in_comment {
        return text;
    }
    let message = "the text ends at this Ctrl-Z, and what follows is skipped";
    diagnostics.push(Diagnostic::note(Cause::Skipped, at..at + 1, message));
    &text[..at]
}

/// The rows that may be BASIC: in Markdown those in its fences, and otherwise all.
fn rows_of_basic<'a>(
    source: &Source,
    text: &'a str,
    dialect: &dyn Dialect,
    diagnostics: &mut Diagnostics,
) -> Vec<Row<'a>> {
    let row = |span: Span| Row::new(text, span, dialect);
    let spans = source.line_spans().take_while(|span| span.start < text.len());
    let rows = spans.map(|span| row(span.start..span.end.min(text.len())));
    let fences = fences(text);
    let fence_of = |row: &Row| {
        let index = fences.partition_point(|fence| fence.span.end < row.span.end);
        fences.get(index).filter(|fence| fence.span.start < row.span.end)
    };
    let rows: Vec<Row> = rows
        .filter(|row| fence_of(row).is_none_or(|fence| fence.language != Language::Other))
        .collect();
    let is_named = fences.iter().any(|fence| fence.language == Language::Basic);
    let wanted = if is_named { Language::Basic } else { Language::Unnamed };
    let is_outside = |row: &&Row| fence_of(row).is_none_or(|fence| fence.language != wanted);
    let chosen: Vec<&Fence> = fences.iter().filter(|fence| fence.language == wanted).collect();
    let mut lines_outside = rows.iter().filter(is_outside).filter(|row| row.is_valid).peekable();
    if chosen.is_empty() || !is_named && lines_outside.peek().is_some() {
        return rows;
    }
    diagnostics.extend(lines_outside.map(|row| {
        let message =
            "this is valid BASIC, but it is skipped: it is outside the code fences for BASIC";
        Diagnostic::warning(Cause::Skipped, row.span.clone(), message)
    }));
    let message = "this is read as Markdown: only the code fences for BASIC count";
    diagnostics.push(Diagnostic::note(Cause::Skipped, chosen[0].span.clone(), message));
    // Two blank rows end each fence, so that no line runs on into the next.
    let spans = |fence: &&Fence| {
        let end = fence.span.end..fence.span.end;
        fence.rows.clone().into_iter().chain([end.clone(), end])
    };
    chosen.iter().flat_map(spans).map(row).collect()
}

fn uses_labels(rows: &[Row], dialect: &dyn Dialect) -> bool {
    let defines_label = |row: &Row| {
        shape::leading_label(row.content).is_some_and(|(_, rest)| !shape::is_wordy(rest))
    };
    let first = rows.iter().find(|row| !row.is_empty() && !row.content.starts_with('#'));
    let starts_with_statement = first.is_some_and(|row| {
        dialect.starts_statement(row.content)
            && (!shape::is_wordy(row.content) || dialect.is_valid(row.content))
    });
    let is_numbered = |row: &Row| {
        row.is_sure || row.number.is_some_and(|(_, rest)| shape::starts_like_typo(rest))
    };
    dialect.is_zmakebas()
        && (rows.iter().any(defines_label)
            || starts_with_statement && !rows.iter().any(is_numbered))
}

impl<'a> Finder<'a> {
    /// Gives the last row that was used.
    fn read_row(&mut self, index: usize) -> usize {
        let row = &self.rows[index];
        let span = row.span_of_end(row.content);
        if row.is_empty()
            || row.number.is_none() && self.dialect.take_comment(row.content, span.clone())
        {
            return index;
        }
        self.found.uses_labels |= self.dialect.has_no_numbers();
        let position = self.position(index);
        if self.found.uses_labels || is_numbered_line(row, position, self.dialect) {
            self.report_skipped();
            return self.read_line(index);
        } else if row.number.is_none()
            && is_unnumbered_code(row, position, &self.style, self.dialect)
        {
            let error = Diagnostic::error(
                Cause::LineNumber,
                span,
                "this looks like BASIC, but it has no line number",
            );
            self.diagnostics.push(error.hint(format!("number it, or {}", self.how_to_join())));
        } else if let Some(line) = self.line_after_other_text(index) {
            let message = "a line of BASIC seems to start here, after other text";
            let error = Diagnostic::error(Cause::LineNumber, row.span_of_end(line), message);
            self.diagnostics.push(error.hint("remove what comes before its number"));
        } else {
            self.skipped = Some((self.skipped.map_or(index, |(first, _)| first), index));
        }
        index
    }

    fn how_to_join(&self) -> &'static str {
        match self.dialect.is_zmakebas() {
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
            is_heading: previous.is_none()
                && self.skipped.is_none()
                && following.is_some_and(|skipped| skipped > 0),
        }
    }

    /// A heading or a tag may have run into the first line.
    fn line_after_other_text(&self, index: usize) -> Option<&'a str> {
        const LONGEST_LEAD: usize = 80;
        let text = self.rows[index].content;
        let (_, next) = self.next_sure[index].filter(|&(sure, _)| sure == index + 1)?;
        let gaps =
            text.char_indices().take(LONGEST_LEAD).filter(|(_, each)| !each.is_alphanumeric());
        gaps.map(|(at, gap)| text[at + gap.len_utf8()..].trim_start()).find(|rest| {
            shape::leading_number(rest).is_some_and(|(number, code)| {
                number < next && self.dialect.starts_statement(code) && !shape::is_wordy(code)
            })
        })
    }

    fn read_line(&mut self, first: usize) -> usize {
        let row = &self.rows[first];
        let (number, mut rest) =
            row.number.map_or((None, row.content), |(number, rest)| (Some(number), rest));
        let start = row.span_of_end(row.content).start;
        let head = start..start + (row.content.len() - rest.len()).max(1);
        let step = rest
            .strip_prefix('+')
            .and_then(shape::leading_number)
            .filter(|_| self.found.uses_labels && number.is_some());
        rest = step.map_or(rest, |(_, rest)| rest).trim_start_matches(is_blank);
        let mut label = None;
        if let Some((name, after)) =
            shape::leading_label(rest).filter(|_| self.dialect.is_zmakebas())
        {
            let start = row.span_of_end(rest).start + 1;
            (label, rest) = (Some(start..start + name.len()), after);
        }
        let (pieces, last) = self.gather_pieces(first, rest, number.unwrap_or(0));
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
            if let Some(kept) = self.before_backslash(index, text, number, &so_far) {
                so_far.take_text(kept);
                pieces.push(Piece::whole(span.start..span.start + kept.len()));
                index += 1;
                text = self.rows[index].text;
                continue;
            }
            so_far.take_text(text);
            let Some((next, spaces, keeps_indent)) =
                self.wrapped_part(first, index, number, &so_far)
            else {
                pieces.push(Piece::whole(span));
                return (pieces, index);
            };
            pieces.push(Piece { span, spaces_after: spaces });
            so_far.take_text(&" ".repeat(spaces));
            index = next;
            text = if keeps_indent { self.rows[next].text } else { self.rows[next].content };
        }
    }

    /// The text before a backslash that continues the line. Spaces after it do not count in code.
    fn before_backslash(
        &self,
        index: usize,
        text: &'a str,
        number: u32,
        so_far: &Progress,
    ) -> Option<&'a str> {
        let trimmed = text.trim_end_matches(is_blank);
        let backslashes = trimmed.len() - trimmed.trim_end_matches('\\').len();
        let before = trimmed
            .strip_suffix('\\')
            .filter(|_| backslashes % 2 == 1 && self.dialect.is_zmakebas())?;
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
        (!is_block && !is_new_line && !self.wrapping.is_cut_at(&self.rows[index])).then_some(before)
    }

    /// The row that carries on from `index`, the spaces before it, and whether it keeps its indent.
    fn wrapped_part(
        &mut self,
        first: usize,
        index: usize,
        number: u32,
        so_far: &Progress,
    ) -> Option<(usize, usize, bool)> {
        let (rows, next_index) = (self.rows, index + self.gap);
        let next = rows.get(next_index).filter(|_| !self.found.uses_labels)?;
        if next.is_empty() {
            let is_row_of_spaces = so_far.in_string && self.wrapping.is_cut_at(next);
            return is_row_of_spaces.then_some((next_index, 0, true));
        }
        let position = Position { previous: Some(number), ..self.position(next_index) };
        let next_fits = next.number.is_some_and(|(number, _)| position.fits(number));
        let seam = Seam { index, first: &rows[first], last: &rows[index], next, so_far, next_fits };
        let span = next.span_of_end(next.content);
        let problem = match self.wrapping.verdict(&seam, &self.style, self.dialect) {
            Verdict::Apart => return None,
            Verdict::Joined { spaces, keeps_indent, may_have_lost_spaces } => {
                if may_have_lost_spaces {
                    let message = "wrapping has dropped the spaces before this from a string; one is put back";
                    self.diagnostics.push(
                        Diagnostic::warning(Cause::Joined, span.clone(), message).in_line(number),
                    );
                }
                if self.joined.last().is_none_or(|(last, _)| *last != number) {
                    self.joined.push((number, span));
                }
                return Some((next_index, spaces, keeps_indent));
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
            Verdict::SpaceOrNot => {
                let message = format!(
                    "this is the rest of a string in line {number}, with a space before it or with none"
                );
                Diagnostic::error(Cause::Ambiguous, span, message)
                    .hint(format!("add any space, and {}", self.how_to_join()))
            }
        };
        self.diagnostics.push(problem);
        // It is taken in, so that it gets no second error.
        Some((next_index, 1, false))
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
