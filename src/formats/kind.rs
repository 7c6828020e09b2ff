//! What kind of file this is, and the reader for each kind.

use super::tape_builder::TapeReading;
use super::{FormatError, Result, csw, pzx, sna, szx, tap, tzx, z80};
use crate::spectrum::{Machine, rom::Rom};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TapeFormat {
    Tap,
    Tzx,
    Pzx,
    Csw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SnapshotFormat {
    Sna,
    Z80,
    Szx,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Tape(TapeFormat),
    Snapshot(SnapshotFormat),
    Screen,
    Zip,
    /// A file for the machine or add-on that is named.
    OtherModel(&'static str),
    Listing,
}

impl Kind {
    /// A signature outranks the extension. Anything unknown is taken for a listing.
    pub fn of(extension: &str, bytes: &[u8]) -> Self {
        let signatures: [(&[u8], Self); 5] = [
            (tzx::SIGNATURE, Self::Tape(TapeFormat::Tzx)),
            (pzx::SIGNATURE, Self::Tape(TapeFormat::Pzx)),
            (csw::SIGNATURE, Self::Tape(TapeFormat::Csw)),
            (szx::SIGNATURE, Self::Snapshot(SnapshotFormat::Szx)),
            (b"PK\x03\x04", Self::Zip),
        ];
        let signed = signatures.into_iter().find(|(signature, _)| bytes.starts_with(signature));
        match signed.map(|(_, kind)| kind).or(Self::of_extension(extension)) {
            Some(kind) => kind,
            None if tap::starts_with_header(bytes) => Self::Tape(TapeFormat::Tap),
            None => Self::Listing,
        }
    }

    pub fn of_extension(extension: &str) -> Option<Self> {
        Some(match extension.to_ascii_lowercase().as_str() {
            "tap" => Self::Tape(TapeFormat::Tap),
            "tzx" => Self::Tape(TapeFormat::Tzx),
            "pzx" => Self::Tape(TapeFormat::Pzx),
            "csw" => Self::Tape(TapeFormat::Csw),
            "sna" => Self::Snapshot(SnapshotFormat::Sna),
            "z80" => Self::Snapshot(SnapshotFormat::Z80),
            "szx" => Self::Snapshot(SnapshotFormat::Szx),
            "scr" => Self::Screen,
            "zip" => Self::Zip,
            "bas" => Self::Listing,
            "p" | "81" | "p81" => Self::OtherModel("ZX81"),
            "dsk" => Self::OtherModel("Spectrum +3"),
            "trd" | "scl" => Self::OtherModel("Beta disk interface"),
            "mdr" => Self::OtherModel("Microdrive"),
            "dck" => Self::OtherModel("Timex TS2068"),
            "nex" => Self::OtherModel("Spectrum Next"),
            _ => return None,
        })
    }
}

impl TapeFormat {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Tap => "tap",
            Self::Tzx => "tzx",
            Self::Pzx => "pzx",
            Self::Csw => "csw",
        }
    }

    /// The format of an image that has been read before. Only TAP has no signature.
    pub(super) fn of_image(image: &[u8]) -> Self {
        match Kind::of("", image) {
            Kind::Tape(format) => format,
            _ => Self::Tap,
        }
    }

    /// The good blocks of a damaged tape are kept. With none, the damage is the error.
    pub fn read(self, image: &[u8]) -> Result<TapeReading> {
        let mut reading = match self {
            Self::Tap => tap::read(image),
            Self::Tzx => tzx::read(image),
            Self::Pzx => pzx::read(image),
            Self::Csw => csw::read(image),
        }?;
        if !reading.tape.blocks.iter().any(|block| block.carries_sound()) {
            let empty = || FormatError::Refused("there is nothing on the tape".into());
            return Err(reading.damage.into_iter().next().unwrap_or_else(empty));
        }
        reading.tape.image = Some(image.into());
        Ok(reading)
    }
}

impl SnapshotFormat {
    pub fn read(self, bytes: &[u8], rom: &Rom) -> Result<Machine> {
        let mut machine = Machine::new(rom);
        match self {
            Self::Sna => sna::read(bytes, &mut machine),
            Self::Z80 => z80::read(bytes, &mut machine),
            Self::Szx => szx::read(bytes, &mut machine),
        }?;
        Ok(machine)
    }

    pub fn write(self, machine: &Machine) -> Result<Vec<u8>> {
        match self {
            Self::Sna => sna::write(machine),
            Self::Z80 => Ok(z80::write(machine)),
            Self::Szx => Ok(szx::write(machine)),
        }
    }
}

/// Where Fuse starts a snapshot that has no clock: one line before the interrupt.
pub(super) const UNTIMED_START: u32 =
    crate::spectrum::timing::FRAME - crate::spectrum::timing::LINE;

/// Snapshots keep a halted CPU's program counter on the HALT.
pub(super) fn stored_pc(machine: &Machine) -> u16 {
    machine.cpu.pc.wrapping_sub(machine.cpu.halted.into())
}
