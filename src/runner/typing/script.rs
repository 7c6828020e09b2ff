//! Plays a program with no person at the keys: lines of text answer it, and keys go down on time.

use super::keystrokes;
use super::lines::enter_line;
use super::lookahead::{Lookahead, Outlook};
use crate::basic::CapsLock;
use crate::basic::charset::ENTER;
use crate::runner::event::Event;
use crate::runner::observers::waiting::Wait;
use crate::runner::opening::program::OpenProgram;
use crate::runner::opening::settings::Software;
use crate::runner::report::Report;
use crate::runner::session::Session;
use crate::spectrum::keyboard::Keys;
use crate::spectrum::timing::TStates;
use crate::spectrum::{Joystick, ReplayEnd, sysvar};
use std::collections::VecDeque;
use std::ops::Range;

/// Time for the program to answer the last key, when it never waits again.
const LAST_KEY_TIME: TStates = TStates::frames(10);

/// For a listing that has yet to come to its LOAD.
const TIME_TO_START_LOADING: TStates = TStates::seconds(3.0);

pub enum Line {
    Text(String),
    NotYet,
    End,
}

pub trait Lines {
    /// `is_needed` means that nothing else can happen until a line comes.
    fn next_line(&mut self, is_needed: bool) -> Line;

    /// Whether a person types them, and so can be asked again.
    fn is_interactive(&self) -> bool {
        false
    }

    /// Whether a line is seen in the output as it is typed, as it is at a terminal.
    fn echoes(&self) -> bool {
        false
    }
}

impl Lines for VecDeque<String> {
    fn next_line(&mut self, _: bool) -> Line {
        self.pop_front().map_or(Line::End, Line::Text)
    }
}

/// Why a run has stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Report(Report),
    /// The machine is in its command loop, and there is nothing more to type.
    Idle,
    TimeUp,
    /// The program waits for an answer or a key, and there are no more lines.
    NoMoreInput,
    /// A line could not be typed, for this reason. The next would have gone to the wrong question.
    CannotType(String),
    /// LOAD waits for something that will never come, as this sentence says.
    CannotLoad(String),
    /// The machine has reset, though the program did not ask it to.
    Crashed,
    /// HALT with interrupts off, which only a reset ends.
    Hung,
    /// A recording has been played as far as it can be.
    Replayed(ReplayEnd),
}

/// Keys and a joystick that are held for a while.
#[derive(Clone)]
pub struct Hold {
    pub time: Range<TStates>,
    pub keys: Keys,
    pub joystick: Joystick,
}

#[derive(Default)]
pub struct Script {
    pub time_limit: Option<TStates>,
    /// The time is up once loading is over, too.
    pub stops_when_loaded: bool,
    capitals: bool,
    /// Lines are commands, and a report does not end the run.
    takes_commands: bool,
    /// In order of time.
    presses: VecDeque<(TStates, Vec<Keys>)>,
    holds: Vec<Hold>,
    /// A line that has come before the program was known to need it.
    next_line: Option<String>,
    /// What is left of a line that is being pressed key by key.
    keys: VecDeque<Keys>,
    /// An answer that INPUT has yet to accept.
    answer: Option<String>,
    lookahead: Lookahead,
    last_key_at: Option<TStates>,
}

/// What is to be done once a program has been given what it waits for.
enum Next {
    Run,
    /// The machine stands still until a line comes.
    Wait,
    Warn(String),
    End(Ending),
}

impl Script {
    pub fn new(program: &OpenProgram) -> Self {
        Self {
            capitals: program.machine_directives().caps_lock == Some(CapsLock::On),
            takes_commands: matches!(program.software, Software::Nothing | Software::Screen(_)),
            ..Self::default()
        }
    }

    pub fn takes_commands(&self) -> bool {
        self.takes_commands
    }

    pub fn press_at(&mut self, time: TStates, presses: Vec<Keys>) {
        self.presses
            .insert(self.presses.partition_point(|(earlier, _)| *earlier <= time), (time, presses));
    }

    pub fn hold(&mut self, hold: Hold) {
        self.holds.push(hold);
    }

    fn has_keys_to_come(&self) -> bool {
        !self.presses.is_empty() || !self.holds.is_empty()
    }

    fn steer(&mut self, session: &mut Session) {
        let now = session.elapsed();
        self.holds.retain(|hold| now < hold.time.end);
        let held = || self.holds.iter().filter(|hold| hold.time.start <= now);
        let before = (session.typist.steered, session.machine.peripherals().joystick);
        session.typist.steered = held().fold(Keys::NONE, |keys, hold| keys.with(hold.keys));
        if let Some(joystick) = &mut session.machine.peripherals_mut().joystick {
            joystick.0 = held().fold(0, |pushed, hold| pushed | hold.joystick.0);
        }
        // The copy that is run ahead has no key down, and the joystick as it was.
        if before != (Keys::NONE, session.machine.peripherals().joystick)
            || session.typist.steered != Keys::NONE
        {
            self.lookahead.invalidate();
        }
        self.last_key_at = Some(now);
    }

    /// Runs at most a frame. Gives its events, and the ending if the run has one.
    pub fn step(
        &mut self,
        session: &mut Session,
        lines: &mut dyn Lines,
    ) -> (Vec<Event>, Option<Ending>) {
        while let Some((_, presses)) =
            self.presses.pop_front_if(|(time, _)| *time <= session.elapsed())
        {
            session.typist.play(&presses, true);
        }
        if !self.holds.is_empty() {
            self.steer(session);
        }
        match self.serve(session, lines) {
            Next::Run => {}
            Next::Wait => return (Vec::new(), None),
            Next::Warn(warning) => return (vec![Event::Refused(warning)], None),
            Next::End(ending) => return (Vec::new(), Some(ending)),
        }
        session.typist.tick();
        session.run_frame(self.time_limit.unwrap_or(TStates::NEVER));
        if !session.typist.is_idle() {
            self.last_key_at = Some(session.elapsed());
            self.lookahead.invalidate();
        }
        let events = session.take_events();
        if events.iter().any(|event| matches!(event, Event::Answered | Event::Report(_))) {
            self.answer = None;
            self.lookahead.invalidate();
        }
        let ending = self.ending(session, &events);
        (events, ending)
    }

    fn ending(&self, session: &Session, events: &[Event]) -> Option<Ending> {
        let has_plans = self.time_limit.is_some() || self.has_keys_to_come();
        let told = events.iter().find_map(|event| match event {
            Event::Report(report) if !self.takes_commands => Some(Ending::Report(*report)),
            Event::Restarted if !self.takes_commands && !has_plans => Some(Ending::Idle),
            Event::Crashed => Some(Ending::Crashed),
            Event::Replayed(end) => Some(Ending::Replayed(*end)),
            _ => None,
        });
        let is_loaded = !session.is_loading() && session.elapsed() >= TIME_TO_START_LOADING;
        let is_time_up = self.time_limit.is_some_and(|limit| session.elapsed() >= limit)
            || self.stops_when_loaded && is_loaded;
        // A key that is still to come may be BREAK.
        let is_final = is_time_up || !self.has_keys_to_come() && session.typist.is_idle();
        let cpu = &session.machine.cpu;
        told.or(session.failed_load().filter(|_| is_final).map(Ending::CannotLoad))
            .or(is_time_up.then_some(Ending::TimeUp))
            .or((cpu.halted
                && !cpu.iff1
                && !session.machine.is_replaying()
                && self.time_limit.is_none())
            .then_some(Ending::Hung))
    }

    fn serve(&mut self, session: &mut Session, lines: &mut dyn Lines) -> Next {
        let wait = session.waiting();
        if !session.typist.is_idle() || wait.is_none() && !session.is_polling() {
            return Next::Run;
        }
        match wait {
            Some(Wait::Prompt) => {
                session.give_key(ENTER);
                return Next::Run;
            }
            None | Some(Wait::Key) if let Some(keys) = self.keys.pop_front() => {
                session.typist.play(&[keys], false);
                return Next::Run;
            }
            Some(Wait::Input) if let Some(answer) = self.answer.take() => {
                return refused(
                    format!("INPUT wants a number, and does not take `{answer}`"),
                    lines,
                );
            }
            Some(Wait::Command) => self.takes_commands = true,
            _ => {}
        }
        // With a time limit, a polling loop or the command loop may as well run on.
        let is_endless = self.time_limit.is_none() || matches!(wait, Some(Wait::Input | Wait::Key));
        let is_stuck = !self.has_keys_to_come()
            && !self.stops_when_loaded
            && is_endless
            && (wait.is_some() || self.outlook(session) == Outlook::Stuck);
        let has_answered_last_key =
            self.last_key_at.is_none_or(|time| session.elapsed() - time >= LAST_KEY_TIME);
        match self.next_line.take().map_or_else(|| lines.next_line(is_stuck), Line::Text) {
            Line::Text(text) if wait.is_none() && self.outlook(session) == Outlook::Arrives => {
                self.next_line = Some(text);
                Next::Run
            }
            Line::Text(text) => self.give(session, &text, lines),
            // An estimate is not enough to stop the machine on.
            Line::NotYet | Line::End if self.lookahead.drop_estimate() => {
                self.serve(session, lines)
            }
            Line::NotYet if is_stuck => Next::Wait,
            Line::End if is_stuck && has_answered_last_key => {
                Next::End(if wait == Some(Wait::Command) {
                    Ending::Idle
                } else {
                    Ending::NoMoreInput
                })
            }
            Line::NotYet | Line::End => Next::Run,
        }
    }

    fn outlook(&mut self, session: &Session) -> Outlook {
        let deadline =
            self.time_limit.map_or(TStates::NEVER, |limit| session.on_machines_clock(limit));
        self.lookahead.outlook(&session.machine, deadline)
    }

    fn give(&mut self, session: &mut Session, text: &str, lines: &dyn Lines) -> Next {
        let wait = session.waiting();
        self.keys.clear();
        if !matches!(wait, Some(Wait::Command | Wait::Input)) {
            return match keystrokes::for_text(if text.is_empty() { "\n" } else { text }) {
                Ok(presses) => {
                    self.keys = presses.into();
                    Next::Run
                }
                Err(reason) => refused(format!("cannot type `{text}`: {reason}"), lines),
            };
        }
        let is_answer = wait == Some(Wait::Input);
        let is_locked =
            self.capitals || is_answer && session.machine.memory.flag(sysvar::CAPS_LOCK);
        let typed = if is_locked { text.to_ascii_uppercase() } else { text.into() };
        match enter_line(session, &typed)
            .map_err(|reason| format!("cannot type `{text}`: {reason}"))
        {
            Ok(()) if is_answer => {
                if lines.echoes() {
                    session.skip_next_answer();
                }
                self.answer = Some(typed);
                Next::Run
            }
            Ok(()) => Next::Run,
            Err(message) if is_answer => refused(message, lines),
            Err(message) => Next::Warn(message),
        }
    }
}

/// Only a person can be asked again: a file's next line is meant for the next question.
fn refused(message: String, lines: &dyn Lines) -> Next {
    if lines.is_interactive() {
        Next::Warn(message)
    } else {
        Next::End(Ending::CannotType(message))
    }
}
