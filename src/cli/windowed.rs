//! `typein` with no command: the window, or the terminal where there can be none.

use super::arguments::WindowOptions;
use super::options::MachineOptions;
use super::run;
use typein::host::{Failure, Status, Terminal};
use typein::runner::Messages;

pub fn open(mut machine: MachineOptions, options: WindowOptions) -> Result<Status, Failure> {
    if options.resume {
        machine.program = Some(machine.folders().latest_state()?);
    }
    in_window(&machine, options)
}

fn say_why_not(reason: &str) {
    Terminal::default()
        .say(&format!("note: {reason}, so this plays in the terminal, as with `typein run`"));
}

#[cfg(feature = "window")]
fn in_window(machine: &MachineOptions, options: WindowOptions) -> Result<Status, Failure> {
    use crate::window::{self, Display};
    use typein::app::Options;
    use typein::runner::Settings;

    window::prepare();
    let (settings, disk) =
        (Settings { breakpoints: options.breakpoints, ..machine.settings()? }, machine.disk());
    // While a file is watched, its mistakes can be put right with the window open.
    let opened = match machine.open(&settings, &disk) {
        Err(error)
            if !options.watch || !machine.program.as_ref().is_some_and(|path| path.is_file()) =>
        {
            return Err(error.into());
        }
        opened => opened,
    };
    let Some(display) = Display::open(options.scale, &disk) else {
        let opened = opened?;
        say_why_not("there is no display for a window");
        return run::run_opened(
            opened,
            &Settings { breakpoints: Vec::new(), ..settings },
            machine,
            &Default::default(),
        );
    };
    let WindowOptions { speed, watch, mute, full_screen, .. } = options;
    let options = Options {
        program: machine.program(),
        code: machine.code.clone(),
        speed,
        watch,
        mute,
        full_screen,
        has_gamepad: false,
        is_in_page: false,
    };
    display.run(opened, settings, options, disk, machine.variables)
}

#[cfg(not(feature = "window"))]
fn in_window(machine: &MachineOptions, _: WindowOptions) -> Result<Status, Failure> {
    say_why_not("this build has no window");
    run::run(machine, &Default::default())
}
