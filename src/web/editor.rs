//! The analysis of a listing, in another worker. Places are in UTF-16 units.

use crate::news::Range;
use crate::wording::for_page;
use serde::Serialize;
use tsify::{Ts, Tsify};
use typein::basic::editing::{Completion, CompletionKind, Document, Highlight};
use typein::basic::{
    CapsLock, Columns, Diagnostic, DialectName, Edition, Notation, Setting, Severity, Span, doubts,
};
use typein::{ListingOptions, Model};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

#[derive(Serialize, Tsify)]
pub struct Findings {
    problems: Vec<Problem>,
    doubts: Vec<Doubt>,
    highlights: Vec<Colouring>,
    /// The bytes that the program takes.
    size: usize,
}

#[derive(Serialize, Tsify)]
pub struct Problem {
    range: Range,
    #[tsify(type = "string")]
    severity: Severity,
    line: Option<u32>,
    message: String,
    correction: Option<Correction>,
}

/// A place that the reader of pictures has marked.
#[derive(Serialize, Tsify)]
pub struct Doubt {
    range: Range,
    /// The row to delete, once the place is right.
    mark: Option<Range>,
    other: Option<String>,
}

#[derive(Serialize, Tsify)]
pub struct Correction {
    range: Range,
    text: String,
}

#[derive(Serialize, Tsify)]
pub struct Colouring {
    range: Range,
    #[tsify(type = "string")]
    kind: Highlight,
}

#[derive(Serialize, Tsify)]
pub struct Word {
    label: String,
    text: String,
    #[tsify(type = "string")]
    kind: CompletionKind,
    detail: String,
}

#[derive(Serialize, Tsify)]
pub struct Completions {
    /// Where the part of the word that has been typed begins.
    from: usize,
    words: Vec<Word>,
}

#[derive(Serialize, Tsify)]
pub struct Help {
    range: Range,
    text: String,
}

/// A choice that a listing makes with a directive.
#[derive(Serialize, Tsify)]
pub struct Switch {
    directive: &'static str,
    /// Each value's names, the usual one first.
    values: Vec<Vec<&'static str>>,
    /// The dialect that it is for, if it is for only one.
    dialect: Option<&'static str>,
}

fn switch<T: Setting>(dialect: Option<DialectName>) -> Switch {
    let values = T::VALUES.iter().map(|(names, _)| names.to_vec()).collect();
    Switch { directive: T::DIRECTIVE, values, dialect: dialect.map(Setting::name) }
}

#[wasm_bindgen]
pub fn switches() -> Result<Vec<Ts<Switch>>, JsError> {
    let all = [
        switch::<DialectName>(None),
        switch::<Model>(None),
        switch::<CapsLock>(None),
        switch::<Notation>(Some(DialectName::Sinclair)),
        switch::<Edition>(Some(DialectName::Microsoft)),
        switch::<Columns>(Some(DialectName::Microsoft)),
    ];
    Ok(all.iter().map(Tsify::into_ts).collect::<Result<_, _>>()?)
}

#[wasm_bindgen]
pub struct Editor(Document);

#[wasm_bindgen]
impl Editor {
    #[wasm_bindgen(constructor)]
    pub fn new(text: String) -> Self {
        Self(ListingOptions::default().document("listing", text))
    }

    fn range(&self, span: &Span) -> Range {
        Range { from: self.0.units_before(span.start), to: self.0.units_before(span.end) }
    }

    fn doubts(&self) -> Vec<Doubt> {
        let doubt = |(message, mark): (Diagnostic, Option<Span>)| Doubt {
            range: self.range(&message.span),
            mark: mark.map(|mark| self.range(&mark)),
            other: message
                .correction
                .filter(|edit| edit.span == message.span)
                .map(|edit| edit.text),
        };
        doubts::with_rows(self.0.tokenized.listing.source.text()).into_iter().map(doubt).collect()
    }

    pub fn findings(&self) -> Result<Ts<Findings>, JsError> {
        let problem = |each: &Diagnostic| Problem {
            range: self.range(&each.span),
            severity: each.severity,
            line: each.line_number,
            message: for_page(&each.with_hints()),
            correction: (each.correction.as_ref())
                .map(|edit| Correction { range: self.range(&edit.span), text: edit.text.clone() }),
        };
        let mut all: Vec<&Diagnostic> = self.0.diagnostics().iter().collect();
        all.sort_by_key(|each| (each.severity != Severity::Error, each.span.start));
        let colouring = |(span, kind)| Colouring { range: self.range(&span), kind };
        let findings = Findings {
            problems: all.into_iter().map(problem).collect(),
            doubts: self.doubts(),
            highlights: self.0.highlights().into_iter().map(colouring).collect(),
            size: self.0.tokenized.listing.program.size(),
        };
        Ok(findings.into_ts()?)
    }

    pub fn completions(&self, place: usize) -> Result<Ts<Completions>, JsError> {
        let (span, completions) = self.0.completions(self.0.offset_after_units(place));
        let word = |Completion { label, text, kind, detail }| Word { label, text, kind, detail };
        let words = completions.into_iter().map(word).collect();
        Ok(Completions { from: self.range(&span).from.min(place), words }.into_ts()?)
    }

    pub fn help(&self, place: usize) -> Result<Option<Ts<Help>>, JsError> {
        let help = self.0.help_at(self.0.offset_after_units(place));
        Ok(help
            .map(|(span, text)| Help { range: self.range(&span), text }.into_ts())
            .transpose()?)
    }
}
