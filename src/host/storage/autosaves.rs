//! The autosaves: one file in `states` for each run.

use super::identity;
use super::output_files::{DEFAULT_OUTPUT_LIMIT, OutputFiles};
use crate::app::{Autosave, Autosaves, OutputKind, Outputs};
use crate::formats::FILE_LIMIT;
use crate::host::files;
use crate::host::folders::Folders;
use crate::runner::{Identity, Notice};
use crate::spectrum::Machine;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

pub struct AutosaveFiles {
    folders: Folders,
    /// This run's file, once it has one.
    own: Option<PathBuf>,
    /// It is writing that file, and will give its path.
    writer: Option<JoinHandle<Option<PathBuf>>>,
}

/// Replaces `earlier`, or takes a new number.
fn write(
    folder: &Path,
    earlier: Option<PathBuf>,
    identity: &Identity,
    image: &[u8],
) -> Option<PathBuf> {
    match earlier {
        Some(path) => files::write_own(&path, image).ok().map(|()| path),
        None => files::write_numbered(folder, &identity.name, "szx", &mut 1, image).ok(),
    }
}

impl AutosaveFiles {
    pub fn new(folders: Folders) -> Self {
        Self { folders, own: None, writer: None }
    }

    fn wait_for_writer(&mut self) {
        if let Some(Ok(Some(path))) = self.writer.take().map(JoinHandle::join) {
            self.own = Some(path);
        }
    }
}

impl Drop for AutosaveFiles {
    fn drop(&mut self) {
        self.wait_for_writer();
    }
}

impl Autosaves for AutosaveFiles {
    /// Packing a long tape takes long enough for the sound to break up, so a thread does it.
    fn update(&mut self, identity: &Identity, machine: &Machine) {
        self.wait_for_writer();
        let (folder, earlier) = (self.folders.states(), self.own.clone());
        let (identity, machine) = (identity.clone(), machine.clone());
        let save =
            move || write(&folder, earlier, &identity, &identity::snapshot(&identity, &machine));
        self.writer = std::thread::Builder::new().spawn(save).ok();
    }

    fn finish(&mut self, identity: &Identity, machine: Option<&Machine>) -> Option<Notice> {
        self.wait_for_writer();
        let earlier = self.own.take();
        let image = identity::snapshot(identity, machine?);
        Some(match write(&self.folders.states(), earlier, identity, &image) {
            Some(path) => Notice::info(format!("kept for typein --resume: {}", path.display())),
            None => OutputFiles::new(self.folders.clone(), DEFAULT_OUTPUT_LIMIT).keep(
                identity,
                &OutputKind::Snapshot,
                &image,
            ),
        })
    }

    fn earlier(&mut self, most: usize) -> Vec<Autosave> {
        self.wait_for_writer();
        let paths = files::newest_first(&self.folders.states(), "szx").into_iter();
        let read = |path: PathBuf| {
            let image = files::read_up_to(&path, 2 * FILE_LIMIT).ok()?;
            Some(Autosave {
                identity: identity::of_snapshot(&path, &image),
                age: files::age(&path),
                image,
            })
        };
        paths.filter(|path| Some(path) != self.own.as_ref()).filter_map(read).take(most).collect()
    }
}
