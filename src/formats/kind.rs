//! What kind of file this is.

use super::error::FILE_LIMIT;
use super::snapshot::{SnapshotFormat, rzx, szx};
use super::tape::{self, TapeFormat, plus3dos, tap};
use super::{gzip, screen, wav};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Tape(TapeFormat),
    Snapshot(SnapshotFormat),
    /// One file of a +3's disk, with its header.
    Plus3Dos,
    Screen,
    Png,
    /// Cheats, as POKEs.
    Pokes,
    Zip,
    Gzip,
    /// A sound recording of a tape.
    Wav,
    /// A recording of somebody playing.
    Rzx,
    /// What typein does not read, such as "a Microdrive cartridge".
    Unreadable(&'static str),
    Listing,
}

const PLUS_3_DISK: &str = "a disk for the Spectrum +3";

pub fn extension_of(name: &str) -> &str {
    name.rsplit_once('.').map_or("", |(_, extension)| extension)
}

/// A TIFF of a sheet of A4, in colour at 600 dpi, takes 100 MiB.
const PICTURE_LIMIT: usize = 128 << 20;

fn is_scan(bytes: &[u8]) -> bool {
    let signatures: [&[u8]; 3] = [b"\xFF\xD8\xFF", b"II*\0", b"MM\0*"];
    signatures.iter().any(|signature| bytes.starts_with(signature))
        || bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WEBP")
}

impl Kind {
    /// A JPEG, WebP, GIF or TIFF. Only the reader of pictures has a use for one.
    pub const SCAN: Self = Self::Unreadable("a picture");
    pub const PDF: Self = Self::Unreadable("a PDF");

    /// Only here does a GIF count, since one that is to be written over is an old recording.
    pub fn of_picture(extension: &str, bytes: &[u8]) -> Option<Self> {
        match Self::of(extension, bytes) {
            Self::Listing if bytes.starts_with(b"GIF87a") || bytes.starts_with(b"GIF89a") => {
                Some(Self::SCAN)
            }
            kind => kind.is_picture().then_some(kind),
        }
    }

    pub fn is_picture(self) -> bool {
        matches!(self, Self::Png | Self::SCAN)
    }

    /// A signature outranks the extension. Anything unknown is taken for a listing.
    pub fn of(extension: &str, bytes: &[u8]) -> Self {
        let signatures = [
            (szx::SIGNATURE, Self::Snapshot(SnapshotFormat::Szx)),
            (plus3dos::SIGNATURE, Self::Plus3Dos),
            (b"PK\x03\x04", Self::Zip),
            (gzip::SIGNATURE, Self::Gzip),
            (screen::PNG_SIGNATURE, Self::Png),
            (rzx::SIGNATURE, Self::Rzx),
            (b"MV - CPC", Self::Unreadable(PLUS_3_DISK)),
            (b"EXTENDED CPC DSK", Self::Unreadable(PLUS_3_DISK)),
            (b"%PDF-", Self::PDF),
            (b"7z\xBC\xAF", Self::Unreadable("a 7z archive")),
            (b"Rar!\x1A", Self::Unreadable("a RAR archive")),
        ];
        let signed = signatures.into_iter().find(|(signature, _)| bytes.starts_with(signature));
        let signed =
            signed.map(|(_, kind)| kind).or(TapeFormat::of_signature(bytes).map(Self::Tape));
        match signed.or(wav::is_wav(bytes).then_some(Self::Wav)).or(Self::of_extension(extension)) {
            // Text is a listing whatever it is called.
            Some(Self::Unreadable(_))
                if signed.is_none() && !bytes.contains(&0) && str::from_utf8(bytes).is_ok() =>
            {
                Self::Listing
            }
            // A snapshot may start with any bytes, so these short signatures do not outrank its name.
            None | Some(Self::Listing) if is_scan(bytes) => Self::SCAN,
            Some(kind) => kind,
            None if tap::starts_with_header(bytes) => Self::Tape(TapeFormat::Tap),
            None => Self::Listing,
        }
    }

    /// In bytes. A zip or a gzip may be as large as the WAV in it.
    pub fn size_limit(self) -> usize {
        match self {
            Self::Wav | Self::Zip | Self::Gzip => tape::wav::LIMIT,
            _ if self.is_picture() => PICTURE_LIMIT,
            _ => FILE_LIMIT,
        }
    }

    /// Such as "a tape".
    pub fn description(self) -> &'static str {
        match self {
            Self::Tape(_) => "a tape",
            Self::Snapshot(_) => "a snapshot",
            Self::Plus3Dos => "a +3DOS file",
            Self::Screen => "a screen",
            Self::Png => "a picture",
            Self::Pokes => "cheats",
            Self::Zip => "a zip",
            Self::Gzip => "a gzip",
            Self::Wav => "a sound recording",
            Self::Rzx => "a recording of play",
            Self::Unreadable(what) => what,
            Self::Listing => "a listing",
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
            "gz" => Self::Gzip,
            "wav" => Self::Wav,
            "rzx" => Self::Rzx,
            "p" | "81" | "p81" => Self::Unreadable("a program for the ZX81"),
            "o" | "80" => Self::Unreadable("a program for the ZX80"),
            "dsk" => Self::Unreadable(PLUS_3_DISK),
            "trd" | "scl" => Self::Unreadable("a TR-DOS disk"),
            "mgt" => Self::Unreadable("a disk for the DISCiPLE or +D"),
            "opd" | "opu" => Self::Unreadable("a disk for the Opus Discovery"),
            "d40" | "d80" => Self::Unreadable("a disk for the Didaktik"),
            "img" | "udi" | "fdi" | "td0" | "sad" | "ipf" => Self::Unreadable("a floppy disk"),
            "hdf" => Self::Unreadable("a hard disk"),
            "mdr" => Self::Unreadable("a Microdrive cartridge"),
            "dck" => Self::Unreadable("a cartridge for the Timex TS2068"),
            "nex" => Self::Unreadable("a program for the Spectrum Next"),
            "rom" => Self::Unreadable("a ROM image (see --rom)"),
            "sp" | "snp" | "slt" | "zxs" => Self::Unreadable("a snapshot of an old kind"),
            "heic" | "heif" | "avif" | "bmp" | "jp2" | "djvu" => {
                Self::Unreadable("a picture other than a PNG, JPEG, WebP, GIF or TIFF")
            }
            "mp3" | "ogg" | "flac" | "voc" => {
                Self::Unreadable("a sound recording that is not a WAV")
            }
            _ => return None,
        })
    }
}
