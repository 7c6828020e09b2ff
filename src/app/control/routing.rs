//! Decides what each input is for: a shortcut, the overlay, a joystick or the Spectrum's keys.

use super::perform::perform;
use super::tick::steps_back;
use crate::app::action::{Action, REWIND_KEY, SHORTCUTS};
use crate::app::input::controls::{DIRECTIONS, Pushes, Stick, direction_of};
use crate::app::input::event::{Input, Key};
use crate::app::input::keyboard::latin;
use crate::app::state::State;
use crate::basic::{editor_128k, workspace};
use crate::runner::Wait;
use crate::runner::debugger::Step;
use crate::spectrum::{Joystick, Model};

pub fn handle(state: &mut State, input: Input) {
    let session = &mut state.program.run.session;
    match input {
        Input::Down(key, character) => key_down(state, key, character),
        Input::Up(key) => {
            state.keyboard.release(session, key);
            state.controls.arrow_pushes.release(direction_of(key).unwrap_or_default());
        }
        Input::Touch(key) => {
            if let Some(keys) = state.overlay.with_sticky_shifts(key) {
                state.keyboard.touch(session, key, keys);
            }
        }
        Input::Untouch(key) => state.keyboard.untouch(session, key),
        Input::FocusLost => state.release_keys(),
        Input::Minimised(is_minimised) => state.is_minimised = is_minimised,
        Input::FullScreen(is_on) => state.is_full_screen = is_on,
        Input::Gamepad(None) => state.controls.gamepad_pushes = None,
        Input::Gamepad(Some(pushed)) => push_gamepad(state, pushed),
        Input::Move(_) | Input::Click(_) | Input::Scroll(_) => {
            if let Some(action) = state.overlay.point(input) {
                perform(state, action);
            }
        }
    }
}

fn shortcut(state: &State, key: Key, character: Option<char>) -> Option<Action> {
    let is_held = |key| state.keyboard.is_held(key);
    let is_shifted = state.keyboard.is_shifted();
    let is_v = latin(key, character)
        .map_or(key == Key::Marked('v'), |letter| letter.eq_ignore_ascii_case(&'v'));
    match key {
        Key::Function(5) if is_shifted => Some(Action::UndoQuickSave),
        Key::Function(9) if is_shifted => Some(Action::StartAfresh),
        Key::Function(7) if is_shifted => Some(Action::Step(Step::Over)),
        Key::Function(7) if is_held(Key::LeftCtrl) || is_held(Key::RightCtrl) => {
            Some(Action::Step(Step::Out))
        }
        Key::Function(6) if state.program.run.has_failed_for_want_of_128k() && !state.is_paused => {
            Some(Action::RestartOn(Model::Spectrum128))
        }
        REWIND_KEY if steps_back(state) => Some(Action::StepBack),
        Key::Function(number) => {
            SHORTCUTS.into_iter().find(|(each, _)| *each == number).map(|(_, action)| action)
        }
        Key::Enter if is_held(Key::Alt) => Some(Action::FullScreen),
        Key::Insert if is_shifted => Some(Action::PasteClipboard),
        _ if is_v && (is_held(Key::LeftCtrl) || is_held(Key::Command)) => {
            Some(Action::PasteClipboard)
        }
        _ => None,
    }
}

fn key_down(state: &mut State, key: Key, character: Option<char>) {
    let is_repeat = state.keyboard.note_down(key);
    state.shows_welcome = false;
    if let Some(action) = shortcut(state, key, character) {
        if !is_repeat || matches!(action, Action::Step(_) | Action::StepBack) {
            perform(state, action);
        }
    } else if key == Key::Backspace && !is_repeat && backspace_takes_back(state) {
        perform(state, Action::TakeBack);
    } else if state.overlay.wants_key(key, &state.program.run.session) {
        if state.overlay.is_debugging(&state.program.run.session) && is_for_game(state, key) {
            return;
        }
        overlay_key(state, key, character);
    } else if state.is_paused && character.is_some() {
        state.overlay.status.tell("Paused. F6 goes on.");
    } else if let Some(direction) = direction_of(key).filter(|_| arrows_steer(state)) {
        state.keyboard.note_played(key);
        state.controls.arrow_pushes.push(direction);
    } else {
        state.keyboard.note_played(key);
        state.keyboard.press(&mut state.program.run.session, key, character, is_repeat);
    }
}

/// A breakpoint takes a player by surprise, with a key held down or the next already on its way.
fn is_for_game(state: &mut State, key: Key) -> bool {
    let is_surprised = !state.overlay.panel.has_keys;
    state.overlay.menu.is_none() && state.keyboard.is_still_playing(key, is_surprised)
}

/// While anything has been typed, Backspace is needed to delete that.
fn backspace_takes_back(state: &State) -> bool {
    let session = &state.program.run.session;
    let memory = &session.basic_memory();
    let has_command = match editor_128k::is_in_use(&session.machine.memory) {
        true => state.keyboard.has_begun_line(),
        false => {
            session.waiting() == Some(Wait::Command) && !workspace::edit_line(memory).is_empty()
        }
    };
    let is_typing = has_command || !session.typist.is_idle() || state.overlay.has_text_to_delete();
    !is_typing && state.program.run.answer_undo.offer().is_some()
}

fn overlay_key(state: &mut State, key: Key, character: Option<char>) {
    if let Some(action) = state.overlay.key(key, latin(key, character), &state.program.run.session)
    {
        perform(state, action);
    }
}

/// The editor has no use for a joystick, and needs its cursor keys.
pub fn arrows_steer(state: &State) -> bool {
    state.program.sticks.arrows != Stick::Off
        && !matches!(state.program.run.session.waiting(), Some(Wait::Command | Wait::Input))
}

/// It works the menu too.
fn push_gamepad(state: &mut State, pushed: Joystick) {
    let new = state.controls.gamepad_pushes.get_or_insert_with(Pushes::default).set(pushed);
    let direction = DIRECTIONS.into_iter().find(|(_, direction)| new.0 & direction.0 != 0);
    if let Some((key, direction)) = direction.filter(|_| state.overlay.menu.is_some()) {
        overlay_key(state, if direction == Joystick::FIRE { Key::Enter } else { key }, None);
    }
}
