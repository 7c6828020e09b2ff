//! A machine, with all that watches it and works it, run a frame at a time.

use super::bookmarks::PlaceKeeper;
use super::debugger::{Debugger, views};
use super::event::Event;
use super::notice::Notice;
use super::observers::Observers;
use super::observers::bank_loads::BankLoads;
use super::observers::caps_lock;
use super::observers::phase::Phase;
use super::observers::rom_events::{RomEvent, watches};
use super::observers::waiting::Wait;
use super::report::{Place, Report};
use super::sound::Sound;
use super::tapes::cassette::Cassette;
use super::tapes::saves::SavedFile;
use super::typing::lookahead::would_wait_here;
use super::typing::typist::{Readiness, Typist};
use crate::basic::charset::ENTER;
use crate::basic::workspace::{self, NoRoom};
use crate::basic::{Listing, editor_128k};
use crate::spectrum::keyboard::Keys;
use crate::spectrum::memory::Memory;
use crate::spectrum::rom::report;
use crate::spectrum::timing::TStates;
use crate::spectrum::{Machine, PaperRow, ReplayEnd, Stop, Watches, sysvar};
use crate::timex;
use std::borrow::Cow;

pub struct Session {
    pub machine: Machine,
    pub typist: Typist,
    pub debugger: Debugger,
    pub place_keeper: PlaceKeeper,
    /// The text that the program came from, if it did.
    pub listing: Option<Listing>,
    /// What more can be said of the last report, in a few sentences.
    pub explanation: Vec<String>,
    pub(super) cassette: Cassette,
    /// Whether CAPS LOCK is turned on for a program that needs it.
    pub(super) detects_capitals: bool,
    /// Only for a trial of the model.
    pub(super) bank_loads: Option<BankLoads>,
    observers: Observers,
    /// With another ROM there is no text, no report and no knowing when it waits.
    follows_rom: bool,
    /// When the program's clock started.
    origin: TStates,
    events: Vec<Event>,
    sound: Sound,
    /// What the last version had printed of a printout, until it is known whether this one prints it whole.
    inherited_paper: Vec<PaperRow>,
    /// The later parts of a recording, the next last.
    pub(super) parts_to_replay: Vec<Machine>,
}

impl Session {
    pub(super) fn new(machine: Machine, follows_rom: bool, real_tape: bool) -> Self {
        Self {
            origin: machine.now(),
            observers: Observers::new(&machine, String::new()),
            machine,
            typist: Typist::default(),
            debugger: Debugger::default(),
            place_keeper: PlaceKeeper::default(),
            listing: None,
            explanation: Vec::new(),
            cassette: Cassette::new(real_tape),
            detects_capitals: false,
            bank_loads: None,
            follows_rom,
            events: Vec::new(),
            sound: Sound::default(),
            inherited_paper: Vec::new(),
            parts_to_replay: Vec::new(),
        }
    }

    /// Starts the program's clock.
    pub(super) fn begin(&mut self, phase: Phase) {
        if matches!(phase, Phase::Loading) {
            self.observers.loading.begin(self.machine.now());
        }
        (self.origin, self.observers.phase) = (self.machine.now(), phase);
    }

    pub fn follows_rom(&self) -> bool {
        self.follows_rom
    }

    /// Runs to the end of the frame, or to `deadline` on the program's clock, or to a breakpoint.
    pub fn run_frame(&mut self, deadline: TStates) {
        self.run_until(self.on_machines_clock(deadline));
    }

    /// Of a time on the program's clock.
    pub(super) fn on_machines_clock(&self, time: TStates) -> TStates {
        self.origin + self.machine.model().timings().to_own(time)
    }

    /// Runs one instruction.
    pub fn step(&mut self) {
        self.run_until(self.machine.now() + TStates(1));
    }

    pub(super) fn run_until(&mut self, deadline: TStates) {
        self.sound.clear();
        while self.debugger.standstill.is_none() {
            self.debugger.set_muted(self.place_keeper.has_keys_to_play(), &self.machine);
            let with_statements = self.debugger.follows_statements();
            let watches = if self.follows_rom { watches(with_statements) } else { Watches::none() };
            let mut until = deadline;
            if self.debugger.follows_instructions() && self.machine.now() < deadline {
                if self.debugger.at_instruction(&self.machine) {
                    self.events.push(Event::Instruction(views::trace_line(&self.machine)));
                }
                if self.debugger.standstill.is_some() {
                    break;
                }
                until = self.machine.now() + TStates(1);
            }
            if let Some(profile) = &mut self.debugger.profile {
                until = until.min(profile.sample(&self.machine));
            }
            match self.machine.run(until, watches) {
                Stop::Deadline if self.machine.now() < deadline => {}
                Stop::Watch(_) => {
                    RomEvent::of(&self.machine).into_iter().for_each(|event| self.observe(event))
                }
                Stop::Replayed(end) => return self.after_replay(end),
                Stop::Deadline => break,
                Stop::FrameEnd => return self.between_frames(),
            }
        }
        if self.debugger.standstill.is_some() {
            self.keep_place(PlaceKeeper::interrupt);
        }
        self.collect_output();
    }

    /// What is done again on the way to a bookmark was delivered the first time.
    fn keep_place(&mut self, work: impl FnOnce(&mut PlaceKeeper, &mut Machine)) {
        let was_playing = self.place_keeper.is_playing();
        work(&mut self.place_keeper, &mut self.machine);
        if was_playing && !self.place_keeper.is_playing() {
            self.end_playback();
        }
    }

    /// A printout that is under way stays in the printer, so that it comes out whole.
    fn end_playback(&mut self) {
        self.observers.paper.feed(&mut self.machine);
        let takes_over = !self.inherited_paper.is_empty()
            && !self.paper().is_empty()
            && !self.place_keeper.is_short_of_place();
        if takes_over {
            self.inherited_paper.clear();
        }
        let paper = &mut self.observers.paper;
        let under_way = (takes_over || paper.is_copying()).then(|| std::mem::take(paper));
        self.finish_output();
        self.drop_output();
        self.deliver_inherited_paper();
        if let Some(paper) = under_way {
            self.observers.paper = paper;
        }
    }

    /// Takes over the unfinished printout of a session whose place this one is heading for.
    pub fn inherit_paper(&mut self, old: &mut Self) {
        self.inherited_paper = std::mem::take(&mut old.inherited_paper);
        if !old.place_keeper.is_playing() {
            let unfinished = old.observers.paper.finish(&mut old.machine);
            self.inherited_paper.extend(unfinished.into_iter().flatten());
        }
    }

    fn deliver_inherited_paper(&mut self) {
        if !self.inherited_paper.is_empty() {
            self.events.push(Event::Printout(std::mem::take(&mut self.inherited_paper)));
        }
    }

    fn drop_output(&mut self) {
        use Event::*;
        self.take_text();
        self.events.retain(|event| {
            !matches!(event, Printout(_) | Saved(_) | Statement(_) | Instruction(_))
        });
    }

    fn after_replay(&mut self, end: ReplayEnd) {
        self.between_frames();
        match self.parts_to_replay.pop().filter(|_| end == ReplayEnd::Finished) {
            Some(mut next) => {
                next.continue_clock_of(&self.machine);
                self.restore(next);
            }
            None => self.events.push(Event::Replayed(end)),
        }
    }

    /// None of this takes Spectrum time.
    fn observe(&mut self, event: RomEvent) {
        match event {
            RomEvent::Unwinding => {
                self.explanation = Report::explain_last(&self.machine.memory, self.listing.as_ref())
            }
            RomEvent::RunEnded if !self.machine.memory.paging().has_editor_rom() => {
                self.explanation =
                    Report::explain_last(&self.machine.memory, self.listing.as_ref());
                self.finish_output();
            }
            RomEvent::RunEnded | RomEvent::Resetting => self.finish_output(),
            RomEvent::Usr
                if timex::is_support_code(&self.machine.memory, self.machine.cpu.bc.get()) => {}
            RomEvent::Statement
                if self.machine.memory.word(sysvar::PPC) == 0
                    && timex::is_in(&self.machine.memory) => {}
            RomEvent::Usr => self.debugger.at_usr(&self.machine),
            RomEvent::AnswerAccepted => self.events.push(Event::Answered),
            RomEvent::Statement if self.machine.memory.flag(sysvar::RUNNING) => {
                let place = Place::in_memory(&self.machine.memory);
                self.debugger.at_statement(place, &self.machine);
                if let Some(trace) = self.debugger.trace.as_mut().filter(|_| place.line.is_some()) {
                    self.events.push(Event::Statement(trace.line(place, &self.machine.memory)));
                }
                // No observer follows statements.
                return;
            }
            _ if event.is_poll(&self.machine) => self.show_keys_to_poll(event),
            _ => {}
        }
        self.keep_place(|keeper, machine| keeper.observe(event, machine));
        if let Some(loads) = &mut self.bank_loads {
            loads.observe(event, &self.machine);
        }
        let Observers { phase, transcript, waiting, paper, activity, loading, caps_lock, .. } =
            &mut self.observers;
        self.events.extend(phase.observe(event, &self.machine));
        transcript.observe(event, &self.machine);
        waiting.observe(event, &self.machine);
        activity.observe(event, &self.machine);
        loading.observe(event, &self.machine);
        let lock = self.detects_capitals.then(|| caps_lock.observe(event, &self.machine)).flatten();
        self.typist.observe(event);
        if matches!(event, RomEvent::Saving | RomEvent::Searching) {
            self.machine.peripherals_mut().keys = self.typist.keys();
        }
        self.cassette.observe(event, &mut self.machine, &mut self.events);
        if paper.observe(event, &self.machine) {
            self.tear_paper();
        }
        if let Some(is_on) = lock {
            self.set_caps_lock(is_on);
        }
    }

    fn show_keys_to_poll(&mut self, event: RomEvent) {
        let site = self.machine.memory.word(sysvar::CH_ADD);
        let earlier = self.typist.lingering_key_sites(site).filter(|_| event == RomEvent::Inkey);
        let starts_new_wait =
            earlier.is_some_and(|earlier| would_wait_here(&self.machine, earlier));
        self.typist.on_poll(site, starts_new_wait);
        self.machine.peripherals_mut().keys = self.typist.keys();
    }

    fn collect_output(&mut self) {
        let has_printed = self.observers.paper.feed(&mut self.machine);
        self.sound.take_from(&mut self.machine);
        if has_printed || self.sound.is_heard() {
            self.observers.activity.note(self.machine.now());
        }
    }

    fn between_frames(&mut self) {
        self.collect_output();
        let (now, wait) = (self.machine.now(), self.waiting());
        let reads = self.observers.end_frame(&self.machine, wait.is_some(), self.follows_rom);
        if let Some(loads) = &mut self.bank_loads {
            loads.end_frame(&self.machine, self.observers.loading.is_under_way());
        }
        if self
            .observers
            .paper
            .is_due(now, wait.is_some() || self.is_polling() || !self.follows_rom)
        {
            self.tear_paper();
        }
        self.cassette.next_frame(&mut self.machine, reads, &mut self.events);
        if matches!(self.observers.phase, Phase::Loaded) && wait == Some(Wait::Command) {
            self.observers.phase = Phase::Running;
            let program = workspace::program(&self.basic_memory()).unwrap_or_default();
            self.enter_command(&program.start_command()).ok();
        }
        if !self.place_keeper.is_playing() {
            self.move_keys();
        } else if self.typist.keys().contains(Keys::BREAK) {
            self.typist.forget();
            self.keep_place(PlaceKeeper::interrupt);
        } else {
            self.drop_output();
        }
        self.keep_place(PlaceKeeper::end_frame);
        self.debugger.at_end_of_frame(&self.machine);
    }

    /// Brings the matrix up to date with what the typist has been given since the last frame.
    fn move_keys(&mut self) {
        self.typist.next_frame(Readiness {
            reader: self.observers.waiting.reader(self.machine.now()),
            is_waiting: self.waiting().is_some(),
            is_polling: self.is_polling(),
            is_keyboard_clear: sysvar::KSTATE
                .iter()
                .all(|&state| !self.machine.memory.byte(state).is_ascii()),
            is_after_opening_quote: self.waits_for_quoted_answer()
                && workspace::is_after_opening_quote(&self.machine.memory),
        });
        if let Some(is_on) = self.typist.take_caps_lock() {
            self.set_caps_lock(is_on);
            self.place_keeper.note_caps_lock(is_on, &self.machine);
        }
        if !self.place_keeper.is_scanning(&self.machine) {
            self.machine.peripherals_mut().keys = self.typist.keys();
        }
    }

    fn tear_paper(&mut self) {
        self.events.extend(self.observers.paper.tear(&mut self.machine).map(Event::Printout));
    }

    /// Hands over whatever is unfinished, before the machine is replaced or closed.
    pub fn finish(&mut self) {
        self.finish_output();
        self.deliver_inherited_paper();
    }

    fn finish_output(&mut self) {
        self.events.extend(self.observers.paper.finish(&mut self.machine).map(Event::Printout));
        self.cassette.finish_saving(&mut self.events);
        self.observers.transcript.end_line();
        self.debugger.at_end_of_run(&self.machine);
        if self.place_keeper.is_playing() {
            self.drop_output();
        }
    }

    /// Goes back, or on, to another state of the same software.
    pub fn restore(&mut self, machine: Machine) {
        self.finish();
        let follows_beam = self.machine.picture().is_some();
        self.machine = machine;
        self.machine.follow_beam(follows_beam);
        self.machine.peripherals_mut().keys = Keys::NONE;
        self.typist.forget();
        self.cassette.start_afresh();
        self.debugger.resume();
        self.debugger.trail.clear();
        self.debugger.look_at_values(&self.machine);
        self.place_keeper.go_back(&self.machine);
        self.observers = Observers::new(&self.machine, self.observers.transcript.take_text());
    }

    /// The program's clock, which counts as a 48K does on any model.
    pub fn elapsed(&self) -> TStates {
        self.machine.model().timings().to_standard(self.machine.now() - self.origin)
    }

    /// The memory as BASIC sees it, whatever a 128K's editor has paged in.
    pub fn basic_memory(&self) -> Cow<'_, Memory> {
        editor_128k::basic_memory(&self.machine.memory)
    }

    pub fn waiting(&self) -> Option<Wait> {
        self.observers.waiting.wait(&self.machine)
    }

    /// Whether the program is in a loop that looks for a key, as with INKEY$.
    pub fn is_polling(&self) -> bool {
        self.observers.waiting.is_polling(self.machine.now())
    }

    /// Whether INPUT waits for a string, and has put quotes round it.
    pub fn waits_for_quoted_answer(&self) -> bool {
        let memory = &self.machine.memory;
        self.waiting() == Some(Wait::Input)
            && !memory.flag(sysvar::INPUT_NUMBER)
            && !memory.flag(sysvar::INPUT_LINE)
    }

    /// Whether the tape is being read, or was a moment ago.
    pub fn is_loading(&self) -> bool {
        self.observers.loading.is_under_way() || self.machine.peripherals().deck.is_playing()
    }

    /// Through the 128K's serial port, which takes most of a minute.
    pub fn is_copying_slowly(&self) -> bool {
        self.observers.paper.is_copying_slowly(self.machine.now())
    }

    /// Whether a program is running.
    pub fn is_in_program(&self) -> bool {
        workspace::report_code(&self.basic_memory()) == report::OK
            && self.machine.memory.flag(sysvar::RUNNING)
            && self.waiting() != Some(Wait::Command)
            && Place::in_memory(&self.machine.memory).line.is_some()
    }

    /// How long it is since it printed, drew, made a sound or read the keys.
    pub fn time_since_output(&self) -> TStates {
        self.observers.activity.time_since_output(self.machine.now())
    }

    /// If LOAD waits for something that will never come, a sentence that says so.
    pub fn failed_load(&self) -> Option<String> {
        self.cassette.failed_load()
    }

    /// Of the last call of `run_frame`.
    pub fn sound(&self) -> &Sound {
        &self.sound
    }

    pub(super) fn notify(&mut self, notice: Notice) {
        self.events.push(Event::Notice(notice));
    }

    /// The printout that is still in the printer.
    pub fn paper(&self) -> &[PaperRow] {
        self.observers.paper.strip()
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub fn take_text(&mut self) -> String {
        self.observers.transcript.take_text()
    }

    /// Leaves the next answer out of the text, since a terminal has shown it already.
    pub(super) fn skip_next_answer(&mut self) {
        self.observers.transcript.skip_next_answer();
    }

    /// The saves that machine code is waiting to load one of, the newest first.
    pub fn saves_to_choose(&self) -> &[SavedFile] {
        self.cassette.saves_to_choose()
    }

    pub fn choose_save(&mut self, index: usize) {
        self.cassette.choose_save(index, &mut self.events);
    }

    pub(super) fn give_key(&mut self, code: u8) {
        workspace::give_key(&mut self.machine.memory, code);
        self.observers.waiting.stop_waiting();
    }

    pub(super) fn enter_command(&mut self, line: &[u8]) -> Result<(), NoRoom> {
        if editor_128k::is_in_use(&self.machine.memory) {
            editor_128k::enter_line(&mut self.machine, line)?;
        } else {
            workspace::set_edit_line(&mut self.machine, line)?;
            self.give_key(ENTER);
        }
        self.observers.waiting.expect_editor();
        self.observers.waiting.stop_waiting();
        Ok(())
    }

    fn set_caps_lock(&mut self, is_on: bool) {
        let is_editing = matches!(self.waiting(), Some(Wait::Command | Wait::Input));
        caps_lock::set(&mut self.machine, is_on, is_editing);
    }

    /// Puts one of the tape's sides in the deck.
    pub fn choose_side(&mut self, index: usize) {
        self.events.extend(self.cassette.choose_side(index, &mut self.machine).map(Event::Notice));
    }

    /// Presses play or stop on the deck.
    pub fn set_tape_playing(&mut self, playing: bool) {
        self.cassette.set_playing(playing, &mut self.machine);
    }
}
