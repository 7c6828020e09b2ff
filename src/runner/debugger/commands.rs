//! What a person can ask of a session's debugger. An error is a sentence for them.

use super::breakpoint::{Breakpoint, Site};
use super::follower::{Standstill, Step};
use crate::basic::evaluation::{evaluate, variables_after};
use crate::basic::{typed, workspace};
use crate::runner::session::Session;
use crate::spectrum::Machine;
use crate::spectrum::timing::TStates;

/// The longest run that is made again, to step back through it.
const LONGEST_RETRACE: TStates = TStates::seconds(600.0);

fn site_of(session: &Session, breakpoint: &Breakpoint) -> Result<Site, String> {
    let Site::Label(label) = &breakpoint.site else { return Ok(breakpoint.site.clone()) };
    let line = session.listing.as_ref().and_then(|listing| listing.analysis.line_of_label(label));
    line.map(Site::Line).ok_or(format!("no line has the label @{label}"))
}

/// It replaces any other at its site.
pub fn set_breakpoint(session: &mut Session, breakpoint: Breakpoint) -> Result<(), String> {
    let site = site_of(session, &breakpoint)?;
    session.debugger.breakpoints.retain(|(_, other)| *other != site);
    session.debugger.breakpoints.push((breakpoint, site));
    Ok(())
}

/// One with no condition takes away any that is at its site.
pub fn toggle_breakpoint(session: &mut Session, breakpoint: Breakpoint) -> Result<(), String> {
    let site = site_of(session, &breakpoint)?;
    match &breakpoint.condition {
        None if session.debugger.stops_at(&site) => {
            session.debugger.breakpoints.retain(|(_, other)| *other != site);
            return Ok(());
        }
        None => {}
        Some(condition) => drop(
            typed::expression(condition, &session.basic_memory()).map_err(|refusal| refusal.0)?,
        ),
    }
    set_breakpoint(session, breakpoint)
}

pub fn take_step(session: &mut Session, step: Step) {
    session.debugger.step(step, &session.machine, session.follows_rom());
}

/// To the statement before, or the instruction at which it last stood still. Says whether it could.
pub fn step_back(session: &mut Session) -> bool {
    let now = session.machine.now();
    let Some(index) = session.debugger.trail.iter().rposition(|(earlier, _)| earlier.now() < now)
    else {
        return false;
    };
    let mut trail = std::mem::take(&mut session.debugger.trail);
    trail.truncate(index + 1);
    let (machine, standstill) = trail[index].clone();
    session.restore(machine);
    session.debugger.trail = trail;
    session.debugger.stand_still(standstill, &session.machine);
    true
}

/// Finds the statements that led here by running again from an earlier state, with the keys that were
/// down then. Says whether that ends just where the machine is.
pub fn retrace(session: &mut Session, earlier: &Machine) -> bool {
    let now = session.machine.now();
    let mut again = Session::new(earlier.clone(), session.follows_rom(), false);
    (again.typist.steered, again.debugger.is_open) = (earlier.peripherals().keys, true);
    while again.machine.now() < now && now - earlier.now() < LONGEST_RETRACE {
        again.run_until(now);
        again.take_text();
    }
    let is_same =
        again.machine.now() == now && again.machine.memory.ram() == session.machine.memory.ram();
    if is_same {
        session.debugger.trail = again.debugger.trail;
    }
    is_same
}

/// The value of an expression in words. The machine is not touched.
pub fn value_of(session: &Session, text: &str) -> Result<String, String> {
    let memory = &session.basic_memory();
    let expression = typed::expression(text, memory).map_err(|refusal| refusal.0)?;
    let value = evaluate(memory, &expression).map_err(|failure| failure.to_string())?;
    Ok(value.literal().unwrap_or_default())
}

/// Runs LET on a copy, and takes the variables from that.
pub fn assign(session: &mut Session, command: &str) -> Result<(), String> {
    let Some(standstill @ Standstill::Statement(_)) = session.debugger.standstill else {
        return Err("a variable can be changed only before a statement".into());
    };
    let line = typed::command(command, &session.machine.memory).map_err(|refusal| refusal.0)?;
    if !typed::only_assigns(&line) {
        return Err("only LET can be run here".into());
    }
    let variables =
        variables_after(&session.machine.memory, &line).map_err(|failure| failure.to_string())?;
    workspace::set_variables(&mut session.machine, &variables)
        .map_err(|error| error.to_string())?;
    session.debugger.keep(standstill, &session.machine);
    Ok(())
}
