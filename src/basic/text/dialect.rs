//! Which BASIC a listing is in.

use super::setting::{Setting, declared};
use crate::basic::source::{Diagnostics, Source};

/// The BASIC that a listing was read in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    #[default]
    Sinclair,
    Microsoft {
        columns: Columns,
        edition: Edition,
    },
    /// Its lines and statements keep their numbers, so it does not count as converted.
    Timex,
}

impl Dialect {
    /// Whether the program's lines were made by conversion, and so are not those of its text.
    pub fn is_converted(self) -> bool {
        matches!(self, Self::Microsoft { .. })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DialectName {
    #[default]
    Sinclair,
    Microsoft,
    Timex,
}

/// The width of a converted program's screen.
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

/// Microsoft changed some of its rules with version 5, in 1979.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Edition {
    /// Altair, TRS-80, Commodore and Applesoft.
    #[default]
    Early,
    /// BASIC-80 5, BASICA and GW-BASIC.
    Late,
}

/// What has been asked for. `None` leaves a choice to the listing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DialectOptions {
    pub name: Option<DialectName>,
    pub columns: Option<Columns>,
    pub edition: Option<Edition>,
}

impl DialectOptions {
    /// Fills the choices that are open from the listing's directives.
    pub(crate) fn or_declared(self, source: &Source, diagnostics: &mut Diagnostics) -> Self {
        Self {
            name: self.name.or(declared(source, diagnostics)),
            columns: self.columns.or(declared(source, diagnostics)),
            edition: self.edition.or(declared(source, diagnostics)),
        }
    }
}

impl Setting for DialectName {
    const DIRECTIVE: &str = "#dialect";
    const VALUES: &[(&[&str], Self)] = &[
        (&["sinclair"], Self::Sinclair),
        (&["microsoft"], Self::Microsoft),
        (&["timex", "ts2068"], Self::Timex),
    ];
}

impl Setting for Columns {
    const DIRECTIVE: &str = "#columns";
    const VALUES: &[(&[&str], Self)] = &[(&["32"], Self::Ordinary), (&["64"], Self::Narrow)];
}

impl Setting for Edition {
    const DIRECTIVE: &str = "#edition";
    const VALUES: &[(&[&str], Self)] =
        &[(&["early"], Self::Early), (&["late", "later"], Self::Late)];
}
