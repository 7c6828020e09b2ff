//! What happens in each fiftieth of a second.

use super::action::{HURRY_KEY, REWIND_KEY};
use super::keeping;
use super::opening::open;
use super::overlay::{Canvas, Scene};
use super::preferences::LOUDEST;
use super::program::Program;
use super::state::{App, Run};
use crate::runner::Wait;
use crate::spectrum::timing::TStates;

/// Outside these speeds, sound is only noise.
const AUDIBLE: std::ops::RangeInclusive<f64> = 0.5..=4.0;
/// A recording is kept in memory, and ends by itself at this size.
const RECORDING_LIMIT: usize = 64 << 20;
/// At a multiple of true speed, so many frames are run even if they make the tick late.
const FRAMES_ALWAYS_RUN: u32 = 4;

impl App {
    /// `has_time` says whether any of the tick is left for hurrying.
    pub fn tick(&mut self, has_time: &dyn Fn() -> bool) {
        self.follow_file();
        self.pace.is_hurrying = false;
        self.overlay.tick(&self.run.session);
        self.run.session.debugger.is_open = self.overlay.shows_panel;
        if self.is_rewinding() {
            if let Some(machine) = self.run.history.rewind() {
                self.run.restore(machine);
            }
        } else if self.is_running() {
            let was_stuck = self.run.session.failed_load().is_some();
            self.prepare_frames();
            self.run_frames(has_time);
            self.overlay.shows_panel |= self.run.session.debugger.standstill.is_some();
            if let Some(reason) = self.run.session.failed_load().filter(|_| !was_stuck) {
                self.announce(&reason);
            }
            self.offer_128k();
        }
        self.deliver_events();
        self.record();
    }

    fn offer_128k(&mut self) {
        let Run { session, software, has_offered_128k, .. } = &mut self.run;
        if session.machine.has_tried_128k()
            && software.is_some()
            && !std::mem::replace(has_offered_128k, true)
        {
            self.overlay.status.tell("This program can use a 128K, which may give it music. For that: F2, Machine, Model.");
        }
    }

    /// In the debugger, the same key goes back by statements.
    pub(super) fn steps_back(&self) -> bool {
        let session = &self.run.session;
        session.debugger.standstill.is_some()
            || self.overlay.shows_panel && session.waiting() == Some(Wait::Command)
    }

    fn is_rewinding(&self) -> bool {
        self.keyboard.is_held(REWIND_KEY) && !self.steps_back()
    }

    fn is_running(&self) -> bool {
        !self.is_paused
            && !self.is_minimised
            && self.overlay.menu.is_none()
            && self.run.session.debugger.standstill.is_none()
    }

    fn follow_file(&mut self) {
        let storage = &*self.services.storage;
        let Some(watch) = self.watch.as_mut() else { return };
        if !watch.has_changed(storage) {
            return;
        }
        let again = format!("running {} again", watch.path.display());
        let code: Result<_, _> = watch.code.iter().map(|file| storage.read_code(file)).collect();
        let program = Program::File(watch.path.clone());
        let opened = code.and_then(|code| {
            self.settings.code = code;
            open(&program, &self.settings, storage, &mut *self.services.messages)
        });
        match opened.map(|opened| self.reload(opened)) {
            Ok(Ok(())) => self.services.messages.say(&again),
            Ok(Err(problem)) => self.announce(&problem),
            Err(error) => self.show_errors(&error),
        }
    }

    fn prepare_frames(&mut self) {
        let Run { session, history, copy_timer, identity, .. } = &mut self.run;
        let has_line = session.waiting() == Some(Wait::Command) && self.overlay.words.has_line();
        let is_idle = session.waiting().is_some() && session.typist.is_idle() && !has_line;
        history.tick(&session.machine, is_idle);
        if copy_timer.tick(is_idle) && !keeping::is_blank(session) {
            self.services.storage.copy_machine(identity, &session.machine);
        }
        self.overlay.words.enter_next(session);
        self.controls.steer(session, self.preferences.gamepad, &self.preferences.keys);
        session.typist.tick();
    }

    fn should_hurry(&self) -> bool {
        self.pace.should_hurry(&self.run.session, self.keyboard.is_held(HURRY_KEY))
    }

    fn run_frames(&mut self, has_time: &dyn Fn() -> bool) {
        while self.should_hurry() && self.is_running() && has_time() {
            self.pace.is_hurrying = true;
            self.run_frame(false);
        }
        let frames = if self.pace.is_hurrying { 1 } else { self.pace.frames_due() };
        for frame in 1..=frames {
            if self.is_running() && (frame <= FRAMES_ALWAYS_RUN || has_time()) {
                self.run_frame(frame == frames);
            }
        }
    }

    fn run_frame(&mut self, is_seen: bool) {
        let session = &mut self.run.session;
        if session.machine.picture().is_some() != is_seen {
            session.machine.follow_beam(is_seen);
        }
        let start = session.machine.now();
        session.run_frame(TStates::NEVER);
        self.services.messages.print(&session.take_text());
        let speed = self.pace.factor();
        // Keys that are typed in a hurry still click.
        let is_heard = !self.should_hurry() || self.run.session.typist.is_behind() && is_seen;
        if let Some(sound) = self.sound.as_mut().filter(|_| is_heard && AUDIBLE.contains(&speed)) {
            sound.add_frame(
                &self.run.session,
                start,
                speed,
                (f32::from(self.volume) / f32::from(LOUDEST)).powi(2),
            );
        }
        self.deliver_events();
    }

    fn record(&mut self) {
        let Some(mut animation) = self.recording.take() else { return };
        let goes_on = animation.add(&self.picture(), TStates::frames(1)).is_ok()
            && animation.writer().len() < RECORDING_LIMIT;
        self.recording = Some(animation);
        if !goes_on {
            self.stop_recording();
        }
    }

    /// Says whether it drew, which it does only if something has changed or `is_stale` is set.
    pub fn draw(&mut self, canvas: &mut Canvas, is_stale: bool) -> bool {
        let scene = Scene {
            session: &self.run.session,
            picture: self.picture(),
            is_paused: self.is_paused,
            is_recording: self.recording.is_some(),
            is_rewinding: self.is_rewinding(),
            is_hurrying: self.pace.is_hurrying && !self.run.session.typist.is_behind(),
            offers_retake: self.run.retake.is_offered(),
        };
        self.overlay.draw(canvas, &scene, is_stale)
    }
}
