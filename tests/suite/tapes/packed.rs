//! Files in zips and gzips.

use super::hello;
use super::recordings::Sound;
use crate::support::signals::*;
use crate::support::*;
use std::io::Read;
use typein::formats::FILE_LIMIT;

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    flate2::read::GzEncoder::new(bytes, flate2::Compression::fast())
        .read_to_end(&mut packed)
        .unwrap();
    packed
}

fn list(name: &str, bytes: Vec<u8>) -> Outcome {
    Desk::new().with(name, bytes).run(&format!("typein list {name}"))
}

#[track_caller]
fn assert_holds_hello(name: &str, bytes: Vec<u8>) {
    assert_contains(&list(name, bytes).succeeds().text(), "PRINT \"loaded\"");
}

#[test]
fn a_long_wav_may_be_packed_or_piped() {
    let sound = Sound { encoding: 3, bits: 64, width: 8, rate: 22_050, ..Sound::default() };
    let wav = Sound { silence_before: FILE_LIMIT, ..sound }.wav();
    assert_holds_hello("a.wav.gz", gzip(&wav));
    let desk = Desk::new().with("a.zip", zip(&[("a.wav", &wav)])).with("a.wav", wav);
    assert_contains(&desk.run("typein info a.zip").succeeds().text(), "(WAV)");
    let piped = desk
        .command("typein list -")
        .stdin(std::fs::File::open(desk.path("a.wav")).unwrap())
        .output();
    assert_contains(&Outcome::from(piped.unwrap()).succeeds().text(), "PRINT \"loaded\"");
}

#[test]
fn a_zips_recording_comes_before_its_screen() {
    assert_holds_hello(
        "a.zip",
        zip(&[("game.scr", &[0; 6912]), ("game.wav", &Sound::default().wav())]),
    );
}

#[test]
fn a_gzip_may_be_padded_or_in_parts_but_not_damaged() {
    let image = tap(&hello());
    let [whole, first, second] = [&image[..], &image[..30], &image[30..]].map(gzip);
    assert_holds_hello("a.tap.gz", [&whole[..], &[0; 10_000]].concat());
    assert_holds_hello("a.tap.gz", [&whole[..], &[0x1A]].concat());
    assert_holds_hello("a.tap.gz", [&first[..], &second, &[0; 3]].concat());
    list("a.tap.gz", [&first[..], &second[1..]].concat()).ends_with(2).says("gzip header");
    list("a.tap.gz", whole[..whole.len() - 5].into()).ends_with(2).says("cut short");
    let mut wav = gzip(&Sound::default().wav());
    *wav.iter_mut().nth_back(6).unwrap() ^= 1;
    list("a.wav.gz", wav).ends_with(2).says("checksum");
}

#[test]
fn a_cut_zip_is_said_to_be_cut_short() {
    let whole = zip(&[("a.tap", &tap(&hello()))]);
    for length in [4, 40, whole.len() - 30, whole.len() - 3] {
        list("a.zip", whole[..length].into()).ends_with(2).says("cut short");
    }
}
