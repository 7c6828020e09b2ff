//! A picture as a Spectrum's screen: just as it is, or fitted to the screen's size and colours.

use super::decoding::{Raster, raster};
use super::dithering::{CELL, Colour, dithered};
use super::picture::Picture;
use crate::formats::screen::{self, PAPER};

#[derive(Debug, thiserror::Error)]
pub enum ScreenError {
    #[error("{0}")]
    Unreadable(String),
    /// A Spectrum cannot show it as it is, for this reason.
    #[error("{0}")]
    Misfit(String),
}

/// `bytes` are any file that `decode` reads. One that a Spectrum can show is never changed.
pub fn to_screen(bytes: &[u8], may_fit: bool) -> Result<Vec<u8>, ScreenError> {
    let raster = raster(bytes).map_err(ScreenError::Unreadable)?;
    let exact = match raster.orientation {
        2..=8 => Err("its file says that it is turned".into()),
        _ => screen::from_samples(raster.size, &raster.samples),
    };
    let screen = exact.or_else(|reason| if may_fit { fitted(&raster) } else { Err(reason) });
    screen.map_err(ScreenError::Misfit)
}

/// Red, green or blue, upright. What is transparent is white.
fn plane(raster: &Raster, channel: usize) -> Option<Picture> {
    let ((width, height), channels) = (raster.size, raster.channels());
    let level_and_alpha = |pixel: &[u8]| match *pixel {
        [grey] => [grey, u8::MAX],
        [grey, alpha] => [grey, alpha],
        _ => [pixel[channel], pixel.get(3).copied().unwrap_or(u8::MAX)],
    };
    let samples: Vec<u8> =
        raster.samples.chunks_exact(channels).flat_map(level_and_alpha).collect();
    Some(Picture::new(width, height, 2, &samples)?.turned(raster.orientation))
}

/// The largest size in whole cells that has about the picture's shape.
fn size_on_screen(picture: &Picture) -> (usize, usize) {
    let scale = (PAPER.0 as f32 / picture.width as f32).min(PAPER.1 as f32 / picture.height as f32);
    let side =
        |pixels: usize| CELL * ((pixels as f32 * scale / CELL as f32).round() as usize).max(1);
    (side(picture.width), side(picture.height))
}

/// Each new pixel is the average of those that it covers.
fn resized(mut picture: Picture, (width, height): (usize, usize)) -> Picture {
    const SAMPLES: usize = 4;
    while picture.width >= SAMPLES * width && picture.height >= SAMPLES * height {
        picture = picture.halved();
    }
    let samples = |at: usize, old: usize, new: usize| {
        (0..SAMPLES).map(move |part| (2 * (at * SAMPLES + part) + 1) * old / (2 * new * SAMPLES))
    };
    let picture = &picture;
    Picture::drawn(width, height, |x, y| {
        let row =
            |y| samples(x, picture.width, width).map(move |x| usize::from(picture.pixel(x, y)));
        (samples(y, picture.height, height).flat_map(row).sum::<usize>() / SAMPLES.pow(2)) as u8
    })
}

fn fitted(raster: &Raster) -> Result<Vec<u8>, String> {
    /// The most by which the corners of a plain background differ.
    const PLAIN: f32 = 0.02;
    let planes = [0, 1, 2].map(|channel| {
        let plane = plane(raster, channel)?;
        let size = size_on_screen(&plane);
        Some(resized(plane, size))
    });
    let [Some(red), Some(green), Some(blue)] = planes else { return Err("it is cut short".into()) };
    let (width, height) = (red.width, red.height);
    let colour = |x, y| -> Colour {
        [&red, &green, &blue].map(|plane| f32::from(plane.pixel(x, y)) / 255.0)
    };
    // The margins go on with a plain background, and are black around anything else.
    let corners = [(0, 0), (width - 1, 0), (0, height - 1), (width - 1, height - 1)]
        .map(|(x, y)| colour(x, y));
    let is_plain = corners
        .iter()
        .all(|corner| (0..3).all(|part| (corner[part] - corners[0][part]).abs() < PLAIN));
    let margin = if is_plain { corners[0] } else { Colour::default() };
    let (left, top) = ((PAPER.0 - width) / 2 / CELL * CELL, (PAPER.1 - height) / 2 / CELL * CELL);
    screen::from_cells(|row, column| {
        let pixel = |at: usize| {
            let x = (column * CELL + at % CELL).wrapping_sub(left);
            let y = (row * CELL + at / CELL).wrapping_sub(top);
            if x < width && y < height { colour(x, y) } else { margin }
        };
        Ok(dithered(std::array::from_fn(pixel)).into())
    })
}
