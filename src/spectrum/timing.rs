//! Time, and the beam's pace. T-states count from the interrupt, as Fuse counts them.

use std::ops::{Add, AddAssign, Sub};

/// The 48K's, in which tapes and `TStates::seconds` are measured.
pub const CLOCK_HZ: u32 = Timings::OF_48K.clock_hz;
pub const PAPER_LINES: u32 = 192;
pub const PAPER_LINE_LENGTH: u32 = 128;
/// The beam draws eight pixels in this time.
pub const CELL: u32 = 4;
/// FLASH exchanges ink and paper after this many frames.
pub const FLASH_FRAMES: u64 = 16;

pub struct Timings {
    pub clock_hz: u32,
    pub line: u32,
    pub lines: u32,
    /// How long INT is held. It is not latched.
    pub interrupt_length: u32,
    /// When the beam reaches the top left of the paper.
    pub paper_start: u32,
}

impl Timings {
    pub const OF_48K: Self = Self {
        clock_hz: 3_500_000,
        line: 224,
        lines: 312,
        interrupt_length: 32,
        paper_start: 14_336,
    };

    pub const fn frame(&self) -> u32 {
        self.line * self.lines
    }

    /// The line of paper that the ULA is fetching at `t`, and how far into that it is.
    pub(super) fn fetch_at(&self, t: u32) -> Option<(usize, usize)> {
        let elapsed = t.checked_sub(self.paper_start + 2)?;
        let (line, offset) = (elapsed / self.line, elapsed % self.line);
        (line < PAPER_LINES && offset < PAPER_LINE_LENGTH)
            .then_some((line as usize, offset as usize))
    }

    /// From this model's T-states to as many of the 48K's as take the same time.
    pub fn to_standard(&self, own: TStates) -> TStates {
        own.scaled(CLOCK_HZ, self.clock_hz)
    }

    pub fn to_own(&self, standard: TStates) -> TStates {
        standard.scaled(self.clock_hz, CLOCK_HZ)
    }
}

/// A length of Spectrum time, or a moment counted from power-on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct TStates(pub u64);

impl TStates {
    pub const NEVER: Self = Self(u64::MAX);

    pub const fn frames(count: u64) -> Self {
        Self(count * Timings::OF_48K.frame() as u64)
    }

    pub const fn seconds(seconds: f64) -> Self {
        Self((seconds * CLOCK_HZ as f64 + 0.5) as u64)
    }

    /// Rounded up, so that a deadline which is scaled and scaled back has been reached.
    fn scaled(self, times: u32, over: u32) -> Self {
        if times == over || self == Self::NEVER {
            return self;
        }
        Self(
            (u128::from(self.0) * u128::from(times))
                .div_ceil(over.into())
                .try_into()
                .unwrap_or(u64::MAX),
        )
    }

    pub fn as_seconds(self) -> f64 {
        self.0 as f64 / f64::from(CLOCK_HZ)
    }
}

impl Add for TStates {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for TStates {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for TStates {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}
