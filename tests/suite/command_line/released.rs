//! Files that earlier releases stored.

use crate::support::*;

fn desk_with_released(names: &[&str]) -> Desk {
    let desk = Desk::new();
    for name in names {
        desk.write(name.rsplit('/').next().unwrap(), fixture(&format!("released/{name}")));
    }
    desk
}

#[test]
fn a_machine_saved_during_copy_prints_the_rest_and_loads_from_its_tape() {
    let desk = desk_with_released(&["mid-copy.szx"]);
    assert_contains(&desk.run("typein run mid-copy.szx").succeeds().text(), "part 2");
    let (expected, dots) =
        (fixture("released/mid-copy.pbm"), dots_in(&desk.read("mid-copy-001.png")));
    assert_eq!(expected, [format!("P4\n256 {}\n", dots.len() / 32).as_bytes(), &dots].concat());
}

#[test]
fn a_quick_save_plays_on_to_the_end() {
    let desk = desk_with_released(&["quick/battleships-quick.szx"]);
    desk.run_with_input(
        "typein run battleships-quick.szx --caps --screenshot end.scr",
        &fixture_text("released/battleships.in"),
    )
    .succeeds();
    assert!(desk.read("end.scr") == fixture("battleships/seed-2.scr"));
}

#[test]
fn a_save_is_found_and_loaded() {
    desk_with_released(&["scores.bas", "saves/scores-001.tap"])
        .run("typein run scores.bas --saves .")
        .succeeds()
        .prints("1982\n");
}

#[test]
fn a_save_and_a_128k_snapshot_of_version_2_load() {
    let names = ["keeper.bas", "home/saves/keeper-001.tap", "asks-128.szx"];
    let desk = Desk::new().with_fixtures("released/8be3244", &names);
    let outcome = desk.run("typein run keeper.bas").succeeds();
    assert!(!outcome.prints("1983\n").stderr.contains("another program"));
    assert_contains(&desk.run_with_input("typein run asks-128.szx", "1\n").succeeds().text(), "42");
}
