//! Damaged and absurd files.

use super::{hello, read};
use crate::support::signals::*;
use crate::support::{Desk, assert_contains, fixture};
use typein::formats::FILE_LIMIT;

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

#[test]
fn a_png_with_a_damaged_palette_is_refused() {
    let desk = Desk::new().with("a.png", fixture("tapes/bad-palette.png"));
    desk.run("typein build a.png").ends_with(2).says("palette is damaged");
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
