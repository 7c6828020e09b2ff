//! Z80 snapshots: versions 1 to 3 are read, and version 3 is written.

use super::registers::{UNTIMED_START, interrupt_mode, stored_pc};
use crate::formats::cursor::{Cursor, put_words};
use crate::formats::error::{FormatError, Result};
use crate::spectrum::Machine;
use crate::spectrum::memory::{RAM_SIZE, RAM_START};
use crate::spectrum::timing::FRAME;

const PAGE_SIZE: usize = 0x4000;
/// The numbers of the 48K's pages, in address order.
const PAGES: [u8; 3] = [8, 4, 5];
const UNCOMPRESSED: u16 = 0xFFFF;
const RUN: u8 = 0xED;
const VERSION_1_COMPRESSED: u8 = 1 << 5;
const ISSUE_2: u8 = 1 << 2;
const VERSION_2_LENGTH: usize = 23;
const VERSION_3_LENGTH: usize = 54;
/// The clock counts down through each quarter of the frame.
const QUARTER: u32 = FRAME / 4;
/// From the hardware mode's byte to the clock's.
const UNUSED_BEFORE_CLOCK: usize = 20;
/// In the third of those bytes: the 48K is really a 16K.
const SMALLER_MODEL: u8 = 1 << 7;

pub(super) fn read(bytes: &[u8], machine: &mut Machine) -> Result<()> {
    let (mut cursor, cpu) = (Cursor::new(bytes), &mut machine.cpu);
    cpu.set_af(cursor.word()?.swap_bytes());
    cursor.fill_words([&mut cpu.bc, &mut cpu.hl])?;
    cursor.fill_words([&mut cpu.pc, &mut cpu.sp])?;
    cpu.i = cursor.byte()?;
    let r = cursor.byte()?;
    // Early programs wrote 255 to mean 1.
    let flags = Some(cursor.byte()?).filter(|&flags| flags != u8::MAX).unwrap_or(1);
    cpu.set_r(r & 0x7F | flags << 7);
    cpu.de.set(cursor.word()?);
    cursor.fill_words([&mut cpu.alt_bc, &mut cpu.alt_de, &mut cpu.alt_hl])?;
    cpu.alt_af = cursor.word()?.swap_bytes();
    cursor.fill_words([&mut cpu.iy, &mut cpu.ix])?;
    (cpu.iff1, cpu.iff2) = (cursor.byte()? != 0, cursor.byte()? != 0);
    let settings = cursor.byte()?;
    cpu.interrupt_mode = interrupt_mode(settings & 3, &cursor)?;
    machine.peripherals_mut().issue_2 = settings & ISSUE_2 != 0;
    machine.set_ula_output(flags >> 1 & 7);
    machine.set_frame_time(UNTIMED_START);
    if machine.cpu.pc == 0 {
        let pages_needed = read_extension(&mut cursor.counted(2)?, machine)?;
        return read_pages(&mut cursor, machine, pages_needed);
    }
    cursor.begin("the memory block".into());
    let ram = match flags & VERSION_1_COMPRESSED {
        0 => cursor.take(RAM_SIZE)?.into(),
        _ => expand(&mut cursor, RAM_SIZE)?,
    };
    machine.memory.poke_all(RAM_START, &ram);
    Ok(())
}

/// Says how many pages of RAM the model has.
fn read_extension(cursor: &mut Cursor, machine: &mut Machine) -> Result<usize> {
    let length = cursor.rest().len();
    let is_version_2 = length == VERSION_2_LENGTH;
    if !is_version_2 && !(VERSION_3_LENGTH..=VERSION_3_LENGTH + 1).contains(&length) {
        return Err(cursor.damage("is not that of a Z80 snapshot"));
    }
    machine.cpu.pc = cursor.word()?;
    let other_model = match cursor.byte()? {
        0 | 1 => None,
        3 if !is_version_2 => None,
        2 => Some("SamRam"),
        3..=6 => Some("Spectrum 128K"),
        7 | 8 => Some("Spectrum +3, a 128K model"),
        9 => Some("Pentagon, a 128K model"),
        10 => Some("Scorpion, a 128K model"),
        11 => Some("Didaktik"),
        12 | 13 => Some("Spectrum +2, a 128K model"),
        14 => Some("Timex TC2048"),
        15 | 128 => Some("Timex 2068"),
        other => return Err(cursor.damage(format!("names the unknown model {other}"))),
    };
    if let Some(model) = other_model {
        return Err(FormatError::OtherModel(model));
    }
    let is_16k = cursor.take(UNUSED_BEFORE_CLOCK)?[2] & SMALLER_MODEL != 0;
    if !is_version_2 {
        let (countdown, quarter) = (cursor.number(2)?, cursor.number(1)?);
        let quarter_end = ((quarter + 1) % 4 + 1) * QUARTER;
        machine.set_frame_time(quarter_end.saturating_sub(countdown + 1));
    }
    Ok(if is_16k { 1 } else { PAGES.len() })
}

fn read_pages(cursor: &mut Cursor, machine: &mut Machine, pages_needed: usize) -> Result<()> {
    let mut missing = PAGES[..pages_needed].to_vec();
    for number in 1..=u8::MAX {
        cursor.begin(format!("memory block {number}"));
        if missing.is_empty() {
            break;
        }
        let (length, page) = (cursor.word()?, cursor.byte()?);
        let bytes = match length {
            UNCOMPRESSED => cursor.take(PAGE_SIZE)?.into(),
            _ => expand(&mut cursor.section(length.into())?, PAGE_SIZE)?,
        };
        if let Some(index) = PAGES.iter().position(|&each| each == page) {
            machine.memory.poke_all(RAM_START + (index * PAGE_SIZE) as u16, &bytes);
        }
        missing.retain(|&each| each != page);
        if number == u8::MAX {
            return Err(cursor.damage("is one more than any Spectrum has"));
        }
    }
    Ok(())
}

/// ED ED, a count and a byte stand for a run.
fn expand(cursor: &mut Cursor, size: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(size);
    while bytes.len() < size {
        if let [RUN, RUN, count, byte, ..] = *cursor.rest() {
            bytes.resize(bytes.len() + usize::from(count), byte);
            cursor.take(4)?;
        } else {
            bytes.push(cursor.byte().map_err(|_| cursor.damage("is cut short"))?);
        }
    }
    if bytes.len() > size {
        Err(cursor.damage("unpacks to more than it should"))
    } else {
        Ok(bytes)
    }
}

fn compress(mut rest: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    while let Some(&byte) = rest.first() {
        let count = rest.iter().take(u8::MAX.into()).take_while(|&&each| each == byte).count();
        let taken = if count >= 5 || (byte == RUN && count >= 2) {
            bytes.extend([RUN, RUN, count as u8, byte]);
            count
        } else {
            // The byte after a lone ED must not start a run.
            let literal = &rest[..rest.len().min(if byte == RUN { 2 } else { 1 })];
            bytes.extend(literal);
            literal.len()
        };
        rest = &rest[taken..];
    }
    bytes
}

pub(super) fn write(machine: &Machine) -> Vec<u8> {
    const MODEL_48K: u8 = 0;
    let (cpu, t) = (&machine.cpu, machine.frame_time());
    let mut bytes = Vec::new();
    put_words(&mut bytes, &[cpu.af().swap_bytes(), cpu.bc.get(), cpu.hl.get(), 0, cpu.sp]);
    bytes.extend([cpu.i, cpu.r() & 0x7F, cpu.r() >> 7 | machine.border() << 1]);
    put_words(
        &mut bytes,
        &[cpu.de.get(), cpu.alt_bc, cpu.alt_de, cpu.alt_hl, cpu.alt_af.swap_bytes()],
    );
    put_words(&mut bytes, &[cpu.iy.get(), cpu.ix.get()]);
    let issue = if machine.peripherals().issue_2 { ISSUE_2 } else { 0 };
    bytes.extend([cpu.iff1.into(), cpu.iff2.into(), cpu.interrupt_mode as u8 | issue]);

    put_words(&mut bytes, &[VERSION_3_LENGTH as u16]);
    let end = bytes.len() + VERSION_3_LENGTH;
    put_words(&mut bytes, &[stored_pc(machine)]);
    bytes.push(MODEL_48K);
    bytes.extend([0; UNUSED_BEFORE_CLOCK]);
    put_words(&mut bytes, &[(QUARTER - t % QUARTER - 1) as u16]);
    // The last two say that both halves of the first 16K are ROM.
    bytes.extend([((t / QUARTER + 3) % 4) as u8, 0, 0, 0, 0xFF, 0xFF]);
    bytes.resize(end, 0);

    for (page, plain) in PAGES.into_iter().zip(machine.memory.ram().chunks(PAGE_SIZE)) {
        let packed = compress(plain);
        let (length, data) = if packed.len() < PAGE_SIZE {
            (packed.len() as u16, &packed[..])
        } else {
            (UNCOMPRESSED, plain)
        };
        put_words(&mut bytes, &[length]);
        bytes.push(page);
        bytes.extend(data);
    }
    bytes
}
