//! Switches a machine on and starts its software.

use super::phase::Phase;
use super::rom_events;
use super::session::Session;
use super::settings::{Code, Settings, Software};
use crate::basic::keyword::Keyword;
use crate::basic::workspace::{self, BOOT_TIME, NoRoom};
use crate::basic::{self, Listing, Source, editor_128k};
use crate::formats::header::files_on;
use crate::formats::{as_played_to, one_after_another};
use crate::spectrum::memory::SCREEN_START;
use crate::spectrum::rom::{Rom, editor, entry};
use crate::spectrum::tape::Tape;
use crate::spectrum::timing::TStates;
use crate::spectrum::{Joystick, Machine, Model, Watches, sysvar};
use std::ops::Range;

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("the program does not fit: {0}")]
    NoRoom(#[from] NoRoom),
    #[error(
        "this ROM does not keep a program as Sinclair BASIC does, so it cannot be given a listing"
    )]
    NotBasic,
    #[error("line {0} is 128 BASIC, which a 48K does not have")]
    Needs128k(u16),
    #[error("the code at {0} would overwrite {1}")]
    CodeInTheWay(u16, &'static str),
    #[error("the snapshot is of a {0}, and cannot run on another model")]
    OtherModel(Model),
}

fn has_only_other_files(tape: &Tape) -> bool {
    files_on(tape).next().is_some() && !files_on(tape).any(|file| file.header.is_program())
}

fn switched_on(model: Model, rom: &Rom, follows_rom: bool) -> Machine {
    if model.is_128k() {
        return editor_128k::boot(model);
    }
    follows_rom.then(|| workspace::boot(rom)).flatten().unwrap_or_else(|| {
        let mut machine = Machine::new(rom);
        machine.run_for(BOOT_TIME);
        machine
    })
}

impl Session {
    /// On that model, unless it is a snapshot, which has its own.
    pub(super) fn start_on(
        model: Model,
        mut software: Software,
        settings: &Settings,
    ) -> Result<Self, StartError> {
        let mut parts_to_replay = Vec::new();
        if let Software::Recording(parts) = software {
            parts_to_replay = parts.into_iter().rev().collect();
            software = parts_to_replay
                .pop()
                .map_or(Software::Nothing, |first| Software::Snapshot(first.into()));
        }
        let follows_rom = |model: Model| model.is_128k() || rom_events::can_follow(&settings.rom);
        let mut session = match &software {
            Software::Game(game) => {
                let listing = basic::tokenize(
                    &Source::new(game.name(), game.text()),
                    basic::Options::default(),
                )
                .listing;
                // Both games understand only capitals.
                return Self::start_on(
                    model,
                    Software::Listing(listing.into()),
                    &Settings { caps_lock: true, ..settings.clone() },
                );
            }
            Software::Listing(listing)
                if let Some(line) = listing.first_line_for_128k.filter(|_| !model.is_128k()) =>
            {
                return Err(StartError::Needs128k(line));
            }
            Software::Snapshot(machine)
                if settings.model.is_some_and(|chosen| chosen != machine.model()) =>
            {
                return Err(StartError::OtherModel(machine.model()));
            }
            Software::Snapshot(machine) => {
                Self::new((**machine).clone(), follows_rom(machine.model()), settings.real_tape)
            }
            _ => {
                let machine = switched_on(model, &settings.rom, follows_rom(model));
                let mut session = Self::new(machine, follows_rom(model), settings.real_tape);
                session.settle();
                session
            }
        };
        session.parts_to_replay = parts_to_replay;
        let has_basic =
            workspace::is_in_order(&session.basic_memory()) && !session.machine.is_replaying();
        session
            .load_code(&settings.code, has_basic && !matches!(software, Software::Snapshot(_)))?;
        if has_basic {
            session.set_system_variables(&software, settings);
        }
        session.connect(&software, settings);
        let mut phase = Phase::Running;
        match software {
            Software::Listing(_) if !has_basic => return Err(StartError::NotBasic),
            Software::Listing(listing) => session.run_listing(*listing)?,
            Software::Tape(tape) if has_basic => {
                session.start_loading(&tape, settings.code.is_empty())?;
                phase = Phase::Loading;
            }
            Software::Screen(screen) => session.machine.memory.poke_all(SCREEN_START, &*screen),
            _ => {}
        }
        session.begin(phase);
        session.debugger.profile = settings.profile.then(Default::default);
        session.debugger.is_tracing = settings.trace;
        session.debugger.traced_code.clone_from(&settings.traced_code);
        for breakpoint in &settings.breakpoints {
            if let Err(problem) = session.set_breakpoint(breakpoint.clone()) {
                session.tell(format!("warning: a breakpoint is left out, since {problem}"));
            }
        }
        Ok(session)
    }

    /// On a fresh machine, CLEAR first moves BASIC below it, as a loader would.
    fn load_code(&mut self, pieces: &[Code], is_fresh: bool) -> Result<(), StartError> {
        let overlap = |one: &Range<usize>, other: Range<usize>| {
            one.start < other.end && other.start < one.end
        };
        let memory = self.basic_memory();
        let basic = usize::from(sysvar::KSTATE[0].0)..usize::from(memory.word(sysvar::RAMTOP)) + 1;
        for (index, code) in pieces.iter().enumerate() {
            if pieces[..index].iter().any(|other| overlap(&code.place(), other.place())) {
                return Err(StartError::CodeInTheWay(code.address(), "other code"));
            }
        }
        let lowest = pieces
            .iter()
            .filter(|code| overlap(&code.place(), basic.clone()))
            .map(Code::address)
            .min();
        if let Some(lowest) = lowest.filter(|_| is_fresh && self.follows_rom()) {
            self.enter_command(
                &[&[Keyword::Clear.code()], (lowest - 1).to_string().as_bytes()].concat(),
            )?;
            let end = self.machine.now() + BOOT_TIME;
            while self.waiting().is_none() && self.machine.now() < end {
                self.run_frame(TStates::NEVER);
            }
            self.take_events();
            if self.basic_memory().word(sysvar::RAMTOP) != lowest - 1 {
                return Err(StartError::CodeInTheWay(lowest, "BASIC's own memory"));
            }
        }
        for code in pieces {
            editor_128k::change_basic_memory(&mut self.machine.memory, |memory| {
                memory.poke_all(code.address(), code.bytes())
            });
        }
        Ok(())
    }

    /// A tape with no program on it is taken to hold code or a screen.
    fn start_loading(&mut self, tape: &Tape, is_at_menu: bool) -> Result<(), NoRoom> {
        let load = [Keyword::Load.code(), b'"', b'"'];
        if has_only_other_files(tape) {
            self.enter_command(&[&load[..], &[Keyword::Code.code()]].concat())
        } else if self.machine.model().is_128k() && is_at_menu {
            editor_128k::start_tape_loader(&mut self.machine);
            Ok(())
        } else {
            self.enter_command(&load)
        }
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
        let (model, peripherals) = (self.machine.model(), self.machine.peripherals_mut());
        peripherals.issue_2 |= settings.issue_2;
        if settings.joystick {
            peripherals.joystick = Some(Joystick::default());
        }
        match (software, &settings.tape) {
            (Software::Tape(own), Some(other)) => {
                peripherals.deck.insert(as_played_to(model, &one_after_another(own, other).into()))
            }
            (Software::Tape(tape), None) | (_, Some(tape)) => {
                peripherals.deck.insert(as_played_to(model, tape))
            }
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
        if self.machine.model().is_128k() {
            editor_128k::leave_editor(&mut self.machine);
        }
        workspace::install(&mut self.machine, program)?;
        if self.machine.model().is_128k() {
            workspace::set_edit_line(&mut self.machine, &program.start_command())?;
        } else {
            self.enter_command(&program.start_command())?;
        }
        self.listing = Some(listing);
        if self.follows_rom() {
            // The program's own time starts after RUN has been entered.
            self.machine.run_to_watch(
                TStates::seconds(1.0),
                &Watches::at([entry::LINE_RUN]).and_in_editor([editor::RUN_COMMAND]),
            );
            self.machine.forget_output();
        }
        Ok(())
    }
}
