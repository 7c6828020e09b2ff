//! Tape images.

pub mod block;
mod builder;
mod csw;
pub mod header;
pub mod plus3dos;
mod pzx;
mod recording;
pub mod tap;
pub mod tzx;
pub mod wav;

pub use builder::{Description, TapeReading};

use crate::formats::budget::Budget;
use crate::formats::error::{FormatError, Result};
use crate::spectrum::Model;
use crate::spectrum::tape::Tape;
use builder::TapeBuilder;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TapeFormat {
    Tap,
    Tzx,
    Pzx,
    Csw,
}

impl TapeFormat {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Tap => "tap",
            Self::Tzx => "tzx",
            Self::Pzx => "pzx",
            Self::Csw => "csw",
        }
    }

    /// Only TAP has no signature.
    pub fn of_signature(image: &[u8]) -> Option<Self> {
        let signatures =
            [(tzx::SIGNATURE, Self::Tzx), (pzx::SIGNATURE, Self::Pzx), (csw::SIGNATURE, Self::Csw)];
        signatures
            .into_iter()
            .find(|(signature, _)| image.starts_with(signature))
            .map(|(_, format)| format)
    }

    /// As a 48K plays it.
    pub fn read(self, image: &[u8]) -> Result<TapeReading> {
        self.read_for(Model::Spectrum48, image)
    }

    /// The good blocks of a damaged tape are kept. With none, the damage is the error.
    pub fn read_for(self, model: Model, image: &[u8]) -> Result<TapeReading> {
        self.read_within(Budget::for_file(image), model, image)
    }

    pub(super) fn read_within(
        self,
        budget: Budget,
        model: Model,
        image: &[u8],
    ) -> Result<TapeReading> {
        // The tape keeps the image, and its blocks keep their data.
        budget.spend(2 * image.len())?;
        let mut builder = TapeBuilder::new(model, budget);
        match self {
            Self::Tap => tap::read(image, &mut builder),
            Self::Tzx => tzx::read(image, &mut builder),
            Self::Pzx => pzx::read(image, &mut builder),
            Self::Csw => csw::read(image, &mut builder),
        }?;
        let mut reading = builder.finish();
        if !reading.tape.blocks.iter().any(|block| block.carries_sound()) {
            let empty = || FormatError::Refused("there is nothing on the tape".into());
            return Err(reading.damage.into_iter().next().unwrap_or_else(empty));
        }
        reading.tape.image = Some(image.into());
        Ok(reading)
    }
}

/// Two tapes as one. If both are TAP or TZX, it has an image, which a snapshot can carry.
pub fn join_tapes(first: &Tape, second: &Tape) -> Tape {
    let as_tzx = |tape: &Tape| {
        let image = tape.image.as_ref()?;
        match TapeFormat::of_signature(image) {
            None => Some(tzx::write(
                &tape.readable_blocks().map(|(_, block)| block).collect::<Vec<_>>(),
            )),
            Some(format) => (format == TapeFormat::Tzx).then(|| image.clone()),
        }
    };
    // The second's signature reads as a glue block.
    let image = as_tzx(first).zip(as_tzx(second)).map(|(first, second)| [first, second].concat());
    let glued = image
        .and_then(|image| TapeFormat::Tzx.read(&image).ok())
        .filter(|reading| reading.damage.is_empty());
    glued.map_or_else(
        || Tape {
            blocks: [&first.blocks[..], &second.blocks].concat(),
            needs_128k: first.needs_128k,
            ..Tape::default()
        },
        |reading| reading.tape,
    )
}

/// A tape may stop, or choose its blocks, by the model that it is played to.
pub fn tape_for_model(model: Model, tape: &Arc<Tape>) -> Arc<Tape> {
    let image = tape.image.as_ref().filter(|_| model.parts().has_paging);
    let reading = image.and_then(|image| match TapeFormat::of_signature(image)? {
        format @ (TapeFormat::Tzx | TapeFormat::Pzx) => format.read_for(model, image).ok(),
        TapeFormat::Tap | TapeFormat::Csw => None,
    });
    reading.map_or_else(|| tape.clone(), |reading| reading.tape.into())
}
