//! `typein run`.

use super::arguments::{MachineOptions, ScriptOptions};
use super::recorders::Recorders;
use super::stdin::StandardInput;
use crate::host::{Failure, Launcher, Outlets, Status, console, program};
use crate::runner::script::{Ending, Script};
use crate::runner::{Event, Session, Software};
use std::io::{ErrorKind, Write};
use std::time::{Duration, Instant};

/// Text is gathered for this long, which nobody notices, to save a system call for each letter.
const GATHERING: Duration = Duration::from_millis(15);

struct Run {
    session: Session,
    outlets: Outlets,
    script: Script,
    text: String,
    last_written: Instant,
    /// The worst that commands have come to.
    status: Status,
    has_reader: bool,
}

pub fn run(machine: MachineOptions, options: ScriptOptions) -> Result<Status, Failure> {
    let launcher = machine.launcher()?;
    let software = launcher.open(machine.program.as_deref())?;
    run_software(&launcher, machine, options, software)
}

pub fn run_software(
    launcher: &Launcher,
    machine: MachineOptions,
    options: ScriptOptions,
    software: Software,
) -> Result<Status, Failure> {
    let mut script = Script::default();
    script.time_limit = options.seconds;
    script.takes_commands = matches!(software, Software::Nothing | Software::Screen(_));
    script.capitals =
        machine.caps || machine.program.as_deref().and_then(program::built_in).is_some();
    options.press.iter().for_each(|press| script.press_at(press.time, press.presses.clone()));
    let (session, outlets) = launcher.start(software, machine.program.as_deref())?;
    if !session.follows_rom() {
        let limits = "typein cannot follow this ROM's printing, INPUT or reports";
        if options.seconds.is_none() {
            return Err(Failure::trouble(format!(
                "{limits}, so it cannot tell when to stop; give --seconds, and --screen-text or --screenshot to see the result"
            )));
        }
        console::say(format_args!(
            "warning: {limits}; --press, --screen-text and the other files still work"
        ));
    }
    console::catch_interrupts();
    let mut recorders = Recorders::new(&options, &session)?;
    let mut run = Run {
        session,
        outlets,
        script,
        text: String::new(),
        last_written: Instant::now(),
        status: Status::Success,
        has_reader: true,
    };
    let ending = run.play(&mut recorders);

    run.session.finish();
    let last_events = run.session.take_events();
    let mut failures: Vec<Failure> = run.tell(&last_events, true).err().into_iter().collect();
    failures.extend(recorders.finish(&run.session, matches!(ending, Ok(Some(Ending::TimeUp)))));
    console::show_profile(&run.session);
    if machine.variables {
        console::show_variables(&run.session);
    }
    let status = ending.map_or_else(super::reported, |ending| run.conclude(ending));
    let has_failed =
        failures.into_iter().map(super::reported).count() > 0 || run.outlets.has_failed;
    Ok(if has_failed { Status::Trouble } else { status })
}

impl Run {
    /// `None` if it is stopped from outside.
    fn play(&mut self, recorders: &mut Recorders) -> Result<Option<Ending>, Failure> {
        let mut input = StandardInput::default();
        recorders.follow(&mut self.session)?;
        while !console::is_interrupted() && self.has_reader {
            let events = self.script.step(&mut self.session, &mut input);
            recorders.follow(&mut self.session)?;
            self.tell(&events, self.session.waiting().is_some())?;
            if let Some(ending) = self.script.take_ending() {
                return Ok(Some(ending));
            }
        }
        Ok(None)
    }

    fn tell(&mut self, events: &[Event], is_urgent: bool) -> Result<(), Failure> {
        self.text += &self.session.take_text();
        let has_news = !events.is_empty() || !self.script.complaints.is_empty();
        if !self.text.is_empty()
            && (is_urgent || has_news || self.last_written.elapsed() >= GATHERING)
        {
            self.write_text()?;
        }
        for complaint in self.script.complaints.drain(..) {
            console::say(format_args!("warning: {complaint}"));
            if self.script.takes_commands {
                self.status = Status::ProgramFailed;
            }
        }
        for event in events {
            match *event {
                Event::Report(report) if self.script.takes_commands => {
                    console::show_report(&self.session, report);
                    self.status = self.status.max(if report.is_success() {
                        Status::Success
                    } else {
                        Status::ProgramFailed
                    });
                }
                Event::Statement(place) => console::trace(&self.session, place),
                _ => drop(self.outlets.take(event)),
            }
        }
        Ok(())
    }

    fn write_text(&mut self) -> Result<(), Failure> {
        let mut stdout = std::io::stdout().lock();
        let written = stdout
            .write_all(std::mem::take(&mut self.text).as_bytes())
            .and_then(|()| stdout.flush());
        self.last_written = Instant::now();
        match written {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.has_reader = false,
            Err(error) => {
                return Err(Failure::trouble(format!("cannot write to standard output: {error}")));
            }
            Ok(()) => {}
        }
        Ok(())
    }

    fn conclude(&self, ending: Option<Ending>) -> Status {
        let (status, message) = match ending {
            Some(Ending::Report(report)) => {
                console::show_report(&self.session, report);
                return if report.is_success() { Status::Success } else { Status::ProgramFailed };
            }
            Some(Ending::Idle | Ending::TimeUp) => return self.status,
            None if !self.has_reader => return self.status,
            Some(Ending::NotFound(_)) => return Status::Trouble,
            None => (Status::Interrupted, "stopped by a signal"),
            Some(Ending::NoMoreInput) => (
                Status::NoMoreInput,
                "the program is waiting for input, and standard input has ended",
            ),
            Some(Ending::TapeEnded) => {
                (Status::Trouble, "error: the program is waiting to load, and the tape has ended")
            }
            Some(Ending::Hung) => (
                Status::ProgramFailed,
                "error: the machine has hung: it is halted with interrupts off",
            ),
        };
        console::say(message);
        status
    }
}
