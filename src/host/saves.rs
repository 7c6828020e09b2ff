//! Finds a file that SAVE wrote some other time.

use super::files::{self, newest_first};
use super::folders::Folders;
use crate::formats::block::LONGEST_BLOCK;
use crate::runner::{SavedFile, Search};

/// A header and the longest block, with room to spare.
const LONGEST_SAVE: usize = 2 * LONGEST_BLOCK;

/// The newest match, from this program's own saves first.
pub(super) fn find(folders: &Folders, program: &str, search: &Search) -> Option<SavedFile> {
    let rescued = folders.rescued();
    let paths =
        [&folders.saves, &rescued].into_iter().flat_map(|folder| newest_first(folder, "tap"));
    let (own, others): (Vec<_>, Vec<_>) =
        paths.partition(|path| files::number_in(path, program).is_some());
    own.iter().chain(others.iter().filter(|_| search.takes_others())).find_map(|path| {
        search.find_in(&files::read_up_to(path, LONGEST_SAVE).ok()?, path.display().to_string())
    })
}
