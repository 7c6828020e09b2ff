//! From text to a stored program, and back.

mod as_people_have_them;
mod corrections;
mod keywords;
mod limits;
mod line_numbers;
mod messages;
mod notations;
mod plain_reading;
mod renumbering;
mod round_trip;
mod slips;
mod suspects;
mod wrapping;

use crate::support::{listing, tokenized};
use typein::Game;
use typein::basic::program::lines_in;
use typein::basic::{Diagnostic, Options, Source};

/// The programs, each as a plain listing with nothing else in it.
fn clean_listings() -> [String; 2] {
    Game::ALL.map(Game::text).map(|text| {
        text.lines().filter(|line| !line.starts_with('#')).map(|line| format!("{line}\n")).collect()
    })
}

/// The stored bytes of a listing's first line, without its number and its ENTER.
#[track_caller]
fn stored(text: &str) -> Vec<u8> {
    lines_in(&listing(text).program.lines).next().unwrap().body.into()
}

#[track_caller]
fn assert_same_program(text: &str, clean: &str) {
    let [found, expected] = [text, clean].map(|text| listing(text).program);
    let list = typein::basic::lister::list;
    assert!(
        found == expected,
        "{text}\nis read as\n{}\nand not as\n{}",
        list(&found),
        list(&expected)
    );
}

/// The messages about a listing that must be refused.
#[track_caller]
fn errors(text: &str) -> String {
    let (listing, messages) = tokenized(text, Options::default());
    assert!(listing.is_none(), "this is accepted:\n{text}");
    messages
}

/// The messages about a listing that must be accepted.
#[track_caller]
fn warnings(text: &str) -> String {
    let (listing, messages) = tokenized(text, Options::default());
    assert!(listing.is_some(), "{messages}");
    messages
}

/// The messages about a listing, in the order of the text.
fn diagnostics(text: &str) -> Vec<Diagnostic> {
    let tokenized = typein::basic::tokenize(&Source::new("test.bas", text), Options::default());
    tokenized.diagnostics.sorted().into_iter().cloned().collect()
}

/// The text after the first correction that is offered, if any is.
fn corrected(text: &str) -> Option<String> {
    let edit = diagnostics(text).into_iter().find_map(|each| each.correction)?;
    Some([&text[..edit.span.start], &edit.text, &text[edit.span.end..]].concat())
}
