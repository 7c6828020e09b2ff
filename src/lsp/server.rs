//! The open documents, and the loop that serves an editor.

use super::answers::{self, Refusal};
use super::client::{Client, end_with_process};
use super::protocol::{LogMessage, MessageType, Parameters, PublishDiagnostics};
use super::transport::{self, Unreadable};
use super::values;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::Value;
use std::collections::HashMap;
use std::io;
use typein::ListingOptions;
use typein::basic::editing::Document;
use typein::host::{Failure, Status};

enum Phase {
    Starting,
    Serving(Client),
    ShutDown,
}

struct Server {
    reading: ListingOptions,
    documents: HashMap<String, Document>,
    phase: Phase,
}

pub fn serve(reading: ListingOptions, client_process: Option<u32>) -> Result<Status, Failure> {
    client_process.into_iter().for_each(|id| end_with_process(id.into()));
    let mut server = Server { reading, documents: HashMap::new(), phase: Phase::Starting };
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    while let Some(message) = transport::read(&mut input) {
        let mut send =
            |reply: Option<Message>| reply.map_or(Ok(()), |reply| reply.write(&mut output));
        let written = match message {
            Ok(Message::Notification(notification)) if notification.method == "exit" => break,
            Ok(Message::Notification(notification)) => {
                send(server.note(notification).map(Message::from))
            }
            Ok(Message::Request(request)) => send(Some(server.respond(request).into())),
            Ok(Message::Response(_)) => Ok(()),
            Err(Unreadable::TooLong) => {
                // It may have changed any of them, and an edit of an old text would damage the new.
                server.documents.clear();
                send(Some(logged("it is too long").into()))
            }
            Err(Unreadable::Malformed(id, code, reason)) => {
                transport::write_error(&mut output, id, code, reason)
            }
        };
        written
            .map_err(|error| Failure::trouble(format!("cannot write to the editor: {error}")))?;
    }
    // The protocol asks for status 1 if the editor goes without saying so first.
    Ok(if matches!(server.phase, Phase::ShutDown) {
        Status::Success
    } else {
        Status::ProgramFailed
    })
}

fn logged(problem: &str) -> Notification {
    let message = format!("a message cannot be read: {problem}");
    Notification::new(
        "window/logMessage".into(),
        LogMessage { r#type: MessageType::Error, message },
    )
}

impl Server {
    fn respond(&mut self, request: Request) -> Response {
        match self.answer(&request.method, request.params) {
            Ok(result) => Response::new_ok(request.id, result),
            Err((code, reason)) => Response::new_err(request.id, code as i32, reason),
        }
    }

    fn answer(&mut self, method: &str, parameters: Value) -> Result<Value, Refusal> {
        let refusal = |code, reason: &str| Err((code, reason.into()));
        match (&self.phase, method) {
            (Phase::Starting, "initialize") => {
                let client = Client::of(&parameters);
                parameters["processId"].as_u64().into_iter().for_each(end_with_process);
                self.phase = Phase::Serving(client);
                Ok(answers::introduction(client))
            }
            (Phase::Starting, _) => {
                refusal(ErrorCode::ServerNotInitialized, "initialize comes first")
            }
            (Phase::ShutDown, _) => refusal(ErrorCode::InvalidRequest, "the server has shut down"),
            (_, "initialize") => refusal(ErrorCode::InvalidRequest, "initialize comes only once"),
            (_, "shutdown") => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            (Phase::Serving(client), _) => {
                answers::answer(*client, &self.documents, method, parameters)
            }
        }
    }

    /// Gives the document's diagnostics, if it has changed.
    fn note(&mut self, Notification { method, params }: Notification) -> Option<Notification> {
        let event = method
            .strip_prefix("textDocument/did")
            .filter(|event| ["Open", "Change", "Close"].contains(event));
        let event = event.filter(|_| matches!(self.phase, Phase::Serving(_)))?;
        if params["contentChanges"].as_array().is_some_and(Vec::is_empty) {
            return None;
        }
        // The old text goes even if the new cannot be read, since an edit of it would do damage.
        self.documents.remove(params["textDocument"]["uri"].as_str().unwrap_or_default());
        let Parameters { text_document: given, content_changes, .. } =
            match serde_json::from_value(params) {
                Ok(parameters) => parameters,
                Err(error) => return Some(logged(&error.to_string())),
            };
        let text = match (event, content_changes.and_then(|mut changes| changes.pop())) {
            ("Close", _) => None,
            (_, Some(change)) if change.range.is_some() => {
                return Some(logged("a change must have the whole text"));
            }
            (_, change) => change.map(|change| change.text).or(given.text),
        };
        let mut published =
            PublishDiagnostics { uri: &given.uri, version: given.version, diagnostics: Vec::new() };
        if let Some(text) = text {
            let document = self.reading.document(&given.uri, text);
            let diagnostics = document.diagnostics().iter();
            published.diagnostics =
                diagnostics.map(|each| values::diagnostic(&document, each)).collect();
            self.documents.insert(given.uri.clone(), document);
        }
        Some(Notification::new("textDocument/publishDiagnostics".into(), published))
    }
}
