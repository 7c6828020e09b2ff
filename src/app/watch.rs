//! Notices when a program's file, or its code's, has been saved.

use super::program::CodeFile;
use super::services::{Stamp, Storage};
use std::path::PathBuf;

pub(super) struct Watch {
    pub path: PathBuf,
    pub code: Vec<CodeFile>,
    loaded: Option<Vec<Stamp>>,
    last_seen: Option<Vec<Stamp>>,
}

impl Watch {
    pub fn new(path: PathBuf, code: Vec<CodeFile>, storage: &dyn Storage) -> Self {
        let watch = Self { path, code, loaded: None, last_seen: None };
        Self { loaded: watch.stamps(storage), ..watch }
    }

    fn stamps(&self, storage: &dyn Storage) -> Option<Vec<Stamp>> {
        let paths = self.code.iter().map(|code| &code.path).chain([&self.path]);
        paths.map(|path| storage.stamp(path)).collect()
    }

    /// A change counts once the files have looked the same twice running.
    pub fn has_changed(&mut self, storage: &dyn Storage) -> bool {
        let stamps = self.stamps(storage);
        let is_steady = std::mem::replace(&mut self.last_seen, stamps.clone()) == stamps;
        is_steady
            && stamps.is_some()
            && std::mem::replace(&mut self.loaded, stamps) != self.last_seen
    }
}
