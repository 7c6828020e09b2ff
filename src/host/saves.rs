//! Finds a file that SAVE wrote some other time.

use super::files::{self, newest_first};
use super::folders::Folders;
use crate::formats::TapeFormat;
use crate::formats::block::LONGEST_BLOCK;
use crate::formats::header::files_on;
use crate::runner::{SavedFile, Search};

/// A header and the longest block, with room to spare.
const LONGEST_SAVE: usize = 2 * LONGEST_BLOCK;

/// The newest match, from this program's own saves first. Another program's save is taken only by
/// its name, or by a command that a person gave.
pub(super) fn find(folders: &Folders, program: &str, search: &Search) -> Option<SavedFile> {
    let rescued = folders.rescued();
    let paths =
        [&folders.saves, &rescued].into_iter().flat_map(|folder| newest_first(folder, "tap"));
    let (own, others): (Vec<_>, Vec<_>) =
        paths.partition(|path| files::number_in(path, program).is_some());
    let takes_others = search.is_direct_command || !search.wanted.accepts_any_name();
    own.iter().chain(others.iter().filter(|_| takes_others)).find_map(|path| {
        let tape = TapeFormat::Tap.read(&files::read_up_to(path, LONGEST_SAVE).ok()?).ok()?.tape;
        let file = files_on(&tape).find(|file| search.wanted.is_satisfied_by(&file.header))?;
        let blocks =
            tape.readable_blocks().skip(file.block_index).take(2).map(|(_, block)| block.to_vec());
        Some(SavedFile { place: path.display().to_string(), blocks: blocks.collect() })
    })
}
