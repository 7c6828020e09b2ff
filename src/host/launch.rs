//! Starts a session for a file, with the settings that the user gave.

use super::program::{self, Contents, DEFAULT_NAME, Reading};
use super::{Failure, Folders, Outlets};
use crate::runner::{Session, Settings, Software};
use crate::spectrum::Joystick;
use std::path::Path;

#[derive(Clone)]
pub struct Launcher {
    pub settings: Settings,
    pub reading: Reading,
    pub folders: Folders,
    pub joystick: bool,
    pub profile: bool,
    pub trace: bool,
    pub breakpoints: Vec<u16>,
}

impl Launcher {
    /// With no path, the machine waits at its copyright message.
    pub fn open(&self, path: Option<&Path>) -> Result<Software, Failure> {
        let Some(path) = path else { return Ok(Software::Nothing) };
        let reading =
            if program::built_in(path).is_some() { Reading::default() } else { self.reading };
        Contents::read(path)?.software(reading, &self.settings.rom)
    }

    pub fn start(
        &self,
        software: Software,
        path: Option<&Path>,
    ) -> Result<(Session, Outlets), Failure> {
        let mut settings = self.settings.clone();
        settings.caps_lock |= path.is_some_and(|path| program::built_in(path).is_some());
        if settings.seed.is_none() && !matches!(software, Software::Snapshot(_)) {
            // A fresh Spectrum would always deal the same game, even after RANDOMIZE.
            settings.seed = Some(rand::random());
            settings.frames = software
                .program()
                .is_some_and(|program| program.seeds_from_clock())
                .then(rand::random);
        }
        let mut session = Session::start(software, &settings)
            .map_err(|error| Failure::of_program(error.to_string()))?;
        if self.joystick {
            session.machine.peripherals_mut().joystick = Some(Joystick::default());
        }
        session.debugger.profile = self.profile.then(Default::default);
        session.debugger.is_tracing = self.trace;
        session.debugger.breakpoints.clone_from(&self.breakpoints);
        let outlets =
            Outlets::new(self.folders.clone(), &path.map_or(DEFAULT_NAME.into(), program::name_of));
        session.set_archive(outlets.archive());
        Ok((session, outlets))
    }
}
