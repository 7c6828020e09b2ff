//! What kind of file this is.

use super::snapshot::{SnapshotFormat, szx};
use super::tape::{TapeFormat, plus3dos, tap};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Tape(TapeFormat),
    Snapshot(SnapshotFormat),
    /// One file of a +3's disk, with its header.
    Plus3Dos,
    Screen,
    /// Cheats, as POKEs.
    Pokes,
    Zip,
    /// A file for the machine or add-on that is named.
    OtherModel(&'static str),
    Listing,
}

impl Kind {
    /// A signature outranks the extension. Anything unknown is taken for a listing.
    pub fn of(extension: &str, bytes: &[u8]) -> Self {
        let signatures = [
            (szx::SIGNATURE, Self::Snapshot(SnapshotFormat::Szx)),
            (plus3dos::SIGNATURE, Self::Plus3Dos),
            (b"PK\x03\x04", Self::Zip),
        ];
        let signed = signatures.into_iter().find(|(signature, _)| bytes.starts_with(signature));
        let signed =
            signed.map(|(_, kind)| kind).or(TapeFormat::of_signature(bytes).map(Self::Tape));
        match signed.or(Self::of_extension(extension)) {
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
            "pok" => Self::Pokes,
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
