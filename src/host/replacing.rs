//! Puts finished bytes on the disk, so that no file is ever half there and no temporary file stays.

use super::signals::uninterrupted;
use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A copy of `contents` beside `path`. It has the permissions of `model`, or else those of any new file.
fn temporary_copy(
    contents: &mut impl Read,
    path: &Path,
    model: Option<&Metadata>,
) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    if model.is_none() {
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    }
    // tempfile's own errors would name the temporary file.
    let mut temporary =
        builder.prefix(".typein-").tempfile_in(folder_of(path)).map_err(|error| error.kind())?;
    io::copy(contents, temporary.as_file_mut())?;
    if let Some(model) = model {
        temporary.as_file().set_permissions(model.permissions())?;
        // Otherwise a power cut could lose both the old bytes and the new.
        temporary.as_file().sync_all()?;
    }
    Ok(temporary)
}

/// Makes the file, or replaces it. It keeps its owner, its permissions and its hard links.
pub(super) fn replace(path: &Path, contents: &mut impl Read) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    uninterrupted(|| {
        let temporary = temporary_copy(contents, path, old.as_ref())?;
        match old {
            Some(old) if !can_stand_in_for(temporary.as_file(), &old) => overwrite(path, temporary),
            _ => temporary.persist(path).map(drop).map_err(|error| error.error),
        }
    })
}

/// Gives `new` the old file's owner, if it can. A rename would part the old file from its other names.
#[cfg(unix)]
fn can_stand_in_for(new: &File, old: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    let has_same_owner = |new: Metadata| (new.uid(), new.gid()) == (old.uid(), old.gid());
    old.nlink() == 1
        && (new.metadata().is_ok_and(has_same_owner)
            || fchown(new, Some(old.uid()), Some(old.gid())).is_ok())
}

/// On Windows, stable Rust cannot count a file's links.
#[cfg(not(unix))]
fn can_stand_in_for(_new: &File, _old: &Metadata) -> bool {
    true
}

/// Rewrites the same file. It grows first, so that a full disk is met before any old byte is changed.
fn overwrite(path: &Path, mut temporary: NamedTempFile) -> io::Result<()> {
    let (mut file, new) = (File::options().write(true).open(path)?, temporary.as_file_mut());
    let (old_length, new_length) = (file.seek(SeekFrom::End(0))?, new.metadata()?.len());
    new.seek(SeekFrom::Start(old_length))?;
    io::copy(new, &mut file).inspect_err(|_| _ = file.set_len(old_length))?;
    let mut rewrite = || {
        new.rewind().and(file.rewind())?;
        io::copy(new, &mut file)?;
        file.set_len(new_length).and_then(|()| file.sync_all())
    };
    rewrite().map_err(|error| match temporary.keep() {
        Ok((_, copy)) => io::Error::other(format!("{error}; it is whole in {}", copy.display())),
        Err(_) => error,
    })
}

/// Makes a file with the first name that is free. `model` is the file that it is a copy of, if any.
pub(super) fn create(
    contents: &mut impl Read,
    model: Option<&Metadata>,
    mut next_name: impl FnMut() -> PathBuf,
) -> io::Result<PathBuf> {
    uninterrupted(|| {
        let mut path = next_name();
        let mut temporary = temporary_copy(contents, &path, model)?;
        loop {
            match temporary.persist_noclobber(&path) {
                Ok(_) => return Ok(path),
                Err(error) if error.error.kind() == io::ErrorKind::AlreadyExists => {
                    (temporary, path) = (error.file, next_name());
                }
                Err(error) => return Err(error.error),
            }
        }
    })
}
