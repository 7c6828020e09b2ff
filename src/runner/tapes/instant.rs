//! Loads a block at once, in the place of the ROM's loop.

use crate::spectrum::Machine;
use crate::spectrum::rom::entry;
use crate::z80::flag;

/// Does what LD-BYTES would with this block, and leaves it to judge the checksum.
pub fn load_at_once(machine: &mut Machine, block: &[u8]) {
    const FAILED: u8 = 1;
    let Machine { cpu, memory, .. } = machine;
    let [wanted_flag, flags] = cpu.alt_af.to_be_bytes();
    let mut last = 0;
    let mut read = || {
        let (&flag, mut rest) = block.split_first().filter(|&(&flag, _)| flag == wanted_flag)?;
        let mut checksum = flag;
        loop {
            last = *rest.split_off_first()?;
            checksum ^= last;
            if cpu.de.get() == 0 {
                return Some(checksum);
            } else if flags & flag::CARRY != 0 {
                memory.poke(cpu.ix.get(), last);
            } else if memory.peek(cpu.ix.get()) != last {
                return None;
            }
            cpu.ix.set(cpu.ix.get().wrapping_add(1));
            cpu.de.set(cpu.de.get() - 1);
        }
    };
    let checksum = read().unwrap_or(FAILED);
    cpu.hl.set(u16::from_be_bytes([checksum, last]));
    // The loop's timing constant, and the border colour and level that it ends with.
    cpu.bc.set(0xB001);
    cpu.pc = entry::LD_CHECKSUM;
}
