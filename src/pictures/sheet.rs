//! A picture as ink on even paper, with its rows level.

use super::blobs::{self, Blob};
use super::picture::{Area, Picture};

/// The side of the squares in which the paper's shade is measured.
const TILE: usize = 8;
/// Anything darker than this share of the brightest paper is ink, however wide it is.
const DARKEST_PAPER: f32 = 0.55;
/// Of 255. Print that shows through from the other side is fainter.
const FAINTEST_INK: u8 = 48;

/// All places on it are along and across the rows of print, in its own pixels.
pub struct Sheet {
    ink: Picture,
    /// The sine and cosine of the rows' tilt.
    tilt: (f32, f32),
    /// Whether its ink has hard edges, as a screenshot's has.
    pub is_crisp: bool,
    /// From left to right.
    pub blobs: Vec<Blob>,
    /// How many of the user's pixels go to one of its own, and where its corner is among them.
    pub scale: usize,
    corner: Area,
}

impl Sheet {
    pub fn new(picture: &Picture, scale: usize, corner: Area) -> Self {
        let reach = (picture.width.min(picture.height) / 500).max(2);
        // The second step takes back what the first spread over the edge of a tinted panel.
        let paper = spread(&spread(&brightest(picture), reach, u8::max), reach, u8::min);
        let least = (f32::from(picture.shade_at(0.98)) * DARKEST_PAPER).max(1.0);
        let factors: Vec<f32> = (0..=255u8).map(|shade| 255.0 / least.max(shade.into())).collect();
        let ink = Picture::drawn(picture.width, picture.height, |x, y| {
            let factor = factors[usize::from(paper.pixel(x / TILE, y / TILE))];
            (255.0 - f32::from(picture.pixel(x, y)) * factor) as u8
        });
        let darkest = spread(&brightest(&ink), 1, u8::max);
        let mut blobs = blobs::find(&ink, |x, y| {
            let level = ink.pixel(x, y);
            level > FAINTEST_INK
                && 9 * u32::from(level) > 4 * u32::from(darkest.pixel(x / TILE, y / TILE))
        });
        let tilt = blobs::slope(&blobs).atan().sin_cos();
        blobs.iter_mut().for_each(|blob| blob.turn(tilt));
        blobs.sort_by(|one, other| one.left.total_cmp(&other.left));
        let count_above =
            |least: u8| ink.pixels.iter().step_by(3).filter(|&&level| level > least).count();
        let black = ink.shade_at(0.998);
        let is_crisp = 8 * count_above(black / 5) < 9 * count_above(black - black / 5);
        Self { ink, tilt, is_crisp, blobs, scale, corner }
    }

    fn in_picture(&self, x: f32, y: f32) -> (f32, f32) {
        let (sin, cos) = self.tilt;
        (x * cos - y * sin, x * sin + y * cos)
    }

    /// From 0 for paper to 1 for black. There is only paper outside the picture.
    pub fn ink(&self, x: f32, y: f32) -> f32 {
        let (x, y) = self.in_picture(x, y);
        // These are the column and row of the nearest pixel to the right and below.
        let (x, y) = (x + 0.5, y + 0.5);
        if x < 0.0 || y < 0.0 {
            return 0.0;
        }
        let (column, row) = (x as u32 as usize, y as u32 as usize);
        let (right, down) = (x - column as f32, y - row as f32);
        let Picture { width, height, pixels } = &self.ink;
        let corners = if (1..*width).contains(&column) && (1..*height).contains(&row) {
            let at = row * width + column;
            [pixels[at - width - 1], pixels[at - width], pixels[at - 1], pixels[at]]
        } else {
            [(1, 1), (0, 1), (1, 0), (0, 0)].map(|(left, up)| {
                let (column, row) = (column.wrapping_sub(left), row.wrapping_sub(up));
                if column < *width && row < *height { self.ink.pixel(column, row) } else { 0 }
            })
        };
        let along = |left: u8, next: u8| f32::from(left) * (1.0 - right) + f32::from(next) * right;
        (along(corners[0], corners[1]) * (1.0 - down) + along(corners[2], corners[3]) * down)
            / 255.0
    }

    /// The mean of four places in a small rectangle around a point.
    pub fn ink_around(&self, x: f32, y: f32, width: f32, height: f32) -> f32 {
        let reach = |size: f32| ((size - 1.0) / 3.0).max(0.0);
        let (across, down) = (reach(width), reach(height));
        if across + down < 0.25 {
            return self.ink(x, y);
        }
        let pair = |y| self.ink(x - across, y) + self.ink(x + across, y);
        (pair(y - down) + pair(y + down)) / 4.0
    }

    /// In the picture that the user gave.
    pub fn area(&self, left: f32, top: f32, width: f32, height: f32) -> Area {
        let (x, y) = self.in_picture(left + width / 2.0, top + height / 2.0);
        let scaled = |length: f32| (length * self.scale as f32).round() as usize;
        Area {
            x: self.corner.x + scaled(x - width / 2.0),
            y: self.corner.y + scaled(y - height / 2.0),
            width: scaled(width),
            height: scaled(height),
        }
    }
}

/// The highest level in each tile.
fn brightest(picture: &Picture) -> Picture {
    let (width, height) = (picture.width.div_ceil(TILE), picture.height.div_ceil(TILE));
    let mut pixels = vec![0; width * height];
    for (y, row) in picture.pixels.chunks(picture.width).enumerate() {
        for (tile, part) in pixels[y / TILE * width..].iter_mut().zip(row.chunks(TILE)) {
            *tile = part.iter().fold(*tile, |most, &level| most.max(level));
        }
    }
    Picture { width, height, pixels }
}

/// Gives each pixel the least or the most that is within `reach` of it.
fn spread(picture: &Picture, reach: usize, pick: fn(u8, u8) -> u8) -> Picture {
    let along_and_turned = |picture: &Picture| {
        Picture::drawn(picture.height, picture.width, |y, x| {
            let near = x.saturating_sub(reach)..picture.width.min(x + reach + 1);
            near.fold(picture.pixel(x, y), |level, x| pick(level, picture.pixel(x, y)))
        })
    };
    along_and_turned(&along_and_turned(picture))
}
