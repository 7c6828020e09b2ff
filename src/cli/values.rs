//! Parsers for the values of options.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use typein::app::CodeFile;
use typein::basic::program::LAST_LINE_NUMBER;
use typein::basic::{Numbers, Setting};
use typein::formats::{Kind, SnapshotFormat};
use typein::host::files;
use typein::pictures::Area;
use typein::runner::debugger::address_named;
use typein::runner::{Hold, keystrokes};
use typein::spectrum::Joystick;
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

/// A choice that a directive in the listing can make too.
pub fn setting<T: Setting + Send + Sync>() -> impl TypedValueParser<Value = T> {
    let names =
        T::VALUES.iter().map(|(names, _)| PossibleValue::new(names[0]).aliases(&names[1..]));
    PossibleValuesParser::new(names).try_map(|given| T::named(&given).ok_or("no such choice"))
}

pub fn numbers() -> impl TypedValueParser<Value = Numbers> {
    choice([("rom".into(), Numbers::Rom), ("exact".into(), Numbers::Exact)])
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
pub enum Press {
    /// One after another.
    Taps(TStates, Vec<Keys>),
    Hold(Hold),
}

pub fn press(text: &str) -> Result<Press, String> {
    /// Long enough for a loop in BASIC to see it.
    const PUSH: TStates = TStates::seconds(0.2);
    let (time, keys) = text
        .split_once(':')
        .filter(|(_, keys)| !keys.is_empty())
        .ok_or("give a time and keys, such as 2.5:y\\n or 1-3:q")?;
    let (presses, joystick) = keys_and_pushes(keys)?;
    let time = match (seconds(time), time.split_once('-')) {
        (Ok(time), _) if joystick == Joystick::default() => return Ok(Press::Taps(time, presses)),
        (Ok(time), _) => time..time + PUSH,
        (_, Some((from, to))) => seconds(from)?..seconds(to)?,
        (Err(reason), None) => return Err(reason),
    };
    let keys = presses.into_iter().fold(Keys::NONE, Keys::with);
    (!time.is_empty())
        .then_some(Press::Hold(Hold { time, keys, joystick }))
        .ok_or("the second time must be after the first".into())
}

fn keys_and_pushes(text: &str) -> Result<(Vec<Keys>, Joystick), String> {
    let (mut presses, mut joystick, mut characters) =
        (Vec::new(), Joystick::default(), text.chars());
    while let Some(character) = characters.next() {
        match if character == '\\' { characters.next() } else { None } {
            Some('e') => presses.push(Keys::BREAK),
            Some('b') => presses.push(keystrokes::DELETE),
            Some('n') => presses.push(Keys::ENTER),
            Some('u') => joystick.0 |= Joystick::UP.0,
            Some('d') => joystick.0 |= Joystick::DOWN.0,
            Some('l') => joystick.0 |= Joystick::LEFT.0,
            Some('r') => joystick.0 |= Joystick::RIGHT.0,
            Some('f') => joystick.0 |= Joystick::FIRE.0,
            Some('\\') | None => presses.extend(
                keystrokes::for_text(&character.to_string()).map_err(|error| error.to_string())?,
            ),
            Some(_) => {
                return Err("the escapes are \\n for ENTER, \\e for BREAK, \\b for DELETE, \\\\, and \\u \\d \\l \\r \\f for the joystick".into());
            }
        }
    }
    Ok((presses, joystick))
}

pub fn addresses(text: &str) -> Result<RangeInclusive<u16>, String> {
    let (from, to) = text.split_once('-').unwrap_or((text, text));
    let range = address_named(from)?..=address_named(to)?;
    (!range.is_empty())
        .then_some(range)
        .ok_or("the second address must not be below the first".into())
}

pub fn code_file(text: &str) -> Result<CodeFile, String> {
    let (path, place) =
        text.rsplit_once('@').ok_or("give a file and an address, such as code.bin@40000")?;
    Ok(CodeFile { path: path.into(), address: address_named(place)? })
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

pub fn area(text: &str) -> Result<Area, &'static str> {
    let numbers: Option<Vec<u32>> = text.split(',').map(|each| each.trim().parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[x, y, width, height]) if width > 0 && height > 0 => {
            let [x, y, width, height] = [x, y, width, height].map(|each| each as usize);
            Ok(Area { x, y, width, height })
        }
        _ => Err("give four numbers of pixels, as in 40,900,1200,750"),
    }
}

pub fn picture() -> impl TypedValueParser<Value = PathBuf> {
    clap::builder::PathBufValueParser::new().try_map(|path| match path.exists() {
        true if typein::host::reading::is_picture(&path) => Ok(path),
        true => Err("one program is opened at a time, and only pictures come in pages"),
        false => Err("there is no such file"),
    })
}
