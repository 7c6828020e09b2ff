//! What the snapshot formats have in common.

use crate::formats::cursor::Cursor;
use crate::formats::error::Result;
use crate::spectrum::Machine;
use crate::z80::InterruptMode;

/// Where Fuse starts a snapshot that has no clock: one line before the interrupt.
pub(super) fn start_untimed(machine: &mut Machine) {
    let timings = machine.model().timings();
    machine.set_frame_time(timings.frame() - timings.line);
}

/// Snapshots keep a halted CPU's program counter on the HALT.
pub(super) fn stored_pc(machine: &Machine) -> u16 {
    machine.cpu.pc.wrapping_sub(machine.cpu.halted.into())
}

pub(super) fn interrupt_mode(number: u8, cursor: &Cursor) -> Result<InterruptMode> {
    let unknown =
        || cursor.damage(format!("gives interrupt mode {number}, and the Z80 has 0 to 2"));
    InterruptMode::from_number(number).ok_or_else(unknown)
}
