//! What a person can ask of a session's debugger. An error is a sentence for them.

use super::breakpoint::{Breakpoint, Site};
use super::expression::Expression;
use super::follower::Step;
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
    session.debugger.look_at_values(&session.machine);
    Ok(())
}

/// One with no condition takes away any that is at its site.
pub fn toggle_breakpoint(session: &mut Session, breakpoint: Breakpoint) -> Result<(), String> {
    let site = site_of(session, &breakpoint)?;
    if breakpoint.condition.is_none() && session.debugger.stops_at(&site) {
        session.debugger.breakpoints.retain(|(_, other)| *other != site);
        session.debugger.look_at_values(&session.machine);
        return Ok(());
    }
    let followed = if let Site::Change(text) = &site { Some(text) } else { None };
    for text in breakpoint.condition.iter().chain(followed) {
        Expression::new(text).check(&session.machine)?;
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
