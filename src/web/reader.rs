//! The reader of pictures, as a module of its own, which the page fetches only when it is given one.

use serde::Serialize;
use tsify::{Ts, Tsify};
use typein::basic::{DialectName, Setting};
use typein::pictures::{self, Area, Place, ScannedCell};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

#[derive(Serialize, Tsify)]
pub struct Reading {
    text: String,
    scan: Scan,
}

#[derive(Serialize, Tsify)]
pub struct Scan {
    pictures: Vec<ScannedPicture>,
    lines: Vec<ScannedLine>,
}

#[derive(Serialize, Tsify)]
pub struct ScannedPicture {
    /// Of the upright original, which the PNG may be smaller than.
    width: usize,
    height: usize,
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    png: Vec<u8>,
}

#[derive(Serialize, Tsify)]
pub struct ScannedLine {
    /// Its row of the listing, as it was read.
    text: String,
    /// A page has thousands, so they are kept as bare numbers. `from` and `to` are in UTF-16 units of the
    /// text. Cells that look alike have the same `likeness`, if that is not 0.
    #[tsify(
        type = "[from: number, to: number, picture: number, x: number, y: number, width: number, height: number, likeness: number][]"
    )]
    cells: Vec<[usize; 8]>,
}

impl From<pictures::ScannedLine> for ScannedLine {
    fn from(pictures::ScannedLine { text, cells }: pictures::ScannedLine) -> Self {
        let units = |bytes: usize| text[..bytes.min(text.len())].encode_utf16().count();
        let numbers = |ScannedCell { span, place: Place { picture, area }, likeness }| {
            let (Area { x, y, width, height }, likeness) =
                (area, likeness.map_or(0, |each| each + 1));
            [units(span.start), units(span.end), picture, x, y, width, height, likeness]
        };
        Self { cells: cells.into_iter().map(numbers).collect(), text }
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Reader {
    reader: pictures::Reader,
    pictures: Vec<ScannedPicture>,
}

#[wasm_bindgen]
impl Reader {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The next page. The error says why it is of no use.
    pub fn add(&mut self, file: Vec<u8>) -> Result<(), JsError> {
        let picture = pictures::decode(&file).map_err(|reason| JsError::new(&reason))?;
        drop(file);
        let pitch = self.reader.add(self.pictures.len(), &picture, picture.area())?;
        let Area { width, height, .. } = picture.area();
        self.pictures.push(ScannedPicture { width, height, png: picture.copy_to_keep(pitch) });
        Ok(())
    }

    /// With no `dialect`, it is the one in which more lines are right.
    pub fn finish(self, dialect: Option<String>) -> Result<Ts<Reading>, JsError> {
        let reading = self.reader.finish(dialect.as_deref().and_then(DialectName::named));
        let lines = self.reader.scanned_lines(&reading).into_iter().map(Into::into).collect();
        Ok(Reading { text: reading.text, scan: Scan { pictures: self.pictures, lines } }
            .into_ts()?)
    }
}
