//! `typein read`, and `typein check --against`.

use super::arguments::{Check, Read};
use super::{each_file, json};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use typein::ListingOptions;
use typein::basic::{Diagnostic, DialectName, Listing, Source, Tokenized};
use typein::host::outputs::{self, Output};
use typein::host::reading::Pages;
use typein::host::{Failure, Status, Terminal, files};
use typein::pictures::{Place, Proof};
use typein::runner::{Messages, OpenError};

pub fn read(read: &Read) -> Result<Status, Failure> {
    let inputs: Vec<&Path> = read.pages.iter().map(PathBuf::as_path).collect();
    outputs::check(&inputs, &[(&read.output, Output::Listing)])?;
    let is_to_file = !files::is_standard_stream(&read.output);
    let pages = match read.pictures.read(&read.pages, read.dialect) {
        Err(error) if read.json => {
            let file = inputs[0].to_string_lossy();
            each_file::print_json(
                &json!({ "file": file, "ok": false, "error": error.to_string() }),
            )?;
            return Ok(Failure::from(error).status);
        }
        pages => pages?,
    };
    if is_to_file || !read.json {
        Output::Listing.write(&read.output, pages.reading.text.as_bytes())?;
    }
    let mut tokenized = tokenized(&pages, ListingOptions::default());
    if is_to_file {
        tokenized.listing.source.name = read.output.display().to_string();
    }
    let (source, diagnostics) = (&tokenized.listing.source, &tokenized.diagnostics);
    if read.json {
        let mut result = with_doubts(json::of_listing(&tokenized), &pages, source);
        result["file"] = inputs[0].to_string_lossy().into();
        each_file::print_json(&result)?;
        return Ok(if tokenized.is_valid() { Status::Success } else { Status::ProgramFailed });
    }
    let mut terminal = Terminal::default();
    terminal.show(diagnostics, source);
    let lines = source.text().lines().filter(|line| !line.starts_with('#')).count();
    let doubts = counted(pages.reading.doubts.len(), "doubt");
    terminal.say(&format!("{}: {}, with {doubts}", source.name, counted(lines, "line")));
    match tokenized.is_valid() {
        true => Ok(Status::Success),
        false => Err(OpenError::mistakes(source, diagnostics).into()),
    }
}

fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

pub fn tokenized(pages: &Pages, options: ListingOptions) -> Tokenized {
    options.tokenize(&Source::new(&pages.file().name, &pages.reading.text))
}

pub fn with_doubts(mut result: Value, pages: &Pages, source: &Source) -> Value {
    let doubts = pages.reading.doubts.iter();
    result["doubts"] =
        doubts.map(|(doubt, place)| placed(doubt, Some(*place), pages, source)).collect();
    result["listing"] = pages.reading.text.as_str().into();
    result
}

/// A message that also says where in the pictures it is.
fn placed(diagnostic: &Diagnostic, place: Option<Place>, pages: &Pages, source: &Source) -> Value {
    let mut message = json::message(diagnostic, source);
    message["picture"] = place.map_or(Value::Null, |Place { picture, area }| {
        let mut place = json!(area);
        place["file"] = pages.names[picture].as_str().into();
        place
    });
    message
}

pub struct Proofreading {
    pages: Pages,
    proof: Proof,
}

impl Proofreading {
    /// `None` if it has not been asked for.
    pub fn of(check: &Check, listing: &Listing) -> Result<Option<Self>, Failure> {
        if check.against.is_empty() {
            return Ok(None);
        }
        let is_microsoft = listing.dialect.is_converted();
        let dialect = if is_microsoft { DialectName::Microsoft } else { DialectName::Sinclair };
        let pages = check.pictures.read(&check.against, Some(dialect))?;
        Ok(Some(Self { proof: Proof::new(listing, &pages.reading), pages }))
    }

    pub fn show(&self, source: &Source) -> Result<Status, Failure> {
        let Proof { differences, lines_compared, lines_beyond } = &self.proof;
        let shown = |(difference, place): &(Diagnostic, Option<Place>)| {
            let mut difference = difference.clone();
            difference.hints.extend(place.map(|Place { picture, area }| {
                format!("see {}, at {},{}", self.pages.names[picture], area.x, area.y)
            }));
            difference.render(source, false)
        };
        let text: String = differences.iter().map(shown).collect();
        files::write(files::STANDARD_STREAM.as_ref(), text.as_bytes())?;
        let beyond = (*lines_beyond > 0).then(|| {
            format!("; the pictures do not reach {}", counted(*lines_beyond, "more line"))
        });
        Terminal::default().say(&format!(
            "{}: {} in {} compared{}",
            source.name,
            counted(differences.len(), "difference"),
            counted(*lines_compared, "line"),
            beyond.unwrap_or_default()
        ));
        Ok(if differences.is_empty() { Status::Success } else { Status::ProgramFailed })
    }

    pub fn add_to(&self, result: &mut Value, source: &Source) {
        let Proof { differences, lines_compared, lines_beyond } = &self.proof;
        let placed = |(difference, place): &(_, _)| placed(difference, *place, &self.pages, source);
        result["differences"] = differences.iter().map(placed).collect();
        result["lines_compared"] = json!(lines_compared);
        result["lines_beyond"] = json!(lines_beyond);
        result["ok"] = json!(result["ok"] == true && differences.is_empty());
    }
}
