//! The window's pixels, and text in the ROM's font.

use crate::basic::charset::from_unicode;
use crate::spectrum::picture::{HEIGHT, PALETTE, Pixels, WIDTH};
use crate::spectrum::rom;

/// 0RGB, as minifb takes it.
pub(super) type Colour = u32;

pub(super) const BLACK: Colour = 0x000000;
pub(super) const CHARCOAL: Colour = 0x1C1C20;
pub(super) const SLATE: Colour = 0x3E4854;
pub(super) const GREY: Colour = 0xB8B8B8;
pub(super) const WHITE: Colour = 0xFFFFFF;
pub(super) const RED: Colour = 0xFF8070;
pub(super) const DARK_RED: Colour = 0xB00000;
pub(super) const YELLOW: Colour = 0xFFE000;
pub(super) const GREEN: Colour = 0x40E060;
pub(super) const CYAN: Colour = 0x00E8F0;
const CELL: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Rect {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

impl Rect {
    pub fn right(self) -> usize {
        self.x + self.width
    }

    pub fn bottom(self) -> usize {
        self.y + self.height
    }

    pub fn contains(self, (x, y): (usize, usize)) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    pub fn inset(self, margin: usize) -> Self {
        let (width, height) =
            (self.width.saturating_sub(2 * margin), self.height.saturating_sub(2 * margin));
        Self { x: self.x + margin, y: self.y + margin, width, height }
    }

    pub fn centred(self, width: usize, height: usize) -> Self {
        Self {
            x: self.x + self.width.saturating_sub(width) / 2,
            y: self.y + self.height.saturating_sub(height) / 2,
            width,
            height,
        }
    }

    /// Takes a band from the top.
    pub fn cut_top(&mut self, height: usize) -> Self {
        let band = Self { height: height.min(self.height), ..*self };
        (self.y, self.height) = (band.bottom(), self.height - band.height);
        band
    }

    pub fn cut_bottom(&mut self, height: usize) -> Self {
        let rest = self.cut_top(self.height.saturating_sub(height));
        std::mem::replace(self, rest)
    }

    pub fn cut_left(&mut self, width: usize) -> Self {
        let band = Self { width: width.min(self.width), ..*self };
        (self.x, self.width) = (band.right(), self.width - band.width);
        band
    }
}

/// How many of the window's pixels each of the font's takes, across and down.
#[derive(Clone, Copy)]
pub(super) struct Font(pub usize, pub usize);

impl Font {
    pub fn width(self) -> usize {
        CELL * self.0
    }

    pub fn height(self) -> usize {
        CELL * self.1
    }

    /// With a little space between lines.
    pub fn line(self) -> usize {
        (CELL + 1) * self.1
    }
}

pub struct Canvas {
    pixels: Vec<Colour>,
    width: usize,
    height: usize,
}

/// Lines of at most `columns` characters, broken at spaces where there are any.
pub(super) fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let (mut lines, columns) = (Vec::new(), columns.max(1));
    for paragraph in text.lines() {
        let mut rest: Vec<char> = paragraph.chars().collect();
        while rest.len() > columns {
            let space = rest[..=columns]
                .iter()
                .rposition(|&character| character == ' ')
                .filter(|&at| at > columns / 2);
            lines.push(rest.drain(..space.map_or(columns, |at| at + 1)).collect());
        }
        lines.push(rest.into_iter().collect());
    }
    lines
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Self {
        Self { pixels: vec![BLACK; width * height], width, height }
    }

    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    pub(super) fn bounds(&self) -> Rect {
        Rect { x: 0, y: 0, width: self.width, height: self.height }
    }

    /// The scale at which the picture would fill the window.
    pub(super) fn scale(&self) -> usize {
        (self.width / WIDTH).min(self.height / HEIGHT).max(1)
    }

    /// About 60 characters across.
    pub(super) fn large_font(&self) -> Font {
        let size = (self.scale() * 2 / 3).max(1);
        Font(size, size)
    }

    /// About 120.
    pub(super) fn small_font(&self) -> Font {
        Font((self.scale() / 3).max(1), self.large_font().1)
    }

    pub(super) fn fill(&mut self, area: Rect, colour: Colour) {
        let columns = area.x.min(self.width)..area.right().min(self.width);
        for y in area.y..area.bottom().min(self.height) {
            self.pixels[y * self.width..][columns.clone()].fill(colour);
        }
    }

    /// Eight dots, the leftmost in the top bit.
    pub(super) fn dots(&mut self, (x, y): (usize, usize), dots: u8, size: Font, colour: Colour) {
        for dot in (0..CELL).filter(|dot| dots << dot & 0x80 != 0) {
            self.fill(Rect { x: x + dot * size.0, y, width: size.0, height: size.1 }, colour);
        }
    }

    /// One line at the left of `area`, in the middle of its height, cut to fit.
    pub(super) fn text(&mut self, area: Rect, text: &str, font: Font, colour: Colour) {
        let top = area.y + area.height.saturating_sub(font.height()) / 2;
        for (column, character) in text.chars().take(area.width / font.width()).enumerate() {
            // The Spectrum has a pound sign where messages have their quotes.
            let code = from_unicode(if character == '`' { '\'' } else { character })
                .filter(u8::is_ascii)
                .unwrap_or(b'?');
            for (row, dots) in rom::glyph(code).into_iter().enumerate() {
                self.dots((area.x + column * font.width(), top + row * font.1), dots, font, colour);
            }
        }
    }

    pub(super) fn centred_text(&mut self, area: Rect, text: &str, font: Font, colour: Colour) {
        self.text(
            area.centred((text.chars().count() * font.width()).min(area.width), area.height),
            text,
            font,
            colour,
        );
    }

    /// A black band with the Spectrum's four stripes.
    pub(super) fn title(&mut self, area: Rect, text: &str, font: Font) {
        self.fill(area, BLACK);
        self.text(Rect { x: area.x + font.width() / 2, ..area }, text, font, WHITE);
        for (stripe, colour) in [0xFF0000, YELLOW, GREEN, CYAN].into_iter().enumerate() {
            for row in 0..area.height {
                let x = (area.right() + stripe * font.width())
                    .saturating_sub(5 * font.width() + row / 2);
                self.fill(Rect { x, y: area.y + row, width: font.width(), height: 1 }, colour);
            }
        }
    }

    /// At the largest whole scale that fits, so that pixels stay square and sharp. Gives its place.
    pub(super) fn picture(&mut self, stage: Rect, pixels: &Pixels) -> Rect {
        let scale = (stage.width / WIDTH).min(stage.height / HEIGHT).max(1);
        let place =
            stage.centred((WIDTH * scale).min(stage.width), (HEIGHT * scale).min(stage.height));
        let colours =
            PALETTE.map(|[red, green, blue]| Colour::from_be_bytes([0, red, green, blue]));
        for y in 0..place.height {
            let start = (place.y + y) * self.width + place.x;
            if y % scale == 0 {
                let row = self.pixels[start..start + place.width]
                    .chunks_mut(scale)
                    .zip(&pixels[y / scale * WIDTH..]);
                row.for_each(|(wide, &index)| {
                    wide.fill(colours[usize::from(index) % colours.len()])
                });
            } else {
                self.pixels
                    .copy_within(start - self.width..start - self.width + place.width, start);
            }
        }
        place
    }
}
