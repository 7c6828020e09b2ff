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
    assert_eq!(desk.names_in(""), ["game-001.tap", "game-002.tap", "game.tap", "home"]);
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

const HIGH_SCORE: &str = "10 INPUT n: DIM h(1)
20 IF n THEN LET h(1)=n: SAVE \"best\" DATA h(): STOP
30 LOAD \"best\" DATA h(): PRINT h(1)";

#[test]
fn programs_of_one_name_load_their_own_saves_and_another_only_with_a_word() {
    for folder in ["", " --saves kept"] {
        let desk = Desk::new().with("a/game.bas", HIGH_SCORE).with("b/game.bas", HIGH_SCORE);
        let run = |name: &str, input| {
            desk.run_with_input(&format!("typein run {name}/game.bas{folder}"), input).succeeds()
        };
        run("b", "22");
        run("a", "0").prints("0\n22\n").says("another program's");
        run("a", "11");
        run("b", "33");
        assert!(!run("a", "0").prints("0\n11\n").stderr.contains("another"));
        run("b", "0").prints("0\n33\n");
    }
}

#[test]
fn a_load_of_any_name_takes_no_save_of_a_program_with_another_name() {
    let desk = Desk::new().with("a.bas", HIGH_SCORE).with("b.bas", "10 LOAD \"\" DATA h()");
    desk.run_with_input("typein run a.bas", "5").succeeds();
    desk.run("typein run b.bas").ends_with(2).says("--tape FILE");
}

#[test]
fn a_header_with_no_data_hides_no_save() {
    let desk = Desk::new().with("game.bas", HIGH_SCORE);
    desk.run_with_input("typein run game.bas --saves .", "7").succeeds();
    let whole = desk.read("game-001.tap");
    desk.write("game-002.tap", &whole[..21]);
    desk.write("game-003.tap", &whole[..whole.len() - 2]);
    desk.run_with_input("typein run game.bas --saves .", "0").succeeds().prints("0\n7\n");
}

#[test]
fn machine_code_verifies_its_save_and_loads_it_in_a_later_run() {
    for option in ["", " --real-tape", " --model 128"] {
        let desk = Desk::new().with_fixtures("tapes", &["own-save.tap"]);
        let run = |input| desk.run_with_input(&format!("typein run own-save.tap{option}"), input);
        run("load").ends_with(2).says("waiting to load");
        assert!(run("save").succeeds().text().ends_with("save\n1\n"));
        assert!(run("load").succeeds().text().ends_with("load\n1\n7\n"));
    }
}

#[test]
fn a_report_does_not_point_into_a_listing_that_load_has_replaced() {
    let other = tap(&saved_program("other", "#autostart 10\n10 PRINT 1/0"));
    let desk = Desk::new().with("game.bas", "10 PRINT 1/2\n20 LOAD \"\"").with("other.tap", other);
    let outcome = desk.run("typein run game.bas --tape other.tap").says("6 Number too big, 10:1");
    assert!(!outcome.stderr.contains("1/2"), "{}", outcome.stderr);
}
