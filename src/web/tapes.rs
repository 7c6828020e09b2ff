//! The BASIC on a tape, and the same tape with that BASIC changed.

use std::sync::Arc;
use typein::ListingOptions;
use typein::basic::program::programs_on;
use typein::basic::{Dialect, DialectName, is_timex};
use typein::formats::{Kind, TapeFormat, tap};
use typein::runner::{File, Notice};

const NOT_PLAIN: &str = "This Timex tape cannot be saved for a Spectrum, since it is a recording with a loader's own signal in it.";
const NOT_WHOLE: &str = "This Timex tape cannot be saved for a Spectrum, since one of its later programs cannot be converted.";
const FIXED: &str = "This tape's BASIC cannot be changed, since the tape is a recording with a loader's own signal in it.";

pub fn is_tape(file: &File) -> bool {
    matches!(file.kind, Kind::Tape(_) | Kind::Plus3Dos)
}

/// For a Spectrum, so a Timex's programs are converted.
pub fn image_of(file: &File, reading: ListingOptions) -> Result<(TapeFormat, Vec<u8>), Notice> {
    let own = file.tape(&mut String::new())?;
    let tape = file.for_spectrum(own.clone(), reading, &mut String::new())?;
    if Arc::ptr_eq(&own, &tape) {
        let format = if let Kind::Tape(format) = file.kind { format } else { TapeFormat::Tap };
        Ok((format, own.image.clone().unwrap_or_default()))
    } else if programs_on(&tape).count() < programs_on(&own).count() {
        Err(NOT_WHOLE.into())
    } else {
        Ok((TapeFormat::Tap, tape.image.clone().ok_or(NOT_PLAIN)?))
    }
}

/// `edits` has a place for each program, with its listing if that has changed. Every other block stays as it is.
///
/// A Timex's programs are converted together, so here they stay unconverted. The options are for that step.
pub fn with_parts(file: &File, edits: &[Option<File>]) -> Result<(File, ListingOptions), Notice> {
    let mut reading = ListingOptions::default();
    let tape = file.tape(&mut String::new())?;
    let (places, old): (Vec<usize>, Vec<&[u8]>) =
        tape.readable_blocks().map(|(place, block)| (place, &**block)).unzip();
    let mut new: Vec<Vec<u8>> = old.iter().map(|&block| block.into()).collect();
    for ((on_tape, _), edit) in programs_on(&tape).zip(edits) {
        let Some(edit) = edit else { continue };
        let listing = edit.listing(ListingOptions::unconverted(), &mut String::new())?;
        // A tape cannot carry `#dialect timex`.
        if listing.dialect == Dialect::Timex && !is_timex(&listing.program.lines) {
            reading.dialect.name = Some(DialectName::Timex);
        }
        let (header, data) = listing.program.saved_as(&on_tape.header.name);
        let first = places.partition_point(|&place| place < on_tape.block_index);
        new[first..first + 2].clone_from_slice(&header.blocks(&data));
    }
    let is_plain = tape.blocks.iter().all(|block| block.bytes.is_some() || !block.carries_sound());
    let tzx = (file.kind == Kind::Tape(TapeFormat::Tzx)).then(|| spliced(&file.bytes, &old, &new));
    let (format, bytes) = match tzx.flatten() {
        Some(image) => (TapeFormat::Tzx, image),
        None if is_plain => (TapeFormat::Tap, tap::write(&new)),
        None => return Err(FIXED.into()),
    };
    Ok((File { name: file.name.clone(), kind: Kind::Tape(format), bytes }, reading))
}

/// A TZX has each block of standard speed as a TAP does, after its length. `None` if a changed block is of
/// another kind.
fn spliced(mut rest: &[u8], old: &[&[u8]], new: &[Vec<u8>]) -> Option<Vec<u8>> {
    let needed = old.iter().zip(new).rposition(|(old, new)| old != new).map_or(0, |last| last + 1);
    let mut image = Vec::new();
    for (old, new) in old.iter().zip(new).take(needed) {
        let stored = tap::write(&[old]);
        match rest.windows(stored.len()).position(|bytes| bytes == stored) {
            Some(start) => {
                image.extend([&rest[..start], &tap::write(&[new])].concat());
                rest = &rest[start + stored.len()..];
            }
            None if old == new => {}
            None => return None,
        }
    }
    Some([&image, rest].concat())
}
