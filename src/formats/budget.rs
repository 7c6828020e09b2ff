//! One limit on all that a file unpacks to. Limits on its parts alone would multiply, since an RZX holds
//! snapshots, a snapshot holds a tape, and a tape holds packed recordings.

use super::error::{FormatError, Result, UNPACKED_LIMIT};
use std::cell::Cell;
use std::rc::Rc;

/// The bytes that are left. Clones share them.
#[derive(Clone)]
pub(super) struct Budget(Rc<Cell<usize>>);

impl Budget {
    /// The file's own bytes count, since they may have come out of a zip or a gzip.
    pub fn for_file(bytes: &[u8]) -> Self {
        Self(Cell::new(UNPACKED_LIMIT.saturating_sub(bytes.len())).into())
    }

    pub fn left(&self) -> usize {
        self.0.get()
    }

    pub fn spend(&self, bytes: usize) -> Result<()> {
        self.0.set(self.left().checked_sub(bytes).ok_or(FormatError::OverBudget)?);
        Ok(())
    }
}
