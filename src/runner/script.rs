//! Plays a program with no person at the keys: lines of text answer it, and keys go down on time.

use super::attention::Wait;
use super::keystrokes;
use super::report::Report;
use super::session::{Event, Session};
use crate::basic::charset::ENTER;
use crate::basic::workspace;
use crate::formats::header::Header;
use crate::spectrum::keyboard::Keys;
use crate::spectrum::sysvar;
use crate::spectrum::timing::TStates;
use std::collections::VecDeque;

/// An INKEY$ loop that changes nothing for this long is only waiting.
const SETTLED: TStates = TStates::seconds(1.0);
/// And after this long, it is not waiting for the clock either.
const HOPELESS: TStates = TStates::seconds(300.0);
/// Time for the program to answer the last key, when it never waits again.
const LAST_KEY_TIME: TStates = TStates::frames(10);

pub enum Line {
    Text(String),
    NotYet,
    End,
}

pub trait Lines {
    /// `is_needed` means that nothing else can happen until a line comes.
    fn next_line(&mut self, is_needed: bool) -> Line;

    /// Whether a line is seen in the output as it is typed, as it is at a terminal.
    fn echoes(&self) -> bool {
        false
    }
}

impl Lines for std::str::Lines<'_> {
    fn next_line(&mut self, _: bool) -> Line {
        self.next().map_or(Line::End, |line| Line::Text(line.into()))
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Ending {
    Report(Report),
    /// The machine is in its command loop, and there is nothing more to type.
    Idle,
    TimeUp,
    NoMoreInput,
    NotFound(Header),
    TapeEnded,
    /// HALT with interrupts off, which only a reset ends.
    Hung,
}

#[derive(Default)]
pub struct Script {
    pub time_limit: Option<TStates>,
    pub capitals: bool,
    /// Lines are commands, and a report does not end the run.
    pub takes_commands: bool,
    /// Lines that could not be typed, and answers that the ROM would not take.
    pub complaints: Vec<String>,
    /// In order of time.
    presses: VecDeque<(TStates, Vec<Keys>)>,
    keys: VecDeque<Keys>,
    last_answer: Option<String>,
    typist_idle_since: TStates,
    /// The variables and screen of a polling program, since when, and when they were last compared.
    still: (Vec<u8>, TStates, TStates),
    ending: Option<Ending>,
}

impl Script {
    pub fn press_at(&mut self, time: TStates, presses: Vec<Keys>) {
        self.presses
            .insert(self.presses.partition_point(|(earlier, _)| *earlier <= time), (time, presses));
    }

    /// Runs at most a frame, and gives its events. The machine stands still while a line is awaited.
    pub fn step(&mut self, session: &mut Session, lines: &mut dyn Lines) -> Vec<Event> {
        while let Some((_, presses)) =
            self.presses.pop_front_if(|(time, _)| *time <= session.elapsed())
        {
            session.typist.play(&presses, true);
        }
        if !self.serve(session, lines) {
            return Vec::new();
        }
        session.typist.tick();
        session.run_frame(self.time_limit.unwrap_or(TStates::NEVER));
        if !session.typist.is_idle() {
            self.typist_idle_since = session.elapsed();
        }
        let events = session.take_events();
        let has_plans = self.time_limit.is_some() || !self.presses.is_empty();
        let cpu = &session.machine.cpu;
        let mut endings = events.iter().filter_map(|event| match event {
            Event::Report(report) if !self.takes_commands => Some(Ending::Report(*report)),
            Event::Restarted if !self.takes_commands && !has_plans => Some(Ending::Idle),
            Event::NotFound(header) if !has_plans => Some(Ending::NotFound(header.clone())),
            _ => None,
        });
        self.ending = endings.next().or(match () {
            _ if self.time_limit.is_some_and(|limit| session.elapsed() >= limit) => {
                Some(Ending::TimeUp)
            }
            _ if cpu.halted && !cpu.iff1 && self.time_limit.is_none() => Some(Ending::Hung),
            _ => (session.is_loading_in_vain() && !has_plans).then_some(Ending::TapeEnded),
        });
        events
    }

    pub fn take_ending(&mut self) -> Option<Ending> {
        self.ending.take()
    }

    /// Gives the program what it waits for. Says whether the machine can run on.
    fn serve(&mut self, session: &mut Session, lines: &mut dyn Lines) -> bool {
        let wait = session.waiting();
        if wait == Some(Wait::Prompt) && session.typist.is_idle() {
            session.give_key(ENTER);
        }
        let wants_key = wait == Some(Wait::Key) || wait.is_none() && session.is_polling();
        if !session.typist.is_idle()
            || !(wants_key || matches!(wait, Some(Wait::Command | Wait::Input)))
        {
            return true;
        }
        if wants_key && let Some(keys) = self.keys.pop_front() {
            session.typist.play(&[keys], false);
            return true;
        }
        if let Some(answer) = self
            .last_answer
            .take()
            .filter(|_| wait == Some(Wait::Input) && !session.transcript.has_taken_answer)
        {
            self.complaints
                .push(format!("INPUT wants a number, and does not take `{answer}`; it asks again"));
        }
        self.takes_commands |= wait == Some(Wait::Command);
        let stillness = if wait.is_none() { self.time_still(session) } else { TStates::NEVER };
        let is_endless = self.time_limit.is_none() || matches!(wait, Some(Wait::Input | Wait::Key));
        let is_stuck = |after: TStates| self.presses.is_empty() && is_endless && stillness >= after;
        match lines.next_line(is_stuck(SETTLED)) {
            Line::Text(text) => self.give(session, &text, wants_key, lines.echoes()),
            Line::NotYet => return !is_stuck(SETTLED),
            Line::End
                if is_stuck(HOPELESS)
                    && (session.elapsed() - self.typist_idle_since >= LAST_KEY_TIME
                        || self.typist_idle_since == TStates(0)) =>
            {
                self.ending = Some(if wait == Some(Wait::Command) {
                    Ending::Idle
                } else {
                    Ending::NoMoreInput
                });
                return false;
            }
            Line::End => {}
        }
        true
    }

    fn give(&mut self, session: &mut Session, text: &str, as_keys: bool, is_echoed: bool) {
        let is_locked = self.capitals || session.machine.memory.flag(sysvar::CAPS_LOCK);
        self.keys.clear();
        let outcome = if as_keys {
            let presses = keystrokes::for_text(if text.is_empty() { "\n" } else { text });
            presses.map(|presses| self.keys = presses.into()).map_err(|error| error.to_string())
        } else {
            let is_answer = session.waiting() == Some(Wait::Input);
            let text = if is_locked && (is_answer || self.capitals) {
                text.to_ascii_uppercase()
            } else {
                text.into()
            };
            let outcome = session.enter_line(&text).map_err(|refusal| refusal.to_string());
            (session.transcript.skips_next_answer, session.transcript.has_taken_answer) =
                (is_echoed && is_answer, false);
            self.last_answer = (is_answer && outcome.is_ok()).then_some(text);
            outcome
        };
        self.complaints
            .extend(outcome.err().map(|reason| format!("cannot type `{text}`: {reason}")));
    }

    fn time_still(&mut self, session: &Session) -> TStates {
        let (memory, now) = (&session.machine.memory, session.elapsed());
        let (state, since, compared) = &mut self.still;
        if now - *compared >= SETTLED {
            let current = [workspace::variables(memory), memory.screen()].concat();
            if current != *state
                || now - *compared > SETTLED + SETTLED
                || self.typist_idle_since > *since
            {
                (*state, *since) = (current, now);
            }
            *compared = now;
        }
        if self.typist_idle_since > *since { TStates(0) } else { *compared - *since }
    }
}
