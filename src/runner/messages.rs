//! Where warnings, errors and notes go.

use super::debugger::views;
use super::notice::Notice;
use super::pointing::pointing_at;
use super::report::Report;
use super::session::Session;
use crate::basic::charset::printable;
use crate::basic::{Diagnostics, Source};

pub trait Messages {
    /// One line.
    fn say(&mut self, line: &str);

    fn notify(&mut self, notice: &Notice) {
        self.say(&notice.to_string());
    }

    fn show(&mut self, diagnostics: &Diagnostics, source: &Source);

    /// What the program has printed, which a window has no need of.
    fn print(&mut self, _text: &str) {}

    /// The report comes last, after the line of the listing that it is about.
    fn show_report(&mut self, session: &Session, report: Report) {
        match pointing_at(session, report) {
            Some((diagnostic, source)) => {
                let mut diagnostics = Diagnostics::default();
                diagnostics.push(diagnostic);
                self.show(&diagnostics, source);
            }
            None => session.explanation.iter().for_each(|line| self.say(&format!("help: {line}"))),
        }
        self.say(&report.to_string());
    }

    /// How many rows of a table a person can see, if one is watching them come.
    fn rows_in_view(&self) -> Option<usize> {
        None
    }

    /// The variables, if they are wanted, and the profile, if one was taken.
    fn show_results(&mut self, session: &Session, with_variables: bool) {
        let memory = &session.basic_memory();
        if with_variables {
            views::variables(memory).iter().for_each(|line| self.say(line));
        }
        if let Some(profile) = &session.debugger.profile {
            let is_converted =
                session.listing.as_ref().is_some_and(|own| own.dialect.is_converted());
            let report = profile.report(memory, self.rows_in_view(), !is_converted);
            report.lines().for_each(|line| self.say(line));
        }
    }
}

/// Gathers them as plain text.
impl Messages for String {
    fn say(&mut self, line: &str) {
        *self += &(printable(line) + "\n");
    }

    fn show(&mut self, diagnostics: &Diagnostics, source: &Source) {
        *self += &diagnostics.render(source, false);
    }
}
