//! The answer to each request about a document.

use super::client::Client;
use super::protocol::{self, *};
use super::values;
use lsp_server::ErrorCode;
use serde_json::{Value, json};
use std::collections::HashMap;
use typein::basic::editing::{Document, Occurrence, Position, Renumbering, Section, Symbol};
use typein::basic::{Edit, Severity, Span};

pub type Refusal = (ErrorCode, String);

const QUICK_FIX: &str = "quickfix";
const RENUMBER: &str = "refactor.rewrite.renumber";

/// The result of `initialize`. The protocol allows some options only to a client that has asked for them.
pub fn introduction(client: Client) -> Value {
    let legend =
        json!({ "tokenTypes": values::TOKEN_TYPES.map(|(_, name)| name), "tokenModifiers": [] });
    let actions =
        client.has_literal_actions.then(|| json!({ "codeActionKinds": [QUICK_FIX, RENUMBER] }));
    let rename = client.prepares_rename.then(|| json!({ "prepareProvider": true }));
    let capabilities = json!({
        "textDocumentSync": { "openClose": true, "change": TextDocumentSyncKind::Full },
        "semanticTokensProvider": { "legend": legend, "full": true },
        "completionProvider": { "triggerCharacters": ["@"] },
        "codeActionProvider": actions.unwrap_or(false.into()),
        "renameProvider": rename.unwrap_or(true.into()),
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "documentSymbolProvider": true,
        "documentFormattingProvider": true,
    });
    json!({ "capabilities": capabilities, "serverInfo": { "name": "typein", "version": env!("CARGO_PKG_VERSION") } })
}

pub fn answer(
    client: Client,
    documents: &HashMap<String, Document>,
    method: &str,
    parameters: Value,
) -> Result<Value, Refusal> {
    let answer: fn(&Question) -> Result<Value, Refusal> = match method
        .strip_prefix("textDocument/")
        .unwrap_or_default()
    {
        "semanticTokens/full" => |asked| Ok(json!(values::semantic_tokens(asked.document))),
        "formatting" => |asked| Ok(json!(values::edits(asked.document, &asked.document.format()))),
        "definition" => |asked| Ok(json!(asked.locations(|each| each.is_definition)?)),
        "references" => |asked| {
            let wants_all = asked.context.include_declaration != Some(false);
            Ok(json!(asked.locations(|each| wants_all || !each.is_definition)?))
        },
        "documentHighlight" => |asked| Ok(json!(asked.highlights()?)),
        "hover" => |asked| Ok(json!(asked.hover()?)),
        "completion" => |asked| Ok(json!(asked.completions()?)),
        "documentSymbol" => |asked| Ok(json!(asked.outline())),
        "prepareRename" => |asked| Ok(json!(asked.name_at_cursor()?)),
        "rename" => |asked| Ok(json!(asked.rename()?)),
        "codeAction" => |asked| Ok(json!(asked.actions()?)),
        _ => return Err((ErrorCode::MethodNotFound, "typein has no such method".into())),
    };
    let mut parameters: Parameters = serde_json::from_value(parameters).map_err(invalid)?;
    let document =
        documents.get(&parameters.text_document.uri).ok_or(invalid("that document is not open"))?;
    answer(&Question {
        client,
        document,
        context: parameters.context.take().unwrap_or_default(),
        parameters,
    })
}

fn invalid(reason: impl ToString) -> Refusal {
    (ErrorCode::InvalidParams, reason.to_string())
}

struct Question<'a> {
    client: Client,
    document: &'a Document,
    parameters: Parameters,
    context: Context,
}

impl Question<'_> {
    fn position(&self) -> Result<Position, Refusal> {
        self.parameters.position.ok_or(invalid("a position is needed"))
    }

    fn cursor(&self) -> Result<usize, Refusal> {
        Ok(self.document.offset_of(self.position()?))
    }

    fn range(&self, span: &Span) -> Range {
        values::range(self.document, span)
    }

    fn location(&self, span: &Span) -> Location<'_> {
        Location { uri: &self.parameters.text_document.uri, range: self.range(span) }
    }

    fn change(&self, edits: &[Edit]) -> WorkspaceEdit<'_> {
        let uri = self.parameters.text_document.uri.as_str();
        WorkspaceEdit { changes: [(uri, values::edits(self.document, edits))].into() }
    }

    /// Of the symbol at the cursor.
    fn occurrences(&self) -> Result<impl Iterator<Item = Occurrence>, Refusal> {
        Ok(self.document.occurrences_at(self.cursor()?).into_iter().flat_map(|(_, all)| all))
    }

    fn locations(
        &self,
        is_wanted: impl Fn(&Occurrence) -> bool,
    ) -> Result<Vec<Location<'_>>, Refusal> {
        Ok(self.occurrences()?.filter(is_wanted).map(|each| self.location(&each.span)).collect())
    }

    fn highlights(&self) -> Result<Vec<DocumentHighlight>, Refusal> {
        let highlight = |each: Occurrence| DocumentHighlight {
            range: self.range(&each.span),
            kind: if each.is_definition {
                DocumentHighlightKind::Write
            } else {
                DocumentHighlightKind::Read
            },
        };
        Ok(self.occurrences()?.map(highlight).collect())
    }

    fn hover(&self) -> Result<Option<Hover>, Refusal> {
        Ok(self.document.help_at(self.cursor()?).map(|(span, text)| Hover {
            range: self.range(&span),
            contents: match self.client.prefers_markdown {
                true => MarkupContent::Markdown(text),
                false => MarkupContent::PlainText(values::plain_text(&text)),
            },
        }))
    }

    fn completions(&self) -> Result<Vec<CompletionItem>, Refusal> {
        let (span, completions) = self.document.completions(self.cursor()?);
        let range = self.range(&span);
        // The range must hold the cursor, which it cannot in a text that was too large to read.
        let is_at_cursor = range.end.line == self.position()?.line;
        let completions = completions.into_iter().filter(|_| is_at_cursor);
        Ok(completions.map(|each| values::completion(self.client, range, each)).collect())
    }

    fn outline(&self) -> Vec<protocol::Symbol<'_>> {
        let symbol = |Section { title: name, is_routine, head, span }| {
            let kind = if is_routine { SymbolKind::Function } else { SymbolKind::Module };
            match self.client.has_nested_symbols {
                true => protocol::Symbol::Document {
                    name,
                    kind,
                    range: self.range(&span),
                    selection_range: self.range(&head),
                },
                false => {
                    protocol::Symbol::Information { name, kind, location: self.location(&span) }
                }
            }
        };
        self.document.outline().into_iter().map(symbol).collect()
    }

    fn name_at_cursor(&self) -> Result<Option<Range>, Refusal> {
        let here = self.document.occurrences_at(self.cursor()?).map(|(here, _)| here);
        Ok(here
            .filter(|here| !matches!(here.symbol, Symbol::Line(_)))
            .map(|name| self.range(&name.span)))
    }

    fn rename(&self) -> Result<WorkspaceEdit<'_>, Refusal> {
        let name = self.parameters.new_name.as_ref().ok_or(invalid("a new name is needed"))?;
        let edits = self.document.rename(self.cursor()?, name);
        Ok(self.change(&edits.map_err(|reason| (ErrorCode::RequestFailed, reason))?))
    }

    /// A kind takes in those that go on from it with a dot.
    fn wants(&self, kind: &str) -> bool {
        let takes_in = |wanted: &String| {
            wanted.is_empty() || format!("{kind}.").starts_with(&format!("{wanted}."))
        };
        self.client.has_literal_actions
            && self.context.only.as_ref().is_none_or(|only| only.iter().any(takes_in))
    }

    fn actions(&self) -> Result<Vec<CodeAction<'_>>, Refusal> {
        let (document, source) = (self.document, &self.document.tokenized.listing.source);
        let Range { start, end } = self.parameters.range.ok_or(invalid("a range is needed"))?;
        let rows =
            source.line_at(document.offset_of(start))..=source.line_at(document.offset_of(end));
        let mut actions = Vec::new();
        for diagnostic in document.diagnostics() {
            if let Some(edit) = &diagnostic.correction
                && self.wants(QUICK_FIX)
                && rows.contains(&source.line_at(diagnostic.span.start))
            {
                actions.push(CodeAction {
                    title: format!("Change to {}", edit.text.trim()),
                    kind: QUICK_FIX,
                    is_preferred: self.client.has_preferred_actions,
                    diagnostics: vec![values::diagnostic(document, diagnostic)],
                    edit: Some(self.change(std::slice::from_ref(edit))),
                    disabled: None,
                });
            }
        }
        // An editor asks at every move of the cursor, with this kind of trigger.
        let is_automatic =
            self.context.trigger_kind == Some(CodeActionTriggerKind::Automatic as u8);
        if self.wants(RENUMBER) && !is_automatic && document.tokenized.is_valid() {
            actions.extend(self.renumbering());
        }
        Ok(actions)
    }

    fn renumbering(&self) -> Option<CodeAction<'_>> {
        let action = CodeAction {
            title: "Renumber from 10 in tens".into(),
            kind: RENUMBER,
            ..CodeAction::default()
        };
        let (edits, problems) = self.document.renumber(Renumbering::default());
        match problems.sorted().into_iter().find(|each| each.severity == Severity::Error) {
            Some(problem) => {
                let disabled = Some(Disabled { reason: problem.title() });
                self.client.has_disabled_actions.then_some(CodeAction { disabled, ..action })
            }
            None => (!edits.is_empty())
                .then(|| CodeAction { edit: Some(self.change(&edits)), ..action }),
        }
    }
}
