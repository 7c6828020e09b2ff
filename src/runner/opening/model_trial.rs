//! Runs software on a spare machine, and judges how it does there.

use super::settings::{Settings, Software};
use super::start::start_on;
use crate::runner::event::Event;
use crate::runner::observers::bank_loads::BankLoads;
use crate::runner::observers::waiting::Wait;
use crate::runner::session::Session;
use crate::spectrum::keyboard::Keys;
use crate::spectrum::memory::{COLUMNS, ROWS, attribute_offset, bitmap_offset};
use crate::spectrum::rom::report;
use crate::spectrum::timing::TStates;
use crate::spectrum::{Machine, Model, SoundChip};
use std::collections::HashSet;

/// How long a program is watched once its tape has stopped. It is judged on the second half.
const SETTLING: TStates = TStates::seconds(20.0);
const HALF_SETTLED: TStates = TStates(SETTLING.0 / 2);
const LONGEST_TRIAL: TStates = TStates::seconds(1200.0);
const BETWEEN_LOOKS: TStates = TStates::seconds(0.5);
const LAST_LOOK: TStates = TStates::seconds(4.0);
/// Most menus are left by a digit, ENTER or SPACE, and most questions by Y or N. One choice may ask for
/// a row of different keys, so there are other ways to try.
pub const WAYS_IN: [&[u8]; 3] =
    [b"\n 10qaopmy\n0ns 2y3\n4 5x", b"20y\n sn1 0qaopm\ny3 4\n0z", b"s0 n3\ny0 1\n4y5 6qapm\n0c"];
const BETWEEN_KEYS: TStates = TStates::seconds(1.0);
/// Those that a 48K has no counterpart of.
const EXTRA_BANKS: [u8; 5] = [1, 3, 4, 6, 7];
/// More than the 128K's editor leaves in its bank.
const BYTES_IN_A_USED_BANK: usize = 4096;
/// As shares: of the tape, and of what is on the screen.
pub const SAME_PLACE: f64 = 0.03;
const MOST_OF_THE_TAPE: f64 = 0.75;
const NOTHING_ALIKE: f64 = 0.05;
/// A picture has areas of one colour. In data, this share of the cells or more match no neighbour.
const LONE_CELLS_IN_NOISE: f64 = 0.66;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Works,
    /// It has stopped with the report OK.
    Ends,
    WantsAnotherTape,
    /// It has left much of its tape unread, and no key leads anywhere.
    DeadEnd,
    /// It has paged, and loaded over what it loaded into another bank.
    LoadsTwice,
    /// It completes "on a 48K it".
    Fails(&'static str),
}

impl Outcome {
    pub fn is_well(self) -> bool {
        matches!(self, Self::Works | Self::Ends | Self::WantsAnotherTape)
    }
}

pub struct Trial {
    session: Session,
    real_tape: bool,
    /// Whether it has stopped as 48 BASIC does at a statement of 128 BASIC.
    has_met_nonsense: bool,
    pub furthest_block: usize,
    /// The share of the tape that lies before that block.
    pub furthest_progress: f64,
    /// When the tape last moved, when the program last read a key, and when it did that or made a sound
    /// or a picture.
    tape_moved_at: TStates,
    listened_at: TStates,
    busy_at: TStates,
    looked_at: TStates,
    /// Each place where something could be seen once the program had settled, and what it was.
    cells: HashSet<(usize, [u8; 8])>,
}

impl Trial {
    pub fn start(model: Model, software: &Software, given: &Settings) -> Option<Self> {
        let settings = Settings {
            tape: given.tape.clone(),
            real_tape: given.real_tape,
            code: given.code.clone(),
            joystick: given.joystick,
            issue_2: given.issue_2,
            ..Settings::default()
        };
        let mut session = start_on(model, software, &settings).ok()?;
        session.bank_loads = (!model.parts().has_paging).then(|| BankLoads::new(&session.machine));
        Some(Self::of(session, given.real_tape))
    }

    fn of(session: Session, real_tape: bool) -> Self {
        let start = TStates(0);
        Self {
            session,
            real_tape,
            has_met_nonsense: false,
            furthest_block: 0,
            furthest_progress: 0.0,
            tape_moved_at: start,
            listened_at: start,
            busy_at: start,
            looked_at: start,
            cells: HashSet::new(),
        }
    }

    pub fn machine(&self) -> &Machine {
        &self.session.machine
    }

    /// Whether a program on a 48K has shown any sign of being meant for a 128K.
    pub fn looks_for_128k(&self) -> bool {
        let machine = self.machine();
        machine.has_tried_128k()
            || *machine.sound_chip() != SoundChip::default()
            || self.has_met_nonsense
    }

    /// Presses keys on a copy, and gives that copy and how it does.
    pub fn with_keys(&self, keys: &[u8]) -> (Self, Outcome) {
        let mut session = Session::new(self.machine().clone(), true, self.real_tape);
        session.bank_loads.clone_from(&self.session.bank_loads);
        let mut copy = Self::of(session, self.real_tape);
        for &key in keys {
            copy.session.typist.play(&[Keys::marked(key)], true);
            let due = copy.session.elapsed() + BETWEEN_KEYS;
            // The next part of a game may take minutes to load, so only a suspect is given them.
            while copy.session.elapsed() < due
                || copy.machine().peripherals().deck.is_playing()
                    && copy.looks_for_128k()
                    && copy.session.elapsed() < LONGEST_TRIAL
            {
                if let Some(outcome) = copy.run_frame().filter(|&outcome| outcome != Outcome::Works)
                {
                    return (copy, outcome);
                }
            }
        }
        (copy, Outcome::Works)
    }

    /// Keys with which a program that looks for a 128K fails, and how it does.
    pub fn failure_with_keys(&self) -> Option<(&'static [u8], Outcome)> {
        let tries = WAYS_IN.into_iter().map(|keys| (keys, self.with_keys(keys)));
        tries
            .map_while(|(keys, (copy, outcome))| copy.looks_for_128k().then_some((keys, outcome)))
            .find(|(_, outcome)| !outcome.is_well())
    }

    /// With nobody at the keys.
    pub fn run_until(&mut self, is_enough: impl Fn(&Self) -> bool) -> Option<Outcome> {
        while !is_enough(self) {
            match self.run_frame() {
                Some(Outcome::Works | Outcome::Ends) if self.is_at_dead_end() => {
                    return Some(Outcome::DeadEnd);
                }
                None => {}
                outcome => return outcome,
            }
        }
        None
    }

    /// A loader that finds too small a machine says so, and then stands still, or resets at the next key.
    fn is_at_dead_end(&mut self) -> bool {
        let session = &mut self.session;
        if session.machine.model().parts().has_paging
            || session.machine.peripherals().deck.progress() > MOST_OF_THE_TAPE
        {
            return false;
        }
        let asks = !matches!(session.waiting(), None | Some(Wait::Command));
        if asks {
            session.typist.tap(Keys::ENTER);
        } else if session.elapsed() - self.listened_at < HALF_SETTLED {
            return false;
        }
        let (end, before) = (session.elapsed() + LAST_LOOK, session.machine.memory.clone());
        while session.elapsed() < end {
            session.run_frame(end);
        }
        if !asks {
            // An opening sequence may ignore the keys too, but it has to count its time somewhere.
            return session.machine.memory.ram() == before.ram();
        }
        session.take_events().iter().any(|event| matches!(event, Event::Crashed | Event::Restarted))
    }

    fn run_frame(&mut self) -> Option<Outcome> {
        let reads = self.session.machine.ula_reads();
        self.session.run_frame(TStates::NEVER);
        self.session.take_text();
        let (events, now) = (self.session.take_events(), self.session.elapsed());
        let machine = &self.session.machine;
        let block = machine.peripherals().deck.block_index();
        // A trial has no next side, so a side that ends in LOAD "" is loaded again and again.
        if machine.peripherals().deck.is_playing() || block > self.furthest_block {
            self.tape_moved_at = now;
            self.cells.clear();
        }
        if block > self.furthest_block {
            self.furthest_block = block;
            self.furthest_progress = machine.peripherals().deck.progress();
        }
        if machine.ula_reads() != reads {
            self.listened_at = now;
        }
        if self.listened_at == now || self.session.time_since_output() < BETWEEN_LOOKS {
            self.busy_at = now;
        }
        if now - self.tape_moved_at > HALF_SETTLED && now - self.looked_at > BETWEEN_LOOKS {
            self.looked_at = now;
            self.cells.extend(visible_cells(machine.memory.screen()));
        }
        self.has_met_nonsense |= events.iter().any(|event| matches!(event, Event::Report(report) if report.code == report::NONSENSE_IN_BASIC));
        let has_loaded_twice =
            self.session.bank_loads.as_ref().is_some_and(BankLoads::has_loaded_twice);
        let ending = events.iter().find_map(|event| match event {
            Event::Report(report) if report.is_ok() => Some(Outcome::Ends),
            Event::Report(_) => Some(Outcome::Fails("stops with a report")),
            Event::Crashed | Event::Restarted => Some(Outcome::Fails("resets")),
            _ => None,
        });
        // 128 BASIC is slower, and must not pass for well by being late to the same mistake.
        let settling =
            if machine.model().parts().has_paging { SETTLING + HALF_SETTLED } else { SETTLING };
        let is_settled = now - self.tape_moved_at > settling || now > LONGEST_TRIAL;
        let only_waits = self.session.waiting().is_some()
            && !machine.model().parts().has_paging
            && !self.looks_for_128k();
        ending
            .or(has_loaded_twice.then_some(Outcome::LoadsTwice))
            .or(self.session.failed_load().map(|_| Outcome::WantsAnotherTape))
            .or((is_settled && now - self.busy_at > HALF_SETTLED)
                .then_some(Outcome::Fails("hangs")))
            .or((is_settled || only_waits && now - self.tape_moved_at > HALF_SETTLED)
                .then_some(Outcome::Works))
    }

    /// Whether this 48K has been given all that the 128K was, and shows nothing like what that shows.
    pub fn has_lost_its_picture(&self, large: &Self) -> bool {
        let is_used = |&&bank: &&u8| {
            large.session.machine.memory.bank(bank).iter().filter(|&&byte| byte != 0).count()
                > BYTES_IN_A_USED_BANK
        };
        let is_senseless =
            self.cells.len() < COLUMNS / 4 || is_noise(self.session.machine.memory.screen());
        let alike = self.cells.intersection(&large.cells).count() as f64;
        // A program may well show another title on a 128K, so one extra bank proves little.
        large.furthest_progress < self.furthest_progress + SAME_PLACE
            && alike < large.cells.len() as f64 * NOTHING_ALIKE
            && (is_senseless || EXTRA_BANKS.iter().filter(is_used).count() > 1)
    }
}

fn is_noise(screen: &[u8]) -> bool {
    let attributes = &screen[attribute_offset(0)..];
    let is_lone = |cells: &&[u8]| cells[0] != cells[1] && cells[0] != cells[COLUMNS];
    let lone = attributes.windows(COLUMNS + 1).filter(is_lone).count();
    lone as f64 > attributes.len() as f64 * LONE_CELLS_IN_NOISE
}

fn visible_cells(screen: &[u8]) -> impl Iterator<Item = (usize, [u8; 8])> {
    (0..ROWS * COLUMNS).filter_map(|cell| {
        let (top, column) = (cell / COLUMNS * 8, cell % COLUMNS);
        let dots = std::array::from_fn(|line| screen[bitmap_offset(top + line) + column]);
        let attribute = screen[attribute_offset(top) + column];
        (dots != [0; 8] && attribute & 7 != attribute >> 3 & 7).then_some((cell, dots))
    })
}
