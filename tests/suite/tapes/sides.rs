//! Tapes with several sides, and the options for scripts.

use crate::support::signals::{saved_program, tap, zip};
use crate::support::{Desk, assert_contains};
use typein::formats::block::framed;
use typein::{Ending, Settings};

fn program(text: &str) -> Vec<u8> {
    tap(&saved_program("part", &format!("#autostart 10\n{text}")))
}

/// It calls the ROM's loader, or a copy of it in RAM, for one byte with no header, and prints the byte.
fn loader(is_own: bool) -> Vec<u8> {
    // The copy's calls and jumps are moved with it.
    let copy = "FOR a=1366 TO 1541: POKE a+49152,PEEK a: NEXT a: FOR a=50518 TO 50690: POKE a+2,PEEK (a+2)+(192 AND PEEK (a+2)=5 AND (PEEK a=205 OR PEEK a=210)): NEXT a";
    let (first, page) = if is_own { (copy, 197) } else { ("REM", 5) };
    program(&format!(
        "10 CLEAR 39999: {first}
20 FOR a=40000 TO 40012: READ b: POKE a,b: NEXT a: DATA 221,33,96,234,17,1,0,62,255,55,195,86,{page}
30 RANDOMIZE USR 40000: PRINT \"level \";PEEK 60000"
    ))
}

#[test]
fn a_program_that_listens_after_the_end_gets_the_next_side() {
    for first in [loader(false), loader(true)] {
        let level = tap(&[framed(0xFF, &[7])]);
        let both = zip(&[("Game Side B.tap", &level), ("Game Side A.tap", &first)]);
        let desk = Desk::new()
            .with("game-side-1.tap", &first)
            .with("game-side-2.tap", &level)
            .with("game.zip", &both);
        for options in ["game-side-1.tap", "game-side-1.tap --real-tape --model 128", "game.zip"] {
            let outcome = desk.run(&format!("typein run --seconds 90 {options}")).succeeds();
            assert_contains(&outcome.says("the tape is now").text(), "level 7");
        }
        let mut spectrum = typein::Spectrum::open("game.zip", &both, &Settings::default()).unwrap();
        assert!(matches!(spectrum.run_for(90.0), Ending::Report(_)));
        assert_contains(&spectrum.take_text(), "level 7");
    }
}

#[test]
fn load_goes_on_to_the_next_side_and_does_not_rewind_this_one() {
    let desk = Desk::new()
        .with("a (Side A).tap", program("10 LOAD \"\""))
        .with("a (Side B).tap", program("10 PRINT \"second\""));
    let run = |name| desk.command("typein run").arg(name).output().unwrap();
    let (first, second) = (run("a (Side A).tap"), run("a (Side B).tap"));
    assert!(first.stdout.ends_with(b"second\n"));
    assert!(!String::from_utf8_lossy(&first.stderr).contains("open "));
    assert_contains(&String::from_utf8_lossy(&second.stderr), "open a (Side A).tap");
}

#[test]
fn a_sequel_is_no_side_and_a_damaged_side_is_named() {
    let level = tap(&[framed(0xFF, &[7])]);
    let desk = Desk::new().with("game1.tap", loader(false)).with("game2.tap", level);
    desk.run("typein run game1.tap").ends_with(2).says("the tape has ended");
    let desk = desk.with("g-side-a.tap", loader(false)).with("g-side-b.tzx", "rubbish");
    desk.run("typein run g-side-a.tap").ends_with(2).says("cannot use g-side-b.tzx");
}

#[test]
fn a_run_can_stop_once_loading_is_over() {
    let parts =
        [program("10 PAUSE 50: LOAD \"\""), program("10 PRINT \"menu\": PAUSE 0: PRINT \"game\"")];
    let desk = Desk::new().with("game.tap", parts.concat());
    for option in ["", " --real-tape"] {
        let outcome = desk.run(&format!("typein run game.tap --until-loaded{option}")).succeeds();
        assert!(outcome.text().ends_with("menu\n"));
    }
    desk.run("typein run game.tap --until-loaded --real-tape --seconds 4")
        .ends_with(2)
        .says("still loading");
}

#[test]
fn check_takes_every_program_on_a_tape() {
    let desk = Desk::new()
        .with("game.tap", [program("10 LOAD \"\""), program("10 PRINT nothing")].concat());
    desk.run("typein check game.tap")
        .succeeds()
        .says("game.tap (program 1): ok")
        .says("nothing")
        .says("(program 2): ok");
    let json: serde_json::Value =
        serde_json::from_slice(&desk.run("typein check --json game.tap").stdout).unwrap();
    assert_eq!(json[0]["programs"][1]["messages"][0]["basic_line"], 10);
}

#[test]
fn info_and_check_tell_of_a_cut_tape_and_of_the_rest_of_a_zip() {
    let game = program("10 PRINT 1");
    let desk = Desk::new()
        .with("cut.tap", [&game, &game[..game.len() - 4]].concat())
        .with("all.zip", zip(&[("one.tap", &game), ("two.tap", &game)]))
        .with("game.pok", "NLives\nZ 8 40000 201 0\nY\n");
    let json = |line| serde_json::from_slice::<serde_json::Value>(&desk.run(line).stdout).unwrap();
    let cut = &json("typein info --json cut.tap")[0]["contents"][1];
    assert!(cut["has_data"] == false && cut["checksum_ok"].is_null(), "{cut}");
    assert!(json("typein check --json cut.tap")[0]["damage"][0].is_string());
    assert_contains(&desk.run("typein info all.zip").text(), "also in the zip two.tap");
    desk.run("typein list all.zip").succeeds().says("all.zip:one.tap is one of 2 files");
    desk.run("typein check game.pok").ends_with(2).says("it holds cheats");
}
