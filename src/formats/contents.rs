//! What a file holds: a zip or a gzip stands for the file in it, and a WAV for the tape that is heard in it.

use super::error::{FILE_LIMIT, FormatError, Result};
use super::kind::{Kind, extension_of};
use super::tape::{TapeFormat, wav};
use super::{gzip, zip};
use std::io::{self, BufReader, Read, Seek, SeekFrom};

/// Enough for the longest signature.
const HEAD_LENGTH: u64 = 32;

pub trait Seekable: Read + Seek {}

impl<T: Read + Seek> Seekable for T {}

pub struct Contents {
    /// Its name in a zip, for messages only.
    pub member: Option<String>,
    pub kind: Kind,
    pub bytes: Vec<u8>,
}

impl Contents {
    /// Sound is never held in memory whole, whether it is packed or not.
    pub fn read(name: &str, file: &mut dyn Seekable) -> Result<Self> {
        let (length, extension) = (file.seek(SeekFrom::End(0))?, extension_of(name));
        file.rewind()?;
        let kind = Kind::of(extension, &head(file)?);
        file.rewind()?;
        match kind {
            Kind::Zip | Kind::Gzip | Kind::Wav if length > kind.size_limit() as u64 => {
                Err(FormatError::TooLarge(kind.size_limit()))
            }
            Kind::Zip => Self::read_member(file, None),
            Kind::Gzip => {
                let inner = name.rsplit('.').find(|part| !part.eq_ignore_ascii_case("gz"));
                let mut unpacked = gzip::Decoder::new(BufReader::new(file));
                Self::read_plain(inner.unwrap_or_default(), &mut unpacked)
            }
            _ => Self::read_plain(extension, file),
        }
    }

    /// Of a zip: the file with this name, or else the one that `read` would take.
    pub fn read_member(zip: &mut dyn Seekable, name: Option<&str>) -> Result<Self> {
        zip::read_member(zip, name, |name, member| {
            let contents = Self::read_plain(extension_of(name), member)?;
            Ok(Self { member: Some(name.into()), ..contents })
        })
    }

    /// The Spectrum files in a zip, of which `read` would take the first. Any other file has none.
    pub fn members(file: &mut dyn Seekable) -> Vec<String> {
        let is_zip = head(file).is_ok_and(|head| Kind::of("", &head) == Kind::Zip);
        is_zip.then(|| zip::member_names(file).ok()).flatten().unwrap_or_default()
    }

    fn read_plain(extension: &str, file: &mut dyn Read) -> Result<Self> {
        let head = head(file)?;
        let is_sound = Kind::of(extension, &head) == Kind::Wav;
        let limit = if is_sound { wav::LIMIT } else { FILE_LIMIT };
        let mut whole = head.chain(file).take(limit as u64 + 1);
        let (kind, bytes) = if is_sound {
            let image = wav::to_csw(&mut whole)?;
            // A zip or a gzip tests its checksum at the end.
            io::copy(&mut whole, &mut io::sink())?;
            (Kind::Tape(TapeFormat::Csw), image)
        } else {
            let mut bytes = Vec::new();
            whole.read_to_end(&mut bytes)?;
            (Kind::of(extension, &bytes), bytes)
        };
        // A listing has a lower limit, which is reported when it is decoded.
        if whole.limit() == 0 && kind != Kind::Listing {
            return Err(FormatError::TooLarge(limit));
        }
        Ok(Self { member: None, kind, bytes })
    }
}

fn head(file: &mut dyn Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    file.take(HEAD_LENGTH).read_to_end(&mut head).map(|_| head)
}
