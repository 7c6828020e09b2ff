//! `typein` with no command: the window, or the terminal where there can be none.

use super::arguments::WindowOptions;
use super::options::MachineOptions;
use super::run;
use typein::host::{Failure, Status, Terminal};
use typein::runner::{Messages, Notice};

pub fn open(mut machine: MachineOptions, options: WindowOptions) -> Result<Status, Failure> {
    if options.resume {
        machine.program = Some(machine.folders().latest_state()?);
    }
    in_window(&machine, options)
}

fn say_why_not(reason: &str) {
    let note = format!("{reason}, so this plays in the terminal, as with `typein run`");
    Terminal::default().notify(&Notice::note(note));
}

#[cfg(feature = "window")]
fn in_window(machine: &MachineOptions, options: WindowOptions) -> Result<Status, Failure> {
    use crate::window::{self, Display};
    use typein::app::{Opened, Options};
    use typein::runner::Settings;

    window::prepare();
    let settings = Settings { breakpoints: options.breakpoints, ..machine.settings()? };
    // While a file is watched, its mistakes can be put right with the window open.
    let (mut opened, error) = match machine.open(settings.clone()) {
        Ok(opened) => (opened, None),
        Err(error)
            if options.watch && machine.program.as_ref().is_some_and(|path| path.is_file()) =>
        {
            (Opened::blank(settings), Some(error))
        }
        Err(error) => return Err(error.into()),
    };
    let folders = machine.folders();
    let Some(display) = Display::open(options.scale, &folders) else {
        error.map_or(Ok(()), Err)?;
        say_why_not("there is no display for a window");
        opened.program.settings.breakpoints.clear();
        return run::run_opened(opened.program, machine, &Default::default());
    };
    if error.is_some() {
        opened.path.clone_from(&machine.program);
    }
    let WindowOptions { speed, watch, mute, full_screen, .. } = options;
    let watch = watch.then(|| machine.code.clone());
    let options = Options { speed, watch, mute, full_screen, has_gamepad: false };
    let services = window::services(&folders, machine.max_output);
    display.run(opened, error, options, services, machine.variables)
}

#[cfg(not(feature = "window"))]
fn in_window(machine: &MachineOptions, _: WindowOptions) -> Result<Status, Failure> {
    say_why_not("this build has no window");
    run::run(machine, &Default::default())
}
