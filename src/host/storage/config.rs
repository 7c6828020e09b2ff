//! The config file, and a file of settings for each program. Only what has changed is written, so
//! comments, unknown keys and another window's changes all stay.

use crate::app::{Config, Preferences, ProgramSettings};
use crate::host::files;
use crate::host::folders::Folders;
use crate::runner::{Identity, Notice};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, Item, de, ser};

pub struct ConfigFiles(pub Folders);

impl ConfigFiles {
    fn preferences_path(&self) -> PathBuf {
        self.0.settings.join("settings.toml")
    }

    fn program_path(&self, identity: &Identity) -> PathBuf {
        self.0.programs().join(identity.key() + ".toml")
    }
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<(T, DocumentMut), Notice> {
    let unusable = |reason: String| {
        Notice::warning(format!("{} is not used or changed: {reason}", path.display())).about(path)
    };
    let text = match std::fs::read_to_string(path) {
        Err(error) if path.is_file() => return Err(unusable(error.to_string())),
        text => text.unwrap_or_default(),
    };
    let value = de::from_str(&text).map_err(|error| {
        let before = &text[..text.floor_char_boundary(error.span().unwrap_or_default().start)];
        unusable(format!("line {}: {}", before.matches('\n').count() + 1, error.message()))
    })?;
    Ok((value, text.parse().unwrap_or_default()))
}

fn document_of(value: &impl Serialize) -> DocumentMut {
    ser::to_document(value).unwrap_or_default()
}

fn load<T: DeserializeOwned + Serialize + Default>(path: &Path) -> (T, Option<Notice>) {
    match read(path) {
        Ok((value, document)) => {
            let known = document_of(&value);
            let unknown = document.iter().map(|(key, _)| key).find(|key| !known.contains_key(key));
            let warning = |key| {
                Notice::warning(format!("{} has no setting called {key}", path.display()))
                    .about(path)
            };
            (value, unknown.map(warning))
        }
        Err(notice) => (T::default(), Some(notice)),
    }
}

fn change<T: DeserializeOwned + Serialize>(
    path: &Path,
    change: &dyn Fn(&mut T),
) -> Result<(), Notice> {
    let (mut value, mut document) = read(path)?;
    let before = document_of(&value);
    change(&mut value);
    let after = document_of(&value);
    if before.to_string() == after.to_string() {
        return Ok(());
    }
    document.retain(|key, _| after.contains_key(key) || !before.contains_key(key));
    for (key, item) in after.iter() {
        if before.get(key).map(Item::to_string) != Some(item.to_string()) {
            let comments =
                document.get(key).and_then(Item::as_value).map(|old| old.decor().clone());
            document[key] = item.clone();
            if let Some((new, comments)) = document[key].as_value_mut().zip(comments) {
                *new.decor_mut() = comments;
            }
        }
    }
    files::write_own(path, document.to_string().as_bytes())
        .map_err(|failure| Notice::warning(failure.message))
}

impl Config for ConfigFiles {
    fn preferences(&self) -> (Preferences, Option<Notice>) {
        load(&self.preferences_path())
    }

    fn change_preferences(&mut self, edit: &dyn Fn(&mut Preferences)) -> Result<(), Notice> {
        change(&self.preferences_path(), edit)
    }

    fn program_settings(&self, identity: &Identity) -> (ProgramSettings, Option<Notice>) {
        load(&self.program_path(identity))
    }

    fn change_program_settings(
        &mut self,
        identity: &Identity,
        edit: &dyn Fn(&mut ProgramSettings),
    ) -> Result<(), Notice> {
        change(&self.program_path(identity), edit)
    }
}
