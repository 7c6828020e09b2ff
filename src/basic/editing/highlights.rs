//! What each part of the text is, as the parser has read it.

use super::document::Document;
use super::symbols::Symbol;
use crate::basic::parser::Kind;
use crate::basic::source::Span;
use crate::basic::text::{is_directive, span_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Highlight {
    Keyword,
    /// One of BASIC's own, or an FN.
    Function,
    Variable,
    Parameter,
    Number,
    Text,
    Escape,
    Comment,
    Directive,
    /// A line's number or its label, wherever it stands.
    Label,
}

impl Document {
    /// In order. None overlaps another, or goes past the end of a row.
    pub fn highlights(&self) -> Vec<(Span, Highlight)> {
        let text = self.text();
        let mut paint = vec![None; text.len()];
        for row in
            self.source().line_spans().filter(|row| text[row.clone()].trim_start().starts_with('#'))
        {
            let is_for_tools = is_directive(text[row.clone()].trim_start());
            paint[row].fill(Some(if is_for_tools {
                Highlight::Directive
            } else {
                Highlight::Comment
            }));
        }
        for line in &self.analysis().lines {
            for mark in &line.parsed.marks {
                let highlight = match mark.kind {
                    Kind::Keyword(keyword) if keyword.is_function() => Highlight::Function,
                    Kind::Keyword(_) => Highlight::Keyword,
                    Kind::Name | Kind::Parameter => Highlight::Variable,
                    Kind::Text => Highlight::Text,
                    Kind::Comment => Highlight::Comment,
                    _ => Highlight::Number,
                };
                for at in mark.range.clone() {
                    let span = span_of(&line.units, at..at + 1);
                    let is_escape =
                        line.units[at].escaped && text[span.clone()].starts_with(['\\', '{']);
                    paint[span].fill(Some(if is_escape { Highlight::Escape } else { highlight }));
                }
            }
        }
        for occurrence in self.occurrences() {
            let (highlight, before) = match occurrence.symbol {
                Symbol::Line(_) => (Highlight::Label, 0),
                Symbol::Label(_) => (Highlight::Label, 1),
                Symbol::Variable(_) => (Highlight::Variable, 0),
                Symbol::Function(_) => (Highlight::Function, 0),
                Symbol::Parameter(..) => (Highlight::Parameter, 0),
            };
            let Span { start, end } = occurrence.span;
            let dollar = usize::from(text[end..].starts_with('$'));
            paint[start.saturating_sub(before)..end + dollar].fill(Some(highlight));
        }
        let mut highlights = Vec::new();
        for row in self.source().line_spans() {
            let mut start = row.start;
            for run in paint[row].chunk_by(|one, next| one == next) {
                highlights.extend(run[0].map(|highlight| (start..start + run.len(), highlight)));
                start += run.len();
            }
        }
        highlights
    }
}
