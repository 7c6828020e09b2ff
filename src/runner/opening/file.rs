//! A file's bytes as something to run: a listing, a tape, a snapshot or a screen.

use super::game::Game;
use super::settings::{Code, Settings, Software};
use crate::basic::{Diagnostic, Diagnostics, Listing, Severity, Source, Tokenized, lister};
use crate::formats::header::files_on;
use crate::formats::{Contents, Kind, Seekable, TapeFormat, TapeReading, plus3dos, rzx};
use crate::listing_options::ListingOptions;
use crate::runner::messages::Messages;
use crate::runner::notice::Notice;
use crate::spectrum::memory::SCREEN_SIZE;
use crate::spectrum::tape::Tape;
use crate::timex::{self, tapes::Findings};
use std::sync::Arc;

const PICTURE_ADVICE: &str = "it is a picture; `typein read` reads a listing from one, and \
    `typein build` puts a PNG on a tape as a screen";
const CHEATS_ADVICE: &str = "it holds cheats; start the game, and open it from the window's menu";
const PDF_ADVICE: &str = "it is a PDF; take out each page of the listing as a picture, as \
    `pdftoppm -r 300 -png -f 12 -l 12 FILE.pdf page` does for page 12, or copy its text into a plain file";

pub struct File {
    /// For messages.
    pub name: String,
    pub kind: Kind,
    pub bytes: Vec<u8>,
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("cannot use {name}: {reason}")]
    Unusable { name: String, reason: String },
    #[error("cannot read {name}: {reason}")]
    Unreadable { name: String, reason: String },
    /// `first` has the first few in a line each. All of them have gone to the `Messages`.
    #[error("{name} has {count} error{}", if *count == 1 { "" } else { "s" })]
    Mistakes { name: String, count: usize, first: Vec<String> },
}

impl OpenError {
    pub fn mistakes(source: &Source, diagnostics: &Diagnostics) -> Self {
        const REPEATED: usize = 4;
        let errors =
            diagnostics.sorted().into_iter().filter(|each| each.severity == Severity::Error);
        let first = errors.take(REPEATED).map(Diagnostic::title).collect();
        Self::Mistakes { name: source.name.clone(), count: diagnostics.error_count(), first }
    }

    /// A window, which has no other messages, also gets the first few mistakes.
    pub fn notice(&self) -> Notice {
        let (Self::Unusable { name, .. }
        | Self::Unreadable { name, .. }
        | Self::Mistakes { name, .. }) = self;
        let mut notice = Notice::error(self.to_string()).about(name.as_ref());
        if let (Self::Mistakes { first, .. }, Some(text)) = (self, &mut notice.short_text) {
            text.extend(first.iter().flat_map(|line| ["\n", line]));
        }
        notice
    }
}

impl From<Game> for File {
    fn from(game: Game) -> Self {
        Self { name: game.name().into(), kind: Kind::Listing, bytes: game.text().into() }
    }
}

impl File {
    /// The name's extension and the bytes say what kind it is. A zip or a gzip stands for the file in it,
    /// and a WAV for its tape.
    pub fn new(name: &str, bytes: Vec<u8>) -> Result<Self, OpenError> {
        Self::read(name, &mut std::io::Cursor::new(bytes))
    }

    /// The same, for a file that may be too long to hold in memory.
    pub fn read(name: &str, file: &mut dyn Seekable) -> Result<Self, OpenError> {
        let Contents { member, kind, bytes } = Contents::read(name, file).map_err(|error| {
            OpenError::Unusable { name: name.into(), reason: error.to_string() }
        })?;
        Ok(Self {
            name: member.map_or(name.into(), |member| format!("{name}:{member}")),
            kind,
            bytes,
        })
    }

    pub fn unusable(&self, reason: impl std::fmt::Display) -> OpenError {
        OpenError::Unusable { name: self.name.clone(), reason: reason.to_string() }
    }

    pub fn unreadable(&self) -> OpenError {
        match self.kind {
            Kind::PDF => self.unusable(PDF_ADVICE),
            kind if kind.is_picture() => self.unusable(PICTURE_ADVICE),
            kind => {
                self.unusable(format!("it is {}, which typein does not read", kind.description()))
            }
        }
    }

    pub fn source(&self, reading: ListingOptions) -> Result<Source, OpenError> {
        match self.kind {
            Kind::Tape(_) | Kind::Snapshot(_) | Kind::Rzx => Err(self.unusable(
                "it is a tape or a snapshot, not a text listing; `typein list` prints its BASIC",
            )),
            Kind::Unreadable(_) | Kind::Png => Err(self.unreadable()),
            Kind::Pokes => Err(self.unusable(CHEATS_ADVICE)),
            Kind::Plus3Dos => {
                let program = Software::Tape(self.tape(&mut String::new())?).program();
                Ok(Source::new(
                    &self.name,
                    &lister::list(
                        &program.ok_or_else(|| self.unusable("it holds no BASIC program"))?,
                    ),
                ))
            }
            _ => Source::decode(
                &self.name,
                &self.bytes,
                reading.encoding.unwrap_or(encoding_rs::UTF_8),
            )
            .map_err(|error| self.unusable(error)),
        }
    }

    /// With its mistakes, if it has any.
    pub fn tokenized(&self, reading: ListingOptions) -> Result<Tokenized, OpenError> {
        Ok(reading.tokenize(&self.source(reading)?))
    }

    pub fn listing(
        &self,
        reading: ListingOptions,
        messages: &mut dyn Messages,
    ) -> Result<Listing, OpenError> {
        self.listing_beside(&[], reading, messages)
    }

    /// For a listing that comes with machine code.
    pub fn listing_beside(
        &self,
        code: &[Code],
        reading: ListingOptions,
        messages: &mut dyn Messages,
    ) -> Result<Listing, OpenError> {
        let code: Vec<_> = code.iter().map(|each| (each.address(), each.bytes())).collect();
        let tokenized = reading.tokenize_beside(&self.source(reading)?, &code);
        messages.show(&tokenized.diagnostics, &tokenized.listing.source);
        if tokenized.is_valid() {
            Ok(tokenized.listing)
        } else {
            Err(OpenError::mistakes(&tokenized.listing.source, &tokenized.diagnostics))
        }
    }

    pub fn tape(&self, messages: &mut dyn Messages) -> Result<Arc<Tape>, OpenError> {
        Ok(self.read_tape(messages)?.tape.into())
    }

    /// This file's tape, with any Timex programs converted.
    pub fn for_spectrum(
        &self,
        tape: Arc<Tape>,
        reading: ListingOptions,
        messages: &mut dyn Messages,
    ) -> Result<Arc<Tape>, OpenError> {
        let converted = (!reading.is_for_timex)
            .then(|| timex::tapes::converted(&tape, &self.name, reading.dialect.name));
        let Some((converted, findings)) = converted.flatten() else {
            let is_open = reading.dialect.name.is_none() && !reading.is_for_timex;
            if let Some(suspicion) = is_open.then(|| timex::tapes::suspicion(&tape)).flatten() {
                messages.notify(&Notice::warning(suspicion));
            }
            return Ok(tape);
        };
        messages.notify(&self.timex_note());
        for Findings { number, source, diagnostics, is_needed } in findings {
            if is_needed {
                messages.show(&diagnostics, &source);
            }
            match diagnostics.error_count() {
                0 => {}
                _ if is_needed => return Err(OpenError::mistakes(&source, &diagnostics)),
                _ => messages.notify(&Notice::warning(format!(
                    "program {number} cannot be converted, and is left out; `typein check` says why"
                ))),
            }
        }
        Ok(converted.into())
    }

    pub fn timex_note(&self) -> Notice {
        Notice::note(format!("{} is read as Timex BASIC", self.name))
    }

    /// Warns of any damage.
    pub fn read_tape(&self, messages: &mut dyn Messages) -> Result<TapeReading, OpenError> {
        let reading = match self.kind {
            Kind::Tape(format) => format.read(&self.bytes),
            Kind::Plus3Dos => {
                plus3dos::as_tap(&self.bytes).and_then(|image| TapeFormat::Tap.read(&image))
            }
            _ => return Err(self.unusable("it is not a TAP, TZX, PZX, CSW or WAV tape")),
        };
        let reading = reading.map_err(|error| self.unusable(error))?;
        for damage in &reading.damage {
            messages.notify(&Notice::warning(format!(
                "{} is damaged: {damage}; the good blocks still load",
                self.name
            )));
        }
        Ok(reading)
    }

    pub fn software(
        &self,
        settings: &Settings,
        messages: &mut dyn Messages,
    ) -> Result<Software, OpenError> {
        match self.kind {
            Kind::Listing => Ok(Software::Listing(
                self.listing_beside(&settings.code, settings.reading, messages)?.into(),
            )),
            Kind::Tape(_) | Kind::Plus3Dos => {
                let tape = self.tape(messages)?;
                match command_for_lone_array(&tape) {
                    Some(command) => Err(self.unusable(format!("it holds an array and no program; give it as --tape, to a program that has {command}"))),
                    None => Ok(Software::Tape(self.for_spectrum(tape, settings.reading, messages)?)),
                }
            }
            Kind::Snapshot(format) => {
                let machine = format
                    .read(&self.bytes, &settings.rom)
                    .map_err(|error| self.unusable(error))?;
                Ok(Software::Snapshot(machine.into()))
            }
            Kind::Screen => {
                self.bytes.clone().try_into().map(Software::Screen).map_err(|bytes: Vec<u8>| {
                    self.unusable(format!(
                        "a screen is {SCREEN_SIZE} bytes long, and this one is {}",
                        bytes.len()
                    ))
                })
            }
            Kind::Pokes => Err(self.unusable(CHEATS_ADVICE)),
            Kind::Rzx => rzx::read(&self.bytes, &settings.rom)
                .map(Software::Recording)
                .map_err(|error| self.unusable(error)),
            Kind::Unreadable(_) | Kind::Png => Err(self.unreadable()),
            Kind::Zip | Kind::Gzip | Kind::Wav => Err(self.unusable("it has been packed twice")),
        }
    }
}

/// If the tape has nothing but arrays, the command that loads the first.
fn command_for_lone_array(tape: &Tape) -> Option<String> {
    let names: Vec<String> =
        files_on(tape).map(|file| file.header.array_name()).collect::<Option<_>>()?;
    names.first().map(|name| format!("LOAD \"\" DATA {name}()"))
}

impl From<OpenError> for Notice {
    fn from(error: OpenError) -> Self {
        error.notice()
    }
}
