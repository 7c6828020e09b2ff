//! A ZX Spectrum that opens a text listing the way other emulators open a tape.
//!
//! [`Spectrum`] is all that most programs need:
//!
//! ```
//! use typein::{Ending, Spectrum};
//!
//! let mut spectrum = Spectrum::from_listing("10 INPUT \"Name? \";n$: PRINT \"Hello, \";n$")?;
//! assert_eq!(spectrum.run(), Ending::NoMoreInput);
//! spectrum.type_line("Clive");
//! spectrum.run();
//! assert_eq!(spectrum.take_text(), "Name? Clive\nHello, Clive\n");
//! # Ok::<(), typein::Error>(())
//! ```
//!
//! [`app`] is for a front end of your own. `host` gives it a PC's files, and is left out of a build for
//! WebAssembly. The modules that are not shown here serve typein's own front ends, and may change.

pub mod app;
#[doc(hidden)]
pub mod basic;
mod facade;
#[doc(hidden)]
pub mod formats;
#[cfg(not(target_family = "wasm"))]
pub mod host;
mod listing_options;
#[doc(hidden)]
pub mod microsoft;
#[doc(hidden)]
pub mod pictures;
#[doc(hidden)]
pub mod runner;
#[doc(hidden)]
pub mod spectrum;
#[doc(hidden)]
pub mod timex;
#[doc(hidden)]
pub mod z80;

pub use facade::{Error, Spectrum};
pub use listing_options::ListingOptions;
#[doc(inline)]
pub use runner::{
    Ending, File, Game, Identity, Messages, Notice, OpenError, Place, Report, SaveStore, Settings,
    Software, StoredSave,
};
#[doc(inline)]
pub use spectrum::{Machine, Model, PaperRow, picture::Picture};
