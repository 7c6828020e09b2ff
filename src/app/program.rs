//! Which program this is.

use crate::runner::Game;
use std::path::PathBuf;

/// What a person asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Program {
    Game(Game),
    File(PathBuf),
}

/// A file whose bytes go into memory.
#[derive(Clone, Debug)]
pub struct CodeFile {
    pub path: PathBuf,
    pub address: u16,
}

/// What a machine's files are kept under.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    /// Printouts and saves are named after it.
    pub name: String,
    /// Tells apart files of one name in different folders.
    pub origin: Option<u32>,
    pub game: Option<Game>,
}

impl Identity {
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), origin: None, game: None }
    }
}

/// Of a machine that was started with no program.
impl Default for Identity {
    fn default() -> Self {
        Self::named("typein")
    }
}

impl From<Game> for Identity {
    fn from(game: Game) -> Self {
        Self { game: Some(game), ..Self::named(game.name()) }
    }
}
