//! Reading within a limit, and writing so that no file is ever half there or lost.

use super::failure::Failure;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// The name that means standard input or standard output.
pub const STANDARD_STREAM: &str = "-";

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new(STANDARD_STREAM)
}

pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// At most one byte more than `limit`, so that the caller can tell.
pub fn read_up_to(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let reader: Box<dyn Read> =
        if is_standard_stream(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    reader.take(limit as u64 + 1).read_to_end(&mut bytes)?;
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

/// With the permissions of any other new file.
fn temporary_in(folder: &Path) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    // The error would otherwise name the temporary file.
    builder.prefix(".typein-").tempfile_in(folder).map_err(|error| error.kind().into())
}

/// A file that the user has named, which takes its place only when it is whole.
pub struct Pending {
    pub path: PathBuf,
    temporary: NamedTempFile,
    /// `None` for a pipe or a device, which is written to and never replaced.
    destination: Option<PathBuf>,
}

impl Pending {
    pub fn new(path: &Path) -> Result<Self, Failure> {
        let begin = || {
            let existing = fs::metadata(path).ok();
            if existing.as_ref().is_some_and(fs::Metadata::is_dir) {
                return Err(io::ErrorKind::IsADirectory.into());
            }
            if is_standard_stream(path)
                || existing.as_ref().is_some_and(|existing| !existing.is_file())
                || path.starts_with("/dev") && path.is_symlink()
            {
                return Ok(Self {
                    path: path.into(),
                    temporary: NamedTempFile::new()?,
                    destination: None,
                });
            }
            let destination = fs::canonicalize(path).unwrap_or(path.into());
            let temporary = temporary_in(destination.parent().unwrap_or(path))?;
            if let Some(existing) = existing {
                if existing.permissions().readonly() {
                    return Err(io::ErrorKind::PermissionDenied.into());
                }
                temporary.as_file().set_permissions(existing.permissions())?;
            }
            Ok(Self { path: path.into(), temporary, destination: Some(destination) })
        };
        begin().map_err(|error: io::Error| Failure::cannot("write", path, error))
    }

    /// For writing it piece by piece.
    pub fn writer(&self) -> io::Result<io::BufWriter<File>> {
        self.temporary.as_file().try_clone().map(io::BufWriter::new)
    }

    pub fn failure(&self, error: io::Error) -> Failure {
        Failure::cannot("write", &self.path, error)
    }

    /// Adds `bytes`, and puts the file in its place.
    pub fn finish(self, bytes: &[u8]) -> Result<PathBuf, Failure> {
        let Self { path, mut temporary, destination } = self;
        let written = temporary.write_all(bytes).and_then(|()| match destination {
            Some(destination) => {
                temporary.persist(destination).map(drop).map_err(|error| error.error)
            }
            None => {
                temporary.rewind()?;
                let mut stream: Box<dyn Write> = if is_standard_stream(&path) {
                    Box::new(io::stdout())
                } else {
                    Box::new(File::options().append(true).open(&path)?)
                };
                io::copy(&mut temporary, &mut stream).and_then(|_| stream.flush())
            }
        });
        written.map(|()| path.clone()).map_err(|error| Failure::cannot("write", &path, error))
    }
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    if is_standard_stream(path) {
        return write_to_stdout(bytes).map_err(|error| {
            Failure::trouble(format!("cannot write to standard output: {error}"))
        });
    }
    Pending::new(path)?.finish(bytes).map(drop)
}

/// The same, in a folder of typein's own that may not be there yet.
pub(super) fn write_own(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .map_err(|error| Failure::cannot("write", path, error))?;
    write(path, bytes)
}

/// The number in a name such as `NAME-007.png`.
pub fn number_in(path: &Path, name: &str) -> Option<u32> {
    let digits = path.file_stem()?.to_str()?.strip_prefix(name)?.strip_prefix('-')?;
    digits.parse().ok().filter(|_| digits.len() >= 3)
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
    let mut temporary = temporary_in(folder)?;
    temporary.write_all(bytes)?;
    loop {
        let path = folder.join(format!("{name}-{:03}.{extension}", *number));
        *number += 1;
        match temporary.persist_noclobber(&path) {
            Ok(_) => return Ok(path),
            Err(error) if error.error.kind() == io::ErrorKind::AlreadyExists => {
                temporary = error.file
            }
            Err(error) => return Err(error.error),
        }
    }
}
