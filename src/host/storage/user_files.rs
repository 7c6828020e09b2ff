//! The files that a person opens.

use super::identity;
use crate::app::{CodeFile, Files, Stamp};
use crate::formats::{Kind, SnapshotFormat};
use crate::host::folders::Folders;
use crate::host::{files, reading};
use crate::runner::{Code, File, Identity, OpenError};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};

pub struct UserFiles(pub Folders);

impl UserFiles {
    fn is_in_data_folder(&self, path: &Path) -> bool {
        let real = |path: &Path| path.canonicalize().unwrap_or(path.into());
        let own = [self.0.states(), self.0.quick_saves(), self.0.rescued()];
        own.iter().any(|folder| real(path).starts_with(real(folder)))
    }
}

impl Files for UserFiles {
    fn read(&self, path: &Path) -> Result<File, OpenError> {
        reading::read(path)
    }

    fn read_code(&self, file: &CodeFile) -> Result<Code, OpenError> {
        reading::read_code(file)
    }

    fn identify(&self, path: &Path, file: &File) -> Identity {
        match file.kind == Kind::Snapshot(SnapshotFormat::Szx) && self.is_in_data_folder(path) {
            true => identity::of_snapshot(path, &file.bytes),
            false => identity::of_file(path),
        }
    }

    fn lasting_path(&self, path: &Path) -> Option<PathBuf> {
        let is_lasting =
            path.is_file() && !files::is_standard_stream(path) && !self.is_in_data_folder(path);
        path.canonicalize().ok().filter(|path| is_lasting && path.to_str().is_some())
    }

    /// By its name and not by an open file, since some editors save by renaming.
    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let metadata = path.metadata().ok().filter(|metadata| metadata.len() > 0)?;
        let facts = (metadata.modified().ok(), metadata.created().ok(), metadata.len());
        Some(Stamp(BuildHasherDefault::<DefaultHasher>::default().hash_one(facts)))
    }
}
