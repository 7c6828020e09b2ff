//! Which program a file is, and how that is noted in a machine that is put away.

use super::files;
use crate::app::Identity;
use crate::formats::szx;
use crate::runner::Game;
use serde::{Deserialize, Serialize};
use std::path::Path;

/// File systems allow 255 bytes, and a number and an extension follow.
const LONGEST_NAME: usize = 200;

#[derive(Serialize, Deserialize)]
struct Note {
    name: String,
    origin: Option<u32>,
    is_game: bool,
}

/// Safe as the start of a file's name.
fn file_name(name: &str) -> String {
    let name = name.replace(
        |character: char| {
            character.is_control()
                || std::path::is_separator(character)
                || cfg!(windows) && character == ':'
        },
        "_",
    );
    name[..name.floor_char_boundary(LONGEST_NAME)].into()
}

pub(super) fn of_file(path: &Path) -> Identity {
    let Some(stem) = path.file_stem().filter(|_| !files::is_standard_stream(path)) else {
        return Identity::default();
    };
    let mut checksum = flate2::Crc::new();
    checksum.update(path.canonicalize().unwrap_or(path.into()).as_os_str().as_encoded_bytes());
    Identity { name: file_name(&stem.to_string_lossy()), origin: Some(checksum.sum()), game: None }
}

/// Of an SZX that typein has named. One with no note has only its name to go by.
pub(super) fn of_state(path: &Path, bytes: &[u8]) -> Identity {
    let note = toml::from_str(&szx::note(bytes)).unwrap_or_else(|_| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let is_suffix = |suffix: &str| {
            suffix == "quick"
                || suffix.len() >= 3 && suffix.bytes().all(|byte| byte.is_ascii_digit())
        };
        let name = stem
            .rsplit_once('-')
            .filter(|(_, suffix)| is_suffix(suffix))
            .map_or(&*stem, |(name, _)| name);
        Note { name: name.into(), origin: None, is_game: true }
    });
    Identity {
        game: Game::named(&note.name).filter(|_| note.is_game),
        name: file_name(&note.name),
        origin: note.origin,
    }
}

pub(super) fn note(identity: &Identity) -> String {
    let note = Note {
        name: identity.name.clone(),
        origin: identity.origin,
        is_game: identity.game.is_some(),
    };
    toml::to_string(&note).unwrap_or_default()
}
