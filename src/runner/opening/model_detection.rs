//! Finds out whether software needs a 128K, from its text or from trials on spare machines.

use super::model_trial::{Outcome, SAME_PLACE, Trial, WAYS_IN};
use super::settings::{Settings, Software};
use crate::basic::Dialect;
use crate::basic::charset::NUMBER;
use crate::basic::keyword::Keyword;
use crate::basic::number::{self, Number};
use crate::basic::program::{Program, lines_in};
use crate::formats::header::files_on;
use crate::spectrum::Model;
use crate::spectrum::memory::Paging;
use std::sync::OnceLock;

/// It completes "this runs on a 128K, since".
pub fn reason_for_128k(software: &Software, settings: &Settings) -> Option<String> {
    match software {
        Software::Listing(listing) if let Some(line) = listing.first_line_for_128k => {
            Some(format!("line {line} is 128 BASIC"))
        }
        Software::Listing(listing) if listing.dialect == Dialect::Sinclair => {
            paging_in(software, settings)
        }
        Software::Tape(tape) if tape.needs_128k => Some("the tape asks for one".into()),
        Software::Tape(tape) => {
            // A loader may page only to find out which model it is on.
            let blocks = tape.blocks.iter().filter(|block| block.carries_sound()).count();
            let has_no_loader = blocks == 2 && files_on(tape).count() == 1;
            let failure =
                || Some(format!("on a 48K it {}", failure_on_48k_only(software, settings)?));
            has_no_loader.then(|| paging_in(software, settings)).flatten().or_else(failure)
        }
        _ => None,
    }
}

/// How a BASIC program is known to page. One with any other OUT, or with machine code, is tried.
fn paging_in(software: &Software, settings: &Settings) -> Option<String> {
    let (Program { lines, .. }, mut may_page) = (software.program()?, false);
    for line in lines_in(&lines) {
        let mut rest = line.body;
        while let Some(&code) = rest.split_off_first().filter(|&&code| code != Keyword::Rem.code())
        {
            let is_out = code == Keyword::Out.code();
            if code == NUMBER {
                rest = rest.get(number::SIZE..).unwrap_or_default();
            } else if is_out && is_paging(rest) {
                return Some(format!("line {} pages its memory", line.number));
            }
            may_page |= is_out || code == Keyword::Usr.code() && !rest.starts_with(b"\"");
        }
    }
    let trial = may_page.then(|| Trial::start(Model::Spectrum48, software, settings))??;
    let (played, _) = trial.with_keys(WAYS_IN[0]);
    played.machine().has_asked_for_more_memory().then(|| "it pages its memory".into())
}

/// Whether OUT's operands are the paging port and a value that may ask for more than a 48K has.
fn is_paging(operands: &[u8]) -> bool {
    let Some((port, [b',', value @ ..])) = number_at(operands) else { return false };
    port == f64::from(Paging::PORT)
        && match number_at(value) {
            Some((value, [] | [b':', ..])) => Paging(value as u8).uses_more_memory(),
            // VAL "48" is a number too, and is left to the trial.
            _ => !value.trim_ascii_start().starts_with(&[Keyword::Val.code()]),
        }
}

/// The number that stored code starts with, and the code after it.
fn number_at(code: &[u8]) -> Option<(f64, &[u8])> {
    let is_literal =
        |byte: &u8| byte.is_ascii_digit() || [b' ', Keyword::Bin.code()].contains(byte);
    let hidden = code[code.iter().position(|byte| !is_literal(byte))?..].strip_prefix(&[NUMBER])?;
    Some((Number::at_start_of(hidden)?.value(), hidden[number::SIZE..].trim_ascii_start()))
}

/// How a tape fails on a 48K, if it does, and if it goes on with a 128K.
fn failure_on_48k_only(software: &Software, settings: &Settings) -> Option<String> {
    let start = |model| Trial::start(model, software, settings);
    let mut small = start(Model::Spectrum48)?;
    // How much of the tape the 128K need play, once that is known. Beyond it, the 48K is the answer.
    let enough = OnceLock::<f64>::new();
    let on_128k = || {
        let is_enough = |progress| enough.get().is_some_and(|&share| progress >= share);
        let mut large = (!is_enough(0.0)).then(|| start(Model::Spectrum128))??;
        let outcome = large.run_until(|trial| is_enough(trial.furthest_progress))?;
        Some((large, outcome))
    };
    // Each may have ten minutes of tape to play, so they run side by side where there are threads.
    let (outcome, with_keys, (large, on_large)) = std::thread::scope(|scope| {
        let other = std::thread::Builder::new().spawn_scoped(scope, on_128k);
        let outcome = small.run_until(|_| false).unwrap_or(Outcome::Works);
        let with_keys = (outcome == Outcome::Works).then(|| small.failure_with_keys()).flatten();
        let is_well = outcome.is_well() && with_keys.is_none();
        let is_plainly_well = is_well && !small.looks_for_128k();
        if is_well {
            enough.get_or_init(|| {
                if is_plainly_well { 0.0 } else { small.furthest_progress + SAME_PLACE }
            });
        }
        let large = other.map_or_else(|_| on_128k(), |other| other.join().ok()?);
        Some((outcome, with_keys, large.filter(|_| !is_plainly_well)?))
    })?;
    let failure = match with_keys.map_or(outcome, |(_, outcome)| outcome) {
        Outcome::LoadsTwice if on_large.is_well() => "loads two banks over each other",
        _ if !matches!(on_large, Outcome::Works | Outcome::Ends) => return None,
        Outcome::Fails(failure) if let Some((keys, _)) = with_keys => {
            let goes_on = on_large == Outcome::Ends || large.with_keys(keys).1.is_well();
            return goes_on.then(|| format!("{failure} once keys are pressed"));
        }
        Outcome::Fails(failure) => failure,
        Outcome::DeadEnd => {
            (large.furthest_block > small.furthest_block).then_some("refuses to load")?
        }
        _ => small.has_lost_its_picture(&large).then_some("loads into memory that is not there")?,
    };
    Some(failure.into())
}
