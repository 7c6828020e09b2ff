//! What a whole listing says about one of its characters: the case that it is in, and the names that it uses.

use super::language::Context;
use super::lines::Line;
use super::rows::{Cell, text_of};
use std::collections::HashMap;

/// Changes the costs of the guesses about print. They must be fresh from its shapes.
pub fn weigh(lines: &mut [Line]) {
    let mut lines: Vec<&mut Line> =
        lines.iter_mut().filter(|line| line.number().is_some()).collect();
    prefer_capitals(&mut lines);
    prefer_names(&mut lines);
}

fn add_cost(cell: &mut Cell, cost_of: impl Fn(char) -> f32) {
    if cell.shape.is_some() {
        let mut guesses = std::mem::take(&mut cell.guesses);
        guesses.iter_mut().for_each(|guess| guess.cost += cost_of(guess.symbol));
        cell.set_guesses(guesses);
    }
}

/// In a listing of capitals, a small letter is more likely a look-alike, such as an l for a 1.
fn prefer_capitals(lines: &mut [&mut Line]) {
    const ODDITY: f32 = 6.0;
    const ONE_IN: usize = 25;
    let text: String = lines.iter().map(|line| text_of(&line.cells)).collect();
    let count = |is_counted: fn(&char) -> bool| text.chars().filter(is_counted).count();
    if ONE_IN * count(char::is_ascii_lowercase) < count(char::is_ascii_uppercase) {
        for cell in lines.iter_mut().flat_map(|line| &mut line.cells) {
            add_cost(cell, |symbol| if symbol.is_ascii_lowercase() { ODDITY } else { 0.0 });
        }
    }
}

/// Its names and numbers of one or two characters, outside strings and comments.
fn short_words(line: &mut Line) -> impl Iterator<Item = &mut [Cell]> {
    let mut context = Context::default();
    let words = line.cells.split_mut(move |cell| {
        context = context.then(cell.symbol());
        context.is_text() || !cell.symbol().is_ascii_alphanumeric()
    });
    words.skip(1).filter(|word| (1..=2).contains(&word.len()))
}

/// Numbers are far more usual than any one name, so habit alone would take the variable S for an 8.
fn prefer_names(lines: &mut [&mut Line]) {
    const MOST: f32 = 3.0;
    let mut uses: HashMap<String, f32> = HashMap::new();
    for word in lines.iter_mut().flat_map(|line| short_words(line)) {
        if word[0].symbol().is_ascii_alphabetic() {
            *uses.entry(text_of(word)).or_default() += 1.0;
        }
    }
    for word in lines.iter_mut().flat_map(|line| short_words(line)) {
        let own = text_of(word);
        for (index, cell) in word.iter_mut().enumerate() {
            add_cost(cell, |symbol| {
                let name = format!("{}{symbol}{}", &own[..index], &own[index + 1..]);
                let others = uses.get(&name).map_or(0.0, |uses| uses - f32::from(name == own));
                -(2.0 * others).min(MOST)
            });
        }
    }
}
