//! Each type of TZX block.

use super::order::Entry;
use crate::formats::cursor::Cursor;
use crate::formats::error::{FormatError, Result};
use crate::formats::tape::builder::{Description, SIGNAL_LIMIT, TapeBuilder, over_limit};
use crate::formats::tape::csw;
use crate::spectrum::Model;
use crate::spectrum::tape::{Block, Encoding, Onset, Signal, Wave};
use std::borrow::Cow;

pub(super) const STANDARD_DATA: u8 = 0x10;
const TURBO_DATA: u8 = 0x11;
const PURE_TONE: u8 = 0x12;
const PULSE_SEQUENCE: u8 = 0x13;
const PURE_DATA: u8 = 0x14;
const DIRECT_RECORDING: u8 = 0x15;
const COMMODORE_DATA: u8 = 0x16;
const COMMODORE_TURBO: u8 = 0x17;
const CSW_RECORDING: u8 = 0x18;
const GENERALIZED_DATA: u8 = 0x19;
const PAUSE: u8 = 0x20;
const GROUP_START: u8 = 0x21;
const GROUP_END: u8 = 0x22;
const JUMP: u8 = 0x23;
const LOOP_START: u8 = 0x24;
const LOOP_END: u8 = 0x25;
const CALL_SEQUENCE: u8 = 0x26;
const RETURN: u8 = 0x27;
const SELECT: u8 = 0x28;
const STOP_IF_48K: u8 = 0x2A;
const SET_LEVEL: u8 = 0x2B;
const TEXT: u8 = 0x30;
const MESSAGE: u8 = 0x31;
const ARCHIVE_INFO: u8 = 0x32;
const HARDWARE_TYPE: u8 = 0x33;
const EMULATION_INFO: u8 = 0x34;
const CUSTOM_INFO: u8 = 0x35;
const SNAPSHOT: u8 = 0x40;
const GLUE: u8 = 0x5A;

pub(super) fn read(cursor: &mut Cursor, builder: &mut TapeBuilder) -> Result<Entry> {
    let blocks = match cursor.byte()? {
        STANDARD_DATA => {
            let (pause, bytes) = (cursor.word()?, cursor.counted(2)?.rest());
            builder.check_sum(bytes, cursor)?;
            vec![Block::standard(bytes, pause)]
        }
        TURBO_DATA => vec![turbo_data(cursor)?],
        PURE_TONE => vec![Block::of([Signal::tone(cursor.number(2)?, cursor.number(2)?)])],
        PULSE_SEQUENCE => {
            let count = cursor.byte()?;
            vec![Block::of([Signal::once(Onset::Edge, &cursor.pulses(count.into())?)])]
        }
        PURE_DATA => vec![pure_data(cursor)?],
        DIRECT_RECORDING => vec![direct_recording(cursor)?],
        CSW_RECORDING => csw_recording(&mut cursor.counted(4)?, builder)?,
        GENERALIZED_DATA => vec![generalized_data(&mut cursor.counted(4)?)?],
        PAUSE => match cursor.word()? {
            0 => vec![Block::stop()],
            milliseconds => vec![Block::of(Signal::pause(milliseconds))],
        },
        STOP_IF_48K => cursor.counted(4).map(|_| vec![builder.stop_if_48k()])?,
        SET_LEVEL => vec![Block::of([Signal::next_level(cursor.counted(4)?.byte()? != 0)])],
        JUMP => return Ok(Entry::Jump(cursor.word()? as i16)),
        LOOP_START => return Ok(Entry::LoopStart(cursor.word()?)),
        LOOP_END => return Ok(Entry::LoopEnd),
        CALL_SEQUENCE => {
            let offsets = (0..cursor.word()?).map(|_| Ok(cursor.word()? as i16));
            return offsets.collect::<Result<_>>().map(Entry::Calls);
        }
        RETURN => return Ok(Entry::Return),
        SELECT => return selection(&mut cursor.counted(2)?, builder.model).map(Entry::Select),
        ARCHIVE_INFO => archive_info(cursor, &mut builder.description).map(|()| vec![])?,
        HARDWARE_TYPE => {
            let count = cursor.byte()?;
            let (records, _) = cursor.take(usize::from(count) * 3)?.as_chunks();
            builder.tape.needs_128k |= needs_128k(records)?;
            builder.tape.uses_sound_chip |= records.contains(&USES_SOUND_CHIP);
            vec![]
        }
        COMMODORE_DATA | COMMODORE_TURBO => return Err(FormatError::OtherModel("Commodore 64")),
        other => skip(other, cursor).map(|()| vec![])?,
    };
    blocks.into_iter().map(|block| builder.store(block)).collect::<Result<_>>().map(Entry::Play)
}

/// Passes a block that only describes the tape.
fn skip(id: u8, cursor: &mut Cursor) -> Result<()> {
    let (fixed_bytes, length_width) = match id {
        GROUP_END => (0, 0),
        GROUP_START | TEXT => (0, 1),
        MESSAGE => (1, 1),
        EMULATION_INFO => (8, 0),
        CUSTOM_INFO => (16, 4),
        SNAPSHOT => (1, 3),
        GLUE => (9, 0),
        // Any type added since version 1.10 starts with its length.
        _ => return cursor.counted(4).map(drop).map_err(|_| cursor.damage("is of no known type")),
    };
    cursor.take(fixed_bytes)?;
    cursor.counted(length_width).map(drop)
}

/// Some files give too short a length, so its strings count if they run past that and a block follows.
fn archive_info(cursor: &mut Cursor, description: &mut Description) -> Result<()> {
    const TITLE: u8 = 0;
    const PUBLISHER: u8 = 1;
    const YEAR: u8 = 3;
    let mut by_strings = cursor.clone();
    let read = by_strings.take(3).and_then(|fields| {
        (0..fields[2]).try_for_each(|_| {
            let (id, text) = (by_strings.byte()?, by_strings.counted(1)?.rest());
            let field = match id {
                TITLE => &mut description.title,
                PUBLISHER => &mut description.publisher,
                YEAR => &mut description.year,
                _ => return Ok(()),
            };
            Description::fill(
                field,
                &crate::formats::text::decode(text, encoding_rs::WINDOWS_1252),
            );
            Ok(())
        })
    });
    cursor.counted(2)?;
    let is_followed_well =
        by_strings.rest().first().is_none_or(|id| (STANDARD_DATA..=CUSTOM_INFO).contains(id));
    if read.is_ok() && is_followed_well && by_strings.rest().len() < cursor.rest().len() {
        *cursor = by_strings;
    }
    Ok(())
}

/// Data with a length of three bytes, and how many of its bits count.
fn bit_stream<'a>(cursor: &mut Cursor<'a>, bits_in_last_byte: u8) -> Result<(&'a [u8], u32)> {
    let bytes = cursor.counted(3)?.rest();
    let unused = 8u8.saturating_sub(bits_in_last_byte);
    Ok((bytes, (bytes.len() as u32 * 8).saturating_sub(unused.into())))
}

fn turbo_data(cursor: &mut Cursor) -> Result<Block> {
    let mut length = || cursor.number(2);
    let encoding = Encoding {
        pilot: length()?,
        sync: [length()?, length()?],
        zero: length()?,
        one: length()?,
        pilot_count: length()?,
    };
    let (last_bits, pause) = (cursor.byte()?, cursor.word()?);
    let (bytes, bit_count) = bit_stream(cursor, last_bits)?;
    Ok(Block::data(encoding, bytes, bit_count, pause))
}

fn pure_data(cursor: &mut Cursor) -> Result<Block> {
    let (zero, one) = (cursor.number(2)?, cursor.number(2)?);
    let (last_bits, pause) = (cursor.byte()?, cursor.word()?);
    let (bytes, bit_count) = bit_stream(cursor, last_bits)?;
    let data = Signal::bits(zero, one, bytes.into(), bit_count);
    Ok(Block::of([data].into_iter().chain(Signal::pause(pause))))
}

fn direct_recording(cursor: &mut Cursor) -> Result<Block> {
    let (sample, pause, last_bits) = (cursor.number(2)?, cursor.word()?, cursor.byte()?);
    let (bytes, count) = bit_stream(cursor, last_bits)?;
    let alphabet = [Onset::Low, Onset::High].map(|level| Wave::new(level, &[sample])).into();
    let samples = Signal::Encoded { alphabet, data: bytes.into(), count };
    Ok(Block::of([samples].into_iter().chain(Signal::pause(pause))))
}

fn csw_recording(cursor: &mut Cursor, builder: &mut TapeBuilder) -> Result<Vec<Block>> {
    let (pause, rate, compression) = (cursor.word()?, cursor.number(3)?, cursor.byte()?);
    let _pulse_count = cursor.long()?;
    let mut blocks = csw::blocks(cursor, rate, compression, builder)?;
    blocks.push(Block::of(Signal::pause(pause)));
    Ok(blocks)
}

fn generalized_data(cursor: &mut Cursor) -> Result<Block> {
    let pause = cursor.word()?;
    let mut shape = || Result::Ok((cursor.long()?, cursor.byte()?, cursor.byte()?));
    let (pilot_runs, pilot_pulses, pilot_symbols) = shape()?;
    let (count, data_pulses, data_symbols) = shape()?;
    let mut signals = Vec::new();
    if pilot_runs > 0 {
        let alphabet = alphabet(cursor, pilot_symbols, pilot_pulses)?;
        for _ in 0..pilot_runs {
            let wave = alphabet.get(usize::from(cursor.byte()?)).cloned();
            let wave =
                wave.ok_or_else(|| cursor.damage("uses a symbol that it does not define"))?;
            signals.push(Signal::Repeated { wave, count: cursor.number(2)? });
            if signals.len() > SIGNAL_LIMIT {
                return Err(over_limit("tones", SIGNAL_LIMIT));
            }
        }
    }
    let leader = signals.len().min(1);
    if count > 0 {
        let alphabet = alphabet(cursor, data_symbols, data_pulses)?;
        let bits = Signal::bits_per_symbol(alphabet.len()).saturating_mul(count as usize);
        let data = cursor.take(bits.div_ceil(8))?.into();
        signals.push(Signal::Encoded { alphabet: alphabet.into(), data, count });
    }
    Ok(Block { leader, ..Block::of(signals.into_iter().chain(Signal::pause(pause))) })
}

/// A size of 0 means 256, and a pulse of 0 ends a symbol early.
fn alphabet(cursor: &mut Cursor, size: u8, longest: u8) -> Result<Vec<Wave>> {
    const ONSETS: [Onset; 4] = [Onset::Edge, Onset::Hold, Onset::Low, Onset::High];
    let symbol = |_| {
        let onset = ONSETS[usize::from(cursor.byte()?) % ONSETS.len()];
        let pulses = cursor.pulses(longest.into())?;
        Ok(Wave::new(onset, pulses.split(|&pulse| pulse == 0).next().unwrap_or_default()))
    };
    (0..=size.wrapping_sub(1)).map(symbol).collect()
}

/// The choices in the order in which they are taken: those that name only another model are left out.
fn selection(cursor: &mut Cursor, model: Model) -> Result<Vec<i16>> {
    let choices = (0..cursor.byte()?)
        .map(|_| Ok((cursor.word()? as i16, String::from_utf8_lossy(cursor.counted(1)?.rest()))));
    let mut choices = choices.collect::<Result<Vec<_>>>()?;
    let (own, other) = if model.parts().has_paging { ("128", "48") } else { ("48", "128") };
    choices.sort_by_key(|(_, text)| (!text.contains(own), text.contains(other)));
    let is_wanted = |(index, (_, text)): &(usize, &(i16, Cow<str>))| {
        *index == 0 || text.contains(own) || !text.contains(other)
    };
    Ok(choices.iter().enumerate().filter(is_wanted).map(|(_, (offset, _))| *offset).collect())
}

/// In a list of hardware: sound devices, the 128K's kind of chip, and that the software uses it.
const USES_SOUND_CHIP: [u8; 3] = [0x03, 0x00, 1];

/// An error if the list of hardware rules out every model that typein has.
fn needs_128k(records: &[[u8; 3]]) -> Result<bool> {
    const COMPUTER: u8 = 0;
    const DOES_NOT_RUN: u8 = 3;
    const SPECTRUM_16K_OR_48K: std::ops::RangeInclusive<u8> = 0..=2;
    const SPECTRUM_48K: u8 = 1;
    /// With the +2 and the Pentagon.
    const SPECTRUM_128K: [u8; 3] = [0x03, 0x04, 0x09];
    const SPECTRUM_PLUS_3: u8 = 0x05;
    const ZX80_OR_ZX81: [u8; 2] = [0x0C, 0x0D];

    let runs = |record: &&[u8; 3]| record[0] == COMPUTER && record[2] != DOES_NOT_RUN;
    let runs_on: Vec<u8> = records.iter().filter(runs).map(|record| record[1]).collect();
    let rules_out = |model| records.contains(&[COMPUTER, model, DOES_NOT_RUN]);
    if runs_on.iter().any(|model| SPECTRUM_16K_OR_48K.contains(model)) {
        Ok(false)
    } else if runs_on.iter().any(|model| ZX80_OR_ZX81.contains(model)) {
        Err(FormatError::OtherModel("ZX80 or ZX81"))
    } else if !rules_out(SPECTRUM_48K) {
        Ok(false)
    } else if !SPECTRUM_128K[..2].iter().any(|&model| rules_out(model))
        || runs_on.iter().any(|model| SPECTRUM_128K.contains(model))
    {
        Ok(true)
    } else if runs_on.contains(&SPECTRUM_PLUS_3) {
        Err(FormatError::OtherModel("Spectrum +2A or +3"))
    } else {
        Err(FormatError::OtherModel("other models that it lists"))
    }
}
