//! Writes regions as Rust. Rust has no goto, so a jump forward leaves a block and one back repeats a loop.

use super::code::{Piece, true_address};
use super::decode::Flow;
use super::regions::{Node, Region, Way};
use std::collections::BTreeSet;
use std::fmt::Write;
use std::ops::Range;

/// Of nodes.
#[derive(Clone)]
struct Scope {
    nodes: Range<usize>,
    is_loop: bool,
}

fn cross(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start < other.start && other.start < one.end && one.end < other.end
}

/// Nested, and the outermost first.
fn scopes(region: &Region) -> Vec<Scope> {
    let jumps = || {
        region
            .iter()
            .enumerate()
            .flat_map(|(from, node)| node.ways.iter().filter_map(move |way| Some((from, way.to?))))
    };
    let mut scopes: Vec<Scope> = Vec::new();
    for head in (0..region.len()).rev() {
        if let Some(last) =
            jumps().filter(|&(from, to)| to == head && from >= head).map(|(from, _)| from).max()
        {
            let end = scopes.iter().rev().fold(last + 1, |end, inner| {
                if cross(&(head..end), &inner.nodes) { inner.nodes.end } else { end }
            });
            scopes.push(Scope { nodes: head..end, is_loop: true });
        }
    }
    // A block ends at its target, and starts as early as it can. So none leads into a loop.
    for target in jumps().filter(|(from, to)| to > from).map(|(_, to)| to).collect::<BTreeSet<_>>()
    {
        let around = scopes.iter().filter(|scope| {
            scope.is_loop && scope.nodes.start < target && target < scope.nodes.end
        });
        let start = around.map(|scope| scope.nodes.start).max().unwrap_or(0);
        let is_needed = jumps().any(|(from, to)| {
            to == target
                && from >= start
                && from < target
                && !falls_through(region, &scopes, from, to)
        });
        scopes.extend(is_needed.then_some(Scope { nodes: start..target, is_loop: false }));
    }
    scopes.sort_by_key(|scope| (scope.nodes.start, usize::MAX - scope.nodes.end, scope.is_loop));
    scopes
}

fn falls_through(region: &Region, scopes: &[Scope], from: usize, to: usize) -> bool {
    to == from + 1
        && region[from].instruction.flow == Flow::Next
        && !scopes.iter().any(|scope| scope.is_loop && scope.nodes.end == to)
}

/// From each node, the most T-states that can pass before the region is left or a loop repeats.
fn longest_times(region: &Region) -> Vec<u32> {
    let mut times = vec![0; region.len()];
    for (index, node) in region.iter().enumerate().rev() {
        let onward = node.ways.iter().filter_map(|way| Some(times[way.to?])).max();
        times[index] = node.instruction.most_t_states + onward.unwrap_or(0);
    }
    times
}

/// For each node, the registers that may have changed by its end. Only those are put back.
fn changes(region: &Region) -> Vec<u8> {
    let mut changes: Vec<u8> = region.iter().map(|node| node.instruction.changes).collect();
    loop {
        let before = changes.clone();
        for (from, node) in region.iter().enumerate() {
            node.ways.iter().filter_map(|way| way.to).for_each(|to| changes[to] |= changes[from]);
        }
        if changes == before {
            return changes;
        }
    }
}

/// The bytes that it may use below the first SP, and from there up.
fn stack_reach(region: &Region) -> Option<(i32, i32)> {
    let reach = |node: &Node| {
        let change = node.instruction.stack_change?;
        let lowest = node.depth + change.min(0);
        Some((-lowest.min(0), (lowest + 2).max(0)))
    };
    region.iter().filter_map(reach).reduce(|one, other| (one.0.max(other.0), one.1.max(other.1)))
}

/// The compiler moves a rare way aside, with the work on the flags that only it needs.
fn hint(share: f64) -> &'static str {
    const RARE: f64 = 0.15;
    if share < RARE { "cold_path(); " } else { "" }
}

/// The first address of a region in RAM, and its length.
fn span_in_ram(region: &Region) -> Option<(u16, u16)> {
    let start = region.iter().map(|node| node.address).min()?;
    let end = region.iter().map(|node| node.address + node.instruction.length).max()?;
    (Piece::at(start) == Piece::Routines).then_some((start, end - start))
}

/// Whether a node has gone this way.
fn test(region: &Region, node: &Node, way: &Way) -> String {
    let test = format!("z.pc == {:#06X}", true_address(way.address));
    match way.to {
        // A return may go to the next address, as it does when it is not taken.
        Some(to) if node.instruction.is_conditional && node.instruction.stack_change.is_some() => {
            format!("{test} && z.cpu.sp == _sp.wrapping_add_signed({})", region[to].depth)
        }
        _ => test,
    }
}

fn head(region: &Region, t_states: u32) -> String {
    let (stack, code, entry) = (stack_reach(region), span_in_ram(region), region[0].address);
    let iy = region.iter().any(|node| node.instruction.uses_iy);
    let needs =
        format!("Needs {{ t_states: {t_states}, stack: {stack:?}, iy: {iy}, code: {code:?} }}");
    let bus = ["BASIC", "ROUTINES", "EDITOR"][Piece::at(entry) as usize];
    format!(
        "region!(at_{entry:04x}, {bus}, {:#06X}, {needs}, |z, cpu, _sp| {{\n",
        true_address(entry)
    )
}

fn function(region: &Region, entries: &BTreeSet<u16>) -> String {
    let (scopes, times, changes) = (scopes(region), longest_times(region), changes(region));
    // From RAM, an address may be in either ROM.
    let sure_pieces = [Piece::at(region[0].address), Piece::Routines];
    let mut text = head(region, times[0]);
    for (index, node) in region.iter().enumerate() {
        let state = format!("z, cpu, {:#08b}", changes[index]);
        for Scope { nodes, is_loop } in scopes.iter().filter(|scope| scope.nodes.start == index) {
            text += &if *is_loop {
                format!("'back_{index}: loop {{\n")
            } else {
                format!("'on_{}: {{\n", nodes.end)
            };
        }
        let go = |&Way { address, to, .. }: &Way| match to {
            Some(to) if to <= index => format!("again!({state}, {}, 'back_{to})", times[to]),
            Some(to) if falls_through(region, &scopes, index, to) => String::new(),
            Some(to)
                if scopes.iter().any(|scope| {
                    !scope.is_loop && scope.nodes.end == to && scope.nodes.contains(&index)
                }) =>
            {
                format!("break 'on_{to}")
            }
            _ if entries.contains(&address) && sure_pieces.contains(&Piece::at(address)) => {
                format!("leave!({state}, at_{address:04x})")
            }
            _ => format!("leave!({state})"),
        };
        write!(text, "z.pc = {:#06X}; ", true_address(node.address)).ok();
        if node.may_be_watched {
            write!(text, "stop_if_watched!({state}); ").ok();
        }
        writeln!(text, "z.{}();", node.instruction.method).ok();
        if node.instruction.flow == Flow::Port {
            writeln!(text, "after_port!({state});").ok();
        }
        if let (Flow::Next | Flow::Port, [only]) = (node.instruction.flow, &node.ways[..]) {
            text.extend(Some(go(only)).filter(|jump| !jump.is_empty()).map(|jump| jump + ";\n"));
        } else {
            for way in &node.ways {
                writeln!(
                    text,
                    "if {} {{ {}{}; }}",
                    test(region, node, way),
                    hint(way.share),
                    go(way)
                )
                .ok();
            }
            let rest = 1.0 - node.ways.iter().map(|way| way.share).sum::<f64>();
            writeln!(text, "{}leave!({state});", hint(rest)).ok();
        }
        text += &"}\n".repeat(scopes.iter().filter(|scope| scope.nodes.end == index + 1).count());
    }
    text + "});\n\n"
}

/// A function for each region, and the lists of their entries and of every address in them.
pub fn source(regions: &[Region]) -> String {
    let entries: BTreeSet<u16> = regions.iter().map(|region| region[0].address).collect();
    let mut text: String = regions.iter().map(|region| function(region, &entries)).collect();
    text += "const REGIONS: &[(Place, Region)] = &[\n";
    for &entry in &entries {
        let place = ["Basic", "Ram", "Editor"][Piece::at(entry) as usize];
        writeln!(text, "(Place::{place}({:#06X}), at_{entry:04x}),", true_address(entry)).ok();
    }
    text += "];\n";
    for (name, is_editor) in [("COVERED", false), ("COVERED_IN_EDITOR", true)] {
        let nodes = regions.iter().flatten().filter(|node| !node.may_be_watched);
        let nodes = nodes.filter(|node| (Piece::at(node.address) == Piece::Editor) == is_editor);
        let covered: BTreeSet<u16> = nodes.map(|node| true_address(node.address)).collect();
        writeln!(text, "const {name}: &[u16] = &{:?};", Vec::from_iter(covered)).ok();
    }
    let largest = regions.iter().map(Vec::len).max().unwrap_or(0);
    let longest = regions.iter().flat_map(longest_times).max().unwrap_or(0);
    writeln!(text, "const LARGEST_REGION: u32 = {largest};").ok();
    text + &format!(
        "/// In T-states, with no contention.\npub const LONGEST_REGION: u32 = {longest};\n"
    )
}
