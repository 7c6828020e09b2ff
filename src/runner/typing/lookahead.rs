//! Questions about what a program will do, answered by running a copy of the machine.

use crate::basic::charset::ENTER;
use crate::basic::variables::{Value, variables_in};
use crate::basic::workspace;
use crate::runner::observers::rom_events::{RomEvent, watches};
use crate::runner::observers::waiting::Wait;
use crate::spectrum::keyboard::Keys;
use crate::spectrum::memory::{Memory, RAM_START};
use crate::spectrum::timing::TStates;
use crate::spectrum::{Machine, sysvar};
use std::collections::HashMap;

/// A program that has not arrived after this long is taken to need a key.
const PATIENCE: TStates = TStates::seconds(300.0);
/// Unless it is working through a loop that will end within this.
const LONGEST_LOOP: TStates = TStates::seconds(3600.0);
/// Interrupts leave their traces below the stack pointer.
const STACK_TRACES: usize = 256;
const FRAMES_LENGTH: u16 = 3;

/// What a program that polls the keyboard does if no key comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook {
    /// It gets to an INPUT, to a wait for a key, or to its end.
    Arrives,
    /// It keeps changing, and gets to none of those.
    Busy,
    /// It goes round and round.
    Stuck,
}

struct Trial(Machine);

impl Trial {
    fn with_no_key(machine: &Machine) -> Self {
        let mut copy = machine.clone();
        copy.follow_beam(false);
        copy.peripherals_mut().keys = Keys::NONE;
        Self(copy)
    }

    fn next_event(&mut self, end: TStates) -> Option<RomEvent> {
        self.0.run_to_watch(end - self.0.now(), watches(false))?;
        self.0.forget_output();
        RomEvent::of(&self.0)
    }

    /// All of memory, but for the clock and what interrupts leave.
    fn state(&self) -> Vec<u8> {
        let mut ram = self.0.memory.ram().to_vec();
        let offset = |address: u16| usize::from(address.saturating_sub(RAM_START));
        let stack = offset(self.0.cpu.sp);
        ram[stack.saturating_sub(STACK_TRACES)..stack].fill(0);
        ram[offset(sysvar::FRAMES.0)..offset(sysvar::FRAMES.0 + FRAMES_LENGTH)].fill(0);
        ram
    }
}

/// With the time until which the answer holds.
pub fn outlook(machine: &Machine) -> (Outlook, TStates) {
    let (mut trial, mut end) = (Trial::with_no_key(machine), machine.now() + PATIENCE);
    let mut loops = Loops::default();
    // A state is kept after 1, 2, 4, 8... polls, so that a cycle of any length comes back to one.
    let (mut kept, mut polls) = (Vec::new(), 0_u64);
    let (mut reads_clock, mut is_cycling) = (false, false);
    loop {
        let Some(event) = trial.next_event(end) else {
            match loops
                .soonest_end()
                .filter(|&finish| finish > end && finish < machine.now() + LONGEST_LOOP)
            {
                Some(finish) => end = finish + PATIENCE,
                None => return (if is_cycling { Outlook::Stuck } else { Outlook::Busy }, end),
            }
            continue;
        };
        let (now, argument) = (trial.0.now(), trial.0.cpu.bc.get());
        match event {
            RomEvent::WaitingForKey if Wait::in_wait_key(&trial.0) == Wait::Prompt => {
                workspace::give_key(&mut trial.0.memory, ENTER)
            }
            RomEvent::Pausing if argument != 0 => {}
            RomEvent::WaitingForKey
            | RomEvent::Pausing
            | RomEvent::RunEnded
            | RomEvent::Resetting
            | RomEvent::Searching => {
                return (Outlook::Arrives, now);
            }
            _ if event.is_poll(&trial.0) => {
                let state = trial.state();
                if state == kept && !reads_clock {
                    return (Outlook::Stuck, end);
                }
                is_cycling |= state == kept;
                polls += 1;
                if polls.is_power_of_two() {
                    (kept, reads_clock, is_cycling) = (state, false, false);
                }
                loops.look(&trial.0.memory, now);
            }
            RomEvent::Peek => {
                reads_clock |=
                    (sysvar::FRAMES.0..sysvar::FRAMES.0 + FRAMES_LENGTH).contains(&argument)
            }
            // Machine code may read anything.
            RomEvent::Usr => reads_clock = true,
            _ => {}
        }
    }
}

/// The FOR loops that have only ever gone forward.
#[derive(Default)]
struct Loops {
    /// For each variable: the first and the latest look, as a time and the rounds that were left.
    /// `None` once it has started again.
    progress: HashMap<String, Option<[(TStates, f64); 2]>>,
    last_look: TStates,
}

impl Loops {
    fn look(&mut self, memory: &Memory, now: TStates) {
        if now - self.last_look < TStates::seconds(1.0) {
            return;
        }
        self.last_look = now;
        for variable in variables_in(workspace::variables(memory)) {
            if let Value::Loop { value, limit, step, .. } = variable.value {
                let look = (now, (limit.value() - value.value()) / step.value());
                let looks = self.progress.entry(variable.name).or_insert(Some([look; 2]));
                *looks =
                    looks.filter(|[_, latest]| look.1 <= latest.1).map(|[first, _]| [first, look]);
            }
        }
    }

    /// When the first of them will be finished, at its pace so far.
    fn soonest_end(&self) -> Option<TStates> {
        let moving = self
            .progress
            .values()
            .flatten()
            .filter(|[first, latest]| latest.1 < first.1 && latest.1 >= 0.0);
        let end = |&[first, latest]: &[(TStates, f64); 2]| {
            latest.0
                + TStates::seconds(
                    (latest.0 - first.0).as_seconds() * (latest.1 + 1.0) / (first.1 - latest.1),
                )
        };
        moving.map(end).min()
    }
}

/// Whether, with no key down, the program would look again from where it is now, and not from
/// any of the `earlier` places first. If so, this is a new wait, and not more of the last one.
pub fn would_wait_here(machine: &Machine, earlier: &[u16]) -> bool {
    let (here, end) = (machine.memory.word(sysvar::CH_ADD), machine.now() + TStates::seconds(0.5));
    let mut trial = Trial::with_no_key(machine);
    loop {
        match (trial.next_event(end), trial.0.memory.word(sysvar::CH_ADD)) {
            (None | Some(RomEvent::Pausing | RomEvent::WaitingForKey), _) => return false,
            (Some(RomEvent::Inkey), site) if site == here || earlier.contains(&site) => {
                return site == here;
            }
            _ => {}
        }
    }
}
