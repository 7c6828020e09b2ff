//! The ways in which tools write the characters that a PC lacks.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Zmakebas,
    ZmakebasPlus,
    Basin,
    Bas2tap,
    Skoolkit,
}

impl Notation {
    /// The others start an escape with a backslash.
    pub(super) fn uses_braces(self) -> bool {
        matches!(self, Self::Bas2tap | Self::Skoolkit)
    }
}
