//! Reads a listing from pictures: pixels in, and text out, with its doubts marked.
//!
//! `sheet` evens out the paper and levels the rows, and `grid` finds print that is evenly spaced.
//! `rom` and `print` each look there for rows that start a line, follow their columns, and give
//! every cell some guesses. `lines` joins the rows, `choosing` picks among the guesses with
//! `language`, `habits` and the dialect's own check, `order` tests the line numbers, and `writing` makes the
//! text. `proofreading` compares that with what someone has typed, and `scan` tells an editor where
//! each character is.

mod blobs;
mod choosing;
mod decoding;
mod dithering;
mod grid;
mod habits;
mod halves;
mod language;
mod lines;
mod numbers;
mod order;
mod picture;
mod print;
mod proofreading;
mod reader;
mod rom;
mod rows;
mod scan;
mod screens;
mod sheet;
mod writing;

pub use decoding::{PIXEL_LIMIT, decode};
pub use picture::{Area, Picture};
pub use proofreading::Proof;
pub use reader::{ReadError, Reader, Reading};
pub use rows::Place;
pub use scan::{ScannedCell, ScannedLine};
pub use screens::{ScreenError, to_screen};
