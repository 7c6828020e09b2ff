//! `#udg`: characters drawn as eight rows of text, which become a line of DATA.

use super::page::{Piece, TextLine};
use super::unit::Unit;
use crate::basic::keyword::Keyword;
use crate::basic::source::{Cause, Diagnostic, Span};

const SIZE: usize = 8;
const INK: &str = "#Xx*█";
const PAPER: &str = "._-·";

pub struct Drawing {
    /// Of the word `#udg`.
    span: Span,
    /// The line's number, or its label without the `@`.
    head: Span,
    number: Option<u32>,
    /// In each, a byte for each character, side by side.
    rows: Vec<(Vec<u8>, Span)>,
}

impl Drawing {
    /// `name` is what follows the word, and `head` is where that stands.
    pub(super) fn begin(span: Span, name: &str, head: Span) -> Option<Self> {
        let is_label = name.strip_prefix('@').is_some_and(|label| {
            !label.is_empty() && label.chars().all(|each| each.is_alphanumeric() || each == '_')
        });
        let number = name.parse().ok().filter(|_| name.bytes().all(|byte| byte.is_ascii_digit()));
        let head = head.start + usize::from(is_label)..head.end;
        (is_label || number.is_some()).then_some(Self { span, head, number, rows: Vec::new() })
    }

    /// Says whether `text` was one of its rows.
    pub(super) fn take_row(&mut self, text: &str, span: Span) -> bool {
        let is_dot = |each: char| INK.contains(each) || PAPER.contains(each);
        // After the eighth row, a rule of dashes or hashes is only a rule.
        let is_rule = self.rows.len() >= SIZE && !text.contains('.');
        let is_row = !is_rule && text.chars().all(|each| is_dot(each) || each.is_whitespace());
        let byte = |dots: &str| {
            let bits = dots.chars().map(|dot| u8::from(INK.contains(dot)));
            (dots.chars().count() == SIZE).then(|| bits.fold(0, |byte, bit| byte << 1 | bit))
        };
        if is_row {
            let bytes: Option<Vec<u8>> = text.split_whitespace().map(byte).collect();
            self.rows.push((bytes.unwrap_or_default(), span));
        }
        is_row
    }

    pub fn line(&self, uses_labels: bool) -> Result<TextLine, Box<Diagnostic>> {
        let refuse = |span: &Span, message: String| {
            let hint = "draw eight rows such as ..####.., with a space between characters";
            Err(Diagnostic::error(Cause::Directive, span.clone(), message).hint(hint).into())
        };
        let width = self.rows.first().map_or(0, |(bytes, _)| bytes.len());
        let uneven = self.rows.iter().find(|(bytes, _)| bytes.is_empty() || bytes.len() != width);
        if let Some((_, span)) = uneven {
            return refuse(span, "this row does not have eight dots for each character".into());
        } else if self.rows.len() != SIZE {
            return refuse(&self.span, format!("this drawing has {} rows", self.rows.len()));
        } else if self.number.is_none() && !uses_labels {
            let message = "the other lines have numbers, so this needs one too";
            return Err(Diagnostic::error(Cause::Directive, self.head.clone(), message).into());
        }
        let mut units = vec![Unit::new(Keyword::Data.code(), true, self.span.clone())];
        for (index, (bytes, span)) in (0..width).flat_map(|_| &self.rows).enumerate() {
            let item = format!("{}{}", if index == 0 { "" } else { "," }, bytes[index / SIZE]);
            let row = span.start..span.start;
            units.extend(item.bytes().map(|byte| Unit::new(byte, true, row.clone())));
        }
        Ok(TextLine {
            head: self.head.clone(),
            number: self.number,
            step: None,
            label: self.number.is_none().then(|| self.head.clone()),
            pieces: vec![Piece::whole(self.span.clone())],
            drawn: Some(units),
        })
    }
}
