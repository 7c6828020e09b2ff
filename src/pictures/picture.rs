//! A picture in shades of grey, and places in it.

use serde::Serialize;

#[derive(Clone)]
pub struct Picture {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) pixels: Vec<u8>,
}

/// In pixels, from the top left corner of the upright picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Area {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

impl Area {
    pub(super) fn with(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let right = (self.x + self.width).max(other.x + other.width);
        let bottom = (self.y + self.height).max(other.y + other.height);
        Self { x, y, width: right - x, height: bottom - y }
    }
}

impl Picture {
    /// Each pixel has `channels` bytes: grey or red, green and blue, and then perhaps alpha. What
    /// is transparent counts as white. `None` if the samples do not fill the picture.
    pub fn new(width: usize, height: usize, channels: usize, samples: &[u8]) -> Option<Self> {
        let length = width.checked_mul(height)?.checked_mul(channels)?;
        let grey = |pixel: &[u8]| {
            let level = match *pixel {
                [red, green, blue, ..] => {
                    // The strongest colour counts extra, so that black print shows on a red panel.
                    let [red, green, blue] = [red, green, blue].map(u32::from);
                    (46 * red + 90 * green + 17 * blue + 103 * red.max(green).max(blue)) >> 8
                }
                _ => pixel[0].into(),
            };
            let alpha = if channels.is_multiple_of(2) { pixel[channels - 1].into() } else { 255 };
            (255 - (255 - level) * alpha / 255) as u8
        };
        let samples = samples.get(..length).filter(|_| length > 0 && channels <= 4)?;
        Some(Self { width, height, pixels: samples.chunks_exact(channels).map(grey).collect() })
    }

    pub fn area(&self) -> Area {
        Area { x: 0, y: 0, width: self.width, height: self.height }
    }

    pub(super) fn drawn(width: usize, height: usize, pixel: impl Fn(usize, usize) -> u8) -> Self {
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        Self { width, height, pixels }
    }

    pub(super) fn pixel(&self, x: usize, y: usize) -> u8 {
        self.pixels[y * self.width + x]
    }

    /// `None` if none of the area is in the picture.
    pub(super) fn cropped(&self, area: Area) -> Option<Self> {
        let width = area.width.min(self.width.saturating_sub(area.x));
        let height = area.height.min(self.height.saturating_sub(area.y));
        (width * height > 0)
            .then(|| Self::drawn(width, height, |x, y| self.pixel(area.x + x, area.y + y)))
    }

    pub(super) fn halved(&self) -> Self {
        Self::drawn(self.width / 2, self.height / 2, |x, y| {
            let pixel = |right, down| u32::from(self.pixel(2 * x + right, 2 * y + down));
            ((pixel(0, 0) + pixel(1, 0) + pixel(0, 1) + pixel(1, 1)) / 4) as u8
        })
    }

    /// A small PNG, in which characters that are `pitch` pixels wide here can still be read.
    pub fn copy_to_keep(&self, pitch: f32) -> Vec<u8> {
        const LEAST_PITCH: f32 = 12.0;
        match pitch >= 2.0 * LEAST_PITCH && self.width.min(self.height) > 1 {
            true => self.halved().copy_to_keep(pitch / 2.0),
            false => crate::formats::png::of_greys(self.width, &self.pixels),
        }
    }

    /// Upright, given the orientation of EXIF and TIFF, from 1 to 8.
    pub fn turned(self, orientation: u16) -> Self {
        if !(2..=8).contains(&orientation) {
            return self;
        }
        let is_on_side = orientation > 4;
        let (width, height) =
            if is_on_side { (self.height, self.width) } else { (self.width, self.height) };
        Self::drawn(width, height, |x, y| {
            let (x, y) = if is_on_side { (y, x) } else { (x, y) };
            let x = if matches!(orientation, 2 | 3 | 7 | 8) { self.width - 1 - x } else { x };
            let y = if matches!(orientation, 3 | 4 | 6 | 7) { self.height - 1 - y } else { y };
            self.pixel(x, y)
        })
    }

    /// The shade that this share of the pixels is darker than.
    pub(super) fn shade_at(&self, share: f32) -> u8 {
        let mut counts = [0; 256];
        self.pixels.iter().step_by(7).for_each(|&pixel| counts[usize::from(pixel)] += 1);
        let mut left = (self.pixels.len().div_ceil(7) as f32 * share) as i64;
        let shade = (0..=u8::MAX).find(|&shade| {
            left -= counts[usize::from(shade)];
            left < 0
        });
        shade.unwrap_or(u8::MAX)
    }
}
