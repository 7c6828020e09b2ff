//! The addresses at which a run stops, before the instruction there.

use crate::spectrum::memory::{ADDRESS_SPACE, Paging, RAM_START, UNCONTENDED_RAM_START};
use crate::spectrum::rom::translated::{self, Place};
use std::sync::LazyLock;

/// Some byte of an instruction that starts here may be in the lower RAM.
pub(super) const SLOW_CODE: u8 = 1;
const WATCHED: u8 = 2;
/// The same, while the 128K's ROM 0 is paged in.
const WATCHED_IN_EDITOR: u8 = 4;
/// Translated code starts here, so the interpreter hands over.
const TRANSLATED: u8 = 8;
const TRANSLATED_IN_EDITOR: u8 = 16;
/// In bytes.
const LONGEST_INSTRUCTION: u16 = 4;

pub(in crate::spectrum) type Marks = [u8; ADDRESS_SPACE];

/// One table has all the marks, so an instruction pays for one look-up at most.
#[derive(Clone)]
pub struct Watches {
    pub(super) marks: Box<Marks>,
    pub(super) last_watched: u16,
}

/// The marks that count under this paging.
#[inline(always)]
pub(in crate::spectrum) fn watch_mark(paging: Paging) -> u8 {
    if paging.has_editor_rom() { WATCHED_IN_EDITOR } else { WATCHED }
}

#[inline(always)]
pub(super) fn translation_mark(paging: Paging) -> u8 {
    if paging.has_editor_rom() { TRANSLATED_IN_EDITOR } else { TRANSLATED }
}

impl Watches {
    pub fn none() -> &'static Self {
        static NONE: LazyLock<Watches> = LazyLock::new(|| Watches::at([]));
        &NONE
    }

    /// In RAM, or in the ROM that has BASIC. With one that the translation covers, all is interpreted.
    pub fn at(addresses: impl IntoIterator<Item = u16>) -> Self {
        let mut watches = Self { marks: Box::new([0; ADDRESS_SPACE]), last_watched: 0 };
        let first_slow = RAM_START + 1 - LONGEST_INSTRUCTION;
        watches.marks[first_slow.into()..UNCONTENDED_RAM_START.into()].fill(SLOW_CODE);
        for place in translated::entries() {
            watches.mark(place, [TRANSLATED, TRANSLATED_IN_EDITOR]);
        }
        addresses.into_iter().for_each(|address| watches.watch(Place::of(address, false)));
        watches
    }

    /// Adds some in the 128K's ROM 0.
    pub fn and_in_editor(mut self, addresses: impl IntoIterator<Item = u16>) -> Self {
        addresses.into_iter().for_each(|address| self.watch(Place::of(address, true)));
        self
    }

    fn watch(&mut self, place: Place) {
        self.mark(place, [WATCHED, WATCHED_IN_EDITOR]);
        self.last_watched = self.last_watched.max(place.address());
        if translated::covers(place) {
            for entry in translated::entries() {
                self.marks[usize::from(entry.address())] &= !(TRANSLATED | TRANSLATED_IN_EDITOR);
            }
        }
    }

    fn mark(&mut self, place: Place, [in_basic, in_editor]: [u8; 2]) {
        self.marks[usize::from(place.address())] |= match place {
            Place::Basic(_) => in_basic,
            Place::Editor(_) => in_editor,
            Place::Ram(_) => in_basic | in_editor,
        };
    }

    pub(in crate::spectrum) fn has(&self, mark: u8, address: u16) -> bool {
        self.marks[usize::from(address)] & mark != 0
    }
}
