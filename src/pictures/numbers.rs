//! Averages that a few wild values do not upset, and sums of many numbers.

/// The value that this share of them is below, or 0 if there are none.
pub fn quantile(mut values: Vec<f32>, share: f32) -> f32 {
    values.sort_by(f32::total_cmp);
    let index = ((values.len() as f32 * share) as usize).min(values.len().saturating_sub(1));
    values.get(index).copied().unwrap_or_default()
}

pub fn median(values: impl Iterator<Item = f32>) -> f32 {
    quantile(values.collect(), 0.5)
}

/// The mean of the middle half.
pub fn middle_mean(mut values: Vec<f32>) -> f32 {
    values.sort_by(f32::total_cmp);
    let middle = &values[values.len() / 4..values.len() - values.len() / 4];
    middle.iter().sum::<f32>() / middle.len().max(1) as f32
}

/// Eight sums side by side let the compiler use vector instructions.
pub fn dot(one: &[f32], other: &[f32]) -> f32 {
    let mut sums = [0.0; 8];
    let (one, other) = (one.as_chunks::<8>().0, other.as_chunks::<8>().0);
    for chunk in 0..one.len().min(other.len()) {
        for lane in 0..8 {
            sums[lane] += one[chunk][lane] * other[chunk][lane];
        }
    }
    (sums[0] + sums[4]) + (sums[1] + sums[5]) + (sums[2] + sums[6]) + (sums[3] + sums[7])
}

/// With no link-time optimisation, `zip` and `from_fn` may not be inlined, so busy loops go by index.
#[inline(always)]
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], scale: f32, values: &[f32; N]) {
    for at in 0..N {
        sums[at] += scale * values[at];
    }
}

/// Of `middle` and the `count` steps on each side, the value with the highest score. A tie goes
/// to the nearest.
pub fn best_near(middle: f32, step: f32, count: i32, score: &dyn Fn(f32) -> f32) -> f32 {
    let values =
        (1..=count).flat_map(|steps| [-steps, steps]).map(|steps| middle + steps as f32 * step);
    let better = |best: (f32, f32), value| match score(value) {
        score if score > best.1 => (value, score),
        _ => best,
    };
    values.fold((middle, score(middle)), better).0
}
