//! One run of a program: its machine, and all that lasts only as long as that does.

use super::answer_undo::AnswerUndo;
use super::autosave::{self, AutosaveTimer};
use super::history::History;
use crate::basic::workspace;
use crate::runner::bookmarks::{Journal, PlaceKeeper};
use crate::runner::{OpenProgram, SaveStore, Session, StartError};

pub struct Run {
    pub session: Session,
    pub history: History,
    pub answer_undo: AnswerUndo,
    pub autosave_timer: AutosaveTimer,
    /// Of the last report. It stays until a program runs.
    pub explanation: String,
    /// Whether the cheats have yet to be applied to this state of the machine.
    pub needs_cheats: bool,
    pub has_offered_128k: bool,
    /// Whether it has crashed, or stopped with a fault.
    pub has_failed: bool,
    /// The program's lines before anything was typed.
    original_lines: Vec<u8>,
}

impl Run {
    pub fn start(program: &OpenProgram, saves: Box<dyn SaveStore>) -> Result<Self, StartError> {
        let mut session = program.start(Some(saves))?;
        if let Some(listing) = program.listing().filter(|_| session.follows_rom()) {
            session.place_keeper = PlaceKeeper::new(&listing.program.lines, &session.machine);
        }
        Ok(Self {
            original_lines: program.software.program().map_or_else(
                || workspace::lines(&session.basic_memory()).into(),
                |program| program.lines,
            ),
            session,
            history: History::default(),
            answer_undo: AnswerUndo::default(),
            autosave_timer: AutosaveTimer::default(),
            explanation: String::new(),
            needs_cheats: true,
            has_offered_128k: false,
            has_failed: false,
        })
    }

    /// To be called when the machine has been put in another state.
    pub fn forget_present(&mut self) {
        (self.answer_undo, self.needs_cheats, self.has_failed) =
            (AnswerUndo::default(), true, false);
        self.explanation.clear();
    }

    /// For a state that is not an earlier one of this run. With no journal, the way there is not known.
    pub fn set_journal(&mut self, journal: Option<Journal>) {
        self.session.place_keeper = PlaceKeeper::with_journal(journal);
    }

    /// Whether it has tried the 128K's ports on a 48K, and has then failed or hung.
    pub fn has_failed_for_want_of_128k(&self) -> bool {
        let machine = &self.session.machine;
        let is_hung = machine.cpu.halted && !machine.cpu.iff1;
        machine.has_tried_128k() && (self.has_failed && !self.session.is_in_program() || is_hung)
    }

    /// Whether the person has typed a line, or part of one.
    pub fn is_edited(&self) -> bool {
        autosave::is_edited(&self.session, &self.original_lines)
    }
}
