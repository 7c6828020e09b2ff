//! Patches of ink, and the chains of them that may be text.

use super::numbers::middle_mean;
use super::picture::Picture;
use std::collections::HashMap;

/// More than this is a screen of halftone dots, which a smaller copy of the picture will not have.
const MOST_BLOBS: usize = 200_000;
/// In pixels.
const LETTER_HEIGHTS: std::ops::Range<f32> = 4.0..100.0;

#[derive(Clone, Copy)]
pub struct Blob {
    pub left: f32,
    pub right: f32,
    pub top: f32,
    pub bottom: f32,
}

impl Blob {
    pub fn width(&self) -> f32 {
        self.right - self.left
    }

    pub fn height(&self) -> f32 {
        self.bottom - self.top
    }

    pub fn middle(&self) -> f32 {
        (self.top + self.bottom) / 2.0
    }

    pub fn with(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            right: self.right.max(other.right),
            top: self.top.min(other.top),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn turn(&mut self, (sin, cos): (f32, f32)) {
        let (x, y) = ((self.left + self.right) / 2.0, self.middle());
        let (across, down) = (x * cos + y * sin - x, y * cos - x * sin - y);
        (self.left, self.right) = (self.left + across, self.right + across);
        (self.top, self.bottom) = (self.top + down, self.bottom + down);
    }
}

/// From left to right.
pub fn find(picture: &Picture, is_ink: impl Fn(usize, usize) -> bool) -> Vec<Blob> {
    // Each has the index of the blob that it has become part of, or else its own.
    let mut blobs: Vec<(usize, Blob)> = Vec::new();
    let mut above: Vec<(usize, usize, usize)> = Vec::new();
    for y in 0..picture.height {
        let (mut runs, mut x, mut first) = (Vec::new(), 0, 0);
        while let Some(start) = (x..picture.width).find(|&x| is_ink(x, y)) {
            x = (start..picture.width).find(|&x| !is_ink(x, y)).unwrap_or(picture.width);
            let (top, bottom) = (y as f32, y as f32 + 1.0);
            let run = Blob { left: start as f32, right: x as f32, top, bottom };
            first += above[first..].iter().take_while(|(_, end, _)| *end < start).count();
            let mut own = None;
            for &(_, _, mut index) in above[first..].iter().take_while(|(start, ..)| *start <= x) {
                while blobs[index].0 != index {
                    blobs[index].0 = blobs[blobs[index].0].0;
                    index = blobs[index].0;
                }
                let own = *own.get_or_insert(index);
                blobs[own].1 = blobs[own].1.with(blobs[index].1).with(run);
                blobs[index].0 = own;
            }
            let own = own.unwrap_or_else(|| {
                blobs.push((blobs.len(), run));
                blobs.len() - 1
            });
            runs.push((start, x, own));
        }
        if blobs.len() > 2 * MOST_BLOBS {
            return Vec::new();
        }
        above = runs;
    }
    let whole = blobs.into_iter().enumerate().filter(|(index, (owner, _))| index == owner);
    let mut blobs: Vec<Blob> = whole.map(|(_, (_, blob))| blob).collect();
    blobs.sort_by(|one, other| one.left.total_cmp(&other.left));
    blobs
}

/// Blobs of about one height that follow each other closely.
pub fn chains(blobs: &[Blob]) -> Vec<Vec<Blob>> {
    let mut chains: Vec<Vec<Blob>> = Vec::new();
    let mut latest: HashMap<i32, usize> = HashMap::new();
    let is_letter = |blob: &&Blob| {
        LETTER_HEIGHTS.contains(&blob.height()) && blob.width() < 8.0 * blob.height()
    };
    for &blob in blobs.iter().filter(is_letter) {
        let tallest = |chain: &[Blob]| {
            let last = chain[chain.len().saturating_sub(4)..].iter().copied();
            last.max_by(|one, other| one.height().total_cmp(&other.height())).unwrap_or(blob)
        };
        let near =
            latest.get(&(blob.middle() as i32)).map(|&index| (index, tallest(&chains[index])));
        let near = near.filter(|&(index, tall)| {
            let gap = blob.left - chains[index].last().map_or(0.0, |last| last.right);
            gap < 3.0 * tall.height() && blob.height() < 2.0 * tall.height()
        });
        let index = match near {
            // Punctuation says nothing of a row's height.
            Some((_, tall)) if blob.height() < 0.55 * tall.height() => continue,
            Some((index, _)) => index,
            None => {
                chains.push(Vec::new());
                chains.len() - 1
            }
        };
        chains[index].push(blob);
        latest.extend((blob.top as i32..blob.bottom as i32).map(|y| (y, index)));
    }
    chains
}

/// How far the rows of text fall for each pixel along them.
pub fn slope(blobs: &[Blob]) -> f32 {
    let mut slopes = Vec::new();
    for chain in chains(blobs).iter().filter(|chain| chain.len() >= 8) {
        let pairs = chain.iter().zip(&chain[chain.len() / 2..]);
        let alike = pairs.filter(|(one, other)| {
            (one.height() - other.height()).abs() < 0.2 * one.height() && other.left > one.right
        });
        slopes.extend(
            alike.map(|(one, other)| (other.bottom - one.bottom) / (other.left - one.left)),
        );
    }
    middle_mean(slopes)
}
