//! Questions about what a program will do, answered by running a copy of the machine.

use crate::basic::charset::ENTER;
use crate::basic::keyword::Keyword;
use crate::basic::program::lines_in;
use crate::basic::tokens::{Token, tokens};
use crate::basic::variables::{Value, Variable, variables_in};
use crate::basic::workspace;
use crate::runner::observers::rom_events::{RomEvent, watches};
use crate::runner::observers::waiting::Wait;
use crate::spectrum::keyboard::Keys;
use crate::spectrum::memory::{Memory, RAM_START};
use crate::spectrum::timing::TStates;
use crate::spectrum::{Machine, sysvar};
use std::collections::{HashMap, HashSet};
use std::mem::{Discriminant, discriminant};

/// A program that has not arrived after this long is taken to need a key.
const PATIENCE: TStates = TStates::seconds(300.0);
/// Unless it is working through a loop that will end within this.
const LONGEST_LOOP: TStates = TStates::seconds(3600.0);
/// Long enough to see whether keys have set anything new going.
const GLANCE: TStates = TStates::seconds(2.5);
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

/// What a program that polls will do. It remembers enough not to start again for each line of input.
#[derive(Default)]
pub struct Lookahead {
    /// With the time until which it holds.
    known: Option<(Outlook, TStates)>,
    /// Whether that comes from a forecast that began before the last keys.
    is_estimate: bool,
    /// The last forecast, if it went on for as long as it was allowed.
    unfinished: Option<Forecast>,
}

impl Lookahead {
    /// The run is over at `deadline`, on the machine's clock.
    pub fn outlook(&mut self, machine: &Machine, deadline: TStates) -> Outlook {
        let known = self.known.filter(|(_, until)| *until >= machine.now());
        let known = known.unwrap_or_else(|| self.look(machine, deadline));
        self.known.insert(known).0
    }

    /// For when the program has been given a key or an answer.
    pub fn invalidate(&mut self) {
        self.known = None;
    }

    /// The next outlook will be worked out in full. Says whether the present one was an estimate.
    pub fn drop_estimate(&mut self) -> bool {
        self.unfinished = None;
        self.known.take_if(|_| self.is_estimate).is_some()
    }

    /// A program that carries on as it did before the keys is taken to have the same future.
    fn look(&mut self, machine: &Machine, deadline: TStates) -> (Outlook, TStates) {
        let (now, mut forecast) = (machine.now(), Forecast::of(machine));
        let uses = |keyword| has_keyword(&machine.memory, keyword);
        self.is_estimate = false;
        // An answer must never be pressed as keys, so a program with an INPUT is always run in full.
        let has_input = uses(Keyword::Input);
        let horizon = if has_input { TStates::NEVER } else { deadline };
        if let Some(mut earlier) = self.unfinished.take().filter(|_| !has_input) {
            if let Some(outlook) = forecast.run_to(horizon.min(now + GLANCE)) {
                return (outlook, forecast.holds_until(outlook));
            }
            // A variable that the keys have set may be a limit, which shows nothing until it is reached.
            let may_have_limit = (uses(Keyword::Pause) || uses(Keyword::Stop))
                && !forecast.variables.match_steady_ones_of(&earlier.variables);
            if forecast.is_like(&earlier)
                && !may_have_limit
                && earlier.run_in_full(now, horizon).is_none()
            {
                self.is_estimate = true;
                return self.unfinished.insert(earlier).so_far();
            }
        }
        match forecast.run_in_full(now, horizon) {
            Some(outlook) => (outlook, forecast.holds_until(outlook)),
            None => self.unfinished.insert(forecast).so_far(),
        }
    }
}

fn has_keyword(memory: &Memory, keyword: Keyword) -> bool {
    let token = Token::Code(keyword.code());
    lines_in(workspace::lines(memory)).any(|line| tokens(line.body).contains(&token))
}

/// A copy of the machine that runs with no key, and what has been seen of it.
struct Forecast {
    trial: Trial,
    /// How far it is to be run.
    end: TStates,
    /// A state is kept after 1, 2, 4, 8... polls, so that a cycle of any length comes back to one.
    kept: Vec<u8>,
    kept_variables: Vec<u8>,
    polls: u64,
    /// Both are since the state was kept.
    reads_clock: bool,
    is_cycling: bool,
    /// The places in the program that poll.
    sites: HashSet<u16>,
    variables: Variables,
}

impl Forecast {
    fn of(machine: &Machine) -> Self {
        Self {
            trial: Trial::with_no_key(machine),
            end: machine.now() + PATIENCE,
            kept: Vec::new(),
            kept_variables: Vec::new(),
            polls: 0,
            reads_clock: false,
            is_cycling: false,
            sites: HashSet::new(),
            variables: Variables::default(),
        }
    }

    /// `None` if nothing is certain once the patience that starts at `now` has run out, or at the horizon.
    fn run_in_full(&mut self, now: TStates, horizon: TStates) -> Option<Outlook> {
        self.end = self.end.max(now + PATIENCE).min(horizon);
        loop {
            if let Some(outlook) = self.run_to(self.end) {
                return Some(outlook);
            }
            let finish = self.variables.soonest_loop_end().filter(|_| self.end < horizon);
            let finish = finish.filter(|&at| at > self.end && at < now + LONGEST_LOOP)?;
            self.end = horizon.min(finish + PATIENCE);
        }
    }

    fn run_to(&mut self, end: TStates) -> Option<Outlook> {
        loop {
            let event = self.trial.next_event(end)?;
            let (machine, argument) = (&self.trial.0, self.trial.0.cpu.bc.get());
            match event {
                RomEvent::WaitingForKey if Wait::in_wait_key(machine) == Wait::Prompt => {
                    workspace::give_key(&mut self.trial.0.memory, ENTER)
                }
                RomEvent::Pausing if argument != 0 => {}
                RomEvent::WaitingForKey
                | RomEvent::Pausing
                | RomEvent::RunEnded
                | RomEvent::Resetting
                | RomEvent::Searching => return Some(Outlook::Arrives),
                _ if event.is_poll(machine) => {
                    // A busy program has nearly always changed a variable, which is far quicker to see.
                    let variables = workspace::variables(&machine.memory);
                    let is_as_kept =
                        variables == self.kept_variables && self.trial.state() == self.kept;
                    if is_as_kept && !self.reads_clock {
                        return Some(Outlook::Stuck);
                    }
                    self.is_cycling |= is_as_kept;
                    self.polls += 1;
                    if self.polls.is_power_of_two() {
                        (self.kept, self.kept_variables) = (self.trial.state(), variables.into());
                        (self.reads_clock, self.is_cycling) = (false, false);
                    }
                    self.sites.insert(machine.memory.word(sysvar::CH_ADD));
                    self.variables.look(&machine.memory, machine.now());
                }
                RomEvent::Peek => {
                    self.reads_clock |=
                        (sysvar::FRAMES.0..sysvar::FRAMES.0 + FRAMES_LENGTH).contains(&argument)
                }
                // Machine code may read anything.
                RomEvent::Usr => self.reads_clock = true,
                _ => {}
            }
        }
    }

    fn holds_until(&self, outlook: Outlook) -> TStates {
        if outlook == Outlook::Arrives { self.trial.0.now() } else { self.end }
    }

    fn so_far(&self) -> (Outlook, TStates) {
        (if self.is_cycling { Outlook::Stuck } else { Outlook::Busy }, self.end)
    }

    /// Whether it has been round its loop, and has done nothing that `earlier` did not.
    fn is_like(&self, earlier: &Self) -> bool {
        let longest = self.trial.0.now() + LONGEST_LOOP;
        self.variables.looks > 1
            && self.is_cycling == earlier.is_cycling
            && self.sites.is_subset(&earlier.sites)
            && self.variables.changed.is_subset(&earlier.variables.changed)
            && self.variables.soonest_loop_end().is_none_or(|finish| finish >= longest)
    }
}

/// A variable's name and its kind, since a number, a string and an array may share a letter.
type Name = (String, Discriminant<Value>);

/// How a program's variables change, from a look at them every second.
#[derive(Default)]
struct Variables {
    values: HashMap<Name, Value>,
    changed: HashSet<Name>,
    /// For each FOR loop: the first and the latest look, as a time and the rounds that were left.
    /// `None` once it has started again.
    progress: HashMap<String, Option<[(TStates, f64); 2]>>,
    looks: usize,
    last_look: TStates,
}

impl Variables {
    fn look(&mut self, memory: &Memory, now: TStates) {
        if now - self.last_look < TStates::seconds(1.0) {
            return;
        }
        for Variable { name, value } in variables_in(workspace::variables(memory)) {
            if let Value::Loop { value, limit, step, .. } = value {
                let look = (now, (limit.value() - value.value()) / step.value());
                let looks = self.progress.entry(name.clone()).or_insert(Some([look; 2]));
                *looks =
                    looks.filter(|[_, latest]| look.1 <= latest.1).map(|[first, _]| [first, look]);
            }
            let name = (name, discriminant(&value));
            if self.values.get(&name) != Some(&value) {
                self.changed.extend((self.looks > 0).then(|| name.clone()));
                self.values.insert(name, value);
            }
        }
        (self.looks, self.last_look) = (self.looks + 1, now);
    }

    fn match_steady_ones_of(&self, earlier: &Self) -> bool {
        let mut steady = self.values.iter().filter(|(name, _)| !earlier.changed.contains(*name));
        steady.all(|(name, value)| earlier.values.get(name) == Some(value))
    }

    /// When the first loop that has only gone forward will be finished, at its pace so far.
    fn soonest_loop_end(&self) -> Option<TStates> {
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
