//! `typein run`.

use super::arguments::ScriptOptions;
use super::options::MachineOptions;
use super::recorders::{self, Recorders};
use super::stdin::StandardInput;
use super::values::Press;
use std::io::{ErrorKind, IsTerminal, Write};
use std::time::{Duration, Instant};
use typein::app::{OutputKind, Outputs};
use typein::host::storage::OutputFiles;
use typein::host::{self, Failure, Status, Terminal};
use typein::runner::{
    Ending, Event, Identity, Messages, Notice, OpenProgram, Report, Script, Session,
};
use typein::spectrum::{Joystick, ReplayEnd};

/// Text is gathered for this long, which nobody notices, to save a system call for each letter.
const GATHERING: Duration = Duration::from_millis(15);

struct Job {
    session: Session,
    script: Script,
    identity: Identity,
    outputs: OutputFiles,
    /// Whether a file has not gone where it was meant to.
    has_misplaced_file: bool,
    terminal: Terminal,
    text: String,
    /// Lines of a trace, which are gathered until there is anything else to write.
    trace: String,
    last_written: Instant,
    /// The worst that commands have come to.
    status: Status,
    has_reader: bool,
    /// The text would bury the profile, and nobody needs it to play.
    hides_text: bool,
}

fn status_of(report: Report) -> Status {
    if report.is_success() { Status::Success } else { Status::ProgramFailed }
}

pub fn run(machine: &MachineOptions, options: &ScriptOptions) -> Result<Status, Failure> {
    recorders::check_outputs(machine, options)?;
    run_opened(machine.open(machine.settings()?)?.program, machine, options)
}

pub fn run_opened(
    program: OpenProgram,
    machine: &MachineOptions,
    options: &ScriptOptions,
) -> Result<Status, Failure> {
    let mut run =
        Job::start(program, OutputFiles::new(machine.folders(), machine.max_output), options)?;
    host::catch_interrupts();
    let mut recorders = Recorders::new(options, &run.session)?;
    let ending = run.play(&mut recorders);

    run.session.finish();
    let last_events = run.session.take_events();
    let mut failures: Vec<Failure> = run.tell(&last_events, true).err().into_iter().collect();
    failures.extend(recorders.finish(
        &run.session,
        matches!(ending, Ok(Some(Ending::TimeUp))),
        &mut run.terminal,
    ));
    run.terminal.show_results(&run.session, machine.variables);
    let status = ending.and_then(|ending| run.conclude(ending)).unwrap_or_else(Failure::report);
    let failed = failures.into_iter().map(Failure::report).max();
    Ok(failed.or(run.has_misplaced_file.then_some(Status::Trouble)).unwrap_or(status))
}

impl Job {
    fn start(
        mut program: OpenProgram,
        outputs: OutputFiles,
        options: &ScriptOptions,
    ) -> Result<Self, Failure> {
        let (mut script, mut terminal) = (Script::new(&program), Terminal::default());
        (script.time_limit, script.stops_when_loaded) = (options.seconds, options.until_loaded);
        for press in options.press.iter().cloned() {
            match press {
                Press::Taps(time, presses) => script.press_at(time, presses),
                Press::Hold(hold) => {
                    program.settings.joystick |= hold.joystick != Joystick::default();
                    script.hold(hold);
                }
            }
        }
        let session = program.start(Some(outputs.saves()))?;
        if !session.follows_rom() {
            let limits = "typein cannot follow this ROM's printing, INPUT or reports";
            if options.seconds.is_none() {
                return Err(Failure::trouble(format!(
                    "{limits}, so it cannot tell when to stop; give --seconds, and --screen-text or --screenshot to see the result"
                )));
            }
            terminal.notify(&Notice::warning(format!(
                "{limits}; --press, --screen-text and the other files still work"
            )));
        }
        let is_played = std::io::stdin().is_terminal() && options.seconds.is_none();
        let hides_text =
            program.settings.profile && !is_played && Terminal::shows_standard_output();
        if hides_text {
            terminal.notify(&Notice::note(
                "with --profile, what the program prints is left out; `> FILE` keeps it",
            ));
        }
        Ok(Self {
            hides_text,
            session,
            script,
            identity: program.identity,
            outputs,
            has_misplaced_file: false,
            terminal,
            text: String::new(),
            trace: String::new(),
            last_written: Instant::now(),
            status: Status::Success,
            has_reader: true,
        })
    }

    /// `None` if it is stopped from outside.
    fn play(&mut self, recorders: &mut Recorders) -> Result<Option<Ending>, Failure> {
        let mut input = StandardInput::default();
        recorders.follow(&mut self.session)?;
        while !host::is_interrupted() && self.has_reader {
            let (events, ending) = self.script.step(&mut self.session, &mut input);
            recorders.follow(&mut self.session)?;
            self.tell(&events, self.session.waiting().is_some())?;
            if ending.is_some() {
                return Ok(ending);
            }
            if let Some(overflow) = self.outputs.take_overflow() {
                return Err(Failure::trouble(overflow));
            }
        }
        Ok(None)
    }

    fn tell(&mut self, events: &[Event], is_urgent: bool) -> Result<(), Failure> {
        self.text.extend(Some(self.session.take_text()).filter(|_| !self.hides_text));
        let is_trace = |event: &Event| matches!(event, Event::Statement(_) | Event::Instruction(_));
        let is_due = |last_written: Instant| is_urgent || last_written.elapsed() >= GATHERING;
        if !self.text.is_empty() && (!events.is_empty() || is_due(self.last_written)) {
            self.write_trace();
            self.write_text()?;
        }
        for event in events {
            if !is_trace(event) {
                self.write_trace();
            }
            match event {
                Event::Report(report) if self.script.takes_commands() => {
                    self.terminal.show_report(&self.session, *report);
                    self.status = self.status.max(status_of(*report));
                }
                Event::Refused(reason) => {
                    self.terminal.notify(&Notice::warning(reason));
                    if self.script.takes_commands() {
                        self.status = Status::ProgramFailed;
                    }
                }
                Event::Statement(line) => self.trace.extend([line, "\n"]),
                Event::Instruction(line) => self.trace.say(line),
                Event::Notice(notice) => self.terminal.notify(notice),
                _ => {}
            }
            if let Some((kind, bytes)) = OutputKind::of(event) {
                let notice = self.outputs.keep(&self.identity, &kind, &bytes);
                self.has_misplaced_file |= notice.is_trouble();
                self.terminal.notify(&notice);
            }
        }
        if !self.trace.is_empty() && is_due(self.last_written) {
            self.write_trace();
        }
        Ok(())
    }

    fn write_trace(&mut self) {
        if !self.trace.is_empty() {
            self.terminal.write(&self.trace);
            self.trace.clear();
            self.has_reader &= !self.terminal.is_closed;
            self.last_written = Instant::now();
        }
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

    fn conclude(&mut self, ending: Option<Ending>) -> Result<Status, Failure> {
        let has_failed = match ending {
            Some(Ending::Report(report)) => report.is_fault(),
            _ => matches!(ending, Some(Ending::Crashed | Ending::Hung)),
        };
        if has_failed && self.session.machine.has_tried_128k() {
            self.terminal.notify(&Notice::note(
                "the program has tried the 128K's ports, so it may need --model 128",
            ));
        }
        match ending {
            Some(Ending::Report(report)) => {
                self.terminal.show_report(&self.session, report);
                Ok(status_of(report))
            }
            Some(Ending::TimeUp) if self.script.stops_when_loaded && self.session.is_loading() => {
                Err(Failure::trouble("the tape was still loading when --seconds ran out"))
            }
            Some(Ending::Idle | Ending::TimeUp) => Ok(self.status),
            None if !self.has_reader => Ok(self.status),
            None => {
                self.terminal.say("stopped by a signal");
                Ok(Status::Interrupted)
            }
            Some(Ending::NoMoreInput) => {
                self.terminal.say("the program is waiting for input, and standard input has ended");
                Ok(Status::NoMoreInput)
            }
            Some(Ending::CannotType(reason)) => Err(Failure::trouble(reason)),
            Some(Ending::CannotLoad(reason)) => {
                Err(Failure::trouble(format!("{reason}; --tape FILE puts a tape in")))
            }
            Some(Ending::Replayed(end @ ReplayEnd::Finished)) => {
                self.terminal.say(&end.to_string());
                Ok(Status::Success)
            }
            Some(Ending::Replayed(end)) => Err(Failure::of_program(end.to_string())),
            Some(Ending::Crashed) => Err(Failure::of_program(
                "the program has crashed: the machine reset, and not by NEW or USR 0",
            )),
            Some(Ending::Hung) => {
                Err(Failure::of_program("the machine has hung: it is halted with interrupts off"))
            }
        }
    }
}
