//! Each statement in words, as it runs.

use super::views::statements_of;
use crate::basic::charset::printable;
use crate::runner::report::Place;
use crate::spectrum::memory::Memory;
use crate::spectrum::sysvar;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Default)]
pub struct Trace {
    /// Each has the bytes from its start to the end of its line, since a program may change itself.
    known: BTreeMap<Place, (Vec<u8>, Arc<str>)>,
}

impl Trace {
    /// For the statement that is about to run.
    pub fn line(&mut self, place: Place, memory: &Memory) -> Arc<str> {
        let bytes = memory.between(memory.word(sysvar::CH_ADD), memory.word(sysvar::NXTLIN));
        if let Some((_, line)) = self.known.get(&place).filter(|(known, _)| known == bytes) {
            return line.clone();
        }
        let statements = statements_of(memory, place.line.unwrap_or(0));
        let text = statements.get(usize::from(place.statement).wrapping_sub(1));
        let line: Arc<str> =
            format!("{place} {}", printable(text.map_or("", String::as_str))).into();
        self.known.insert(place, (bytes.into(), line.clone()));
        line
    }
}
