//! The speed, and how many frames it gives in each fiftieth of a second.

use super::action::cycled;
use crate::runner::Session;
use crate::spectrum::timing::TStates;
use std::fmt;
use std::str::FromStr;

/// A game that moves something five times a second is still seen at true speed.
const SILENCE_BEFORE_HURRYING: TStates = TStates::frames(12);
const STEPS: [Speed; 7] = [
    Speed::Times(0.5),
    Speed::TRUE,
    Speed::Auto,
    Speed::Times(2.0),
    Speed::Times(4.0),
    Speed::Times(10.0),
    Speed::Max,
];

const SLOWEST: f64 = 0.01;
const FASTEST: f64 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speed {
    Times(f64),
    Max,
    /// True speed, except while the program only computes.
    Auto,
}

impl Speed {
    pub const TRUE: Self = Self::Times(1.0);
}

impl FromStr for Speed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_ascii_lowercase().as_str() {
            "max" => Ok(Self::Max),
            "auto" => Ok(Self::Auto),
            number => match number.trim_end_matches('x').parse() {
                Ok(factor @ SLOWEST..=FASTEST) => Ok(Self::Times(factor)),
                _ => Err(format!(
                    "give max, auto, or a multiple of true speed from {SLOWEST} to {FASTEST}"
                )),
            },
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Times(factor) => write!(formatter, "{factor}x"),
            Self::Max => write!(formatter, "max"),
            Self::Auto => write!(formatter, "auto"),
        }
    }
}

pub(super) struct Pace {
    pub speed: Speed,
    /// Whether the last tick ran more frames than were due.
    pub is_hurrying: bool,
    is_real_tape: bool,
    frames_owed: f64,
}

impl Pace {
    pub fn new(speed: Speed, is_real_tape: bool) -> Self {
        Self { speed, is_hurrying: false, is_real_tape, frames_owed: 0.0 }
    }

    pub fn change(&mut self, step: isize) {
        let current = if STEPS.contains(&self.speed) { self.speed } else { Speed::TRUE };
        self.speed = cycled(&STEPS, current, step);
    }

    /// The speed when not hurrying.
    pub fn factor(&self) -> f64 {
        if let Speed::Times(factor) = self.speed { factor } else { 1.0 }
    }

    pub fn frames_due(&mut self) -> u32 {
        self.frames_owed += self.factor();
        let frames = self.frames_owed.floor();
        self.frames_owed -= frames;
        frames as u32
    }

    /// Even at full speed, a machine that only waits for a key need not spin.
    pub fn should_hurry(&self, session: &Session, is_key_held: bool) -> bool {
        let is_idle = session.waiting().is_some() && session.typist.is_idle();
        session.typist.is_behind()
            || (self.speed == Speed::Max || is_key_held) && !is_idle
            || self.speed == Speed::Auto && session.time_since_output() >= SILENCE_BEFORE_HURRYING
            || session.machine.peripherals().deck.is_playing() && !self.is_real_tape
            || session.is_copying_slowly()
    }
}
