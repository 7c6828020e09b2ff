//! Two registers that are also used as one.

/// Each half is a byte of its own, so that setting one never merges it into a word. Rust 1.95 gets
/// such a merge wrong on x86-64: `docs/testing.md` has the reproducer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(2))]
pub struct Pair([u8; 2]);

impl Pair {
    #[inline(always)]
    pub fn get(self) -> u16 {
        u16::from_le_bytes(self.0)
    }

    #[inline(always)]
    pub fn set(&mut self, value: u16) {
        self.0 = value.to_le_bytes();
    }

    /// Gives the value that it had.
    #[inline(always)]
    pub fn replace(&mut self, value: u16) -> u16 {
        std::mem::replace(self, value.into()).get()
    }

    #[inline(always)]
    pub(super) fn half(&mut self, is_high: bool) -> &mut u8 {
        &mut self.0[usize::from(is_high)]
    }
}

impl From<u16> for Pair {
    #[inline(always)]
    fn from(value: u16) -> Self {
        Self(value.to_le_bytes())
    }
}
