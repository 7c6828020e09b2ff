//! From text to a stored program, and back.

mod as_people_have_them;
mod keywords;
mod limits;
mod messages;
mod notations;
mod plain_reading;
mod renumbering;
mod round_trip;
mod slips;

use crate::support::{listing, tokenized};
use typein::basic::Options;
use typein::basic::program::lines_in;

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
