//! The command line.

mod arguments;
mod build;
mod check;
mod each_file;
mod info;
mod json;
mod listings;
mod loader;
mod options;
mod pictures;
mod recorders;
mod renumber;
mod run;
mod stdin;
mod usage;
mod values;
mod windowed;

use arguments::{Arguments, Command};
use clap::CommandFactory;
use std::process::ExitCode;
use typein::host::{Failure, Status, files};

pub fn main() -> ExitCode {
    let arguments = usage::parse();
    let outcome = match arguments.command {
        None => windowed::open(arguments.machine, arguments.window),
        Some(Command::Run(run)) => run::run(&run.machine, &run.script),
        Some(Command::Check(check)) => check::check(&check),
        Some(Command::Read(read)) => pictures::read(&read),
        Some(Command::Info(info)) => info::info(&info),
        Some(Command::Renumber(renumber)) => renumber::renumber(&renumber),
        Some(Command::Build(build)) => build::build(&build),
        Some(Command::List(list)) => listings::list(&list),
        Some(Command::Lsp(lsp)) => crate::lsp::serve(lsp.reading.reading(), lsp.client_process_id),
        Some(Command::Convert(convert)) => listings::convert(&convert),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "typein", &mut script);
            files::write(files::STANDARD_STREAM.as_ref(), &script).map(|()| Status::Success)
        }
    };
    ExitCode::from(outcome.unwrap_or_else(Failure::report) as u8)
}
