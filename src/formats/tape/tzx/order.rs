//! Unrolls a TZX's jumps, loops and calls into the order in which its blocks play.

use crate::formats::cursor::Cursor;
use crate::formats::error::{FormatError, Result};
use crate::formats::tape::builder::TapeBuilder;
use crate::spectrum::tape::Block;
use std::collections::HashMap;
use std::sync::Arc;

/// Blocks visited, whether they sound or not.
const VISIT_LIMIT: usize = 1_000_000;

pub(super) enum Entry {
    Play(Vec<Arc<Block>>),
    Jump(i16),
    /// A menu. Each time that it is reached, the next choice is taken.
    Select(Vec<i16>),
    LoopStart(u16),
    LoopEnd,
    Calls(Vec<i16>),
    Return,
}

pub(super) fn play(entries: &[(Entry, Cursor)], builder: &mut TapeBuilder) -> Result<()> {
    let target = |from: usize, offset: i16| {
        let target = from.checked_add_signed(offset.into()).filter(|&to| to <= entries.len());
        target.ok_or_else(|| entries[from].1.damage("leads to a block that is not on the tape"))
    };
    // The format lets neither loops nor calls nest.
    let mut open_loop: Option<(usize, u16)> = None;
    let mut open_call: Option<(usize, &[i16])> = None;
    // For each jump, how many blocks had been played when it was first taken.
    let mut jumped_after: HashMap<usize, usize> = HashMap::new();
    let mut choices_taken: HashMap<usize, usize> = HashMap::new();
    let mut index = 0;
    for _ in 0..VISIT_LIMIT {
        let Some((entry, place)) = entries.get(index) else { return Ok(()) };
        // A visit stores nothing, but a file of many tapes must not multiply the time that it takes.
        builder.budget.spend(size_of::<Entry>())?;
        let mut next = index + 1;
        builder.place = index;
        match entry {
            Entry::Play(blocks) => {
                blocks.iter().try_for_each(|block| builder.play(block.clone()))?
            }
            Entry::Jump(offset) => {
                let is_unconditional = open_loop.is_none() && open_call.is_none();
                let blocks = &builder.tape.blocks;
                if is_unconditional && let Some(start) = jumped_after.insert(index, blocks.len()) {
                    // A game with levels goes round again each time that its tape is started.
                    if !blocks[start..].iter().any(|block| block.stops) {
                        return Err(FormatError::Refused(
                            place.damage("makes an endless loop").to_string(),
                        ));
                    }
                    builder.tape.goes_back_to = Some(start);
                    return Ok(());
                }
                next = target(index, *offset)?;
            }
            Entry::Select(choices) => {
                let taken = choices_taken.entry(index).or_default();
                match choices.get(*taken) {
                    Some(&offset) => next = target(index, offset)?,
                    None if *taken > 0 => return Ok(()),
                    None => {}
                }
                *taken += 1;
                jumped_after.clear();
            }
            Entry::LoopStart(count) => open_loop = Some((next, *count)),
            Entry::LoopEnd => {
                open_loop = open_loop.filter(|&(_, count)| count > 1);
                if let Some((start, count)) = &mut open_loop {
                    (next, *count) = (*start, *count - 1);
                }
            }
            Entry::Calls(offsets) => open_call = Some((index, offsets)),
            Entry::Return => {}
        }
        if let (Entry::Calls(_) | Entry::Return, Some((caller, offsets))) = (entry, open_call) {
            open_call = offsets.split_first().map(|(_, rest)| (caller, rest));
            next = offsets.first().map_or(Ok(caller + 1), |&offset| target(caller, offset))?;
        }
        index = next;
    }
    let problem =
        format!("is in a loop that is endless, or passes the limit of {VISIT_LIMIT} blocks");
    let place = entries.get(index).map(|(_, place)| place.damage(&problem).to_string());
    Err(FormatError::Refused(place.unwrap_or(format!("the tape {problem}"))))
}
