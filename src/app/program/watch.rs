//! Notices when a program's file, or its code's, has been saved.

use crate::app::services::{CodeFile, Files, Stamp};
use crate::runner::{Notice, Settings};
use std::path::PathBuf;

pub struct Watch {
    pub path: PathBuf,
    pub code: Vec<CodeFile>,
    /// Those that it was opened with.
    pub settings: Settings,
    /// Why the last version did not start. It stays until the file is good again.
    pub problem: Option<Notice>,
    loaded: Option<Vec<Stamp>>,
    last_seen: Option<Vec<Stamp>>,
}

impl Watch {
    pub fn new(path: PathBuf, code: Vec<CodeFile>, settings: Settings, files: &dyn Files) -> Self {
        let watch = Self { path, code, settings, problem: None, loaded: None, last_seen: None };
        Self { loaded: watch.stamps(files), ..watch }
    }

    fn stamps(&self, files: &dyn Files) -> Option<Vec<Stamp>> {
        let paths = self.code.iter().map(|code| &code.path).chain([&self.path]);
        paths.map(|path| files.stamp(path)).collect()
    }

    /// A change counts once the files have looked the same twice running.
    pub fn has_changed(&mut self, files: &dyn Files) -> bool {
        let stamps = self.stamps(files);
        let is_steady = std::mem::replace(&mut self.last_seen, stamps.clone()) == stamps;
        is_steady
            && stamps.is_some()
            && std::mem::replace(&mut self.loaded, stamps) != self.last_seen
    }
}
