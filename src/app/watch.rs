//! Notices when a file has been saved.

use super::services::{Stamp, Storage};
use std::path::PathBuf;

pub(super) struct Watch {
    pub path: PathBuf,
    loaded: Option<Stamp>,
    last_seen: Option<Stamp>,
}

impl Watch {
    pub fn new(path: PathBuf, storage: &dyn Storage) -> Self {
        Self { loaded: storage.stamp(&path), path, last_seen: None }
    }

    /// A change counts once the file has looked the same twice running.
    pub fn has_changed(&mut self, storage: &dyn Storage) -> bool {
        let stamp = storage.stamp(&self.path);
        let is_steady = std::mem::replace(&mut self.last_seen, stamp) == stamp && stamp.is_some();
        is_steady && std::mem::replace(&mut self.loaded, stamp) != stamp
    }
}
