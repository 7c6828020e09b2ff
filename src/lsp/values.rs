//! The library's values as the protocol has them.

use serde_json::{Value, json};
use typein::basic::editing::{Completion, CompletionKind, Document, Highlight};
use typein::basic::{Diagnostic, Edit, Severity, Span};

/// The protocol's names, which every theme has colours for. A token gives its place in this list.
pub const TOKEN_TYPES: [(Highlight, &str); 10] = [
    (Highlight::Keyword, "keyword"),
    (Highlight::Function, "function"),
    (Highlight::Variable, "variable"),
    (Highlight::Parameter, "parameter"),
    (Highlight::Number, "number"),
    (Highlight::Text, "string"),
    (Highlight::Escape, "enumMember"),
    (Highlight::Comment, "comment"),
    (Highlight::Directive, "macro"),
    (Highlight::Label, "namespace"),
];

pub fn range(document: &Document, span: &Span) -> Value {
    json!({ "start": document.position(span.start), "end": document.position(span.end) })
}

pub fn edits(document: &Document, edits: &[Edit]) -> Value {
    edits
        .iter()
        .map(|edit| json!({ "range": range(document, &edit.span), "newText": edit.text }))
        .collect()
}

pub fn diagnostic(document: &Document, diagnostic: &Diagnostic) -> Value {
    let severity = match diagnostic.severity {
        Severity::Error => 1,
        Severity::Warning => 2,
        Severity::Suspect | Severity::Note => 3,
    };
    json!({
        "range": range(document, &diagnostic.span),
        "severity": severity,
        "code": diagnostic.cause,
        "source": "typein",
        "message": diagnostic.with_hints(),
    })
}

pub fn completion(document: &Document, span: &Span, completion: &Completion) -> Value {
    let kind = match completion.kind {
        CompletionKind::Function => 3,
        CompletionKind::Variable => 6,
        CompletionKind::Keyword => 14,
        CompletionKind::Constant => 21,
    };
    json!({
        "label": completion.label,
        "kind": kind,
        "documentation": completion.detail,
        "textEdit": { "range": range(document, span), "newText": completion.text },
    })
}

/// Five numbers for each, which count from the one before.
pub fn semantic_tokens(document: &Document) -> Value {
    let (mut data, mut last) = (Vec::new(), document.position(0));
    for (span, highlight) in document.highlights() {
        let start = document.position(span.start);
        let left = if start.line == last.line { last.character } else { 0 };
        let length = document.units_before(span.end) - document.units_before(span.start);
        let kind = TOKEN_TYPES.iter().position(|(each, _)| *each == highlight).unwrap_or(0);
        data.extend([start.line - last.line, start.character - left, length, kind, 0]);
        last = start;
    }
    json!({ "data": data })
}
