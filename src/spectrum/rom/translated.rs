//! The busy parts of the ROMs, translated into Rust by `roms/translator` when typein is built.
//!
//! A region works on a copy of the CPU, which the compiler keeps in host registers, so flags and MEMPTR
//! are worked out only where something can see them. It ends by calling the next region.

use crate::spectrum::buses::board::Board;
use crate::spectrum::buses::bus::{BASIC, BusKind, EDITOR, ROUTINES, SpectrumBus};
use crate::spectrum::buses::watches::watch_mark;
use crate::spectrum::contention::Clock;
use crate::spectrum::memory::{Bytes, RAM_START};
use crate::spectrum::rom::editor::PAGING_ROUTINES_IN_RAM;
use crate::spectrum::rom::{self, sysvar};
#[allow(unused_imports, reason = "a small translation may have no instruction with IX")]
use crate::z80::{Cpu, Execution, HL, IX, IY};
use std::hint::cold_path;

/// Contention can add no more than this to a region, or to one round of a loop in it.
pub const MOST_CONTENTION: u32 = LARGEST_REGION * 9 * 6;

type Z<'a, 'b, 'c, const KIND: BusKind> =
    Execution<'a, SpectrumBus<(&'b mut Bytes, &'b mut Board<'c>), KIND>>;
/// Takes the fields of an `Execution` one by one, so that each is passed in a register. Gives the time at
/// which translated code ends.
type Region = fn(&mut Cpu, &mut Bytes, &mut Board, Clock, u8, u64) -> Clock;

/// An address of code. A 128K has two ROMs at the same addresses.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    Basic(u16),
    Ram(u16),
    Editor(u16),
}

impl Place {
    pub fn of(address: u16, is_editor_in: bool) -> Self {
        match address {
            RAM_START.. => Self::Ram(address),
            _ if is_editor_in => Self::Editor(address),
            _ => Self::Basic(address),
        }
    }

    pub const fn address(self) -> u16 {
        let (Self::Basic(address) | Self::Ram(address) | Self::Editor(address)) = self;
        address
    }

    /// In `REGION_AT`. Only the paging routines are translated in RAM.
    #[inline(always)]
    const fn index(self) -> usize {
        match self {
            Self::Basic(address) => address as usize,
            Self::Editor(address) => rom::SIZE + address as usize,
            Self::Ram(address) => {
                2 * rom::SIZE + address.wrapping_sub(PAGING_ROUTINES_IN_RAM.start) as usize
            }
        }
    }
}

static REGION_AT: [Option<Region>; Place::Ram(PAGING_ROUTINES_IN_RAM.end).index()] = {
    let (mut table, mut index) = ([None; _], 0);
    while index < REGIONS.len() {
        table[REGIONS[index].0.index()] = Some(REGIONS[index].1);
        index += 1;
    }
    table
};

/// The places at which translated code can start.
pub fn entries() -> impl Iterator<Item = Place> {
    REGIONS.iter().map(|(place, _)| *place)
}

/// Whether translated code may run through this place without looking for a watch.
pub fn covers(place: Place) -> bool {
    let (list, address) = match place {
        Place::Basic(address) | Place::Ram(address) => (COVERED, address),
        Place::Editor(address) => (COVERED_IN_EDITOR, address),
    };
    list.binary_search(&address).is_ok()
}

#[inline(always)]
pub fn run(cpu: &mut Cpu, memory: &mut Bytes, board: &mut Board, t: Clock) -> Clock {
    at_pc(cpu, memory, board, t, cpu.a, cpu.fetches())
}

/// Runs the region at the CPU's PC, if there is one.
#[inline(never)]
fn at_pc(
    cpu: &mut Cpu,
    memory: &mut Bytes,
    board: &mut Board,
    t: Clock,
    a: u8,
    fetches: u64,
) -> Clock {
    match REGION_AT.get(Place::of(cpu.pc, board.paging.has_editor_rom()).index()) {
        Some(Some(region)) => region(cpu, memory, board, t, a, fetches),
        _ => stop(cpu, memory, board, t, a, fetches),
    }
}

#[inline(never)]
fn stop(
    cpu: &mut Cpu,
    memory: &mut Bytes,
    board: &mut Board,
    t: Clock,
    a: u8,
    fetches: u64,
) -> Clock {
    let bus = SpectrumBus::<_, BASIC> { wiring: (memory, board), t };
    Execution { pc: cpu.pc, cpu, bus, a, fetches }.end().t
}

#[inline(always)]
fn enter<const KIND: BusKind>(z: Z<KIND>, region: Region) -> Clock {
    region(z.cpu, z.bus.wiring.0, z.bus.wiring.1, z.bus.t, z.a, z.fetches)
}

/// The same as `at_pc`. Each way out has a jump of its own, which the host predicts better.
#[inline(always)]
fn go_on<const KIND: BusKind>(z: Z<KIND>) -> Clock {
    let is_editor_in = KIND == EDITOR || KIND == ROUTINES && z.bus.board().paging.has_editor_rom();
    let place = if is_editor_in { Place::Editor(z.pc) } else { Place::Basic(z.pc) };
    if z.pc < RAM_START
        && let Some(region) = REGION_AT[place.index()]
    {
        return enter(z, region);
    }
    cold_path();
    z.cpu.pc = z.pc;
    enter(z, at_pc)
}

/// What a region needs, if it is to start.
struct Needs {
    /// No fewer than it can take before it ends or repeats a loop, where nothing is contended.
    t_states: u32,
    /// The bytes that it may reach below SP, and from SP up.
    stack: Option<(u32, u32)>,
    /// IY must have its usual value, so that the compiler knows the address of each system variable.
    iy: bool,
    /// Its first address and its length, if it is in RAM. That must still be a true copy. These routines
    /// write only to the stack and to their variables, so it stays one.
    code: Option<(u16, usize)>,
}

impl Needs {
    #[inline(always)]
    fn are_met(&self, cpu: &Cpu, memory: &Bytes, board: &Board, t: Clock) -> bool {
        let (sp, room) = (u32::from(cpu.sp), &board.stack_room);
        let mut are_met = has_time(board, t, self.t_states);
        if let Some((below, above)) = self.stack {
            are_met &= (room.start + below <= sp) & (sp + above <= room.end);
        }
        if let Some((start, length)) = self.code {
            let original = &rom::EDITOR_128[rom::original_of_routine(start)..][..length];
            are_met &= &memory[start.into()..][..length] == original;
        }
        are_met & (!self.iy || cpu.iy.get() == sysvar::ERR_NR.0)
    }
}

#[inline(always)]
fn has_time(board: &Board, t: Clock, t_states: u32) -> bool {
    t.plus(t_states).0 < board.deadline.0
}

/// Runs `$body` with `$z` as the execution. The macros below are for use in it.
macro_rules! region {
    ($name:ident, $kind:ident, $address:literal, $needs:expr, |$z:ident, $given:ident, $sp:ident| $body:block) => {
        #[inline(never)]
        fn $name(
            $given: &mut Cpu,
            memory: &mut Bytes,
            board: &mut Board,
            t: Clock,
            a: u8,
            fetches: u64,
        ) -> Clock {
            let t = t.narrowed();
            if !$needs.are_met($given, memory, board, t) {
                cold_path();
                $given.pc = $address;
                return stop($given, memory, board, t, a, fetches);
            }
            let (mut copy, $sp) = ($given.clone(), $given.sp);
            if $needs.iy {
                copy.iy = sysvar::ERR_NR.0.into();
            }
            let bus = SpectrumBus::<_, $kind> { wiring: (memory, board), t };
            let mut $z = Execution { cpu: &mut copy, bus, pc: $address, a, fetches };
            $body
        }
    };
}

/// Puts the CPU back, and goes on to a region: the one named, or else the one at PC.
macro_rules! leave {
    ($z:ident, $given:ident, $changed:literal) => {
        return go_on($z.back_to($given, $changed))
    };
    ($z:ident, $given:ident, $changed:literal, $next:ident) => {
        return enter($z.back_to($given, $changed), $next)
    };
}

macro_rules! stop_if {
    ($z:ident, $given:ident, $changed:literal, $condition:expr) => {
        if $condition {
            cold_path();
            $given.pc = $z.pc;
            leave!($z, $given, $changed, stop)
        }
    };
}

/// Goes round a loop again, if there is time.
macro_rules! again {
    ($z:ident, $given:ident, $changed:literal, $most_t_states:literal, $label:lifetime) => {{
        stop_if!($z, $given, $changed, !has_time($z.bus.board(), $z.bus.t, $most_t_states));
        continue $label;
    }};
}

/// A change of paging takes the deadline away.
macro_rules! after_port {
    ($z:ident, $given:ident, $changed:literal) => {
        stop_if!($z, $given, $changed, $z.bus.board().deadline.0 == 0)
    };
}

/// For a place that only the debugger watches.
macro_rules! stop_if_watched {
    ($z:ident, $given:ident, $changed:literal) => {
        let board = $z.bus.board();
        stop_if!(
            $z,
            $given,
            $changed,
            board.marks[usize::from($z.pc)] & watch_mark(*board.paging) != 0
        )
    };
}

include!(concat!(env!("OUT_DIR"), "/translated.rs"));
