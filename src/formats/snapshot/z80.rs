//! Z80 snapshots: versions 1 to 3 are read, and version 3 is written.

use super::registers::{interrupt_mode, start_untimed, stored_pc};
use crate::formats::cursor::{Cursor, put_words};
use crate::formats::error::{FormatError, Result};
use crate::spectrum::memory::{PAGE_SIZE, Paging, RAM_SIZE, RAM_START};
use crate::spectrum::rom::Rom;
use crate::spectrum::{Joystick, Machine, Model};

const UNCOMPRESSED: u16 = 0xFFFF;
const RUN: u8 = 0xED;
const VERSION_1_COMPRESSED: u8 = 1 << 5;
const ISSUE_2: u8 = 1 << 2;
/// In the same byte.
const JOYSTICK: u8 = 3 << 6;
const KEMPSTON: u8 = 1 << 6;
const VERSION_1_LENGTH: usize = 30;
const VERSION_2_LENGTH: usize = 23;
const VERSION_3_LENGTH: usize = 54;
/// In the byte of flags after the hardware mode: a 48K is a 16K, a 128K a +2, and a +3 a +2A.
const MODIFIED: u8 = 1 << 7;
/// In the same byte: a 48K has a sound chip, and that is a Fuller Box, which has other ports.
const SOUND_CHIP: u8 = 1 << 2;
const FULLER_BOX: u8 = 1 << 6;

/// The format's number for a bank.
fn page_of(model: Model, bank: u8) -> u8 {
    match bank {
        2 if !model.parts().has_paging => 4,
        0 if !model.parts().has_paging => 5,
        _ => bank + 3,
    }
}

fn model_in(bytes: &[u8]) -> Result<Model> {
    let (has_extension, mut cursor) = (bytes.get(6..8) == Some(&[0, 0]), Cursor::new(bytes));
    if !has_extension {
        return Ok(Model::Spectrum48);
    }
    cursor.take(VERSION_1_LENGTH)?;
    let mut extension = cursor.counted(2)?;
    let length = extension.rest().len();
    let is_version_2 = length == VERSION_2_LENGTH;
    if !is_version_2 && !(VERSION_3_LENGTH..=VERSION_3_LENGTH + 1).contains(&length) {
        return Err(extension.damage("is not that of a Z80 snapshot"));
    }
    let fields = extension.take(6)?;
    Err(FormatError::OtherModel(match fields[2] {
        0 | 1 => return Ok(Model::Spectrum48),
        3 if !is_version_2 => return Ok(Model::Spectrum48),
        3..=6 | 12 => return Ok(Model::Spectrum128),
        9 => return Ok(Model::Pentagon),
        2 => "SamRam",
        7 | 8 if fields[5] & MODIFIED == 0 => "Spectrum +3",
        7 | 8 | 13 => "Spectrum +2A",
        10 => "Scorpion",
        11 => "Didaktik Kompakt",
        14 => "Timex TC2048",
        15 => "Timex TC2068",
        128 => "Timex TS2068",
        other => return Err(extension.damage(format!("names the unknown model {other}"))),
    }))
}

pub(super) fn read(bytes: &[u8], rom: &Rom) -> Result<Machine> {
    let mut machine = Machine::of(model_in(bytes)?, rom);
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
    machine.peripherals_mut().joystick = (settings & JOYSTICK == KEMPSTON).then(Joystick::default);
    machine.set_ula_output(flags >> 1 & 7);
    start_untimed(&mut machine);
    if machine.cpu.pc == 0 {
        let banks = read_extension(&mut cursor.counted(2)?, &mut machine)?;
        return read_pages(&mut cursor, &mut machine, banks).map(|()| machine);
    }
    cursor.begin("the memory block".into());
    let ram = match flags & VERSION_1_COMPRESSED {
        0 => cursor.take(RAM_SIZE)?.into(),
        _ => expand(&mut cursor, RAM_SIZE)?,
    };
    machine.memory.poke_all(RAM_START, &ram);
    Ok(machine)
}

/// Gives the banks that the file must have.
fn read_extension(cursor: &mut Cursor, machine: &mut Machine) -> Result<Vec<u8>> {
    machine.cpu.pc = cursor.word()?;
    let (_mode, paging, _interface, flags) =
        (cursor.byte()?, cursor.byte()?, cursor.byte()?, cursor.byte()?);
    let (selected, registers) = (cursor.byte()?, cursor.take(16)?);
    machine.sound_chip_mut().restore(
        selected,
        registers,
        flags & (SOUND_CHIP | FULLER_BOX) == SOUND_CHIP,
    );
    let mut banks = machine.memory.bank_numbers();
    if machine.model().parts().has_paging {
        machine.memory.page(Paging(paging));
    } else if flags & MODIFIED != 0 {
        banks.truncate(1);
    }
    if !cursor.is_empty() {
        // The clock counts down through each quarter of the frame.
        let (countdown, quarter) = (cursor.number(2)?, cursor.number(1)?);
        let quarter_end = ((quarter + 1) % 4 + 1) * (machine.model().timings().frame() / 4);
        machine.set_frame_time(quarter_end.saturating_sub(countdown + 1));
    }
    Ok(banks)
}

fn read_pages(cursor: &mut Cursor, machine: &mut Machine, mut missing: Vec<u8>) -> Result<()> {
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
        if let Some(index) = missing.iter().position(|&bank| page_of(machine.model(), bank) == page)
        {
            machine.memory.write_to_bank(missing.remove(index), 0, &bytes);
        }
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
    let joystick = if machine.peripherals().joystick.is_some() { KEMPSTON } else { 0 };
    bytes.extend([cpu.iff1.into(), cpu.iff2.into(), cpu.interrupt_mode as u8 | issue | joystick]);

    put_words(&mut bytes, &[VERSION_3_LENGTH as u16]);
    let end = bytes.len() + VERSION_3_LENGTH;
    put_words(&mut bytes, &[stored_pc(machine)]);
    let (model, chip) = (machine.model(), machine.sound_chip());
    let (mode, paging) = match model {
        Model::Spectrum48 => (0, 0),
        Model::Spectrum128 => (4, machine.memory.paging().0),
        Model::Pentagon => (9, machine.memory.paging().0),
    };
    bytes.extend([mode, paging, 0, if chip.is_fitted { SOUND_CHIP } else { 0 }, chip.selected]);
    bytes.extend(chip.registers);
    let quarter = model.timings().frame() / 4;
    put_words(&mut bytes, &[(quarter - t % quarter - 1) as u16]);
    // The last two say that both halves of the first 16K are ROM.
    bytes.extend([((t / quarter + 3) % 4) as u8, 0, 0, 0, 0xFF, 0xFF]);
    bytes.resize(end, 0);

    for bank in machine.memory.bank_numbers() {
        let (page, plain) = (page_of(model, bank), machine.memory.bank(bank));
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
