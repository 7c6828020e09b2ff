//! What a listing says of the machine that it is to run on.

use super::setting::{Setting, declared};
use crate::basic::source::{Diagnostics, Source};
use crate::spectrum::Model;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CapsLock {
    On,
    Off,
}

#[derive(Clone, Copy, Default)]
pub struct MachineDirectives {
    pub model: Option<Model>,
    pub caps_lock: Option<CapsLock>,
}

impl MachineDirectives {
    pub(crate) fn of(source: &Source, diagnostics: &mut Diagnostics) -> Self {
        Self { model: declared(source, diagnostics), caps_lock: declared(source, diagnostics) }
    }

    /// As the lines that open a listing.
    pub fn text(self) -> String {
        let lines = [self.model.map(Setting::directive), self.caps_lock.map(Setting::directive)];
        lines.into_iter().flatten().map(|line| line + "\n").collect()
    }
}

impl Setting for Model {
    const DIRECTIVE: &str = "#model";
    const VALUES: &[(&[&str], Self)] = &[
        (&["48", "48k"], Self::Spectrum48),
        (&["128", "128k", "+2"], Self::Spectrum128),
        (&["pentagon"], Self::Pentagon),
    ];
}

impl Setting for CapsLock {
    const DIRECTIVE: &str = "#caps";
    const VALUES: &[(&[&str], Self)] = &[(&["on"], Self::On), (&["off"], Self::Off)];
}
