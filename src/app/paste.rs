//! Tells a pasted listing from text that is to be typed, and adds one to a program.

use crate::basic::program::{Program, lines_in};
use crate::basic::{LISTING_LIMIT, lister};
use std::collections::HashSet;

/// A number, and then a word or an assignment.
pub(super) fn is_numbered(line: &str) -> bool {
    let rest = line.trim_start().trim_start_matches(|digit: char| digit.is_ascii_digit());
    let word = rest.trim_start().chars().take_while(char::is_ascii_alphabetic).count();
    rest.len() < line.trim_start().len() && (word >= 2 || rest.contains('='))
}

pub(super) fn is_listing(text: &str) -> bool {
    let lines = || text.lines().filter(|line| !line.trim().is_empty());
    let is_labelled = |line: &str| line.trim_start().starts_with('@') && line.contains(':');
    text.len() > LISTING_LIMIT
        || lines().count() > 1 && lines().any(|line| is_numbered(line) || is_labelled(line))
}

/// The text of both, in which a line of `page` replaces one with its number.
///
/// It is text, since a string on one page may be for a VAL on the other.
pub(super) fn merged(program: &[u8], page: &[u8]) -> String {
    let replaced: HashSet<u16> = lines_in(page).map(|line| line.number).collect();
    let kept = lines_in(program).filter(|line| !replaced.contains(&line.number));
    let kept = kept.flat_map(|line| line.stored).copied().collect();
    [kept, page.into()].map(|lines| lister::list(&Program { lines, ..Program::default() })).concat()
}
