//! The addresses at which a run stops, before the instruction there.

use crate::spectrum::memory::{ADDRESS_SPACE, Bytes, Paging, RAM_START, UNCONTENDED_RAM_START};
use crate::spectrum::rom::translated;
use std::sync::LazyLock;

/// On a 48K, some byte of an instruction that starts here may be contended.
pub(in crate::spectrum) const SLOW_CODE: u8 = 1;
pub(in crate::spectrum) const WATCHED: u8 = 2;
/// The same, while the 128K's ROM 0 is paged in.
pub(in crate::spectrum) const WATCHED_IN_EDITOR: u8 = 4;
/// Translated code starts here, so the interpreter hands over.
pub(in crate::spectrum) const TRANSLATED: u8 = 8;
/// In bytes.
const LONGEST_INSTRUCTION: u16 = 4;

/// One table has all the marks, so an ordinary fetch pays for one look-up.
#[derive(Clone)]
pub struct Watches(pub(in crate::spectrum) Box<Bytes>);

/// The mark that counts under this paging.
pub(in crate::spectrum) fn watch_mark(paging: Paging) -> u8 {
    if paging.has_editor_rom() { WATCHED_IN_EDITOR } else { WATCHED }
}

impl Watches {
    pub fn none() -> &'static Self {
        static NONE: LazyLock<Watches> = LazyLock::new(|| Watches::at([]));
        &NONE
    }

    /// In RAM, or in the ROM that has BASIC. With one inside the ROM's translation, all is interpreted.
    pub fn at(addresses: impl IntoIterator<Item = u16>) -> Self {
        let mut table = Box::new([0; ADDRESS_SPACE]);
        let first_slow = RAM_START + 1 - LONGEST_INSTRUCTION;
        table[first_slow.into()..UNCONTENDED_RAM_START.into()].fill(SLOW_CODE);
        let mut is_inside_translation = false;
        for address in addresses {
            is_inside_translation |= translated::covers(address);
            table[usize::from(address)] |=
                if address < RAM_START { WATCHED } else { WATCHED | WATCHED_IN_EDITOR };
        }
        if !is_inside_translation {
            translated::entries().for_each(|address| table[usize::from(address)] |= TRANSLATED);
        }
        Self(table)
    }

    /// Adds some in the 128K's ROM 0.
    pub fn and_in_editor(mut self, addresses: impl IntoIterator<Item = u16>) -> Self {
        addresses.into_iter().for_each(|address| self.0[usize::from(address)] |= WATCHED_IN_EDITOR);
        self
    }

    pub(in crate::spectrum) fn has(&self, mark: u8, address: u16) -> bool {
        self.0[usize::from(address)] & mark != 0
    }
}
