//! `typein list` and `typein convert`.

use super::arguments::{Convert, List};
use std::path::{Path, PathBuf};
use typein::ListingOptions;
use typein::basic::charset::{describe, printable};
use typein::basic::program::Program;
use typein::basic::{DialectOptions, editor_128k, lister, workspace};
use typein::formats::header::files_on;
use typein::host::outputs::{self, Written};
use typein::host::{Failure, Status, Terminal, files, reading};
use typein::runner::{Messages, OpenError, Settings, Software};
use typein::spectrum::tape::Tape;

/// Of several files, each is listed under its name, and one that fails does not stop the rest.
pub fn list(list: &List) -> Result<Status, Failure> {
    let inputs: Vec<&Path> = list.files.iter().map(PathBuf::as_path).collect();
    outputs::check(&inputs, &[(&list.output, Written::Listing)])?;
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
        files::write(&list.output, texts.join("\n").as_bytes())?;
    }
    Ok(status)
}

fn listed(list: &List, path: &Path) -> Result<String, Failure> {
    let (file, mut terminal) = (reading::read(path)?, Terminal::default());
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
    Ok(lister::list(&program))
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
    let dialect = DialectOptions { name: None, columns: convert.columns, edition: convert.edition };
    let options =
        ListingOptions { dialect, encoding: convert.encoding, ..ListingOptions::default() };
    let source = reading::read(&convert.listing)?.source(options)?;
    let converted = options.convert(&source);
    Terminal::default().show(&converted.diagnostics, &source);
    let text =
        converted.text.ok_or_else(|| OpenError::mistakes(&source, &converted.diagnostics))?;
    files::write(&convert.output, text.as_bytes()).map(|()| Status::Success)
}
