//! Refuses an output that would destroy something: an input, another output, or a program.

use super::failure::Failure;
use super::files;
use crate::basic::{self, LISTING_LIMIT, Options, Source};
use crate::formats::{Kind, TapeFormat};
use same_file::Handle;
use std::path::{Path, PathBuf};

/// What a command writes, as far as it matters for what that may replace.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Written {
    Listing,
    Tape,
    /// A program's bare bytes, or a +3DOS file.
    ProgramFile,
    ScreenText,
    Other,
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

/// Among `inputs`, `-` is standard input.
pub fn check(inputs: &[&Path], outputs: &[(&Path, Written)]) -> Result<(), Failure> {
    let inputs: Vec<Handle> = inputs.iter().filter_map(|path| handle(path)).collect();
    let is_stream =
        |path: &Path| files::is_standard_stream(path) || path.exists() && !path.is_file();
    let mut taken = Vec::new();
    for &(path, written) in outputs.iter().filter(|(path, _)| !is_stream(path)) {
        let refuse = |reason: &str| Err(Failure::cannot("write", path, reason));
        if handle(path).is_some_and(|output| inputs.contains(&output)) {
            return refuse("it is the file that is being read");
        }
        if resolved(path).is_some_and(|place| taken.contains(&place)) {
            return refuse("it is named for two outputs");
        }
        taken.extend(resolved(path));
        match program_in(path, written) {
            Some(Written::Listing) if written != Written::Listing => {
                return refuse("it holds a listing; delete it first if it is to go");
            }
            Some(Written::Tape) if written != Written::Tape => {
                return refuse("it holds a tape; delete it first if it is to go");
            }
            _ => {}
        }
    }
    Ok(())
}

/// Whether the file is now a listing or a tape.
fn program_in(path: &Path, written: Written) -> Option<Written> {
    let bytes = files::read_up_to(path, LISTING_LIMIT).ok().filter(|bytes| !bytes.is_empty())?;
    let extension = files::extension(path);
    match Kind::of(&extension, &bytes) {
        // zmakebas writes bare bytes to out.tap too, so the name alone does not make a tape.
        Kind::Tape(TapeFormat::Tap) if written == Written::ProgramFile => {
            (Kind::of("", &bytes) != Kind::Listing).then_some(Written::Tape)
        }
        Kind::Tape(_) => Some(Written::Tape),
        Kind::Listing => {
            is_listing(&bytes, extension == "bas", written).then_some(Written::Listing)
        }
        _ => None,
    }
}

fn is_listing(bytes: &[u8], is_named_so: bool, written: Written) -> bool {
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
    is_text && (is_named_so || !(is_screen && written == Written::ScreenText) && has_lines())
}
