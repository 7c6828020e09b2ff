//! A program's quick saves, and the undoing of one.

use super::run::Run;
use crate::app::services::{QuickSaveKey, QuickSaves, Slot};
use crate::formats::SnapshotFormat;
use crate::runner::OpenProgram;
use crate::runner::bookmarks::Bookmark;
use crate::spectrum::Machine;

const UNDOS_KEPT: usize = 20;
/// For each slot: that of its save, and of the one before.
const ORIGINS_KEPT: usize = 2;

/// What is known of a save that was made since the program was opened.
pub struct Origin {
    slot: Slot,
    /// Of its image, which another window may have replaced.
    checksum: u32,
    pub version: u32,
    pub place: Option<Bookmark>,
}

pub struct Slots {
    pub chosen: Slot,
    /// What each save has replaced, the latest last. The latest for each slot is also stored.
    replaced: Vec<(Slot, Vec<u8>)>,
    /// The latest first.
    origins: Vec<Origin>,
}

impl Default for Slots {
    fn default() -> Self {
        Self { chosen: Slot::FIRST, replaced: Vec::new(), origins: Vec::new() }
    }
}

fn key(program: &OpenProgram, slot: Slot, is_previous: bool) -> QuickSaveKey<'_> {
    QuickSaveKey { identity: &program.identity, slot, is_previous }
}

fn checksum<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> u32 {
    let mut checksum = flate2::Crc::new();
    parts.into_iter().for_each(|part| checksum.update(part));
    checksum.sum()
}

/// It changes when the listing's lines do, or its code.
pub fn version_of(program: &OpenProgram) -> u32 {
    let lines = program.listing().map(|listing| &listing.program.lines[..]);
    checksum(program.settings.code.iter().map(|code| code.bytes()).chain(lines))
}

pub fn machine_in(
    slot: Slot,
    program: &OpenProgram,
    store: &dyn QuickSaves,
) -> Result<Option<Machine>, String> {
    let unreadable = |reason: String| format!("Slot {} cannot be loaded: {reason}.", slot.0);
    let image = store.read(key(program, slot, false)).map_err(unreadable)?;
    let machine = image.map(|image| SnapshotFormat::Szx.read(&image, &program.settings.rom));
    machine.transpose().map_err(|error| unreadable(error.to_string()))
}

impl Slots {
    /// Says whether it has replaced an earlier save.
    pub fn save(
        &mut self,
        run: &Run,
        program: &OpenProgram,
        store: &mut dyn QuickSaves,
    ) -> Result<bool, String> {
        let (session, slot) = (&run.session, self.chosen);
        let image = store.image_of(&program.identity, &session.machine);
        let old = self.replace(&image, program, store)?;
        // Keys cannot bring back lines that were typed.
        let place = session.place_keeper.exact_place(&session.machine).filter(|_| !run.is_edited());
        let (checksum, version) = (checksum([&image[..]]), version_of(program));
        self.origins.insert(0, Origin { slot, checksum, version, place });
        let mut count = 0;
        self.origins.retain(|origin| {
            count += usize::from(origin.slot == slot);
            origin.slot != slot || count <= ORIGINS_KEPT
        });
        let has_replaced = old.is_some();
        self.replaced.extend(old.map(|image| (self.chosen, image)));
        self.replaced.drain(..self.replaced.len().saturating_sub(UNDOS_KEPT));
        Ok(has_replaced)
    }

    /// Of the save in the chosen slot.
    pub fn origin(&self, program: &OpenProgram, store: &dyn QuickSaves) -> Option<&Origin> {
        let image = store.read(key(program, self.chosen, false)).ok()??;
        let checksum = checksum([&image[..]]);
        self.origins.iter().find(|origin| origin.checksum == checksum)
    }

    /// Puts back what the last save replaced. With no more of those, it undoes the last undo.
    pub fn undo(
        &mut self,
        program: &OpenProgram,
        store: &mut dyn QuickSaves,
    ) -> Result<(), String> {
        let latest = self.replaced.iter().rposition(|(slot, _)| *slot == self.chosen);
        let image = match latest {
            Some(index) => Some(self.replaced.remove(index).1),
            None => store.read(key(program, self.chosen, true))?,
        };
        let image = image.ok_or(format!("Nothing in slot {} has been replaced.", self.chosen.0))?;
        self.replace(&image, program, store).map(drop)
    }

    fn replace(
        &self,
        image: &[u8],
        program: &OpenProgram,
        store: &mut dyn QuickSaves,
    ) -> Result<Option<Vec<u8>>, String> {
        let old = store.read(key(program, self.chosen, false))?;
        if let Some(old) = &old {
            store.write(key(program, self.chosen, true), old)?;
        }
        store.write(key(program, self.chosen, false), image).map(|()| old)
    }
}
