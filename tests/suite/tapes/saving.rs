//! SAVE, and finding it again.

use super::{hello, read};
use crate::support::signals::{saved_program, tap};
use crate::support::{Desk, Spectrum, assert_contains};
use typein::formats::header::files_on;
use typein::{Settings, Software};

#[test]
fn every_kind_of_file_is_verified_and_loads_after_a_restart() {
    let desk = Desk::new();
    let saving = "10 PRINT \"kept\"\nSAVE \"p\"\nVERIFY \"p\"\nPOKE 40000,7: SAVE \"c\" CODE 40000,1\nDIM a(2): LET a(2)=8: SAVE \"d\" DATA a()\nPLOT 5,5: SAVE \"s\" SCREEN$\n";
    desk.run_with_input("typein run", saving)
        .succeeds()
        .says("saved program \"p\": ")
        .says("typein-004.tap");
    let loading = "20 PRINT \"merged\"\nMERGE \"p\"\nRUN\nLOAD \"c\" CODE: LOAD \"d\" DATA b(): LOAD \"s\" SCREEN$: PRINT PEEK 40000;b(2);POINT (5,5)\n";
    let text = desk.run_with_input("typein run", loading).succeeds().text();
    assert_contains(&text, "kept\nmerged\n");
    assert_contains(&text, "781\n");
}

#[test]
fn saving_at_true_speed_gives_the_same_blocks() {
    for real_tape in [false, true] {
        let settings = Settings { real_tape, ..Settings::default() };
        let mut spectrum = Spectrum::with(Software::Nothing, &settings)
            .answering("10 PRINT \"loaded\"\nSAVE \"hello\"");
        let [_, data] = hello();
        assert!(spectrum.take_saves()[0].ends_with(&data));
        assert_eq!(spectrum.elapsed() > 7.0, real_tape);
    }
}

#[test]
fn a_name_on_tape_is_no_path_and_the_opened_tape_is_not_changed() {
    let image = tap(&saved_program("game", "10 SAVE \"../../x\": SAVE \"game.tap\""));
    let desk = Desk::new().with("game.tap", &image);
    desk.run("typein run game.tap --saves .").succeeds();
    assert_eq!(desk.names_in(""), ["game-001.tap", "game-002.tap", "game.tap"]);
    assert!(desk.read("game.tap") == image);
    let tape = read(&desk.read("game-001.tap")).unwrap().tape;
    assert_eq!(&files_on(&tape).next().unwrap().header.name, b"../../x   ");
}

#[test]
fn verify_finds_a_difference() {
    let spectrum = Spectrum::running("10 SAVE \"c\" CODE 40000,9: POKE 40004,1: VERIFY \"c\" CODE")
        .until_it_ends();
    assert_eq!(spectrum.report(), "R Tape loading error, 10:3");
}
