//! The files that a command is told to write. None replaces an input, another output or a file of another
//! kind, and what one does replace is kept unless it can be made again.

use super::backups::{self, Fingerprint, Receipt};
use super::failure::Failure;
use super::files::{self, Pending};
use super::terminal::Terminal;
use crate::basic::{self, LISTING_LIMIT, Options, Source};
use crate::formats::{Kind, TapeFormat};
use crate::runner::{Messages, Notice};
use same_file::Handle;
use std::path::{Path, PathBuf};

/// What a command writes. Receipts store these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    Listing,
    Tape,
    /// A part's bare bytes, or a +3DOS file.
    BareFile,
    Snapshot,
    Screenshot,
    ScreenText,
    Sound,
    Animation,
}

impl Output {
    fn may_replace(self, old: Kind) -> bool {
        match old {
            Kind::Listing => self == Self::Listing,
            Kind::Tape(_) => self == Self::Tape,
            Kind::Wav => matches!(self, Self::Tape | Self::Sound),
            Kind::Plus3Dos => matches!(self, Self::Tape | Self::BareFile),
            Kind::Snapshot(_) => self == Self::Snapshot,
            Kind::Screen | Kind::Png => self == Self::Screenshot,
            Kind::Rzx | Kind::Pokes | Kind::Zip | Kind::Gzip | Kind::Unreadable(_) => false,
        }
    }

    /// What a file of this name is taken for, if that is not this. The other outputs go by their options.
    fn mistaken_for(self, path: &Path) -> Option<Kind> {
        let named = Kind::of_extension(&files::extension(path))?;
        let is_right = match (self, named) {
            (Self::Listing, _) => matches!(named, Kind::Listing | Kind::Unreadable(_)),
            (Self::Tape, Kind::Tape(format)) => matches!(format, TapeFormat::Tap | TapeFormat::Tzx),
            (Self::Tape, _) => named == Kind::Wav,
            _ => true,
        };
        (!is_right).then_some(named)
    }

    fn receipt(self, path: &Path, contents: Fingerprint) -> Receipt {
        Receipt::new(&resolved(path).unwrap_or(path.into()), &format!("{self:?}"), contents)
    }

    /// Whether a command wrote the file as this kind of output, and it has not changed since.
    pub fn is_at(self, path: &Path) -> bool {
        path.is_file() && Fingerprint::at(path).is_ok_and(|old| self.receipt(path, old).is_stored())
    }

    pub fn write(self, path: &Path, bytes: &[u8]) -> Result<(), Failure> {
        if files::is_standard_stream(path) {
            return files::write(path, bytes);
        }
        self.finish(Pending::new(path)?, bytes).map(drop)
    }

    /// Adds `bytes`, and puts the file in its place. If that takes a backup, it says where.
    pub fn finish(self, mut file: Pending, bytes: &[u8]) -> Result<PathBuf, Failure> {
        file.add(bytes)?;
        if files::is_stream(&file.path) {
            return file.finish();
        }
        let new = Fingerprint::of(file.contents()).map_err(|error| file.failure(error))?;
        let path = &file.path;
        let is_work = |old| old != new && !self.receipt(path, old).is_stored();
        let old = Fingerprint::at(path).ok();
        if path.metadata().is_ok_and(|old| old.len() > 0) && old.is_none_or(is_work) {
            let backup = backups::keep(path)
                .map_err(|error| Failure::cannot("keep a copy of the old", path, error))?;
            let (path, backup) = (path.display(), backup.display());
            Terminal::default()
                .notify(&Notice::note(format!("the old {path} is kept as {backup}")));
        }
        // Bytes that were there already may be the user's own, and must not pass for ours next time.
        file.finish().inspect(|path| {
            if old != Some(new) {
                self.receipt(path, new).store();
            }
        })
    }

    /// For a file that is known to be an earlier output, and so needs no backup.
    pub fn overwrite(self, path: &Path, bytes: &[u8]) -> Result<(), Failure> {
        files::write(path, bytes)?;
        Fingerprint::at(path).iter().for_each(|&new| self.receipt(path, new).store());
        Ok(())
    }
}

fn handle(path: &Path) -> Option<Handle> {
    match files::is_standard_stream(path) {
        true => Handle::stdin().ok(),
        // Opening a pipe would wait for its other end.
        false => path.is_file().then(|| Handle::from_path(path).ok())?,
    }
}

/// The same for every spelling of a file that need not exist.
fn resolved(path: &Path) -> Option<PathBuf> {
    let absolute = std::path::absolute(path).ok()?;
    path.canonicalize()
        .ok()
        .or_else(|| Some(absolute.parent()?.canonicalize().ok()?.join(path.file_name()?)))
}

/// Refuses before any work is done. Among `inputs`, `-` is standard input.
pub fn check(inputs: &[&Path], outputs: &[(&Path, Output)]) -> Result<(), Failure> {
    let inputs: Vec<Handle> = inputs.iter().filter_map(|path| handle(path)).collect();
    let mut taken = Vec::new();
    for &(path, output) in outputs.iter().filter(|(path, _)| !files::is_stream(path)) {
        let refuse = |reason: &str| Err(Failure::cannot("write", path, reason));
        if handle(path).is_some_and(|output| inputs.contains(&output)) {
            return refuse("it is the file that is being read");
        }
        if resolved(path).is_some_and(|place| taken.contains(&place)) {
            return refuse("it is named for two outputs");
        }
        taken.extend(resolved(path));
        if let Some(kind) = kind_at(path, output)
            && !output.may_replace(kind)
            && !output.is_at(path)
        {
            return refuse(&format!(
                "it holds {}; delete it first if it is to go",
                kind.description()
            ));
        }
        if let Some(named) = output.mistaken_for(path) {
            let own = match output {
                Output::Listing => {
                    "a text listing; name it .bas, and `typein build` makes a tape of it"
                }
                _ => "a .tap, a .tzx or a .wav",
            };
            return refuse(&format!(
                "that is the name of {}, and this writes {own}",
                named.description()
            ));
        }
    }
    Ok(())
}

/// `None` if there is no file, or it is of no kind that typein knows.
fn kind_at(path: &Path, output: Output) -> Option<Kind> {
    let bytes = files::read_up_to(path, LISTING_LIMIT).ok().filter(|bytes| !bytes.is_empty())?;
    let extension = files::extension(path);
    // Bare bytes may have any name, such as zmakebas's out.tap, so a name says nothing of them.
    match Kind::of(if output == Output::BareFile { "" } else { &extension }, &bytes) {
        Kind::Listing if !is_listing(&bytes, extension == "bas", output) => None,
        kind => Some(kind),
    }
}

fn is_listing(bytes: &[u8], is_named_so: bool, output: Output) -> bool {
    const SCREEN: (usize, usize) = (24, 32);
    let source = Source::decode("", bytes, encoding_rs::UTF_8)
        .or_else(|_| Source::decode("", bytes, encoding_rs::WINDOWS_1252));
    let Ok(source) = source else { return false };
    let lines = || source.text().lines();
    // A screen may well show a LIST.
    let is_screen =
        lines().count() == SCREEN.0 && lines().all(|line| line.chars().count() <= SCREEN.1);
    let is_text = !source.text().contains('\0');
    let has_lines =
        || !basic::tokenize(&source, Options::default()).listing.program.lines.is_empty();
    is_text && (is_named_so || !(is_screen && output == Output::ScreenText) && has_lines())
}
