//! Switches a machine on and starts its software.

use super::phase::Phase;
use super::rom_events;
use super::session::Session;
use super::settings::{Settings, Software};
use crate::basic::keyword::Keyword;
use crate::basic::workspace::{self, BOOT_TIME, NoRoom};
use crate::basic::{self, Listing, Source};
use crate::formats::header::files_on;
use crate::formats::one_after_another;
use crate::spectrum::memory::SCREEN_START;
use crate::spectrum::rom::{Rom, entry};
use crate::spectrum::tape::Tape;
use crate::spectrum::timing::TStates;
use crate::spectrum::{Joystick, Machine, Watches, sysvar};

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("the program does not fit: {0}")]
    NoRoom(#[from] NoRoom),
    #[error(
        "this ROM does not keep a program as Sinclair BASIC does, so it cannot be given a listing"
    )]
    NotBasic,
}

/// A tape with no program on it is taken to hold code or a screen.
fn load_command(tape: &Tape) -> Vec<u8> {
    let has_only_other_files =
        files_on(tape).next().is_some() && !files_on(tape).any(|file| file.header.is_program());
    [Keyword::Load.code(), b'"', b'"']
        .into_iter()
        .chain(has_only_other_files.then_some(Keyword::Code.code()))
        .collect()
}

fn switched_on(rom: &Rom, follows_rom: bool) -> Machine {
    follows_rom.then(|| workspace::boot(rom)).flatten().unwrap_or_else(|| {
        let mut machine = Machine::new(rom);
        machine.run_for(BOOT_TIME);
        machine
    })
}

impl Session {
    pub fn start(software: Software, settings: &Settings) -> Result<Self, StartError> {
        let follows_rom = rom_events::can_follow(&settings.rom);
        let mut session = match &software {
            Software::Game(game) => {
                let listing = basic::tokenize(
                    &Source::new(game.name(), game.text()),
                    basic::Options::default(),
                )
                .listing;
                // Both games understand only capitals.
                return Self::start(
                    Software::Listing(listing.into()),
                    &Settings { caps_lock: true, ..settings.clone() },
                );
            }
            Software::Snapshot(machine) => {
                Self::new((**machine).clone(), follows_rom, settings.real_tape)
            }
            _ => {
                let mut session = Self::new(
                    switched_on(&settings.rom, follows_rom),
                    follows_rom,
                    settings.real_tape,
                );
                session.settle();
                session
            }
        };
        let has_basic = workspace::is_in_order(&session.machine.memory);
        if has_basic {
            session.set_system_variables(&software, settings);
        }
        session.connect(&software, settings);
        let mut phase = Phase::Running;
        match software {
            Software::Listing(_) if !has_basic => return Err(StartError::NotBasic),
            Software::Listing(listing) => session.run_listing(*listing)?,
            Software::Tape(tape) if has_basic => {
                session.enter_command(&load_command(&tape))?;
                phase = Phase::Loading;
            }
            Software::Screen(screen) => session.machine.memory.poke_all(SCREEN_START, &*screen),
            _ => {}
        }
        session.begin(phase);
        session.debugger.profile = settings.profile.then(Default::default);
        session.debugger.is_tracing = settings.trace;
        session.debugger.breakpoints.clone_from(&settings.breakpoints);
        Ok(session)
    }

    fn set_system_variables(&mut self, software: &Software, settings: &Settings) {
        let memory = &mut self.machine.memory;
        if let Some(seed) = settings.seed {
            memory.set_word(sysvar::SEED, seed);
        } else if let Some(dice) =
            settings.dice.filter(|_| !matches!(software, Software::Snapshot(_)))
        {
            memory.set_word(sysvar::SEED, dice());
            if software.program().is_some_and(|program| program.seeds_from_clock()) {
                memory.set_word(sysvar::FRAMES, dice());
            }
        }
        memory.set_flag(sysvar::CAPS_LOCK, settings.caps_lock || memory.flag(sysvar::CAPS_LOCK));
    }

    fn connect(&mut self, software: &Software, settings: &Settings) {
        let peripherals = self.machine.peripherals_mut();
        peripherals.issue_2 |= settings.issue_2;
        if settings.joystick {
            peripherals.joystick = Some(Joystick::default());
        }
        match (software, &settings.tape) {
            (Software::Tape(own), Some(other)) => {
                peripherals.deck.insert(one_after_another(own, other).into())
            }
            (Software::Tape(tape), None) | (_, Some(tape)) => peripherals.deck.insert(tape.clone()),
            _ => {}
        }
    }

    /// Lets the editor get as far as waiting for a key.
    fn settle(&mut self) {
        self.run_frame(TStates::NEVER);
        self.run_frame(TStates::NEVER);
    }

    fn run_listing(&mut self, listing: Listing) -> Result<(), NoRoom> {
        let program = &listing.program;
        workspace::install(&mut self.machine, program)?;
        self.enter_command(&program.start_command())?;
        self.listing = Some(listing);
        if self.follows_rom() {
            // The program's own time starts after RUN has been entered.
            self.machine.run_to_watch(TStates::seconds(1.0), &Watches::at([entry::LINE_RUN]));
            self.machine.take_speaker_edges();
        }
        Ok(())
    }
}
