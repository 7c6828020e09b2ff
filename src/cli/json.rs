//! A listing's verdict and messages, for `--json`.

use serde_json::{Value, json};
use typein::basic::{Diagnostic, Setting, Source, Tokenized};
use typein::spectrum::Model;

pub fn of_listing(tokenized: &Tokenized) -> Value {
    let (listing, is_valid) = (&tokenized.listing, tokenized.is_valid());
    let message = |each: &Diagnostic| message(each, &listing.source);
    let model = listing.machine.model.or(listing.first_line_for_128k.map(|_| Model::Spectrum128));
    json!({
        "ok": is_valid,
        "bytes": is_valid.then(|| listing.program.size()),
        "model": model.unwrap_or_default().name(),
        "messages": tokenized.diagnostics.sorted().into_iter().map(message).collect::<Value>(),
    })
}

pub fn message(diagnostic: &Diagnostic, source: &Source) -> Value {
    let place = |offset| {
        let place = source.place(offset);
        json!({ "line": place.line, "column": place.column })
    };
    json!({
        "severity": diagnostic.severity,
        "cause": diagnostic.cause,
        "message": diagnostic.message,
        "basic_line": diagnostic.line_number,
        "start": place(diagnostic.span.start),
        "end": place(diagnostic.span.end),
        "hints": diagnostic.hints,
        "correction": diagnostic.correction.as_ref().map(|edit| &edit.text),
    })
}
