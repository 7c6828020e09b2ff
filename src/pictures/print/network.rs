//! Names a character in a font that has not been seen before. training/train.py makes the weights.

use crate::pictures::numbers::add_scaled;
use std::sync::LazyLock;

/// The view of a cell has 12 pixels to the pitch, and capitals from row 4 to row 15.
pub const COLUMNS: usize = 16;
pub const ROWS: usize = 20;
pub const PITCH: f32 = 12.0;
pub const CAPITAL: f32 = 11.0;
pub const BASELINE: f32 = 15.0;
/// The characters from the space on, and then whatever is no character.
pub const CLASSES: usize = 96;
pub const JUNK: usize = CLASSES - 1;
/// The inputs and outputs of two convolutions and two full layers.
const SHAPES: [(usize, usize); 4] = [(25, 24), (9 * 24, 48), (20 * 48, 160), (160, CLASSES)];

pub type View = [f32; COLUMNS * ROWS];

/// Each has a row for each input, and then the bias.
static MATRICES: LazyLock<[Vec<f32>; 4]> = LazyLock::new(|| {
    let mut rest = &include_bytes!("weights.bin")[..];
    SHAPES.map(|(inputs, outputs)| {
        let (scale, weights);
        (scale, rest) = rest.split_first_chunk().expect("the file has each matrix");
        (weights, rest) = rest.split_at((inputs + 1) * outputs);
        weights.iter().map(|&weight| f32::from(weight as i8) * f32::from_le_bytes(*scale)).collect()
    })
});

/// Inputs that are not above 0 are passed over, which is the rectifier of the layer before.
fn layer<const OUTPUTS: usize>(
    matrix: &[f32],
    inputs: &[f32],
    lit: &mut [usize],
) -> [f32; OUTPUTS] {
    let rows = matrix.as_chunks::<OUTPUTS>().0;
    // Listing them first keeps a branch that cannot be predicted out of the main loop.
    let mut count = 0;
    for (index, &input) in inputs.iter().enumerate() {
        lit[count] = index;
        count += usize::from(input > 0.0);
    }
    let mut sums = rows[inputs.len()];
    for &index in &lit[..count] {
        add_scaled(&mut sums, inputs[index], &rows[index]);
    }
    sums
}

/// Applies a layer to every second square of `size`, in an image that is `columns` wide.
fn convolved<const DEPTH: usize, const OUTPUTS: usize>(
    matrix: &[f32],
    image: &[[f32; DEPTH]],
    columns: usize,
    size: usize,
    lit: &mut [usize],
) -> Vec<[f32; OUTPUTS]> {
    let (rows, mut patch) = (image.len() / columns, vec![[0.0; DEPTH]; size * size]);
    let mut outputs = Vec::with_capacity(image.len() / 4);
    for y in (0..rows).step_by(2) {
        for x in (0..columns).step_by(2) {
            for (down, row) in patch.chunks_mut(size).enumerate() {
                for (across, pixel) in row.iter_mut().enumerate() {
                    let (x, y) =
                        ((x + across).wrapping_sub(size / 2), (y + down).wrapping_sub(size / 2));
                    *pixel =
                        if x < columns && y < rows { image[y * columns + x] } else { [0.0; DEPTH] };
                }
            }
            outputs.push(layer(matrix, patch.as_flattened(), lit));
        }
    }
    outputs
}

/// For each class, the negative logarithm of its chance.
pub fn costs(view: &View) -> [f32; CLASSES] {
    let lit = &mut [0; SHAPES[2].0];
    let first = convolved::<1, { SHAPES[0].1 }>(&MATRICES[0], view.as_chunks().0, COLUMNS, 5, lit);
    let second = convolved::<_, { SHAPES[1].1 }>(&MATRICES[1], &first, COLUMNS / 2, 3, lit);
    let third = layer::<{ SHAPES[2].1 }>(&MATRICES[2], second.as_flattened(), lit);
    let scores = layer::<CLASSES>(&MATRICES[3], &third, lit);
    let most = scores.into_iter().fold(f32::MIN, f32::max);
    let total = scores.iter().map(|score| (score - most).exp()).sum::<f32>().ln();
    scores.map(|score| most + total - score)
}

pub fn symbol_of(class: usize) -> char {
    crate::basic::charset::to_unicode(b' ' + class as u8).unwrap_or(' ')
}
