//! Groups the rows that start lines into columns.

use super::Anchor;
use crate::pictures::grid::Grid;
use crate::pictures::numbers::median;

/// The anchors of one column, from the top down, and what they have in common.
pub struct Outline {
    pub anchors: Vec<Anchor>,
    pub pitch: f32,
    pub capital: f32,
    rhythm: f32,
}

impl Outline {
    fn new(anchors: Vec<Anchor>) -> Self {
        let pitch = median(anchors.iter().map(|anchor| anchor.grid.pitch));
        let capital = median(anchors.iter().map(|anchor| anchor.grid.capital));
        let rhythm = median(anchors.iter().map(|anchor| anchor.grid.rhythm));
        Self { anchors, pitch, capital, rhythm }
    }

    pub fn grid(&self, left: f32, baseline: f32) -> Grid {
        Grid { left, pitch: self.pitch, baseline, capital: self.capital, rhythm: self.rhythm }
    }

    pub fn top(&self) -> f32 {
        self.anchors[0].grid.baseline - self.capital
    }

    pub fn bottom(&self) -> f32 {
        self.anchors[self.anchors.len() - 1].grid.baseline
    }

    pub fn nearest(&self, y: f32) -> &Anchor {
        let distance = |anchor: &&Anchor| (anchor.grid.baseline - y).abs() as u32;
        self.anchors.iter().min_by_key(distance).unwrap_or(&self.anchors[0])
    }

    /// Where rows start near this height. The Spectrum lists numbers flush right in four cells,
    /// and other machines flush left.
    pub fn margin(&self, y: f32) -> f32 {
        let next = self.anchors.partition_point(|anchor| anchor.grid.baseline < y);
        let near = self.anchors[next.saturating_sub(2)..].iter().take(5);
        median(near.map(|anchor| {
            anchor.grid.left - 4usize.saturating_sub(anchor.digits) as f32 * self.pitch
        }))
    }
}

/// Those with the most anchors come first.
pub fn outlines(anchors: &[Anchor]) -> Vec<Outline> {
    let mut anchors = anchors.to_vec();
    anchors.sort_by(|one, other| one.grid.baseline.total_cmp(&other.grid.baseline));
    let mut groups: Vec<Vec<Anchor>> = Vec::new();
    for anchor in anchors {
        let Grid { left, pitch, baseline, capital, .. } = anchor.grid;
        let is_above = |other: &Anchor| {
            (other.grid.left - left).abs() < 4.5 * pitch
                && (other.grid.pitch / pitch - 1.0).abs() < 0.05
                && baseline - other.grid.baseline < 40.0 * capital
        };
        match groups.iter_mut().find(|group| group.iter().rev().take(3).any(is_above)) {
            Some(group)
                if group
                    .last()
                    .is_some_and(|last| baseline - last.grid.baseline < capital / 2.0) => {}
            Some(group) => group.push(anchor),
            None => groups.push(vec![anchor]),
        }
    }
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    let mut outlines: Vec<Outline> = Vec::new();
    for outline in groups.into_iter().map(Outline::new) {
        // A stray anchor is a number in the middle of a row, or a row whose pitch was misjudged.
        let Grid { left, baseline, .. } = outline.anchors[0].grid;
        let is_within = |other: &Outline| {
            (other.top()..other.bottom() + 1.0).contains(&baseline)
                && outline.bottom() < other.bottom() + 3.0 * other.capital
                && (-5.0..12.0).contains(&((left - other.margin(baseline)) / other.pitch))
        };
        if !outlines.iter().any(is_within) {
            outlines.push(outline);
        }
    }
    outlines
}
