//! SNA: the registers, then the RAM, with the program counter on the stack.

use super::registers::{UNTIMED_START, interrupt_mode, stored_pc};
use crate::formats::cursor::{Cursor, put_words};
use crate::formats::error::{FormatError, Result};
use crate::spectrum::Machine;
use crate::spectrum::memory::{RAM_SIZE, RAM_START};

const SIZES_128K: [usize; 2] = [131_103, 147_487];
const IFF2: u8 = 1 << 2;

pub(super) fn read(bytes: &[u8], machine: &mut Machine) -> Result<()> {
    if SIZES_128K.contains(&bytes.len()) {
        return Err(FormatError::OtherModel("Spectrum 128K"));
    }
    let (mut cursor, cpu) = (Cursor::new(bytes), &mut machine.cpu);
    cpu.i = cursor.byte()?;
    cursor.fill_words([&mut cpu.alt_hl, &mut cpu.alt_de, &mut cpu.alt_bc, &mut cpu.alt_af])?;
    cursor.fill_words([&mut cpu.hl, &mut cpu.de, &mut cpu.bc, &mut cpu.iy, &mut cpu.ix])?;
    cpu.iff2 = cursor.byte()? & IFF2 != 0;
    cpu.iff1 = cpu.iff2;
    cpu.set_r(cursor.byte()?);
    cpu.set_af(cursor.word()?);
    let sp = cursor.word()?;
    cpu.interrupt_mode = interrupt_mode(cursor.byte()?, &cursor)?;
    machine.set_ula_output(cursor.byte()? & 7);
    cursor.begin("the memory block".into());
    machine.memory.poke_all(RAM_START, cursor.take(RAM_SIZE)?);
    if !cursor.is_empty() {
        return Err(cursor.damage(format!("is {} bytes too long", cursor.rest().len())));
    }
    (machine.cpu.pc, machine.cpu.sp) = (machine.memory.peek_word(sp), sp.wrapping_add(2));
    machine.set_frame_time(UNTIMED_START);
    Ok(())
}

pub(super) fn write(machine: &Machine) -> Result<Vec<u8>> {
    let cpu = &machine.cpu;
    let sp = cpu.sp.wrapping_sub(2);
    if sp < RAM_START || sp == u16::MAX {
        let reason =
            "SNA keeps the program counter on the stack, which is in the ROM just now; use .szx";
        return Err(FormatError::Refused(reason.into()));
    }
    let mut memory = machine.memory.clone();
    memory.poke_all(sp, &stored_pc(machine).to_le_bytes());
    let mut bytes = vec![cpu.i];
    put_words(&mut bytes, &[cpu.alt_hl, cpu.alt_de, cpu.alt_bc, cpu.alt_af]);
    put_words(&mut bytes, &[cpu.hl.get(), cpu.de.get(), cpu.bc.get(), cpu.iy.get(), cpu.ix.get()]);
    bytes.extend([if cpu.iff2 { IFF2 } else { 0 }, cpu.r()]);
    put_words(&mut bytes, &[cpu.af(), sp]);
    bytes.extend([cpu.interrupt_mode as u8, machine.border()]);
    bytes.extend(memory.ram());
    Ok(bytes)
}
