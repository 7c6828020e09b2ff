//! Switches a machine on and starts its software.

use super::settings::{Code, Settings, Software};
use crate::basic::keyword::Keyword;
use crate::basic::workspace::{self, BOOT_TIME, NoRoom};
use crate::basic::{Listing, editor_128k};
use crate::formats::header::files_on;
use crate::formats::{join_tapes, tape_for_model};
use crate::runner::debugger::commands::set_breakpoint;
use crate::runner::notice::Notice;
use crate::runner::observers::phase::Phase;
use crate::runner::observers::rom_events;
use crate::runner::session::Session;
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
    #[error("the snapshot is of a {0}, and cannot run on a {1}")]
    OtherModel(Model, Model),
}

impl From<StartError> for Notice {
    fn from(error: StartError) -> Self {
        Self::error(error.to_string())
    }
}

fn has_only_other_files(tape: &Tape) -> bool {
    files_on(tape).next().is_some() && !files_on(tape).any(|file| file.header.is_program())
}

fn switched_on(model: Model, rom: &Rom, follows_rom: bool) -> Machine {
    if model.parts().has_128_basic {
        return editor_128k::boot(model);
    }
    follows_rom.then(|| workspace::boot(rom)).flatten().unwrap_or_else(|| {
        let mut machine = Machine::new(rom);
        machine.run_for(BOOT_TIME);
        machine
    })
}

/// On that model, unless it is a snapshot, which keeps its own unless the settings name one.
pub(super) fn start_on(
    model: Model,
    software: &Software,
    settings: &Settings,
) -> Result<Session, StartError> {
    let (snapshot, parts_to_replay) = match software {
        Software::Snapshot(machine) => (Some(&**machine), &[][..]),
        Software::Recording(parts) => (parts.first(), parts.get(1..).unwrap_or_default()),
        Software::Listing(listing)
            if let Some(line) =
                listing.first_line_for_128k.filter(|_| !model.parts().has_128_basic) =>
        {
            return Err(StartError::Needs128k(line));
        }
        _ => (None, &[][..]),
    };
    let snapshot = snapshot
        .map(|machine| match settings.model.filter(|&chosen| chosen != machine.model()) {
            None => Ok(machine.clone()),
            Some(chosen) => machine
                .moved_to(chosen)
                .filter(|_| !machine.is_replaying())
                .ok_or(StartError::OtherModel(machine.model(), chosen)),
        })
        .transpose()?;
    let (model, is_fresh) = (snapshot.as_ref().map_or(model, Machine::model), snapshot.is_none());
    let follows_rom = model.parts().has_128_basic || rom_events::can_follow(&settings.rom);
    let machine = snapshot.unwrap_or_else(|| switched_on(model, &settings.rom, follows_rom));
    let mut session = Session::new(machine, follows_rom, settings.real_tape);
    if is_fresh {
        settle(&mut session);
    }
    session.parts_to_replay = parts_to_replay.iter().rev().cloned().collect();
    let has_basic =
        workspace::is_in_order(&session.basic_memory()) && !session.machine.is_replaying();
    load_code(&mut session, &settings.code, has_basic && is_fresh)?;
    if has_basic {
        set_system_variables(&mut session, software, settings);
    }
    connect(&mut session, software, settings);
    let mut phase = Phase::Running;
    match software {
        Software::Listing(_) if !has_basic => return Err(StartError::NotBasic),
        Software::Listing(listing) => run_listing(&mut session, listing)?,
        Software::Tape(tape) if has_basic => {
            start_loading(&mut session, tape, settings.code.is_empty())?;
            phase = Phase::Loading;
        }
        Software::Screen(screen) => session.machine.memory.poke_all(SCREEN_START, &**screen),
        _ => {}
    }
    session.begin(phase);
    session.debugger.profile = settings.profile.then(Default::default);
    session.debugger.trace = settings.trace.then(Default::default);
    session.debugger.traced_code.clone_from(&settings.traced_code);
    for breakpoint in &settings.breakpoints {
        if let Err(problem) = set_breakpoint(&mut session, breakpoint.clone()) {
            session.notify(Notice::warning(format!("a breakpoint is left out, since {problem}")));
        }
    }
    Ok(session)
}

/// On a fresh machine, CLEAR first moves BASIC below it, as a loader would.
fn load_code(session: &mut Session, pieces: &[Code], is_fresh: bool) -> Result<(), StartError> {
    let overlap =
        |one: &Range<usize>, other: Range<usize>| one.start < other.end && other.start < one.end;
    let memory = session.basic_memory();
    let basic = usize::from(sysvar::KSTATE[0].0)..usize::from(memory.word(sysvar::RAMTOP)) + 1;
    for (index, code) in pieces.iter().enumerate() {
        if pieces[..index].iter().any(|other| overlap(&code.addresses(), other.addresses())) {
            return Err(StartError::CodeInTheWay(code.address(), "other code"));
        }
        let Range { start, end } = sysvar::of_128k::PAGING_CODE;
        if is_fresh
            && session.machine.model().parts().has_128_basic
            && overlap(&code.addresses(), start.into()..end.into())
        {
            return Err(StartError::CodeInTheWay(code.address(), "128 BASIC's paging code"));
        }
    }
    let lowest = pieces
        .iter()
        .filter(|code| overlap(&code.addresses(), basic.clone()))
        .map(Code::address)
        .min();
    if let Some(lowest) = lowest.filter(|_| is_fresh && session.follows_rom()) {
        session.enter_command(
            &[&[Keyword::Clear.code()], (lowest - 1).to_string().as_bytes()].concat(),
        )?;
        let end = session.machine.now() + BOOT_TIME;
        while session.waiting().is_none() && session.machine.now() < end {
            session.run_frame(TStates::NEVER);
        }
        session.take_events();
        if session.basic_memory().word(sysvar::RAMTOP) != lowest - 1 {
            return Err(StartError::CodeInTheWay(lowest, "BASIC's own memory"));
        }
    }
    for code in pieces {
        editor_128k::change_basic_memory(&mut session.machine.memory, |memory| {
            memory.poke_all(code.address(), code.bytes())
        });
    }
    Ok(())
}

/// A tape with no program on it is taken to hold code or a screen.
fn start_loading(session: &mut Session, tape: &Tape, is_at_menu: bool) -> Result<(), NoRoom> {
    let load = [Keyword::Load.code(), b'"', b'"'];
    if has_only_other_files(tape) {
        session.enter_command(&[&load[..], &[Keyword::Code.code()]].concat())
    } else if session.machine.model().parts().has_128_basic && is_at_menu {
        editor_128k::start_tape_loader(&mut session.machine);
        Ok(())
    } else {
        session.enter_command(&load)
    }
}

fn set_system_variables(session: &mut Session, software: &Software, settings: &Settings) {
    let memory = &mut session.machine.memory;
    if let Some(seed) = settings.seed {
        memory.set_word(sysvar::SEED, seed);
    } else if let Some(random) =
        settings.random_seed.filter(|_| !matches!(software, Software::Snapshot(_)))
    {
        memory.set_word(sysvar::SEED, random());
        if software.program().is_some_and(|program| program.seeds_from_clock()) {
            memory.set_word(sysvar::FRAMES, random());
        }
    }
    memory.set_flag(sysvar::CAPS_LOCK, settings.caps_lock || memory.flag(sysvar::CAPS_LOCK));
}

fn connect(session: &mut Session, software: &Software, settings: &Settings) {
    let own_tape = if let Software::Tape(tape) = software { Some(tape) } else { None };
    session.machine.sound_chip_mut().is_fitted |=
        own_tape.into_iter().chain(&settings.tape).any(|tape| tape.uses_sound_chip);
    let (model, peripherals) = (session.machine.model(), session.machine.peripherals_mut());
    peripherals.issue_2 |= settings.issue_2;
    if settings.joystick || software.reads_joystick() {
        peripherals.joystick = Some(Joystick::default());
    }
    match (own_tape, &settings.tape) {
        (Some(own), Some(other)) => {
            peripherals.deck.insert(tape_for_model(model, &join_tapes(own, other).into()))
        }
        (Some(tape), None) | (_, Some(tape)) => {
            peripherals.deck.insert(tape_for_model(model, tape))
        }
        _ => {}
    }
}

/// Lets the editor get as far as waiting for a key.
fn settle(session: &mut Session) {
    session.run_frame(TStates::NEVER);
    session.run_frame(TStates::NEVER);
}

fn run_listing(session: &mut Session, listing: &Listing) -> Result<(), NoRoom> {
    let program = &listing.program;
    if session.machine.model().parts().has_128_basic {
        editor_128k::leave_editor(&mut session.machine);
    }
    workspace::install(&mut session.machine, program)?;
    if session.machine.model().parts().has_128_basic {
        workspace::set_edit_line(&mut session.machine, &program.start_command())?;
    } else {
        session.enter_command(&program.start_command())?;
    }
    session.listing = Some(listing.clone());
    if session.follows_rom() {
        // The program's own time starts after RUN has been entered.
        session.machine.run_to_watch(
            TStates::seconds(1.0),
            &Watches::at([entry::LINE_RUN]).and_in_editor([editor::RUN_COMMAND]),
        );
        session.machine.forget_output();
    }
    Ok(())
}
