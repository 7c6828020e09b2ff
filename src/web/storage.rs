//! The app's services in a browser. All is in memory, and the page keeps a copy of what must last.

use crate::page::Page;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use typein::app::{
    Autosave, Autosaves, Config, OutputKind, Outputs, Preferences, ProgramSettings, QuickSaveKey,
    QuickSaves,
};
use typein::formats::szx;
use typein::runner::{Identity, Notice, SaveStore, StoredSave};
use typein::spectrum::Machine;

/// Printouts and saves, after which the machine pauses.
const OUTPUT_LIMIT: usize = 100;
pub const PREFERENCES: &str = "preferences";

/// For each SAVE, its program's name and its TAP. The keys sort by age.
type SaveTable = BTreeMap<String, (String, Vec<u8>)>;

#[derive(Clone, Default)]
pub struct Saves(Arc<Mutex<SaveTable>>);

impl Saves {
    pub fn table(&self) -> MutexGuard<'_, SaveTable> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl SaveStore for Saves {
    fn list(&self) -> Vec<StoredSave> {
        let save = |(key, (program, _)): (&String, &(String, _))| StoredSave {
            path: [key, &format!("a save from {program}")].iter().collect(),
            program: program.clone(),
            owner: None,
            age: None,
        };
        self.table().iter().rev().map(save).collect()
    }

    fn read(&self, save: &StoredSave) -> Option<Vec<u8>> {
        Some(self.table().get(save.path.parent()?.to_str()?)?.1.clone())
    }
}

/// The quick saves and the settings, by key.
#[derive(Clone)]
pub struct Store {
    pub page: Rc<Page>,
    pub values: Rc<RefCell<HashMap<String, Vec<u8>>>>,
}

impl Store {
    fn set(&self, key: String, bytes: Vec<u8>) {
        self.page.store(&key, &bytes);
        self.values.borrow_mut().insert(key, bytes);
    }

    fn load<T: DeserializeOwned + Default>(&self, key: &str) -> (T, Option<Notice>) {
        match self.values.borrow().get(key).map(|bytes| serde_json::from_slice(bytes)) {
            Some(Err(error)) => (
                T::default(),
                Some(Notice::warning(format!("the settings cannot be read: {error}"))),
            ),
            stored => (stored.and_then(Result::ok).unwrap_or_default(), None),
        }
    }

    fn change<T: DeserializeOwned + Serialize + Default>(
        &self,
        key: String,
        change: &dyn Fn(&mut T),
    ) -> Result<(), Notice> {
        let (mut value, mistake) = self.load(&key);
        mistake.map_or(Ok(()), Err)?;
        change(&mut value);
        self.set(key, serde_json::to_vec(&value).map_err(|error| error.to_string())?);
        Ok(())
    }
}

fn program_key(identity: &Identity) -> String {
    format!("program.{}", identity.key())
}

impl Config for Store {
    fn preferences(&self) -> (Preferences, Option<Notice>) {
        self.load(PREFERENCES)
    }

    fn change_preferences(&mut self, change: &dyn Fn(&mut Preferences)) -> Result<(), Notice> {
        self.change(PREFERENCES.into(), change)
    }

    fn program_settings(&self, identity: &Identity) -> (ProgramSettings, Option<Notice>) {
        self.load(&program_key(identity))
    }

    fn change_program_settings(
        &mut self,
        identity: &Identity,
        change: &dyn Fn(&mut ProgramSettings),
    ) -> Result<(), Notice> {
        self.change(program_key(identity), change)
    }
}

fn slot_key(key: QuickSaveKey) -> String {
    let kind = if key.is_previous { "previous" } else { "slot" };
    format!("{kind}.{}.{}", key.slot.0, key.identity.key())
}

impl QuickSaves for Store {
    fn image_of(&self, _: &Identity, machine: &Machine) -> Vec<u8> {
        szx::write(machine, "")
    }

    fn read(&self, key: QuickSaveKey) -> Result<Option<Vec<u8>>, String> {
        Ok(self.values.borrow().get(&slot_key(key)).cloned())
    }

    fn write(&mut self, key: QuickSaveKey, image: &[u8]) -> Result<(), String> {
        self.set(slot_key(key), image.into());
        Ok(())
    }
}

pub struct Downloads {
    page: Rc<Page>,
    saves: Saves,
    /// For each name, the files that have had it.
    counts: HashMap<String, usize>,
    outputs: usize,
}

impl Downloads {
    pub fn new(page: Rc<Page>, saves: Saves) -> Self {
        Self { page, saves, counts: HashMap::new(), outputs: 0 }
    }
}

impl Outputs for Downloads {
    fn keep(&mut self, identity: &Identity, kind: &OutputKind, bytes: &[u8]) -> Notice {
        let (suffix, extension) = kind.name_parts();
        let stem = format!("{}{suffix}", identity.name);
        let count = self.counts.entry(format!("{stem}.{extension}")).or_default();
        *count += 1;
        let name = format!("{stem}-{count:03}.{extension}");
        let (kind, message) = match kind {
            OutputKind::Printout => ("printout", format!("printout: {name}")),
            OutputKind::Save(contents) => ("save", format!("saved {contents}")),
            _ => ("download", format!("downloading {name}")),
        };
        self.outputs += usize::from(kind != "download");
        self.page.offer(kind, &name, bytes);
        Notice::info(message)
    }

    fn take_overflow(&mut self) -> Option<String> {
        (self.outputs >= OUTPUT_LIMIT).then(|| {
            self.outputs = 0;
            format!("there have been {OUTPUT_LIMIT} printouts and saves")
        })
    }

    fn saves(&self) -> Box<dyn SaveStore> {
        Box::new(self.saves.clone())
    }
}

/// The run before this one.
#[derive(Default)]
pub struct LastRun(Option<(Identity, Machine)>);

impl Autosaves for LastRun {
    fn update(&mut self, _: &Identity, _: &Machine) {}

    fn finish(&mut self, identity: &Identity, machine: Option<&Machine>) -> Option<Notice> {
        self.0 = Some((identity.clone(), machine?.clone()));
        None
    }

    fn earlier(&mut self, _: usize) -> Vec<Autosave> {
        let autosave = |(identity, machine): &(Identity, Machine)| Autosave {
            identity: identity.clone(),
            age: None,
            image: szx::write(machine, ""),
        };
        self.0.iter().map(autosave).collect()
    }
}
