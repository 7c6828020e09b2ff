//! `typein check`, `typein list` and `typein convert`.

use super::arguments::{Check, Convert, List};
use std::path::Path;
use typein::basic::charset::describe;
use typein::basic::program::Program;
use typein::basic::{editor_128k, lister, workspace};
use typein::formats::header::files_on;
use typein::host::outputs::{self, Written};
use typein::host::{Failure, Status, Terminal, files, reading};
use typein::microsoft;
use typein::runner::{Messages, OpenError, Reading, Settings, Software};
use typein::spectrum::tape::Tape;

pub fn check(check: &Check) -> Status {
    let check_one = |path: &Path| {
        let (file, mut terminal) = (reading::read(path)?, Terminal::default());
        let listing = file.listing(check.reading.reading(), &mut terminal)?;
        let model = listing
            .first_line_for_128k
            .map(|line| format!(", and line {line} needs a 128K"))
            .unwrap_or_default();
        terminal.say(&format!("{}: ok, {} bytes{model}", file.name, listing.program.size()));
        Ok(Status::Success)
    };
    check
        .listings
        .iter()
        .map(|path| check_one(path).unwrap_or_else(Failure::report))
        .max()
        .unwrap_or(Status::Success)
}

pub fn list(list: &List) -> Result<Status, Failure> {
    outputs::check(&[&list.file], &[(&list.output, Written::Listing)])?;
    let (file, mut terminal) = (reading::read(&list.file)?, Terminal::default());
    let program = match file.software(&Settings::default(), &mut terminal)? {
        Software::Tape(tape) => program_on(&tape, list.program, &mut terminal)
            .map_err(|reason| file.unusable(reason))?,
        Software::Snapshot(machine) => {
            workspace::program(&editor_128k::basic_memory(&machine.memory)).unwrap_or_default()
        }
        software => software.program().unwrap_or_default(),
    };
    if program.lines.is_empty() {
        return Err(file.unusable("it holds no BASIC program").into());
    }
    let leaves_out = !list.variables && !program.variables.is_empty();
    if leaves_out {
        terminal.say(&format!(
            "note: {} bytes of variables are left out; --variables keeps them",
            program.variables.len()
        ));
    }
    let program = if leaves_out { Program { variables: Vec::new(), ..program } } else { program };
    files::write(&list.output, lister::list(&program).as_bytes()).map(|()| Status::Success)
}

fn program_on(
    tape: &Tape,
    number: Option<u16>,
    terminal: &mut Terminal,
) -> Result<Program, String> {
    const NAMES_SHOWN: usize = 50;
    let files: Vec<_> =
        files_on(tape).filter(|file| file.header.is_program() && file.data.is_some()).collect();
    if files.len() > 1 && number.is_none() {
        let names = files.iter().zip(1..=NAMES_SHOWN).map(|(file, number)| {
            format!("{number} \"{}\"", describe(&file.header.name).trim_end())
        });
        let names = names.collect::<Vec<_>>().join(", ");
        terminal.say(&format!(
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
    outputs::check(&[&convert.listing], &[(&convert.output, Written::Listing)])?;
    let source = reading::read(&convert.listing)?
        .source(Reading { encoding: convert.encoding, ..Reading::default() })?;
    let converted = microsoft::convert(&source, convert.columns);
    Terminal::default().show(&converted.diagnostics, &source);
    let text =
        converted.text.ok_or_else(|| OpenError::mistakes(&source, &converted.diagnostics))?;
    files::write(&convert.output, text.as_bytes()).map(|()| Status::Success)
}
