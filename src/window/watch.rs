//! Notices when a file has been saved. Looking at its name, not at an open file, catches an editor
//! that saves by renaming.

use std::path::PathBuf;
use std::time::SystemTime;

type Stamp = (Option<SystemTime>, Option<SystemTime>, u64);

pub(super) struct Watch {
    pub path: PathBuf,
    loaded: Option<Stamp>,
    last_seen: Option<Stamp>,
}

impl Watch {
    pub fn new(path: PathBuf) -> Self {
        let mut watch = Self { path, loaded: None, last_seen: None };
        watch.loaded = watch.stamp();
        watch
    }

    /// An empty file is one that the editor has only begun to write.
    fn stamp(&self) -> Option<Stamp> {
        let metadata = self.path.metadata().ok().filter(|metadata| metadata.len() > 0)?;
        Some((metadata.modified().ok(), metadata.created().ok(), metadata.len()))
    }

    /// A change counts once the file has looked the same twice running.
    pub fn has_changed(&mut self) -> bool {
        let stamp = self.stamp();
        let is_steady = std::mem::replace(&mut self.last_seen, stamp) == stamp && stamp.is_some();
        is_steady && std::mem::replace(&mut self.loaded, stamp) != stamp
    }
}
