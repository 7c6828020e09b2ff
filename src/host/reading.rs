//! Reads the files that the user names.

use super::failure::Failure;
use super::files;
use crate::app::CodeFile;
use crate::basic::DialectName;
use crate::formats::{Contents, FILE_LIMIT, FormatError, Kind, Seekable};
use crate::pictures::{self, Area, Reader, Reading};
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
    let unreadable = |error| OpenError::Unreadable {
        name: name.clone(),
        reason: format!("{error}{}", suggestion(path)),
    };
    let mut file = open(path).map_err(unreadable)?;
    let Some(kind) = picture_kind(path, &mut *file) else { return File::read(&name, &mut *file) };
    let mut picture = File { name: name.clone(), kind, bytes: Vec::new() };
    if file.seek(io::SeekFrom::End(0)).map_err(unreadable)? > kind.size_limit() as u64 {
        return Err(picture.unusable(FormatError::TooLarge(kind.size_limit())));
    }
    file.rewind().and_then(|()| file.read_to_end(&mut picture.bytes)).map_err(unreadable)?;
    Ok(picture)
}

fn picture_kind(path: &Path, file: &mut dyn Seekable) -> Option<Kind> {
    let mut head = [0; 12];
    file.read_exact(&mut head).ok()?;
    Kind::of_picture(&files::extension(path), &head)
}

/// A pipe is not looked into, since what is read from it is gone.
pub fn is_picture(path: &Path) -> bool {
    !files::is_stream(path)
        && open(path).is_ok_and(|mut file| picture_kind(path, &mut *file).is_some())
}

/// A listing that has been read from pictures.
pub struct Pages {
    pub names: Vec<String>,
    pub reading: Reading,
}

impl Pages {
    /// Of each picture, only the `crops` are read, if there are any.
    pub fn read(
        files: impl IntoIterator<Item = Result<File, OpenError>>,
        crops: &[Area],
        dialect: Option<DialectName>,
    ) -> Result<Self, OpenError> {
        let (mut reader, mut names) = (Reader::default(), Vec::new());
        for file in files {
            let mut file = file?;
            match file.kind {
                kind if kind.is_picture() => {}
                Kind::Unreadable(_) => return Err(file.unreadable()),
                _ => return Err(file.unusable("it is not a PNG, JPEG, WebP, GIF or TIFF picture")),
            }
            let picture = pictures::decode(&std::mem::take(&mut file.bytes));
            let picture = picture.map_err(|reason| file.unusable(reason))?;
            let whole = [picture.area()];
            for &crop in if crops.is_empty() { &whole } else { crops } {
                reader.add(names.len(), &picture, crop).map_err(|error| file.unusable(error))?;
            }
            names.push(file.name);
        }
        Ok(Self { names, reading: reader.finish(dialect) })
    }

    /// As if the text had been in a file with the pictures' names.
    pub fn file(&self) -> File {
        let bytes = self.reading.text.clone().into_bytes();
        File { name: self.names.join("+"), kind: Kind::Listing, bytes }
    }
}

/// The Spectrum files in a zip, of which `read` takes the first.
pub fn members(path: &Path) -> Vec<String> {
    let file = path.is_file().then(|| std::fs::File::open(path).ok()).flatten();
    file.map(|mut file| Contents::members(&mut file)).unwrap_or_default()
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
    const COMMANDS: [&str; 10] = [
        "run",
        "check",
        "read",
        "build",
        "list",
        "lsp",
        "info",
        "renumber",
        "convert",
        "completions",
    ];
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
