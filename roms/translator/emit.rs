//! Writes regions as Rust. Rust has no goto, so a jump forward leaves a block and one back repeats a loop.

use super::decode::Flow;
use super::regions::Region;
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
        region.iter().enumerate().flat_map(|(from, node)| {
            node.ways.iter().filter_map(move |(_, to)| Some((from, (*to)?)))
        })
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
        let onward = node.ways.iter().filter_map(|(_, to)| Some(times[(*to)?])).max();
        times[index] = node.instruction.most_t_states + onward.unwrap_or(0);
    }
    times
}

fn function(region: &Region, entries: &BTreeSet<u16>) -> String {
    let (scopes, times) = (scopes(region), longest_times(region));
    let mut text =
        format!("region!(at_{0:04x}, {0:#06X}, {1}, |z, cpu| {{\n", region[0].address, times[0]);
    let uses_alternates = region.iter().any(|node| node.instruction.uses_alternates);
    writeln!(text, "const USES_ALTERNATES: bool = {uses_alternates};").ok();
    for (index, node) in region.iter().enumerate() {
        for Scope { nodes, is_loop } in scopes.iter().filter(|scope| scope.nodes.start == index) {
            text += &if *is_loop {
                format!("'back_{index}: loop {{\n")
            } else {
                format!("'on_{}: {{\n", nodes.end)
            };
        }
        let go = |&(address, to): &(u16, Option<usize>)| match to {
            Some(to) if to <= index => format!("again!(z, cpu, {}, 'back_{to})", times[to]),
            Some(to) if falls_through(region, &scopes, index, to) => String::new(),
            Some(to)
                if scopes.iter().any(|scope| {
                    !scope.is_loop && scope.nodes.end == to && scope.nodes.contains(&index)
                }) =>
            {
                format!("break 'on_{to}")
            }
            _ if entries.contains(&address) => format!("leave!(z, cpu, at_{address:04x})"),
            _ => "leave!(z, cpu, run)".into(),
        };
        writeln!(text, "z.pc = {:#06X}; z.{}();", node.address, node.instruction.method).ok();
        if node.instruction.flow == Flow::Port {
            text += "after_port!(z, cpu);\n";
        }
        if let (Flow::Next | Flow::Port, [only]) = (node.instruction.flow, &node.ways[..]) {
            text.extend(Some(go(only)).filter(|jump| !jump.is_empty()).map(|jump| jump + ";\n"));
        } else {
            for way in &node.ways {
                writeln!(text, "if z.pc == {:#06X} {{ {}; }}", way.0, go(way)).ok();
            }
            text += "leave!(z, cpu, run);\n";
        }
        text += &"}\n".repeat(scopes.iter().filter(|scope| scope.nodes.end == index + 1).count());
    }
    text + "});\n\n"
}

/// A function for each region, and the lists of their entries and of every address in them.
pub fn source(regions: &[Region]) -> String {
    let entries: BTreeSet<u16> = regions.iter().map(|region| region[0].address).collect();
    let covered: BTreeSet<u16> = regions.iter().flatten().map(|node| node.address).collect();
    let listed: String =
        entries.iter().map(|entry| format!("({entry:#06X}, at_{entry:04x}),\n")).collect();
    let largest = regions.iter().map(Vec::len).max().unwrap_or(0);
    let functions: String = regions.iter().map(|region| function(region, &entries)).collect();
    format!(
        "{functions}const REGIONS: &[(u16, Region)] = &[\n{listed}];\n\nconst COVERED: &[u16] = &{:?};\n\nconst LARGEST_REGION: u32 = {largest};\n",
        Vec::from_iter(covered)
    )
}
