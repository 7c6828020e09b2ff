//! Damaged, absurd and mangled files.

use super::{hello, read};
use crate::support::signals::*;
use crate::support::{Desk, Dice, Spectrum, assert_contains, dice};
use rand::RngExt;
use typein::formats::{FILE_LIMIT, FormatError, Kind, SnapshotFormat};
use typein::spectrum::rom::Rom;
use typein::{Settings, Software};

#[track_caller]
fn refusal(image: &[u8]) -> String {
    read(image).err().expect("this is accepted").to_string()
}

#[test]
fn the_good_blocks_of_a_damaged_tape_load() {
    let good = hello();
    let images = [
        (
            "cut.tap",
            [tap(&good), vec![200, 0, 0xFF]].concat(),
            "block 3, at offset 39, is cut short",
        ),
        (
            "sum.tap",
            tap(&[good[0].clone(), good[1].clone(), [&good[0][..18], &[1]].concat()]),
            "block 3, at offset 39, has a wrong checksum",
        ),
        (
            "cut.tzx",
            tzx(&[standard_block(&good[0]), standard_block(&good[1]), vec![0x11, 1]]),
            "block 3 (type 11), at offset 55",
        ),
    ];
    for (name, image, damage) in images {
        let outcome = Desk::new()
            .with(name, image)
            .run(&format!("typein run {name}"))
            .succeeds()
            .says(damage);
        assert_contains(&outcome.text(), "loaded");
    }
}

#[test]
fn a_tape_that_ends_before_its_program_does_not_hang_a_script() {
    let [header, _] = hello();
    Desk::new()
        .with("a.tap", tap(&[header]))
        .run("typein run a.tap")
        .ends_with(2)
        .says("the tape has ended");
}

#[test]
fn endless_loops_and_absurd_lengths_are_refused() {
    let tone = tzx_block(0x12, &[&words(&[1000, 65_535])]);
    assert_contains(
        &refusal(&tzx(&[tone.clone(), tzx_block(0x23, &[&words(&[0xFFFF])])])),
        "endless loop",
    );
    assert_contains(&refusal(&tzx(&[tzx_block(0x26, &[&words(&[1, 0])])])), "endless");
    assert_contains(
        &refusal(&tzx(&[tzx_block(0x24, &[&words(&[65_535])]), tone, vec![0x25]])),
        "limit",
    );
    assert_contains(
        &refusal(&tzx(&[tzx_block(0x19, &[&[0xFF; 4]])])),
        "block 1 (type 19), at offset 10, is cut short",
    );
    assert_contains(&refusal(&csw_2(&vec![1; FILE_LIMIT + 1])), "limit");
    assert_contains(&refusal(&vec![0; FILE_LIMIT]), "limit");
    let instant = tzx_block(0x12, &[&words(&[0, 65_535])]);
    assert_contains(&refusal(&tzx(&vec![instant; 200])), "pulses of no length");
    let alphabet = [words(&[0, 0, 0, 0, 8, 0, 0]), vec![0; 256 + 8]].concat();
    assert_contains(
        &refusal(&tzx(&vec![tzx_block(0x19, &[&counted(4, &alphabet)]); 2000])),
        "tones",
    );
    assert_contains(&refusal(&[]), "nothing on the tape");
}

#[test]
fn oversized_files_and_archives_are_refused() {
    let huge = vec![0; FILE_LIMIT + 1];
    let desk = Desk::new()
        .with("a.zip", zip(&[("a.tap", &huge)]))
        .with("a.tzx", huge)
        .with("b.zip", zip(&[("a.doc", b"")]));
    desk.run("typein run a.zip").ends_with(2).says("limit of 16 MiB");
    desk.run("typein run a.tzx").ends_with(2).says("limit of 16 MiB");
    desk.run("typein run b.zip").ends_with(2).says("holds no tape");
}

/// Most of a file's structure is near its start.
fn mangled(bytes: &[u8], dice: &mut Dice) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..dice.random_range(1..5) {
        let at = dice.random_range(0..bytes.len().min(300));
        bytes[at] =
            [0, 0xFF, dice.random(), dice.random_range(0x10..0x2C)][dice.random_range(0..4)];
    }
    bytes.truncate(if dice.random_ratio(1, 4) {
        dice.random_range(0..bytes.len())
    } else {
        usize::MAX
    });
    bytes
}

fn opened(extension: &str, bytes: &[u8]) -> Result<Software, FormatError> {
    match Kind::of(extension, bytes) {
        Kind::Tape(format) => Ok(Software::Tape(format.read(bytes)?.tape.into())),
        Kind::Snapshot(format) => {
            Ok(Software::Snapshot(format.read(bytes, &Rom::genuine())?.into()))
        }
        _ => opened("tap", &typein::formats::zip::best_member(bytes)?.bytes),
    }
}

#[test]
fn a_mangled_file_runs_or_is_refused() {
    let blocks = hello();
    let machine =
        &Spectrum::loading(read(&tap(&blocks)).unwrap().tape).for_seconds(0.1).machine().clone();
    let samples = [
        ("tap", tap(&blocks)),
        ("tzx", tzx(&[standard_block(&blocks[0]), turbo_block(BITS, &blocks[1]), vec![0x22; 40]])),
        ("pzx", pzx(&blocks)),
        ("csw", csw_2(&csw_runs(&blocks))),
        ("zip", zip(&[("a.tap", &tap(&blocks))])),
        ("sna", SnapshotFormat::Sna.write(machine).unwrap()),
        ("z80", SnapshotFormat::Z80.write(machine).unwrap()),
        ("szx", SnapshotFormat::Szx.write(machine).unwrap()),
    ];
    let mut dice = dice(6);
    for (extension, sample) in samples {
        let mut ran = 0;
        for _ in 0..400 {
            let Ok(software) = opened(extension, &mangled(&sample, &mut dice)) else { continue };
            Spectrum::with(software, &Settings { real_tape: dice.random(), ..Settings::default() })
                .for_seconds(0.2);
            ran += 1;
        }
        assert!((1..400).contains(&ran), "{ran} of the {extension} files ran");
    }
}

#[test]
fn a_wrong_checksum_in_code_is_named_when_the_rom_refuses_it() {
    let header = typein::formats::block::framed(
        0,
        &[&[3], &[b' '; 10][..], &words(&[1, 40_000, 0])].concat(),
    );
    let desk = Desk::new().with("a.tap", tap(&[header, vec![0xFF, 1, 2]]));
    desk.run("typein run a.tap")
        .ends_with(1)
        .says("block 2 of the tape has a wrong checksum")
        .says("R Tape loading error");
}
