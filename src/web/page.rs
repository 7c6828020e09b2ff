//! What the page does for the app.

use std::rc::Rc;
use typein::basic::charset::printable;
use typein::basic::{Diagnostics, Source};
use typein::runner::{Messages, Notice, Report, Session};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    pub type Page;

    #[wasm_bindgen(method)]
    pub fn say(page: &Page, line: &str);
    /// Text that the program has printed.
    #[wasm_bindgen(method)]
    pub fn print(page: &Page, text: &str);
    /// A report is about this part of the listing, in UTF-16 units.
    #[wasm_bindgen(method)]
    pub fn mark(page: &Page, from: usize, to: usize, message: &str);
    /// `kind` is `printout`, `save` or `download`.
    #[wasm_bindgen(method)]
    pub fn offer(page: &Page, kind: &str, name: &str, bytes: &[u8]);
    /// To be given back on the next visit.
    #[wasm_bindgen(method)]
    pub fn store(page: &Page, key: &str, bytes: &[u8]);

    /// In milliseconds.
    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;
    #[wasm_bindgen(js_namespace = Math)]
    pub fn random() -> f64;
}

pub struct Link(pub Rc<Page>);

impl Messages for Link {
    fn say(&mut self, line: &str) {
        self.0.say(&printable(line));
    }

    fn notify(&mut self, notice: &Notice) {
        self.say(&notice.shortened().to_string());
    }

    /// The editor has them already.
    fn show(&mut self, _: &Diagnostics, _: &Source) {}

    fn print(&mut self, text: &str) {
        if !text.is_empty() {
            self.0.print(text);
        }
    }

    fn show_report(&mut self, session: &Session, report: Report) {
        if let Some((diagnostic, source)) = session.pointing_at(report) {
            let units = |offset| source.text()[..offset].encode_utf16().count();
            self.0.mark(
                units(diagnostic.span.start),
                units(diagnostic.span.end),
                &diagnostic.with_hints(),
            );
        }
        self.say(&[&[report.to_string()], &session.explanation[..]].concat().join("; "));
    }
}
