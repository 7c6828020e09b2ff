//! The busy parts of the ROM, translated into Rust by `roms/translator` when typein is built.
//!
//! A region works on a copy of the CPU, which the compiler keeps in host registers, so flags and MEMPTR
//! are worked out only where something can see them. It ends by calling the next region.

use crate::spectrum::buses::translation::{Surroundings, TranslatedBus};
use crate::spectrum::memory::Bytes;
use crate::spectrum::rom;
use crate::spectrum::timing::Delays;
#[allow(unused_imports, reason = "a small translation may have no instruction with IX")]
use crate::z80::{Cpu, Execution, HL, IX, IY};

/// Contention can add no more than this to a region, or to one round of a loop in it.
pub const MOST_CONTENTION: u32 = LARGEST_REGION * 9 * 6;

/// Gives the time at which translated code ends, having left the program counter in the CPU.
type Region = fn(&mut Cpu, &mut Bytes, &Delays, &mut Surroundings, u32) -> u32;

static REGION_AT: [Option<Region>; rom::SIZE] = {
    let (mut table, mut index) = ([None; rom::SIZE], 0);
    while index < REGIONS.len() {
        table[REGIONS[index].0 as usize] = Some(REGIONS[index].1);
        index += 1;
    }
    table
};

/// The addresses at which translated code can start.
pub fn entries() -> impl Iterator<Item = u16> {
    REGIONS.iter().map(|(address, _)| *address)
}

/// Whether translated code may run through this address without stopping.
pub fn covers(address: u16) -> bool {
    COVERED.binary_search(&address).is_ok()
}

#[inline(always)]
pub fn run(
    cpu: &mut Cpu,
    memory: &mut Bytes,
    delays: &Delays,
    surroundings: &mut Surroundings,
    t: u32,
) -> u32 {
    match REGION_AT.get(usize::from(cpu.pc)) {
        Some(Some(region)) => region(cpu, memory, delays, surroundings, t),
        _ => t,
    }
}

#[inline(always)]
fn stop(_: &mut Cpu, _: &mut Bytes, _: &Delays, _: &mut Surroundings, t: u32) -> u32 {
    t
}

/// Runs `$body` with `$z` as the execution, if it is sure to end in time.
/// The macros below are for use in it.
macro_rules! region {
    ($name:ident, $address:literal, $most_t_states:literal, |$z:ident, $given:ident| $body:block) => {
        fn $name(
            $given: &mut Cpu,
            memory: &mut Bytes,
            delays: &Delays,
            surroundings: &mut Surroundings,
            t: u32,
        ) -> u32 {
            if t + $most_t_states >= surroundings.deadline {
                std::hint::cold_path();
                $given.pc = $address;
                return t;
            }
            let mut copy = $given.clone();
            let mut $z =
                Execution::begin(&mut copy, TranslatedBus { memory, delays, surroundings, t });
            $body
        }
    };
}

/// Puts the CPU back, and goes on to `next`: a region, `run` or `stop`.
#[inline(always)]
fn leave(z: Execution<TranslatedBus>, given: &mut Cpu, with_alternates: bool, next: Region) -> u32 {
    let TranslatedBus { memory, delays, surroundings, t } = z.end_in(given, with_alternates);
    next(given, memory, delays, surroundings, t)
}

macro_rules! leave {
    ($z:ident, $given:ident, $next:ident) => {
        return leave($z, $given, USES_ALTERNATES, $next)
    };
}

/// Goes round a loop again, if there is time.
macro_rules! again {
    ($z:ident, $given:ident, $most_t_states:literal, $label:lifetime) => {{
        if $z.bus.t + $most_t_states < $z.bus.surroundings.deadline {
            continue $label;
        }
        std::hint::cold_path();
        leave!($z, $given, stop)
    }};
}

macro_rules! after_port {
    ($z:ident, $given:ident) => {
        if $z.bus.surroundings.hardware.paging_to_come.is_some() {
            std::hint::cold_path();
            leave!($z, $given, stop)
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/translated.rs"));
