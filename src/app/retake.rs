//! Remembers the last question, so that an answer which stops the program can be taken back.

use crate::runner::{Event, Session, Wait};
use crate::spectrum::Machine;
use crate::spectrum::timing::TStates;

/// An error that comes later than this is not put down to the answer.
const JUST_AFTER: TStates = TStates::seconds(30.0);

#[derive(Default)]
pub(super) enum Retake {
    #[default]
    Nothing,
    /// Each has the machine as it was when INPUT began to wait.
    Asking(Box<Machine>),
    Answered(Box<Machine>, TStates),
    Offered(Box<Machine>),
}

impl Retake {
    /// After each frame, with its events.
    pub fn follow(&mut self, session: &Session, events: &[Event]) {
        let now = session.machine.now();
        for event in events {
            *self = match (std::mem::take(self), event) {
                (Self::Asking(asked), Event::Answered) => Self::Answered(asked, now),
                (Self::Asking(asked), Event::Report(report)) if report.is_fault() => {
                    Self::Offered(asked)
                }
                (Self::Answered(asked, at), Event::Report(report))
                    if report.is_fault() && now - at < JUST_AFTER =>
                {
                    Self::Offered(asked)
                }
                (_, Event::Report(_) | Event::Restarted | Event::Crashed) => Self::Nothing,
                (state, _) => state,
            };
        }
        if session.waiting() == Some(Wait::Input) && !matches!(self, Self::Asking(_)) {
            *self = Self::Asking(session.machine.clone().into());
        }
    }

    pub fn is_offered(&self) -> bool {
        matches!(self, Self::Offered(_))
    }

    /// Ends the offer.
    pub fn take(&mut self) -> Option<Machine> {
        match std::mem::take(self) {
            Self::Offered(asked) => Some(*asked),
            state => {
                *self = state;
                None
            }
        }
    }
}
