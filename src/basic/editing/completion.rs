//! What may be typed at a place.

use super::document::Document;
use super::help::form_and_meaning;
use super::symbols::Symbol;
use crate::basic::keyword::Keyword;
use crate::basic::parser::Kind;
use crate::basic::source::Span;
use crate::basic::text::span_of;
use crate::spectrum::names::SYSTEM_VARIABLES;
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum CompletionKind {
    Keyword,
    Function,
    Variable,
    Constant,
}

pub struct Completion {
    /// What the person's letters are matched with.
    pub label: String,
    pub text: String,
    pub kind: CompletionKind,
    pub detail: String,
}

impl Completion {
    fn plain(text: String, kind: CompletionKind, detail: impl Into<String>) -> Self {
        Self { label: text.clone(), text, kind, detail: detail.into() }
    }
}

fn keywords(is_timex: bool, wanted: impl Fn(Keyword) -> bool) -> impl Iterator<Item = Completion> {
    let words = Keyword::all()
        .chain(Keyword::OF_128K.into_iter().filter(move |_| !is_timex))
        .chain(Keyword::OF_TIMEX.into_iter().filter(move |_| is_timex))
        .filter(|each| each.text().starts_with(char::is_alphabetic));
    words.filter(move |&keyword| wanted(keyword)).map(|keyword| {
        let kind =
            if keyword.is_function() { CompletionKind::Function } else { CompletionKind::Keyword };
        Completion::plain(keyword.text().into(), kind, form_and_meaning(keyword).1)
    })
}

impl Document {
    /// With the part of a word before the place, which each of them replaces.
    pub fn completions(&self, offset: usize) -> (Span, Vec<Completion>) {
        let is_on_last_row = offset >= self.text().len();
        let row =
            if is_on_last_row { offset..offset } else { self.source().place(offset).line_span };
        let typed = &self.text()[row.start..offset.clamp(row.start, row.end)];
        let before = typed
            .trim_end_matches(|each: char| each.is_ascii_alphanumeric() || "$_".contains(each));
        let word = typed[before.len()..].trim_start_matches(|each: char| each.is_ascii_digit());
        let end = row.start + typed.len();
        let is_label = before.ends_with('@');
        let span = if is_label { row.start + before.len() - 1 } else { end - word.len() }..end;
        let is_number = word.is_empty() && before.len() < typed.len();
        if self.is_in_text(end) || typed.trim_start().starts_with('#') || is_number && !is_label {
            return (span, Vec::new());
        }
        let lead = typed[..span.start - row.start].to_ascii_uppercase().replace(' ', "");
        let symbols: Vec<Symbol> = (self.occurrences().into_iter())
            .filter(|each| each.is_definition && each.span.end != end)
            .map(|each| each.symbol)
            .collect();
        let names = |pick: fn(&Symbol) -> Option<String>, kind| {
            let names: BTreeSet<String> = symbols.iter().filter_map(pick).collect();
            names.into_iter().map(move |name| Completion::plain(name, kind, ""))
        };
        let labels = names(
            |each| if let Symbol::Label(name) = each { Some(format!("@{name}")) } else { None },
            CompletionKind::Constant,
        );
        let variables = names(
            |each| {
                if let Symbol::Variable(name) = each {
                    Some(name.trim_end_matches(')').into())
                } else {
                    None
                }
            },
            CompletionKind::Variable,
        );
        let functions = names(
            |each| if let Symbol::Function(name) = each { Some(format!("{name}(")) } else { None },
            CompletionKind::Function,
        );
        let is_timex = self.analysis().names.is_timex;
        let operands = variables
            .chain(keywords(is_timex, |each| !each.starts_statement() || each.is_colour()));
        let starts_statement = lead.bytes().all(|byte| byte.is_ascii_digit())
            || lead.ends_with(':')
            || lead.ends_with("THEN");
        let completions = match ["FN", "PEEK", "POKE"].into_iter().find(|word| lead.ends_with(word))
        {
            _ if is_label => labels.collect(),
            _ if starts_statement => keywords(is_timex, Keyword::starts_statement).collect(),
            Some("FN") => functions.collect(),
            Some(_) => {
                let addresses = SYSTEM_VARIABLES.iter().map(|each| Completion {
                    label: each.name.into(),
                    ..Completion::plain(
                        each.address.to_string(),
                        CompletionKind::Constant,
                        each.meaning,
                    )
                });
                addresses.chain(operands).collect()
            }
            None => operands.collect(),
        };
        (span, completions)
    }

    /// Whether the place is inside a string or a comment.
    fn is_in_text(&self, offset: usize) -> bool {
        self.line_at(offset).is_some_and(|line| {
            line.parsed.marks.iter().any(|mark| {
                let span = span_of(&line.units, mark.range.clone());
                let quotes = || {
                    line.units[mark.range.clone()].iter().filter(|unit| unit.byte == b'"').count()
                };
                match mark.kind {
                    Kind::Comment => span.start <= offset,
                    Kind::Text => span.start < offset && (offset < span.end || quotes() % 2 == 1),
                    _ => false,
                }
            })
        })
    }
}
