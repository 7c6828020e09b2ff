//! The width of a converted program's screen.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Columns {
    /// 32: the Spectrum's own letters, with lines wrapped at words.
    #[default]
    Ordinary,
    /// 64: half-width letters, for tables and pictures.
    Narrow,
}

impl Columns {
    pub fn count(self) -> usize {
        match self {
            Self::Ordinary => 32,
            Self::Narrow => 64,
        }
    }
}
