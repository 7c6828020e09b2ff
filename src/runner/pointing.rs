//! Finds the place in a listing that a report is about.

use super::report::{Place, Report};
use super::session::Session;
use crate::basic::{Diagnostic, Source};

/// The last report as a message about the listing, if it is a failure in one of its lines.
pub fn pointing_at(session: &Session, report: Report) -> Option<(Diagnostic, &Source)> {
    let (listing, memory) = (session.listing.as_ref()?, session.basic_memory());
    // A fault in a converted program's support code belongs to the line that called it.
    let calls = Place::of_calls(&memory).take_while(|_| listing.dialect.is_converted());
    let (line, diagnostic) = std::iter::once(report.place).chain(calls).find_map(|place| {
        Some((place.line?, listing.point_at(place.line?, place.statement, &report.message())?))
    })?;
    let is_about_listing = !report.is_success() && listing.is_in(&memory, line);
    is_about_listing
        .then(|| (Diagnostic { hints: session.explanation.clone(), ..diagnostic }, &listing.source))
}
