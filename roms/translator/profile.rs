//! The profile: where each of the ROM's jumps went, and how often.

use std::collections::{BTreeMap, BTreeSet};

/// In bytes.
const LONGEST_LOOP: u16 = 48;

#[derive(Default)]
pub struct Profile {
    /// From each address, each place and its count.
    pub jumps: BTreeMap<u16, Vec<(u16, f64)>>,
    /// The addresses at which typein usually stops a run.
    pub watched: BTreeSet<u16>,
    /// Those at which only the debugger does.
    pub seldom_watched: BTreeSet<u16>,
    /// The addresses that several jumps lead to.
    pub meetings: BTreeSet<u16>,
    /// The addresses in short loops that go round many times, but for the first of each.
    pub inside_loops: BTreeSet<u16>,
}

impl Profile {
    /// A line is `watch ADDRESS`, `seldom ADDRESS`, or an address and then any number of `ADDRESS:COUNT`.
    pub fn read(text: &str) -> Self {
        let address = |hex: &str| u16::from_str_radix(hex, 16).expect("an address in the profile");
        let mut profile = Self::default();
        for (first, rest) in text
            .lines()
            .filter(|line| !line.starts_with('#'))
            .filter_map(|line| line.split_once(' '))
        {
            if first == "watch" {
                profile.watched.insert(address(rest));
            } else if first == "seldom" {
                profile.seldom_watched.insert(address(rest));
            } else {
                let places = rest.split(' ').filter_map(|place| place.split_once(':'));
                let places = places.map(|(to, count)| {
                    (address(to), count.parse().expect("a count in the profile"))
                });
                profile.jumps.insert(address(first), places.collect());
            }
        }
        let mut seen = BTreeSet::new();
        let places = profile.jumps.values().flatten().map(|(to, _)| *to);
        profile.meetings = places.filter(|to| !seen.insert(*to)).collect();
        for (&from, ways) in &profile.jumps {
            if let [(head, again), (next, out)] = ways[..]
                && from.wrapping_sub(head) < LONGEST_LOOP
                && next > from
                && again > out * 2.0
            {
                profile.meetings.insert(head);
                profile.inside_loops.extend(head + 1..=from);
            }
        }
        profile
    }
}
