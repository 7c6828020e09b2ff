//! `typein list` and `typein convert`.

use super::arguments::{Convert, List, Programs};
use super::loader;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use typein::ListingOptions;
use typein::basic::charset::{describe, printable};
use typein::basic::program::Program;
use typein::basic::{DialectName, DialectOptions, Setting, editor_128k, lister, workspace};
use typein::formats::header::files_on;
use typein::host::outputs::{self, Output};
use typein::host::{Failure, Status, Terminal, reading};
use typein::runner::{File, Messages, Notice, OpenError, Settings, Software};
use typein::spectrum::tape::Tape;
use typein::timex;

/// Of several files, each is listed under its name, and one that fails does not stop the rest.
pub fn list(list: &List) -> Result<Status, Failure> {
    let inputs: Vec<&Path> = list.files.iter().map(PathBuf::as_path).collect();
    outputs::check(&inputs, &[(&list.output, Output::Listing)])?;
    let (mut texts, mut status) = (Vec::new(), Status::Success);
    for path in &inputs {
        let heading =
            (inputs.len() > 1).then(|| format!("# {}\n", printable(&path.to_string_lossy())));
        match listed(list, path) {
            Ok(text) => texts.push(heading.unwrap_or_default() + &text),
            Err(failure) => status = status.max(failure.report()),
        }
    }
    if !texts.is_empty() {
        Output::Listing.write(&list.output, texts.join("\n").as_bytes())?;
    }
    Ok(status)
}

/// Of a zip with several files, it says which has been taken.
pub fn read_one(path: &Path) -> Result<File, OpenError> {
    let file = reading::read(path)?;
    if let count @ 2.. = reading::members(path).len() {
        Terminal::default().notify(&Notice::note(format!(
            "{} is one of {count} files in the zip; `typein info` names the others",
            file.name
        )));
    }
    Ok(file)
}

/// Each comes after the comment that heads it.
pub fn programs_held(
    file: &File,
    wanted: Option<Programs>,
) -> Result<Vec<(String, Program)>, Failure> {
    let only = |program: Option<Program>| vec![(String::new(), program.unwrap_or_default())];
    let settings = Settings { reading: ListingOptions::unconverted(), ..Settings::default() };
    let programs = match file.software(&settings, &mut Terminal::default())? {
        Software::Tape(tape) => {
            if timex::tapes::is_on(&tape) {
                Terminal::default().notify(&file.timex_note());
            }
            programs_on(&tape, wanted).map_err(|reason| file.unusable(reason))?
        }
        Software::Snapshot(machine) => {
            only(workspace::program(&editor_128k::basic_memory(&machine.memory)))
        }
        software => only(software.program()),
    };
    if programs.iter().all(|(_, program)| program.lines.is_empty()) {
        return Err(file.unusable("it holds no BASIC program").into());
    }
    Ok(programs)
}

fn listed(list: &List, path: &Path) -> Result<String, Failure> {
    let (mut texts, mut left_out) = (Vec::new(), 0);
    for (heading, mut program) in programs_held(&read_one(path)?, list.program)? {
        if !list.variables {
            left_out += std::mem::take(&mut program.variables).len();
        }
        texts.push(heading + &lister::list(&program));
    }
    if left_out > 0 {
        Terminal::default().notify(&Notice::note(format!(
            "{left_out} bytes of variables are left out; --variables keeps them"
        )));
    }
    Ok(texts.join("\n"))
}

/// Each comes after the comment that heads it, which is empty unless all are wanted.
fn programs_on(tape: &Tape, wanted: Option<Programs>) -> Result<Vec<(String, Program)>, String> {
    const NAMES_SHOWN: usize = 50;
    let files: Vec<_> =
        files_on(tape).filter(|file| file.header.is_program() && file.data.is_some()).collect();
    let title = |index: usize| {
        format!("{} \"{}\"", index + 1, describe(&files[index].header.name).trim_end())
    };
    let program = |index: usize| Program::of_tape_file(&files[index]).unwrap_or_default();
    let count = files.len();
    let index = match wanted {
        _ if count == 0 => return Ok(Vec::new()),
        Some(Programs::All) => {
            return Ok((0..count)
                .map(|index| (format!("# {}\n", title(index)), program(index)))
                .collect());
        }
        Some(Programs::Number(number)) => usize::from(number.get()) - 1,
        None => usize::from(count > 1 && loader::leads(tape, &program(0))),
    };
    if index >= count {
        return Err(format!("its last BASIC program is number {count}"));
    }
    if count > 1 && wanted.is_none() {
        let names = (index..count.min(NAMES_SHOWN)).map(title).collect::<Vec<_>>().join(", ");
        let others = format!("--program all lists them all, and --program N chooses from {names}");
        let loader = "program 1 is the loader that `typein build` wrote";
        Terminal::default().notify(&Notice::note(match (index, count) {
            (0, _) => format!("this is the first of {count} programs; {others}"),
            (_, 2) => format!("{loader}; --program 1 lists it"),
            _ => format!("{loader}, and this is the second of {count}; {others}"),
        }));
    }
    Ok(vec![(String::new(), program(index))])
}

pub fn convert(convert: &Convert) -> Result<Status, Failure> {
    outputs::check(&[&convert.listing], &[(&convert.output, Output::Listing)])?;
    let name = convert.dialect.as_deref().and_then(DialectName::named);
    let dialect = DialectOptions { name, columns: convert.columns, edition: convert.edition };
    let options =
        ListingOptions { dialect, encoding: convert.encoding, ..ListingOptions::default() };
    let file = reading::read(&convert.listing)?;
    let is_timex = |tape: &Arc<Tape>| {
        name == Some(DialectName::Timex) || name.is_none() && timex::tapes::is_on(tape)
    };
    if let Some(tape) = file.tape(&mut String::new()).ok().filter(is_timex) {
        let tape = file.for_spectrum(tape, options, &mut Terminal::default())?;
        let first = programs_on(&tape, None).map_err(|reason| file.unusable(reason))?.pop();
        let (_, program) = first.ok_or_else(|| file.unusable("it holds no BASIC program"))?;
        Output::Listing.write(&convert.output, lister::list(&program).as_bytes())?;
        return Ok(Status::Success);
    }
    let source = file.source(options)?;
    let converted = options.convert(&source);
    Terminal::default().show(&converted.diagnostics, &source);
    let text =
        converted.text.ok_or_else(|| OpenError::mistakes(&source, &converted.diagnostics))?;
    Output::Listing.write(&convert.output, text.as_bytes()).map(|()| Status::Success)
}
