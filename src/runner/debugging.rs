//! What a person can ask of a session's debugger. An error is a sentence for them.

use super::debugger::{Breakpoint, Site, Standstill, Step};
use super::session::Session;
use crate::basic::evaluation::{evaluate, variables_after};
use crate::basic::{typed, workspace};
use crate::spectrum::Machine;
use crate::spectrum::timing::TStates;

/// The longest run that is made again, to step back through it.
const LONGEST_RETRACE: TStates = TStates::seconds(600.0);

impl Session {
    fn site_of(&self, breakpoint: &Breakpoint) -> Result<Site, String> {
        let Site::Label(label) = &breakpoint.site else { return Ok(breakpoint.site.clone()) };
        let line = self.listing.as_ref().and_then(|listing| listing.analysis.line_of_label(label));
        line.map(Site::Line).ok_or(format!("no line has the label @{label}"))
    }

    /// In the place of any other at its site.
    pub fn set_breakpoint(&mut self, breakpoint: Breakpoint) -> Result<(), String> {
        let site = self.site_of(&breakpoint)?;
        self.debugger.breakpoints.retain(|(_, other)| *other != site);
        self.debugger.breakpoints.push((breakpoint, site));
        Ok(())
    }

    /// One with no condition takes away any that is at its site.
    pub fn toggle_breakpoint(&mut self, breakpoint: Breakpoint) -> Result<(), String> {
        let site = self.site_of(&breakpoint)?;
        match &breakpoint.condition {
            None if self.debugger.stops_at(&site) => {
                self.debugger.breakpoints.retain(|(_, other)| *other != site);
                return Ok(());
            }
            None => {}
            Some(condition) => drop(
                typed::expression(condition, &self.basic_memory()).map_err(|refusal| refusal.0)?,
            ),
        }
        self.set_breakpoint(breakpoint)
    }

    pub fn take_step(&mut self, step: Step) {
        self.debugger.step(step, &self.machine, self.follows_rom());
    }

    /// To the statement before, or the instruction at which it last stood still. Says whether it could.
    pub fn step_back(&mut self) -> bool {
        let now = self.machine.now();
        let Some(index) = self.debugger.trail.iter().rposition(|(earlier, _)| earlier.now() < now)
        else {
            return false;
        };
        let mut trail = std::mem::take(&mut self.debugger.trail);
        trail.truncate(index + 1);
        let (machine, standstill) = trail[index].clone();
        self.restore(machine);
        self.debugger.trail = trail;
        self.debugger.stand_still(standstill, &self.machine);
        true
    }

    /// Finds the statements that led here by running again from an earlier state, with the keys that were
    /// down then. Says whether that ends just where the machine is.
    pub fn retrace(&mut self, earlier: &Machine) -> bool {
        let now = self.machine.now();
        let mut again = Self::new(earlier.clone(), self.follows_rom(), false);
        (again.typist.steered, again.debugger.is_open) = (earlier.peripherals().keys, true);
        while again.machine.now() < now && now - earlier.now() < LONGEST_RETRACE {
            again.run_until(now);
            again.take_text();
        }
        let is_same =
            again.machine.now() == now && again.machine.memory.ram() == self.machine.memory.ram();
        if is_same {
            self.debugger.trail = again.debugger.trail;
        }
        is_same
    }

    /// The value of an expression in words. The machine is not touched.
    pub fn value_of(&self, text: &str) -> Result<String, String> {
        let memory = &self.basic_memory();
        let expression = typed::expression(text, memory).map_err(|refusal| refusal.0)?;
        let value = evaluate(memory, &expression).map_err(|failure| failure.to_string())?;
        Ok(value.literal().unwrap_or_default())
    }

    /// Runs LET on a copy, and takes the variables from that.
    pub fn assign(&mut self, command: &str) -> Result<(), String> {
        let Some(standstill @ Standstill::Statement(_)) = self.debugger.standstill else {
            return Err("a variable can be changed only before a statement".into());
        };
        let line = typed::command(command, &self.machine.memory).map_err(|refusal| refusal.0)?;
        if !typed::only_assigns(&line) {
            return Err("only LET can be run here".into());
        }
        let variables =
            variables_after(&self.machine.memory, &line).map_err(|failure| failure.to_string())?;
        workspace::set_variables(&mut self.machine, &variables)
            .map_err(|error| error.to_string())?;
        self.debugger.keep(standstill, &self.machine);
        Ok(())
    }
}
