//! The steps from pictures to a listing.

use super::choosing::{self, Doubt};
use super::language::Language;
use super::lines::{self, Kind, Line};
use super::numbers::median;
use super::picture::{Area, Picture};
use super::print::{self, Shape};
use super::rom::{self, Glyph, Strip};
use super::rows::{Column, Place, UNKNOWN, place_of, text_of};
use super::scan::{self, ScannedLine};
use super::sheet::Sheet;
use super::{grid, habits, order, writing};
use crate::basic::text::doubts;
use crate::basic::{self, Diagnostic, DialectName, Source};
use std::collections::HashMap;

/// In pixels. Larger print is read from a copy of half the size, where its dots run together.
const LARGEST_PITCH: f32 = 30.0;
/// A picture whose shorter side is past this is searched at half its size first, which is quicker.
const LARGE_SIDE: usize = 2200;
const FINE_PITCH: f32 = 11.5;
/// The share of a picture that must be light, or dark, to be searched as paper.
const LEAST_PAPER: f32 = 0.2;

/// Takes the pictures of one listing, in order.
pub struct Reader {
    glyphs: Vec<Glyph>,
    parts: Vec<Part>,
    shapes: Vec<Shape>,
}

enum Part {
    Rom(Strip),
    Print(Column),
}

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error(
        "no listing was found in it; typein looks for numbered lines in evenly spaced print, the right way up"
    )]
    NoListing,
    #[error("it is {} by {}, and the crop is outside it", .0.width, .0.height)]
    CropOutside(Area),
}

pub struct Reading {
    /// The listing, with a mark above each line that has a doubt.
    pub text: String,
    /// A message for each mark, with its place in the pictures.
    pub doubts: Vec<(Diagnostic, Place)>,
    pub(super) lines: Vec<(Line, Vec<Doubt>)>,
    pub(super) dialect: DialectName,
}

/// The rows that start lines, in one size and polarity of a picture.
struct Sighting {
    sheet: Sheet,
    rom: Vec<rom::Anchor>,
    print: Vec<print::Anchor>,
}

impl Sighting {
    fn new(sheet: Sheet, glyphs: &[Glyph]) -> Self {
        let grids = grid::candidates(&sheet);
        let (mut rom, mut print) =
            (rom::anchors(&sheet, &grids, glyphs), print::anchors(&sheet, &grids));
        // The network can read the ROM's font too, and the ROM's glyphs fit a stray row of any other.
        if 3 * rom.len() >= print.len() {
            print.clear()
        } else {
            rom.clear()
        }
        Self { sheet, rom, print }
    }

    fn count(&self) -> usize {
        self.rom.len() + self.print.len()
    }

    fn pitch(&self) -> f32 {
        median(
            self.rom
                .iter()
                .map(rom::Anchor::pitch)
                .chain(self.print.iter().map(|anchor| anchor.grid.pitch)),
        )
    }
}

impl Default for Reader {
    fn default() -> Self {
        Self { glyphs: rom::glyphs(), parts: Vec::new(), shapes: Vec::new() }
    }
}

impl Reader {
    /// Finds the listing in a part of a picture. `index` tells the picture from the others, in a [`Place`].
    /// Gives the width of its narrowest characters, in pixels.
    pub fn add(&mut self, index: usize, picture: &Picture, crop: Area) -> Result<f32, ReadError> {
        let mut picture = picture.cropped(crop).ok_or(ReadError::CropOutside(picture.area()))?;
        // A page may have dark print on a light panel, light print on a dark one, or both.
        let shade_at = |share| u32::from(picture.shade_at(share));
        let middle = (shade_at(0.001) + shade_at(0.999)) / 2;
        let has_paper = [shade_at(1.0 - LEAST_PAPER) > middle, shade_at(LEAST_PAPER) < middle];
        let mut sightings = Vec::new();
        for (is_inverted, has_paper) in [false, true].into_iter().zip(has_paper) {
            if is_inverted {
                picture.pixels.iter_mut().for_each(|pixel| *pixel = !*pixel);
            }
            if has_paper || is_inverted && sightings.is_empty() {
                sightings.extend(self.best_sighting(&picture, crop));
            }
        }
        let most = sightings.iter().map(Sighting::count).max().ok_or(ReadError::NoListing)?;
        sightings.retain(|each| each.count() >= most.min(3));
        let mut parts = Vec::new();
        for Sighting { sheet, rom, print } in &sightings {
            parts.extend(rom::strips(sheet, rom, &self.glyphs, index).into_iter().map(Part::Rom));
            parts.extend(
                print::columns(sheet, print, index, &mut self.shapes).into_iter().map(Part::Print),
            );
        }
        let parts = parts.into_iter().map(|part| (area_of(&part.column(&self.glyphs[..1])), part));
        self.parts.extend(in_reading_order(parts.collect()));
        Ok(sightings
            .iter()
            .map(|each| each.pitch() * each.sheet.scale as f32)
            .fold(f32::MAX, f32::min))
    }

    /// Of the picture at its own size, at half of it, and so on.
    fn best_sighting(&self, picture: &Picture, crop: Area) -> Option<Sighting> {
        let sighting = |picture: &Picture, scale| {
            Sighting::new(Sheet::new(picture, scale, crop), &self.glyphs)
        };
        let (mut smaller, mut scale) = (picture.halved(), 2);
        let is_large = picture.width.min(picture.height) > LARGE_SIDE;
        let quick =
            is_large.then(|| sighting(&smaller, scale)).filter(|quick| quick.pitch() > FINE_PITCH);
        let mut best = quick.unwrap_or_else(|| sighting(picture, 1));
        while (best.count() < 3 || best.pitch() > LARGEST_PITCH)
            && smaller.width.min(smaller.height) >= 16
            && scale <= 8
        {
            let next = sighting(&smaller, scale);
            if next.count() > best.count()
                || best.pitch() > LARGEST_PITCH && 4 * next.count() > 3 * best.count()
            {
                best = next;
            }
            (smaller, scale) = (smaller.halved(), 2 * scale);
        }
        (best.count() > 0).then_some(best)
    }

    /// With no `dialect`, it is the one in which more lines are right.
    pub fn finish(&self, dialect: Option<DialectName>) -> Reading {
        let reading = self.read(&self.glyphs, dialect);
        if !self.parts.iter().any(|part| matches!(part, Part::Rom(_)))
            || !reading.text.contains("USR") && !reading.text.contains(UNKNOWN)
        {
            return reading;
        }
        // The program says what its UDGs look like, so it is run and then read again.
        let source = Source::new("", &reading.text.replace(UNKNOWN, "a"));
        let options = basic::Options { no_check: true, ..Default::default() };
        let udgs = rom::defined_by(&basic::tokenize(&source, options).listing.program);
        if udgs.is_empty() {
            reading
        } else {
            self.read(&[&self.glyphs[..], &udgs].concat(), dialect)
        }
    }

    fn read(&self, glyphs: &[Glyph], dialect: Option<DialectName>) -> Reading {
        let mut columns: Vec<Column> = self.parts.iter().map(|part| part.column(glyphs)).collect();
        order::sort_pages(&mut columns);
        let (mut lines, mut language) = (lines::of(&columns), Language::new());
        let is_basic = |line: &&mut Line| matches!(line.kind, Kind::Basic(_));
        habits::weigh(&mut lines);
        for line in lines.iter_mut().filter(is_basic) {
            choosing::choose(line, &language);
            language.count(&text_of(&line.cells), 1);
        }
        // Each round sharpens what is known of the shapes, and of the program's own habits.
        for _ in 0..if self.shapes.is_empty() { 1 } else { 3 } {
            let texts: Vec<String> = lines.iter().map(|line| text_of(&line.cells)).collect();
            self.compare_shapes(&mut lines);
            habits::weigh(&mut lines);
            for (line, text) in lines.iter_mut().zip(texts).filter(|(line, _)| is_basic(line)) {
                language.count(&text, -1);
                choosing::choose(line, &language);
                language.count(&text_of(&line.cells), 1);
            }
        }
        order::check(&mut lines);
        choosing::doubt_capitals(
            &mut lines,
            &glyphs.iter().map(|glyph| glyph.symbol).collect::<Vec<_>>(),
        );
        let is_print = columns.iter().any(|column| !column.is_rom);
        let dialect = dialect.unwrap_or_else(|| {
            if is_print { likelier_dialect(&lines) } else { DialectName::Sinclair }
        });
        let settled = |mut line: Line| {
            let (text, mut doubts) = (text_of(&line.cells), Vec::new());
            if line.number().is_some() {
                language.count(&text, -1);
                doubts = choosing::settle(&mut line, &language, dialect);
                language.count(&text, 1);
            }
            if choosing::is_illegible(&line, &doubts, dialect) {
                (line.kind, doubts) = (Kind::Unread, Vec::new());
            }
            writing::find_inverse_spaces(&mut line);
            (line, doubts)
        };
        let lines: Vec<_> = lines.into_iter().map(settled).collect();
        let (text, places) = writing::text(&lines, dialect);
        let doubts = doubts::marked_in(&text).into_iter().zip(places).collect();
        Reading { text, doubts, lines, dialect }
    }

    /// For each row of its reading, but for the `#doubt`s and directives.
    pub fn scanned_lines(&self, reading: &Reading) -> Vec<ScannedLine> {
        let strips = self.parts.iter().filter_map(|part| match part {
            Part::Rom(strip) => Some(strip.cells()),
            Part::Print(_) => None,
        });
        let dots: HashMap<Place, _> =
            strips.flatten().map(|(dots, place)| (*place, dots)).collect();
        scan::lines(reading, &|cell| match cell.shape {
            Some(shape) => Some(self.shapes[shape].pixels),
            None => dots.get(&cell.place).map(|dots| print::pixels_of_dots(dots)),
        })
    }

    fn compare_shapes(&self, lines: &mut [Line]) {
        let cells = lines
            .iter_mut()
            .filter(|line| line.kind != Kind::Other)
            .flat_map(|line| &mut line.cells);
        let mut cells: Vec<_> =
            cells.filter_map(|cell| cell.shape.map(|shape| (cell, &self.shapes[shape]))).collect();
        cells.sort_by_key(|(_, shape)| shape.font);
        cells.chunk_by_mut(|one, other| one.1.font == other.1.font).for_each(print::compare);
    }
}

impl Part {
    fn column(&self, glyphs: &[Glyph]) -> Column {
        match self {
            Self::Rom(strip) => strip.column(glyphs),
            Self::Print(column) => column.clone(),
        }
    }
}

fn area_of(column: &Column) -> Area {
    let rows = column.rows.iter().filter(|row| !row.cells.is_empty());
    rows.map(|row| place_of(&row.cells).area).reduce(Area::with).unwrap_or_default()
}

/// A part waits for those above it, and for those beside it on the left.
fn in_reading_order(mut parts: Vec<(Area, Part)>) -> Vec<Part> {
    let is_before = |one: &Area, other: &Area| {
        let share =
            (one.x + one.width).min(other.x + other.width).saturating_sub(one.x.max(other.x));
        if 2 * share > one.width.min(other.width) {
            one.y < other.y
        } else {
            one.x < other.x && one.y < other.y + other.height
        }
    };
    parts.sort_by_key(|(area, _)| area.y);
    let mut ordered = Vec::new();
    while !parts.is_empty() {
        let next = parts
            .iter()
            .position(|(area, _)| !parts.iter().any(|(other, _)| is_before(other, area)));
        ordered.push(parts.remove(next.unwrap_or_default()).1);
    }
    ordered
}

fn likelier_dialect(lines: &[Line]) -> DialectName {
    let texts: Vec<String> = lines
        .iter()
        .filter(|line| line.number().is_some())
        .take(60)
        .map(|line| text_of(&line.cells))
        .collect();
    let refused: Vec<&String> =
        texts.iter().filter(|text| !choosing::is_right(text, DialectName::Sinclair)).collect();
    let is_microsoft = |text: &str| choosing::is_right(text, DialectName::Microsoft);
    let only_microsoft = refused.iter().filter(|text| is_microsoft(text)).count();
    let only_sinclair =
        || texts.iter().filter(|text| !refused.contains(text) && !is_microsoft(text)).count();
    if 10 * only_microsoft > texts.len() && only_microsoft > only_sinclair() {
        DialectName::Microsoft
    } else {
        DialectName::Sinclair
    }
}
