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
//! The modules are for those that need more, such as a front end of their own. Each uses only those
//! before it: [`z80`], [`spectrum`], [`formats`], [`basic`], [`microsoft`], [`pictures`], [`app`], and
//! `host`, which alone touches files and is left out of a build for WebAssembly.

pub mod app;
pub mod basic;
mod facade;
pub mod formats;
#[cfg(not(target_family = "wasm"))]
pub mod host;
mod listing_options;
pub mod microsoft;
pub mod pictures;
#[doc(hidden)]
pub mod runner;
pub mod spectrum;
pub mod z80;

pub use facade::{Error, Spectrum};
pub use listing_options::ListingOptions;
pub use runner::{Ending, Game, Place, Report, Settings, Software};
pub use spectrum::Model;
