//! The app, as a front end sees it.

use super::action::Action;
use super::audio::Feed;
use super::control::{perform, routing, tick, versions};
use super::input::event::Input;
use super::overlay::{Canvas, Overlay};
use super::program::opening::Opened;
use super::services::Services;
use super::state::{Delegate, Options, State};
use crate::formats::Kind;
use crate::runner::{
    File, Identity, Notice, OpenError, OpenProgram, Session, Settings, StartError,
};
use crate::spectrum::Machine;

pub struct App {
    state: State,
    /// The size that the person has given the window, if they have.
    size: Option<(u16, u16)>,
}

impl App {
    pub fn new(opened: Opened, options: Options, services: Services) -> Result<Self, StartError> {
        Ok(Self { state: State::new(opened, options, services)?, size: None })
    }

    pub fn set_delegate(&mut self, delegate: Delegate) {
        self.state.delegate = Some(delegate);
    }

    pub fn handle(&mut self, input: Input) {
        routing::handle(&mut self.state, input);
    }

    pub fn perform(&mut self, action: Action) {
        perform::perform(&mut self.state, action);
    }

    /// `has_time` says whether any of the tick is left for hurrying.
    pub fn tick(&mut self, has_time: &dyn Fn() -> bool) {
        tick::tick(&mut self.state, has_time);
    }

    /// Says whether it drew, which it does only if something has changed or `is_stale` is set.
    pub fn draw(&mut self, canvas: &mut Canvas, is_stale: bool) -> bool {
        tick::draw(&mut self.state, canvas, is_stale)
    }

    /// Starts a program that the front end has read, with [`Self::settings_for_next_program`].
    pub fn open(&mut self, opened: Opened) -> Result<(), StartError> {
        self.state.overlay.menu = None;
        self.state.open(opened)
    }

    /// Starts an edited version of the open program, and may play it the keys that the old one was given.
    /// Any other program is opened as by [`Self::open`].
    pub fn open_new_version(
        &mut self,
        opened: Opened,
        keeps_place: bool,
    ) -> Result<(), StartError> {
        self.state.overlay.menu = None;
        versions::open_new_version(&mut self.state, opened, keeps_place)
    }

    /// Whether old keys are still being played.
    pub fn is_catching_up(&self) -> bool {
        self.session().place_keeper.is_playing()
    }

    /// Goes on from a state that the open program had on an earlier visit.
    pub fn resume(&mut self, machine: Machine) {
        self.state.program.restore(machine);
        self.state.program.run.set_journal(None);
    }

    /// Gives the open program cheats, or a tape for its deck.
    pub fn add_file(&mut self, file: &File) -> Result<(), Notice> {
        let state = &mut self.state;
        if file.kind != Kind::Pokes {
            return perform::insert_tape(state, file);
        }
        let (remembered, _) = state.services.config.program_settings(&state.program.open.identity);
        state.program.take_cheats(file, &remembered)?;
        state.program.apply_cheats();
        Ok(())
    }

    pub fn settings_for_next_program(&self) -> Settings {
        self.state.settings_for_next_program()
    }

    /// Shows why the watched file cannot be opened, until it can.
    pub fn show_errors(&mut self, error: &OpenError) {
        tick::show_problem(&mut self.state, error.notice());
    }

    pub fn notify(&mut self, notice: &Notice) {
        self.state.notify(notice);
    }

    /// Says whether every file went where it was meant to.
    pub fn close(&mut self, shows_variables: bool) -> bool {
        let state = &mut self.state;
        state.stop_recording();
        state.end_run(true);
        if let Some(size) = self.size.take() {
            state.change_preferences(|preferences| (preferences.width, preferences.height) = size);
        }
        state.services.messages.show_results(&state.program.run.session, shows_variables);
        !state.has_misplaced_file
    }

    pub fn program(&self) -> &OpenProgram {
        &self.state.program.open
    }

    /// The first line is the title.
    pub fn instructions(&self) -> Option<Vec<String>> {
        self.state.program.instructions()
    }

    pub fn session(&self) -> &Session {
        &self.state.program.run.session
    }

    pub fn overlay(&self) -> &Overlay {
        &self.state.overlay
    }

    /// How often `tick` is to be called, in seconds.
    pub fn tick_length(&self) -> f64 {
        let timings = self.session().machine.model().timings();
        f64::from(timings.frame()) / f64::from(timings.clock_hz)
    }

    /// The machine that [`Action::TakeBack`] would go back to.
    pub fn last_question(&self) -> Option<&Machine> {
        self.state.program.run.answer_undo.offer().map(|(machine, _)| machine)
    }

    pub fn is_paused(&self) -> bool {
        self.state.is_paused
    }

    /// Whether the arrows and Tab are a joystick just now.
    pub fn arrows_steer(&self) -> bool {
        routing::arrows_steer(&self.state)
    }

    pub fn has_quit(&self) -> bool {
        self.state.has_quit
    }

    pub fn wants_full_screen(&self) -> bool {
        self.state.is_full_screen
    }

    /// The person has given the window this size.
    pub fn note_size(&mut self, width: u16, height: u16) {
        self.size = Some((width, height));
    }

    pub fn title(&self) -> String {
        let (name, bare) = (&self.program().identity.name, Identity::default().name);
        if *name == bare { bare } else { format!("{name} - {bare}") }
    }

    pub fn connect_sound(&mut self, feed: Option<Feed>) {
        self.state.sound = feed;
    }
}
