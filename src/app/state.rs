//! The app's state, and how one machine takes the place of another.

use super::audio::Feed;
use super::card::instructions_in;
use super::controls::{Controls, Pushes, Stick};
use super::history::History;
use super::keeping::{self, CopyTimer};
use super::keyboard::Keyboard;
use super::opening::{Opened, in_full};
use super::overlay::Overlay;
use super::pace::Pace;
use super::pokes::Switch;
use super::preferences::{LOUDEST, Preferences};
use super::program::{CodeFile, Identity, Program};
use super::retake::Retake;
use super::services::{Product, Services, Slot, Storage};
use super::speed::Speed;
use super::watch::Watch;
use crate::basic::workspace;
use crate::formats::gif::Animation;
use crate::formats::pok;
use crate::runner::{Event, OpenError, Session, Settings, Software, StartError};
use crate::spectrum::picture::Picture;
use crate::spectrum::{Machine, Model};
use std::path::Path;

const WELCOME: &str = "To play Battleships, press F2 and Enter. For Salvo, press F2, S and Enter.\nF1 is help. F2 is the menu. F3 lets you type BASIC in words.";
const KEYS: &str = "F1 is help.  F2 is the menu.  F3 lets you type BASIC in words.";

/// What is chosen for one window, and not remembered.
#[derive(Default)]
pub struct Options {
    pub program: Option<Program>,
    /// The files that the settings' code came from.
    pub code: Vec<CodeFile>,
    pub speed: Option<Speed>,
    pub watch: bool,
    pub mute: bool,
    pub full_screen: bool,
    pub has_gamepad: bool,
    /// The front end shows the instructions and the paper itself.
    pub is_in_page: bool,
}

/// A machine, and all that lasts only as long as it does.
pub(super) struct Run {
    pub session: Session,
    pub identity: Identity,
    /// What it started with, if that could start on another model too.
    pub software: Option<Software>,
    pub has_offered_128k: bool,
    pub history: History,
    pub retake: Retake,
    pub copy_timer: CopyTimer,
    pub cheats: Vec<Switch>,
    /// The program's lines before anything was typed.
    pub original_lines: Vec<u8>,
}

pub struct App {
    pub overlay: Overlay,
    pub(super) run: Run,
    pub(super) settings: Settings,
    pub(super) services: Services,
    pub(super) preferences: Preferences,
    pub(super) keyboard: Keyboard,
    pub(super) controls: Controls,
    pub(super) pace: Pace,
    pub(super) watch: Option<Watch>,
    pub(super) recording: Option<Animation<Vec<u8>>>,
    pub(super) sound: Option<Feed>,
    /// A listing that waits to be added or to replace.
    pub(super) pasted: String,
    pub(super) slot: Slot,
    pub(super) volume: u8,
    pub(super) is_paused: bool,
    pub(super) is_minimised: bool,
    pub(super) is_full_screen: bool,
    pub(super) has_quit: bool,
    chosen_speed: Option<Speed>,
    /// As they were last read or written. `None` if their file has a mistake, and is left alone.
    stored_preferences: Option<Preferences>,
}

impl Run {
    fn start(
        software: Software,
        identity: Identity,
        settings: &Settings,
        storage: &dyn Storage,
    ) -> Result<Self, StartError> {
        let program = software.program();
        let portable = (!matches!(software, Software::Snapshot(_) | Software::Recording(_)))
            .then(|| software.clone());
        let mut session = Session::start(software, settings)?;
        session.set_save_finder(storage.save_finder(&identity));
        if session.listing.as_ref().is_some_and(|listing| listing.is_in_capitals) {
            session.set_caps_lock(true);
        }
        Ok(Self {
            original_lines: program.map_or_else(
                || workspace::lines(&session.basic_memory()).into(),
                |program| program.lines,
            ),
            session,
            identity,
            software: portable,
            has_offered_128k: false,
            history: History::default(),
            retake: Retake::default(),
            copy_timer: CopyTimer::default(),
            cheats: Vec::new(),
        })
    }

    /// Goes back, or on, to another state of this machine.
    pub fn restore(&mut self, machine: Machine) {
        self.session.restore(machine);
        self.retake = Retake::default();
    }

    fn instructions(&self) -> Option<Vec<String>> {
        let listing = self.session.listing.as_ref().map(|listing| listing.source.text());
        instructions_in(self.identity.game.map(|game| game.instructions()).or(listing)?)
    }
}

impl App {
    pub fn new(
        settings: Settings,
        options: &Options,
        opened: Opened,
        services: Services,
    ) -> Result<Self, StartError> {
        let stored = services.storage.preferences();
        let preferences = stored.clone().unwrap_or_default();
        let arrows = if settings.joystick { Stick::Kempston } else { preferences.arrows };
        let is_bare = matches!(opened.software, Software::Nothing) && options.program.is_none();
        let mut app = Self {
            run: Run::start(opened.software, opened.identity, &settings, &*services.storage)?,
            overlay: Overlay::new(options.is_in_page),
            keyboard: Keyboard::default(),
            controls: Controls {
                arrows,
                arrow_pushes: Pushes::default(),
                gamepad_pushes: options.has_gamepad.then(Pushes::default),
            },
            pace: Pace::new(Speed::TRUE, settings.real_tape),
            watch: None,
            recording: None,
            sound: None,
            pasted: String::new(),
            slot: Slot::FIRST,
            volume: if options.mute { 0 } else { preferences.volume.min(LOUDEST) },
            is_paused: false,
            is_minimised: false,
            is_full_screen: options.full_screen,
            has_quit: false,
            chosen_speed: options.speed,
            stored_preferences: stored.as_ref().ok().cloned(),
            settings: Settings { joystick: false, ..settings },
            services,
            preferences,
        };
        match (options.is_in_page, is_bare) {
            (true, _) => {}
            (_, true) => app.overlay.status.hint = WELCOME,
            _ => app.overlay.status.tell(KEYS),
        }
        app.introduce();
        if let Some(Program::File(path)) = &options.program {
            app.note_file(path, options.watch.then(|| options.code.clone()));
        }
        app.show_warnings(&opened.warnings);
        if let Err(problem) = stored {
            app.announce(&problem);
        }
        if !app.run.session.follows_rom() {
            app.announce("With this ROM, tapes play in full, SAVE is not kept, and typing in words and the debugger do not work.");
        }
        Ok(app)
    }

    /// Sets the window up for a program that is new to it.
    fn introduce(&mut self) {
        // A converted program has no true speed to keep to.
        let listing = self.run.session.listing.as_ref();
        let may_hurry = self.run.identity.game.is_some()
            || listing.is_some_and(|listing| listing.dialect.is_converted());
        self.pace.speed =
            self.chosen_speed.unwrap_or(if may_hurry { Speed::Auto } else { Speed::TRUE });
        self.overlay.card.set(self.run.instructions());
        self.overlay.card.is_shown = true;
        // A snapshot says whether it was played with a joystick.
        if self.run.session.machine.peripherals().joystick.is_some()
            && self.controls.gamepad_pushes.is_none()
        {
            self.controls.arrows = Stick::Kempston;
        }
    }

    /// The program that has just started came from this file. It is watched if any list of code files is given.
    pub(super) fn note_file(&mut self, path: &Path, watched_with: Option<Vec<CodeFile>>) {
        let storage = &*self.services.storage;
        self.watch = watched_with.map(|code| Watch::new(path.into(), code, storage));
        let cheats = storage
            .read(&path.with_extension("pok"))
            .ok()
            .and_then(|file| pok::read(&file.bytes).ok());
        self.run.cheats = cheats.into_iter().flatten().map(Switch::from).collect();
        if let Some(path) = storage.lasting_path(path) {
            self.preferences.add_recent(path);
            self.remember();
        }
    }

    /// Starts another program. The old machine is put away first.
    pub(super) fn replace(&mut self, opened: Opened) -> Result<(), String> {
        let has_own_model =
            matches!(opened.software, Software::Snapshot(_) | Software::Recording(_));
        self.replace_on(self.settings.model.filter(|_| !has_own_model), opened)
    }

    pub(super) fn replace_on(
        &mut self,
        model: Option<Model>,
        opened: Opened,
    ) -> Result<(), String> {
        let run = self.started(model, opened)?;
        self.put_away();
        self.run = run;
        self.introduce();
        Ok(())
    }

    /// Starts a new version of the same program. The old one is kept only if lines were typed into it.
    pub(super) fn reload(&mut self, opened: Opened) -> Result<(), String> {
        let run = self.started(self.settings.model, opened)?;
        if keeping::is_edited(&self.run.session, &self.run.original_lines) {
            self.put_away();
            self.overlay.status.tell("What you typed here is kept: the menu can go back to it.");
        }
        self.run = run;
        self.overlay.card.set(self.run.instructions());
        Ok(())
    }

    fn started(&mut self, model: Option<Model>, opened: Opened) -> Result<Run, String> {
        let settings = Settings { model, ..self.settings.clone() };
        let run = Run::start(opened.software, opened.identity, &settings, &*self.services.storage);
        let run = run.map_err(|error| error.to_string())?;
        self.run.session.finish();
        self.deliver_events();
        self.is_paused = false;
        self.overlay.status.hint = "";
        self.overlay.status.explanation.clear();
        self.overlay.status.errors.clear();
        self.show_warnings(&opened.warnings);
        Ok(run)
    }

    fn put_away(&mut self) {
        let Run { session, identity, .. } = &self.run;
        let machine = (!keeping::is_blank(session)).then_some(&session.machine);
        if let Some(message) = self.services.storage.put_away(identity, machine) {
            self.services.messages.say(&message);
        }
    }

    /// Says whether every file went where it was meant to.
    pub fn close(&mut self, shows_variables: bool) -> bool {
        self.run.session.finish();
        self.deliver_events();
        self.stop_recording();
        self.put_away();
        self.remember();
        self.services.messages.show_results(&self.run.session, shows_variables);
        !self.services.storage.has_failed()
    }

    pub(super) fn remember(&mut self) {
        if self.stored_preferences.as_ref().is_some_and(|stored| *stored != self.preferences) {
            let written = self.services.storage.remember(&self.preferences);
            self.stored_preferences = written.is_ok().then(|| self.preferences.clone());
            if let Err(problem) = written {
                self.announce(&problem);
            }
        }
    }

    pub(super) fn deliver_events(&mut self) {
        let events = self.run.session.take_events();
        self.run.retake.follow(&self.run.session, &events);
        for event in events {
            match &event {
                Event::Report(report) => {
                    self.services.messages.show_report(&self.run.session, *report);
                    self.overlay.status.explanation = self.run.session.explanation.join("\n");
                    self.overlay.words.failed_line =
                        report.place.line.filter(|_| report.is_fault());
                }
                Event::Statement(place) => {
                    self.services.messages.show_statement(&self.run.session, *place)
                }
                Event::Instruction(line) => self.services.messages.say(line),
                Event::Printout(rows) => self.overlay.paper.add(rows),
                Event::Notice(line) => self.announce(line),
                Event::Replayed(end) => self.announce(&format!("The keys are yours: {end}.")),
                Event::Crashed => self.announce(
                    "The program has crashed, and the Spectrum has reset. Holding F8 goes back.",
                ),
                _ => {}
            }
            if let Some((product, bytes)) = Product::of(&event) {
                self.keep(&product, &bytes);
            }
        }
        if let Some(overflow) = self.services.storage.take_overflow() {
            self.is_paused = true;
            self.announce(&format!("Paused: {overflow}. F6 goes on."));
        }
    }

    pub(super) fn keep(&mut self, product: &Product, bytes: &[u8]) {
        let kept = self.services.storage.keep(&self.run.identity, product, bytes);
        self.services.messages.say(&kept.message);
        let folder = kept.folder.map(|folder| format!(", in {}", folder.display()));
        self.overlay.status.tell(&(kept.message + &folder.unwrap_or_default()));
    }

    pub(super) fn stop_recording(&mut self) {
        if let Some(Ok(bytes)) =
            self.recording.take().map(|animation| animation.finish(&self.picture()))
        {
            self.keep(&Product::Animation, &bytes);
        }
    }

    /// A machine that has stopped in mid-frame shows all that it has drawn.
    pub(super) fn picture(&self) -> Picture {
        let session = &self.run.session;
        let beam = session.machine.picture().filter(|_| session.debugger.standstill.is_none());
        beam.cloned().unwrap_or_else(|| session.machine.still_picture())
    }

    /// In the window, and to the messages.
    pub fn announce(&mut self, message: &str) {
        self.services.messages.say(message);
        self.overlay.status.add(message);
    }

    /// They stay until the file is good again.
    pub fn show_errors(&mut self, error: &OpenError) {
        self.services.messages.say(&format!("error: {error}"));
        self.overlay.status.errors = in_full(error);
    }

    fn show_warnings(&mut self, warnings: &[String]) {
        const SHOWN: usize = 3;
        if !warnings.is_empty() {
            let more =
                (warnings.len() > SHOWN).then(|| format!("and {} more", warnings.len() - SHOWN));
            let lines: Vec<String> = warnings.iter().take(SHOWN).cloned().chain(more).collect();
            self.overlay.status.tell(&lines.join("\n"));
        }
    }

    /// For the next program that is opened.
    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.settings
    }

    /// The first line is the title.
    pub fn instructions(&self) -> Option<Vec<String>> {
        self.run.instructions()
    }

    pub fn session(&self) -> &Session {
        &self.run.session
    }

    /// How often `tick` is to be called, in seconds.
    pub fn tick_length(&self) -> f64 {
        let timings = self.run.session.machine.model().timings();
        f64::from(timings.frame()) / f64::from(timings.clock_hz)
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub fn wants_full_screen(&self) -> bool {
        self.is_full_screen
    }

    /// The person has given the window this size.
    pub fn remember_size(&mut self, width: u16, height: u16) {
        (self.preferences.width, self.preferences.height) = (width, height);
    }

    pub fn title(&self) -> String {
        let (name, bare) = (&self.run.identity.name, Identity::default().name);
        if *name == bare { bare } else { format!("{name} - {bare}") }
    }

    pub fn connect_sound(&mut self, feed: Option<Feed>) {
        self.sound = feed;
    }
}
