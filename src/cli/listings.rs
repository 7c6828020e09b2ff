//! `typein check`, `typein list` and `typein convert`.

use super::arguments::{Check, Convert, List};
use crate::basic::charset::describe;
use crate::basic::program::Program;
use crate::basic::{lister, microsoft, workspace};
use crate::formats::header::files_on;
use crate::host::program::{Contents, Reading, errors_in};
use crate::host::{Failure, Status, console, files};
use crate::runner::Software;
use crate::spectrum::rom::Rom;
use crate::spectrum::tape::Tape;
use std::path::Path;

pub fn check(check: &Check) -> Status {
    let check_one = |path: &Path| {
        let contents = Contents::read(path)?;
        let listing = contents.listing(check.reading.reading())?;
        console::say(format_args!("{}: ok, {} bytes", contents.name, listing.program.size()));
        Ok(Status::Success)
    };
    check
        .listings
        .iter()
        .map(|path| check_one(path).unwrap_or_else(super::reported))
        .max()
        .unwrap_or(Status::Success)
}

pub fn refuse_to_overwrite(input: &Path, output: &Path) -> Result<(), Failure> {
    match files::is_same_file(input, output) && output.is_file() {
        true => Err(Failure::cannot("write", output, "it is the file that is being read")),
        false => Ok(()),
    }
}

pub fn list(list: &List) -> Result<Status, Failure> {
    refuse_to_overwrite(&list.file, &list.output)?;
    let contents = Contents::read(&list.file)?;
    let program = match contents.software(Reading::default(), &Rom::genuine())? {
        Software::Tape(tape) => {
            program_on(&tape, list.program).map_err(|reason| contents.failure(reason))?
        }
        Software::Snapshot(machine) => workspace::program(&machine.memory).unwrap_or_default(),
        Software::Listing(listing) => listing.program,
        Software::Screen(_) | Software::Nothing => Program::default(),
    };
    if program.lines.is_empty() {
        return Err(contents.failure("it holds no BASIC program"));
    }
    let leaves_out = !list.variables && !program.variables.is_empty();
    if leaves_out {
        console::say(format_args!(
            "note: {} bytes of variables are left out; --variables keeps them",
            program.variables.len()
        ));
    }
    let program = if leaves_out { Program { variables: Vec::new(), ..program } } else { program };
    files::write(&list.output, lister::list(&program).as_bytes()).map(|()| Status::Success)
}

fn program_on(tape: &Tape, number: Option<u16>) -> Result<Program, String> {
    const NAMES_SHOWN: usize = 50;
    let files: Vec<_> =
        files_on(tape).filter(|file| file.header.is_program() && file.data.is_some()).collect();
    if files.len() > 1 && number.is_none() {
        let names = files.iter().zip(1..=NAMES_SHOWN).map(|(file, number)| {
            format!("{number} \"{}\"", describe(&file.header.name).trim_end())
        });
        let names = names.collect::<Vec<_>>().join(", ");
        console::say(format_args!(
            "note: this is the first of {} programs; --program N chooses from {names}",
            files.len()
        ));
    }
    let chosen = files.get(usize::from(number.unwrap_or(1)) - 1).and_then(Program::of_tape_file);
    chosen.ok_or(match files.len() {
        0 => "it holds no BASIC program".into(),
        count => format!("its last BASIC program is number {count}"),
    })
}

pub fn convert(convert: &Convert) -> Result<Status, Failure> {
    refuse_to_overwrite(&convert.listing, &convert.output)?;
    let source = Contents::read(&convert.listing)?.source()?;
    let converted = microsoft::convert(&source, convert.columns);
    console::show_diagnostics(&converted.diagnostics, &source);
    let text = converted.text.ok_or_else(|| errors_in(&source, &converted.diagnostics))?;
    files::write(&convert.output, text.as_bytes()).map(|()| Status::Success)
}
