//! Every reader is given damaged files, under a cap on memory. `TYPEIN_MUTATIONS` sets how many of each.

use super::packed::gzip;
use super::recordings::{Sound, rzx_of};
use super::{hello, read};
use crate::support::signals::*;
use crate::support::{Dice, Outcome, Spectrum, assert_contains, dice, fixture};
use rand::RngExt;
use std::panic::catch_unwind;
use typein::formats::header::Header;
use typein::formats::{Kind, SnapshotFormat, plus3dos, png, pok, rzx};
use typein::runner::File;
use typein::spectrum::{Machine, Model};
use typein::{Settings, Software};

const IS_CAPPED: &str = "TYPEIN_TEST_IS_CAPPED";

fn samples() -> Vec<(&'static str, Vec<u8>)> {
    let blocks = hello();
    let spectrum = Spectrum::loading(read(&tap(&blocks)).unwrap().tape).for_seconds(0.1);
    let (small, large) =
        (spectrum.machine(), &Machine::of(Model::Spectrum128, &Default::default()));
    let [szx, z80, sna] = [SnapshotFormat::Szx, SnapshotFormat::Z80, SnapshotFormat::Sna];
    let (header, inputs) =
        (Header::from_block(&blocks[0]).unwrap(), [(8, Some(&[1, 2][..])), (8, None)]);
    let short = |sound: Sound| sound.wav()[..3000].to_vec();
    let wav = short(Sound { rate: 8000, ..Sound::default() });
    vec![
        ("a.tap", tap(&blocks)),
        (
            "a.tzx",
            tzx(&[standard_block(&blocks[0]), turbo_block(BITS, &blocks[1]), vec![0x22; 40]]),
        ),
        ("info.tzx", fixture("tapes/archive-short.tzx")),
        ("menu.tzx", fixture("tapes/select-menu.tzx")),
        ("a.pzx", pzx(&blocks)),
        ("a.csw", csw_2(&csw_runs(&blocks))),
        ("a.zip", zip(&[("a.tap", &tap(&blocks))])),
        ("wav.zip", zip(&[("a.wav", &wav)])),
        ("a.tap.gz", gzip(&tap(&blocks))),
        ("plus3", plus3dos::write(&header, &blocks[1][1..])),
        ("a.sna", sna.write(small).unwrap()),
        ("a.z80", z80.write(small).unwrap()),
        ("a.szx", szx.write(small).unwrap()),
        ("128.sna", sna.write(large).unwrap()),
        ("128.z80", z80.write(large).unwrap()),
        ("128.szx", szx.write(large).unwrap()),
        ("z80.rzx", rzx_of(0, "z80", &z80.write(large).unwrap(), &inputs)),
        ("szx.rzx", rzx_of(0, "szx", &szx.write(small).unwrap(), &inputs)),
        (
            "float.wav",
            short(Sound {
                encoding: 3,
                bits: 64,
                width: 8,
                is_extensible: true,
                ..Sound::default()
            }),
        ),
        ("a.wav", wav),
        ("a.png", png::of_picture(&small.still_picture().pixels())),
        ("a.pok", b"NLives\nM 8 40000 0 3\nZ 3 50000 256 0\nY\n".into()),
    ]
}

/// Most of a file's structure is near its ends.
fn mutated(bytes: &[u8], dice: &mut Dice) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..dice.random_range(1..4) {
        let reach = [40, 300, usize::MAX][dice.random_range(0..3)].min(bytes.len());
        let offset = dice.random_range(0..reach);
        let at = if dice.random_ratio(1, 5) { bytes.len() - 1 - offset } else { offset };
        let end = bytes.len().min(at + dice.random_range(1..5));
        match dice.random_range(0..8) {
            0 => bytes[at..end].fill(0),
            1 => bytes[at..end].fill(0xFF),
            2 => bytes[at] = dice.random_range(0x10..0x36),
            3 => bytes[at] ^= 1 << dice.random_range(0..8),
            4 => bytes.insert(at, dice.random()),
            5 => bytes.truncate(at + 1),
            _ => bytes[at] = dice.random(),
        }
    }
    bytes
}

/// Damage then gets past a PNG's checksums.
fn mend_png_checksums(bytes: &mut [u8]) -> Option<()> {
    let mut rest = bytes.get_mut(8..)?;
    loop {
        let length = u32::from_be_bytes(*rest.first_chunk()?) as usize;
        let (chunk, next) = rest.split_at_mut_checked(length + 12)?;
        let mut crc = flate2::Crc::new();
        crc.update(&chunk[4..length + 8]);
        chunk[length + 8..].copy_from_slice(&crc.sum().to_be_bytes());
        rest = next;
    }
}

/// `None` if it is refused.
fn open(name: &str, mut bytes: Vec<u8>, real_tape: bool) -> Option<()> {
    if name.ends_with(".png") {
        mend_png_checksums(&mut bytes);
    }
    let (file, settings) =
        (File::new(name, bytes).ok()?, Settings { real_tape, ..Settings::default() });
    match file.kind {
        Kind::Png => drop(typein::pictures::to_screen(&file.bytes, false).ok()?),
        Kind::Pokes => drop(pok::read(&file.bytes).ok()?),
        _ => {
            let software = file.software(&settings, &mut String::new()).ok()?;
            // A named model spares each tape the trial for a 128K.
            let model = matches!(software, Software::Tape(_)).then_some(Model::Spectrum48);
            Spectrum::with(software, &Settings { model, ..settings }).for_seconds(0.1);
        }
    }
    Some(())
}

/// On Linux, it runs the test again in a process that has only a gigabyte, and gives `true`.
fn was_run_under_a_cap(test: &str) -> bool {
    if cfg!(target_os = "linux") && std::env::var_os(IS_CAPPED).is_none() {
        let mut capped = std::process::Command::new("sh");
        capped.args(["-c", "ulimit -v 1000000 && exec \"$0\" --nocapture --exact \"$1\""]);
        capped.arg(std::env::current_exe().unwrap()).arg(format!("tapes::mutations::{test}"));
        let output = capped.env(IS_CAPPED, "1").output();
        let text = Outcome::from(output.unwrap()).succeeds().text();
        print!("{text}");
        assert_contains(&text, "1 passed");
        return true;
    }
    false
}

#[test]
fn one_limit_covers_all_that_a_file_unpacks() {
    if was_run_under_a_cap("one_limit_covers_all_that_a_file_unpacks") {
        return;
    }
    let error = rzx::read(&fixture("tapes/many-tapes.rzx"), &Default::default()).err().unwrap();
    assert_contains(&error.to_string(), "unpack to more than the limit of 512 MiB");
}

#[test]
fn a_damaged_file_runs_or_is_refused() {
    if was_run_under_a_cap("a_damaged_file_runs_or_is_refused") {
        return;
    }
    let count = std::env::var("TYPEIN_MUTATIONS").map_or(120, |count| count.parse().unwrap());
    for (name, sample) in samples() {
        let opens = |&seed: &u64| {
            let attempt = || open(name, mutated(&sample, &mut dice(seed)), seed % 2 == 0);
            catch_unwind(attempt).unwrap_or_else(|_| panic!("{name} with seed {seed}")).is_some()
        };
        let opened = (0..count).filter(opens).count() as u64;
        println!("{name}: {opened} of {count} opened");
        assert!((1..count).contains(&opened));
    }
}
