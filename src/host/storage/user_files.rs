//! The files that a person opens.

use super::identity;
use crate::app::{CodeFile, Files, Stamp};
use crate::formats::{Kind, Seekable, SnapshotFormat};
use crate::host::folders::Folders;
use crate::host::reading::Pages;
use crate::host::{files, reading};
use crate::runner::{Code, File, Folder, Identity, OpenError, Sides};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct UserFiles(pub Folders);

struct Directory(PathBuf);

impl Folder for Directory {
    fn names(&self) -> Vec<String> {
        let entries = self.0.read_dir().into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    fn open(&self, name: &str) -> io::Result<Box<dyn Seekable>> {
        // Opening a pipe would wait for its other end.
        let path = Some(self.0.join(name)).filter(|path| path.is_file());
        Ok(Box::new(std::fs::File::open(path.ok_or(io::ErrorKind::NotFound)?)?))
    }
}

impl UserFiles {
    fn is_in_data_folder(&self, path: &Path) -> bool {
        let real = |path: &Path| path.canonicalize().unwrap_or(path.into());
        let own = [self.0.states(), self.0.quick_saves(), self.0.rescued()];
        own.iter().any(|folder| real(path).starts_with(real(folder)))
    }
}

impl Files for UserFiles {
    fn read(&self, path: &Path) -> Result<File, OpenError> {
        match reading::read(path)? {
            file if file.kind.is_picture() => Ok(Pages::read([Ok(file)], &[], None)?.file()),
            file => Ok(file),
        }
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

    fn sides(&self, path: &Path) -> Sides {
        let name = path.file_name().and_then(|name| name.to_str()).filter(|_| path.is_file());
        let folder = Directory(std::path::absolute(path).unwrap_or_default().with_file_name(""));
        name.map(|name| Sides::find(name, Arc::new(folder))).unwrap_or_default()
    }

    /// By its name and not by an open file, since some editors save by renaming.
    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let metadata = path.metadata().ok().filter(|metadata| metadata.len() > 0)?;
        let facts = (metadata.modified().ok(), metadata.created().ok(), metadata.len());
        Some(Stamp(BuildHasherDefault::<DefaultHasher>::default().hash_one(facts)))
    }
}
