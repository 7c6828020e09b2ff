//! The analysis, in another worker. Places are in UTF-16 units, as the page's editor counts them.

use serde_json::{Value, json};
use typein::ListingOptions;
use typein::basic::charset::from_unicode_lossy;
use typein::basic::editing::{Completion, Document};
use typein::basic::{
    CapsLock, Diagnostic, DialectName, DialectOptions, MachineDirectives, Source, Span,
};
use typein::formats::{Kind, tap};
use typein::runner::{File, Game};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// Unless Microsoft BASIC is asked for, the listing may name its own dialect.
pub fn reading(is_microsoft: bool) -> ListingOptions {
    let name = is_microsoft.then_some(DialectName::Microsoft);
    ListingOptions {
        dialect: DialectOptions { name, ..Default::default() },
        ..ListingOptions::default()
    }
}

#[wasm_bindgen]
pub struct Editor(Document);

#[wasm_bindgen]
impl Editor {
    #[wasm_bindgen(constructor)]
    pub fn new(text: String, is_microsoft: bool) -> Self {
        Self(reading(is_microsoft).document("listing", text))
    }

    fn range(&self, span: &Span) -> Value {
        json!({ "from": self.0.units_before(span.start), "to": self.0.units_before(span.end) })
    }

    pub fn findings(&self) -> String {
        let diagnostic = |each: &Diagnostic| {
            json!({
                "range": self.range(&each.span),
                "severity": each.severity,
                "message": each.with_hints(),
                "correction": each.correction.as_ref().map(|edit| &edit.text),
            })
        };
        let highlights = self.0.highlights().into_iter();
        json!({
            "diagnostics": self.0.tokenized.diagnostics.sorted().into_iter().map(diagnostic).collect::<Value>(),
            "highlights": highlights.map(|(span, kind)| json!({ "range": self.range(&span), "kind": kind })).collect::<Value>(),
        })
        .to_string()
    }

    pub fn completions(&self, place: usize) -> String {
        let (span, completions) = self.0.completions(self.0.offset_after_units(place));
        let option = |each: Completion| json!({ "label": each.label, "apply": each.text, "type": each.kind, "info": each.detail });
        json!({ "range": self.range(&span), "options": completions.into_iter().map(option).collect::<Value>() }).to_string()
    }

    pub fn help(&self, place: usize) -> String {
        let help = self.0.help_at(self.0.offset_after_units(place));
        json!(help.map(|(span, text)| json!({ "range": self.range(&span), "text": text })))
            .to_string()
    }

    /// A TAP that starts by itself.
    pub fn tape(&self, name: &str) -> Result<Vec<u8>, JsError> {
        let listing = &self.0.tokenized.listing;
        if !self.0.tokenized.is_valid() || listing.program.lines.is_empty() {
            return Err(JsError::new("A tape needs a listing with no errors."));
        }
        let mut program = listing.program.clone();
        program.autostart.get_or_insert(0);
        let name = listing.name.as_deref().unwrap_or(name);
        let (header, data) = program.saved_as(&from_unicode_lossy(name));
        Ok(tap::write(&header.blocks(&data)))
    }
}

/// With the directives that make it the same program wherever it is opened.
#[wasm_bindgen]
pub fn listing_file(text: &str, is_microsoft: bool, has_caps_lock: bool) -> String {
    let (source, options) = (Source::new("", text), reading(is_microsoft));
    let lacks_lock =
        has_caps_lock && options.tokenize(&source).listing.machine.caps_lock != Some(CapsLock::On);
    let machine = MachineDirectives { model: None, caps_lock: lacks_lock.then_some(CapsLock::On) };
    options.directives_for(&source) + &machine.text() + text
}

/// The file's text and its dialect if it is a listing, and otherwise null. It is Microsoft BASIC only if it
/// says so, or is right as that and wrong as Sinclair's.
#[wasm_bindgen]
pub fn listing_in(name: &str, bytes: Vec<u8>) -> Result<String, JsError> {
    let file = File::new(name, bytes)?;
    let source =
        (file.kind == Kind::Listing).then(|| file.source(ListingOptions::default())).transpose()?;
    let listing = source.map(|source| {
        let plain = reading(false).tokenize(&source);
        let is_microsoft = plain.listing.dialect.is_converted()
            || !plain.is_valid() && reading(true).tokenize(&source).is_valid();
        json!({ "text": source.text(), "isMicrosoft": is_microsoft })
    });
    Ok(json!(listing).to_string())
}

#[wasm_bindgen]
pub fn game_text(name: &str) -> Option<String> {
    Game::named(name).map(|game| game.text().into())
}
