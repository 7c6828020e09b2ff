//! Reads the files that the user names.

use super::failure::Failure;
use super::files;
use crate::app::CodeFile;
use crate::basic::LISTING_LIMIT;
use crate::formats::{FILE_LIMIT, Kind};
use crate::runner::{Code, File, Game, OpenError};
use crate::spectrum::memory::ADDRESS_SPACE;
use crate::spectrum::rom::{self, Rom};
use std::path::Path;

/// A built-in game's name stands for its listing.
pub fn read(path: &Path) -> Result<File, OpenError> {
    if let Some(game) = path.to_str().and_then(Game::named) {
        return Ok(game.into());
    }
    let name =
        if files::is_standard_stream(path) { "<stdin>".into() } else { path.display().to_string() };
    let kind = Kind::of_extension(&files::extension(path));
    match files::read_up_to(
        path,
        if kind == Some(Kind::Listing) { LISTING_LIMIT } else { Kind::limit_of(kind) },
    ) {
        Ok(bytes) => File::new(&name, bytes),
        Err(error) => {
            Err(OpenError::Unreadable { name, reason: format!("{error}{}", suggestion(path)) })
        }
    }
}

pub fn read_code(file: &CodeFile) -> Result<Code, OpenError> {
    let name = file.path.display().to_string();
    match files::read_up_to(&file.path, ADDRESS_SPACE) {
        Ok(bytes) => {
            Code::new(file.address, bytes).map_err(|reason| OpenError::Unusable { name, reason })
        }
        Err(error) => Err(OpenError::Unreadable { name, reason: error.to_string() }),
    }
}

fn suggestion(path: &Path) -> String {
    let word = similar_word(&path.to_string_lossy()).filter(|_| !path.exists());
    word.map(|word| format!("; did you mean `{word}`?")).unwrap_or_default()
}

/// The game or the command of which this is a misspelling.
pub fn similar_word(given: &str) -> Option<&'static str> {
    const COMMANDS: [&str; 9] =
        ["run", "check", "build", "list", "lsp", "info", "renumber", "convert", "completions"];
    let words = Game::ALL.map(Game::name).into_iter().chain(COMMANDS);
    let distance = |word: &&str| strsim::osa_distance(word, &given.to_lowercase());
    words.filter(|word| distance(word) <= 1 + word.len() / 8).min_by_key(distance)
}

pub fn read_rom(path: &Path) -> Result<Rom, Failure> {
    let image = files::read_up_to(path, FILE_LIMIT)
        .map_err(|error| Failure::cannot("read", path, error))?;
    let advice = if image.len() == 2 * rom::SIZE { ", the size of a 128K's ROM" } else { "" };
    Rom::from_image(image).map_err(|error| Failure::cannot("use", path, format!("{error}{advice}")))
}
