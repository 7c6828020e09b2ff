//! What the tests share.

mod desk;
pub mod signals;
mod spectrum;

pub use desk::{Desk, Outcome};
pub use spectrum::Spectrum;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use std::path::{Path, PathBuf};
use typein::basic::{self, Listing, Options, Source};

pub type Dice = Xoshiro256PlusPlus;

pub fn dice(seed: u64) -> Dice {
    Dice::seed_from_u64(seed)
}

pub fn project_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn fixture(path: &str) -> Vec<u8> {
    std::fs::read(project_file("tests/fixtures").join(path)).unwrap()
}

pub fn fixture_text(path: &str) -> String {
    String::from_utf8(fixture(path)).unwrap()
}

/// The listing, if there are no errors, and the messages as a person would see them.
pub fn tokenized(text: &str, options: Options) -> (Option<Listing>, String) {
    let source = Source::new("test.bas", text);
    let result = basic::tokenize(&source, options);
    let messages = result.diagnostics.render(&source, false);
    (result.is_valid().then_some(result.listing), messages)
}

#[track_caller]
pub fn listing(text: &str) -> Listing {
    let (listing, messages) = tokenized(text, Options::default());
    listing.unwrap_or_else(|| panic!("this is refused:\n{text}\n{messages}"))
}

#[track_caller]
pub fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}

/// A PNG's width, and the red, green and blue of each pixel.
pub fn read_png(bytes: &[u8]) -> (usize, Vec<[u8; 3]>) {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut samples).unwrap();
    let colour =
        |pixel: &[u8]| if pixel.len() < 3 { [pixel[0]; 3] } else { [pixel[0], pixel[1], pixel[2]] };
    (frame.width as usize, samples.chunks(frame.color_type.samples()).map(colour).collect())
}

/// A printout's PNG as the printer's dots, eight to a byte.
pub fn dots_in(png: &[u8]) -> Vec<u8> {
    let (width, pixels) = read_png(png);
    assert_eq!(width, 256);
    let byte = |pixels: &[[u8; 3]]| {
        pixels.iter().fold(0, |byte, &pixel| byte << 1 | u8::from(pixel == [0; 3]))
    };
    pixels.chunks(8).map(byte).collect()
}

/// What COPY printed at the end of a reference game of Battleships.
pub fn reference_printout(seed: u16) -> Vec<u8> {
    fixture(&format!("battleships/seed-{seed}.pbm")).strip_prefix(b"P4\n256 176\n").unwrap().into()
}

/// The pitch in hertz and the length in seconds of the one tone in `samples`.
pub fn tone_in(samples: &[f32], rate: f64) -> (f64, f64) {
    let threshold = samples.iter().copied().fold(0.0, f32::max) / 5.0;
    let (mut rises, mut is_high) = (Vec::new(), false);
    for (index, &sample) in
        samples.iter().enumerate().filter(|(_, sample)| sample.abs() > threshold)
    {
        rises.extend((sample > 0.0 && !is_high).then_some(index as f64 / rate));
        is_high = sample > 0.0;
    }
    // The first cycles are still settling about zero.
    let steady = &rises[rises.len() / 10..];
    let pitch = (steady.len() - 1) as f64 / (steady[steady.len() - 1] - steady[0]);
    (pitch, rises[rises.len() - 1] - rises[0] + 1.0 / pitch)
}
