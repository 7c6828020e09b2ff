//! What a front end does for the app. An error that is a `String` is a sentence for the person.

use super::preferences::Preferences;
use super::program::{CodeFile, Identity};
use crate::formats::header::Header;
use crate::formats::{png, tap};
use crate::runner::{Code, Event, File, Messages, OpenError, SaveFinder, described};
use crate::spectrum::Machine;
use std::path::{Path, PathBuf};

pub struct Services {
    pub storage: Box<dyn Storage>,
    pub desktop: Box<dyn Desktop>,
    pub messages: Box<dyn Messages>,
}

pub trait Desktop {
    fn clipboard(&mut self) -> Result<String, String>;
    fn choose_file(&mut self, title: &str) -> Result<PathBuf, String>;
}

pub trait Storage {
    fn read(&self, path: &Path) -> Result<File, OpenError>;
    fn read_code(&self, file: &CodeFile) -> Result<Code, OpenError>;
    /// A machine that was put away has the identity of the program in it.
    fn identify(&self, path: &Path, file: &File) -> Identity;
    /// The same file's name from any folder, if it is worth listing as a recent one.
    fn lasting_path(&self, path: &Path) -> Option<PathBuf>;
    /// `None` while the file is missing or empty.
    fn stamp(&self, path: &Path) -> Option<Stamp>;
    fn save_finder(&self, identity: &Identity) -> SaveFinder;

    fn keep(&mut self, identity: &Identity, product: &Product, bytes: &[u8]) -> Kept;
    /// If `keep` has passed its limit, a sentence that says so. It then starts to count again.
    fn take_overflow(&mut self) -> Option<String>;
    /// Whether anything has not gone where it was meant to.
    fn has_failed(&self) -> bool;

    /// Keeps the running machine in place of its last copy, without holding it up.
    fn copy_machine(&mut self, identity: &Identity, machine: &Machine);
    /// Keeps it for the last time, if it is given. The next copy is of another machine.
    fn put_away(&mut self, identity: &Identity, machine: Option<&Machine>) -> Option<String>;
    /// The newest first, and without the running one.
    fn earlier_machines(&mut self) -> Vec<PathBuf>;

    fn write_slot(
        &mut self,
        identity: &Identity,
        slot: Slot,
        machine: &Machine,
    ) -> Result<(), String>;
    /// As SZX.
    fn read_slot(&self, identity: &Identity, slot: Slot) -> Option<Vec<u8>>;

    fn preferences(&self) -> Result<Preferences, String>;
    fn remember(&mut self, preferences: &Preferences) -> Result<(), String>;
}

/// Changes whenever its file does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(pub u64);

/// A place for a quick save, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(pub u8);

impl Slot {
    pub const FIRST: Self = Self(1);
    pub const ALL: [Self; 4] = [Self(1), Self(2), Self(3), Self(4)];
}

/// A file that the storage names by itself.
pub enum Product {
    Printout,
    /// With what it holds, such as `code "font"`.
    Save(String),
    Screenshot,
    Animation,
    Listing,
    Machine,
}

impl Product {
    /// What follows the program's name, and the extension.
    pub fn name_parts(&self) -> (&'static str, &'static str) {
        match self {
            Self::Printout => ("", "png"),
            Self::Save(_) => ("", "tap"),
            Self::Screenshot => ("-screen", "png"),
            Self::Animation => ("", "gif"),
            Self::Listing => ("", "bas"),
            Self::Machine => ("", "szx"),
        }
    }

    /// The file that an event gives, if it gives one.
    pub fn of(event: &Event) -> Option<(Self, Vec<u8>)> {
        match event {
            Event::Printout(rows) => Some((Self::Printout, png::of_paper(rows))),
            Event::Saved(blocks) => {
                let header = Header::from_block(blocks.first()?);
                let contents =
                    header.map_or("block with no header".into(), |header| described(&header));
                Some((Self::Save(contents), tap::write(blocks)))
            }
            _ => None,
        }
    }
}

pub struct Kept {
    /// What it is and where it went.
    pub message: String,
    /// In full, if the message does not have it.
    pub folder: Option<PathBuf>,
}
