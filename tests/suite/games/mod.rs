//! The two games that are built in.

mod battleships;
mod salvo;

use crate::support::Spectrum;
use typein::Game;

fn game(name: &str, seed: u16) -> Spectrum {
    Spectrum::seeded(Game::named(name).unwrap().text(), seed)
}
