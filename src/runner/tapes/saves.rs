//! The files that programs have saved, and which of them a program may load.

use crate::basic::charset::{describe, parameter_count};
use crate::formats::TapeFormat;
use crate::formats::header::Header;
use crate::runner::notice::Notice;
use crate::runner::opening::identity::Identity;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

const FILES_REMEMBERED: usize = 32;
/// The flag and the checksum.
const FRAMING: usize = 2;

/// Where a front end keeps what has been saved.
pub trait SaveStore: Send {
    /// The newest first.
    fn list(&self) -> Vec<StoredSave>;
    /// As a TAP.
    fn read(&self, save: &StoredSave) -> Option<Vec<u8>>;
}

pub struct StoredSave {
    pub path: PathBuf,
    /// The name of the program that saved it.
    pub program: String,
    /// That program's [`Identity::key`], if it is known.
    pub owner: Option<String>,
    pub age: Option<Duration>,
}

/// Whose a save is, in the order in which they are tried.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Owner {
    ThisProgram,
    /// It has this program's name, and nothing more is known.
    Unknown,
    /// Perhaps this program itself, before its file was moved.
    SameName,
    Other,
}

#[derive(Clone)]
pub struct SavedFile {
    /// `None` if it was saved in this run, and is not in the store.
    pub path: Option<PathBuf>,
    pub age: Option<Duration>,
    pub(super) owner: Owner,
    pub(super) blocks: Vec<Vec<u8>>,
}

/// What the ROM's loader is asked for.
pub(super) enum Wanted {
    /// By LOAD, VERIFY or MERGE.
    File(Header),
    /// By machine code.
    Block { flag: u8, length: u16 },
}

#[derive(Default)]
pub struct Saves {
    identity: Identity,
    store: Option<Box<dyn SaveStore>>,
    /// The blocks of each file that has been saved in this run, the newest first.
    recent: VecDeque<Vec<Vec<u8>>>,
}

/// Many names have colour codes in them, for the loading screen.
fn without_controls(mut name: &[u8]) -> Vec<u8> {
    let mut kept = Vec::new();
    while let Some(&code) = name.split_off_first() {
        kept.extend((code >= b' ').then_some(code));
        name = name.get(parameter_count(code)..).unwrap_or_default();
    }
    kept
}

/// Such as `code "font"`.
pub fn described(header: &Header) -> String {
    let kind = header.kind();
    match header.accepts_any_name() {
        true => format!("any {kind}"),
        false => format!("{kind} \"{}\"", describe(&without_controls(&header.name)).trim()),
    }
}

impl Wanted {
    /// Whether a load can start with this block.
    pub fn starts_with(&self, block: &[u8]) -> bool {
        match self {
            Self::File(wanted) => {
                Header::from_block(block).is_some_and(|header| wanted.is_satisfied_by(&header))
            }
            Self::Block { flag, length } => {
                block.first() == Some(flag) && block.len() == usize::from(*length) + FRAMING
            }
        }
    }

    /// The blocks to load. A header whose data was never saved does not count.
    fn find_in(&self, blocks: &[Vec<u8>]) -> Option<Vec<Vec<u8>>> {
        let start = blocks.iter().position(|block| self.starts_with(block))?;
        let is_whole = match (self, &blocks[start..]) {
            (Self::File(_), [header, data, ..]) => Header::from_block(header)
                .is_some_and(|header| data.len() == usize::from(header.length) + FRAMING),
            (Self::File(_), _) => false,
            (Self::Block { .. }, rest) => rest.len() > 1 || Header::from_block(&rest[0]).is_none(),
        };
        is_whole.then(|| blocks[start..].into())
    }
}

impl SavedFile {
    pub(super) fn announcement(&self) -> Option<Notice> {
        let place = self.path.as_ref()?;
        let path = place.display();
        let notice = match self.owner {
            Owner::ThisProgram | Owner::Unknown => Notice::info(format!("loading {path}")),
            Owner::SameName | Owner::Other => Notice::note(format!(
                "this program has no such save, so it is loading another program's: {path}"
            )),
        };
        Some(notice.about(place))
    }
}

impl Saves {
    pub fn connect(&mut self, identity: Identity, store: Option<Box<dyn SaveStore>>) {
        (self.identity, self.store) = (identity, store);
    }

    pub(super) fn add(&mut self, blocks: Vec<Vec<u8>>) {
        self.recent.push_front(blocks);
        self.recent.truncate(FILES_REMEMBERED);
    }

    /// Those of this run, the newest first.
    pub(super) fn recent(&self, wanted: &Wanted) -> impl Iterator<Item = SavedFile> {
        let found = self.recent.iter().filter_map(|blocks| wanted.find_in(blocks));
        found.map(|blocks| SavedFile { path: None, age: None, owner: Owner::ThisProgram, blocks })
    }

    /// Those in the store, as far as `furthest`. The program's own come first, and then the newest.
    pub(super) fn stored(
        &self,
        wanted: &Wanted,
        furthest: Owner,
    ) -> impl Iterator<Item = SavedFile> {
        let key = self.identity.key();
        let owner_of = |save: &StoredSave| match &save.owner {
            Some(owner) if *owner == key => Owner::ThisProgram,
            _ if save.program != self.identity.name => Owner::Other,
            Some(_) => Owner::SameName,
            None => Owner::Unknown,
        };
        let listed = self.store.iter().flat_map(|store| store.list());
        let mut saves: Vec<_> = listed.map(|save| (owner_of(&save), save)).collect();
        saves.retain(|(owner, _)| *owner <= furthest);
        saves.sort_by_key(|(owner, _)| *owner);
        saves.into_iter().filter_map(move |(owner, save)| {
            let tape = TapeFormat::Tap.read(&self.store.as_ref()?.read(&save)?).ok()?.tape;
            let blocks: Vec<_> = tape.readable_blocks().map(|(_, block)| block.to_vec()).collect();
            Some(SavedFile {
                blocks: wanted.find_in(&blocks)?,
                path: Some(save.path),
                age: save.age,
                owner,
            })
        })
    }
}
