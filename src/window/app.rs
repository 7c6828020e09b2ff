//! What the window does, apart from being a window.

use super::actions::{Action, HURRY_KEY, LOUDEST, REWIND_KEY, SHORTCUTS};
use super::audio::Feed;
use super::desktop::Desktop;
use super::keyboard::Keyboard;
use super::overlay::{Canvas, Overlay, Page, Scene};
use super::pace::Pace;
use super::states::{self, States};
use super::watch::Watch;
use super::{Input, Options};
use crate::formats::gif::Animation;
use crate::host::{Failure, Launcher, Outlets, Status, console, program};
use crate::runner::history::History;
use crate::runner::{Event, Session, Software, Speed, Wait};
use crate::spectrum::picture::Picture;
use crate::spectrum::timing::TStates;
use minifb::Key;
use std::path::{Path, PathBuf};

/// Rewinding shows a state for this many ticks, which is about three times as fast as they came.
const TICKS_A_REWOUND_STATE: u32 = 3;
/// Outside these speeds, sound is only noise.
const AUDIBLE: std::ops::RangeInclusive<f64> = 0.5..=4.0;
/// A recording is kept in memory, and ends by itself at this size.
const RECORDING_LIMIT: usize = 64 << 20;

pub struct App {
    pub session: Session,
    pub overlay: Overlay,
    pub(super) launcher: Launcher,
    pub(super) outlets: Outlets,
    pub(super) desktop: Box<dyn Desktop>,
    pub(super) keyboard: Keyboard,
    pub(super) pace: Pace,
    pub(super) history: History,
    pub(super) states: States,
    pub(super) watch: Option<Watch>,
    pub(super) recording: Option<Animation<Vec<u8>>>,
    pub(super) volume: u8,
    pub(super) is_paused: bool,
    pub(super) has_quit: bool,
    chosen_speed: Option<Speed>,
    sound: Option<Feed>,
    rewound_ticks: u32,
    is_hurrying: bool,
}

/// A machine that was put away goes on under its program's name.
fn started(
    launcher: &Launcher,
    software: Software,
    path: Option<&Path>,
) -> Result<(Session, Outlets), Failure> {
    let is_state = path.is_some_and(|path| path.starts_with(&launcher.folders.data));
    let name: Option<PathBuf> = path
        .filter(|_| is_state)
        .map(|path| format!("{}.szx", states::program_name(&program::name_of(path))).into());
    let (mut session, outlets) = launcher.start(software, name.as_deref().or(path))?;
    if session.listing.as_ref().is_some_and(|listing| listing.is_in_capitals) {
        session.set_caps_lock(true);
    }
    Ok((session, outlets))
}

/// A converted program has no true speed to keep to.
fn usual_speed(launcher: &Launcher, name: &str, path: Option<&Path>) -> Speed {
    let is_ours = path.is_some_and(|path| {
        program::built_in(path).is_some() || path.starts_with(&launcher.folders.data)
    });
    let is_built_in = is_ours && program::built_in(name.as_ref()).is_some();
    if is_built_in || launcher.reading.microsoft.is_some() { Speed::Auto } else { Speed::TRUE }
}

impl App {
    pub fn new(
        launcher: Launcher,
        options: &Options,
        software: Software,
        desktop: Box<dyn Desktop>,
    ) -> Result<Self, Failure> {
        let path = options.program.as_deref();
        let (session, outlets) = started(&launcher, software, path)?;
        let mut app = Self {
            pace: Pace::new(
                options.speed.unwrap_or(usual_speed(&launcher, &outlets.name, path)),
                launcher.settings.real_tape,
            ),
            watch: options.program.clone().filter(|_| options.watch).map(Watch::new),
            volume: if options.mute { 0 } else { LOUDEST * 7 / 10 },
            chosen_speed: options.speed,
            session,
            overlay: Overlay::default(),
            launcher,
            outlets,
            desktop,
            keyboard: Keyboard::default(),
            history: History::default(),
            states: States::default(),
            recording: None,
            is_paused: false,
            has_quit: false,
            sound: None,
            rewound_ticks: 0,
            is_hurrying: false,
        };
        app.overlay.tell("F1 is help.  F2 is the menu.  F3 lets you type BASIC in words.");
        if !app.session.follows_rom() {
            app.announce("With this ROM, tapes play in full, SAVE is not kept, and typing in words and the debugger do not work.");
        }
        Ok(app)
    }

    /// Starts other software. The old machine is put away first, if it is worth that.
    pub(super) fn replace(
        &mut self,
        software: Software,
        path: Option<&Path>,
        keeps_old: bool,
    ) -> Result<(), Failure> {
        let (session, mut outlets) = started(&self.launcher, software, path)?;
        self.session.finish();
        self.deliver_events();
        if keeps_old {
            self.states.put_away(&self.session, &mut self.outlets);
            self.states = States::default();
            self.pace.speed =
                self.chosen_speed.unwrap_or(usual_speed(&self.launcher, &outlets.name, path));
        }
        outlets.has_failed = self.outlets.has_failed;
        (self.session, self.outlets, self.history, self.is_paused) =
            (session, outlets, History::default(), false);
        self.overlay.clear_errors();
        Ok(())
    }

    pub fn close(mut self, shows_variables: bool) -> Status {
        self.session.finish();
        self.deliver_events();
        self.stop_recording();
        self.states.put_away(&self.session, &mut self.outlets);
        console::show_profile(&self.session);
        if shows_variables {
            console::show_variables(&self.session);
        }
        if self.outlets.has_failed { Status::Trouble } else { Status::Success }
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub fn title(&self) -> String {
        if self.outlets.name == program::DEFAULT_NAME {
            "typein".into()
        } else {
            format!("{} - typein", self.outlets.name)
        }
    }

    pub fn connect_sound(&mut self, feed: Option<Feed>) {
        self.sound = feed;
    }

    /// In the window, and on standard error.
    pub fn announce(&mut self, message: &str) {
        console::say(message);
        self.overlay.add_to_message(message);
    }

    pub(super) fn show_failure(&mut self, failure: &Failure) {
        console::say(failure);
        self.overlay.tell(&failure.in_full());
    }

    /// They stay until the file is good again.
    pub(super) fn show_errors(&mut self, failure: &Failure) {
        console::say(format_args!("error: {failure}"));
        self.overlay.show_errors(&failure.in_full());
    }

    pub fn handle(&mut self, input: Input) {
        match input {
            Input::FocusChanged => self.keyboard.release_all(&mut self.session),
            Input::Up(key) => self.keyboard.release(&mut self.session, key),
            Input::Down(key, character) => self.key_down(key, character),
            _ => self.overlay.point(input).into_iter().for_each(|action| self.perform(action)),
        }
    }

    fn key_down(&mut self, key: Key, character: Option<char>) {
        let is_repeat = self.keyboard.note_down(key);
        let has_command_key = [Key::LeftCtrl, Key::LeftSuper, Key::RightSuper]
            .into_iter()
            .any(|key| self.keyboard.is_held(key));
        let is_paste =
            key == Key::V && has_command_key || key == Key::Insert && self.keyboard.is_shifted();
        let shortcut = SHORTCUTS
            .into_iter()
            .find(|(each, _)| *each == key)
            .map(|(_, action)| action)
            .or(is_paste.then_some(Action::Paste));
        match shortcut {
            Some(action) if !is_repeat || action == Action::Step => self.perform(action),
            Some(_) => {}
            None if self.overlay.wants_key(key) => {
                self.overlay.key(key, character).into_iter().for_each(|action| self.perform(action))
            }
            None if self.is_paused && character.is_some() => {
                self.overlay.tell("Paused. F6 goes on.")
            }
            None => self.keyboard.press(&mut self.session, key, character, is_repeat),
        }
    }

    /// A fiftieth of a second. `has_time` says whether any of it is left for hurrying.
    pub fn tick(&mut self, has_time: &dyn Fn() -> bool) {
        self.follow_file();
        self.is_hurrying = false;
        self.overlay.tick(&self.session);
        if self.keyboard.is_held(REWIND_KEY) {
            self.rewind();
        } else if !self.is_paused
            && self.overlay.page != Some(Page::Menu)
            && self.session.debugger.stopped_at.is_none()
        {
            self.rewound_ticks = 0;
            self.run(has_time);
            self.overlay.shows_panel |= self.session.debugger.stopped_at.is_some();
        }
        self.deliver_events();
        if self.recording.is_some() {
            self.record();
        }
    }

    fn follow_file(&mut self) {
        let Some(path) =
            self.watch.as_mut().and_then(|watch| watch.has_changed().then(|| watch.path.clone()))
        else {
            return;
        };
        match self
            .launcher
            .open(Some(&path))
            .and_then(|software| self.replace(software, Some(&path), false))
        {
            Ok(()) => console::say(format_args!("running {} again", path.display())),
            Err(failure) => self.show_errors(&failure),
        }
    }

    fn rewind(&mut self) {
        if self.rewound_ticks.is_multiple_of(TICKS_A_REWOUND_STATE)
            && let Some(machine) = self.history.step_back()
        {
            self.session.restore(machine);
        }
        self.rewound_ticks += 1;
    }

    fn run(&mut self, has_time: &dyn Fn() -> bool) {
        let has_line =
            self.session.waiting() == Some(Wait::Command) && self.overlay.words.has_line();
        let is_idle =
            self.session.waiting().is_some() && self.session.typist.is_idle() && !has_line;
        self.history.tick(&self.session.machine, is_idle);
        self.states.tick(&self.session, &self.outlets, is_idle);
        self.overlay.words.enter_next(&mut self.session);
        self.keyboard.move_joystick(&mut self.session);
        self.session.typist.tick();

        let is_key_held = self.keyboard.is_held(HURRY_KEY);
        let is_running = |app: &Self| app.session.debugger.stopped_at.is_none();
        while self.pace.should_hurry(&self.session, is_key_held) && is_running(self) && has_time() {
            self.is_hurrying = true;
            self.run_frame(false, |app| !app.pace.should_hurry(&app.session, is_key_held));
        }
        let frames = if self.is_hurrying { 1 } else { self.pace.frames_due() };
        for frame in (0..frames).take_while(|&frame| frame == 0 || has_time() || frame < 4) {
            if is_running(self) {
                self.run_frame(frame + 1 == frames, |app| {
                    !app.pace.should_hurry(&app.session, is_key_held)
                });
            }
        }
    }

    fn run_frame(&mut self, is_seen: bool, is_heard: impl Fn(&Self) -> bool) {
        if self.session.machine.picture().is_some() != is_seen {
            self.session.machine.follow_beam(is_seen);
        }
        let start = self.session.machine.now();
        self.session.run_frame(TStates::NEVER);
        self.session.take_text();
        let (speed, is_heard) =
            (self.pace.factor(), is_heard(self) || self.session.typist.is_behind() && is_seen);
        if let Some(sound) = self.sound.as_mut().filter(|_| is_heard && AUDIBLE.contains(&speed)) {
            sound.add_frame(
                &self.session,
                start,
                speed,
                (f32::from(self.volume) / f32::from(LOUDEST)).powi(2),
            );
        }
        if self.session.debugger.is_tracing {
            self.deliver_events();
        }
    }

    fn deliver_events(&mut self) {
        for event in self.session.take_events() {
            match &event {
                Event::Report(report) => console::show_report(&self.session, *report),
                Event::Statement(place) => console::trace(&self.session, *place),
                Event::Printout(rows) => self.overlay.paper.add(rows),
                _ => {}
            }
            self.outlets.take(&event).inspect(|message| self.overlay.tell(message));
        }
    }

    fn record(&mut self) {
        let picture = self.picture();
        let goes_on = self.recording.as_mut().is_some_and(|animation| {
            animation.add(&picture, TStates::frames(1)).is_ok()
                && animation.writer().len() < RECORDING_LIMIT
        });
        if !goes_on {
            self.stop_recording();
        }
    }

    /// A machine that has stopped in mid-frame shows all that it has drawn.
    pub(super) fn picture(&self) -> Picture {
        let beam =
            self.session.machine.picture().filter(|_| self.session.debugger.stopped_at.is_none());
        beam.cloned().unwrap_or_else(|| self.session.machine.still_picture())
    }

    /// Says whether it drew, which it does only if something has changed or `is_stale` is set.
    pub fn draw(&mut self, canvas: &mut Canvas, is_stale: bool) -> bool {
        let scene = Scene {
            session: &self.session,
            picture: self.picture(),
            speed: self.pace.speed,
            volume: self.volume,
            is_paused: self.is_paused,
            is_recording: self.recording.is_some(),
            is_rewinding: self.keyboard.is_held(REWIND_KEY),
            is_hurrying: self.is_hurrying && !self.session.typist.is_behind(),
        };
        self.overlay.draw(canvas, &scene, is_stale)
    }
}
