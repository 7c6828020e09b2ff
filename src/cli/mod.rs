//! The command line.

mod arguments;
mod build;
mod listings;
mod recorders;
mod run;
mod stdin;
mod values;

use crate::host::{Failure, Status, console, files};
use arguments::{Arguments, Command};
use clap::{CommandFactory, Parser};
use std::process::ExitCode;

pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.command {
        None => open_window(arguments.machine, arguments.window),
        Some(Command::Run(run)) => run::run(run.machine, run.script),
        Some(Command::Check(check)) => Ok(listings::check(&check)),
        Some(Command::Build(build)) => build::build(&build),
        Some(Command::List(list)) => listings::list(&list),
        Some(Command::Convert(convert)) => listings::convert(&convert),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "typein", &mut script);
            files::write(files::STANDARD_STREAM.as_ref(), &script).map(|()| Status::Success)
        }
    };
    ExitCode::from(outcome.unwrap_or_else(reported) as u8)
}

fn reported(failure: Failure) -> Status {
    console::say(format_args!("error: {failure}"));
    failure.status
}

#[cfg(feature = "window")]
fn open_window(
    mut machine: arguments::MachineOptions,
    options: arguments::WindowOptions,
) -> Result<Status, Failure> {
    use crate::window::{self, NoDisplay};
    let launcher =
        crate::host::Launcher { breakpoints: options.breakpoints, ..machine.launcher()? };
    if options.resume {
        machine.program = Some(launcher.folders.latest_state()?);
    }
    let settings = window::Options {
        program: machine.program.clone(),
        speed: options.speed,
        watch: options.watch,
        mute: options.mute,
        shows_variables: machine.variables,
    };
    match window::open(&launcher, settings)? {
        Ok(status) => Ok(status),
        Err(NoDisplay(software)) => {
            console::say(
                "note: there is no display for a window, so this plays in the terminal, as with `typein run`",
            );
            run::run_software(&launcher, machine, Default::default(), *software)
        }
    }
}

#[cfg(not(feature = "window"))]
fn open_window(
    mut machine: arguments::MachineOptions,
    options: arguments::WindowOptions,
) -> Result<Status, Failure> {
    if options.resume {
        machine.program = Some(machine.launcher()?.folders.latest_state()?);
    }
    console::say(
        "note: this build has no window, so this plays in the terminal, as with `typein run`",
    );
    run::run(machine, Default::default())
}
