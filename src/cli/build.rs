//! `typein build`.

use super::arguments::Build;
use super::values::Autostart;
use std::path::Path;
use typein::basic::charset::from_unicode;
use typein::formats::header::files_on;
use typein::formats::{TapeFormat, plus3dos, tap, tzx};
use typein::host::outputs::{self, Written};
use typein::host::{Failure, Status, Terminal, files, reading};

/// As in zmakebas.
const DEFAULT_OUTPUT: &str = "out.tap";

pub fn build(build: &Build) -> Result<Status, Failure> {
    let input = build.listing.as_deref().unwrap_or(files::STANDARD_STREAM.as_ref());
    let output = build.output.as_deref().unwrap_or(DEFAULT_OUTPUT.as_ref());
    let is_tape = !build.raw && !build.plus3dos;
    // As in zmakebas, out.tap takes any kind of output.
    let written =
        if is_tape || build.output.is_none() { Written::Tape } else { Written::ProgramFile };
    outputs::check(&[input], &[(output, written)])?;
    if build.output.is_none() && holds_more_than_a_program(output) {
        return Err(Failure::trouble(format!(
            "{DEFAULT_OUTPUT} holds more than one program; give -o {DEFAULT_OUTPUT} to replace it"
        )));
    }
    let mut reading = build.reading.reading();
    reading.options.labels = build.labels;
    reading.options.first_line = build.start;
    reading.options.line_step = build.increment;
    let listing = reading::read(input)?.listing(reading, &mut Terminal::default())?;
    let name = tape_name(build.name.as_deref().or(listing.name.as_deref()).unwrap_or_default())?;

    let mut program = listing.program.clone();
    program.autostart = match &build.autostart {
        Some(Autostart::Line(line)) => Some(*line),
        Some(Autostart::Label(label)) => {
            Some(listing.analysis.line_of_label(label).ok_or_else(|| {
                Failure::of_program(format!("no line has the label @{label}, which -a names"))
            })?)
        }
        None => program.autostart,
    };
    let (header, data) = program.saved_as(&name);
    let bytes = if build.raw {
        data
    } else if build.plus3dos {
        plus3dos::write(&header, &data)
    } else if files::extension(output) == "tzx" {
        tzx::write(&header.blocks(&data))
    } else {
        tap::write(&header.blocks(&data))
    };
    files::write(output, &bytes).map(|()| Status::Success)
}

/// An earlier build may be replaced unasked, but not a tape that was made some other way.
fn holds_more_than_a_program(path: &Path) -> bool {
    let Ok(contents) = reading::read(path) else { return false };
    let reading = TapeFormat::Tap.read(&contents.bytes);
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
