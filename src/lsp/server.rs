//! The open documents, and the loop that serves an editor.

use super::answers::{self, Question, Refusal};
use super::{transport, values};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};
use std::collections::HashMap;
use std::io;
use typein::ListingOptions;
use typein::basic::editing::Document;
use typein::host::{Failure, Status};

struct Server {
    reading: ListingOptions,
    documents: HashMap<String, Document>,
    has_shut_down: bool,
}

pub fn serve(reading: ListingOptions) -> Result<Status, Failure> {
    let mut server = Server { reading, documents: HashMap::new(), has_shut_down: false };
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    while let Some(message) = transport::read(&mut input) {
        let reply = match message {
            Ok(Message::Notification(notification)) if notification.method == "exit" => break,
            Ok(Message::Notification(notification)) => server.note(notification).map(Message::from),
            Ok(Message::Request(request)) => Some(server.respond(request).into()),
            Ok(Message::Response(_)) => None,
            Err(problem) => {
                const ERROR: u8 = 1;
                let log = json!({ "type": ERROR, "message": format!("a message cannot be read: {problem}") });
                Some(Notification::new("window/logMessage".into(), log).into())
            }
        };
        let written = reply.map_or(Ok(()), |reply| reply.write(&mut output));
        written
            .map_err(|error| Failure::trouble(format!("cannot write to the editor: {error}")))?;
    }
    // The protocol asks for status 1 if the editor goes without saying so first.
    Ok(if server.has_shut_down { Status::Success } else { Status::ProgramFailed })
}

fn uri_in(parameters: &Value) -> &str {
    parameters["textDocument"]["uri"].as_str().unwrap_or_default()
}

impl Server {
    fn respond(&mut self, request: Request) -> Response {
        match self.answer(&request.method, &request.params) {
            Ok(result) => Response::new_ok(request.id, result),
            Err((code, reason)) => Response::new_err(request.id, code as i32, reason),
        }
    }

    fn answer(&mut self, method: &str, parameters: &Value) -> Result<Value, Refusal> {
        match method {
            _ if self.has_shut_down => {
                Err((ErrorCode::InvalidRequest, "the server has shut down".into()))
            }
            "initialize" => Ok(json!({
                "capabilities": answers::capabilities(),
                "serverInfo": { "name": "typein", "version": env!("CARGO_PKG_VERSION") },
            })),
            "shutdown" => {
                self.has_shut_down = true;
                Ok(Value::Null)
            }
            _ => {
                let uri = uri_in(parameters);
                Question { uri, document: self.documents.get(uri), parameters }.answer(method)
            }
        }
    }

    /// Gives the document's diagnostics, if it has changed.
    fn note(&mut self, notification: Notification) -> Option<Notification> {
        let (parameters, uri) = (&notification.params, uri_in(&notification.params));
        let text = match notification.method.as_str() {
            "textDocument/didOpen" => Some(parameters["textDocument"]["text"].as_str()?),
            "textDocument/didChange" => {
                let last = parameters["contentChanges"].as_array()?.last()?;
                Some(last["text"].as_str().filter(|_| last["range"].is_null())?)
            }
            "textDocument/didClose" => None,
            _ => return None,
        };
        self.documents.remove(uri);
        let mut published = json!({ "uri": uri, "diagnostics": [] });
        if let Some(text) = text {
            let document = self.reading.document(uri, text.into());
            let diagnostics = document.tokenized.diagnostics.sorted().into_iter();
            published["diagnostics"] =
                diagnostics.map(|each| values::diagnostic(&document, each)).collect();
            if let Some(version) = parameters["textDocument"]["version"].as_i64() {
                published["version"] = version.into();
            }
            self.documents.insert(uri.into(), document);
        }
        Some(Notification::new("textDocument/publishDiagnostics".into(), published))
    }
}
