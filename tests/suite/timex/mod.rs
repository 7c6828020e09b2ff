//! Timex TS2068 BASIC.

mod downloading;
mod reading;
mod refusing;
mod running;
mod typing;

use crate::support::*;
use typein::basic::{Source, Tokenized};
use typein::{ListingOptions, Settings, Software};

fn read(text: &str) -> Tokenized {
    ListingOptions::default().tokenize(&Source::new("test.bas", text))
}

fn messages(text: &str) -> String {
    let Tokenized { listing, diagnostics } = read(text);
    diagnostics.render(&listing.source, false)
}

#[track_caller]
fn started_with(text: &str, settings: &Settings) -> Spectrum {
    let tokenized = read(text);
    assert!(tokenized.is_valid(), "{}", messages(text));
    Spectrum::with(Software::Listing(tokenized.listing.into()), settings)
}

#[track_caller]
fn started(text: &str) -> Spectrum {
    started_with(text, &Settings::default())
}

/// A desk with `a.bas`, and with `a.tap` as a Timex would have saved it.
fn with_timex_tape(text: &str) -> Desk {
    let desk = Desk::new().with("a.bas", text);
    desk.run("typein build --no-convert -a 0 a.bas -o a.tap").succeeds();
    desk
}
