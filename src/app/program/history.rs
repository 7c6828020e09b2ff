//! Earlier states of the machine, for rewinding.

use crate::runner::Session;
use crate::runner::bookmarks::Journal;
use crate::spectrum::Machine;
use crate::spectrum::timing::TStates;
use std::collections::VecDeque;

/// A state is 64 KB, so these take 30 MB, and at six a second they reach back 75 s.
const STATES_KEPT: usize = 470;
const TICKS_BETWEEN_STATES: u32 = 8;
/// States go by about three times as fast as they came.
const TICKS_A_REWOUND_STATE: u32 = 3;
/// Time enough to let go of the key, once a quick load has been undone.
const TICKS_AT_A_JUMP: u32 = 50;
/// A journal may be large, so only the latest jumps keep theirs.
const JOURNALS_KEPT: usize = 3;

struct State {
    machine: Machine,
    jump: Option<Jump>,
}

/// The machine went from here to another time.
#[derive(Clone)]
pub struct Jump {
    pub journal: Option<Journal>,
}

#[derive(Default)]
pub struct History {
    states: VecDeque<State>,
    ticks: u32,
    /// Until rewinding gives the next state.
    ticks_to_wait: u32,
}

impl History {
    /// A fiftieth of a second has passed. Time in which nothing happens is not worth keeping.
    pub fn tick(&mut self, machine: &Machine, is_idle: bool) {
        self.ticks += 1;
        self.ticks_to_wait = 0;
        if self.ticks >= TICKS_BETWEEN_STATES && !is_idle || self.states.is_empty() {
            self.keep(machine);
        }
    }

    pub fn keep(&mut self, machine: &Machine) {
        self.push(machine, None);
    }

    pub fn keep_before_jump(&mut self, session: &Session) {
        self.push(
            &session.machine,
            Some(Jump { journal: session.place_keeper.journal().cloned() }),
        );
        let jumps = self.states.iter_mut().rev().filter_map(|state| state.jump.as_mut());
        jumps.skip(JOURNALS_KEPT).for_each(|jump| jump.journal = None);
    }

    pub fn has_just_jumped(&self) -> bool {
        self.states.back().is_some_and(|state| state.jump.is_some())
    }

    fn push(&mut self, machine: &Machine, jump: Option<Jump>) {
        if self.states.len() == STATES_KEPT {
            self.states.pop_front();
        }
        let state = State { machine: machine.clone(), jump };
        self.states.push_back_mut(state).machine.follow_beam(false);
        self.ticks = 0;
    }

    /// The latest first.
    pub fn before(&self, time: TStates) -> impl Iterator<Item = &Machine> {
        self.states.iter().rev().map(|state| &state.machine).filter(move |each| each.now() < time)
    }

    pub fn forget_after(&mut self, time: TStates) {
        while self.states.pop_back_if(|state| state.machine.now() > time).is_some() {}
    }

    /// For each tick of rewinding. A state that is given is forgotten, unless it is the only one.
    pub fn rewind(&mut self) -> Option<(Machine, Option<Jump>)> {
        self.ticks = 0;
        self.ticks_to_wait = self.ticks_to_wait.saturating_sub(1);
        let state = self.states.back().filter(|_| self.ticks_to_wait == 0)?;
        self.ticks_to_wait =
            if state.jump.is_some() { TICKS_AT_A_JUMP } else { TICKS_A_REWOUND_STATE };
        match self.states.len() {
            1 => Some((state.machine.clone(), state.jump.clone())),
            _ => self.states.pop_back().map(|state| (state.machine, state.jump)),
        }
    }
}
