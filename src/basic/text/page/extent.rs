//! The rows of a text that may be BASIC at all.

use super::fences::{Fence, Language, fences};
use super::line::Grammar;
use super::rows::Row;
use crate::basic::source::{Cause, Diagnostic, Diagnostics, END_OF_TEXT, Source, Span};
use crate::basic::text::progress::Progress;
use crate::basic::text::shape::is_blank;

/// The text up to a Ctrl-Z. One in a string or a comment may be a character that was meant.
pub(super) fn before_end_mark<'a>(source: &'a Source, diagnostics: &mut Diagnostics) -> &'a str {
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
pub(super) fn rows_of_basic<'a>(
    source: &Source,
    text: &'a str,
    grammar: &dyn Grammar,
    diagnostics: &mut Diagnostics,
) -> Vec<Row<'a>> {
    let row = |span: Span| Row::new(text, span, grammar);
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

/// Where every row ends with spaces they are padding, and must not get into a wrapped string.
pub(super) fn without_padding<'a>(
    rows: Vec<Row<'a>>,
    text: &'a str,
    grammar: &dyn Grammar,
) -> Vec<Row<'a>> {
    let is_padded = rows.iter().all(|row| row.is_empty() || row.text.ends_with(is_blank));
    let leaves_string_open =
        |row: &Row| row.is_sure && !row.is_valid && row.text.matches('"').count() % 2 == 1;
    if !is_padded || !rows.iter().any(leaves_string_open) {
        return rows;
    }
    let trimmed =
        |row: &Row| row.span.start..row.span.start + row.text.trim_end_matches(is_blank).len();
    rows.iter().map(|row| Row::new(text, trimmed(row), grammar)).collect()
}
