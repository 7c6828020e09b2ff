//! Files that cannot be read or written, and files that must not be replaced.

use super::desk_with;
use crate::support::*;
use typein::spectrum::rom::Rom;

#[test]
fn a_listing_that_cannot_be_used_gets_its_reason() {
    let desk = Desk::new()
        .with("empty.bas", " \n")
        .with("binary.bas", [0, 159, 146, 150])
        .with("huge.bas", "1 CLS\n".repeat(200_000));
    for (name, reason) in [
        ("missing.bas", "cannot read missing.bas"),
        ("empty.bas", "is empty"),
        ("binary.bas", "is binary"),
        ("huge.bas", "limit of 1 MiB"),
        ("salvoo", "did you mean `salvo`"),
    ] {
        for command in ["run", "check", "build"] {
            desk.run(&format!("typein {command} {name}")).ends_with(2).says(reason);
        }
    }
}

#[test]
fn a_rom_of_the_wrong_size_is_refused() {
    Desk::new()
        .with("a.rom", [0; 100])
        .run("typein run --rom a.rom")
        .ends_with(2)
        .says("16384 bytes long, and this one is 100");
}

#[test]
fn a_rom_with_another_font_is_followed_like_the_genuine_one() {
    let mut image = Rom::genuine().image().to_vec();
    image[0x3D00..].iter_mut().for_each(|row| *row |= *row >> 1);
    let desk = desk_with("10 PRINT \"bold\"").with("bold.rom", image);
    desk.run("typein run a.bas --rom bold.rom --screen-text -").succeeds().says("0 OK");
    desk.run("typein run a.bas --rom bold.rom").prints("bold\n");
}

#[test]
fn a_printout_never_replaces_a_file() {
    let desk = desk_with("10 LPRINT 1: COPY").with("a-001.png", "mine");
    desk.run("typein run a.bas").succeeds().says("printout: a-002.png").says("printout: a-003.png");
    assert_eq!(desk.text("a-001.png"), "mine");
    assert_eq!(
        ["a-002.png", "a-003.png"].map(|name| dots_in(&desk.read(name)).len()),
        [8 * 32, 176 * 32]
    );
}

#[test]
fn a_printout_that_cannot_go_where_it_was_asked_to_is_kept_elsewhere() {
    let desk = desk_with("10 COPY").with("blocked", "");
    let outcome = desk
        .run("typein run a.bas --printer blocked/out")
        .ends_with(2)
        .says("cannot write in blocked/out");
    let (_, rest) = outcome.stderr.split_once("printout: ").unwrap();
    assert_eq!(dots_in(&desk.read(rest.lines().next().unwrap())).len(), 176 * 32);
}

#[test]
fn a_bad_path_for_a_result_fails_before_the_run_and_leaves_nothing() {
    let desk = desk_with("10 PRINT 1");
    desk.run("typein run a.bas --wav a.wav --screenshot none/a.png")
        .ends_with(2)
        .prints("")
        .says("cannot write none/a.png");
    assert_eq!(desk.names_in(""), ["a.bas"]);
}
