//! A program's quick saves, and the undoing of one.

use crate::app::services::{QuickSaveKey, QuickSaves, Slot};
use crate::formats::SnapshotFormat;
use crate::runner::OpenProgram;
use crate::spectrum::Machine;

const UNDOS_KEPT: usize = 20;

pub struct Slots {
    pub chosen: Slot,
    /// What each save has replaced, the latest last. The latest for each slot is also stored.
    replaced: Vec<(Slot, Vec<u8>)>,
}

impl Default for Slots {
    fn default() -> Self {
        Self { chosen: Slot::FIRST, replaced: Vec::new() }
    }
}

fn key(program: &OpenProgram, slot: Slot, is_previous: bool) -> QuickSaveKey<'_> {
    QuickSaveKey { identity: &program.identity, slot, is_previous }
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
        machine: &Machine,
        program: &OpenProgram,
        store: &mut dyn QuickSaves,
    ) -> Result<bool, String> {
        let old = self.replace(&store.image_of(&program.identity, machine), program, store)?;
        let has_replaced = old.is_some();
        self.replaced.extend(old.map(|image| (self.chosen, image)));
        self.replaced.drain(..self.replaced.len().saturating_sub(UNDOS_KEPT));
        Ok(has_replaced)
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
