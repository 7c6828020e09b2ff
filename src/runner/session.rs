//! A machine, with all that watches it and works it, run a frame at a time.

use super::attention::{Attention, Wait};
use super::cassette::{Archive, Cassette};
use super::debugger::{Debugger, Place};
use super::paper::Paper;
use super::report::Report;
use super::transcript::Transcript;
use super::typist::{Readiness, Typist};
use super::watching;
use crate::basic::Listing;
use crate::basic::charset::ENTER;
use crate::basic::keyword::Keyword;
use crate::basic::typed::{self, Refusal};
use crate::basic::workspace::{self, NoRoom};
use crate::formats::header::Header;
use crate::spectrum::keyboard::Keys;
use crate::spectrum::memory::RAM_START;
use crate::spectrum::timing::TStates;
use crate::spectrum::{Machine, PaperRow, SpeakerEdge, Stop, Watches, sysvar};

/// BEEP and the tape routines do not look at BREAK for a while.
const BREAK_HOLD: TStates = TStates::seconds(1.0);
const CURSOR_RIGHT: u8 = 9;
const CURSOR_DOWN: u8 = 10;

#[derive(Debug)]
pub enum Event {
    /// It has been printed, and the machine is back in its command loop.
    Report(Report),
    /// NEW, or a jump to the start of the ROM, has finished.
    Restarted,
    Printout(Vec<PaperRow>),
    /// The blocks of one file.
    Saved(Vec<Vec<u8>>),
    /// LOAD will wait for this for ever.
    NotFound(Header),
    /// A statement is about to run, while tracing.
    Statement(Place),
}

pub struct Session {
    pub machine: Machine,
    pub typist: Typist,
    pub debugger: Debugger,
    /// The text that the program came from, if it did.
    pub listing: Option<Listing>,
    pub(super) origin: TStates,
    pub(super) attention: Attention,
    pub(super) transcript: Transcript,
    pub(super) cassette: Cassette,
    pub(super) paper: Paper,
    pub(super) events: Vec<Event>,
    /// To be told once the machine is back in its command loop.
    pub(super) ending: Option<Event>,
    pub(super) runs_what_is_loaded: bool,
    pub(super) break_until: TStates,
    /// The last time that it printed, drew, sounded or looked at the keys.
    pub(super) last_active: TStates,
    /// How many times in a row the ROM's loader has found nothing left to hear.
    pub(super) silent_listens: u32,
    /// Without and with the watch on every statement. `None` for a ROM that is not known.
    watches: Option<[Watches; 2]>,
    no_watches: Watches,
    edges: Vec<SpeakerEdge>,
    screen: Vec<u8>,
    ula_reads: u32,
}

impl Session {
    pub(super) fn new(machine: Machine, follows_rom: bool) -> Self {
        Self {
            origin: machine.now(),
            last_active: machine.now(),
            screen: machine.memory.screen().into(),
            ula_reads: machine.ula_reads(),
            machine,
            typist: Typist::default(),
            debugger: Debugger::default(),
            listing: None,
            attention: Attention::default(),
            transcript: Transcript::default(),
            cassette: Cassette::default(),
            paper: Paper::default(),
            events: Vec::new(),
            ending: None,
            runs_what_is_loaded: false,
            break_until: TStates(0),
            silent_listens: 0,
            watches: follows_rom.then(|| [false, true].map(watching::watches)),
            no_watches: Watches::none(),
            edges: Vec::new(),
        }
    }

    /// With another ROM there is no text, no report and no knowing when it waits.
    pub fn follows_rom(&self) -> bool {
        self.watches.is_some()
    }

    /// Runs to the end of the frame, or to `deadline` on the program's clock, or to a breakpoint.
    pub fn run_frame(&mut self, deadline: TStates) {
        self.edges.clear();
        let deadline = self.origin + deadline;
        while self.debugger.stopped_at.is_none() {
            let watches = self
                .watches
                .as_ref()
                .map_or(&self.no_watches, |both| &both[usize::from(self.debugger.is_needed())]);
            match self.machine.run(deadline, watches) {
                Stop::Watch(address) => self.at_watch(address),
                Stop::Deadline => break,
                Stop::FrameEnd => return self.between_frames(),
            }
        }
        self.collect_output();
    }

    pub(super) fn collect_output(&mut self) {
        let now = self.machine.now();
        let rows = self.machine.take_paper();
        self.edges.extend(self.machine.take_speaker_edges());
        if !rows.is_empty() || !self.edges.is_empty() {
            self.last_active = now;
        }
        self.paper.feed(rows, now);
    }

    fn between_frames(&mut self) {
        self.collect_output();
        let now = self.machine.now();
        let reads = self.machine.ula_reads().wrapping_sub(self.ula_reads);
        self.ula_reads = self.machine.ula_reads();
        let is_in_machine_code = self.machine.cpu.pc >= RAM_START || !self.follows_rom();
        if is_in_machine_code {
            self.attention.expect_matrix(now);
        }
        let screen = self.machine.memory.screen();
        if self.screen != screen || self.waiting().is_some() || is_in_machine_code && reads > 0 {
            self.screen.copy_from_slice(screen);
            self.last_active = now;
        }
        if self
            .paper
            .is_due(now, self.waiting().is_some() || self.is_polling() || !self.follows_rom())
        {
            self.tear_paper();
        }
        self.cassette.next_frame(&mut self.machine, reads, &self.no_watches);
        if self.runs_what_is_loaded && self.waiting() == Some(Wait::Command) {
            self.runs_what_is_loaded = false;
            let has_variables = !workspace::variables(&self.machine.memory).is_empty();
            self.enter_command(&super::start::start_command(has_variables, None)).ok();
        }
        self.move_keys();
    }

    /// Brings the matrix up to date with what the typist has been given since the last frame.
    fn move_keys(&mut self) {
        let now = self.machine.now();
        let is_keyboard_clear =
            sysvar::KSTATE.iter().all(|&state| !self.machine.memory.byte(state).is_ascii());
        let (reader, is_waiting, is_polling) =
            (self.attention.reader(now), self.waiting().is_some(), self.is_polling());
        self.typist.forced = if now < self.break_until { Keys::BREAK } else { Keys::NONE };
        self.typist.next_frame(Readiness { reader, is_waiting, is_polling, is_keyboard_clear });
        self.machine.peripherals_mut().keys = self.typist.keys();
    }

    pub(super) fn tear_paper(&mut self) {
        self.paper.feed(self.machine.take_paper(), self.machine.now());
        self.events.extend(self.paper.tear().map(Event::Printout));
    }

    /// Hands over whatever is unfinished, before the machine is put away.
    pub fn finish(&mut self) {
        self.tear_paper();
        self.cassette.finish_saving(&mut self.events);
        self.transcript.end_line();
        self.debugger.at_end_of_run(self.machine.now());
    }

    /// Goes back, or on, to another state of the same software.
    pub fn restore(&mut self, machine: Machine) {
        self.finish();
        let follows_beam = self.machine.picture().is_some();
        self.machine = machine;
        self.machine.follow_beam(follows_beam);
        self.machine.peripherals_mut().keys = Keys::NONE;
        self.typist.forget();
        self.cassette.forget_position();
        (self.attention, self.paper, self.ending, self.debugger.stopped_at) = Default::default();
        (self.break_until, self.transcript.is_muted, self.runs_what_is_loaded) = Default::default();
        (self.last_active, self.ula_reads) = (self.machine.now(), self.machine.ula_reads());
    }

    /// The program's clock.
    pub fn elapsed(&self) -> TStates {
        self.machine.now() - self.origin
    }

    pub fn waiting(&self) -> Option<Wait> {
        self.attention.wait(&self.machine)
    }

    /// Whether the program is in a loop that looks for a key, as with INKEY$.
    pub fn is_polling(&self) -> bool {
        self.attention.is_polling(self.machine.now())
    }

    /// How long it has only computed.
    pub fn time_unseen(&self) -> TStates {
        self.machine.now() - self.last_active
    }

    /// Whether the ROM's loader listens to a tape that has ended.
    pub fn is_loading_in_vain(&self) -> bool {
        const LISTENS_IN_A_SECOND: u32 = 200;
        self.silent_listens > LISTENS_IN_A_SECOND
    }

    /// The speaker's movements in the last call of `run_frame`.
    pub fn speaker_edges(&self) -> &[SpeakerEdge] {
        &self.edges
    }

    /// The printout that is still in the printer.
    pub fn paper(&self) -> &[PaperRow] {
        &self.paper.strip
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub fn take_text(&mut self) -> String {
        std::mem::take(&mut self.transcript.text)
    }

    pub fn set_archive(&mut self, archive: Archive) {
        self.cassette.archive = Some(archive);
    }

    /// Presses play or stop on the deck.
    pub fn set_tape_playing(&mut self, playing: bool) {
        let now = self.machine.now();
        self.cassette.forget_position();
        self.cassette.is_manual = playing;
        let deck = &mut self.machine.peripherals_mut().deck;
        if playing { deck.play(now) } else { deck.stop() }
    }

    /// Hands the ROM a key code, as its interrupt routine would.
    pub(super) fn give_key(&mut self, code: u8) {
        self.machine.memory.set_byte(sysvar::LAST_K, code);
        self.machine.memory.set_flag(sysvar::NEW_KEY, true);
        self.attention.stop_waiting();
    }

    pub(super) fn enter_command(&mut self, line: &[u8]) -> Result<(), NoRoom> {
        workspace::set_edit_line(&mut self.machine, line)?;
        self.attention.expect_editor();
        self.give_key(ENTER);
        Ok(())
    }

    /// A whole line for the editor, in words: a command, or the answer to INPUT.
    pub fn enter_line(&mut self, text: &str) -> Result<(), Refusal> {
        let no_room = |error: NoRoom| Refusal(format!("the line is too long: {error}"));
        match self.waiting() {
            Some(Wait::Command) => {
                self.enter_command(&typed::command(text, &self.machine.memory)?).map_err(no_room)
            }
            Some(Wait::Input) => {
                let answer = typed::answer(text, &self.machine.memory, self.listing.as_ref())?;
                workspace::set_answer(&mut self.machine, &answer).map_err(no_room)?;
                self.give_key(ENTER);
                Ok(())
            }
            _ if self.follows_rom() => {
                Err(Refusal("the Spectrum is busy; Esc stops a program".into()))
            }
            _ => Err(Refusal("typein cannot tell when this ROM is ready for a line".into())),
        }
    }

    /// Puts a command in an empty edit line, and leaves ENTER to the person. Says whether it could.
    pub fn offer_command(&mut self, text: &str) -> bool {
        let is_ready = self.waiting() == Some(Wait::Command)
            && workspace::edit_line(&self.machine.memory).is_empty();
        let line = is_ready.then(|| typed::command(text, &self.machine.memory).ok()).flatten();
        let is_done =
            line.is_some_and(|line| workspace::set_edit_line(&mut self.machine, &line).is_ok());
        if is_done {
            // A key that moves the cursor nowhere clears any report, and has the line drawn.
            self.give_key(CURSOR_RIGHT);
        }
        is_done
    }

    /// Machine code may have put the system variables to other uses.
    pub fn set_caps_lock(&mut self, is_on: bool) {
        if self.machine.cpu.iy == sysvar::ERR_NR.0 && workspace::is_in_order(&self.machine.memory) {
            let is_editing = matches!(self.waiting(), Some(Wait::Command | Wait::Input));
            let memory = &mut self.machine.memory;
            if is_editing
                && memory.flag(sysvar::CAPS_LOCK) != is_on
                && !memory.flag(sysvar::REPORT_SHOWING)
            {
                memory.set_flag(sysvar::EDIT_LINE_CHANGED, true);
            }
            memory.set_flag(sysvar::CAPS_LOCK, is_on);
        }
    }

    /// BREAK, or at INPUT the STOP that does its work there.
    pub fn break_in(&mut self) {
        self.typist.forget();
        match self.waiting() {
            Some(Wait::Command) => {}
            Some(Wait::Input) if self.machine.memory.flag(sysvar::INPUT_LINE) => {
                self.give_key(CURSOR_DOWN)
            }
            Some(Wait::Input) => {
                workspace::set_answer(&mut self.machine, &[Keyword::Stop.code()]).ok();
                self.give_key(ENTER);
            }
            _ => {
                self.break_until = self.machine.now()
                    + if self.machine.cpu.pc < RAM_START { BREAK_HOLD } else { TStates::frames(5) }
            }
        }
    }
}
