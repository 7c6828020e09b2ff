//! The app's services in a browser. All is in memory, and the page keeps a copy of what must last.

use crate::news::{Bytes, News, Page};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tsify::Tsify;
use typein::app::{
    Autosave, Autosaves, Config, OutputKind, Outputs, Preferences, ProgramSettings, QuickSaveKey,
    QuickSaves,
};
use typein::formats::{png, szx};
use typein::runner::{Identity, Notice, SaveStore, StoredSave};
use typein::spectrum::Machine;

/// Printouts and saves, after which the machine pauses.
const OUTPUT_LIMIT: usize = 100;
pub const PREFERENCES: &str = "preferences";

/// What SAVE has written.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Save {
    name: String,
    /// The id of the program that saved it, if that is known.
    #[tsify(optional)]
    program: Option<u32>,
    program_name: String,
    /// A TAP.
    bytes: Bytes,
}

#[derive(Default)]
pub struct SaveTable {
    /// The keys sort by age.
    pub saves: BTreeMap<String, Save>,
    /// Of the open program, whose saves are its own even if it has had another name.
    pub identity: Identity,
}

#[derive(Clone, Default)]
pub struct Saves(Arc<Mutex<SaveTable>>);

impl Saves {
    pub fn table(&self) -> MutexGuard<'_, SaveTable> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl SaveStore for Saves {
    fn list(&self) -> Vec<StoredSave> {
        let SaveTable { saves, identity } = &*self.table();
        let owner = |id| Identity { origin: Some(id), ..identity.clone() }.key();
        let stored = |(key, save): (&String, &Save)| StoredSave {
            path: [key, &save.name].iter().collect(),
            program: save.program_name.clone(),
            owner: save.program.map(owner),
            age: None,
        };
        saves.iter().rev().map(stored).collect()
    }

    fn read(&self, save: &StoredSave) -> Option<Vec<u8>> {
        Some(self.table().saves.get(save.path.iter().next()?.to_str()?)?.bytes.0.clone())
    }
}

/// The quick saves and the settings, by key.
#[derive(Clone)]
pub struct Store {
    pub page: Rc<Page>,
    pub values: Rc<RefCell<HashMap<String, Vec<u8>>>>,
}

fn id_of(identity: &Identity) -> u32 {
    identity.origin.unwrap_or_default()
}

fn key_of(what: &str, identity: &Identity) -> String {
    format!("{}.{what}", id_of(identity))
}

impl Store {
    fn set(&self, key: String, bytes: Vec<u8>) {
        self.page.tell(News::Store { key: key.clone(), bytes: Bytes(bytes.clone()) });
        self.values.borrow_mut().insert(key, bytes);
    }

    pub fn autosave(&self, identity: &Identity, machine: &Machine, last: bool) {
        self.page.tell(News::Autosave {
            program: id_of(identity),
            image: Bytes(szx::write(machine, "")),
            picture: Bytes(png::of_picture(&machine.still_picture().pixels())),
            last,
        });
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

impl Config for Store {
    fn preferences(&self) -> (Preferences, Option<Notice>) {
        self.load(PREFERENCES)
    }

    fn change_preferences(&mut self, change: &dyn Fn(&mut Preferences)) -> Result<(), Notice> {
        self.change(PREFERENCES.into(), change)
    }

    fn program_settings(&self, identity: &Identity) -> (ProgramSettings, Option<Notice>) {
        self.load(&key_of("settings", identity))
    }

    fn change_program_settings(
        &mut self,
        identity: &Identity,
        change: &dyn Fn(&mut ProgramSettings),
    ) -> Result<(), Notice> {
        self.change(key_of("settings", identity), change)
    }
}

fn slot_name(key: QuickSaveKey) -> String {
    format!("{}.{}", if key.is_previous { "previous" } else { "slot" }, key.slot.0)
}

impl QuickSaves for Store {
    fn image_of(&self, _: &Identity, machine: &Machine) -> Vec<u8> {
        szx::write(machine, "")
    }

    /// Version 1 of the store knew a game or a tape only by its name.
    fn read(&self, key: QuickSaveKey) -> Result<Option<Vec<u8>>, String> {
        let (values, slot) = (self.values.borrow(), slot_name(key));
        let by_name = || values.get(&format!("{slot}.{}", key.identity.name));
        Ok(values.get(&key_of(&slot, key.identity)).or_else(by_name).cloned())
    }

    fn write(&mut self, key: QuickSaveKey, image: &[u8]) -> Result<(), String> {
        self.set(key_of(&slot_name(key), key.identity), image.into());
        Ok(())
    }
}

/// A tab can close at any moment, so the player makes the updates, and far more often. The page lists them.
impl Autosaves for Store {
    fn update(&mut self, _: &Identity, _: &Machine) {}

    fn finish(&mut self, identity: &Identity, machine: Option<&Machine>) -> Option<Notice> {
        self.autosave(identity, machine?, true);
        None
    }

    fn earlier(&mut self, _: usize) -> Vec<Autosave> {
        Vec::new()
    }
}

pub struct Downloads {
    pub page: Rc<Page>,
    pub saves: Saves,
    /// Of printouts and saves.
    pub count: usize,
}

impl Outputs for Downloads {
    fn keep(&mut self, identity: &Identity, kind: &OutputKind, bytes: &[u8]) -> Notice {
        let ((suffix, extension), bytes) = (kind.name_parts(), Bytes(bytes.into()));
        let (news, message) = match kind {
            OutputKind::Printout => (News::Printout { bytes }, "There is a printout.".into()),
            OutputKind::Save(contents) => (
                News::Save { program: id_of(identity), bytes },
                format!("Saved, in Programs: {contents}."),
            ),
            _ => (
                News::Download { ending: format!("{suffix}.{extension}"), bytes },
                "Downloaded.".into(),
            ),
        };
        self.count += usize::from(!matches!(news, News::Download { .. }));
        self.page.tell(news);
        Notice::info(message)
    }

    fn take_overflow(&mut self) -> Option<String> {
        (self.count >= OUTPUT_LIMIT).then(|| {
            self.count = 0;
            format!("there have been {OUTPUT_LIMIT} printouts and saves")
        })
    }

    fn saves(&self) -> Box<dyn SaveStore> {
        Box::new(self.saves.clone())
    }
}
