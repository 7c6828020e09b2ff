//! What lasts as long as the window, and how one program or run takes the place of another.

use super::action::Action;
use super::audio::Feed;
use super::input::controls::{Controls, Pushes};
use super::input::keyboard::Keyboard;
use super::overlay::Overlay;
use super::pace::{Pace, Speed};
use super::preferences::{LOUDEST, Preferences, ProgramSettings};
use super::program::autosave;
use super::program::current::CurrentProgram;
use super::program::opening::Opened;
use super::program::run::Run;
use super::program::watch::Watch;
use super::services::{CodeFile, OutputKind, Services};
use crate::formats::gif::Animation;
use crate::runner::{Event, Notice, OpenProgram, Settings, Software, StartError};
use crate::spectrum::Machine;
use crate::spectrum::picture::Picture;

const KEYS: &str = "F1 is help.  F2 is the menu.  F3 lets you type BASIC in words.";
const OTHER_ROM: &str = "With this ROM, tapes play in full, SAVE is not kept, and typing in words and the debugger do not work.";

/// What is chosen for one window, and not remembered.
#[derive(Default)]
pub struct Options {
    pub speed: Option<Speed>,
    /// Each file that is opened is watched, and the first together with these files of code.
    pub watch: Option<Vec<CodeFile>>,
    pub mute: bool,
    pub full_screen: bool,
    pub has_gamepad: bool,
}

/// A front end with controls of its own is offered each action first, and says whether it has taken it.
pub type Delegate = Box<dyn Fn(&Action) -> bool>;

pub(super) struct State {
    pub program: CurrentProgram,
    pub overlay: Overlay,
    pub services: Services,
    pub preferences: Preferences,
    pub keyboard: Keyboard,
    pub controls: Controls,
    pub pace: Pace,
    pub recording: Option<Animation<Vec<u8>>>,
    pub sound: Option<Feed>,
    pub volume: u8,
    pub is_paused: bool,
    pub is_minimised: bool,
    pub is_full_screen: bool,
    pub has_quit: bool,
    pub delegate: Option<Delegate>,
    /// Whether a file has not gone where it was meant to.
    pub has_misplaced_file: bool,
    /// Until the first key, in a window that has no program.
    pub shows_welcome: bool,
    /// Options that were given with no program are for the first that is opened.
    first_settings: Option<Settings>,
    options: Options,
}

impl State {
    pub fn new(opened: Opened, options: Options, services: Services) -> Result<Self, StartError> {
        let (preferences, mistake) = services.config.preferences();
        let (remembered, other_mistake) =
            services.config.program_settings(&opened.program.identity);
        let is_bare = matches!(opened.program.software, Software::Nothing) && opened.path.is_none();
        let has_desktop = services.desktop.is_some();
        let mut state = Self {
            program: CurrentProgram::start(
                &opened,
                &remembered,
                &preferences,
                options.has_gamepad,
                &services,
            )?,
            overlay: Overlay::new(has_desktop),
            keyboard: Keyboard::default(),
            controls: Controls {
                gamepad_pushes: options.has_gamepad.then(Pushes::default),
                ..Controls::default()
            },
            pace: Pace::new(Speed::TRUE, opened.program.settings.real_tape),
            recording: None,
            sound: None,
            volume: if options.mute { 0 } else { preferences.volume.min(LOUDEST) },
            is_paused: false,
            is_minimised: false,
            is_full_screen: options.full_screen,
            has_quit: false,
            delegate: None,
            has_misplaced_file: false,
            shows_welcome: is_bare && has_desktop,
            first_settings: is_bare.then(|| opened.program.settings.clone()),
            services,
            preferences,
            options,
        };
        if has_desktop && !is_bare {
            state.overlay.status.tell(KEYS);
        }
        state.introduce(&opened);
        let other_rom = (!state.program.run.session.follows_rom()).then(|| Notice::note(OTHER_ROM));
        [mistake, other_mistake, other_rom]
            .iter()
            .flatten()
            .for_each(|notice| state.notify(notice));
        Ok(state)
    }

    /// Sets the window up for a program that is new to it.
    fn introduce(&mut self, opened: &Opened) {
        let usual = if self.program.may_hurry() { Speed::Auto } else { Speed::TRUE };
        self.pace.speed = self.options.speed.unwrap_or(usual);
        self.overlay.show_program(self.program.instructions());
        self.overlay.status.add_first_of(&opened.warnings);
        let Some((files, path)) = self.services.files.as_deref().zip(opened.path.as_ref()) else {
            return;
        };
        let code = self.options.watch.as_mut().map(std::mem::take);
        self.program.watch =
            code.map(|code| Watch::new(path.clone(), code, opened.program.settings.clone(), files));
        if let Some(path) = files.lasting_path(path) {
            self.preferences.add_recent(&path);
            // A mistake in the file has been told already.
            self.services.config.change_preferences(&|stored| stored.add_recent(&path)).ok();
            if !opened.program.sides.all().is_empty() {
                self.remember(|settings| settings.tape_file = Some(path.clone()));
            }
        }
    }

    pub fn settings_for_next_program(&self) -> Settings {
        let first =
            self.first_settings.clone().filter(|_| autosave::is_blank(&self.program.run.session));
        first.unwrap_or_else(|| self.program.open.settings.for_another_program())
    }

    /// If the new program cannot start, the old one goes on.
    pub fn open(&mut self, opened: Opened) -> Result<(), StartError> {
        let (remembered, mistake) = self.services.config.program_settings(&opened.program.identity);
        let has_gamepad = self.controls.gamepad_pushes.is_some();
        let program = CurrentProgram::start(
            &opened,
            &remembered,
            &self.preferences,
            has_gamepad,
            &self.services,
        )?;
        self.end_run(true);
        (self.program, self.first_settings) = (program, None);
        self.introduce(&opened);
        mistake.iter().for_each(|notice| self.notify(notice));
        Ok(())
    }

    /// A watched file still starts again when it is saved.
    pub fn open_and_keep_watching(&mut self, opened: Opened) -> Result<(), StartError> {
        let watch = self.program.watch.take();
        let outcome = self.open(opened);
        self.program.watch = watch;
        outcome
    }

    /// Starts another run of the program that is open, from `start`.
    pub fn restart(
        &mut self,
        start: &OpenProgram,
        is_worth_autosave: bool,
    ) -> Result<(), StartError> {
        let run = Run::start(start, self.services.outputs.saves())?;
        self.replace_run(run, is_worth_autosave);
        Ok(())
    }

    pub fn replace_run(&mut self, run: Run, is_worth_autosave: bool) {
        self.end_run(is_worth_autosave);
        self.program.run = run;
        self.program.apply_cheats();
    }

    pub fn end_run(&mut self, is_worth_autosave: bool) {
        self.program.run.session.finish();
        self.deliver_events();
        if is_worth_autosave {
            self.finish_autosave();
        }
        self.overlay.forget_run();
        (self.is_paused, self.shows_welcome) = (false, false);
    }

    fn finish_autosave(&mut self) {
        let CurrentProgram { open, run, .. } = &self.program;
        let machine = (!autosave::is_blank(&run.session)).then_some(&run.session.machine);
        if let Some(notice) = self.services.autosaves.finish(&open.identity, machine) {
            self.has_misplaced_file |= notice.is_trouble();
            self.services.messages.notify(&notice);
        }
    }

    /// Rewinding undoes this. Lines that have been typed since `machine` get an autosave as well.
    pub fn jump_to(&mut self, machine: Machine) {
        let run = &mut self.program.run;
        run.history.keep_before_jump(&run.session);
        if run.is_edited() && autosave::has_lines_that_are_not_in(&run.session, &machine) {
            self.finish_autosave();
        }
        self.program.restore(machine);
    }

    /// Changes what is remembered for the open program.
    pub fn remember(&mut self, change: impl Fn(&mut ProgramSettings)) {
        let changed =
            self.services.config.change_program_settings(&self.program.open.identity, &change);
        changed.unwrap_or_else(|notice| self.notify(&notice));
    }

    pub fn change_preferences(&mut self, change: impl Fn(&mut Preferences)) {
        change(&mut self.preferences);
        self.services
            .config
            .change_preferences(&change)
            .unwrap_or_else(|notice| self.notify(&notice));
    }

    pub fn deliver_events(&mut self) {
        let run = &mut self.program.run;
        let events = run.session.take_events();
        run.answer_undo.follow(&run.session, &events);
        run.has_failed |= events.iter().any(|event| match event {
            Event::Report(report) => report.is_fault(),
            _ => matches!(event, Event::Crashed),
        });
        for event in events {
            let Run { session, explanation, .. } = &mut self.program.run;
            match &event {
                Event::Report(report) => {
                    self.services.messages.show_report(session, *report);
                    *explanation = session.explanation.join("\n");
                    self.overlay.words.failed_line =
                        report.place.line.filter(|_| report.is_fault());
                }
                Event::Statement(line) => self.services.messages.say(line),
                Event::Instruction(line) => self.services.messages.say(line),
                Event::Printout(rows) => self.overlay.paper.add(rows),
                Event::Notice(notice) => self.notify(notice),
                Event::Replayed(end) => {
                    self.notify(&Notice::info(format!("The keys are yours: {end}.")))
                }
                Event::Crashed if !session.machine.has_tried_128k() => self.notify(&Notice::info(
                    "The program has crashed, and the Spectrum has reset. Holding F8 goes back.",
                )),
                _ => {}
            }
            if let Some((kind, bytes)) = OutputKind::of(&event) {
                self.keep(&kind, &bytes);
            }
        }
        if let Some(overflow) = self.services.outputs.take_overflow() {
            self.is_paused = true;
            self.notify(&Notice::warning(format!("{overflow}. F6 goes on.")));
        }
    }

    pub fn keep(&mut self, kind: &OutputKind, bytes: &[u8]) {
        let notice = self.services.outputs.keep(&self.program.open.identity, kind, bytes);
        self.has_misplaced_file |= notice.is_trouble();
        self.answer(&notice);
    }

    pub fn stop_recording(&mut self) {
        if let Some(Ok(bytes)) =
            self.recording.take().map(|animation| animation.finish(&self.picture()))
        {
            self.keep(&OutputKind::Animation, &bytes);
        }
    }

    /// A machine that has stopped in mid-frame shows all that it has drawn.
    pub fn picture(&self) -> Picture {
        let session = &self.program.run.session;
        let beam = session.machine.picture().filter(|_| session.debugger.standstill.is_none());
        beam.cloned().unwrap_or_else(|| session.machine.still_picture())
    }

    /// To the messages, and to the window unless that has just been given something graver.
    pub fn notify(&mut self, notice: &Notice) {
        self.services.messages.notify(notice);
        self.overlay.status.add(notice);
    }

    /// The same for the result of what the person has done, which is always shown.
    pub fn answer(&mut self, notice: &Notice) {
        self.services.messages.notify(notice);
        self.overlay.status.show(notice);
    }

    pub fn release_keys(&mut self) {
        self.keyboard.release_all(&mut self.program.run.session);
        self.controls.arrow_pushes = Pushes::default();
    }
}
