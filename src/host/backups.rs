//! Keeps a file that an output is about to replace, unless a command wrote it and nobody has changed it.

use super::folders::Folders;
use super::replacing;
use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

/// Enough to tell that a file has changed: its length and its CRC-32.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Fingerprint(u64, u32);

impl Fingerprint {
    pub fn of(mut file: &File) -> io::Result<Self> {
        file.rewind()?;
        let mut summed = flate2::CrcWriter::new(io::sink());
        Ok(Self(io::copy(&mut file, &mut summed)?, summed.crc().sum()))
    }

    pub fn at(path: &Path) -> io::Result<Self> {
        Self::of(&File::open(path)?)
    }
}

/// A note in the data folder of what a command last wrote to a path. To lose one costs only a backup.
pub(super) struct Receipt {
    place: PathBuf,
    text: String,
}

impl Receipt {
    /// `path` is canonical, and `output` names the kind of output.
    pub fn new(path: &Path, output: &str, Fingerprint(length, crc): Fingerprint) -> Self {
        let mut name = flate2::Crc::new();
        name.update(path.as_os_str().as_encoded_bytes());
        Self {
            place: Folders::new(None, None).data.join(format!("outputs/{:08x}", name.sum())),
            text: format!("{output} {length} {crc:08x} {}\n", path.display()),
        }
    }

    pub fn is_stored(&self) -> bool {
        fs::read_to_string(&self.place).is_ok_and(|text| text == self.text)
    }

    pub fn store(&self) {
        let folder = replacing::folder_of(&self.place);
        fs::create_dir_all(folder).and_then(|()| fs::write(&self.place, &self.text)).ok();
    }
}

/// Copies the file to `NAME.~1~`, or the next number that is free, as `cp --backup=numbered` does.
pub(super) fn keep(path: &Path) -> io::Result<PathBuf> {
    let (mut old, mut number) = (File::open(path)?, 0);
    let metadata = old.metadata()?;
    replacing::create(&mut old, Some(&metadata), || {
        number += 1;
        path.with_added_extension(format!("~{number}~"))
    })
}
