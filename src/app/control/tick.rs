//! What happens in each fiftieth of a second.

use super::menu_pages::show_menu;
use super::{debugger_commands, versions};
use crate::app::action::{HURRY_KEY, Page, REWIND_KEY};
use crate::app::input::hints::typing_hint;
use crate::app::overlay::{Canvas, Scene};
use crate::app::preferences::LOUDEST;
use crate::app::program::autosave;
use crate::app::program::opening::{Opened, ProgramSource};
use crate::app::program::run::Run;
use crate::app::state::State;
use crate::runner::{Notice, Settings, Wait};
use crate::spectrum::timing::TStates;

/// Outside these speeds, sound is only noise.
const AUDIBLE: std::ops::RangeInclusive<f64> = 0.5..=4.0;
/// A recording is kept in memory, and ends by itself at this size.
const RECORDING_LIMIT: usize = 64 << 20;
/// At a multiple of true speed, so many frames are run even if they make the tick late.
const FRAMES_ALWAYS_RUN: u32 = 4;
const WELCOME: &str = "To play Battleships, press F2 and Enter. For Salvo, press F2, S and Enter.\nF1 is help. F2 is the menu. F3 lets you type BASIC in words.";
const TRY_128K: &str =
    "The program has failed after trying the 128K's ports. F6 starts it on a 128K.";
const CHOOSE_SAVE: &str =
    "The program is waiting to load. To choose a save: F2, Tape, Load a save.";

pub fn tick(state: &mut State, has_time: &dyn Fn() -> bool) {
    follow_file(state);
    state.keyboard.tick();
    state.pace.is_hurrying = false;
    debugger_commands::stop_if_paused(state);
    let run = &mut state.program.run;
    state.overlay.tick(&run.session);
    run.session.debugger.is_open = state.overlay.shows_panel;
    if !run.explanation.is_empty() && run.session.is_in_program() {
        run.explanation.clear();
    }
    if is_rewinding(state) {
        if let Some((machine, jump)) = state.program.run.history.rewind() {
            state.program.restore(machine);
            jump.into_iter().for_each(|jump| state.program.run.set_journal(jump.journal));
        }
    } else if state.program.run.session.place_keeper.is_playing() {
        versions::catch_up(state, has_time);
    } else if is_running(state) {
        let session = &state.program.run.session;
        let (was_stuck, was_choosing) =
            (session.failed_load().is_some(), !session.saves_to_choose().is_empty());
        prepare_frames(state);
        run_frames(state, has_time);
        let session = &state.program.run.session;
        state.overlay.shows_panel |= session.debugger.standstill.is_some();
        if let Some(reason) = session.failed_load().filter(|_| !was_stuck) {
            state.services.messages.say(&reason);
        }
        if !was_choosing && !session.saves_to_choose().is_empty() {
            show_menu(state, Page::Saves);
        }
        offer_128k(state);
    }
    state.deliver_events();
    record(state);
}

fn offer_128k(state: &mut State) {
    let Run { session, has_offered_128k, .. } = &mut state.program.run;
    if session.machine.has_tried_128k() && !std::mem::replace(has_offered_128k, true) {
        let offer =
            "This program can use a 128K, which may give it more. For that: F2, Machine, Model.";
        state.overlay.status.add(&offer.into());
    }
}

/// In the debugger, the same key goes back by statements.
pub fn steps_back(state: &State) -> bool {
    let session = &state.program.run.session;
    session.debugger.standstill.is_some()
        || state.overlay.shows_panel && session.waiting() == Some(Wait::Command)
}

fn is_rewinding(state: &State) -> bool {
    state.keyboard.is_held(REWIND_KEY) && !steps_back(state)
}

fn is_running(state: &State) -> bool {
    !state.is_paused
        && !state.is_minimised
        && state.overlay.menu.is_none()
        && state.program.run.session.debugger.standstill.is_none()
}

fn follow_file(state: &mut State) {
    let watch = state.services.files.as_deref().zip(state.program.watch.as_mut());
    if watch.is_some_and(|(files, watch)| watch.has_changed(files)) {
        reload(state).unwrap_or_else(|problem| show_problem(state, problem));
    }
}

pub fn show_problem(state: &mut State, problem: Notice) {
    state.services.messages.notify(&problem);
    if let Some(watch) = &mut state.program.watch {
        watch.problem = Some(problem.shortened());
    }
}

fn reload(state: &mut State) -> Result<(), Notice> {
    let Some((files, watch)) = state.services.files.as_deref().zip(state.program.watch.as_mut())
    else {
        return Ok(());
    };
    let code: Result<_, _> = watch.code.iter().map(|file| files.read_code(file)).collect();
    let settings = Settings { code: code?, ..watch.settings.clone() };
    let source = ProgramSource::File(watch.path.clone());
    let opened = Opened::from_source(&source, settings, files, &mut *state.services.messages)?;
    state.services.messages.say(&format!("running {} again", watch.path.display()));
    watch.problem = None;
    Ok(versions::open_new_version(state, opened, true)?)
}

fn prepare_frames(state: &mut State) {
    state.program.offer_joystick();
    let Run { session, history, autosave_timer, .. } = &mut state.program.run;
    let has_line = session.waiting() == Some(Wait::Command) && state.overlay.words.has_line();
    let is_idle = session.waiting().is_some() && session.typist.is_idle() && !has_line;
    history.tick(&session.machine, is_idle);
    if autosave_timer.tick(is_idle) && !autosave::is_blank(session) {
        state.services.autosaves.update(&state.program.open.identity, &session.machine);
    }
    state.overlay.words.enter_next(session);
    state.controls.steer(session, &state.program.sticks);
    session.typist.tick();
}

fn should_hurry(state: &State) -> bool {
    state.pace.should_hurry(&state.program.run.session, state.keyboard.is_held(HURRY_KEY))
}

fn run_frames(state: &mut State, has_time: &dyn Fn() -> bool) {
    while should_hurry(state) && is_running(state) && has_time() {
        state.pace.is_hurrying = true;
        run_frame(state, false);
    }
    let frames = if state.pace.is_hurrying { 1 } else { state.pace.frames_due() };
    for frame in 1..=frames {
        if is_running(state) && (frame <= FRAMES_ALWAYS_RUN || has_time()) {
            run_frame(state, frame == frames);
        }
    }
}

fn run_frame(state: &mut State, is_seen: bool) {
    let session = &mut state.program.run.session;
    if session.machine.picture().is_some() != is_seen {
        session.machine.follow_beam(is_seen);
    }
    let start = session.machine.now();
    session.run_frame(TStates::NEVER);
    state.services.messages.print(&session.take_text());
    state.program.apply_cheats();
    let (session, speed) = (&state.program.run.session, state.pace.factor());
    // Keys that are typed in a hurry still click.
    let is_heard = !should_hurry(state) || session.typist.is_behind() && is_seen;
    if let Some(sound) = state.sound.as_mut().filter(|_| is_heard && AUDIBLE.contains(&speed)) {
        sound.add_frame(
            session,
            start,
            speed,
            (f32::from(state.volume) / f32::from(LOUDEST)).powi(2),
        );
    }
    state.deliver_events();
}

fn record(state: &mut State) {
    let Some(mut animation) = state.recording.take() else { return };
    let goes_on = animation.add(&state.picture(), TStates::frames(1)).is_ok()
        && animation.writer().len() < RECORDING_LIMIT;
    state.recording = Some(animation);
    if !goes_on {
        state.stop_recording();
    }
}

/// Each is worked out afresh, so it goes when its cause does.
fn hint(state: &State) -> Option<String> {
    let Run { session, answer_undo, .. } = &state.program.run;
    let remedy = if state.services.desktop.is_some() { " To insert a tape: F2, Tape." } else { "" };
    let usual = (state.program.run.has_failed_for_want_of_128k().then_some(TRY_128K))
        .or(answer_undo.offer().map(|(_, offer)| offer))
        .or((!session.saves_to_choose().is_empty() && state.overlay.menu.is_none())
            .then_some(CHOOSE_SAVE))
        .or(typing_hint(session).filter(|_| !state.overlay.words.is_open()))
        .or(state.shows_welcome.then_some(WELCOME));
    session.failed_load().map(|reason| format!("{reason}.{remedy}")).or(usual.map(String::from))
}

pub fn draw(state: &mut State, canvas: &mut Canvas, is_stale: bool) -> bool {
    let (run, problem) = (&state.program.run, state.program.problem());
    let scene = Scene {
        session: &run.session,
        picture: state.picture(),
        is_paused: state.is_paused,
        is_recording: state.recording.is_some(),
        is_rewinding: is_rewinding(state),
        is_hurrying: state.pace.is_hurrying && !run.session.typist.is_behind(),
        errors: [problem.map_or("", |problem| &problem.text), &run.explanation]
            .join("\n")
            .trim()
            .into(),
        hint: hint(state).unwrap_or_default(),
    };
    state.overlay.draw(canvas, &scene, is_stale)
}
