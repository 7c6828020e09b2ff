//! A ZX Spectrum 48K that opens a text listing the way other emulators open a tape.
//!
//! Each module uses only those before it: `z80`, `spectrum`, `formats`, `basic`, `runner`, and then
//! the two front ends, `window` and `cli`, with the files and devices that they share in `host`.

pub mod basic;
pub mod cli;
pub mod formats;
pub mod host;
pub mod runner;
pub mod spectrum;
#[cfg(feature = "window")]
pub mod window;
pub mod z80;
