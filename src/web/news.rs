//! What the Spectrum tells the page without being asked.

use crate::menu::{MenuView, Request};
use crate::wording::for_page;
use serde::Serialize;
use std::rc::Rc;
use tsify::{Ts, Tsify};
use typein::basic::{Diagnostics, Source};
use typein::runner::{Messages, Report, Session, pointing_at};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ tell(news: News): void; print(text: string): void }")]
    pub type Page;

    #[wasm_bindgen(method, js_name = tell)]
    fn post(page: &Page, news: Ts<News>);
    /// Text that the program has printed.
    #[wasm_bindgen(method)]
    fn print(page: &Page, text: &str);

    /// In milliseconds.
    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;
    #[wasm_bindgen(js_namespace = Math)]
    pub fn random() -> f64;
}

impl Page {
    pub fn tell(&self, news: News) {
        news.into_ts().into_iter().for_each(|news| self.post(news));
    }
}

#[derive(Clone, Default, Serialize, serde::Deserialize, Tsify)]
#[serde(transparent)]
pub struct Bytes(
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    pub Vec<u8>,
);

/// In UTF-16 units, as the page's editor counts.
#[derive(Serialize, Tsify)]
pub struct Range {
    pub from: usize,
    pub to: usize,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum News {
    Status {
        status: Status,
    },
    Menu {
        menu: Option<MenuView>,
    },
    Request {
        request: Request,
    },
    /// `range` is the statement in the listing, if it is known.
    Report {
        line: String,
        explanation: String,
        range: Option<Range>,
    },
    Printout {
        bytes: Bytes,
    },
    Save {
        program: u32,
        bytes: Bytes,
    },
    /// The file's name is the program's, and then `ending`.
    Download {
        ending: String,
        bytes: Bytes,
    },
    /// A quick save or settings, to be given back on the next visit.
    Store {
        key: String,
        bytes: Bytes,
    },
    /// An SZX and a PNG. Each replaces the one before, unless that was the last of its run.
    Autosave {
        program: u32,
        image: Bytes,
        picture: Bytes,
        last: bool,
    },
}

#[derive(Clone, Default, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    pub errors: String,
    pub hint: String,
    pub message: String,
    pub signs: String,
    pub is_paused: bool,
    /// It is not waiting for a command.
    pub is_running: bool,
    /// Whether the keys that led here are known. After a reload they are not.
    pub can_keep_place: bool,
    pub can_take_back: bool,
    pub needs_tape: bool,
    pub is_debugging: bool,
    pub tab_is_fire: bool,
    /// The marks of the shifts that stay down.
    pub stuck: Vec<u8>,
}

/// The status has all other messages, and the editor has the diagnostics.
pub struct Reports(pub Rc<Page>);

impl Messages for Reports {
    fn say(&mut self, _: &str) {}

    fn show(&mut self, _: &Diagnostics, _: &Source) {}

    fn print(&mut self, text: &str) {
        if !text.is_empty() {
            self.0.print(text);
        }
    }

    fn show_report(&mut self, session: &Session, report: Report) {
        let range = pointing_at(session, report).map(|(diagnostic, source)| {
            let units = |offset| source.text()[..offset].encode_utf16().count();
            Range { from: units(diagnostic.span.start), to: units(diagnostic.span.end) }
        });
        let explanation = for_page(&session.explanation.join("\n"));
        self.0.tell(News::Report { line: report.to_string(), explanation, range });
    }
}
