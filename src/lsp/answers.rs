//! The answer to each request about a document.

use super::values;
use lsp_server::ErrorCode;
use serde_json::{Value, json};
use typein::basic::editing::{self, Document, Occurrence, Position, Renumbering, Symbol};
use typein::basic::{Diagnostic, Edit, Severity};

pub type Refusal = (ErrorCode, String);

const QUICK_FIX: &str = "quickfix";
const RENUMBER: &str = "refactor.rewrite.renumber";
/// The protocol's kinds of symbol.
const MODULE: u8 = 2;
const FUNCTION: u8 = 12;

pub fn capabilities() -> Value {
    const WHOLE_TEXT: u8 = 1;
    let legend =
        json!({ "tokenTypes": values::TOKEN_TYPES.map(|(_, name)| name), "tokenModifiers": [] });
    json!({
        "textDocumentSync": { "openClose": true, "change": WHOLE_TEXT },
        "semanticTokensProvider": { "legend": legend, "full": true },
        "completionProvider": { "triggerCharacters": ["@"] },
        "codeActionProvider": { "codeActionKinds": [QUICK_FIX, RENUMBER] },
        "renameProvider": { "prepareProvider": true },
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "documentSymbolProvider": true,
        "documentFormattingProvider": true,
    })
}

pub struct Question<'a> {
    pub uri: &'a str,
    /// `None` if it has not been opened.
    pub document: Option<&'a Document>,
    pub parameters: &'a Value,
}

impl Question<'_> {
    fn document(&self) -> Result<&Document, Refusal> {
        self.document.ok_or((ErrorCode::InvalidParams, "that document is not open".into()))
    }

    fn offset(&self, pointer: &str) -> Result<usize, Refusal> {
        let position = self.parameters.pointer(pointer).cloned().unwrap_or_default();
        let position: Position = serde_json::from_value(position)
            .map_err(|error| (ErrorCode::InvalidParams, error.to_string()))?;
        Ok(self.document()?.offset_of(position))
    }

    fn cursor(&self) -> Result<usize, Refusal> {
        self.offset("/position")
    }

    fn change(&self, edits: &[Edit]) -> Result<Value, Refusal> {
        Ok(json!({ "changes": { self.uri: values::edits(self.document()?, edits) } }))
    }

    /// The places of the symbol at the cursor.
    fn places(&self, is_wanted: impl Fn(&Occurrence) -> bool) -> Result<Value, Refusal> {
        let document = self.document()?;
        let (_, all) = document.occurrences_at(self.cursor()?).unzip();
        let place = |each: Occurrence| json!({ "uri": self.uri, "range": values::range(document, &each.span) });
        Ok(all.into_iter().flatten().filter(is_wanted).map(place).collect())
    }

    pub fn answer(&self, method: &str) -> Result<Value, Refusal> {
        match method.strip_prefix("textDocument/").unwrap_or_default() {
            "semanticTokens/full" => Ok(values::semantic_tokens(self.document()?)),
            "formatting" => Ok(values::edits(self.document()?, &self.document()?.format())),
            "definition" => self.places(|each| each.is_definition),
            "documentHighlight" => self.places(|_| true),
            "references" => {
                let wants_all = self.parameters["context"]["includeDeclaration"] != false;
                self.places(|each| wants_all || !each.is_definition)
            }
            "hover" => self.hover(),
            "completion" => self.completions(),
            "documentSymbol" => self.outline(),
            "prepareRename" => self.name_at_cursor(),
            "rename" => {
                let name = self.parameters["newName"].as_str().unwrap_or_default();
                let edits = self.document()?.rename(self.cursor()?, name);
                self.change(&edits.map_err(|reason| (ErrorCode::RequestFailed, reason))?)
            }
            "codeAction" => self.actions(),
            _ => Err((ErrorCode::MethodNotFound, "typein has no such method".into())),
        }
    }

    fn hover(&self) -> Result<Value, Refusal> {
        let document = self.document()?;
        Ok(json!(document.help_at(self.cursor()?).map(|(span, text)| {
            json!({ "contents": { "kind": "markdown", "value": text }, "range": values::range(document, &span) })
        })))
    }

    fn completions(&self) -> Result<Value, Refusal> {
        let document = self.document()?;
        let (span, completions) = document.completions(self.cursor()?);
        Ok(completions.iter().map(|each| values::completion(document, &span, each)).collect())
    }

    fn outline(&self) -> Result<Value, Refusal> {
        let document = self.document()?;
        let symbol = |section: editing::Section| {
            json!({
                "name": section.title,
                "kind": if section.is_routine { FUNCTION } else { MODULE },
                "range": values::range(document, &section.span),
                "selectionRange": values::range(document, &section.head),
            })
        };
        Ok(document.outline().into_iter().map(symbol).collect())
    }

    fn name_at_cursor(&self) -> Result<Value, Refusal> {
        let document = self.document()?;
        let here = document.occurrences_at(self.cursor()?).map(|(here, _)| here);
        let name = here.filter(|here| !matches!(here.symbol, Symbol::Line(_)));
        Ok(json!(name.map(|name| values::range(document, &name.span))))
    }

    fn actions(&self) -> Result<Value, Refusal> {
        let document = self.document()?;
        let source = &document.tokenized.listing.source;
        let rows = source.line_at(self.offset("/range/start")?)
            ..=source.line_at(self.offset("/range/end")?);
        let only = self.parameters["context"]["only"].as_array();
        let is_wanted = |kind: &str| {
            only.is_none_or(|only| {
                only.iter().filter_map(Value::as_str).any(|each| kind.starts_with(each))
            })
        };
        let mut actions = Vec::new();
        let is_here = |each: &&Diagnostic| {
            is_wanted(QUICK_FIX) && rows.contains(&source.line_at(each.span.start))
        };
        for diagnostic in document.tokenized.diagnostics.sorted().into_iter().filter(is_here) {
            if let Some(edit) = &diagnostic.correction {
                actions.push(json!({
                    "title": format!("Change to {}", edit.text),
                    "kind": QUICK_FIX,
                    "isPreferred": true,
                    "diagnostics": [values::diagnostic(document, diagnostic)],
                    "edit": self.change(std::slice::from_ref(edit))?,
                }));
            }
        }
        // An editor asks at every move of the cursor, with this kind of trigger.
        const AUTOMATIC: u8 = 2;
        if is_wanted(RENUMBER) && self.parameters["context"]["triggerKind"] != AUTOMATIC {
            actions.extend(self.renumbering()?);
        }
        Ok(actions.into())
    }

    fn renumbering(&self) -> Result<Option<Value>, Refusal> {
        let document = self.document()?;
        let mut action = json!({ "title": "Renumber from 10 in tens", "kind": RENUMBER });
        if !document.tokenized.is_valid() {
            return Ok(None);
        }
        let (edits, problems) =
            editing::renumber(&document.tokenized, document.options, Renumbering::default());
        match problems.sorted().into_iter().find(|each| each.severity == Severity::Error) {
            Some(problem) => action["disabled"] = json!({ "reason": problem.title() }),
            None if edits.is_empty() => return Ok(None),
            None => action["edit"] = self.change(&edits)?,
        }
        Ok(Some(action))
    }
}
