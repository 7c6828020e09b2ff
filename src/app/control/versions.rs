//! Starts each new version of the open program, and brings it to the writer's place.

use super::menu_pages::show_menu;
use crate::app::action::Page;
use crate::app::program::autosave;
use crate::app::program::opening::Opened;
use crate::app::program::quick_saves::{machine_in, version_of};
use crate::app::program::run::Run;
use crate::app::state::State;
use crate::basic::{editor_128k, lister, workspace};
use crate::runner::bookmarks::{Arrival, Journal, Parting, line_numbers};
use crate::runner::debugger::{Breakpoint, Site};
use crate::runner::{Notice, OpenProgram, Place, Session, Settings, StartError};
use crate::spectrum::timing::TStates;

const AFRESH: &str = "Shift+F9 starts afresh.";
const UNDO: &str = "Holding F8 undoes that.";

/// The old run gets an autosave only if lines were typed into it.
pub fn open_new_version(
    state: &mut State,
    opened: Opened,
    keeps_place: bool,
) -> Result<(), StartError> {
    let (program, new) = (&state.program, &opened.program);
    if new.identity.origin != program.open.identity.origin {
        return state.open_and_keep_watching(opened);
    }
    let (session, old) = (&program.run.session, program.open.settings.clone());
    let is_held = state.is_paused || session.debugger.standstill.is_some();
    let place = session.place_keeper.place(&session.machine, is_held).filter(|_| keeps_place);
    let (code, model) = (new.settings.code.clone(), new.settings.model);
    // A watched file is opened with its first options, and the menu may have overruled those.
    let model = if program.watch.is_some() { old.model } else { model.or(old.model) };
    let breakpoints = moved_breakpoints(&program.open, new);
    let settings = Settings { code, model, breakpoints, tape: new.settings.tape.clone(), ..old };
    let open = OpenProgram { settings, ..opened.program };
    let is_edited = program.run.is_edited();
    let mut run = Run::start(&open, state.services.outputs.saves())?;
    if place.is_some() && run.session.place_keeper.journal().is_some() {
        run.session.inherit_paper(&mut state.program.run.session);
    }
    state.replace_run(run, is_edited);
    (state.program.open, state.program.is_being_written) = (open, true);
    state.overlay.card.set(state.program.instructions());
    state.overlay.status.add_first_of(&opened.warnings);
    if is_edited {
        let kept = "What you typed here is kept: the menu can go back to it.";
        state.overlay.status.show(&Notice::note(kept));
    }
    let session = &mut state.program.run.session;
    state.controls.steer(session, &state.program.sticks);
    if let Some(place) = place {
        let is_held = is_held || place.is_held;
        session.place_keeper.head_for(place, &mut session.machine);
        state.is_paused = is_held && session.place_keeper.is_playing();
    }
    Ok(())
}

fn moved_breakpoints(old: &OpenProgram, new: &OpenProgram) -> Vec<Breakpoint> {
    let mut breakpoints = old.settings.breakpoints.clone();
    if let Some((old, new)) = old.listing().zip(new.listing()).filter(|_| !breakpoints.is_empty()) {
        let numbers = line_numbers(&old.program.lines, &new.program.lines);
        for breakpoint in &mut breakpoints {
            if let Site::Line(line) = &mut breakpoint.site {
                *line = numbers.get(line).copied().unwrap_or(*line);
            }
        }
    }
    breakpoints
}

pub fn start_afresh(state: &mut State) -> Result<(), StartError> {
    let open = state.program.open.clone();
    state.restart(&open, true)?;
    state.overlay.status.tell("Started afresh. To undo: F2, Back to an autosave.");
    Ok(())
}

/// For a tick in which old keys are being played. It makes no sound, and goes on through a pause.
pub fn catch_up(state: &mut State, has_time: &dyn Fn() -> bool) {
    state.pace.is_hurrying = true;
    state.program.run.session.machine.follow_beam(false);
    loop {
        let Run { session, history, .. } = &mut state.program.run;
        if !history.has_just_jumped() {
            history.tick(&session.machine, false);
        }
        session.run_frame(TStates::NEVER);
        state.program.apply_cheats();
        state.deliver_events();
        if !state.program.run.session.place_keeper.is_playing() || !has_time() {
            break;
        }
    }
    let session = &mut state.program.run.session;
    let Some((arrival, places)) = session.place_keeper.take_arrival() else { return };
    let is_stopped = session.debugger.standstill.is_some();
    state.overlay.shows_panel |= is_stopped;
    state.is_paused &= arrival == Arrival::AtPlace && !is_stopped;
    let notice = format!("{} {AFRESH}", described(arrival, &places, session));
    state.overlay.status.add_in_turn(notice.into());
}

fn described(arrival: Arrival, places: &[Place], session: &Session) -> String {
    let Arrival::Parted(parting) = arrival else { return "Your place is kept.".into() };
    let converted = session.listing.as_ref().filter(|listing| listing.dialect.is_converted());
    let mut lines = places.iter().filter_map(|place| place.line);
    let line = match converted {
        Some(listing) => lines.find_map(|line| listing.original_line(line)),
        None => lines.next().map(u32::from),
    };
    let place = line.map_or("here".into(), |line| format!("line {line}"));
    let reason = match parting {
        Parting::OtherQuestion => ", which asks something new",
        Parting::OtherWay => ", where this version goes another way",
        Parting::OtherReads => ", where this version reads the keys in another way",
        Parting::Stopped => ", where this version stops",
        Parting::TooFar => ", and no more were kept",
        Parting::Interrupted => "",
    };
    format!("Your keys are played as far as {place}{reason}.")
}

/// A quick save never takes the place of the version that is being written, unless `takes_old_lines`.
pub fn quick_load(state: &mut State, takes_old_lines: bool) -> Result<(), Notice> {
    let program = &state.program;
    let (slot, store) = (program.slots.chosen, &*state.services.quick_saves);
    let machine = machine_in(slot, &program.open, store)?.ok_or(format!(
        "Nothing is saved in slot {} yet: F5 saves. Each program has slots of its own.",
        slot.0
    ))?;
    let saved = program.slots.origin(&program.open, store);
    let is_old = program.open.listing().is_some_and(|listing| match saved {
        Some(saved) => saved.version != version_of(&program.open),
        None => {
            let memory = editor_128k::basic_memory(&machine.memory);
            !lister::is_same_program(workspace::lines(&memory), &listing.program.lines)
        }
    });
    let place = saved.and_then(|saved| saved.place.clone());
    if is_old && !takes_old_lines && (program.watch.is_some() || program.is_being_written) {
        let Some(place) = place else {
            show_menu(state, Page::OldSave);
            return Ok(());
        };
        let fresh = Run::start(&program.open, state.services.outputs.saves())?.session;
        state.jump_to(fresh.machine);
        let session = &mut state.program.run.session;
        session.place_keeper = fresh.place_keeper;
        state.controls.steer(session, &state.program.sticks);
        session.place_keeper.head_for(place, &mut session.machine);
        return Ok(());
    }
    let has_other_lines = program.open.listing().is_some()
        && autosave::has_lines_that_are_not_in(&program.run.session, &machine);
    let journal = place.map(|place| Journal::from_bookmark(&place, machine.now()));
    state.jump_to(machine);
    state.program.run.set_journal(journal);
    let lines = if has_other_lines { ", with the BASIC lines that it had then" } else { "" };
    state.overlay.status.tell(&format!("Loaded{lines}. {UNDO}"));
    Ok(())
}
