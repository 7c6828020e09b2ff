//! Every timing figure of the 48K model. T-states count from the interrupt, as Fuse counts them.

use std::ops::{Add, AddAssign, Sub};

pub const CLOCK_HZ: u32 = 3_500_000;
pub const LINE: u32 = 224;
pub const FRAME: u32 = LINE * 312;
/// How long the ULA holds INT. It is not latched.
pub const INTERRUPT_LENGTH: u32 = 32;
pub const PAPER_LINES: u32 = 192;
/// When the beam reaches the top left of the paper.
pub const PAPER_START: u32 = 64 * LINE;
pub const PAPER_LINE_LENGTH: u32 = 128;
/// The beam draws eight pixels in this time.
pub const CELL: u32 = 4;
pub const CONTENTION_START: u32 = PAPER_START - 1;
pub const FIRST_ULA_FETCH: u32 = PAPER_START + 2;
/// FLASH exchanges ink and paper after this many frames.
pub const FLASH_FRAMES: u64 = 16;

/// A power of two above the frame's length, so that a mask is the only bounds check.
const DELAY_TABLE_SIZE: usize = 0x20000;

static DELAYS: [u8; DELAY_TABLE_SIZE] = {
    const PATTERN: [u8; 8] = [6, 5, 4, 3, 2, 1, 0, 0];
    let mut table = [0; DELAY_TABLE_SIZE];
    let mut step = 0;
    while step < PAPER_LINES * PAPER_LINE_LENGTH {
        let (line, offset) = (step / PAPER_LINE_LENGTH, step % PAPER_LINE_LENGTH);
        table[(CONTENTION_START + line * LINE + offset) as usize] = PATTERN[offset as usize % 8];
        step += 1;
    }
    table
};

/// When a contended cycle that is ready at `t` may start.
#[inline(always)]
pub fn after_contention(t: u32) -> u32 {
    t + u32::from(DELAYS[t as usize % DELAY_TABLE_SIZE])
}

/// A length of Spectrum time, or a moment counted from power-on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct TStates(pub u64);

impl TStates {
    pub const NEVER: Self = Self(u64::MAX);

    pub const fn frames(count: u64) -> Self {
        Self(count * FRAME as u64)
    }

    pub const fn seconds(seconds: f64) -> Self {
        Self((seconds * CLOCK_HZ as f64 + 0.5) as u64)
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
