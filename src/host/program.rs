//! Opens whatever the user names: a built-in game, a listing, a tape, a snapshot or a screen.

use super::{Failure, console, files};
use crate::basic::microsoft::{self, Columns};
use crate::basic::{self, LISTING_LIMIT, Listing, Source};
use crate::formats::{FILE_LIMIT, FormatError, Kind, archive};
use crate::runner::Software;
use crate::spectrum::memory::SCREEN_SIZE;
use crate::spectrum::rom::{self, Rom};
use crate::spectrum::tape::Tape;
use std::path::Path;
use std::sync::Arc;

pub const BUILT_IN: [(&str, &str); 2] = [
    ("battleships", include_str!("../../basic/battleships.bas")),
    ("salvo", include_str!("../../basic/salvo.bas")),
];
/// What files are called when no program has a name.
pub const DEFAULT_NAME: &str = "typein";
/// File systems allow 255 bytes, and a number and an extension follow.
const LONGEST_NAME: usize = 200;

/// How listings are read.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    pub options: basic::Options,
    /// `Some` converts from Microsoft BASIC.
    pub microsoft: Option<Columns>,
}

pub struct Contents {
    /// For messages.
    pub name: String,
    pub kind: Kind,
    pub bytes: Vec<u8>,
}

pub fn built_in(path: &Path) -> Option<&'static str> {
    BUILT_IN.iter().find(|(name, _)| path.as_os_str() == *name).map(|(_, text)| *text)
}

/// What a program's printouts and saves are called.
pub fn name_of(path: &Path) -> String {
    let stem = path.file_stem().filter(|_| !files::is_standard_stream(path));
    let name = stem
        .map_or(DEFAULT_NAME.into(), |stem| stem.to_string_lossy().replace(char::is_control, "_"));
    name[..name.floor_char_boundary(LONGEST_NAME)].into()
}

impl Contents {
    /// A zip stands for the file inside it.
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let name = if files::is_standard_stream(path) {
            "<stdin>".into()
        } else {
            path.display().to_string()
        };
        if let Some(text) = built_in(path) {
            return Ok(Self { name, kind: Kind::Listing, bytes: text.into() });
        }
        let extension = files::extension(path);
        let limit = if Kind::of_extension(&extension) == Some(Kind::Listing) {
            LISTING_LIMIT
        } else {
            FILE_LIMIT
        };
        let bytes =
            files::read_up_to(path, limit).map_err(|failure| with_suggestion(failure, path))?;
        let contents = Self { name, kind: Kind::of(&extension, &bytes), bytes };
        match contents.kind {
            Kind::Listing => Ok(contents),
            _ if contents.bytes.len() > limit => {
                Err(contents.failure(format!("it is larger than the limit of {} MiB", limit >> 20)))
            }
            Kind::Zip => {
                let member = archive::best_member(&contents.bytes)
                    .map_err(|error| contents.failure(error))?;
                Ok(Self {
                    name: format!("{}:{}", contents.name, member.name),
                    kind: member.kind,
                    bytes: member.bytes,
                })
            }
            _ => Ok(contents),
        }
    }

    pub fn failure(&self, reason: impl std::fmt::Display) -> Failure {
        Failure::trouble(format!("cannot use {}: {reason}", self.name))
    }

    pub fn source(&self) -> Result<Source, Failure> {
        match self.kind {
            Kind::Tape(_) | Kind::Snapshot(_) => Err(self.failure(
                "it is a tape or a snapshot, not a text listing; `typein list` prints its BASIC",
            )),
            _ => Source::decode(&self.name, &self.bytes).map_err(|error| self.failure(error)),
        }
    }

    /// Shows the listing's errors and warnings.
    pub fn listing(&self, reading: Reading) -> Result<Listing, Failure> {
        let source = self.source()?;
        let tokenized = match reading.microsoft {
            Some(columns) => microsoft::tokenize(&source, columns),
            None => basic::tokenize(&source, reading.options),
        };
        console::show_diagnostics(&tokenized.diagnostics, &source);
        tokenized.listing.ok_or_else(|| errors_in(&source, &tokenized.diagnostics))
    }

    /// Warns of any damage.
    pub fn tape(&self) -> Result<Arc<Tape>, Failure> {
        let Kind::Tape(format) = self.kind else {
            return Err(self.failure("it is not a TAP, TZX, PZX or CSW tape"));
        };
        let reading = format.read(&self.bytes).map_err(|error| self.failure(error))?;
        for damage in &reading.damage {
            console::say(format_args!(
                "warning: {} is damaged: {damage}; the good blocks still load",
                self.name
            ));
        }
        Ok(reading.tape.into())
    }

    pub fn software(&self, reading: Reading, rom: &Rom) -> Result<Software, Failure> {
        let size = self.bytes.len();
        match self.kind {
            Kind::Listing => Ok(Software::Listing(self.listing(reading)?.into())),
            Kind::Tape(_) => self.tape().map(Software::Tape),
            Kind::Snapshot(format) => Ok(Software::Snapshot(
                format.read(&self.bytes, rom).map_err(|error| self.failure(error))?.into(),
            )),
            Kind::Screen => match self.bytes.clone().try_into() {
                Ok(screen) => Ok(Software::Screen(screen)),
                Err(_) => Err(self.failure(format!(
                    "a screen is {SCREEN_SIZE} bytes long, and this one is {size}"
                ))),
            },
            Kind::OtherModel(model) => Err(self.failure(FormatError::OtherModel(model))),
            Kind::Zip => Err(self.failure("it is a zip inside a zip")),
        }
    }
}

/// The first errors are repeated, for the window, which cannot show them all.
pub fn errors_in(source: &Source, diagnostics: &basic::Diagnostics) -> Failure {
    let count = diagnostics.error_count();
    let errors =
        diagnostics.sorted().into_iter().filter(|each| each.severity == basic::Severity::Error);
    let first: Vec<String> = errors.take(4).map(basic::Diagnostic::title).collect();
    let summary = format!("{} has {count} error{}", source.name, if count == 1 { "" } else { "s" });
    Failure { detail: Some(first.join("\n")), ..Failure::of_program(summary) }
}

fn with_suggestion(mut failure: Failure, path: &Path) -> Failure {
    const WORDS: [&str; 7] = ["battleships", "salvo", "run", "check", "build", "list", "convert"];
    let given = path.to_string_lossy().to_lowercase();
    if let Some(word) = WORDS
        .iter()
        .find(|word| !path.exists() && strsim::osa_distance(word, &given) <= 1 + word.len() / 8)
    {
        failure.message += &format!("; did you mean `{word}`?");
    }
    failure
}

pub fn read_rom(path: &Path) -> Result<Rom, Failure> {
    let image = files::read_up_to(path, FILE_LIMIT)?;
    let is_128k = image.len() == 2 * rom::SIZE;
    let advice = if is_128k { ", the size of a 128K's ROM" } else { "" };
    Rom::from_image(image).map_err(|error| Failure::cannot("use", path, format!("{error}{advice}")))
}
