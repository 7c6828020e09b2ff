//! Everything that a shortcut or the menu can do.

use super::App;
use super::overlay::Page;
use crate::basic::program::Program;
use crate::basic::{lister, workspace};
use crate::formats::gif::Animation;
use crate::formats::png;
use crate::host::Failure;
use crate::host::program::Contents;
use crate::runner::{Software, Wait};
use crate::spectrum::Joystick;
use crate::spectrum::keyboard::Keys;
use minifb::Key;
use std::path::PathBuf;

pub(super) const LOUDEST: u8 = 10;
/// These two work for as long as they are held.
pub(super) const REWIND_KEY: Key = Key::F8;
pub(super) const HURRY_KEY: Key = Key::F10;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Show(Page),
    TypeInWords,
    ShowVariables,
    ShowPaper,
    Open(PathBuf),
    ChooseFile,
    Reset,
    Pause,
    Step,
    /// By so many steps.
    ChangeSpeed(isize),
    ChangeVolume(isize),
    Joystick,
    ChooseTape,
    PlayOrStopTape,
    RewindTape,
    QuickSave,
    QuickLoad,
    Screenshot,
    Record,
    Export,
    Paste,
    /// Keys on the picture of the keyboard.
    Press(Vec<Keys>),
    Quit,
}

pub(super) const SHORTCUTS: [(Key, Action); 10] = [
    (Key::F1, Action::Show(Page::Help)),
    (Key::F2, Action::Show(Page::Menu)),
    (Key::F3, Action::TypeInWords),
    (Key::F4, Action::ShowVariables),
    (Key::F5, Action::QuickSave),
    (Key::F6, Action::Pause),
    (Key::F7, Action::Step),
    (Key::F9, Action::QuickLoad),
    (Key::F11, Action::Record),
    (Key::F12, Action::Screenshot),
];

impl App {
    pub fn perform(&mut self, action: Action) {
        if let Err(failure) = self.try_action(action) {
            self.show_failure(&failure);
        }
    }

    fn try_action(&mut self, action: Action) -> Result<(), Failure> {
        match action {
            Action::Show(page) => {
                self.session.typist.release_all();
                self.overlay.turn_to(page, &self.launcher.folders);
            }
            Action::TypeInWords => self.toggle_words(),
            Action::ShowVariables => self.overlay.shows_panel ^= true,
            Action::ShowPaper => self.overlay.paper.toggle(),
            Action::Open(path) => self.open(path)?,
            Action::ChooseFile => self
                .choose("Open a listing, a tape or a snapshot")
                .and_then(|path| self.open(path))?,
            Action::Reset => {
                self.replace(Software::Nothing, None, true)?;
                self.overlay.tell("Reset. The menu can bring back what was there.");
            }
            Action::Pause => {
                self.is_paused =
                    self.session.debugger.stopped_at.take().is_none() && !self.is_paused
            }
            Action::Step => {
                let debugger = &mut self.session.debugger;
                (debugger.stopped_at, debugger.stops_at_next) = (None, true);
                (self.is_paused, self.overlay.shows_panel) = (false, true);
            }
            Action::ChangeSpeed(step) => self.pace.change(step),
            Action::ChangeVolume(step) => {
                self.volume = self.volume.saturating_add_signed(step as i8).min(LOUDEST)
            }
            Action::Joystick => {
                let joystick = &mut self.session.machine.peripherals_mut().joystick;
                *joystick = joystick.is_none().then(Joystick::default);
                self.launcher.joystick = joystick.is_some();
            }
            Action::ChooseTape => {
                let tape = Contents::read(&self.choose("Put a tape in the deck")?)?.tape()?;
                self.session.set_tape_playing(false);
                self.session.machine.peripherals_mut().deck.insert(tape);
                self.overlay.tell("The tape is in the deck. LOAD starts it.");
            }
            Action::PlayOrStopTape => {
                self.session.set_tape_playing(!self.session.machine.peripherals().deck.is_playing())
            }
            Action::RewindTape => {
                self.session.set_tape_playing(false);
                self.session.machine.peripherals_mut().deck.wind_to(0);
            }
            Action::QuickSave => {
                self.states.quick_save(&self.session.machine, &self.outlets)?;
                self.overlay.tell("Saved. F9 comes back here.");
            }
            Action::QuickLoad => {
                let machine = self
                    .states
                    .quick_load(&self.outlets, &self.launcher.settings.rom)
                    .ok_or(Failure::trouble("Nothing is saved yet: F5 saves."))?;
                self.history.keep(&self.session.machine);
                self.session.restore(machine);
                self.overlay.tell("Loaded. Holding F8 undoes that.");
            }
            Action::Screenshot => self.keep_file(
                "screenshot",
                "-screen",
                "png",
                &png::of_picture(&self.picture().pixels()),
            ),
            Action::Record if self.recording.is_some() => self.stop_recording(),
            Action::Record => self.recording = Animation::new(Vec::new(), &self.picture()).ok(),
            Action::Export => self.export()?,
            Action::Paste => {
                let text = self.desktop.clipboard().map_err(Failure::trouble)?;
                self.paste(&text);
            }
            Action::Press(presses) => {
                presses.into_iter().for_each(|keys| self.session.typist.tap(keys))
            }
            Action::Quit => self.has_quit = true,
        }
        Ok(())
    }

    fn toggle_words(&mut self) {
        self.overlay.words.is_on ^= true;
        if self.overlay.words.is_on && self.session.waiting() != Some(Wait::Command) {
            self.overlay.tell(match self.session.follows_rom() {
                true => "You can type in words as soon as the program stops. Esc stops it.",
                false => "typein cannot tell when this ROM is ready for a line.",
            });
        }
    }

    /// The dialog takes the keys that are let go while it is open.
    fn choose(&mut self, title: &str) -> Result<PathBuf, Failure> {
        self.keyboard.release_all(&mut self.session);
        self.desktop.choose_file(title).map_err(Failure::trouble)
    }

    fn open(&mut self, path: PathBuf) -> Result<(), Failure> {
        let software = self.launcher.open(Some(&path))?;
        self.replace(software, Some(&path), true)?;
        self.watch = self.watch.take().map(|_| super::watch::Watch::new(path));
        Ok(())
    }

    fn keep_file(&mut self, what: &str, suffix: &str, extension: &str, bytes: &[u8]) {
        let message = self.outlets.keep_by_printer(what, suffix, extension, bytes);
        self.overlay.tell(&message);
    }

    pub(super) fn stop_recording(&mut self) {
        if let Some(Ok(bytes)) =
            self.recording.take().map(|animation| animation.finish(&self.picture()))
        {
            self.keep_file("animation", "", "gif", &bytes);
        }
    }

    fn export(&mut self) -> Result<(), Failure> {
        let program = workspace::program(&self.session.machine.memory)
            .filter(|program| !program.lines.is_empty());
        let program = program.ok_or(Failure::trouble("There is no BASIC program in memory."))?;
        self.keep_file(
            "listing",
            "",
            "bas",
            lister::list(&Program { variables: Vec::new(), ..program }).as_bytes(),
        );
        Ok(())
    }
}
