//! All that a run has read, in order.

use super::reads::{Given, Reader};
use crate::spectrum::timing::TStates;
use std::sync::Arc;

/// These take 16 MB.
const MOST_ENTRIES: usize = 400_000;
/// A program that is left alone goes on reading. This is a few minutes of its tightest loop.
const MOST_ENTRIES_UNATTENDED: usize = 30_000;

pub struct Reply {
    pub given: Given,
    pub question: String,
}

#[derive(Clone)]
pub enum Read {
    /// A poll has found no key.
    Nothing(Reader),
    Reply(Reader, Arc<Reply>),
    /// RND's seed, or a byte that the interrupt routine keeps.
    Number(Reader, u16),
    /// A key for "scroll?", or for SAVE.
    Prompt,
    CapsLock(bool),
    Ended,
    /// After the end, a person has typed RUN, or CONTINUE.
    Restarted,
    Continued,
}

#[derive(Clone)]
pub struct Entry {
    pub at: TStates,
    pub read: Read,
}

impl Entry {
    pub fn is_by_person(&self) -> bool {
        matches!(self.read, Read::Reply(..) | Read::Prompt)
    }
}

#[derive(Clone)]
pub struct Journal {
    /// Of the program that is running, as they are stored.
    pub(super) lines: Arc<[u8]>,
    entries: Vec<Entry>,
    /// What to add to the machine's clock, which a snapshot does not keep.
    clock_offset: u64,
    /// How many entries there are up to the last that a person gave.
    attended: usize,
}

/// A place in a run, as the way there.
#[derive(Clone)]
pub struct Bookmark {
    pub(super) journal: Arc<Journal>,
    pub(super) at: TStates,
    /// Otherwise the place is that of the last key, since a game goes on while its writer is in the editor.
    pub(super) is_exact: bool,
    /// Whether the person had stopped the machine there.
    pub is_held: bool,
}

impl Journal {
    pub(super) fn new(lines: &[u8], now: TStates) -> Self {
        let clock_offset = now.0.wrapping_neg();
        Self { lines: lines.into(), entries: Vec::new(), clock_offset, attended: 0 }
    }

    /// To go on with, on a machine that is at the bookmark and whose clock says `now`.
    pub fn from_bookmark(bookmark: &Bookmark, now: TStates) -> Self {
        Self { clock_offset: bookmark.at.0.wrapping_sub(now.0), ..(*bookmark.journal).clone() }
    }

    pub(super) fn time(&self, now: TStates) -> TStates {
        TStates(now.0.wrapping_add_signed(self.clock_offset as i64))
    }

    pub(super) fn add(&mut self, read: Read, now: TStates) {
        let is_routine = matches!(read, Read::Nothing(_) | Read::Number(..));
        let is_unattended = self.entries.len() - self.attended >= MOST_ENTRIES_UNATTENDED;
        if self.is_full() || is_routine && is_unattended {
            return;
        }
        let entry = Entry { at: self.time(now), read };
        if entry.is_by_person() {
            self.attended = self.entries.len() + 1;
        }
        self.entries.push(entry);
    }

    pub(super) fn is_full(&self) -> bool {
        self.entries.len() == MOST_ENTRIES
    }

    pub(super) fn has_ended(&self) -> bool {
        self.entries.last().is_some_and(|entry| matches!(entry.read, Read::Ended))
    }

    /// It grows with each key.
    pub(super) fn attended(&self) -> usize {
        self.attended
    }

    pub(super) fn forget_from(&mut self, now: TStates) {
        let time = self.time(now);
        self.entries.truncate(self.entries.partition_point(|entry| entry.at < time));
        self.attended = self.entries.iter().rposition(Entry::is_by_person).map_or(0, |at| at + 1);
    }

    /// When the last RUN began, and the entries since.
    pub(super) fn last_run(&self) -> (TStates, &[Entry]) {
        match self.entries.iter().rposition(|entry| matches!(entry.read, Read::Restarted)) {
            Some(index) => (self.entries[index].at, &self.entries[index + 1..]),
            None => (TStates(0), &self.entries),
        }
    }
}
