//! What is to be run, and how.

use super::game::Game;
use crate::basic::program::{Program, programs_on};
use crate::basic::{Listing, workspace};
use crate::listing_options::ListingOptions;
use crate::runner::debugger::Breakpoint;
use crate::spectrum::memory::{ADDRESS_SPACE, RAM_START, SCREEN_SIZE};
use crate::spectrum::rom::Rom;
use crate::spectrum::tape::Tape;
use crate::spectrum::{Machine, Model};
use crate::timex;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

#[derive(Clone, Default)]
pub enum Software {
    #[default]
    Nothing,
    Game(Game),
    Listing(Box<Listing>),
    Tape(Arc<Tape>),
    Snapshot(Box<Machine>),
    /// Each machine replays its part, and the next then takes its place.
    Recording(Vec<Machine>),
    Screen(Box<[u8; SCREEN_SIZE]>),
}

impl Software {
    /// A listing's program, or a tape's first.
    pub fn program(&self) -> Option<Program> {
        match self {
            Self::Listing(listing) => Some(listing.program.clone()),
            Self::Tape(tape) => programs_on(tape).next().map(|(_, program)| program),
            _ => None,
        }
    }

    /// Whether it has the Timex's STICK.
    pub fn reads_joystick(&self) -> bool {
        match self {
            Self::Tape(tape) => {
                programs_on(tape).any(|(_, program)| timex::reads_joystick(&program.lines))
            }
            Self::Snapshot(machine) => timex::reads_joystick(workspace::lines(&machine.memory)),
            _ => self.program().is_some_and(|program| timex::reads_joystick(&program.lines)),
        }
    }
}

/// Bytes for memory, such as an assembler's output.
#[derive(Clone)]
pub struct Code {
    address: u16,
    bytes: Vec<u8>,
}

impl Code {
    /// The error says why they cannot go there.
    pub fn new(address: u16, bytes: Vec<u8>) -> Result<Self, String> {
        let end = usize::from(address) + bytes.len();
        if bytes.is_empty() {
            Err("it is empty".into())
        } else if address < RAM_START {
            Err(format!("{address} is in the ROM, and the RAM starts at {RAM_START}"))
        } else if end > ADDRESS_SPACE {
            Err(format!("from {address}, it runs past the end of memory"))
        } else {
            Ok(Self { address, bytes })
        }
    }

    pub fn address(&self) -> u16 {
        self.address
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(super) fn addresses(&self) -> Range<usize> {
        self.address.into()..usize::from(self.address) + self.bytes.len()
    }
}

#[derive(Clone, Default)]
pub struct Settings {
    /// `None` is a 48K, unless the software needs a 128K.
    pub model: Option<Model>,
    /// For a 48K.
    pub rom: Rom,
    pub reading: ListingOptions,
    /// The system variable SEED at the start.
    pub seed: Option<u16>,
    /// With no `seed`, a source of random numbers. A fresh Spectrum would always deal the same game.
    pub random_seed: Option<fn() -> u16>,
    /// Every letter arrives as a capital.
    pub caps_lock: bool,
    /// A person is at the keys. CAPS LOCK is then turned on for a program that needs it, and they choose
    /// among its saves.
    pub is_interactive: bool,
    pub real_tape: bool,
    /// For the deck. If the software is a tape too, this one follows it.
    pub tape: Option<Arc<Tape>>,
    /// It is in memory before the software starts.
    pub code: Vec<Code>,
    /// A Kempston joystick is plugged in.
    pub joystick: bool,
    pub issue_2: bool,
    pub profile: bool,
    pub trace: bool,
    /// Instructions at these addresses are traced.
    pub traced_code: Option<RangeInclusive<u16>>,
    pub breakpoints: Vec<Breakpoint>,
}

impl Settings {
    /// Leaves out all that was meant for one program.
    pub fn for_another_program(&self) -> Self {
        Self {
            rom: self.rom.clone(),
            seed: self.seed,
            random_seed: self.random_seed,
            is_interactive: self.is_interactive,
            real_tape: self.real_tape,
            profile: self.profile,
            trace: self.trace,
            traced_code: self.traced_code.clone(),
            ..Self::default()
        }
    }
}
