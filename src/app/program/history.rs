//! Earlier states of the machine, for rewinding.

use crate::spectrum::Machine;
use crate::spectrum::timing::TStates;
use std::collections::VecDeque;

/// A state is 64 KB, so these take 30 MB, and at six a second they reach back 75 s.
const STATES_KEPT: usize = 470;
const TICKS_BETWEEN_STATES: u32 = 8;
/// States go by about three times as fast as they came.
const TICKS_A_REWOUND_STATE: u32 = 3;

#[derive(Default)]
pub struct History {
    states: VecDeque<Machine>,
    ticks: u32,
    ticks_rewound: u32,
}

impl History {
    /// A fiftieth of a second has passed. Time in which nothing happens is not worth keeping.
    pub fn tick(&mut self, machine: &Machine, is_idle: bool) {
        self.ticks += 1;
        self.ticks_rewound = 0;
        if self.ticks >= TICKS_BETWEEN_STATES && !is_idle || self.states.is_empty() {
            self.keep(machine);
        }
    }

    pub fn keep(&mut self, machine: &Machine) {
        if self.states.len() == STATES_KEPT {
            self.states.pop_front();
        }
        self.states.push_back_mut(machine.clone()).follow_beam(false);
        self.ticks = 0;
    }

    /// The latest first.
    pub fn before(&self, time: TStates) -> impl Iterator<Item = &Machine> {
        self.states.iter().rev().filter(move |state| state.now() < time)
    }

    pub fn forget_after(&mut self, time: TStates) {
        while self.states.pop_back_if(|state| state.now() > time).is_some() {}
    }

    /// For each tick of rewinding. A state that is given is forgotten, unless it is the only one.
    pub fn rewind(&mut self) -> Option<Machine> {
        self.ticks = 0;
        self.ticks_rewound += 1;
        match self.states.len() {
            _ if self.ticks_rewound % TICKS_A_REWOUND_STATE != 1 => None,
            1 => self.states.back().cloned(),
            _ => self.states.pop_back(),
        }
    }
}
