//! Keeps what comes out of a machine in files, under its program's name, and never loses it.

use super::saves::{SaveFiles, note_owner};
use crate::app::{OutputKind, Outputs};
use crate::host::files;
use crate::host::folders::Folders;
use crate::runner::{Identity, Notice, SaveStore};
use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

/// In megabytes of saves and printouts. A whole game of either kind writes less than one.
pub const DEFAULT_OUTPUT_LIMIT: u32 = 100;
const MEGABYTE: u64 = 1_000_000;
/// A file counts as at least this much, since a folder full of small ones does harm too.
const LEAST_FILE: u64 = MEGABYTE / 10;

pub struct OutputFiles {
    folders: Folders,
    /// In megabytes.
    limit: u32,
    bytes_written: u64,
    next_numbers: HashMap<(PathBuf, String), u32>,
}

impl OutputFiles {
    pub fn new(folders: Folders, limit: u32) -> Self {
        Self { folders, limit, bytes_written: 0, next_numbers: HashMap::new() }
    }

    fn write(
        &mut self,
        folder: &Path,
        identity: &Identity,
        kind: &OutputKind,
        bytes: &[u8],
    ) -> io::Result<PathBuf> {
        let (suffix, extension) = kind.name_parts();
        let name = identity.name.clone() + suffix;
        let number =
            self.next_numbers.entry((folder.into(), format!("{name}.{extension}"))).or_insert(1);
        let path = files::write_numbered(folder, &name, extension, number, bytes)?;
        if matches!(kind, OutputKind::Save(_)) {
            // A save with no known owner is still found by its name.
            note_owner(&self.folders, &path, identity).ok();
        }
        Ok(path)
    }
}

impl Outputs for OutputFiles {
    /// Writes `NAME-nnn`, in another folder if need be.
    fn keep(&mut self, identity: &Identity, kind: &OutputKind, bytes: &[u8]) -> Notice {
        let printer = self.folders.printer.clone();
        let (what, folder) = match kind {
            OutputKind::Printout => ("printout".into(), printer),
            OutputKind::Save(contents) => (format!("saved {contents}"), self.folders.saves.clone()),
            OutputKind::Screenshot => ("screenshot".into(), printer),
            OutputKind::Animation => ("animation".into(), printer),
            OutputKind::Listing => ("listing".into(), printer),
            OutputKind::Snapshot => ("autosave".into(), self.folders.states()),
        };
        if matches!(kind, OutputKind::Printout | OutputKind::Save(_)) {
            self.bytes_written += LEAST_FILE.max(bytes.len() as u64);
        }
        let error = match self.write(&folder, identity, kind, bytes) {
            Ok(path) if matches!(kind, OutputKind::Save(_)) => {
                return Notice::info(format!("{what}: {}", path.display())).about(&path);
            }
            Ok(path) => {
                // A window does not show which folder is the current one.
                let full = std::path::absolute(&path).unwrap_or(path.clone());
                let short_text = Some(format!("{what}: {}", full.display()));
                return Notice {
                    short_text,
                    ..Notice::info(format!("{what}: {}", path.display()))
                };
            }
            Err(error) => error,
        };
        let folder =
            if folder.as_os_str().is_empty() { Path::new("the current folder") } else { &folder };
        let trouble = format!("cannot write in {} ({error})", folder.display());
        match self
            .folders
            .refuges()
            .iter()
            .find_map(|refuge| self.write(refuge, identity, kind, bytes).ok())
        {
            Some(path) => Notice::warning(format!(
                "{trouble}, so this went elsewhere. {what}: {}",
                path.display()
            )),
            None => Notice::error(format!("{trouble}, or in any other folder. Not kept: {what}")),
        }
    }

    fn take_overflow(&mut self) -> Option<String> {
        let limit = self.limit;
        (self.bytes_written > u64::from(limit) * MEGABYTE).then(|| {
            self.bytes_written = 0;
            let files = u64::from(limit) * MEGABYTE / LEAST_FILE;
            format!("the program's saves and printouts have passed the limit of {limit} MB or {files} files, which --max-output raises")
        })
    }

    fn saves(&self) -> Box<dyn SaveStore> {
        Box::new(SaveFiles(self.folders.clone()))
    }
}
