//! Decides, before each statement or instruction, whether the machine is to stand still.

use super::breakpoint::{Breakpoint, Site};
use super::changes::Followed;
use super::expression::Expression;
use super::profile::Profile;
use super::trace::Trace;
use super::views::{instruction_at, is_in_machine_code, statements_of};
use crate::basic::variables::Value;
use crate::runner::report::Place;
use crate::spectrum::Machine;
use crate::spectrum::memory::RAM_START;
use crate::spectrum::rom::entry;
use crate::spectrum::timing::TStates;
use crate::z80::Course;
use std::collections::{HashMap, VecDeque};
use std::fmt::Display;
use std::ops::RangeInclusive;

/// A state is 64 KB, so these take 13 MB.
const STATES_KEPT: usize = 200;

/// What is about to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standstill {
    Statement(Place),
    Instruction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Into,
    Over,
    Out,
}

/// Where a step ends.
#[derive(Clone, Copy)]
enum Goal {
    /// With at most so many GO SUBs open. `or_code` stops in what USR calls, too.
    Statement {
        depth: usize,
        or_code: bool,
    },
    Instruction,
    /// Away from this address, with the stack as high as this again.
    Past {
        pc: u16,
        sp: u16,
    },
    /// After a return from a stack that is as high as this.
    Return {
        sp: u16,
    },
}

#[derive(Default)]
pub struct Debugger {
    /// Somebody is looking, and may want to step back.
    pub is_open: bool,
    pub(in crate::runner) trace: Option<Trace>,
    /// Old keys are being played, and nothing may stop that.
    is_muted: bool,
    pub traced_code: Option<RangeInclusive<u16>>,
    pub profile: Option<Profile>,
    pub standstill: Option<Standstill>,
    /// Why it stands still, where that is not plain.
    pub remark: String,
    /// Each has the line that its label stands for.
    pub(in crate::runner) breakpoints: Vec<(Breakpoint, Site)>,
    /// The machine before each of the last statements, and at each instruction where it stood still.
    pub(in crate::runner) trail: VecDeque<(Machine, Standstill)>,
    goal: Option<Goal>,
    conditions: HashMap<String, Expression>,
    /// Those of the breakpoints on a change.
    followed: Vec<Followed>,
    /// The statement that ran last, and so has made any change.
    last_statement: Option<Place>,
    /// When the last instruction was looked at, which must not stop the run again.
    looked_at: Option<TStates>,
}

impl Debugger {
    pub fn breakpoints(&self) -> impl Iterator<Item = &Breakpoint> {
        self.breakpoints.iter().map(|(breakpoint, _)| breakpoint)
    }

    pub fn stops_at(&self, site: &Site) -> bool {
        self.breakpoints.iter().any(|(_, each)| each == site)
    }

    /// Whether an instruction is known to start here, since the machine has stood there or is to stop there.
    pub fn knows_instruction_at(&self, address: u16) -> bool {
        self.stops_at(&Site::Code(address))
            || self.trail.iter().any(|(kept, _)| kept.cpu.pc == address)
    }

    fn keeps_trail(&self) -> bool {
        !self.is_muted && (self.is_open || self.goal.is_some() || !self.breakpoints.is_empty())
    }

    pub(in crate::runner) fn follows_statements(&self) -> bool {
        self.keeps_trail() || self.trace.is_some() || self.profile.is_some()
    }

    pub(in crate::runner) fn follows_instructions(&self) -> bool {
        let is_wanted = self.traced_code.is_some()
            || self.goal.is_some_and(|goal| !matches!(goal, Goal::Statement { .. }))
            || self
                .breakpoints
                .iter()
                .any(|(_, site)| matches!(site, Site::Code(_) | Site::Write(_)));
        is_wanted && !self.is_muted
    }

    /// Lets the machine go on, to a breakpoint.
    pub fn resume(&mut self) {
        (self.standstill, self.goal) = (None, None);
        self.remark.clear();
    }

    /// Lets it go on for a step. One that is running stops as soon as it can.
    pub fn step(&mut self, step: Step, machine: &Machine, knows_basic: bool) {
        let (cpu, depth) = (&machine.cpu, Place::of_calls(&machine.memory).count());
        let statement = |depth, or_code| Goal::Statement { depth, or_code };
        let goal = match (self.standstill, step) {
            (None, _) if !knows_basic || is_in_machine_code(machine) => Goal::Instruction,
            (None, _) => statement(usize::MAX, false),
            (Some(Standstill::Statement(_)), Step::Into) => statement(usize::MAX, true),
            (Some(Standstill::Statement(_)), Step::Over) => statement(depth, false),
            (Some(Standstill::Statement(_)), Step::Out) if depth == 0 => {
                return self.remark = "No GO SUB is open.".into();
            }
            (Some(Standstill::Statement(_)), Step::Out) => statement(depth - 1, false),
            (_, Step::Out) => Goal::Return { sp: cpu.sp },
            (_, Step::Over) if instruction_at(machine, cpu.pc).course == Course::Detour => {
                Goal::Past { pc: cpu.pc, sp: cpu.sp }
            }
            _ => Goal::Instruction,
        };
        let was_at_instruction = self.standstill == Some(Standstill::Instruction);
        self.resume();
        self.goal = Some(goal);
        if was_at_instruction {
            self.follow_return(machine);
        }
        if cpu.halted && !cpu.iff1 {
            self.stand_still(Standstill::Instruction, machine);
            self.remark = "It has hung: HALT with interrupts off.".into();
        }
    }

    pub(in crate::runner) fn stand_still(&mut self, standstill: Standstill, machine: &Machine) {
        (self.standstill, self.goal, self.looked_at) =
            (Some(standstill), None, Some(machine.now()));

        self.keep(standstill, machine);
    }

    pub(in crate::runner) fn stop_at_next_statement(&mut self) {
        self.resume();
        self.goal = Some(Goal::Statement { depth: usize::MAX, or_code: false });
    }

    pub(in crate::runner) fn set_muted(&mut self, is_muted: bool, machine: &Machine) {
        if std::mem::replace(&mut self.is_muted, is_muted) && !is_muted {
            self.look_at_values(machine);
        }
    }

    /// Changes are counted from these values.
    pub(in crate::runner) fn look_at_values(&mut self, machine: &Machine) {
        let followed = self.breakpoints.iter().filter_map(|(_, site)| match site {
            Site::Change(text) => Some(Followed::new(text, machine)),
            _ => None,
        });
        self.followed = followed.collect();
        self.last_statement = Some(Place::in_memory(&machine.memory));
    }

    /// A person has changed the machine.
    pub(in crate::runner) fn note_change(&mut self, machine: &Machine) {
        self.look_at_values(machine);
        self.standstill.into_iter().for_each(|standstill| self.keep(standstill, machine));
    }

    /// Replaces the last state, unless that is earlier.
    fn keep(&mut self, standstill: Standstill, machine: &Machine) {
        self.trail.pop_back_if(|(last, _)| last.now() >= machine.now());
        if self.trail.len() == STATES_KEPT {
            self.trail.pop_front();
        }
        let (kept, _) = self.trail.push_back_mut((machine.clone(), standstill));
        kept.follow_beam(false);
        kept.forget_output();
    }

    /// A condition that cannot be worked out stops the program too, and says why.
    fn holds(&mut self, condition: &str, machine: &Machine) -> bool {
        let known = self.conditions.entry(condition.into());
        let value = known.or_insert_with(|| Expression::new(condition)).value(machine);
        let problem = match value {
            Ok(Value::Number(number)) => return number.value() != 0.0,
            Ok(_) => "it is a string".into(),
            Err(problem) => problem,
        };
        self.remark = format!("Cannot test {condition}: {problem}");
        true
    }

    fn breaks_at(&mut self, site: &Site, machine: &Machine) -> bool {
        let here = self.breakpoints.iter().find(|(_, each)| each == site);
        here.map(|(breakpoint, _)| breakpoint.condition.clone()).is_some_and(|condition| {
            condition.is_none_or(|condition| self.holds(&condition, machine))
        })
    }

    fn breaks_at_change(&mut self, culprit: impl Display, machine: &Machine) -> bool {
        let changes: Vec<_> = (self.followed.iter_mut())
            .filter_map(|each| Some((each.change(machine)?, Site::Change(each.text().into()))))
            .collect();
        if !changes.is_empty() {
            self.remark.clear();
        }
        let change = changes.into_iter().find(|(_, site)| self.breaks_at(site, machine));
        if let Some((change, _)) = change.as_ref().filter(|_| self.remark.is_empty()) {
            self.remark = format!("{culprit} {change}.");
        }
        change.is_some()
    }

    pub(in crate::runner) fn at_statement(&mut self, place: Place, machine: &Machine) {
        if let Some(profile) = &mut self.profile {
            profile.move_to(Some(place), machine);
        }
        let Some(line) = place.line.filter(|_| self.keeps_trail()) else { return };
        let has_arrived = self.goal.is_some_and(|goal| match goal {
            Goal::Statement { depth, .. } => Place::of_calls(&machine.memory).count() <= depth,
            _ => true,
        });
        // A line may start with colons, which count as statements and never run.
        let is_first = || {
            let statements = statements_of(&machine.memory, line);
            statements
                .iter()
                .take(usize::from(place.statement).saturating_sub(1))
                .all(String::is_empty)
        };
        let site = Site::Line(line);
        let culprit = self.last_statement.replace(place).unwrap_or(place);
        if self.breaks_at_change(culprit, machine)
            || has_arrived
            || self.stops_at(&site) && is_first() && self.breaks_at(&site, machine)
        {
            self.stand_still(Standstill::Statement(place), machine);
        } else {
            self.keep(Standstill::Statement(place), machine);
        }
    }

    /// Machine code has no statements, and an expression is too slow to work out at each instruction.
    pub(in crate::runner) fn at_end_of_frame(&mut self, machine: &Machine) {
        if !self.followed.is_empty()
            && !self.is_muted
            && is_in_machine_code(machine)
            && self.breaks_at_change("Machine code", machine)
        {
            self.goal = Some(Goal::Instruction);
        }
    }

    /// USR is about to call this address.
    pub(in crate::runner) fn at_usr(&mut self, machine: &Machine) {
        if matches!(self.goal, Some(Goal::Statement { or_code: true, .. }))
            && machine.cpu.bc.get() >= RAM_START
        {
            // The ROM gets there by a return.
            self.goal = Some(Goal::Return { sp: 0 });
        }
    }

    fn follow_return(&mut self, machine: &Machine) {
        let Some(goal) = self.goal else { return };
        let (cpu, memory) = (&machine.cpu, &machine.memory);
        if instruction_at(machine, cpu.pc).course != Course::Return {
            return;
        }
        if memory.peek_word(cpu.sp) == entry::STACK_BC {
            self.goal = Some(Goal::Statement { depth: usize::MAX, or_code: true });
        } else if matches!(goal, Goal::Return { sp } if cpu.sp >= sp) {
            self.goal = Some(Goal::Instruction);
        }
    }

    /// Says whether the instruction is one to be traced.
    pub(in crate::runner) fn at_instruction(&mut self, machine: &Machine) -> bool {
        if !machine.is_at_instruction()
            || self.looked_at.replace(machine.now()) == Some(machine.now())
        {
            return false;
        }
        let cpu = &machine.cpu;
        let has_arrived = match self.goal {
            Some(Goal::Instruction) => true,
            Some(Goal::Past { pc, sp }) => cpu.pc != pc && cpu.sp >= sp,
            _ => false,
        };
        let watches_writes =
            self.breakpoints.iter().any(|(_, site)| matches!(site, Site::Write(_)));
        let writes =
            if watches_writes { instruction_at(machine, cpu.pc).writes } else { Vec::new() };
        let written =
            writes.into_iter().find(|&address| self.breaks_at(&Site::Write(address), machine));
        if let Some(address) = written.filter(|_| self.remark.is_empty()) {
            self.remark = format!("This is about to write to {address}.");
        }
        if has_arrived || written.is_some() || self.breaks_at(&Site::Code(cpu.pc), machine) {
            self.stand_still(Standstill::Instruction, machine);
        } else {
            self.follow_return(machine);
        }
        self.traced_code.as_ref().is_some_and(|range| range.contains(&cpu.pc))
    }

    pub(in crate::runner) fn at_end_of_run(&mut self, machine: &Machine) {
        if let Some(profile) = &mut self.profile {
            profile.move_to(None, machine);
        }
    }
}
