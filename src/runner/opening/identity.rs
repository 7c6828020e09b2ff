//! Which program this is.

use super::game::Game;

/// File systems allow 255 bytes, and a number and an extension follow.
const LONGEST_NAME: usize = 200;

/// What a program's saves, quick saves and settings are kept under.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    /// Printouts and saves are named after it.
    pub name: String,
    /// Tells apart programs of one name. It is a CRC-32 of a file's path, or of a pasted text.
    pub origin: Option<u32>,
    pub game: Option<Game>,
}

impl Identity {
    /// The name is made safe to start a file's name with.
    pub fn named(name: &str) -> Self {
        let is_unsafe = |character: char| {
            character.is_control()
                || std::path::is_separator(character)
                || cfg!(windows) && character == ':'
        };
        let mut name = name.replace(is_unsafe, "_");
        name.truncate(name.floor_char_boundary(LONGEST_NAME));
        Self { name, origin: None, game: None }
    }

    pub fn with_origin(name: &str, origin: &[u8]) -> Self {
        let mut checksum = flate2::Crc::new();
        checksum.update(origin);
        Self { origin: Some(checksum.sum()), ..Self::named(name) }
    }

    /// Such as `game-1a2b3c4d`. No other program has the same.
    pub fn key(&self) -> String {
        let origin = self.origin.map(|origin| format!("-{origin:08x}"));
        self.name.clone() + &origin.unwrap_or_default()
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
