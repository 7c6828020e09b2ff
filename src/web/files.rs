//! What a file that a person has chosen is for, and the BASIC in it.

use crate::program::{NamedFile, Part, failure};
use crate::tapes::is_tape;
use crate::wording::for_page;
use serde::Serialize;
use tsify::{Ts, Tsify};
use typein::ListingOptions;
use typein::basic::charset::describe;
use typein::basic::program::{Program, programs_on};
use typein::basic::{DialectName, Setting, editor_128k, lister, workspace};
use typein::formats::header::files_on;
use typein::formats::{FormatError, Kind, extension_of, pok};
use typein::runner::{File, Notice, Settings, Software};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Role {
    Listing,
    Tape,
    /// A snapshot, a recording or a screen.
    Machine,
    /// A tape that holds only arrays, which a program must load.
    Save,
    Cheats,
}

#[derive(Serialize, Tsify)]
pub struct Contents {
    role: Role,
    parts: Vec<Part>,
    /// What the person should know about how it was read.
    notes: Vec<String>,
}

fn part(name: &str, text: String) -> Part {
    Part { name: name.into(), text, is_edited: false }
}

/// It is Microsoft BASIC only if it says so, or is right as that and wrong as Sinclair's.
fn listing(file: &File) -> Result<Contents, Notice> {
    let (mut options, mut notes) = (ListingOptions::default(), Vec::new());
    if std::str::from_utf8(&file.bytes).is_err()
        && encoding_rs::Encoding::for_bom(&file.bytes).is_none()
    {
        options.encoding = Some(encoding_rs::WINDOWS_1252);
        notes.push(format!("{} is not UTF-8, so it is read as Windows-1252.", file.name));
    }
    let source = file.source(options)?;
    let mut text = source.text().to_owned();
    let with_directive = format!("{}\n{text}", DialectName::Microsoft.directive());
    if !text.contains(DialectName::DIRECTIVE)
        && !options.tokenize(&source).is_valid()
        && options.document("", with_directive.clone()).tokenized.is_valid()
    {
        notes.push(format!(
            "{} is read as Microsoft BASIC, since it has errors as Sinclair BASIC.",
            file.name
        ));
        text = with_directive;
    }
    Ok(Contents { role: Role::Listing, parts: vec![part("", text)], notes })
}

fn tape(file: &File) -> Result<Contents, Notice> {
    let mut damage = String::new();
    let tape = file.tape(&mut damage)?;
    let is_array: Vec<bool> =
        files_on(&tape).map(|each| each.header.array_name().is_some()).collect();
    let parts = programs_on(&tape).map(|(on_tape, program)| {
        part(describe(&on_tape.header.name).trim_end(), lister::list(&program))
    });
    Ok(Contents {
        role: if is_array.is_empty() || is_array.contains(&false) {
            Role::Tape
        } else {
            Role::Save
        },
        parts: parts.collect(),
        notes: damage.lines().take(1).map(for_page).collect(),
    })
}

fn machine(file: &File) -> Result<Contents, Notice> {
    let lines = match file.software(&Settings::default(), &mut String::new())? {
        Software::Snapshot(machine) => {
            workspace::program(&editor_128k::basic_memory(&machine.memory))
        }
        _ => None,
    };
    let lines = lines.map(|program| program.lines).filter(|lines| !lines.is_empty());
    let text = lines.map(|lines| lister::list(&Program { lines, ..Program::default() }));
    let parts = text.into_iter().map(|text| part(&file.name, text)).collect();
    Ok(Contents { role: Role::Machine, parts, notes: Vec::new() })
}

fn contents(file: &File) -> Result<Contents, Notice> {
    match file.kind {
        Kind::Listing => listing(file),
        Kind::Pokes => {
            pok::read(&file.bytes).map_err(|error| file.unusable(error))?;
            Ok(Contents { role: Role::Cheats, parts: Vec::new(), notes: Vec::new() })
        }
        _ if is_tape(file) => tape(file),
        _ => machine(file),
    }
}

/// `head` is the file's first bytes. It throws if the file is a picture, and past the limit for one.
#[wasm_bindgen(js_name = isPicture)]
pub fn is_picture(name: String, head: &[u8], length: f64) -> Result<bool, JsError> {
    match Kind::of_picture(extension_of(&name), head) {
        Some(kind) if length > kind.size_limit() as f64 => {
            let file = File { name, kind, bytes: Vec::new() };
            Err(failure(file.unusable(FormatError::TooLarge(kind.size_limit()))))
        }
        kind => Ok(kind.is_some()),
    }
}

/// The error says why it is of no use.
#[wasm_bindgen(js_name = contentsOf)]
pub fn contents_of(file: Ts<NamedFile>) -> Result<Ts<Contents>, JsError> {
    Ok(file.to_rust()?.read().and_then(|file| contents(&file)).map_err(failure)?.into_ts()?)
}
