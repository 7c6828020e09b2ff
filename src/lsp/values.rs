//! The library's values as the protocol has them.

use super::client::Client;
use super::protocol::{
    self, CompletionItem, CompletionItemKind, DiagnosticSeverity, Range, SemanticTokens, TextEdit,
};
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

pub fn range(document: &Document, span: &Span) -> Range {
    Range { start: document.position(span.start), end: document.position(span.end) }
}

pub fn edits(document: &Document, edits: &[Edit]) -> Vec<TextEdit> {
    let edit =
        |edit: &Edit| TextEdit { range: range(document, &edit.span), new_text: edit.text.clone() };
    edits.iter().map(edit).collect()
}

pub fn diagnostic(document: &Document, diagnostic: &Diagnostic) -> protocol::Diagnostic {
    protocol::Diagnostic {
        range: range(document, &diagnostic.span),
        severity: match diagnostic.severity {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
            Severity::Suspect | Severity::Note => DiagnosticSeverity::Information,
        },
        code: diagnostic.cause,
        source: "typein",
        message: diagnostic.with_hints(),
    }
}

pub fn completion(client: Client, range: Range, completion: Completion) -> CompletionItem {
    CompletionItem {
        label: completion.label,
        kind: match completion.kind {
            CompletionKind::Function => CompletionItemKind::Function,
            CompletionKind::Variable => CompletionItemKind::Variable,
            CompletionKind::Keyword => CompletionItemKind::Keyword,
            CompletionKind::Constant if client.has_constant_kind => CompletionItemKind::Constant,
            CompletionKind::Constant => CompletionItemKind::Value,
        },
        documentation: plain_text(&completion.detail),
        text_edit: TextEdit { range, new_text: completion.text },
    }
}

/// The only Markdown that the help has is code: a fenced block, or spans between backticks.
pub fn plain_text(markdown: &str) -> String {
    match markdown.strip_prefix("```\n").and_then(|rest| rest.strip_suffix("\n```")) {
        Some(code) => code.into(),
        None => markdown.replace("`` ", "").replace(" ``", "").replace('`', ""),
    }
}

/// Five numbers for each, which count from the one before.
pub fn semantic_tokens(document: &Document) -> SemanticTokens {
    let (mut data, mut last) = (Vec::new(), document.position(0));
    for (span, highlight) in document.highlights() {
        let start = document.position(span.start);
        let left = if start.line == last.line { last.character } else { 0 };
        let length = document.units_before(span.end) - document.units_before(span.start);
        let kind = TOKEN_TYPES.iter().position(|(each, _)| *each == highlight).unwrap_or(0);
        data.extend([start.line - last.line, start.character - left, length, kind, 0]);
        last = start;
    }
    SemanticTokens { data }
}
