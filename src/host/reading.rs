//! Reads the files that the user names.

use super::failure::Failure;
use super::files;
use crate::app::CodeFile;
use crate::formats::{FILE_LIMIT, Kind, Seekable};
use crate::runner::{Code, File, Game, OpenError};
use crate::spectrum::memory::ADDRESS_SPACE;
use crate::spectrum::rom::{self, Rom};
use std::io::{self, Read};
use std::path::Path;

/// A built-in game's name stands for its listing.
pub fn read(path: &Path) -> Result<File, OpenError> {
    if let Some(game) = path.to_str().and_then(Game::named) {
        return Ok(game.into());
    }
    let name =
        if files::is_standard_stream(path) { "<stdin>".into() } else { path.display().to_string() };
    match open(path) {
        Ok(mut file) => File::read(&name, &mut *file),
        Err(error) => {
            Err(OpenError::Unreadable { name, reason: format!("{error}{}", suggestion(path)) })
        }
    }
}

/// A pipe cannot seek, so it is read into memory, as far as one byte past the limit for its kind.
fn open(path: &Path) -> io::Result<Box<dyn Seekable>> {
    if !files::is_stream(path) {
        return Ok(Box::new(std::fs::File::open(path)?));
    }
    let (mut stream, mut bytes) = (files::open(path)?.take(FILE_LIMIT as u64 + 1), Vec::new());
    if stream.read_to_end(&mut bytes)? > FILE_LIMIT {
        let limit = Kind::of(&files::extension(path), &bytes).size_limit();
        stream.set_limit((limit - FILE_LIMIT) as u64);
        stream.read_to_end(&mut bytes)?;
    }
    Ok(Box::new(io::Cursor::new(bytes)))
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
