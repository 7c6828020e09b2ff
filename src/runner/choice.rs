//! Chooses the model: the 48K, unless the file asks for a 128K or a trial shows that it needs one.

use super::session::Session;
use super::settings::{Settings, Software};
use super::start::StartError;
use super::trial;
use crate::spectrum::Model;

impl Session {
    pub fn start(software: Software, settings: &Settings) -> Result<Self, StartError> {
        let is_open = settings.model.is_none() && settings.rom.is_genuine();
        let reason = is_open.then(|| reason_for_128k(&software, settings)).flatten();
        let model = settings.model.unwrap_or(if reason.is_some() {
            Model::Spectrum128
        } else {
            Model::Spectrum48
        });
        let mut session = Self::start_on(model, software, settings)?;
        if let Some(reason) = reason {
            session.tell(format!("note: this runs on a 128K, since {reason}"));
        }
        Ok(session)
    }
}

/// It completes "this runs on a 128K, since".
pub fn reason_for_128k(software: &Software, settings: &Settings) -> Option<String> {
    match software {
        Software::Listing(listing) => {
            listing.first_line_for_128k.map(|line| format!("line {line} is 128 BASIC"))
        }
        Software::Tape(tape) if tape.needs_128k => Some("the tape asks for one".into()),
        Software::Tape(tape) => trial::failure_on_48k_only(tape, settings)
            .map(|failure| format!("on a 48K it {failure}")),
        _ => None,
    }
}
