//! Gives each cell of 8 by 8 pixels the ink and paper that suit it best, and mixes them in a pattern.

use crate::spectrum::picture::PALETTE;

/// Red, green and blue, from 0 to 1.
pub(super) type Colour = [f32; 3];
pub(super) const CELL: usize = 8;

/// Dots mix by their light, so a grey needs fewer white ones than its level says.
const GAMMA: f32 = 1.4;
/// The Spectrum has only pure colours, and a pale one would come out grey.
const SATURATION: f32 = 1.3;
/// The eye minds a wrong lightness more than a wrong hue.
const HUE_WEIGHT: f32 = 0.65;
/// How much the grain of a mixture counts against it.
const GRAIN_WEIGHT: f32 = 0.06;
/// What is this near to ink or paper is solid, which keeps a drawing's flat colours clean.
const SOLID: f32 = 0.08;
const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

fn lightness([red, green, blue]: Colour) -> f32 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

/// Lightness and two differences of colour, in which distance is about what the eye sees.
fn seen(colour: Colour) -> [f32; 3] {
    let colour = colour.map(|level| level.powf(GAMMA));
    let lightness = lightness(colour);
    [lightness, HUE_WEIGHT * (colour[0] - lightness), HUE_WEIGHT * (colour[2] - lightness)]
}

/// A colour keeps its strongest part, so that one of the Spectrum's own stays as it is.
fn vivid(colour: Colour) -> Colour {
    let strongest = colour.into_iter().fold(0.0, f32::max);
    colour.map(|level| (strongest - (strongest - level) * SATURATION).max(0.0))
}

/// The share of ink that comes nearest to a pixel, and how far off that looks.
fn mixture(pixel: [f32; 3], paper: [f32; 3], ink: [f32; 3]) -> (f32, f32) {
    let [way, offset] = [ink, pixel].map(|end| [0, 1, 2].map(|axis| end[axis] - paper[axis]));
    let dot =
        |one: [f32; 3], other: [f32; 3]| one[0] * other[0] + one[1] * other[1] + one[2] * other[2];
    let (length, along) = (dot(way, way), dot(way, offset));
    let share = (along / length).clamp(0.0, 1.0);
    let miss = dot(offset, offset) - 2.0 * share * along + share * share * length;
    (share, miss + GRAIN_WEIGHT * share * (1.0 - share) * length)
}

/// For each of a cell's pixels, row by row, an index into the palette.
pub(super) fn dithered(cell: [Colour; CELL * CELL]) -> [u8; CELL * CELL] {
    let palette = PALETTE.map(|colour| seen(colour.map(|level| f32::from(level) / 255.0)));
    let pixels = cell.map(|colour| seen(vivid(colour)));
    // Both are normal or both are bright, but black goes with either.
    let pairs = (0..16).flat_map(|ink: usize| {
        (ink & 8..ink).map(move |paper| (if paper == 8 { 0 } else { paper }, ink))
    });
    let mixtures = |(paper, ink): (usize, usize)| {
        pixels.iter().map(move |&pixel| mixture(pixel, palette[paper], palette[ink]))
    };
    let costs = pairs.map(|pair| (mixtures(pair).map(|(_, cost)| cost).sum::<f32>(), pair));
    let (_, (paper, ink)) =
        costs.min_by(|one, other| one.0.total_cmp(&other.0)).unwrap_or_default();
    std::array::from_fn(|at| {
        let threshold = (f32::from(BAYER[at / CELL % 4][at % 4]) + 0.5) / 16.0;
        let (share, _) = mixture(pixels[at], palette[paper], palette[ink]);
        (if share > SOLID + threshold * (1.0 - 2.0 * SOLID) { ink } else { paper }) as u8
    })
}
