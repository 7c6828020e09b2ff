//! The program that is open. The window, `run`, the page and the library all start a run from here.

use super::file::{File, OpenError};
use super::game::Game;
use super::identity::Identity;
use super::model_detection::reason_for_128k;
use super::settings::{Settings, Software};
use super::start::{StartError, start_on};
use crate::basic::{self, CapsLock, Listing, MachineDirectives, Source};
use crate::runner::messages::Messages;
use crate::runner::notice::Notice;
use crate::runner::session::Session;
use crate::runner::tapes::saves::SaveStore;
use crate::runner::tapes::sides::Sides;
use crate::spectrum::Model;

#[derive(Clone, Default)]
pub struct OpenProgram {
    pub software: Software,
    pub identity: Identity,
    pub settings: Settings,
    pub sides: Sides,
}

impl OpenProgram {
    pub fn new(software: Software, settings: Settings) -> Self {
        match software {
            Software::Game(game) => Self::game(game, settings),
            software => Self { software, settings, ..Self::default() },
        }
    }

    /// A built-in game takes every letter as a capital, even from a script.
    pub fn game(game: Game, settings: Settings) -> Self {
        let source = Source::new(game.name(), game.text());
        let listing = basic::tokenize(&source, basic::Options::default()).listing;
        Self {
            software: Software::Listing(listing.into()),
            identity: game.into(),
            settings: Settings { caps_lock: true, ..settings },
            sides: Sides::default(),
        }
    }

    pub fn from_file(
        file: &File,
        identity: Identity,
        settings: Settings,
        messages: &mut dyn Messages,
    ) -> Result<Self, OpenError> {
        Ok(Self {
            software: file.software(&settings, messages)?,
            identity,
            settings,
            sides: Sides::default(),
        })
    }

    pub fn listing(&self) -> Option<&Listing> {
        if let Software::Listing(listing) = &self.software { Some(listing) } else { None }
    }

    /// The model and CAPS LOCK, as the settings or else the listing have them.
    pub fn machine_directives(&self) -> MachineDirectives {
        let (given, own) =
            (&self.settings, self.listing().map(|listing| listing.machine).unwrap_or_default());
        MachineDirectives {
            model: given.model.or(own.model),
            caps_lock: given.caps_lock.then_some(CapsLock::On).or(own.caps_lock),
        }
    }

    /// On a 48K, unless the settings or the software ask for another model. LOAD looks in `saves`.
    pub fn start(&self, saves: Option<Box<dyn SaveStore>>) -> Result<Session, StartError> {
        let Self { software, identity, settings, sides } = self;
        let MachineDirectives { model, caps_lock } = self.machine_directives();
        let settings =
            &Settings { model, caps_lock: caps_lock == Some(CapsLock::On), ..settings.clone() };
        let is_open = settings.model.is_none() && settings.rom.is_genuine();
        let reason = is_open.then(|| reason_for_128k(software, settings)).flatten();
        let detected = if reason.is_some() { Model::Spectrum128 } else { Model::Spectrum48 };
        let mut session = start_on(settings.model.unwrap_or(detected), software, settings)?;
        if let Some(reason) = reason {
            session.notify(Notice::note(format!("this runs on a 128K, since {reason}")));
        }
        session.detects_capitals = settings.is_interactive && caps_lock.is_none();
        session.cassette.offers_choice = settings.is_interactive;
        if let Some(advice) = sides.advice().filter(|_| matches!(software, Software::Tape(_))) {
            session.notify(advice);
        }
        session.cassette.sides = sides.clone();
        session.cassette.saves.connect(identity.clone(), saves);
        Ok(session)
    }
}
