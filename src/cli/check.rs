//! `typein check`.

use super::arguments::Check;
use super::each_file;
use serde_json::{Value, json};
use std::path::Path;
use typein::basic::{self, Diagnostic, Setting, Source, Tokenized};
use typein::host::{Failure, Status, Terminal, files, reading};
use typein::runner::{Messages, OpenError};
use typein::spectrum::Model;

pub fn check(check: &Check) -> Result<Status, Failure> {
    if check.json {
        return each_file::as_json(&check.listings, |path| as_json(check, path));
    }
    Ok(each_file::as_text(&check.listings, |path| show(check, path)))
}

/// With its suspects, if they are wanted and it has no errors.
fn read(check: &Check, path: &Path) -> Result<(Tokenized, Option<Vec<Diagnostic>>), Failure> {
    let tokenized = reading::read(path)?.tokenized(check.reading.reading())?;
    let Tokenized { listing, diagnostics } = &tokenized;
    if check.typos && listing.dialect.is_converted() {
        return Err(Failure::trouble(
            "--typos is for Sinclair BASIC; it can check what `typein convert` prints",
        ));
    }
    let suspects = (check.typos && tokenized.is_valid())
        .then(|| basic::suspects(&listing.analysis, listing.source.text(), diagnostics));
    Ok((tokenized, suspects))
}

fn show(check: &Check, path: &Path) -> Result<Status, Failure> {
    let ((Tokenized { listing, diagnostics }, suspects), mut terminal) =
        (read(check, path)?, Terminal::default());
    let source = &listing.source;
    let found = match &suspects {
        Some(suspects) => {
            let text: String = suspects.iter().map(|each| each.render(source, false)).collect();
            files::write(files::STANDARD_STREAM.as_ref(), text.as_bytes())?;
            format!(
                ", with {} suspect{}",
                suspects.len(),
                if suspects.len() == 1 { "" } else { "s" }
            )
        }
        None => {
            terminal.show(&diagnostics, source);
            String::new()
        }
    };
    if diagnostics.error_count() > 0 {
        return Err(OpenError::mistakes(source, &diagnostics).into());
    }
    let model = listing.first_line_for_128k.map(|line| format!(", and line {line} needs a 128K"));
    terminal.say(&format!(
        "{}: ok, {} bytes{found}{}",
        source.name,
        listing.program.size(),
        model.unwrap_or_default()
    ));
    Ok(Status::Success)
}

fn as_json(check: &Check, path: &Path) -> Result<(Value, Status), Failure> {
    let (tokenized, suspects) = read(check, path)?;
    let (listing, is_valid) = (&tokenized.listing, tokenized.is_valid());
    let message = |each: &Diagnostic| message(each, &listing.source);
    let model = listing.machine.model.or(listing.first_line_for_128k.map(|_| Model::Spectrum128));
    let mut result = json!({
        "ok": is_valid,
        "bytes": is_valid.then(|| listing.program.size()),
        "model": model.unwrap_or_default().name(),
        "messages": tokenized.diagnostics.sorted().into_iter().map(message).collect::<Value>(),
    });
    if let Some(suspects) = suspects {
        result["suspects"] = suspects.iter().map(message).collect();
    }
    Ok((result, if is_valid { Status::Success } else { Status::ProgramFailed }))
}

fn message(diagnostic: &Diagnostic, source: &Source) -> Value {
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
