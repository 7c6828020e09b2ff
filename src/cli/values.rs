//! Parsers for the values of options.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;
use std::path::PathBuf;
use typein::basic::program::LAST_LINE_NUMBER;
use typein::basic::{Notation, Numbers};
use typein::formats::{Kind, SnapshotFormat};
use typein::host::files;
use typein::microsoft::Columns;
use typein::runner::keystrokes;
use typein::spectrum::Model;
use typein::spectrum::keyboard::Keys;
use typein::spectrum::timing::TStates;

/// One of a list of names, which help and completions can show.
fn choice<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(PossibleValue, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.clone().map(|(name, _)| name)).try_map(move |given| {
        choices
            .iter()
            .find(|(name, _)| name.matches(&given, true))
            .map(|(_, value)| *value)
            .ok_or("no such choice")
    })
}

pub fn notation() -> impl TypedValueParser<Value = Notation> {
    choice([
        ("zmakebas".into(), Notation::Zmakebas),
        (PossibleValue::new("zmakebas+").alias("zmakebas-plus"), Notation::ZmakebasPlus),
        (PossibleValue::new("basin").alias("basinc"), Notation::Basin),
        ("bas2tap".into(), Notation::Bas2tap),
        ("skoolkit".into(), Notation::Skoolkit),
    ])
}

pub fn model() -> impl TypedValueParser<Value = Model> {
    choice([
        (PossibleValue::new("48").alias("48k"), Model::Spectrum48),
        (PossibleValue::new("128").aliases(["128k", "+2"]), Model::Spectrum128),
        ("pentagon".into(), Model::Pentagon),
    ])
}

pub fn numbers() -> impl TypedValueParser<Value = Numbers> {
    choice([("rom".into(), Numbers::Rom), ("exact".into(), Numbers::Exact)])
}

pub fn columns() -> impl TypedValueParser<Value = Columns> {
    choice([("32".into(), Columns::Ordinary), ("64".into(), Columns::Narrow)])
}

pub fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or(
        "give a name such as windows-1252, latin1, windows-1251, koi8-r, macintosh or utf-16",
    )
}

pub fn seconds(text: &str) -> Result<TStates, String> {
    let seconds =
        text.trim().parse().ok().filter(|seconds: &f64| seconds.is_finite() && *seconds >= 0.0);
    seconds.map(TStates::seconds).ok_or("give a number of seconds, 0 or more, such as 2.5".into())
}

#[derive(Clone)]
pub struct Press {
    pub time: TStates,
    pub presses: Vec<Keys>,
}

pub fn press(text: &str) -> Result<Press, String> {
    let (time, keys) = text
        .split_once(':')
        .filter(|(_, keys)| !keys.is_empty())
        .ok_or("give a time and keys, such as 2.5:y\\n")?;
    let mut presses = Vec::new();
    let mut characters = keys.chars();
    while let Some(character) = characters.next() {
        let escaped = if character == '\\' { characters.next() } else { None };
        presses.extend(match escaped {
            Some('e') => vec![Keys::BREAK],
            Some('b') => vec![keystrokes::DELETE],
            Some('n') => vec![Keys::ENTER],
            Some('\\') | None => {
                keystrokes::for_text(&character.to_string()).map_err(|error| error.to_string())?
            }
            Some(_) => {
                return Err(
                    "the escapes are \\n for ENTER, \\e for BREAK, \\b for DELETE and \\\\".into(),
                );
            }
        });
    }
    Ok(Press { time: seconds(time)?, presses })
}

pub fn screenshot(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    ["png", "scr"]
        .contains(&&*files::extension(&path))
        .then_some(path)
        .ok_or("the name must end in .png or .scr".into())
}

pub fn snapshot(text: &str) -> Result<(PathBuf, SnapshotFormat), String> {
    match Kind::of_extension(&files::extension(text.as_ref())) {
        Some(Kind::Snapshot(format)) => Ok((text.into(), format)),
        _ => Err("the name must end in .szx, .z80 or .sna".into()),
    }
}

#[derive(Clone)]
pub enum Autostart {
    Line(u16),
    Label(String),
}

pub fn autostart(text: &str) -> Result<Autostart, String> {
    match text.strip_prefix('@') {
        Some(label) => Ok(Autostart::Label(label.into())),
        None => text
            .parse()
            .ok()
            .filter(|&line| line <= LAST_LINE_NUMBER)
            .map(Autostart::Line)
            .ok_or(format!("give a line from 0 to {LAST_LINE_NUMBER}, or @label")),
    }
}
