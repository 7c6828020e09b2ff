//! Standard error, and Ctrl-C.

use crate::basic::charset::printable;
use crate::basic::{Diagnostics, Source};
use crate::runner::debugger::{self, Place};
use crate::runner::{Report, Session};
use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static IS_QUIET: AtomicBool = AtomicBool::new(false);

/// The first Ctrl-C asks the program to finish its files and stop. The second stops it.
pub fn catch_interrupts() {
    let handler = || {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(super::Status::Interrupted as i32);
        }
    };
    ctrlc::set_handler(handler).ok();
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// For a program that uses the library and has standard error for its own.
pub fn keep_quiet() {
    IS_QUIET.store(true, Ordering::Relaxed);
}

/// There is nowhere to report that standard error itself has failed.
fn write(text: &str) {
    if !IS_QUIET.load(Ordering::Relaxed) {
        std::io::stderr().write_all(text.as_bytes()).ok();
    }
}

/// One line, with nothing in it that a terminal would obey.
pub fn say(line: impl std::fmt::Display) {
    write(&(printable(&line.to_string()) + "\n"));
}

fn uses_colour() -> bool {
    std::io::stderr().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

pub fn show_diagnostics(diagnostics: &Diagnostics, source: &Source) {
    write(&diagnostics.render(source, uses_colour()));
}

/// The report comes last, after the line of the listing that it is about.
pub fn show_report(session: &Session, report: Report) {
    if let (Some(listing), Some(line), false) =
        (&session.listing, report.place.line, report.is_success())
        && listing.is_in(&session.machine.memory, line)
        && let Some(diagnostic) = listing.point_at(line, report.place.statement, &report.message())
    {
        write(&diagnostic.render(&listing.source, uses_colour()));
    }
    say(report);
}

pub fn trace(session: &Session, place: Place) {
    let statements = debugger::statements_of(&session.machine.memory, place.line.unwrap_or(0));
    let text = statements.get(usize::from(place.statement).wrapping_sub(1));
    say(format_args!("{place} {}", text.map_or("", String::as_str)));
}

pub fn show_profile(session: &Session) {
    let tables =
        session.debugger.profile.iter().map(|profile| profile.table(&session.machine.memory));
    tables.for_each(|table| table.lines().for_each(say));
}

pub fn show_variables(session: &Session) {
    debugger::variables(&session.machine.memory).iter().for_each(say);
}
