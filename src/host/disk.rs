//! Keeps what comes out of a machine in files, under its program's name, and never loses it.

use super::folders::Folders;
use super::{files, identity, reading, saves};
use crate::app::{CodeFile, Identity, Kept, Preferences, Product, Slot, Stamp, Storage};
use crate::formats::{FILE_LIMIT, Kind, SnapshotFormat, szx};
use crate::runner::{Code, File, OpenError, SaveFinder};
use crate::spectrum::Machine;
use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

/// In megabytes of saves and printouts. A whole game of either kind writes less than one.
pub const DEFAULT_OUTPUT_LIMIT: u32 = 100;
const MEGABYTE: u64 = 1_000_000;
/// A file counts as at least this much, since a folder full of small ones does harm too.
const LEAST_FILE: u64 = MEGABYTE / 10;
const SETTINGS_FILE: &str = "settings.toml";

pub struct Disk {
    folders: Folders,
    /// In megabytes.
    output_limit: u32,
    bytes_written: u64,
    has_failed: bool,
    next_numbers: HashMap<(PathBuf, String), u32>,
    /// The running machine's own file, once it has one.
    own_state: Option<PathBuf>,
    /// It is writing that file, and will give its path.
    copier: Option<JoinHandle<Option<PathBuf>>>,
}

/// In place of `earlier`, or under a new number.
fn write_state(
    folder: &Path,
    earlier: Option<PathBuf>,
    identity: &Identity,
    bytes: &[u8],
) -> Option<PathBuf> {
    match earlier {
        Some(path) => files::write_own(&path, bytes).ok().map(|()| path),
        None => files::write_numbered(folder, &identity.name, "szx", &mut 1, bytes).ok(),
    }
}

fn image(identity: &Identity, machine: &Machine) -> Vec<u8> {
    szx::write(machine, &identity::note(identity))
}

impl Disk {
    pub fn new(folders: Folders, output_limit: u32) -> Self {
        Self {
            folders,
            output_limit,
            bytes_written: 0,
            has_failed: false,
            next_numbers: HashMap::new(),
            own_state: None,
            copier: None,
        }
    }

    fn write_numbered(
        &mut self,
        folder: &Path,
        name: &str,
        extension: &str,
        bytes: &[u8],
    ) -> io::Result<PathBuf> {
        let number =
            self.next_numbers.entry((folder.into(), format!("{name}.{extension}"))).or_insert(1);
        files::write_numbered(folder, name, extension, number, bytes)
    }

    fn wait_for_copier(&mut self) {
        if let Some(Ok(Some(path))) = self.copier.take().map(JoinHandle::join) {
            self.own_state = Some(path);
        }
    }

    fn is_own(&self, path: &Path) -> bool {
        let real = |path: &Path| path.canonicalize().unwrap_or(path.into());
        let own = [self.folders.states(), self.folders.quick_saves(), self.folders.rescued()];
        own.iter().any(|folder| real(path).starts_with(real(folder)))
    }

    fn slot_path(&self, identity: &Identity, slot: Slot) -> PathBuf {
        let origin = identity.origin.map(|origin| format!("-{origin:08x}")).unwrap_or_default();
        self.folders.quick_saves().join(format!("{}{origin}-slot{}.szx", identity.name, slot.0))
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        self.wait_for_copier();
    }
}

impl Storage for Disk {
    fn read(&self, path: &Path) -> Result<File, OpenError> {
        reading::read(path)
    }

    fn read_code(&self, file: &CodeFile) -> Result<Code, OpenError> {
        reading::read_code(file)
    }

    fn identify(&self, path: &Path, file: &File) -> Identity {
        let is_state = file.kind == Kind::Snapshot(SnapshotFormat::Szx) && self.is_own(path);
        if is_state { identity::of_state(path, &file.bytes) } else { identity::of_file(path) }
    }

    fn lasting_path(&self, path: &Path) -> Option<PathBuf> {
        let is_lasting = path.is_file() && !files::is_standard_stream(path) && !self.is_own(path);
        path.canonicalize().ok().filter(|path| is_lasting && path.to_str().is_some())
    }

    /// By its name and not by an open file, since some editors save by renaming.
    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let metadata = path.metadata().ok().filter(|metadata| metadata.len() > 0)?;
        let facts = (metadata.modified().ok(), metadata.created().ok(), metadata.len());
        Some(Stamp(BuildHasherDefault::<DefaultHasher>::default().hash_one(facts)))
    }

    fn save_finder(&self, identity: &Identity) -> SaveFinder {
        let (folders, name) = (self.folders.clone(), identity.name.clone());
        Box::new(move |search| saves::find(&folders, &name, search))
    }

    /// Writes `NAME-nnn`, in another folder if need be.
    fn keep(&mut self, identity: &Identity, product: &Product, bytes: &[u8]) -> Kept {
        let printer = self.folders.printer.clone();
        let (suffix, extension) = product.name_parts();
        let (what, folder) = match product {
            Product::Printout => ("printout".into(), printer),
            Product::Save(contents) => (format!("saved {contents}"), self.folders.saves.clone()),
            Product::Screenshot => ("screenshot".into(), printer),
            Product::Animation => ("animation".into(), printer),
            Product::Listing => ("listing".into(), printer),
            Product::Machine => ("kept".into(), self.folders.states()),
        };
        if matches!(product, Product::Printout | Product::Save(_)) {
            self.bytes_written += LEAST_FILE.max(bytes.len() as u64);
        }
        let name = identity.name.clone() + suffix;
        let (message, path) =
            match self.write_numbered(&folder, &name, extension, bytes) {
                Ok(path) => (format!("{what}: {}", path.display()), Some(path)),
                Err(error) => {
                    self.has_failed = true;
                    let folder = if folder.as_os_str().is_empty() {
                        "the current folder".into()
                    } else {
                        folder.display().to_string()
                    };
                    let trouble = format!("cannot write in {folder} ({error})");
                    match self.folders.refuges().iter().find_map(|refuge| {
                        self.write_numbered(refuge, &name, extension, bytes).ok()
                    }) {
                        Some(path) => (
                            format!(
                                "warning: {trouble}, so this went elsewhere. {what}: {}",
                                path.display()
                            ),
                            Some(path),
                        ),
                        None => (
                            format!("error: {trouble}, or in any other folder. Not kept: {what}"),
                            None,
                        ),
                    }
                }
            };
        Kept {
            message,
            folder: path
                .filter(|path| path.is_relative())
                .and_then(|_| std::env::current_dir().ok()),
        }
    }

    fn take_overflow(&mut self) -> Option<String> {
        let limit = self.output_limit;
        (self.bytes_written > u64::from(limit) * MEGABYTE).then(|| {
            self.bytes_written = 0;
            let files = u64::from(limit) * MEGABYTE / LEAST_FILE;
            format!("the program's saves and printouts have passed the limit of {limit} MB or {files} files, which --max-output raises")
        })
    }

    fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Packing a long tape takes long enough for the sound to break up, so a thread does it.
    fn copy_machine(&mut self, identity: &Identity, machine: &Machine) {
        self.wait_for_copier();
        let (folder, earlier) = (self.folders.states(), self.own_state.clone());
        let (identity, machine) = (identity.clone(), machine.clone());
        let copy = move || write_state(&folder, earlier, &identity, &image(&identity, &machine));
        self.copier = std::thread::Builder::new().spawn(copy).ok();
    }

    fn put_away(&mut self, identity: &Identity, machine: Option<&Machine>) -> Option<String> {
        self.wait_for_copier();
        let earlier = self.own_state.take();
        let bytes = image(identity, machine?);
        Some(match write_state(&self.folders.states(), earlier, identity, &bytes) {
            Some(path) => format!("kept for typein --resume: {}", path.display()),
            None => self.keep(identity, &Product::Machine, &bytes).message,
        })
    }

    fn earlier_machines(&mut self) -> Vec<PathBuf> {
        self.wait_for_copier();
        let mut paths = files::newest_first(&self.folders.states(), "szx");
        paths.retain(|path| Some(path) != self.own_state.as_ref());
        paths
    }

    fn write_slot(
        &mut self,
        identity: &Identity,
        slot: Slot,
        machine: &Machine,
    ) -> Result<(), String> {
        files::write_own(&self.slot_path(identity, slot), &image(identity, machine))
            .map_err(|failure| failure.message)
    }

    /// Version 1 of the data folder has one quick save for each name, which stands in for slot 1.
    fn read_slot(&self, identity: &Identity, slot: Slot) -> Option<Vec<u8>> {
        let shared = (slot == Slot::FIRST)
            .then(|| self.folders.quick_saves().join(format!("{}-quick.szx", identity.name)));
        [self.slot_path(identity, slot)]
            .into_iter()
            .chain(shared)
            .find_map(|path| files::read_up_to(&path, 2 * FILE_LIMIT).ok())
    }

    fn preferences(&self) -> Result<Preferences, String> {
        let path = self.folders.settings.join(SETTINGS_FILE);
        let unusable =
            |reason: &str| format!("{} is not used or changed: {reason}", path.display());
        match std::fs::read_to_string(&path) {
            Ok(text) => toml::from_str(&text).map_err(|error| unusable(error.message())),
            Err(error) if path.is_file() => Err(unusable(&error.to_string())),
            Err(_) => Ok(Preferences::default()),
        }
    }

    fn remember(&mut self, preferences: &Preferences) -> Result<(), String> {
        let text = toml::to_string_pretty(preferences).map_err(|error| error.to_string())?;
        files::write_own(&self.folders.settings.join(SETTINGS_FILE), text.as_bytes())
            .map_err(|failure| failure.message)
    }
}
