//! Pixels as a Spectrum's screen.

use super::error::{FormatError, Result};
use crate::spectrum::memory::{COLUMNS, ROWS, SCREEN_SIZE, attribute_offset, bitmap_offset};
use crate::spectrum::picture::{HEIGHT, WIDTH};
use png::{Decoder, Transformations};

pub(super) const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1A\n";
const PALETTE_LIMIT: usize = 256;
pub(crate) const PAPER: (usize, usize) = (COLUMNS * 8, ROWS * 8);
const LARGEST_SCALE: usize = 8;
/// Palettes differ, so each of red, green and blue need only be in one of these.
const OFF: std::ops::Range<u8> = 0..0x30;
const NORMAL: std::ops::Range<u8> = 0xA0..0xF0;
const BRIGHT: u8 = 8;
const WHITE: u8 = 7;
const NAMES: [&str; 8] = ["black", "blue", "red", "magenta", "green", "cyan", "yellow", "white"];

/// The error is the reason why a Spectrum cannot show something.
type Fitting<T> = std::result::Result<T, String>;

/// An index into the palette. Black is never bright.
fn colour_of(pixel: &[u8]) -> Option<u8> {
    let (levels, alpha) = match *pixel {
        [grey] => ([grey; 3], u8::MAX),
        [grey, alpha] => ([grey; 3], alpha),
        [red, green, blue] => ([blue, red, green], u8::MAX),
        [red, green, blue, alpha] => ([blue, red, green], alpha),
        _ => return None,
    };
    let lit = || (0..).zip(levels).filter(|(_, level)| !OFF.contains(level));
    let colour = lit().map(|(bit, _)| 1u8 << bit).sum();
    match alpha {
        u8::MAX if lit().all(|(_, level)| NORMAL.contains(&level)) => Some(colour),
        u8::MAX if lit().all(|(_, level)| level >= NORMAL.end) => Some(colour | BRIGHT),
        _ => None,
    }
}

fn name(colour: u8) -> String {
    format!(
        "{}{}",
        if colour & BRIGHT == 0 { "" } else { "bright " },
        NAMES[usize::from(colour & 7)]
    )
}

fn unreadable(error: png::DecodingError) -> FormatError {
    FormatError::Refused(format!("the PNG cannot be read: {error}"))
}

/// It has read the header, and will give a byte for each sample.
pub(crate) fn png_reader(bytes: &[u8]) -> Result<png::Reader<std::io::Cursor<&[u8]>>> {
    let mut decoder = Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    decoder.set_transformations(Transformations::normalize_to_color8());
    let reader = decoder.read_info().map_err(unreadable)?;
    // The png crate panics on such a palette.
    let palette = reader.info().palette.as_deref().unwrap_or_default();
    if reader.info().color_type == png::ColorType::Indexed
        && (!palette.len().is_multiple_of(3) || palette.len() / 3 > PALETTE_LIMIT)
    {
        return Err(FormatError::Refused("the PNG's palette is damaged".into()));
    }
    Ok(reader)
}

/// 256 by 192, or 320 by 240 with a border, or a whole multiple of either.
/// Each pixel is grey or red, green and blue, and then perhaps alpha. An error says what does not fit.
pub(crate) fn from_samples((width, height): (usize, usize), samples: &[u8]) -> Fitting<Vec<u8>> {
    let mut sizes = [PAPER, (WIDTH, HEIGHT)]
        .into_iter()
        .flat_map(|size| (1..=LARGEST_SCALE).map(move |scale| (size, scale)));
    let (size, scale) = sizes
        .find(|(size, scale)| (size.0 * scale, size.1 * scale) == (width, height))
        .ok_or_else(|| {
            format!("it is {width} by {height}, and a screen is {} by {}", PAPER.0, PAPER.1)
        })?;
    let depth = (samples.len() / (width * height)).max(1);
    let colour_at = |x: usize, y: usize| {
        let corner = ((y + (size.1 - PAPER.1) / 2) * width + x + (size.0 - PAPER.0) / 2) * scale;
        let mut colours = (0..scale * scale).map(|dot| {
            colour_of(samples.chunks_exact(depth).nth(corner + dot / scale * width + dot % scale)?)
        });
        let first = colours.next()?;
        first.filter(|_| colours.all(|colour| colour == first))
    };
    from_cells(|row, column| {
        let dot = |index: usize| {
            let (x, y) = (column * 8 + index % 8, row * 8 + index / 8);
            colour_at(x, y).ok_or_else(|| {
                format!("has a pixel, at {x},{y}, that is not one of the Spectrum's colours")
            })
        };
        (0..64).map(dot).collect()
    })
}

/// `cell` takes a row and a column, and gives 64 indices into the palette.
pub(crate) fn from_cells(cell: impl Fn(usize, usize) -> Fitting<Vec<u8>>) -> Fitting<Vec<u8>> {
    let mut screen = vec![0; SCREEN_SIZE];
    for (row, column) in (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (row, column))) {
        let refuse = |problem| format!("the cell at row {row}, column {column} {problem}");
        let dots = cell(row, column).map_err(refuse)?;
        let (ink, paper) = ink_and_paper(&dots).map_err(refuse)?;
        screen[attribute_offset(row * 8) + column] =
            ((ink | paper) & BRIGHT | paper & 7) << 3 | ink & 7;
        for (line, dots) in dots.chunks(8).enumerate() {
            let byte = dots.iter().fold(0, |byte, &dot| byte << 1 | u8::from(dot != paper));
            screen[bitmap_offset(row * 8 + line) + column] = byte;
        }
    }
    Ok(screen)
}

/// The commoner colour is the paper. An empty cell gets an ink that would show on it.
fn ink_and_paper(dots: &[u8]) -> Fitting<(u8, u8)> {
    let count = |colour: &u8| dots.iter().filter(|dot| *dot == colour).count();
    let mut colours: Vec<u8> = (0..2 * BRIGHT).filter(|colour| count(colour) > 0).collect();
    colours.sort_by_key(count);
    let names = || colours.iter().copied().map(name).collect::<Vec<_>>().join(", ");
    match colours[..] {
        [paper] => Ok((if paper & 7 < 4 { WHITE } else { 0 }, paper)),
        [ink, paper] if ink == 0 || paper == 0 || (ink ^ paper) & BRIGHT == 0 => Ok((ink, paper)),
        [_, _] => Err(format!("has a bright colour and a normal one: {}", names())),
        _ => Err(format!("has {} colours, and may have two: {}", colours.len(), names())),
    }
}
