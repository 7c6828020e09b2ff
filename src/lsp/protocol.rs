//! The protocol's types, as far as this server uses them, under the specification's names.

use serde::{Deserialize, Serialize, Serializer};
use std::collections::HashMap;
use typein::basic::Cause;
use typein::basic::editing::Position;

/// An enumeration that is sent as a number.
macro_rules! numbered {
    ($($name:ident { $($variant:ident = $number:literal),* })*) => {$(
        #[derive(Clone, Copy)]
        pub enum $name { $($variant = $number),* }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_u8(*self as u8)
            }
        }
    )*};
}

numbered! {
    CodeActionTriggerKind { Automatic = 2 }
    CompletionItemKind { Function = 3, Variable = 6, Value = 12, Keyword = 14, Constant = 21 }
    DiagnosticSeverity { Error = 1, Warning = 2, Information = 3 }
    DocumentHighlightKind { Read = 2, Write = 3 }
    MessageType { Error = 1 }
    SymbolKind { Module = 2, Function = 12 }
    TextDocumentSyncKind { Full = 1 }
}

/// The parameters of any message about a document. Each method has only some of them.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Parameters {
    pub text_document: TextDocument,
    pub position: Option<Position>,
    pub range: Option<Range>,
    pub new_name: Option<String>,
    pub context: Option<Context>,
    pub content_changes: Option<Vec<ContentChange>>,
}

#[derive(Deserialize)]
pub struct TextDocument {
    pub uri: String,
    pub version: Option<i64>,
    pub text: Option<String>,
}

#[derive(Deserialize)]
pub struct ContentChange {
    pub range: Option<Range>,
    pub text: String,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Context {
    pub include_declaration: Option<bool>,
    pub only: Option<Vec<String>>,
    pub trigger_kind: Option<u8>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

#[derive(Serialize)]
pub struct Location<'a> {
    pub uri: &'a str,
    pub range: Range,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TextEdit {
    pub range: Range,
    pub new_text: String,
}

#[derive(Serialize)]
pub struct WorkspaceEdit<'a> {
    pub changes: HashMap<&'a str, Vec<TextEdit>>,
}

#[derive(Serialize)]
pub struct Diagnostic {
    pub range: Range,
    pub severity: DiagnosticSeverity,
    pub code: Cause,
    pub source: &'static str,
    pub message: String,
}

#[derive(Serialize)]
pub struct PublishDiagnostics<'a> {
    pub uri: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<i64>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Serialize)]
pub struct LogMessage {
    pub r#type: MessageType,
    pub message: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CompletionItem {
    pub label: String,
    pub kind: CompletionItemKind,
    pub documentation: String,
    pub text_edit: TextEdit,
}

#[derive(Serialize)]
#[serde(tag = "kind", content = "value", rename_all = "lowercase")]
pub enum MarkupContent {
    Markdown(String),
    PlainText(String),
}

#[derive(Serialize)]
pub struct Hover {
    pub contents: MarkupContent,
    pub range: Range,
}

#[derive(Serialize)]
pub struct DocumentHighlight {
    pub range: Range,
    pub kind: DocumentHighlightKind,
}

#[derive(Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
pub enum Symbol<'a> {
    Document { name: String, kind: SymbolKind, range: Range, selection_range: Range },
    Information { name: String, kind: SymbolKind, location: Location<'a> },
}

#[derive(Serialize)]
pub struct SemanticTokens {
    pub data: Vec<usize>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CodeAction<'a> {
    pub title: String,
    pub kind: &'static str,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_preferred: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub diagnostics: Vec<Diagnostic>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edit: Option<WorkspaceEdit<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub disabled: Option<Disabled>,
}

#[derive(Serialize)]
pub struct Disabled {
    pub reason: String,
}
