//! `typein check`.

use super::arguments::{Check, Programs};
use super::listings::{programs_held, read_one};
use super::pictures::{self, Proofreading};
use super::{each_file, json};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use typein::ListingOptions;
use typein::basic::program::Program;
use typein::basic::{self, Confidence, Source, Suspect, Tokenized, lister};
use typein::formats::Kind;
use typein::host::reading::Pages;
use typein::host::{Failure, Status, Terminal, files, reading};
use typein::runner::{Messages, OpenError};

/// What one file holds, or the pictures of one listing.
enum Checked {
    Listing(Tokenized),
    Pictures(Tokenized, Pages),
    /// Those of a tape or a snapshot, and what is wrong with the tape.
    Programs(Vec<Tokenized>, Vec<String>),
}

pub fn check(check: &Check) -> Result<Status, Failure> {
    if check.listings.is_empty() {
        return Err(Failure::trouble("name the listing first: all after --against are pictures"));
    }
    let is_one_listing = check.listings.iter().all(|path| reading::is_picture(path));
    let paths = if is_one_listing { &check.listings[..1] } else { &check.listings };
    if !check.against.is_empty() && paths.len() > 1 {
        return Err(Failure::trouble("--against proofreads one listing at a time"));
    }
    let checked = |path: &Path| checked(check, path, &check.listings[paths.len()..]);
    if check.json {
        return each_file::as_json(paths, |path| as_json(check, checked(path)?));
    }
    Ok(each_file::as_text(paths, |path| show_all(check, checked(path)?)))
}

fn checked(check: &Check, path: &Path, more_pages: &[PathBuf]) -> Result<Checked, Failure> {
    let (file, options) = (read_one(path)?, check.reading.reading());
    if file.kind.is_picture() {
        let files = [Ok(file)].into_iter().chain(more_pages.iter().map(|path| reading::read(path)));
        let pages = Pages::read(files, &check.pictures.crop, options.dialect.name)?;
        return Ok(Checked::Pictures(pictures::tokenized(&pages, options), pages));
    }
    if !matches!(file.kind, Kind::Tape(_) | Kind::Snapshot(_)) {
        return Ok(Checked::Listing(file.tokenized(options)?));
    }
    let tokenized = |((_, program), number): ((_, Program), usize)| {
        let source =
            Source::new(&format!("{} (program {number})", file.name), &lister::list(&program));
        ListingOptions::default().tokenize(&source)
    };
    let programs = programs_held(&file, Some(Programs::All))?;
    if !check.against.is_empty() && programs.len() > 1 {
        return Err(file
            .unusable("it holds several programs, and --against proofreads one")
            .into());
    }
    let damage = file.read_tape(&mut String::new()).map(|reading| reading.damage);
    let damage = damage.iter().flatten().map(ToString::to_string).collect();
    Ok(Checked::Programs(programs.into_iter().zip(1..).map(tokenized).collect(), damage))
}

/// Those that are wanted, and how many weak ones are left out. A listing with errors has none.
fn suspects_in(
    check: &Check,
    tokenized: &Tokenized,
) -> Result<Option<(Vec<Suspect>, usize)>, Failure> {
    let (Tokenized { listing, diagnostics }, is_wanted) = (tokenized, check.typos || check.weak);
    if is_wanted && listing.dialect.is_converted() {
        return Err(Failure::trouble(
            "--typos is for Sinclair BASIC; it can check what `typein convert` prints",
        ));
    }
    Ok((is_wanted && tokenized.is_valid()).then(|| {
        let all = basic::suspects(
            &listing.analysis,
            listing.source.text(),
            diagnostics,
            Confidence::Weak,
        );
        let (shown, weak): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|each| check.weak || each.confidence > Confidence::Weak);
        (shown, weak.len())
    }))
}

/// Prints them, and gives the words for the summary.
fn show_suspects(
    suspects: Vec<Suspect>,
    left_out: usize,
    source: &Source,
) -> Result<String, Failure> {
    let count = suspects.len();
    let render = |Suspect { confidence, mut diagnostic }| {
        let caution = "this is a weak sign, which working programs show too";
        diagnostic.hints.extend((confidence == Confidence::Weak).then(|| caution.into()));
        diagnostic.render(source, false)
    };
    let text: String = suspects.into_iter().map(render).collect();
    files::write(files::STANDARD_STREAM.as_ref(), text.as_bytes())?;
    let more =
        if left_out > 0 { format!(" (--weak shows {left_out} more)") } else { String::new() };
    Ok(format!(", with {count} suspect{}{more}", if count == 1 { "" } else { "s" }))
}

fn show_all(check: &Check, checked: Checked) -> Result<Status, Failure> {
    let programs = match checked {
        Checked::Listing(tokenized) | Checked::Pictures(tokenized, _) => vec![tokenized],
        Checked::Programs(programs, _) => programs,
    };
    let statuses = programs
        .into_iter()
        .map(|tokenized| show(check, tokenized).unwrap_or_else(Failure::report));
    Ok(statuses.max().unwrap_or(Status::Success))
}

fn show(check: &Check, tokenized: Tokenized) -> Result<Status, Failure> {
    let (suspects, mut terminal) = (suspects_in(check, &tokenized)?, Terminal::default());
    let Tokenized { listing, diagnostics } = tokenized;
    let source = &listing.source;
    let found = match suspects {
        Some((suspects, left_out)) => show_suspects(suspects, left_out, source)?,
        None => {
            terminal.show(&diagnostics, source);
            String::new()
        }
    };
    let proof = Proofreading::of(check, &listing)?.map(|proof| proof.show(source)).transpose()?;
    if diagnostics.error_count() > 0 {
        return Err(OpenError::mistakes(source, &diagnostics).into());
    }
    if proof == Some(Status::ProgramFailed) {
        return Ok(Status::ProgramFailed);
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
fn as_json(check: &Check, checked: Checked) -> Result<(Value, Status), Failure> {
    let result = match &checked {
        Checked::Listing(tokenized) => program_as_json(check, tokenized)?,
        Checked::Pictures(tokenized, pages) => pictures::with_doubts(
            program_as_json(check, tokenized)?,
            pages,
            &tokenized.listing.source,
        ),
        Checked::Programs(programs, damage) => {
            let each = programs.iter().map(|tokenized| program_as_json(check, tokenized));
            let each = each.collect::<Result<Vec<_>, _>>()?;
            let is_ok = each.iter().all(|program| program["ok"] == true);
            json!({ "ok": is_ok, "damage": damage, "programs": each })
        }
    };
    let status = if result["ok"] == true { Status::Success } else { Status::ProgramFailed };
    Ok((result, status))
}

fn program_as_json(check: &Check, tokenized: &Tokenized) -> Result<Value, Failure> {
    let (mut result, source) = (json::of_listing(tokenized), &tokenized.listing.source);
    if let Some((suspects, _)) = suspects_in(check, tokenized)? {
        let as_json = |suspect: &Suspect| {
            let mut message = json::message(&suspect.diagnostic, source);
            message["confidence"] = json!(suspect.confidence);
            message
        };
        result["suspects"] = suspects.iter().map(as_json).collect();
    }
    if let Some(proof) = Proofreading::of(check, &tokenized.listing)? {
        proof.add_to(&mut result, source);
    }
    Ok(result)
}
