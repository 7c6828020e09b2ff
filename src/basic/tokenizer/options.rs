//! How a listing is to be read.

use crate::basic::text::Notation;

/// The hidden values of numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Numbers {
    /// As the ROM's editor stores them, with .5 one bit low.
    #[default]
    Rom,
    /// Correctly rounded, as zmakebas stores them.
    Exact,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// `None` works it out from the text.
    pub notation: Option<Notation>,
    pub numbers: Numbers,
    /// Keep lines that the ROM's editor would refuse.
    pub no_check: bool,
    /// Take the lines to have no numbers, even if no label shows that.
    pub labels: bool,
    pub first_line: Option<u16>,
    pub line_step: Option<u16>,
    /// Take the Timex's six keywords too, and store them as it does.
    pub is_timex: bool,
}
