//! What a front end does for the app. An error that is a `String` is a sentence for the person.

use super::preferences::{Preferences, ProgramSettings};
use crate::formats::header::Header;
use crate::formats::{png, tap};
use crate::runner::{
    Code, Event, File, Identity, Messages, Notice, OpenError, SaveStore, Sides, described,
};
use crate::spectrum::Machine;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// What a front end leaves out is not in its menu or its help.
pub struct Services {
    pub messages: Box<dyn Messages>,
    pub outputs: Box<dyn Outputs>,
    pub autosaves: Box<dyn Autosaves>,
    pub quick_saves: Box<dyn QuickSaves>,
    pub config: Box<dyn Config>,
    pub files: Option<Box<dyn Files>>,
    pub desktop: Option<Box<dyn Desktop>>,
}

/// With one, the app has a window of its own. It can then fill the screen and quit, has every key, and
/// shows the instructions and the paper itself.
pub trait Desktop {
    fn clipboard(&mut self) -> Result<String, String>;
    fn choose_file(&mut self, title: &str) -> Result<PathBuf, String>;
}

pub trait Files {
    fn read(&self, path: &Path) -> Result<File, OpenError>;
    fn read_code(&self, file: &CodeFile) -> Result<Code, OpenError>;
    /// An autosave has the identity of the program in it.
    fn identify(&self, path: &Path, file: &File) -> Identity;
    /// Its full path, if it is a file of the person's own that can be opened again.
    fn lasting_path(&self, path: &Path) -> Option<PathBuf>;
    fn sides(&self, path: &Path) -> Sides;
    /// `None` while the file is missing or empty.
    fn stamp(&self, path: &Path) -> Option<Stamp>;
}

/// Printouts, saves and the like.
pub trait Outputs {
    /// Says what it is and where it went.
    fn keep(&mut self, identity: &Identity, kind: &OutputKind, bytes: &[u8]) -> Notice;
    /// If `keep` has passed its limit, a sentence that says so. It then starts to count again.
    fn take_overflow(&mut self) -> Option<String>;
    fn saves(&self) -> Box<dyn SaveStore>;
}

pub trait Autosaves {
    /// Replaces this run's autosave, without holding the machine up.
    fn update(&mut self, identity: &Identity, machine: &Machine);
    /// Writes it for the last time, if a machine is given. The next is a new one.
    fn finish(&mut self, identity: &Identity, machine: Option<&Machine>) -> Option<Notice>;
    /// The newest first, and without this run's.
    fn earlier(&mut self, most: usize) -> Vec<Autosave>;
}

/// Each is an SZX.
pub trait QuickSaves {
    fn image_of(&self, identity: &Identity, machine: &Machine) -> Vec<u8>;
    fn read(&self, key: QuickSaveKey) -> Result<Option<Vec<u8>>, String>;
    fn write(&mut self, key: QuickSaveKey, image: &[u8]) -> Result<(), String>;
}

/// A change is made to what is stored at that moment, since another window may have changed it too.
pub trait Config {
    /// With a warning if they have a mistake.
    fn preferences(&self) -> (Preferences, Option<Notice>);
    fn change_preferences(&mut self, change: &dyn Fn(&mut Preferences)) -> Result<(), Notice>;
    fn program_settings(&self, identity: &Identity) -> (ProgramSettings, Option<Notice>);
    fn change_program_settings(
        &mut self,
        identity: &Identity,
        change: &dyn Fn(&mut ProgramSettings),
    ) -> Result<(), Notice>;
}

/// A file whose bytes go into memory.
#[derive(Clone, Debug)]
pub struct CodeFile {
    pub path: PathBuf,
    pub address: u16,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Autosave {
    pub identity: Identity,
    pub age: Option<Duration>,
    /// An SZX.
    pub image: Vec<u8>,
}

#[derive(Clone, Copy)]
pub struct QuickSaveKey<'a> {
    pub identity: &'a Identity,
    pub slot: Slot,
    /// It means what the slot held before its last save.
    pub is_previous: bool,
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

/// A file that typein names by itself.
pub enum OutputKind {
    Printout,
    /// With what it holds, such as `code "font"`.
    Save(String),
    Screenshot,
    Animation,
    Listing,
    Snapshot,
}

impl OutputKind {
    /// What follows the program's name, and the extension.
    pub fn name_parts(&self) -> (&'static str, &'static str) {
        match self {
            Self::Printout => ("", "png"),
            Self::Save(_) => ("", "tap"),
            Self::Screenshot => ("-screen", "png"),
            Self::Animation => ("", "gif"),
            Self::Listing => ("", "bas"),
            Self::Snapshot => ("", "szx"),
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
