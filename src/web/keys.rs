//! A browser's keys as the app's, and the Spectrum's keys as the page draws them.

use serde::Serialize;
use tsify::{Ts, Tsify};
use typein::app::Key;
use typein::basic::charset::describe;
use typein::spectrum::keyboard::{Keys, ROWS};
use typein::spectrum::rom;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// From a keyboard event's `code`, which tells the key's place and not its mark.
pub fn key_at(code: &str) -> Key {
    let mark = code
        .strip_prefix("Key")
        .or(code.strip_prefix("Digit"))
        .and_then(|mark| mark.chars().next());
    match code {
        _ if let Some(mark) = mark => Key::Marked(mark.to_ascii_lowercase()),
        _ if let Some(Ok(number)) = code.strip_prefix('F').map(str::parse) => Key::Function(number),
        "Space" => Key::Space,
        "Enter" | "NumpadEnter" => Key::Enter,
        "Backspace" => Key::Backspace,
        "Delete" => Key::Delete,
        "Escape" => Key::Escape,
        "Tab" => Key::Tab,
        "Insert" => Key::Insert,
        "Home" => Key::Home,
        "End" => Key::End,
        "PageUp" => Key::PageUp,
        "PageDown" => Key::PageDown,
        "ArrowLeft" => Key::Left,
        "ArrowRight" => Key::Right,
        "ArrowUp" => Key::Up,
        "ArrowDown" => Key::Down,
        "CapsLock" => Key::CapsLock,
        "ShiftLeft" => Key::LeftShift,
        "ShiftRight" => Key::RightShift,
        "ControlLeft" => Key::LeftCtrl,
        "ControlRight" => Key::RightCtrl,
        "AltLeft" => Key::Alt,
        "MetaLeft" | "MetaRight" => Key::Command,
        _ => {
            Key::Other(code.bytes().fold(0, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte)))
        }
    }
}

/// A key, with what it gives at the K cursor, with SYMBOL SHIFT, and in extended mode without and with that.
#[derive(Serialize, Tsify)]
pub struct KeyCap {
    mark: u8,
    name: String,
    keyword: String,
    symbol: String,
    above: String,
    below: String,
}

/// The 40 keys, row by row.
#[wasm_bindgen]
pub fn keyboard() -> Result<Vec<Ts<KeyCap>>, JsError> {
    let key = |&mark: &u8| {
        let name = match Keys::marked(mark) {
            Keys::CAPS_SHIFT => "CAPS".into(),
            Keys::SYMBOL_SHIFT => "SYM".into(),
            Keys::ENTER => "ENTER".into(),
            Keys::SPACE => "SPACE".into(),
            _ => char::from(mark.to_ascii_uppercase()).to_string(),
        };
        let codes = rom::legends(mark).map(|each| {
            [
                each.keyword,
                Some(each.with_symbol_shift),
                each.extended,
                Some(each.extended_with_shift),
            ]
        });
        let [keyword, symbol, above, below] =
            codes.unwrap_or_default().map(|code| describe(code.as_slice()).trim().to_owned());
        KeyCap { mark, name, keyword, symbol, above, below }.into_ts()
    };
    Ok(ROWS.into_iter().flatten().map(key).collect::<Result<_, _>>()?)
}
