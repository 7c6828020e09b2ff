//! Finds a file that SAVE wrote some other time.

use super::{Folders, console, files};
use crate::formats::TapeFormat;
use crate::formats::header::files_on;
use crate::formats::tap::LONGEST_BLOCK;
use crate::runner::Search;
use std::path::{Path, PathBuf};

/// A header and the longest block, with room to spare.
const LONGEST_SAVE: usize = 2 * LONGEST_BLOCK;

/// The files in `folder` with this extension, the newest first.
pub fn newest_first(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let dated =
        entries.filter(|entry| files::extension(&entry.path()) == extension).filter_map(|entry| {
            Some((
                entry.metadata().ok().filter(std::fs::Metadata::is_file)?.modified().ok()?,
                entry.path(),
            ))
        });
    let mut dated: Vec<_> = dated.collect();
    dated.sort();
    dated.into_iter().rev().map(|(_, path)| path).collect()
}

/// The newest match, from this program's own saves first. Another program's save is taken only by
/// its name, or by a command that a person gave.
pub(super) fn find(folders: &Folders, program: &str, search: &Search) -> Option<Vec<Vec<u8>>> {
    let [rescued, ..] = folders.refuges();
    let paths =
        [&folders.saves, &rescued].into_iter().flat_map(|folder| newest_first(folder, "tap"));
    let (own, others): (Vec<_>, Vec<_>) =
        paths.partition(|path| files::number_in(path, program).is_some());
    let takes_others = search.is_direct_command || !search.wanted.accepts_any_name();
    own.iter().chain(others.iter().filter(|_| takes_others)).find_map(|path| {
        let tape = TapeFormat::Tap.read(&files::read_up_to(path, LONGEST_SAVE).ok()?).ok()?.tape;
        let file = files_on(&tape).find(|file| search.wanted.is_satisfied_by(&file.header))?;
        console::say(format_args!("loading {}", path.display()));
        Some(
            tape.readable_blocks()
                .skip(file.block_index)
                .take(2)
                .map(|(_, block)| block.to_vec())
                .collect(),
        )
    })
}
