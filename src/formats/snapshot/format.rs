//! The choice of format.

use super::{sna, szx, z80};
use crate::formats::budget::Budget;
use crate::formats::error::Result;
use crate::spectrum::Machine;
use crate::spectrum::rom::Rom;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SnapshotFormat {
    Sna,
    Z80,
    Szx,
}

impl SnapshotFormat {
    pub fn read(self, bytes: &[u8], rom: &Rom) -> Result<Machine> {
        self.read_within(&Budget::for_file(bytes), bytes, rom)
    }

    pub(super) fn read_within(self, budget: &Budget, bytes: &[u8], rom: &Rom) -> Result<Machine> {
        match self {
            Self::Sna => sna::read(bytes, rom),
            Self::Z80 => z80::read(bytes, rom),
            Self::Szx => szx::read(bytes, rom, budget),
        }
    }

    pub fn write(self, machine: &Machine) -> Result<Vec<u8>> {
        match self {
            Self::Sna => sna::write(machine),
            Self::Z80 => Ok(z80::write(machine)),
            Self::Szx => Ok(szx::write(machine, "")),
        }
    }
}
