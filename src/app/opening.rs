//! From what a person asks for to software that is ready to start.

use super::program::{Identity, Program};
use super::services::Storage;
use crate::basic::{Diagnostics, Severity, Source};
use crate::runner::{File, Messages, OpenError, Settings, Software};

pub struct Opened {
    pub software: Software,
    pub identity: Identity,
    /// A line for each.
    pub warnings: Vec<String>,
}

/// A machine that waits at its copyright message.
impl Default for Opened {
    fn default() -> Self {
        Self { software: Software::Nothing, identity: Identity::default(), warnings: Vec::new() }
    }
}

pub fn open(
    program: &Program,
    settings: &Settings,
    storage: &dyn Storage,
    messages: &mut dyn Messages,
) -> Result<Opened, OpenError> {
    match program {
        Program::Game(game) => Ok(Opened {
            software: Software::Game(*game),
            identity: (*game).into(),
            warnings: Vec::new(),
        }),
        Program::File(path) => {
            let file = storage.read(path)?;
            open_file(&file, storage.identify(path, &file), settings, messages)
        }
    }
}

pub(super) fn open_file(
    file: &File,
    identity: Identity,
    settings: &Settings,
    messages: &mut dyn Messages,
) -> Result<Opened, OpenError> {
    let mut noting = NotingWarnings { messages, warnings: Vec::new() };
    let software = file.software(settings, &mut noting)?;
    Ok(Opened { software, identity, warnings: noting.warnings })
}

/// With the first few mistakes, for a window that cannot show them all.
pub(super) fn in_full(error: &OpenError) -> String {
    match error {
        OpenError::Mistakes { first, .. } => format!("{error}\n{}", first.join("\n")),
        _ => error.to_string(),
    }
}

struct NotingWarnings<'a> {
    messages: &'a mut dyn Messages,
    warnings: Vec<String>,
}

impl Messages for NotingWarnings<'_> {
    fn say(&mut self, line: &str) {
        self.warnings.push(line.into());
        self.messages.say(line);
    }

    fn show(&mut self, diagnostics: &Diagnostics, source: &Source) {
        let warnings =
            diagnostics.sorted().into_iter().filter(|each| each.severity == Severity::Warning);
        self.warnings.extend(warnings.map(|warning| format!("warning: {}", warning.title())));
        self.messages.show(diagnostics, source);
    }
}
