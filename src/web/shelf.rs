//! The app's storage in a browser. It is all in memory, and the page keeps a copy of what must last.

use crate::page::Page;
use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};
use typein::app::{CodeFile, Identity, Kept, Preferences, Product, Slot, Stamp, Storage};
use typein::formats::SnapshotFormat;
use typein::runner::{Code, File, OpenError, SaveFinder};
use typein::spectrum::Machine;

/// Printouts and saves, after which the machine pauses.
const OUTPUT_LIMIT: usize = 100;
pub const PREFERENCES: &str = "preferences";
const EARLIER_MACHINE: &str = "the last machine.szx";

/// For each SAVE, its program's name and its TAP. The keys sort by age.
pub type Saves = BTreeMap<String, (String, Vec<u8>)>;

#[derive(Clone)]
pub struct Shelf {
    pub page: Rc<Page>,
    /// What has been opened, by name, and what has been stored, by key.
    pub files: Rc<RefCell<HashMap<String, Vec<u8>>>>,
    pub saves: Arc<Mutex<Saves>>,
    /// For each name, the files that have had it.
    counts: HashMap<String, usize>,
    outputs: usize,
}

fn slot_key(identity: &Identity, slot: Slot) -> String {
    format!("slot.{}.{}", slot.0, identity.name)
}

impl Shelf {
    pub fn new(page: Rc<Page>) -> Self {
        Self {
            page,
            files: Rc::default(),
            saves: Arc::default(),
            counts: HashMap::new(),
            outputs: 0,
        }
    }

    fn store(&self, key: String, bytes: Vec<u8>) {
        self.page.store(&key, &bytes);
        self.files.borrow_mut().insert(key, bytes);
    }
}

impl Storage for Shelf {
    fn read(&self, path: &Path) -> Result<File, OpenError> {
        let name = path.to_string_lossy();
        let bytes = self.files.borrow().get(&*name).cloned();
        let missing =
            || OpenError::Unreadable { name: name.to_string(), reason: "it is not open".into() };
        File::new(&name, bytes.ok_or_else(missing)?)
    }

    fn read_code(&self, file: &CodeFile) -> Result<Code, OpenError> {
        let read = self.read(&file.path)?;
        Code::new(file.address, read.bytes.clone()).map_err(|reason| read.unusable(reason))
    }

    fn identify(&self, path: &Path, _: &File) -> Identity {
        Identity::named(&path.file_stem().unwrap_or_default().to_string_lossy())
    }

    fn lasting_path(&self, _: &Path) -> Option<PathBuf> {
        None
    }

    fn stamp(&self, _: &Path) -> Option<Stamp> {
        None
    }

    fn save_finder(&self, identity: &Identity) -> SaveFinder {
        let (saves, program) = (self.saves.clone(), identity.name.clone());
        Box::new(move |search| {
            let saves = saves.lock().unwrap_or_else(PoisonError::into_inner);
            let (own, others): (Vec<_>, Vec<_>) =
                saves.values().rev().partition(|(owner, _)| *owner == program);
            let mut all =
                own.into_iter().chain(others.into_iter().filter(|_| search.takes_others()));
            all.find_map(|(owner, image)| search.find_in(image, format!("a save from {owner}")))
        })
    }

    fn keep(&mut self, identity: &Identity, product: &Product, bytes: &[u8]) -> Kept {
        let (suffix, extension) = product.name_parts();
        let stem = format!("{}{suffix}", identity.name);
        let count = self.counts.entry(format!("{stem}.{extension}")).or_default();
        *count += 1;
        let name = format!("{stem}-{count:03}.{extension}");
        let (kind, message) = match product {
            Product::Printout => ("printout", format!("printout: {name}")),
            Product::Save(contents) => ("save", format!("saved {contents}")),
            _ => ("download", format!("downloading {name}")),
        };
        self.outputs += usize::from(kind != "download");
        self.page.offer(kind, &name, bytes);
        Kept { message, folder: None }
    }

    fn take_overflow(&mut self) -> Option<String> {
        (self.outputs >= OUTPUT_LIMIT).then(|| {
            self.outputs = 0;
            format!("there have been {OUTPUT_LIMIT} printouts and saves")
        })
    }

    fn has_failed(&self) -> bool {
        false
    }

    fn copy_machine(&mut self, _: &Identity, _: &Machine) {}

    fn put_away(&mut self, _: &Identity, machine: Option<&Machine>) -> Option<String> {
        let image = SnapshotFormat::Szx.write(machine?).ok()?;
        self.files.borrow_mut().insert(EARLIER_MACHINE.into(), image);
        None
    }

    fn earlier_machines(&mut self) -> Vec<PathBuf> {
        self.files
            .borrow()
            .contains_key(EARLIER_MACHINE)
            .then(|| EARLIER_MACHINE.into())
            .into_iter()
            .collect()
    }

    fn write_slot(
        &mut self,
        identity: &Identity,
        slot: Slot,
        machine: &Machine,
    ) -> Result<(), String> {
        let image = SnapshotFormat::Szx.write(machine).map_err(|error| error.to_string())?;
        self.store(slot_key(identity, slot), image);
        Ok(())
    }

    fn read_slot(&self, identity: &Identity, slot: Slot) -> Option<Vec<u8>> {
        self.files.borrow().get(&slot_key(identity, slot)).cloned()
    }

    fn preferences(&self) -> Result<Preferences, String> {
        let stored =
            self.files.borrow().get(PREFERENCES).map(|bytes| serde_json::from_slice(bytes));
        stored
            .unwrap_or(Ok(Preferences::default()))
            .map_err(|error| format!("The settings cannot be read: {error}"))
    }

    fn remember(&mut self, preferences: &Preferences) -> Result<(), String> {
        self.store(
            PREFERENCES.into(),
            serde_json::to_vec(preferences).map_err(|error| error.to_string())?,
        );
        Ok(())
    }
}
