//! From what a person asks for to a program that is ready to start.

use crate::app::services::Files;
use crate::basic::{Diagnostics, Severity, Source};
use crate::runner::{
    File, Game, Identity, Messages, Notice, OpenError, OpenProgram, Settings, Software,
};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ProgramSource {
    Game(Game),
    File(PathBuf),
}

#[derive(Default)]
pub struct Opened {
    pub program: OpenProgram,
    pub path: Option<PathBuf>,
    /// They have gone to the messages already.
    pub(in crate::app) warnings: Vec<Notice>,
}

impl From<OpenProgram> for Opened {
    fn from(program: OpenProgram) -> Self {
        Self { program, ..Self::default() }
    }
}

impl Opened {
    /// A machine that waits at its copyright message.
    pub fn blank(settings: Settings) -> Self {
        OpenProgram::new(Software::Nothing, settings).into()
    }

    pub fn from_source(
        source: &ProgramSource,
        settings: Settings,
        files: &dyn Files,
        messages: &mut dyn Messages,
    ) -> Result<Self, OpenError> {
        match source {
            ProgramSource::Game(game) => Ok(OpenProgram::game(*game, settings).into()),
            ProgramSource::File(path) => {
                let file = files.read(path)?;
                let mut opened =
                    Self::from_file(&file, files.identify(path, &file), settings, messages)?;
                if matches!(opened.program.software, Software::Tape(_)) {
                    opened.program.sides = files.sides(path);
                }
                Ok(Self { path: Some(path.clone()), ..opened })
            }
        }
    }

    pub fn from_file(
        file: &File,
        identity: Identity,
        settings: Settings,
        messages: &mut dyn Messages,
    ) -> Result<Self, OpenError> {
        let mut collector = WarningCollector { messages, warnings: Vec::new() };
        let program = OpenProgram::from_file(file, identity, settings, &mut collector)?;
        let warnings = collector.warnings.into_iter().map(|each| each.about(Path::new(&file.name)));
        Ok(Self { program, path: None, warnings: warnings.collect() })
    }
}

struct WarningCollector<'a> {
    messages: &'a mut dyn Messages,
    warnings: Vec<Notice>,
}

impl Messages for WarningCollector<'_> {
    fn say(&mut self, line: &str) {
        self.messages.say(line);
    }

    fn notify(&mut self, notice: &Notice) {
        self.warnings.push(notice.clone());
        self.messages.notify(notice);
    }

    fn show(&mut self, diagnostics: &Diagnostics, source: &Source) {
        let warnings =
            diagnostics.sorted().into_iter().filter(|each| each.severity == Severity::Warning);
        self.warnings.extend(warnings.map(|warning| Notice::warning(warning.title())));
        self.messages.show(diagnostics, source);
    }
}
