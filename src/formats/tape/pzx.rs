//! PZX 1.0.

use super::builder::{Description, SIGNAL_LIMIT, TapeBuilder, check_block_count, over_limit};
use crate::formats::cursor::Cursor;
use crate::formats::error::Result;
use crate::spectrum::tape::{Block, Encoding, Onset, Signal, Wave};

pub const SIGNATURE: &[u8] = b"PZXT";
const LEVEL_BIT: u32 = 1 << 31;

const ONLY_A_48K: [u8; 2] = [1, 0];

pub(super) fn read(image: &[u8], builder: &mut TapeBuilder) -> Result<()> {
    let mut cursor = Cursor::new(image);
    cursor.clone().signature(SIGNATURE, "PZX")?;
    // Pulses wait here, to become the leader of any data that follows.
    let mut pending = Block::default();
    let mut number = 0;
    while !cursor.is_empty() {
        number += 1;
        check_block_count(number)?;
        cursor.begin(format!("block {number}"));
        let read = read_block(&mut cursor, &mut pending, builder);
        if builder.note_damage(read)?.is_none() {
            break;
        }
    }
    builder.push(pending)?;
    Ok(())
}

fn read_block(cursor: &mut Cursor, pending: &mut Block, builder: &mut TapeBuilder) -> Result<()> {
    let (tag, mut body) = (cursor.take(4)?, cursor.counted(4)?);
    let block = match tag {
        b"PZXT" => {
            describe(body.rest(), &mut builder.description);
            return Ok(());
        }
        b"PULS" => return builder.push(std::mem::replace(pending, pulses(&mut body)?)),
        b"DATA" => return builder.push(data(&mut body, std::mem::take(pending))?),
        b"PAUS" => {
            let (high, length) = level_and_count(&mut body)?;
            Block::of([Signal::once(if high { Onset::High } else { Onset::Low }, &[length])])
        }
        b"STOP" if body.rest().starts_with(&ONLY_A_48K) => builder.stop_if_48k(),
        b"STOP" => Block::stop(),
        _ => return Ok(()),
    };
    builder.push(std::mem::take(pending))?;
    builder.push(block)
}

/// After two bytes of version come strings: the title, and then keys and their values.
fn describe(header: &[u8], description: &mut Description) {
    let text = String::from_utf8_lossy(header.get(2..).unwrap_or_default());
    let mut strings = text.split('\0');
    Description::fill(&mut description.title, strings.next().unwrap_or_default());
    while let Some((key, value)) = strings.next().zip(strings.next()) {
        match key {
            "Publisher" => Description::fill(&mut description.publisher, value),
            "Year" => Description::fill(&mut description.year, value),
            _ => {}
        }
    }
}

fn level_and_count(body: &mut Cursor) -> Result<(bool, u32)> {
    let field = body.long()?;
    Ok((field & LEVEL_BIT != 0, field & !LEVEL_BIT))
}

/// A word above 8000 hex is a count, and a length from 8000 hex up takes a second word.
fn pulses(body: &mut Cursor) -> Result<Block> {
    const MORE: u32 = 0x8000;
    let mut signals = vec![Signal::next_level(false)];
    let mut single_pulses = Vec::new();
    while !body.is_empty() {
        let (mut count, mut length) = (1, body.number(2)?);
        if length > MORE {
            (count, length) = (length - MORE, body.number(2)?);
        }
        if length >= MORE {
            length = (length - MORE) << 16 | body.number(2)?;
        }
        if count == 1 {
            single_pulses.push(length);
        }
        if (count > 1 || body.is_empty()) && !single_pulses.is_empty() {
            signals.push(Signal::once(Onset::Edge, &std::mem::take(&mut single_pulses)));
        }
        if count > 1 {
            signals.push(Signal::tone(length, count));
        }
        if signals.len() > SIGNAL_LIMIT {
            return Err(over_limit("tones", SIGNAL_LIMIT));
        }
    }
    Ok(Block::of(signals))
}

fn data(body: &mut Cursor, mut block: Block) -> Result<Block> {
    let ((high, count), tail) = (level_and_count(body)?, body.number(2)?);
    let lengths = (body.byte()?, body.byte()?);
    let (zero, one) = (body.pulses(lengths.0.into())?, body.pulses(lengths.1.into())?);
    let data: std::sync::Arc<[u8]> = body.take(count.div_ceil(8) as usize)?.into();
    if let ([zero, _], [one, _], false) = (&zero[..], &one[..], block.signals.is_empty())
        && Encoding::rom_reads(*zero, *one)
        && count.is_multiple_of(8)
    {
        block.bytes = Some(data.clone());
    }
    block.leader = block.signals.len();
    let alphabet = [zero, one].map(|pulses| Wave::new(Onset::Edge, &pulses)).into();
    block.signals.extend([Signal::next_level(high), Signal::Encoded { alphabet, data, count }]);
    block.signals.extend((tail > 0).then(|| Signal::once(Onset::Edge, &[tail])));
    Ok(block)
}
