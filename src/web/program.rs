//! A program as the page keeps it, and what the Spectrum and each download make of it.

use crate::news::Bytes;
use crate::tapes;
use crate::wording::for_page;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::sync::Arc;
use tsify::{Ts, Tsify};
use typein::ListingOptions;
use typein::basic::charset::from_unicode_lossy;
use typein::basic::{CapsLock, Listing, Setting, editor_128k};
use typein::formats::{Kind, TapeFormat, join_tapes, tap};
use typein::runner::{Code, File, Game, Identity, Notice, OpenProgram, Settings, Sides, Software};
use typein::spectrum::tape::Tape;
use typein::spectrum::{Machine, sysvar};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// A tape cannot carry `#caps on`, so this goes before the program.
const CAPS_LOADER: &str = "10 POKE 23658,8: LOAD \"\"";

#[derive(Serialize, Deserialize, Tsify)]
pub struct Program {
    /// Its quick saves, saves and settings are kept under this, whatever its name becomes.
    pub id: u32,
    pub name: String,
    /// One for a listing, and one for each BASIC program in `file`.
    pub parts: Vec<Part>,
    /// A tape, a snapshot or a screen.
    #[tsify(optional)]
    pub file: Option<NamedFile>,
    /// Further tapes, and cheats.
    pub extras: Vec<NamedFile>,
}

#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Part {
    pub name: String,
    pub text: String,
    pub is_edited: bool,
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct NamedFile {
    pub name: String,
    pub bytes: Bytes,
}

pub fn failure(notice: impl Into<Notice>) -> JsError {
    JsError::new(&for_page(&notice.into().shortened().text))
}

impl NamedFile {
    pub fn read(&self) -> Result<File, Notice> {
        Ok(File::new(&self.name, self.bytes.0.clone())?)
    }
}

fn listing_file(name: &str, text: &str) -> File {
    File { name: name.into(), kind: Kind::Listing, bytes: text.into() }
}

pub fn listing_of(name: &str, text: &str) -> Result<Listing, Notice> {
    Ok(listing_file(name, text).listing(Default::default(), &mut String::new())?)
}

/// With its CAPS LOCK and its instructions, so that a link or a download has them too.
fn text_of(game: Game) -> String {
    let card = if game.instructions() == game.text() { "" } else { game.instructions() };
    format!("{}\n{card}{}", CapsLock::On.directive(), game.text())
}

#[wasm_bindgen(js_name = gameText)]
pub fn game_text(name: &str) -> Option<String> {
    Game::named(name).map(text_of)
}

/// Machine code and UDGs.
fn above_basic(machine: &Machine) -> Option<Code> {
    let memory = editor_128k::basic_memory(&machine.memory);
    let start = memory.word(sysvar::RAMTOP).checked_add(1)?;
    Code::new(start, (start..=u16::MAX).map(|address| memory.peek(address)).collect()).ok()
}

impl Program {
    fn text(&self) -> &str {
        self.parts.first().map_or("", |part| &part.text)
    }

    pub fn identity(&self) -> Identity {
        let game = Game::ALL.into_iter().find(|&game| text_of(game) == self.text());
        Identity { origin: Some(self.id), game, ..Identity::named(&self.name) }
    }

    fn is_edited(&self) -> bool {
        self.parts.iter().any(|part| part.is_edited)
    }

    /// With the changes to its BASIC, if it is a tape, and how to read it.
    fn edited_file(&self) -> Result<Option<(File, ListingOptions)>, Notice> {
        let Some(file) = self.file.as_ref().map(NamedFile::read).transpose()? else {
            return Ok(None);
        };
        if !(tapes::is_tape(&file) && self.is_edited()) {
            return Ok(Some((file, ListingOptions::default())));
        }
        let edit = |part: &Part| part.is_edited.then(|| listing_file(&part.name, &part.text));
        tapes::with_parts(&file, &self.parts.iter().map(edit).collect::<Vec<_>>()).map(Some)
    }

    pub fn open(&self, mut settings: Settings) -> Result<OpenProgram, Notice> {
        let listing = || listing_of(&self.name, self.text()).map(Box::new);
        let software = match self.edited_file()? {
            Some((file, reading)) => match file
                .software(&Settings { reading, ..settings.clone() }, &mut String::new())?
            {
                Software::Snapshot(machine) if self.is_edited() => {
                    settings.code.extend(above_basic(&machine));
                    settings.model = Some(machine.model());
                    Software::Listing(listing()?)
                }
                software => software,
            },
            None if self.text().trim().is_empty() => Software::Nothing,
            None => Software::Listing(listing()?),
        };
        if let Software::Listing(listing) = &software {
            // The directive is in view, so it wins over what was once chosen in the menu.
            settings.model = listing.machine.model.or(settings.model);
        }
        let (sides, tapes) = self.other_tapes();
        settings.tape = tapes.into_iter().reduce(|first, next| join_tapes(&first, &next).into());
        Ok(OpenProgram { software, identity: self.identity(), settings, sides })
    }

    /// Those that are named as its sides, and the rest, which follow it in the deck. An edited tape is no
    /// longer one of its own sides, so those follow it too.
    fn other_tapes(&self) -> (Sides, Vec<Arc<Tape>>) {
        let files = self.file.iter().chain(&self.extras);
        let folder: HashMap<String, Arc<[u8]>> =
            files.map(|file| (file.name.clone(), file.bytes.0[..].into())).collect();
        let sides = self
            .file
            .as_ref()
            .map(|file| Sides::find(&file.name, Arc::new(folder)))
            .unwrap_or_default();
        let rest = self
            .extras
            .iter()
            .filter(|extra| sides.all().iter().all(|side| side.name != extra.name));
        let rest = rest.filter_map(|extra| extra.read().ok()?.tape(&mut String::new()).ok());
        if self.is_edited() {
            let later = sides.all().iter().skip(1).filter_map(|side| side.tape().ok().cloned());
            return (Sides::default(), later.chain(rest).collect());
        }
        (sides.clone(), rest.collect())
    }

    fn tape(&self) -> Result<(TapeFormat, Vec<u8>), Notice> {
        if let Some((file, reading)) = self.edited_file()? {
            return tapes::image_of(&file, reading);
        }
        let listing = listing_of(&self.name, self.text())?;
        let name = from_unicode_lossy(listing.name.as_deref().unwrap_or(&self.name));
        let has_lock = listing.machine.caps_lock == Some(CapsLock::On);
        let loader = has_lock.then(|| listing_of("", CAPS_LOADER)).transpose()?;
        let blocks =
            loader.into_iter().chain([listing]).flat_map(|Listing { mut program, .. }| {
                program.autostart.get_or_insert(0);
                let (header, data) = program.saved_as(&name);
                header.blocks(&data)
            });
        Ok((TapeFormat::Tap, tap::write(&blocks.collect::<Vec<_>>())))
    }
}

/// The tape that it came from, with its changes, or else one that starts by itself.
#[wasm_bindgen(js_name = tapeOf)]
pub fn tape_of(program: Ts<Program>) -> Result<Ts<NamedFile>, JsError> {
    let program = program.to_rust()?;
    let (format, image) = program.tape().map_err(failure)?;
    let name = format!("{}.{}", program.name, format.extension());
    Ok(NamedFile { name, bytes: Bytes(image) }.into_ts()?)
}

/// The error says why it would not start.
#[wasm_bindgen]
pub fn check(program: Ts<Program>) -> Result<(), JsError> {
    program.to_rust()?.open(Settings::default()).map(drop).map_err(failure)
}
