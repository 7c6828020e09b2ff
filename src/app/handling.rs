//! Decides what each input is for: a shortcut, the overlay, a joystick or the Spectrum's keys.

use super::action::{Action, REWIND_KEY, SHORTCUTS};
use super::controls::{DIRECTIONS, Pushes, Stick, direction_of};
use super::input::{Input, Key};
use super::keyboard::latin;
use super::state::App;
use crate::runner::Wait;
use crate::runner::debugger::Step;
use crate::spectrum::Joystick;

impl App {
    pub fn handle(&mut self, input: Input) {
        match input {
            Input::Down(key, character) => self.key_down(key, character),
            Input::Up(key) => {
                self.keyboard.release(&mut self.run.session, key);
                self.controls.arrow_pushes.release(direction_of(key).unwrap_or_default());
            }
            Input::Touch(key) => {
                if let Some(keys) = self.overlay.with_sticky_shifts(key) {
                    self.keyboard.touch(&mut self.run.session, key, keys);
                }
            }
            Input::Untouch(key) => self.keyboard.untouch(&mut self.run.session, key),
            Input::FocusLost => self.release_keys(),
            Input::Minimised(is_minimised) => self.is_minimised = is_minimised,
            Input::Gamepad(None) => self.controls.gamepad_pushes = None,
            Input::Gamepad(Some(pushed)) => self.push_gamepad(pushed),
            Input::Move(_) | Input::Click(_) | Input::Scroll(_) => {
                if let Some(action) = self.overlay.point(input) {
                    self.perform(action);
                }
            }
        }
    }

    fn shortcut(&self, key: Key, character: Option<char>) -> Option<Action> {
        let is_held = |key| self.keyboard.is_held(key);
        let is_v = latin(key, character)
            .map_or(key == Key::Marked('v'), |letter| letter.eq_ignore_ascii_case(&'v'));
        match key {
            Key::Function(7) if self.keyboard.is_shifted() => Some(Action::Step(Step::Over)),
            Key::Function(7) if is_held(Key::LeftCtrl) || is_held(Key::RightCtrl) => {
                Some(Action::Step(Step::Out))
            }
            REWIND_KEY if self.steps_back() => Some(Action::StepBack),
            Key::Function(number) => {
                SHORTCUTS.into_iter().find(|(each, _)| *each == number).map(|(_, action)| action)
            }
            Key::Enter if is_held(Key::Alt) => Some(Action::FullScreen),
            Key::Insert if self.keyboard.is_shifted() => Some(Action::Paste),
            _ if is_v && (is_held(Key::LeftCtrl) || is_held(Key::Command)) => Some(Action::Paste),
            _ => None,
        }
    }

    fn key_down(&mut self, key: Key, character: Option<char>) {
        let is_repeat = self.keyboard.note_down(key);
        self.overlay.status.hint = "";
        if let Some(action) = self.shortcut(key, character) {
            if !is_repeat || matches!(action, Action::Step(_) | Action::StepBack) {
                self.perform(action);
            }
        } else if key == Key::Backspace
            && self.overlay.menu.is_none()
            && let Some(machine) = self.run.retake.take()
        {
            self.run.history.keep(&self.run.session.machine);
            self.run.restore(machine);
        } else if self.overlay.wants_key(key, &self.run.session) {
            self.overlay_key(key, character);
        } else if self.is_paused && character.is_some() {
            self.overlay.status.tell("Paused. F6 goes on.");
        } else if let Some(direction) = direction_of(key).filter(|_| self.arrows_steer()) {
            self.controls.arrow_pushes.push(direction);
        } else {
            // Backspace is needed for a command that has been begun.
            if character.is_some() || key == Key::Home {
                self.run.retake.take();
            }
            self.keyboard.press(&mut self.run.session, key, character, is_repeat);
        }
    }

    fn overlay_key(&mut self, key: Key, character: Option<char>) {
        if character.is_some() && self.overlay.menu.is_none() {
            self.run.retake.take();
        }
        if let Some(action) = self.overlay.key(key, latin(key, character), &self.run.session) {
            self.perform(action);
        }
    }

    /// The editor has no use for a joystick, and needs its cursor keys.
    fn arrows_steer(&self) -> bool {
        self.controls.arrows != Stick::Off
            && !matches!(self.run.session.waiting(), Some(Wait::Command | Wait::Input))
    }

    /// It works the menu too.
    fn push_gamepad(&mut self, pushed: Joystick) {
        let new = self.controls.gamepad_pushes.get_or_insert_with(Pushes::default).set(pushed);
        let direction = DIRECTIONS.into_iter().find(|(_, direction)| new.0 & direction.0 != 0);
        if let Some((key, direction)) = direction.filter(|_| self.overlay.menu.is_some()) {
            self.overlay_key(if direction == Joystick::FIRE { Key::Enter } else { key }, None);
        }
    }
}
