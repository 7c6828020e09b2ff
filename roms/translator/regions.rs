//! Chooses regions: pieces of the ROM, each with one way in, that are worth a function.

use super::code::{Code, EDITOR_START, Piece};
use super::decode::{Flow, Instruction, decode};
use super::profile::Profile;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

/// In instructions. These two trade speed against the time that the build takes.
const LARGEST_REGION: usize = 120;
/// A region runs on into the start of another only while it is smaller than this.
const SMALL_REGION: usize = 60;
/// In the profile's counts. A rarer run stops where ways meet, so that what follows is not copied.
const WORTH_COPYING: f64 = 4000.0;
/// A way is followed if at least this share of the region's runs take it.
const LEAST_SHARE: f64 = 0.12;
/// In the profile's counts. A rarer place is left to the interpreter.
const LEAST_COUNT: f64 = 8.0;
const DEEPEST_CALL: usize = 4;
const INTERRUPT_HANDLER: u16 = 0x0038;

pub struct Rom<'a> {
    pub code: &'a Code,
    pub profile: &'a Profile,
    /// In instructions. The busiest places come first.
    pub largest_total: usize,
}

/// An instruction, with the return addresses of the calls in this region that have led to it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub address: u16,
    returns: Vec<u16>,
}

pub struct Node {
    pub address: u16,
    pub instruction: Instruction,
    pub may_be_watched: bool,
    /// SP before it, less SP at the way in.
    pub depth: i32,
    /// Where it has been seen to go, the likeliest first.
    pub ways: Vec<Way>,
}

pub struct Way {
    pub address: u16,
    /// The node there, if the region has one.
    pub to: Option<usize>,
    pub share: f64,
}

/// The first node is the way in. Each comes after all that lead to it, but for those that loop back.
pub type Region = Vec<Node>;

/// Gives each node its depth. A way that would reach a node at another depth leaves the region.
fn follow_stack(region: &mut Region) {
    let mut depths = vec![None; region.len()];
    for (index, node) in region.iter_mut().enumerate() {
        node.depth = *depths[index].get_or_insert(0);
        let Instruction { length, stack_change, is_conditional, .. } = node.instruction;
        for Way { address, to, .. } in &mut node.ways {
            let is_skipped = is_conditional && *address == node.address + length;
            let depth = node.depth + stack_change.filter(|_| !is_skipped).unwrap_or(0);
            to.take_if(|to| *depths[*to].get_or_insert(depth) != depth);
        }
    }
}

impl Rom<'_> {
    fn instruction(&self, address: u16) -> Option<Instruction> {
        let instruction = decode(&self.code.bytes[address.into()..]);
        (self.code.is_constant(address, instruction.length)
            && instruction.flow != Flow::Untranslated
            && !self.profile.watched.contains(&address))
        .then_some(instruction)
    }

    /// Where an instruction may go next, each with its share.
    fn ways(&self, place: &Place) -> Vec<(Place, f64)> {
        let Some(Instruction { length, flow, .. }) = self.instruction(place.address) else {
            return Vec::new();
        };
        let next = place.address + length;
        let onward =
            if matches!(flow, Flow::Next | Flow::Port) { vec![(next, 1.0)] } else { Vec::new() };
        let mut seen = self.profile.jumps.get(&place.address).cloned().unwrap_or(onward);
        let total: f64 = seen.iter().map(|(_, count)| count).sum();
        let caller = place
            .returns
            .last()
            .filter(|&&caller| flow == Flow::Return && seen.iter().any(|(to, _)| *to == caller));
        if let Some(&caller) = caller {
            // The other places that it has returned to belong to other callers.
            seen.retain(|(to, _)| *to == next && next != caller);
            seen.push((caller, total - seen.iter().map(|(_, count)| count).sum::<f64>()));
        }
        seen.sort_by(|one, other| other.1.total_cmp(&one.1));
        let way = |(address, count): (u16, f64)| {
            let mut returns = place.returns.clone();
            returns.pop_if(|_| caller == Some(&address));
            returns.extend((flow == Flow::Call && address != next).then_some(next));
            (Place { address, returns }, count / total)
        };
        seen.into_iter().map(way).collect()
    }

    /// The likeliest places that follow from `entry`, each with the share of runs that reach it.
    fn grow(&self, entry: u16, count: f64, entries: &BTreeSet<u16>) -> BTreeMap<Place, f64> {
        let mut places = BTreeMap::new();
        // The bits of positive numbers are in the same order as the numbers.
        let mut queue =
            BinaryHeap::from([(1_f64.to_bits(), Place { address: entry, returns: Vec::new() })]);
        while let Some((share, place)) =
            queue.pop().map(|(bits, place)| (f64::from_bits(bits), place))
        {
            let is_entry = entries.contains(&place.address);
            let is_large_enough =
                is_entry && place.returns.is_empty() && places.len() >= SMALL_REGION;
            let is_meeting = (is_entry || self.profile.meetings.contains(&place.address))
                && !self.profile.inside_loops.contains(&place.address);
            let is_too_rare = is_meeting && count * share < WORTH_COPYING && !places.is_empty();
            let is_wanted = share >= LEAST_SHARE
                && place.returns.len() <= DEEPEST_CALL
                && places.len() < LARGEST_REGION;
            if is_wanted
                && Piece::at(place.address) == Piece::at(entry)
                && !is_large_enough
                && !is_too_rare
                && !places.contains_key(&place)
                && self.instruction(place.address).is_some()
            {
                let ways = self.ways(&place);
                // What goes round a loop again leaves it in the end, by one of the other ways.
                let looping: f64 = ways
                    .iter()
                    .filter(|(to, _)| {
                        to.address <= place.address && (places.contains_key(to) || *to == place)
                    })
                    .map(|(_, part)| part)
                    .sum();
                let onward = share / (1.0 - looping).max(0.01);
                queue.extend(
                    ways.into_iter().map(|(to, part)| (share.min(onward * part).to_bits(), to)),
                );
                places.insert(place, share);
            }
        }
        places
    }

    /// Adds each place after all that it leads to. Gives the reverse of a region's order.
    fn visit(&self, place: &Place, unvisited: &mut BTreeMap<Place, f64>, order: &mut Vec<Place>) {
        if unvisited.remove(place).is_some() {
            self.ways(place).iter().for_each(|(to, _)| self.visit(to, unvisited, order));
            order.push(place.clone());
        }
    }

    /// With each way out of it, and the share of runs that take that.
    fn region(&self, entry: u16, count: f64, entries: &BTreeSet<u16>) -> (Region, Vec<(u16, f64)>) {
        let (shares, mut order, mut exits) =
            (self.grow(entry, count, entries), Vec::new(), Vec::new());
        self.visit(&Place { address: entry, returns: Vec::new() }, &mut shares.clone(), &mut order);
        order.reverse();
        let mut region = Region::new();
        for place in &order {
            let mut ways = Vec::new();
            for (to, part) in self.ways(place) {
                let node = order.iter().position(|each| *each == to);
                exits.extend(node.is_none().then_some((to.address, shares[place] * part)));
                ways.push((to.address, node, part));
            }
            let instruction = self.instruction(place.address).expect("the region has only those");
            let has_many_ways = matches!(instruction.flow, Flow::Return | Flow::Computed);
            let ways = ways
                .into_iter()
                .filter(|&(_, node, part)| !has_many_ways || node.is_some() || part > 0.5);
            region.push(Node {
                address: place.address,
                instruction,
                may_be_watched: self.profile.seldom_watched.contains(&place.address),
                depth: 0,
                ways: ways.map(|(address, to, share)| Way { address, to, share }).collect(),
            });
        }
        follow_stack(&mut region);
        (region, exits)
    }

    /// How often each address is reached from an instruction that is not translated, or that has too
    /// many ways for a region to follow.
    fn unforeseen_arrivals(&self) -> BTreeMap<u16, f64> {
        let mut arrivals = BTreeMap::new();
        for (&from, ways) in &self.profile.jumps {
            let flow = self.instruction(from).map(|instruction| instruction.flow);
            for &(to, count) in ways {
                let weight = match flow {
                    None | Some(Flow::Computed) => 1.0,
                    Some(Flow::Return) => 0.25,
                    _ => 0.0,
                };
                *arrivals.entry(to).or_default() += count * weight;
            }
        }
        arrivals.extend([(INTERRUPT_HANDLER, 1000.0), (EDITOR_START + INTERRUPT_HANDLER, 1000.0)]);
        arrivals
    }

    /// The busiest first. Each region's ways out add to the claims of the places that they lead to.
    pub fn regions(&self) -> Vec<Region> {
        let (mut claims, mut entries, mut regions) =
            (self.unforeseen_arrivals(), BTreeSet::new(), Vec::new());
        let mut total = 0;
        while let Some((&entry, &count)) =
            claims.iter().max_by(|one, other| one.1.total_cmp(other.1))
        {
            if count < LEAST_COUNT || total > self.largest_total {
                break;
            }
            claims.remove(&entry);
            if self.instruction(entry).is_some() && entries.insert(entry) {
                let (region, exits) = self.region(entry, count, &entries);
                exits
                    .into_iter()
                    .for_each(|(to, share)| *claims.entry(to).or_default() += count * share);
                total += region.len();
                regions.push(region);
            }
        }
        regions
    }
}
