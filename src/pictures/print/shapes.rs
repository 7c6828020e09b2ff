//! The shapes in a listing's cells. One printer made them all, so each is a second opinion on the others.

use super::network::{self, CLASSES, COLUMNS, JUNK, View};
use crate::pictures::numbers::{add_scaled, dot, median};
use crate::pictures::rows::{Cell, Guess, TWINS};

/// The part of a view that is the cell's own.
const OWN_COLUMNS: usize = 12;
const OWN_ROWS: usize = 18;
const PIXELS: usize = OWN_COLUMNS * OWN_ROWS;
/// How much the network counts, and how much the likeness to other cells.
const NETWORK_WEIGHT: f32 = 0.8;
const LIKENESS_WEIGHT: f32 = 5.0;
/// No likeness makes up for such a cost from the network.
const HOPELESS: f32 = 20.0;
/// More than this would leave it out of the guesses.
const MOST_FOR_TWIN: f32 = 8.0;
/// As multiples of the usual distance from a character's mean shape.
const UNSEEN_DISTANCE: f32 = 2.2;
/// The cost, from the network, of taking a plain character for none.
const SURELY_PRINT: f32 = 7.0;
const STRANGE_DISTANCE: f32 = 3.0;
const UNCLEAR_DISTANCE: f32 = 4.5;

/// Listings have far fewer of these than the network's training had.
const RARE: &str = "~{}|\\_";
const RARITY: f32 = 3.0;

pub type Pixels = [f32; PIXELS];

pub struct Shape {
    pub pixels: Pixels,
    costs: [f32; CLASSES],
    /// Cells are compared only with others of their size, in the same picture.
    pub font: usize,
}

/// The mean of a character's shapes, and the changes that a small shift or more ink would make.
struct Template {
    mean: Pixels,
    count: f32,
    /// Each with its squared length.
    changes: [(Pixels, f32); 3],
}

impl Shape {
    pub fn new(view: &View, font: usize) -> Self {
        let pixels = std::array::from_fn(|index| {
            let at = (index / OWN_COLUMNS + 1) * COLUMNS + index % OWN_COLUMNS + 2;
            0.4 * view[at]
                + 0.15 * (view[at - 1] + view[at + 1] + view[at - COLUMNS] + view[at + COLUMNS])
        });
        Self { pixels, costs: network::costs(view), font }
    }

    /// Whether the network takes it for some one character.
    pub fn is_clear(&self) -> bool {
        self.clear_class().is_some()
    }

    fn clear_class(&self) -> Option<usize> {
        self.costs[..JUNK].iter().position(|&cost| cost < 0.4).filter(|_| self.costs[JUNK] > 3.0)
    }

    pub fn is_junk(&self) -> bool {
        self.costs[JUNK] < 0.7
    }

    pub fn guesses(&self) -> Vec<Guess> {
        let guess = |class| {
            let symbol = network::symbol_of(class);
            Guess::new(symbol, self.costs[class] + if RARE.contains(symbol) { RARITY } else { 0.0 })
        };
        (0..JUNK).map(guess).collect()
    }
}

impl Template {
    fn of(shapes: &[&Pixels]) -> Self {
        let count = shapes.len() as f32;
        let mut mean = [0.0; PIXELS];
        shapes.iter().for_each(|shape| add_scaled(&mut mean, 1.0 / count, shape));
        let slope = |step: usize| -> Pixels {
            let level = |at: usize| mean.get(at).copied().unwrap_or_default();
            std::array::from_fn(|at| (level(at + step) - level(at.wrapping_sub(step))) / 2.0)
        };
        let changes = [slope(1), slope(OWN_COLUMNS), mean.map(|level| 0.3 * level)];
        Self { mean, count, changes: changes.map(|change| (change, dot(&change, &change))) }
    }

    fn distance(&self, shape: &Pixels) -> f32 {
        let mut rest = *shape;
        add_scaled(&mut rest, -1.0, &self.mean);
        for (change, length) in &self.changes {
            let amount = (dot(&rest, change) / (length + 0.02)).clamp(-1.3, 1.3);
            add_scaled(&mut rest, -amount, change);
        }
        dot(&rest, &rest) + 0.02
    }
}

/// The templates of one font.
struct Font {
    templates: Vec<Template>,
    /// The distance of most shapes from their own character's template.
    usual: f32,
}

fn class_of(cell: &Cell) -> Option<usize> {
    (0..JUNK).find(|&class| network::symbol_of(class) == cell.symbol())
}

impl Font {
    /// From shapes, and the classes of those that are to be examples.
    fn of(shapes: &[(&Shape, Option<usize>)]) -> Self {
        let template = |class| {
            let own = shapes.iter().filter(|(_, own)| *own == Some(class));
            Template::of(&own.map(|(shape, _)| &shape.pixels).collect::<Vec<_>>())
        };
        let font = Self { templates: (0..JUNK).map(template).collect(), usual: 1.0 };
        let inked = shapes.iter().filter(|(_, own)| own.is_some_and(|class| class > 0));
        let usual = median(inked.filter_map(|&(shape, own)| font.distance(shape, own?, own)));
        Self { usual: usual.max(0.1), ..font }
    }

    /// As a multiple of the usual. A shape is no witness for itself, so its own share of the mean is taken out.
    fn distance(&self, shape: &Shape, class: usize, own: Option<usize>) -> Option<f32> {
        let template = &self.templates[class];
        let others = template.count - f32::from(own == Some(class));
        let scale = (template.count / others).powi(2) / (1.0 + 1.0 / others) / self.usual;
        (others > 0.0).then(|| template.distance(&shape.pixels) * scale)
    }
}

/// Guesses again at each cell of one font, given what they have all been taken for.
pub fn compare(cells: &mut [(&mut Cell, &Shape)]) {
    let shapes: Vec<_> = cells
        .iter()
        .map(|(cell, shape)| (*shape, class_of(cell).filter(|_| !shape.is_junk())))
        .collect();
    let font = Font::of(&shapes);
    for ((cell, _), (shape, own)) in cells.iter_mut().zip(shapes) {
        let (mut guesses, mut ratios) = (shape.guesses(), [UNSEEN_DISTANCE; JUNK]);
        for (class, guess) in guesses.iter_mut().enumerate() {
            if guess.cost < HOPELESS {
                ratios[class] = font.distance(shape, class, own).unwrap_or(UNSEEN_DISTANCE);
            }
            guess.cost = NETWORK_WEIGHT * guess.cost + LIKENESS_WEIGHT * (ratios[class] + 0.3).ln();
        }
        for twins in TWINS {
            let own = || guesses.iter().filter(|guess| twins.contains(guess.symbol));
            let most = own().map(|guess| guess.cost).fold(f32::MAX, f32::min) + MOST_FOR_TWIN;
            for guess in guesses.iter_mut().filter(|guess| twins.contains(guess.symbol)) {
                guess.cost = guess.cost.min(most);
            }
        }
        cell.set_guesses(guesses);
        cell.is_unclear =
            shape.is_junk() || class_of(cell).is_some_and(|class| ratios[class] > UNCLEAR_DISTANCE);
    }
}

/// For each shape of one font, from -1 if the listing's printer surely made it, to 1 if it surely did not.
pub fn strangeness(shapes: &[&Shape]) -> Vec<f32> {
    let shapes: Vec<_> = shapes.iter().map(|&shape| (shape, shape.clear_class())).collect();
    let font = Font::of(&shapes);
    let strangeness = |&(shape, own): &(&Shape, Option<usize>)| {
        let classes = (1..JUNK).filter(|&class| shape.costs[class] < HOPELESS);
        let distances = classes.filter_map(|class| font.distance(shape, class, own));
        let nearest = distances.fold(f32::MAX, f32::min);
        // A rare character has no other to be like.
        let is_rare = own.is_some_and(|class| font.templates[class].count < 3.0);
        let unlike = ((nearest / STRANGE_DISTANCE).log2() * 2.0).clamp(-1.0, 1.0);
        let junk = ((SURELY_PRINT / 2.0 - shape.costs[JUNK]) / (SURELY_PRINT / 2.0)).max(-1.0);
        (0.8 * unlike + 1.6 * junk + 1.2).clamp(-1.0, if is_rare { 0.0 } else { 1.0 })
    };
    shapes.iter().map(strangeness).collect()
}

/// A cell in the ROM's font, so that it can be compared as print is.
pub fn pixels_of_dots(dots: &[f32; 64]) -> Pixels {
    let mut pixels = [0.0; PIXELS];
    for (row, dots) in pixels.chunks_mut(OWN_COLUMNS).skip(1).zip(dots.chunks(8)) {
        row[1..9].copy_from_slice(dots);
    }
    pixels
}

/// Each set was read as one character. Parts them into groups whose shapes are alike, and gives each
/// group as what its shapes came with.
pub fn groups<T: Copy>(sets: &[Vec<(T, Pixels)>]) -> Vec<Vec<T>> {
    /// Keeps the time in proportion, in a picture of nothing but blots.
    const MOST_IN_A_SET: usize = 40;
    let template = |shapes: &[&(T, Pixels)]| {
        Template::of(&shapes.iter().map(|(_, pixels)| pixels).collect::<Vec<_>>())
    };
    let distances = sets.iter().filter(|set| set.len() > 2).flat_map(|set| {
        let mean = template(&set.iter().collect::<Vec<_>>());
        set.iter().map(move |(_, pixels)| mean.distance(pixels))
    });
    let limit = UNSEEN_DISTANCE * median(distances).max(0.1);
    let mut groups = Vec::new();
    for set in sets {
        let mut rest: Vec<&(T, Pixels)> = set.iter().collect();
        for _ in 0..MOST_IN_A_SET {
            let Some(first) = rest.pop() else { break };
            let mut group = vec![first];
            // One shape has flaws of its own, which the mean of its neighbours has not.
            for reach in [1.5 * limit, limit] {
                let mean = template(&group);
                group.truncate(1);
                group.extend(rest.iter().filter(|(_, pixels)| mean.distance(pixels) < reach));
            }
            let mut taken = group[1..].iter().peekable();
            rest.retain(|each| taken.next_if(|next| std::ptr::eq(**next, *each)).is_none());
            groups.push(group.iter().map(|(owner, _)| *owner).collect());
        }
    }
    groups
}
