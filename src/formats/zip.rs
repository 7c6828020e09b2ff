//! The Spectrum file inside a zip.

use super::error::{FILE_LIMIT, FormatError, Result};
use super::kind::Kind;
use std::io::Read;

const ENTRY_LIMIT: usize = 10_000;

pub struct Member {
    /// For messages only.
    pub name: String,
    pub kind: Kind,
    pub bytes: Vec<u8>,
}

fn extension(name: &str) -> &str {
    name.rsplit_once('.').map_or("", |(_, extension)| extension)
}

/// Lower is better: programs before screens, and no 128K version beside another.
fn rank(name: &str) -> Option<(u8, bool)> {
    let is_finder_metadata =
        name.split('/').any(|part| part == "__MACOSX" || part.starts_with("._"));
    let order = match Kind::of_extension(extension(name)).filter(|_| !is_finder_metadata)? {
        Kind::Tape(_) | Kind::Snapshot(_) | Kind::Plus3Dos | Kind::Rzx => 0,
        Kind::Listing => 1,
        Kind::Screen | Kind::Wav => 2,
        Kind::Unreadable(_) => 3,
        Kind::Zip | Kind::Gzip | Kind::Pokes => return None,
    };
    Some((order, name.contains("128") && !name.contains("48")))
}

/// Of several files, the best by `rank`, then the first by name, so that side A precedes side B.
pub fn best_member(bytes: &[u8]) -> Result<Member> {
    let refuse = |reason: String| FormatError::Refused(reason);
    let unreadable =
        |error: &dyn std::error::Error| refuse(format!("the zip cannot be read: {error}"));
    let mut archive =
        ::zip::ZipArchive::new(std::io::Cursor::new(bytes)).map_err(|e| unreadable(&e))?;
    if archive.len() > ENTRY_LIMIT {
        return Err(refuse(format!("the zip has more than the limit of {ENTRY_LIMIT} files")));
    }
    let named =
        archive.file_names().enumerate().filter_map(|(index, name)| Some((index, name.ok()?)));
    let ranked = named.filter_map(|(index, name)| Some((rank(&name)?, name.to_string(), index)));
    let Some((_, name, index)) = ranked.min() else {
        return Err(refuse("the zip holds no tape, snapshot, screen or .bas listing".into()));
    };
    let mut bytes = Vec::new();
    let member = archive.by_index(index).map_err(|e| unreadable(&e))?;
    member.take(FILE_LIMIT as u64 + 1).read_to_end(&mut bytes).map_err(|e| unreadable(&e))?;
    if bytes.len() > FILE_LIMIT {
        let limit = FILE_LIMIT >> 20;
        return Err(refuse(format!("{name} in the zip is larger than the limit of {limit} MiB")));
    }
    Ok(Member { kind: Kind::of(extension(&name), &bytes), name, bytes })
}
