//! Switches a machine on and starts its software.

use super::session::Session;
use crate::basic::Listing;
use crate::basic::keyword::Keyword;
use crate::basic::program::Program;
use crate::basic::workspace::{self, BOOT_TIME, NoRoom};
use crate::formats::header::files_on;
use crate::spectrum::memory::{SCREEN_SIZE, SCREEN_START};
use crate::spectrum::rom::{Rom, entry};
use crate::spectrum::tape::Tape;
use crate::spectrum::timing::TStates;
use crate::spectrum::{Machine, Watches, sysvar};
use std::sync::Arc;

#[derive(Clone)]
pub enum Software {
    Nothing,
    Listing(Box<Listing>),
    Tape(Arc<Tape>),
    Snapshot(Box<Machine>),
    Screen(Box<[u8; SCREEN_SIZE]>),
}

impl Software {
    /// A listing's program, or a tape's first.
    pub fn program(&self) -> Option<Program> {
        match self {
            Self::Listing(listing) => Some(listing.program.clone()),
            Self::Tape(tape) => files_on(tape).find_map(|file| Program::of_tape_file(&file)),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub struct Settings {
    pub rom: Rom,
    /// `None` leaves SEED alone.
    pub seed: Option<u16>,
    /// `None` leaves the frame counter alone.
    pub frames: Option<u16>,
    pub caps_lock: bool,
    pub real_tape: bool,
    /// For the deck. If the software is a tape too, this one follows it.
    pub tape: Option<Arc<Tape>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rom: Rom::genuine(),
            seed: None,
            frames: None,
            caps_lock: false,
            real_tape: false,
            tape: None,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("the program does not fit: {0}")]
    NoRoom(#[from] NoRoom),
    #[error(
        "this ROM does not keep a program as Sinclair BASIC does, so it cannot be given a listing"
    )]
    NotBasic,
}

/// RUN would clear the variables that come with a program.
pub(super) fn start_command(has_variables: bool, line: Option<u16>) -> Vec<u8> {
    let line = line.map(|line| line.to_string()).unwrap_or_default();
    match has_variables {
        true => {
            [&[Keyword::Cls.code(), b':', Keyword::GoTo.code(), b'0'], line.as_bytes()].concat()
        }
        false => [&[Keyword::Run.code()], line.as_bytes()].concat(),
    }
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

impl Session {
    pub fn start(software: Software, settings: &Settings) -> Result<Self, StartError> {
        let follows_rom = super::watching::can_follow(&settings.rom);
        let machine = match &software {
            Software::Snapshot(machine) => (**machine).clone(),
            _ => {
                follows_rom.then(|| workspace::boot(&settings.rom)).flatten().unwrap_or_else(|| {
                    let mut machine = Machine::new(&settings.rom);
                    machine.run_for(BOOT_TIME);
                    machine
                })
            }
        };
        let mut session = Self::new(machine, follows_rom);
        session.cassette.is_real = settings.real_tape;
        if !matches!(software, Software::Snapshot(_)) {
            session.settle();
        }
        let has_basic = workspace::is_in_order(&session.machine.memory);
        if has_basic {
            let memory = &mut session.machine.memory;
            settings.seed.inspect(|&seed| memory.set_word(sysvar::SEED, seed));
            settings.frames.inspect(|&frames| memory.set_word(sysvar::FRAMES, frames));
            memory
                .set_flag(sysvar::CAPS_LOCK, settings.caps_lock || memory.flag(sysvar::CAPS_LOCK));
        }
        let tape = match (&software, &settings.tape) {
            (Software::Tape(own), Some(other)) => {
                Some(Tape { blocks: [&own.blocks[..], &other.blocks].concat(), image: None }.into())
            }
            (Software::Tape(tape), None) | (_, Some(tape)) => Some(tape.clone()),
            _ => None,
        };
        if let Some(tape) = tape {
            session.machine.peripherals_mut().deck.insert(tape);
        }
        match software {
            Software::Listing(_) if !has_basic => return Err(StartError::NotBasic),
            Software::Listing(listing) => session.run_listing(*listing)?,
            Software::Tape(tape) if has_basic => {
                session.enter_command(&load_command(&tape))?;
                session.runs_what_is_loaded = true;
            }
            Software::Screen(screen) => session.machine.memory.poke_all(SCREEN_START, &*screen),
            _ => {}
        }
        session.origin = session.machine.now();
        Ok(session)
    }

    /// Lets the editor get as far as waiting for a key.
    fn settle(&mut self) {
        self.run_frame(TStates::NEVER);
        self.run_frame(TStates::NEVER);
    }

    fn run_listing(&mut self, listing: Listing) -> Result<(), NoRoom> {
        let program = &listing.program;
        workspace::install(&mut self.machine, program)?;
        self.enter_command(&start_command(!program.variables.is_empty(), program.autostart))?;
        self.listing = Some(listing);
        if self.follows_rom() {
            // The program's own time starts after RUN has been entered.
            self.machine.run_to_watch(TStates::seconds(1.0), &Watches::at([entry::LINE_RUN]));
            self.machine.take_speaker_edges();
        }
        Ok(())
    }
}
