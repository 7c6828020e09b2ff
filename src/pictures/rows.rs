//! What the two readers give: rows of cells, each with the characters that it may be.

use super::picture::Area;
use crate::basic::keyword::Keyword;

/// Stands for a shape that is no known character. The Spectrum lacks it, so its line is an error.
pub const UNKNOWN: char = '□';
/// A reading of the break between two rows in which no space was lost.
pub const NOTHING: char = '\0';
/// Some printers have one shape for these, so the shape alone is never proof.
pub const TWINS: [&str; 2] = ["0O", "1l"];

#[derive(Clone, Copy, Debug)]
pub struct Guess {
    /// A UDG is a circled letter.
    pub symbol: char,
    pub is_inverse: bool,
    /// How much less likely it is than the best, as a natural logarithm.
    pub cost: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Cell {
    /// The likeliest first, and never empty.
    pub guesses: Vec<Guess>,
    /// Whether even the likeliest fits badly.
    pub is_unclear: bool,
    pub place: Place,
    /// The index of its shape, among those that the reader of print keeps.
    pub shape: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place {
    /// Which picture, counting from 0.
    pub picture: usize,
    pub area: Area,
}

impl Guess {
    pub fn new(symbol: char, cost: f32) -> Self {
        Self { symbol, is_inverse: false, cost }
    }
}

impl Cell {
    pub fn sure(symbol: char, place: Place) -> Self {
        Self { guesses: vec![Guess::new(symbol, 0.0)], place, ..Self::default() }
    }

    pub fn symbol(&self) -> char {
        self.guesses[0].symbol
    }

    pub fn is_blank(&self) -> bool {
        self.symbol() == ' ' && !self.guesses[0].is_inverse
    }

    /// The cost of its likeliest reading of some kind.
    pub fn cost_of(&self, is_wanted: fn(char) -> bool) -> f32 {
        self.guesses
            .iter()
            .find(|guess| is_wanted(guess.symbol))
            .map_or(f32::INFINITY, |guess| guess.cost)
    }

    /// Keeps the guesses that have a chance, in order.
    pub fn set_guesses(&mut self, mut guesses: Vec<Guess>) {
        const MOST: usize = 6;
        const HOPELESS: f32 = 12.0;
        let least = guesses.iter().map(|guess| guess.cost).fold(f32::INFINITY, f32::min);
        guesses.iter_mut().for_each(|guess| guess.cost -= least);
        guesses.retain(|guess| guess.cost < HOPELESS);
        guesses.sort_by(|one, other| one.cost.total_cmp(&other.cost));
        guesses.truncate(MOST);
        guesses.extend(guesses.is_empty().then_some(Guess::new(UNKNOWN, 0.0)));
        self.guesses = guesses;
    }
}

pub fn text_of(cells: &[Cell]) -> String {
    cells.iter().map(Cell::symbol).collect()
}

pub fn place_of(cells: &[Cell]) -> Place {
    let first = cells.first().map(|cell| cell.place).unwrap_or_default();
    let own = cells.iter().filter(|cell| cell.place.picture == first.picture);
    Place { area: own.fold(first.area, |area, cell| area.with(cell.place.area)), ..first }
}

#[derive(Clone)]
pub struct Row {
    /// With no blanks at either end.
    pub cells: Vec<Cell>,
    /// The column of its first cell.
    pub start: i32,
    /// Whether it is right below the row before.
    pub follows: bool,
    /// Whether something was cut off its end that may have been its own.
    pub has_loose_end: bool,
}

impl Row {
    pub fn new(mut cells: Vec<Cell>, start: i32, follows: bool) -> Self {
        let blanks = cells.iter().take_while(|cell| cell.is_blank()).count();
        cells.truncate(
            cells.iter().rposition(|cell| !cell.is_blank()).map_or(blanks, |last| last + 1),
        );
        cells.drain(..blanks);
        let start = if cells.is_empty() { 0 } else { start + blanks as i32 };
        Self { cells, start, follows, has_loose_end: false }
    }

    pub fn end(&self) -> i32 {
        self.start + self.cells.len() as i32
    }
}

/// One column of a listing.
#[derive(Clone)]
pub struct Column {
    pub rows: Vec<Row>,
    /// The ROM's rows have 32 cells, and the first four are for a line's number.
    pub is_rom: bool,
}

/// Where the number is, if the text has one near its start with a statement after it.
pub fn line_number_in(text: &[char]) -> Option<std::ops::Range<usize>> {
    const MICROSOFT: [&str; 10] =
        ["END", "ON ", "LOC", "COL", "SCR", "WHI", "WEN", "GET", "HOM", "SOU"];
    let first = text.iter().take(7).position(char::is_ascii_digit)?;
    let end = first + text[first..].iter().take_while(|each| each.is_ascii_digit()).count();
    let rest: String = text[end..].iter().collect();
    let word = rest.strip_prefix('>').unwrap_or(&rest).trim_start().replacen("GO ", "GO", 1);
    let is_keyword = |keyword: &str| word.starts_with(keyword.get(..3).unwrap_or(keyword));
    let mut statements = Keyword::all().filter(|keyword| keyword.starts_statement());
    let is_assignment = word.starts_with(|first: char| first.is_ascii_uppercase())
        && rest.starts_with(' ')
        && word.chars().take(4).take_while(|&each| each != ' ').any(|each| each == '=');
    let is_statement = is_assignment
        || MICROSOFT.into_iter().any(is_keyword)
        || statements.any(|keyword| is_keyword(&keyword.text().replace(' ', "")));
    (is_statement && end - first <= 5).then_some(first..end)
}
