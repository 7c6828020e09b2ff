//! The other sides of a tape, which lie beside its file or in the same zip.

use super::side_names::sides_among;
use crate::formats::{Contents, Kind, Seekable};
use crate::runner::notice::Notice;
use crate::spectrum::tape::Tape;
use std::collections::HashMap;
use std::io;
use std::sync::{Arc, OnceLock};

/// Files that lie side by side.
pub trait Folder: Send + Sync {
    fn names(&self) -> Vec<String>;
    fn open(&self, name: &str) -> io::Result<Box<dyn Seekable>>;
}

impl Folder for HashMap<String, Arc<[u8]>> {
    fn names(&self) -> Vec<String> {
        self.keys().cloned().collect()
    }

    fn open(&self, name: &str) -> io::Result<Box<dyn Seekable>> {
        Ok(Box::new(io::Cursor::new(self.get(name).ok_or(io::ErrorKind::NotFound)?.clone())))
    }
}

pub struct Side {
    pub name: String,
    folder: Arc<dyn Folder>,
    /// The zip that it is in, if it shares one with the others.
    zip: Option<String>,
    /// It is read when it is first needed.
    tape: OnceLock<Result<Arc<Tape>, String>>,
}

/// All of them in order, or none if the tape stands alone.
#[derive(Clone, Default)]
pub struct Sides {
    all: Arc<[Side]>,
    opened: usize,
}

impl Side {
    pub fn tape(&self) -> Result<&Arc<Tape>, Notice> {
        let read = || -> Result<_, Box<dyn std::error::Error>> {
            let mut file = self.folder.open(self.zip.as_ref().unwrap_or(&self.name))?;
            let contents = match self.zip {
                Some(_) => Contents::read_member(&mut *file, Some(&self.name))?,
                None => Contents::read(&self.name, &mut *file)?,
            };
            let Kind::Tape(format) = contents.kind else { return Err("it is not a tape".into()) };
            Ok(format.read(&contents.bytes)?.tape.into())
        };
        let tape = self.tape.get_or_init(|| read().map_err(|error| error.to_string())).as_ref();
        tape.map_err(|reason| Notice::warning(format!("cannot use {}: {reason}", self.name)))
    }
}

impl Sides {
    /// Of the file that has this name in the folder.
    pub fn find(name: &str, folder: Arc<dyn Folder>) -> Self {
        let members = folder
            .open(name)
            .ok()
            .map(|mut file| Contents::members(&mut *file))
            .unwrap_or_default();
        let in_zip =
            members.first().map(|best| sides_among(best, &members, true)).unwrap_or_default();
        let zip = (!in_zip.is_empty()).then(|| name.to_owned());
        let beside = if zip.is_none() { folder.names() } else { Vec::new() };
        let (own, names) = match zip {
            Some(_) => (&*members[0], in_zip),
            None => (name, sides_among(name, &beside, false)),
        };
        let side = |name: &&str| Side {
            name: (*name).into(),
            folder: folder.clone(),
            zip: zip.clone(),
            tape: OnceLock::new(),
        };
        Self {
            all: names.iter().map(side).collect(),
            opened: names.iter().position(|name| *name == own).unwrap_or(0),
        }
    }

    pub fn all(&self) -> &[Side] {
        &self.all
    }

    /// For a tape that is not the first side.
    pub(in crate::runner) fn advice(&self) -> Option<Notice> {
        let first = &self.all.first().filter(|_| self.opened > 0)?.name;
        Some(Notice::note(format!(
            "this is side {} of {}; if it does not start by itself, open {first}",
            self.opened + 1,
            self.all.len()
        )))
    }

    /// Which side this is, if it is one. Those that have been read are tried first.
    pub fn index_of(&self, tape: &Tape) -> Option<usize> {
        let is_it = |side: &Side| {
            side.tape().is_ok_and(|own| own.image.is_some() && own.image == tape.image)
        };
        let known = self.all.iter().rposition(|side| side.tape.get().is_some() && is_it(side));
        known.or_else(|| self.all.iter().position(is_it))
    }

    pub(super) fn after(&self, tape: &Tape) -> &[Side] {
        self.index_of(tape).map_or(&[], |index| &self.all[index + 1..])
    }
}
