//! The files that SAVE has written, and whose they are.
//!
//! A TAP has no room for its owner. So for each folder of saves, the data folder has a list whose lines
//! are a file's name, a tab, and a program's key. A later line overrides an earlier one.

use super::identity;
use crate::formats::FILE_LIMIT;
use crate::host::files;
use crate::host::folders::Folders;
use crate::runner::{Identity, SaveStore, StoredSave};
use std::collections::HashMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub struct SaveFiles(pub Folders);

fn owners_list(folders: &Folders, folder: &Path) -> PathBuf {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    // The usual folder's list must still be found when the data folder has been moved.
    let is_usual = same_file::is_same_file(folder, folders.data.join("saves")).unwrap_or(false);
    let name = if is_usual {
        "saves".into()
    } else {
        identity::of_file(&folder.canonicalize().unwrap_or(folder.into())).key()
    };
    folders.save_owners().join(name + ".txt")
}

pub fn note_owner(folders: &Folders, save: &Path, owner: &Identity) -> io::Result<()> {
    let line = format!("{}\t{}\n", save.file_name().unwrap_or_default().display(), owner.key());
    fs::create_dir_all(folders.save_owners())?;
    let list = owners_list(folders, save.parent().unwrap_or(save));
    // One write to the end of a file cannot be mixed with another window's.
    fs::File::options().create(true).append(true).open(list)?.write_all(line.as_bytes())
}

impl SaveStore for SaveFiles {
    fn list(&self) -> Vec<StoredSave> {
        let in_folder = |folder: PathBuf| {
            let list = fs::read_to_string(owners_list(&self.0, &folder)).unwrap_or_default();
            let owners: HashMap<_, _> =
                list.lines().filter_map(|line| line.split_once('\t')).collect();
            let save = |path: PathBuf| StoredSave {
                program: identity::program_name(&path),
                owner: path
                    .file_name()
                    .and_then(|name| owners.get(name.to_str()?))
                    .map(|&key| key.into()),
                age: files::age(&path),
                path,
            };
            files::newest_first(&folder, "tap").into_iter().map(save).collect::<Vec<_>>()
        };
        [self.0.saves.clone(), self.0.rescued()].into_iter().flat_map(in_folder).collect()
    }

    fn read(&self, save: &StoredSave) -> Option<Vec<u8>> {
        // No save is this long, and a folder may hold other tapes too.
        files::read_up_to(&save.path, FILE_LIMIT / 16).ok()
    }
}
