//! The characters that no key on a PC has, and how a listing spells them.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use typein::ListingOptions;
use typein::basic::Source;
use typein::basic::charset::{
    BLOCKS, BRIGHT, CONTROL_NAMES, COPYRIGHT, ENTER, FLASH, INK, INVERSE, PAPER, POUND, UDGS,
    to_unicode,
};
use typein::basic::program::lines_in;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

const COLOURS: [&str; 8] = ["black", "blue", "red", "magenta", "green", "cyan", "yellow", "white"];
/// By their bits in a block's code.
const QUARTERS: [&str; 4] = ["top right", "top left", "bottom right", "bottom left"];

#[derive(Serialize, Deserialize, Tsify)]
pub struct Glyph {
    group: String,
    face: String,
    meaning: String,
    codes: Vec<u8>,
    /// In each notation, the plainest first.
    spellings: Vec<String>,
}

fn glyph(group: &str, face: String, meaning: String, codes: &[u8], own: &[String]) -> Glyph {
    let each = |spell: fn(&u8) -> String| codes.iter().map(spell).collect::<String>();
    let by_number = [
        each(|code| format!("\\{{{code}}}")),
        each(|code| format!("\\#{code:03}")),
        each(|code| format!("{{{code:02X}}}")),
        format!("{{0x{}}}", each(|code| format!("{code:02X}"))),
    ];
    Glyph {
        group: group.into(),
        face,
        meaning,
        codes: codes.into(),
        spellings: [own, &by_number].concat(),
    }
}

fn face(code: u8) -> String {
    to_unicode(code).into_iter().collect()
}

/// A digit's key gives the first eight, and with CAPS SHIFT their inverses.
fn block(code: u8) -> Glyph {
    let bits = code - BLOCKS.start();
    let filled = QUARTERS.into_iter().zip(0..).filter(|(_, bit)| bits >> bit & 1 == 1);
    let filled: Vec<&str> = filled.map(|(name, _)| name).collect();
    let shape = match filled.len() {
        0 => "empty".into(),
        4 => "solid".into(),
        _ => filled.join(", "),
    };
    let (shift, digit) = if bits < 8 { ("", bits) } else { ("CAPS SHIFT and ", 15 - bits) };
    let meaning = format!(
        "Block: {shape}. CHR$ {code}, or graphics {shift}{}",
        if digit == 0 { 8 } else { digit }
    );
    glyph("Blocks", face(code), meaning, &[code], &[face(code), "\\  ".into()])
}

fn udg(code: u8) -> Glyph {
    let letter = face(code);
    let own = [
        format!("\\{}", letter.to_lowercase()),
        format!("{{{letter}}}"),
        format!("{{UDG-{letter}}}"),
    ];
    let meaning = format!("User-defined graphic {letter}. CHR$ {code}, or graphics {letter}");
    glyph("UDGs", letter, meaning, &[code], &own)
}

fn control(code: u8, value: u8) -> Glyph {
    let name = CONTROL_NAMES[usize::from(code - INK)];
    let words = format!("{name} {value}");
    let (group, face, effect) = match code {
        INK => ("Ink", value.to_string(), COLOURS[usize::from(value)]),
        PAPER => ("Paper", value.to_string(), COLOURS[usize::from(value)]),
        _ => ("Others", words.clone(), if value == 0 { "off" } else { "on" }),
    };
    let meaning = format!("{words}: {effect}, for the rest of the PRINT");
    glyph(group, face, meaning, &[code, value], &[format!("\\{{{words}}}"), format!("{{{words}}}")])
}

#[wasm_bindgen]
pub fn palette() -> Result<Vec<Ts<Glyph>>, JsError> {
    let controls = [(INK, 8), (PAPER, 8), (BRIGHT, 2), (FLASH, 2), (INVERSE, 2)];
    let controls = controls
        .into_iter()
        .flat_map(|(code, count)| (0..count).map(move |value| control(code, value)));
    let signs = [(POUND, "Pound"), (COPYRIGHT, "Copyright")].map(|(code, name)| {
        glyph("Others", face(code), format!("{name} sign. CHR$ {code}"), &[code], &[face(code)])
    });
    let all = BLOCKS.map(block).chain(UDGS.map(udg)).chain(controls).chain(signs);
    Ok(all.map(|glyph| glyph.into_ts()).collect::<Result<_, _>>()?)
}

/// The first spelling that gives its codes in this listing, and changes how nothing else is read.
#[wasm_bindgen]
pub fn spelling(glyph: Ts<Glyph>, text: &str) -> Result<String, JsError> {
    let Glyph { codes, spellings, .. } = glyph.to_rust()?;
    let with = |spelling: &str| {
        let source = Source::new("", &format!("{text}\n9999 PRINT \"{spelling}\"\n"));
        let tokenized = ListingOptions::default().tokenize(&source);
        (tokenized.diagnostics.error_count(), tokenized.listing.program.lines)
    };
    let ((errors, plain), ending) = (with(""), [b"\"", &codes[..], &[b'"', ENTER]].concat());
    let others =
        &plain[..plain.len() - lines_in(&plain).last().map_or(0, |line| line.stored.len())];
    let fits = |spelling: &&String| {
        let (new_errors, lines) = with(spelling);
        new_errors <= errors && lines.starts_with(others) && lines.ends_with(&ending)
    };
    Ok(spellings.iter().find(fits).or(spellings.first()).cloned().unwrap_or_default())
}
