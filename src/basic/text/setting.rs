//! Choices that either an option or a directive can make, as `--columns 64` and `#columns 64` do.

use super::notation::Notation;
use super::shape::is_blank;
use crate::basic::source::{Cause, Diagnostic, Diagnostics, END_OF_TEXT, Source};

pub trait Setting: Copy + PartialEq + 'static {
    const DIRECTIVE: &str;
    /// Each value after its names, of which the first is the usual one.
    const VALUES: &[(&[&str], Self)];

    fn named(name: &str) -> Option<Self> {
        let has_name = |names: &[&str]| names.iter().any(|each| each.eq_ignore_ascii_case(name));
        Self::VALUES.iter().find(|(names, _)| has_name(names)).map(|(_, value)| *value)
    }

    fn name(self) -> &'static str {
        Self::VALUES.iter().find(|(_, value)| *value == self).map_or("", |(names, _)| names[0])
    }

    /// Such as `#columns 64`.
    fn directive(self) -> String {
        format!("{} {}", Self::DIRECTIVE, self.name())
    }
}

impl Setting for Notation {
    const DIRECTIVE: &str = "#notation";
    const VALUES: &[(&[&str], Self)] = &[
        (&["zmakebas"], Self::Zmakebas),
        (&["zmakebas+", "zmakebas-plus"], Self::ZmakebasPlus),
        (&["basin", "basinc"], Self::Basin),
        (&["bas2tap"], Self::Bas2tap),
        (&["skoolkit"], Self::Skoolkit),
    ];
}

/// The value as it is written, if the line is this setting's directive. A sentence that happens to
/// start with the same word is a comment.
pub(super) fn value_in<T: Setting>(line: &str) -> Option<&str> {
    let (word, rest) = line.trim_start_matches(is_blank).split_once(is_blank)?;
    let value = rest.split('#').next()?.trim_matches(is_blank);
    let first = value.split(is_blank).next().filter(|first| !first.is_empty())?;
    (word.eq_ignore_ascii_case(T::DIRECTIVE) && (first == value || T::named(first).is_some()))
        .then_some(value)
}

/// What the listing's first directive for this setting says.
pub fn declared<T: Setting>(source: &Source, diagnostics: &mut Diagnostics) -> Option<T> {
    let text = source.text();
    let end = text.find(END_OF_TEXT).unwrap_or(text.len());
    let mut first: Option<T> = None;
    for span in source.line_spans().take_while(|span| span.start < end) {
        let Some(written) = value_in::<T>(&text[span.clone()]) else { continue };
        match (T::named(written), first) {
            (None, _) => {
                let names: Vec<&str> = T::VALUES.iter().map(|(names, _)| names[0]).collect();
                let message = format!("{} must be one of {}", T::DIRECTIVE, names.join(", "));
                let error = Diagnostic::error(Cause::Directive, span, message);
                diagnostics.push(error.hint("if this is a comment, put a space after the #"));
            }
            (Some(value), Some(first)) if value != first => {
                let message = format!("this is ignored, since {} comes first", first.directive());
                diagnostics.push(Diagnostic::warning(Cause::Directive, span, message));
            }
            (value, _) => first = value,
        }
    }
    first
}
