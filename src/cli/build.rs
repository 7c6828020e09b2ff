//! `typein build`.

use super::arguments::Build;
use super::listings::refuse_to_overwrite;
use super::values::Autostart;
use crate::basic::charset::from_unicode;
use crate::formats::header::files_on;
use crate::formats::{tap, tzx};
use crate::host::program::Contents;
use crate::host::{Failure, Status, files};
use std::path::Path;

/// As in zmakebas.
const DEFAULT_OUTPUT: &str = "out.tap";

pub fn build(build: &Build) -> Result<Status, Failure> {
    let input = build.listing.as_deref().unwrap_or(files::STANDARD_STREAM.as_ref());
    let output = build.output.as_deref().unwrap_or(DEFAULT_OUTPUT.as_ref());
    refuse_to_overwrite(input, output)?;
    if build.output.is_none() && !build.raw && !build.plus3dos && holds_more_than_a_program(output)
    {
        return Err(Failure::trouble(format!(
            "{DEFAULT_OUTPUT} holds more than one program; give -o {DEFAULT_OUTPUT} to replace it"
        )));
    }
    let name = tape_name(build.name.as_deref().unwrap_or_default())?;
    let mut reading = build.reading.reading();
    (reading.options.labels, reading.options.first_line, reading.options.line_step) =
        (build.labels, build.start, build.increment);
    let listing = Contents::read(input)?.listing(reading)?;

    let mut program = listing.program.clone();
    program.autostart = match &build.autostart {
        Some(Autostart::Line(line)) => Some(*line),
        Some(Autostart::Label(label)) => Some(listing.line_of_label(label).ok_or_else(|| {
            Failure::of_program(format!("no line has the label @{label}, which -a names"))
        })?),
        None => program.autostart,
    };
    let (header, data) = program.saved_as(&name);
    let bytes = match () {
        _ if build.raw => data,
        _ if build.plus3dos => header.plus3dos_file(&data),
        _ if files::extension(output) == "tzx" => tzx::write(&header.blocks(&data)),
        _ => tap::write(&header.blocks(&data)),
    };
    files::write(output, &bytes).map(|()| Status::Success)
}

/// An earlier build may be replaced unasked, but not a tape that was made some other way.
fn holds_more_than_a_program(path: &Path) -> bool {
    let Ok(contents) = Contents::read(path) else { return false };
    let reading = crate::formats::TapeFormat::Tap.read(&contents.bytes);
    reading.is_ok_and(|reading| {
        reading.tape.readable_blocks().count() > 2
            || files_on(&reading.tape).any(|file| !file.header.is_program())
    })
}

fn tape_name(name: &str) -> Result<Vec<u8>, Failure> {
    let code = |character: char| {
        from_unicode(character).ok_or_else(|| {
            Failure::trouble(format!(
                "the Spectrum has no character `{character}` for the tape's name"
            ))
        })
    };
    name.chars().map(code).collect()
}
