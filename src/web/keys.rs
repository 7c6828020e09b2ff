//! A browser's keys as the app's, and the Spectrum's keys as the page draws them.

use serde_json::{Value, json};
use typein::app::Key;
use typein::basic::charset::describe;
use typein::spectrum::keyboard::{Keys, ROWS};
use typein::spectrum::rom;
use wasm_bindgen::prelude::wasm_bindgen;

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

/// The 40 keys, row by row.
#[wasm_bindgen]
pub fn keyboard() -> String {
    let key = |&mark: &u8| {
        let name = match Keys::marked(mark) {
            Keys::CAPS_SHIFT => "CAPS".into(),
            Keys::SYMBOL_SHIFT => "SYM".into(),
            Keys::ENTER => "ENTER".into(),
            Keys::SPACE => "SPACE".into(),
            _ => char::from(mark.to_ascii_uppercase()).to_string(),
        };
        let legends = rom::legends(mark);
        let legend = |code: Option<u8>| describe(code.as_slice()).trim().to_owned();
        json!({
            "mark": mark,
            "name": name,
            "keyword": legend(legends.as_ref().and_then(|each| each.keyword)),
            "symbol": legend(legends.map(|each| each.with_symbol_shift)),
        })
    };
    ROWS.into_iter().flatten().map(key).collect::<Value>().to_string()
}
