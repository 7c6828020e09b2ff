//! The machines, and how they differ.

use super::timing::{Delays, Timings};
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Model {
    #[default]
    #[serde(rename = "48")]
    Spectrum48,
    /// The +2 is the same but for its ROMs' wording.
    #[serde(rename = "128")]
    Spectrum128,
    /// A 128K with other timings, and here with the 128K's ROMs and no disks.
    #[serde(rename = "pentagon")]
    Pentagon,
}

const TIMINGS_128: Timings = Timings {
    clock_hz: 3_546_900,
    line: 228,
    lines: 311,
    interrupt_length: 36,
    paper_start: 14_362,
};
const TIMINGS_PENTAGON: Timings =
    Timings { lines: 320, interrupt_length: 36, paper_start: 17_988, ..Timings::OF_48K };

pub(super) static DELAYS_48: Delays = Delays::of(&Timings::OF_48K);
static DELAYS_128: Delays = Delays::of(&TIMINGS_128);

impl Model {
    pub const ALL: [Self; 3] = [Self::Spectrum48, Self::Spectrum128, Self::Pentagon];

    pub const fn timings(self) -> &'static Timings {
        match self {
            Self::Spectrum48 => &Timings::OF_48K,
            Self::Spectrum128 => &TIMINGS_128,
            Self::Pentagon => &TIMINGS_PENTAGON,
        }
    }

    /// Whether it has eight banks of RAM, two ROMs and the sound chip.
    pub fn is_128k(self) -> bool {
        self != Self::Spectrum48
    }

    /// Whether the CPU shares a bus with the picture, which gives contention, the floating bus and snow.
    pub(super) fn has_ula(self) -> bool {
        self != Self::Pentagon
    }

    /// For cycles that are contended, of which a Pentagon has none.
    pub(super) fn delays(self) -> &'static Delays {
        if self.is_128k() { &DELAYS_128 } else { &DELAYS_48 }
    }
}

impl fmt::Display for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Spectrum48 => "48K",
            Self::Spectrum128 => "128K",
            Self::Pentagon => "Pentagon",
        })
    }
}
