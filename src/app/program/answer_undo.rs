//! Remembers the last question, so that an answer which stops the program can be taken back.

use crate::runner::{Event, Session, Wait};
use crate::spectrum::Machine;
use crate::spectrum::rom::report::STOP_IN_INPUT;
use crate::spectrum::timing::TStates;

/// An error that comes later than this is not put down to the answer.
const JUST_AFTER: TStates = TStates::seconds(30.0);

#[derive(Default)]
pub enum AnswerUndo {
    #[default]
    Nothing,
    /// Each has the machine as it was when INPUT began to wait.
    Asking(Box<Machine>),
    Answered(Box<Machine>, TStates),
    Offered(Box<Machine>, Mishap),
}

#[derive(Clone, Copy)]
pub enum Mishap {
    Answer,
    Stop,
}

impl AnswerUndo {
    /// After each frame, with its events. An offer outlasts any command, until the program goes on.
    pub fn follow(&mut self, session: &Session, events: &[Event]) {
        let now = session.machine.now();
        for event in events {
            *self = match (std::mem::take(self), event) {
                (Self::Asking(asked), Event::Answered) => Self::Answered(asked, now),
                (Self::Asking(asked), Event::Report(report)) => Self::Offered(
                    asked,
                    if report.is_fault() { Mishap::Answer } else { Mishap::Stop },
                ),
                (Self::Answered(asked, at), Event::Report(report))
                    if report.is_fault() && now - at < JUST_AFTER =>
                {
                    Self::Offered(asked, Mishap::Answer)
                }
                (Self::Answered(asked, _), Event::Report(report))
                    if report.code == STOP_IN_INPUT =>
                {
                    Self::Offered(asked, Mishap::Stop)
                }
                (offer @ Self::Offered(..), Event::Report(report))
                    if report.place.line.is_none() =>
                {
                    offer
                }
                // NEW is on the A key, so the next answer may well start with it.
                (offer @ Self::Offered(..), Event::Restarted) => offer,
                (_, Event::Report(_) | Event::Restarted | Event::Crashed) => Self::Nothing,
                (state, _) => state,
            };
        }
        if session.waiting() == Some(Wait::Input) && !matches!(self, Self::Asking(_)) {
            *self = Self::Asking(session.machine.clone().into());
        } else if self.offer().is_some() && session.is_in_program() {
            *self = Self::Nothing;
        }
    }

    /// The machine to go back to, and a sentence that offers it.
    pub fn offer(&self) -> Option<(&Machine, &'static str)> {
        let Self::Offered(asked, cause) = self else { return None };
        Some((
            asked,
            match cause {
                Mishap::Answer => "That answer has stopped the program. Backspace takes it back.",
                Mishap::Stop => "The program is stopped. Backspace goes back to its question.",
            },
        ))
    }
}
