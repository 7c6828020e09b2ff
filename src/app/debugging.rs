//! The debugger's keys, buttons and commands.

use super::state::App;
use crate::runner::debugger::{Breakpoint, Site, Step, address_named, views};

const COMMANDS: &str = "Type an expression, let a=1, break 40 if a>3, break @label, break code 40000, break write 40000, or memory 40000.";

impl App {
    /// With the panel open, a pause is a stop in the debugger.
    pub(super) fn pause_or_go_on(&mut self) {
        let session = &mut self.run.session;
        if session.debugger.standstill.is_some() {
            session.debugger.resume();
            self.is_paused = false;
        } else if self.overlay.shows_panel && !self.is_paused && session.waiting().is_none() {
            session.take_step(Step::Into);
        } else {
            self.is_paused ^= true;
        }
    }

    pub(super) fn step(&mut self, step: Step) {
        self.run.session.take_step(step);
        (self.is_paused, self.overlay.shows_panel) = (false, true);
    }

    /// Beyond the statements that were kept, the states for rewinding are run forward to find more.
    pub(super) fn step_back(&mut self) {
        const STATES_TRIED: usize = 3;
        let (now, session) = (self.run.session.machine.now(), &mut self.run.session);
        let mut earlier = self.run.history.before(now).take(STATES_TRIED);
        let has_gone = session.step_back()
            || earlier.any(|state| session.retrace(state) && session.step_back());
        drop(earlier);
        if has_gone {
            self.run.history.forget_after(session.machine.now());
            self.run.retake = Default::default();
            self.overlay.status.explanation.clear();
        } else {
            session.debugger.remark =
                "The statement before this is not known. F6 and then F8 rewind further.".into();
        }
        (self.is_paused, self.overlay.shows_panel) = (false, true);
    }

    /// It is there again when the program is, as under `--watch`.
    pub(super) fn toggle_breakpoint(&mut self, breakpoint: Breakpoint) -> Result<(), String> {
        let session = &mut self.run.session;
        if let Site::Line(line) = breakpoint.site
            && !session.debugger.stops_at(&breakpoint.site)
            && views::statements_of(&session.basic_memory(), line).is_empty()
        {
            return Err(format!("there is no line {line}"));
        }
        session.toggle_breakpoint(breakpoint)?;
        self.settings.breakpoints = session.debugger.breakpoints().cloned().collect();
        Ok(())
    }

    pub(super) fn debug(&mut self, line: &str) {
        let line = line.trim();
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let is_done = |()| String::new();
        let answer = match &*word.to_ascii_lowercase() {
            "" | "?" => Ok(COMMANDS.into()),
            "break" if !rest.is_empty() => {
                rest.parse().and_then(|each| self.toggle_breakpoint(each)).map(is_done)
            }
            "memory" if !rest.is_empty() => address_named(rest).map(|address| {
                self.overlay.panel.memory_start = Some(address);
                views::memory_row(&self.run.session.machine, address)
            }),
            "let" => self.run.session.assign(line).map(is_done),
            "print" => self.run.session.value_of(rest),
            _ => self.run.session.value_of(line).map(|value| format!("{line} is {value}")),
        };
        self.run.session.debugger.remark =
            answer.unwrap_or_else(|problem| format!("{line}: {problem}"));
    }
}
