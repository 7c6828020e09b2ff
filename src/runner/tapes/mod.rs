//! What LOAD and SAVE need: the tape in the deck, and the files that have been saved.

pub mod cassette;
mod instant;
pub mod saves;
mod side_names;
pub mod sides;
