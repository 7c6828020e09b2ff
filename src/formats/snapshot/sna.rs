//! SNA: the registers, then the RAM. A 48K has its program counter on the stack.

use super::registers::{interrupt_mode, start_untimed, stored_pc};
use crate::formats::cursor::{Cursor, put_words};
use crate::formats::error::{FormatError, Result};
use crate::spectrum::memory::{PAGE_SIZE, Paging, RAM_SIZE, RAM_START};
use crate::spectrum::rom::Rom;
use crate::spectrum::{Machine, Model};

/// The second has a bank twice, since it is paged in twice.
const SIZES_128K: [usize; 2] = [131_103, 147_487];
const IFF2: u8 = 1 << 2;

fn banks_paged_out(paging: Paging) -> impl Iterator<Item = u8> {
    (0..8).filter(move |bank| !paging.banks().contains(bank))
}

pub(super) fn read(bytes: &[u8], rom: &Rom) -> Result<Machine> {
    let is_128k = SIZES_128K.contains(&bytes.len());
    let mut machine =
        Machine::of(if is_128k { Model::Spectrum128 } else { Model::Spectrum48 }, rom);
    let (mut cursor, cpu) = (Cursor::new(bytes), &mut machine.cpu);
    cpu.i = cursor.byte()?;
    cursor.fill_words([&mut cpu.alt_hl, &mut cpu.alt_de, &mut cpu.alt_bc, &mut cpu.alt_af])?;
    cursor.fill_words([&mut cpu.hl, &mut cpu.de, &mut cpu.bc, &mut cpu.iy, &mut cpu.ix])?;
    cpu.iff2 = cursor.byte()? & IFF2 != 0;
    cpu.iff1 = cpu.iff2;
    cpu.set_r(cursor.byte()?);
    cpu.set_af(cursor.word()?);
    let sp = cursor.word()?;
    cpu.interrupt_mode = interrupt_mode(cursor.byte()? & 3, &cursor)?;
    machine.set_ula_output(cursor.byte()? & 7);
    cursor.begin("the memory block".into());
    let ram = cursor.take(RAM_SIZE)?;
    if is_128k {
        (machine.cpu.pc, machine.cpu.sp) = (cursor.word()?, sp);
        let (paging, has_disk_rom) = (Paging(cursor.byte()?), cursor.byte()? != 0);
        if has_disk_rom {
            return Err(FormatError::OtherModel("Beta disk interface"));
        }
        machine.memory.page(paging);
        for bank in banks_paged_out(paging) {
            machine.memory.write_to_bank(bank, 0, cursor.take(PAGE_SIZE)?);
        }
    } else if !cursor.is_empty() {
        return Err(cursor.damage(format!("is {} bytes too long", cursor.rest().len())));
    }
    machine.memory.poke_all(RAM_START, ram);
    if !is_128k {
        (machine.cpu.pc, machine.cpu.sp) = (machine.memory.peek_word(sp), sp.wrapping_add(2));
    }
    start_untimed(&mut machine);
    Ok(machine)
}

pub(super) fn write(machine: &Machine) -> Result<Vec<u8>> {
    let (cpu, is_128k) = (&machine.cpu, machine.model().parts().has_paging);
    let (mut memory, mut sp) = (machine.memory.clone(), cpu.sp);
    if !is_128k {
        sp = sp.wrapping_sub(2);
        if sp < RAM_START || sp == u16::MAX {
            let reason = "SNA keeps the program counter on the stack, which is in the ROM just now; use .szx";
            return Err(FormatError::Refused(reason.into()));
        }
        memory.poke_all(sp, &stored_pc(machine).to_le_bytes());
    }
    let mut bytes = vec![cpu.i];
    put_words(&mut bytes, &[cpu.alt_hl, cpu.alt_de, cpu.alt_bc, cpu.alt_af]);
    put_words(&mut bytes, &[cpu.hl.get(), cpu.de.get(), cpu.bc.get(), cpu.iy.get(), cpu.ix.get()]);
    bytes.extend([if cpu.iff2 { IFF2 } else { 0 }, cpu.r()]);
    put_words(&mut bytes, &[cpu.af(), sp]);
    bytes.extend([cpu.interrupt_mode as u8, machine.border()]);
    bytes.extend(memory.ram());
    if is_128k {
        put_words(&mut bytes, &[stored_pc(machine), memory.paging().0.into()]);
        banks_paged_out(memory.paging()).for_each(|bank| bytes.extend(memory.bank(bank)));
    }
    Ok(bytes)
}
