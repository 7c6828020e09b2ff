//! Earlier states of the machine, for rewinding.

use crate::spectrum::Machine;
use std::collections::VecDeque;

/// A state is 64 KB, so these take 30 MB, and at six a second they reach back 75 s.
const STATES_KEPT: usize = 470;
const TICKS_BETWEEN_STATES: u32 = 8;

#[derive(Default)]
pub struct History {
    states: VecDeque<Machine>,
    ticks: u32,
}

impl History {
    /// A fiftieth of a second has passed. Time in which nothing happens is not worth keeping.
    pub fn tick(&mut self, machine: &Machine, is_idle: bool) {
        self.ticks += 1;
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

    /// The latest state, which is then forgotten unless it is the only one.
    pub fn step_back(&mut self) -> Option<Machine> {
        self.ticks = 0;
        if self.states.len() > 1 { self.states.pop_back() } else { self.states.back().cloned() }
    }
}
