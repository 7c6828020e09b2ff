//! Reading within a limit, and writing so that no file is ever half there or lost.

use super::failure::Failure;
use super::replacing;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

/// The name that means standard input or standard output.
pub const STANDARD_STREAM: &str = "-";

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new(STANDARD_STREAM)
}

/// Whether it is written to and never replaced, as a pipe or a device is.
pub(super) fn is_stream(path: &Path) -> bool {
    is_standard_stream(path)
        || path.exists() && !path.is_file()
        || path.starts_with("/dev") && path.is_symlink()
}

pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

pub(super) fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if is_standard_stream(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// At most one byte more than `limit`, so that the caller can tell.
pub fn read_up_to(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The files in `folder` with this extension, the newest first.
pub(super) fn newest_first(folder: &Path, wanted: &str) -> Vec<PathBuf> {
    let entries = folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| extension(&entry.path()) == wanted);
    let dated = entries.filter_map(|entry| {
        Some((entry.metadata().ok().filter(fs::Metadata::is_file)?.modified().ok()?, entry.path()))
    });
    let mut dated: Vec<_> = dated.collect();
    dated.sort();
    dated.into_iter().rev().map(|(_, path)| path).collect()
}

/// A reader that has gone away, as `head` does, is no failure.
pub fn write_to_stdout(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// A file that takes its place only when it is whole. Until then it has no name, so that nothing is left
/// behind however the program ends.
pub struct Pending {
    pub path: PathBuf,
    contents: File,
    /// `None` for a pipe or a device.
    destination: Option<PathBuf>,
}

impl Pending {
    pub fn new(path: &Path) -> Result<Self, Failure> {
        let begin = || {
            if path.is_dir() {
                return Err(io::ErrorKind::IsADirectory.into());
            }
            if is_stream(path) {
                return Ok((tempfile::tempfile()?, None));
            }
            if path.metadata().is_ok_and(|old| old.permissions().readonly()) {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            let destination = fs::canonicalize(path).unwrap_or(path.into());
            let contents = tempfile::tempfile_in(replacing::folder_of(&destination));
            // tempfile's own error may name a temporary file.
            Ok((contents.map_err(|error| error.kind())?, Some(destination)))
        };
        let (contents, destination) =
            begin().map_err(|error: io::Error| Failure::cannot("write", path, error))?;
        Ok(Self { path: path.into(), contents, destination })
    }

    /// For writing it piece by piece.
    pub fn writer(&self) -> io::Result<io::BufWriter<File>> {
        self.contents.try_clone().map(io::BufWriter::new)
    }

    pub fn failure(&self, error: io::Error) -> Failure {
        Failure::cannot("write", &self.path, error)
    }

    pub(super) fn contents(&self) -> &File {
        &self.contents
    }

    pub(super) fn add(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.contents.write_all(bytes).map_err(|error| self.failure(error))
    }

    /// Puts the file in its place.
    pub(super) fn finish(mut self) -> Result<PathBuf, Failure> {
        let written = self.contents.rewind().and_then(|()| match &self.destination {
            Some(destination) => replacing::replace(destination, &mut self.contents),
            None => {
                let mut stream: Box<dyn Write> = if is_standard_stream(&self.path) {
                    Box::new(io::stdout())
                } else {
                    Box::new(File::options().append(true).open(&self.path)?)
                };
                io::copy(&mut self.contents, &mut stream).and_then(|_| stream.flush())
            }
        });
        written.map_err(|error| self.failure(error)).map(|()| self.path)
    }
}

/// It keeps no backup: `outputs` is for files that may hold other work.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    if is_standard_stream(path) {
        return write_to_stdout(bytes).map_err(|error| {
            Failure::trouble(format!("cannot write to standard output: {error}"))
        });
    }
    let mut file = Pending::new(path)?;
    file.add(bytes)?;
    file.finish().map(drop)
}

/// The same, in a folder of typein's own that may not be there yet.
pub(super) fn write_own(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .map_err(|error| Failure::cannot("write", path, error))?;
    write(path, bytes)
}

/// How long ago the file was written.
pub(super) fn age(path: &Path) -> Option<std::time::Duration> {
    Some(path.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default())
}

/// Writes the first free `NAME-nnn.EXTENSION` from `number` on, and leaves `number` after it.
pub fn write_numbered(
    folder: &Path,
    name: &str,
    extension: &str,
    number: &mut u32,
    bytes: &[u8],
) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    replacing::create(&mut &*bytes, None, || {
        *number += 1;
        folder.join(format!("{name}-{:03}.{extension}", *number - 1))
    })
}
