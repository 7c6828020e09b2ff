//! Which program a file is, and how an autosave or a quick save notes that.

use crate::formats::szx;
use crate::host::files;
use crate::runner::{Game, Identity};
use crate::spectrum::Machine;
use serde::{Deserialize, Serialize};
use std::path::Path;

#[derive(Serialize, Deserialize)]
struct Note {
    name: String,
    origin: Option<u32>,
    is_game: bool,
}

pub fn of_file(path: &Path) -> Identity {
    let Some(stem) = path.file_stem().filter(|_| !files::is_standard_stream(path)) else {
        return Identity::default();
    };
    let full = path.canonicalize().unwrap_or(path.into());
    Identity::with_origin(&stem.to_string_lossy(), full.as_os_str().as_encoded_bytes())
}

/// NAME, for a file that typein has called `NAME-001` or `NAME-quick`.
pub fn program_name(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_suffix = |suffix: &str| {
        suffix == "quick" || suffix.len() >= 3 && suffix.bytes().all(|byte| byte.is_ascii_digit())
    };
    let parts = stem.rsplit_once('-').filter(|(_, suffix)| is_suffix(suffix));
    parts.map_or(&*stem, |(name, _)| name).into()
}

/// Of an SZX that typein has named. One with no note has only its name to go by.
pub fn of_snapshot(path: &Path, image: &[u8]) -> Identity {
    let Note { name, origin, is_game } = toml_edit::de::from_str(&szx::note(image))
        .unwrap_or_else(|_| Note { name: program_name(path), origin: None, is_game: true });
    Identity { origin, game: Game::named(&name).filter(|_| is_game), ..Identity::named(&name) }
}

pub fn snapshot(identity: &Identity, machine: &Machine) -> Vec<u8> {
    let Identity { name, origin, game } = identity.clone();
    let note = toml_edit::ser::to_string(&Note { name, origin, is_game: game.is_some() });
    szx::write(machine, &note.unwrap_or_default())
}
