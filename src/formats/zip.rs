//! The Spectrum file inside a zip.

use super::error::{FormatError, Result};
use super::kind::{Kind, extension_of};
use ::zip::ZipArchive;
use ::zip::result::ZipError;
use std::io::{BufReader, Read, Seek};

const ENTRY_LIMIT: usize = 10_000;

/// Lower is better: programs before screens, and no 128K version beside another.
fn rank(name: &str) -> Option<(u8, bool)> {
    let is_finder_metadata =
        name.split('/').any(|part| part == "__MACOSX" || part.starts_with("._"));
    let order = match Kind::of_extension(extension_of(name)).filter(|_| !is_finder_metadata)? {
        Kind::Tape(_) | Kind::Snapshot(_) | Kind::Plus3Dos | Kind::Rzx => 0,
        Kind::Listing => 1,
        Kind::Wav => 2,
        Kind::Screen => 3,
        Kind::Unreadable(_) => 4,
        Kind::Zip | Kind::Gzip | Kind::Pokes | Kind::Png => return None,
    };
    Some((order, name.contains("128") && !name.contains("48")))
}

fn unreadable(error: ZipError) -> FormatError {
    FormatError::Refused(match error {
        // EOCD is the record that ends a zip. The crate has no type for these errors.
        ZipError::InvalidArchive(reason)
            if reason.contains("find EOCD") || reason.contains("Unexpected end") =>
        {
            "it is cut short, or is not a zip: the list of files at its end is missing".into()
        }
        error => format!("the zip cannot be read: {error}"),
    })
}

fn open(zip: impl Read + Seek) -> Result<ZipArchive<impl Read + Seek>> {
    let archive = ZipArchive::new(BufReader::new(zip)).map_err(unreadable)?;
    if archive.len() > ENTRY_LIMIT {
        return Err(FormatError::Refused(format!(
            "the zip has more than the limit of {ENTRY_LIMIT} files"
        )));
    }
    Ok(archive)
}

/// Each with its index. The best by `rank` comes first, and then the first by name, so that side A precedes
/// side B.
fn ranked(archive: &ZipArchive<impl Read + Seek>) -> Vec<(String, usize)> {
    let named =
        archive.file_names().enumerate().filter_map(|(index, name)| Some((index, name.ok()?)));
    let mut ranked: Vec<_> =
        named.filter_map(|(index, name)| Some((rank(&name)?, name.to_string(), index))).collect();
    ranked.sort();
    ranked.into_iter().map(|(_, name, index)| (name, index)).collect()
}

pub(super) fn member_names(zip: impl Read + Seek) -> Result<Vec<String>> {
    Ok(ranked(&open(zip)?).into_iter().map(|(name, _)| name).collect())
}

/// Gives `read` the name and the bytes of the file that is wanted, or else of the best.
pub(super) fn read_member<T>(
    zip: impl Read + Seek,
    wanted: Option<&str>,
    read: impl FnOnce(&str, &mut dyn Read) -> Result<T>,
) -> Result<T> {
    let refuse = |reason: String| Err(FormatError::Refused(reason));
    let mut archive = open(zip)?;
    let Some((name, index)) =
        ranked(&archive).into_iter().find(|(name, _)| wanted.is_none_or(|wanted| wanted == name))
    else {
        return refuse("the zip holds no tape, snapshot, screen or .bas listing".into());
    };
    let mut member = archive.by_index(index).map_err(unreadable)?;
    read(&name, &mut member).or_else(|error| refuse(format!("{name} in the zip: {error}")))
}
