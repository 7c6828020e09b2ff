//! The quick saves, in one folder.

use super::identity;
use crate::app::{QuickSaveKey, QuickSaves, Slot};
use crate::formats::FILE_LIMIT;
use crate::host::files;
use crate::runner::Identity;
use crate::spectrum::Machine;
use std::io::ErrorKind;
use std::path::PathBuf;

pub struct QuickSaveFiles(pub PathBuf);

impl QuickSaveFiles {
    fn path(&self, key: QuickSaveKey) -> PathBuf {
        let suffix = if key.is_previous { "-previous" } else { "" };
        self.0.join(format!("{}-slot{}{suffix}.szx", key.identity.key(), key.slot.0))
    }
}

impl QuickSaves for QuickSaveFiles {
    fn image_of(&self, identity: &Identity, machine: &Machine) -> Vec<u8> {
        identity::snapshot(identity, machine)
    }

    /// Version 1 of the data folder has one quick save for each name, which stands in for slot 1.
    fn read(&self, key: QuickSaveKey) -> Result<Option<Vec<u8>>, String> {
        let shared = (key.slot == Slot::FIRST && !key.is_previous)
            .then(|| self.0.join(format!("{}-quick.szx", key.identity.name)));
        let read = |path: PathBuf| match files::read_up_to(&path, 2 * FILE_LIMIT) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            read => Some(read.map_err(|error| format!("cannot read {}: {error}", path.display()))),
        };
        [self.path(key)].into_iter().chain(shared).find_map(read).transpose()
    }

    fn write(&mut self, key: QuickSaveKey, image: &[u8]) -> Result<(), String> {
        files::write_own(&self.path(key), image).map_err(|failure| failure.message)
    }
}
