//! SZX (zx-state) 1.5, which can hold a machine to the T-state.

use super::registers::{interrupt_mode, stored_pc};
use crate::formats::budget::Budget;
use crate::formats::cursor::{Cursor, put_words};
use crate::formats::error::{FILE_LIMIT, FormatError, Result};
use crate::formats::tape::TapeFormat;
use crate::spectrum::memory::{PAGE_SIZE, Paging};
use crate::spectrum::rom::Rom;
use crate::spectrum::{Joystick, Machine, Model, SoundChip};
use std::io::Read;

pub const SIGNATURE: &[u8] = b"ZXST";
const VERSION: [u8; 2] = [1, 5];
const MODEL_16K: u8 = 0;
const MODEL_48K: u8 = 1;
const MODEL_128K: u8 = 2;
const MODEL_PLUS_2: u8 = 3;
const MODEL_PENTAGON: u8 = 7;
const KEMPSTON: u8 = 0;
const NO_JOYSTICK: u8 = 8;
const CHUNK_LIMIT: usize = 1000;

const INTERRUPT_HELD: u8 = 1 << 0;
const HALTED: u8 = 1 << 1;
const FLAGS_FRESH: u8 = 1 << 2;
const PAGE_COMPRESSED: u16 = 1 << 0;
const TAPE_EMBEDDED: u16 = 1 << 0;
const TAPE_COMPRESSED: u16 = 1 << 1;
const ISSUE_2: u8 = 1 << 0;
const ALWAYS_PORT_31: u8 = 1 << 0;
/// A 48K has a sound chip on the 128K's ports.
const ADD_ON_CHIP: u8 = 1 << 1;
const HALT_OPCODE: u8 = 0x76;

/// The creator's chunk has room for its own data, which other emulators pass over.
const CREATOR: &[u8] = b"typein";
const CREATOR_NAME_LENGTH: usize = 32;
/// Of that data, in the creator's major version. Version 1 has 0 there, and holds only the machine's
/// extra state. Version 2 has a note after its length, and then that state.
const CREATOR_VERSION: u16 = 2;
const EXTENSION_LENGTH: usize = 16;

/// The note that `write` was given. It is empty for a file from anywhere else.
pub fn note(bytes: &[u8]) -> String {
    let read = || {
        let mut cursor = Cursor::new(bytes);
        cursor.take(SIGNATURE.len() + VERSION.len() + 2)?;
        cursor.signature(b"CRTR", "typein")?;
        creator_data(cursor.counted(4)?)
    };
    read().map_or(String::new(), |(note, _)| String::from_utf8_lossy(note).into())
}

/// Our note, and the machine's extra state.
fn creator_data(mut chunk: Cursor<'_>) -> Result<(&[u8], &[u8])> {
    chunk.signature(CREATOR, "typein")?;
    chunk.take(CREATOR_NAME_LENGTH - CREATOR.len())?;
    let (version, _minor) = (chunk.word()?, chunk.word()?);
    match version {
        ..CREATOR_VERSION => Ok((&[], chunk.rest())),
        CREATOR_VERSION => Ok((chunk.counted(2)?.rest(), chunk.rest())),
        _ => Err(FormatError::Refused(
            "a later typein saved it, and this one would lose part of it".into(),
        )),
    }
}

pub(super) fn read(bytes: &[u8], rom: &Rom, budget: &Budget) -> Result<Machine> {
    let mut cursor = Cursor::new(bytes);
    cursor.signature(SIGNATURE, "SZX")?;
    cursor.take(VERSION.len())?;
    let id = cursor.byte()?;
    let mut whole = Machine::of(model_of(id)?, rom);
    let machine = &mut whole;
    let mut missing_pages = machine.memory.bank_numbers();
    missing_pages.truncate(if id == MODEL_16K { 1 } else { usize::MAX });
    let _timing_flags = cursor.byte()?;
    let (mut registers, mut tape, mut extra_state) = (None, None, None);
    let mut chunks = 0;
    while !cursor.is_empty() && chunks < CHUNK_LIMIT {
        chunks += 1;
        let name = cursor.rest()[..cursor.rest().len().min(4)].escape_ascii();
        cursor.begin(format!("block {chunks} ({name})"));
        let (id, mut chunk) = (cursor.take(4)?, cursor.counted(4)?);
        match id {
            b"Z80R" => registers = Some(chunk),
            b"TAPE" => tape = Some(chunk),
            b"SPCR" => {
                let fields = chunk.take(4)?;
                machine.set_ula_output(fields[0] & 7 | fields[3] & !7);
                machine.memory.page(Paging(fields[1]));
            }
            b"AY\0\0" => {
                let fields = chunk.take(18)?;
                machine.sound_chip_mut().restore(
                    fields[1],
                    &fields[2..],
                    fields[0] & ADD_ON_CHIP != 0,
                );
            }
            b"JOY\0" if chunk.rest().first().is_some_and(|flags| flags & ALWAYS_PORT_31 != 0) => {
                plug_in_kempston(Some(&[KEMPSTON]), machine)
            }
            b"JOY\0" => plug_in_kempston(chunk.rest().get(4..6), machine),
            b"KEYB" => {
                plug_in_kempston(chunk.rest().get(4..5), machine);
                machine.peripherals_mut().issue_2 = chunk.byte()? & ISSUE_2 != 0;
            }
            b"RAMP" => {
                let page = read_page(&mut chunk, machine, budget)?;
                missing_pages.retain(|&each| each != page);
            }
            b"CRTR" if chunk.rest().starts_with(CREATOR) => {
                extra_state = Some(creator_data(chunk)?.1)
            }
            _ => {}
        }
    }
    cursor.begin("the end of the file".into());
    let mut registers = registers.ok_or_else(|| cursor.damage("comes before any Z80R block"))?;
    if let Some(page) = missing_pages.first() {
        return Err(cursor.damage(format!("comes before the RAMP block for page {page}")));
    }
    read_registers(&mut registers, machine)?;
    tape.map_or(Ok(()), |mut chunk| read_tape(&mut chunk, machine, budget))?;
    if let Some(state) = extra_state {
        machine.restore_extra_state(state);
    }
    Ok(whole)
}

fn plug_in_kempston(joysticks: Option<&[u8]>, machine: &mut Machine) {
    if joysticks.is_some_and(|kinds| kinds.contains(&KEMPSTON)) {
        machine.peripherals_mut().joystick = Some(Joystick::default());
    }
}

fn model_of(id: u8) -> Result<Model> {
    Err(FormatError::OtherModel(match id {
        MODEL_16K | MODEL_48K => return Ok(Model::Spectrum48),
        MODEL_128K | MODEL_PLUS_2 => return Ok(Model::Spectrum128),
        MODEL_PENTAGON => return Ok(Model::Pentagon),
        4 => "Spectrum +2A",
        5 => "Spectrum +3",
        6 => "Spectrum +3e",
        8 => "Timex TC2048",
        9 => "Timex TC2068",
        10 => "Scorpion",
        11 => "Spectrum SE",
        12 => "Timex TS2068",
        13 => "Pentagon 512",
        14 => "Pentagon 1024",
        15 => "NTSC Spectrum",
        16 => "Spectrum 128Ke",
        _ => "unknown model that it names",
    }))
}

fn read_registers(chunk: &mut Cursor, machine: &mut Machine) -> Result<()> {
    let cpu = &mut machine.cpu;
    cpu.set_af(chunk.word()?);
    chunk.fill_words([&mut cpu.bc, &mut cpu.de, &mut cpu.hl])?;
    chunk.fill_words([&mut cpu.alt_af, &mut cpu.alt_bc, &mut cpu.alt_de, &mut cpu.alt_hl])?;
    chunk.fill_words([&mut cpu.ix, &mut cpu.iy])?;
    chunk.fill_words([&mut cpu.sp, &mut cpu.pc])?;
    cpu.i = chunk.byte()?;
    cpu.set_r(chunk.byte()?);
    (cpu.iff1, cpu.iff2) = (chunk.byte()? != 0, chunk.byte()? != 0);
    cpu.interrupt_mode = interrupt_mode(chunk.byte()?, chunk)?;
    let (t, _interrupt_time_left, flags) = (chunk.long()?, chunk.byte()?, chunk.byte()?);
    cpu.memptr = chunk.word()?;
    cpu.set_interrupt_held(flags & INTERRUPT_HELD != 0);
    cpu.set_flags_fresh(flags & FLAGS_FRESH != 0);
    cpu.halted = flags & HALTED != 0;
    if cpu.halted && machine.memory.peek(cpu.pc) == HALT_OPCODE {
        cpu.pc = cpu.pc.wrapping_add(1);
    }
    machine.set_frame_time(t);
    Ok(())
}

fn read_page(chunk: &mut Cursor, machine: &mut Machine, budget: &Budget) -> Result<u8> {
    let (flags, page) = (chunk.word()?, chunk.byte()?);
    let bytes = chunk.unpack(flags & PAGE_COMPRESSED != 0, PAGE_SIZE, budget)?;
    if bytes.len() != PAGE_SIZE {
        return Err(
            chunk.damage(format!("holds {} bytes, and a page has {PAGE_SIZE}", bytes.len()))
        );
    }
    machine.memory.write_to_bank(page, 0, &bytes);
    Ok(page)
}

/// A tape that is only named is left out: a name in a snapshot never becomes a path.
fn read_tape(chunk: &mut Cursor, machine: &mut Machine, budget: &Budget) -> Result<()> {
    let (block, flags) = (chunk.word()?, chunk.word()?);
    chunk.take(8 + EXTENSION_LENGTH)?;
    if flags & TAPE_EMBEDDED == 0 {
        return Ok(());
    }
    let image = chunk.unpack(flags & TAPE_COMPRESSED != 0, FILE_LIMIT, budget)?;
    let format = TapeFormat::of_signature(&image).unwrap_or(TapeFormat::Tap);
    let tape = match format.read_within(budget.clone(), machine.model(), &image) {
        Ok(reading) => reading.tape,
        Err(error @ FormatError::OverBudget) => return Err(error),
        // The machine is of use without its tape.
        Err(_) => return Ok(()),
    };
    let index = tape.places_in_image.iter().position(|&place| place >= block.into());
    let (index, deck) = (index.unwrap_or(tape.blocks.len()), &mut machine.peripherals_mut().deck);
    deck.insert(tape.into());
    deck.wind_to(index);
    Ok(())
}

/// `note` is kept for `note` to read back.
pub fn write(machine: &Machine, note: &str) -> Vec<u8> {
    const PRINTER_ATTACHED: [u8; 2] = [1, 0];
    let (model, paging) = match machine.model() {
        Model::Spectrum48 => (MODEL_48K, 0),
        Model::Spectrum128 => (MODEL_128K, machine.memory.paging().0),
        Model::Pentagon => (MODEL_PENTAGON, machine.memory.paging().0),
    };
    let mut bytes = [SIGNATURE, &VERSION, &[model, 0]].concat();
    let mut chunk = |id: &[u8; 4], body: &[u8]| {
        bytes.extend([id, &(body.len() as u32).to_le_bytes(), body].concat());
    };
    let mut creator = padded(CREATOR, CREATOR_NAME_LENGTH);
    let note = &note[..note.floor_char_boundary(u16::MAX.into())];
    put_words(&mut creator, &[CREATOR_VERSION, 0, note.len() as u16]);
    chunk(b"CRTR", &[&creator, note.as_bytes(), &machine.extra_state()].concat());
    chunk(b"Z80R", &registers(machine));
    chunk(b"SPCR", &[machine.border(), paging, 0, machine.ula_output(), 0, 0, 0, 0]);
    chunk(b"KEYB", &[machine.peripherals().issue_2.into(), 0, 0, 0, NO_JOYSTICK]);
    let joystick = if machine.peripherals().joystick.is_some() { KEMPSTON } else { NO_JOYSTICK };
    chunk(b"JOY\0", &[0, 0, 0, 0, joystick, NO_JOYSTICK]);
    let chip = machine.sound_chip();
    if *chip != SoundChip::default() {
        let is_add_on = chip.is_fitted && !machine.model().parts().has_sound_chip;
        chunk(
            b"AY\0\0",
            &[&[u8::from(is_add_on) * ADD_ON_CHIP, chip.selected], &chip.registers[..]].concat(),
        );
    }
    chunk(b"ZXPR", &PRINTER_ATTACHED);
    for page in machine.memory.bank_numbers() {
        let plain = machine.memory.bank(page);
        chunk(b"RAMP", &[&PAGE_COMPRESSED.to_le_bytes()[..], &[page], &deflated(plain)].concat());
    }
    let deck = &machine.peripherals().deck;
    if let Some(image) = &deck.tape().image {
        let (mut body, packed) = (Vec::new(), deflated(image));
        let places = &deck.tape().places_in_image;
        let place = places.get(deck.block_index()).or(places.last()).copied().unwrap_or(0);
        put_words(&mut body, &[place as u16, TAPE_EMBEDDED | TAPE_COMPRESSED]);
        body.extend(
            [image.len(), packed.len()].iter().flat_map(|&size| (size as u32).to_le_bytes()),
        );
        body.extend(padded(
            TapeFormat::of_signature(image).unwrap_or(TapeFormat::Tap).extension().as_bytes(),
            EXTENSION_LENGTH,
        ));
        chunk(b"TAPE", &[body, packed].concat());
    }
    bytes
}

fn registers(machine: &Machine) -> Vec<u8> {
    let (cpu, t) = (&machine.cpu, machine.frame_time());
    let mut bytes = Vec::new();
    put_words(&mut bytes, &[cpu.af(), cpu.bc.get(), cpu.de.get(), cpu.hl.get()]);
    put_words(&mut bytes, &[cpu.alt_af, cpu.alt_bc, cpu.alt_de, cpu.alt_hl]);
    put_words(&mut bytes, &[cpu.ix.get(), cpu.iy.get(), cpu.sp, stored_pc(machine)]);
    bytes.extend([cpu.i, cpu.r(), cpu.iff1.into(), cpu.iff2.into(), cpu.interrupt_mode as u8]);
    bytes.extend(t.to_le_bytes());
    let flags = (u8::from(cpu.interrupt_is_held()) * INTERRUPT_HELD)
        | (u8::from(cpu.halted) * HALTED)
        | (u8::from(cpu.flags_are_fresh()) * FLAGS_FRESH);
    bytes.extend([machine.model().timings().interrupt_length.saturating_sub(t) as u8, flags]);
    put_words(&mut bytes, &[cpu.memptr]);
    bytes
}

fn padded(text: &[u8], length: usize) -> Vec<u8> {
    text.iter().copied().chain(std::iter::repeat(0)).take(length).collect()
}

fn deflated(plain: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    let mut encoder = flate2::read::ZlibEncoder::new(plain, flate2::Compression::default());
    encoder.read_to_end(&mut packed).expect("both ends are in memory");
    packed
}
