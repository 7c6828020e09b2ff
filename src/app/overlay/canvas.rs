//! The window's pixels, and text in the ROM's font.

use crate::basic::charset::from_unicode;
use crate::spectrum::picture::{HEIGHT, PALETTE, Pixels, WIDTH};
use crate::spectrum::rom;

/// 0RGB.
pub(super) type Colour = u32;

pub(super) const BLACK: Colour = 0x000000;
pub(super) const CHARCOAL: Colour = 0x1C1C20;
pub(super) const SLATE: Colour = 0x3E4854;
pub(super) const GREY: Colour = 0xB8B8B8;
pub(super) const WHITE: Colour = 0xFFFFFF;
pub(super) const RED: Colour = 0xFF8070;
pub(super) const DARK_RED: Colour = 0xB00000;
pub(super) const DARK_BLUE: Colour = 0x1030A0;
pub(super) const YELLOW: Colour = 0xFFE000;
pub(super) const GREEN: Colour = 0x40E060;
pub(super) const CYAN: Colour = 0x00E8F0;
const CELL: usize = 8;
/// The least size at which text is drawn at double height.
const ROOMY: (usize, usize) = (640, 480);
/// In the Spectrum's pixels, down and across.
const BORDER: (usize, usize) = ((HEIGHT - 192) / 2, (WIDTH - 256) / 2);
/// The bottom two lines, where reports and answers are.
const LOWER_SCREEN: usize = 2 * CELL;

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

    pub fn inset_sides(self, margin: usize) -> Self {
        Self { x: self.x + margin, width: self.width.saturating_sub(2 * margin), ..self }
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

    pub fn cut_right(&mut self, width: usize) -> Self {
        let rest = self.cut_left(self.width.saturating_sub(width));
        std::mem::replace(self, rest)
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

    /// At least 80 characters by 26, in a roomy window.
    pub(super) fn small_font(&self) -> Font {
        match (self.width / ROOMY.0).min(self.height / ROOMY.1) {
            0 => Font(1, 1),
            size => Font(size, 2 * size),
        }
    }

    /// At least 40 by 26.
    pub(super) fn large_font(&self) -> Font {
        let Font(_, size) = self.small_font();
        Font(size, size)
    }

    pub(super) fn fill(&mut self, area: Rect, colour: Colour) {
        let columns = area.x.min(self.width)..area.right().min(self.width);
        for y in area.y..area.bottom().min(self.height) {
            self.pixels[y * self.width..][columns.clone()].fill(colour);
        }
    }

    /// A third as bright, to set off what is drawn next.
    pub(super) fn dim(&mut self) {
        self.pixels.iter_mut().for_each(|pixel| {
            *pixel = Colour::from_be_bytes(pixel.to_be_bytes().map(|level| level / 3))
        });
    }

    /// Eight dots, the leftmost in the top bit.
    pub(super) fn dots(&mut self, (x, y): (usize, usize), dots: u8, size: Font, colour: Colour) {
        for dot in (0..CELL).filter(|dot| dots << dot & 0x80 != 0) {
            self.fill(Rect { x: x + dot * size.0, y, width: size.0, height: size.1 }, colour);
        }
    }

    /// One line at the left of `area`, in the middle of its height, cut to fit.
    pub(super) fn text(&mut self, area: Rect, text: &str, font: Font, colour: Colour) {
        let Some(spare) = area.height.checked_sub(font.height()) else { return };
        let top = area.y + spare / 2;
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
        let width = area.width.saturating_sub(6 * font.width());
        self.text(Rect { x: area.x + font.width() / 2, width, ..area }, text, font, WHITE);
        for (stripe, colour) in [0xFF0000, YELLOW, GREEN, CYAN].into_iter().enumerate() {
            for row in 0..area.height {
                let x = (area.right() + stripe * font.width())
                    .saturating_sub(5 * font.width() + row / 2);
                self.fill(Rect { x, y: area.y + row, width: font.width(), height: 1 }, colour);
            }
        }
    }

    /// At the largest whole scale that fits, so that pixels stay square and sharp. The border is cut
    /// if it must be, and the picture moves up until the screen is clear of the bottom `covered` rows.
    ///
    /// Gives the part of `stage` that is above the Spectrum's reports.
    pub(super) fn picture(&mut self, stage: Rect, pixels: &Pixels, covered: usize) -> Rect {
        let scale = (stage.width / WIDTH).min(stage.height / HEIGHT).max(1);
        let centred = |room: usize, size: usize| (room as isize - (size * scale) as isize) / 2;
        let screen_bottom = ((HEIGHT - BORDER.0) * scale) as isize;
        let left = centred(stage.width, WIDTH).max(-(BORDER.1 as isize));
        let top = centred(stage.height, HEIGHT)
            .min(stage.height as isize - covered as isize - screen_bottom);
        let (x, hidden_columns) = (stage.x + left.max(0) as usize, (-left).max(0) as usize);
        let width = (WIDTH * scale - hidden_columns).min(stage.right() - x);
        let colours = PALETTE.map(colour_of);
        let mut line = vec![BLACK; WIDTH * scale];
        for (row, indices) in pixels.chunks(WIDTH).enumerate() {
            for (wide, &index) in line.chunks_mut(scale).zip(indices) {
                wide.fill(colours[usize::from(index) % colours.len()]);
            }
            let rows = (row * scale..(row + 1) * scale).filter_map(|y| y.checked_add_signed(top));
            for y in rows.filter(|&y| y < stage.height) {
                self.pixels[(stage.y + y) * self.width + x..][..width]
                    .copy_from_slice(&line[hidden_columns..][..width]);
            }
        }
        Rect {
            height: (top + screen_bottom - (LOWER_SCREEN * scale) as isize).max(0) as usize,
            ..stage
        }
    }

    /// The picture made small, each pixel the mean of four.
    pub(super) fn thumbnail(&mut self, area: Rect, pixels: &Pixels) {
        for (x, y) in (0..area.height).flat_map(|y| (0..area.width).map(move |x| (x, y))) {
            let corner = y * (HEIGHT - 1) / area.height * WIDTH + x * (WIDTH - 1) / area.width;
            let four = [0, 1, WIDTH, WIDTH + 1]
                .map(|offset| PALETTE[usize::from(pixels[corner + offset]) % PALETTE.len()]);
            let mean = [0, 1, 2].map(|channel| four.iter().map(|colour| colour[channel] / 4).sum());
            self.fill(Rect { x: area.x + x, y: area.y + y, width: 1, height: 1 }, colour_of(mean));
        }
    }
}

fn colour_of([red, green, blue]: [u8; 3]) -> Colour {
    Colour::from_be_bytes([0, red, green, blue])
}
