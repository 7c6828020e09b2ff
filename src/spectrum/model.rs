//! The machines, and how they differ.

use super::contention::Delays;
use super::timing::Timings;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::OnceLock;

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

/// What a model is made of.
pub struct Parts {
    pub timings: Timings,
    /// Eight banks of RAM, and the port that pages them.
    pub has_paging: bool,
    /// The 128K's two ROMs, with its menu, its editor and its statements.
    pub has_128_basic: bool,
    /// A 48K may have one as an add-on.
    pub has_sound_chip: bool,
    /// An add-on has the 128K's clock, since its music was written for that.
    pub sound_chip_hz: u32,
    /// Whether the CPU shares a bus with the picture, which gives contention, the floating bus and snow.
    pub(super) has_ula: bool,
    /// Whether reading the paging port loads its latch too.
    pub(super) pages_on_read: bool,
}

const TIMINGS_128: Timings = Timings {
    clock_hz: 3_546_900,
    line: 228,
    lines: 311,
    interrupt_length: 36,
    paper_start: 14_362,
};

const PARTS_128: Parts = Parts {
    timings: TIMINGS_128,
    has_paging: true,
    has_128_basic: true,
    has_sound_chip: true,
    sound_chip_hz: TIMINGS_128.clock_hz / 2,
    has_ula: true,
    pages_on_read: true,
};

/// In the order of `Model`.
static PARTS: [Parts; 3] = [
    Parts {
        timings: Timings::OF_48K,
        has_paging: false,
        has_128_basic: false,
        has_sound_chip: false,
        pages_on_read: false,
        ..PARTS_128
    },
    PARTS_128,
    Parts {
        timings: Timings {
            lines: 320,
            interrupt_length: 36,
            paper_start: 17_988,
            ..Timings::OF_48K
        },
        sound_chip_hz: Timings::OF_48K.clock_hz / 2,
        has_ula: false,
        pages_on_read: false,
        ..PARTS_128
    },
];

impl Model {
    pub const ALL: [Self; 3] = [Self::Spectrum48, Self::Spectrum128, Self::Pentagon];

    pub const fn parts(self) -> &'static Parts {
        &PARTS[self as usize]
    }

    pub const fn timings(self) -> &'static Timings {
        &self.parts().timings
    }

    pub(super) fn delays(self) -> &'static Delays {
        static DELAYS: [OnceLock<Delays>; PARTS.len()] = [const { OnceLock::new() }; _];
        let pattern = if self.parts().has_ula { [6, 5, 4, 3, 2, 1, 0, 0] } else { [0; 8] };
        DELAYS[self as usize].get_or_init(|| Delays::of(self.timings(), pattern))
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
