//! The two games that are built in.

mod battleships;
mod salvo;

use crate::support::Spectrum;
use typein::host::program::built_in;

fn game(name: &str, seed: u16) -> Spectrum {
    Spectrum::seeded(built_in(name.as_ref()).unwrap(), seed)
}
