//! `typein check`.

use super::arguments::{Check, Programs};
use super::each_file;
use super::listings::programs_held;
use serde_json::{Value, json};
use std::path::Path;
use typein::ListingOptions;
use typein::basic::program::Program;
use typein::basic::{self, Diagnostic, Setting, Source, Tokenized, lister};
use typein::formats::Kind;
use typein::host::{Failure, Status, Terminal, files, reading};
use typein::runner::{Messages, OpenError};
use typein::spectrum::Model;

pub fn check(check: &Check) -> Result<Status, Failure> {
    if check.json {
        return each_file::as_json(&check.listings, |path| as_json(check, path));
    }
    Ok(each_file::as_text(&check.listings, |path| show_all(check, path)))
}

/// A listing, or each program that a tape or a snapshot holds, with its number there.
fn programs_in(check: &Check, path: &Path) -> Result<Vec<(Option<usize>, Tokenized)>, Failure> {
    let file = reading::read(path)?;
    if !matches!(file.kind, Kind::Tape(_) | Kind::Snapshot(_)) {
        return Ok(vec![(None, file.tokenized(check.reading.reading())?)]);
    }
    let tokenized = |((_, program), number): ((_, Program), usize)| {
        let source =
            Source::new(&format!("{} (program {number})", file.name), &lister::list(&program));
        (Some(number), ListingOptions::default().tokenize(&source))
    };
    Ok(programs_held(&file, Some(Programs::All))?.into_iter().zip(1..).map(tokenized).collect())
}

/// If they are wanted, and it has no errors.
fn suspects_in(check: &Check, tokenized: &Tokenized) -> Result<Option<Vec<Diagnostic>>, Failure> {
    let Tokenized { listing, diagnostics } = tokenized;
    if check.typos && listing.dialect.is_converted() {
        return Err(Failure::trouble(
            "--typos is for Sinclair BASIC; it can check what `typein convert` prints",
        ));
    }
    let suspects = (check.typos && tokenized.is_valid())
        .then(|| basic::suspects(&listing.analysis, listing.source.text(), diagnostics));
    Ok(suspects)
}

fn show_all(check: &Check, path: &Path) -> Result<Status, Failure> {
    let programs = programs_in(check, path)?.into_iter();
    let statuses =
        programs.map(|(_, tokenized)| show(check, tokenized).unwrap_or_else(Failure::report));
    Ok(statuses.max().unwrap_or(Status::Success))
}

fn show(check: &Check, tokenized: Tokenized) -> Result<Status, Failure> {
    let (suspects, mut terminal) = (suspects_in(check, &tokenized)?, Terminal::default());
    let Tokenized { listing, diagnostics } = tokenized;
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

/// For a tape or a snapshot, the object has one such for each of its `programs`.
fn as_json(check: &Check, path: &Path) -> Result<(Value, Status), Failure> {
    let programs = programs_in(check, path)?;
    let is_valid = programs.iter().all(|(_, tokenized)| tokenized.is_valid());
    let result = match &programs[..] {
        [(None, tokenized)] => program_as_json(check, tokenized)?,
        _ => {
            let each = programs.iter().map(|(_, tokenized)| program_as_json(check, tokenized));
            json!({ "ok": is_valid, "programs": each.collect::<Result<Value, _>>()? })
        }
    };
    Ok((result, if is_valid { Status::Success } else { Status::ProgramFailed }))
}

fn program_as_json(check: &Check, tokenized: &Tokenized) -> Result<Value, Failure> {
    let suspects = suspects_in(check, tokenized)?;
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
    Ok(result)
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
