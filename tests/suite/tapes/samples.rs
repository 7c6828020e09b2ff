//! Small files, each of which stands for a kind that is easy to misread.

use super::hello;
use crate::support::signals::*;
use crate::support::*;
use typein::formats::block::framed;

fn run(name: &str) -> Outcome {
    Desk::new().with(name, fixture(&format!("tapes/{name}"))).run(&format!("typein run {name}"))
}

#[test]
fn each_gives_its_text() {
    for (name, text) in [
        ("jump-back.tzx", "main\nlevel\n"),
        ("select-menu.tzx", "hello\n"),
        ("archive-short.tzx", "hello\n"),
        ("hello.tzx.gz", "hello\n"),
        ("tapepos.szx", "hello\n"),
        ("kempston.z80", "alive 0 191\n"),
        ("kempston.szx", "alive 0 191\n"),
        ("im.sna", "alive 255 191\n"),
        ("locked48.z80", "alive 255 191\n"),
    ] {
        assert!(!run(name).succeeds().prints(text).stderr.contains("warning"), "{name}");
    }
    run("only128.tzx").succeeds().prints("hello\n").says("on a 128K");
    run("array-only.tap").ends_with(2).says("LOAD \"\" DATA a$()");
}

#[test]
fn a_file_that_is_not_read_is_named_for_what_it_is() {
    for (name, bytes, what) in [
        ("a.trd", &[0, 1][..], "a TR-DOS disk"),
        ("a.mdr", &[0], "Microdrive"),
        ("a", b"MV - CPCEMU\0", "Spectrum +3"),
    ] {
        for command in ["run", "check"] {
            Desk::new()
                .with(name, bytes)
                .run(&format!("typein {command} {name}"))
                .ends_with(2)
                .says(what);
        }
    }
    Desk::new().with("game.p", "10 PRINT 1").run("typein run game.p").succeeds();
}

#[test]
fn bytes_after_a_header_or_a_program_are_no_damage_and_hide_nothing() {
    let blocks = hello().map(|block| [block, vec![1, 2, 7]].concat());
    let desk = Desk::new().with("a.tap", tap(&[&blocks[..], &[vec![0xFF, 1, 2]]].concat()));
    assert_eq!(desk.run("typein run a.tap").succeeds().prints("loaded\n").stderr, "0 OK, 10:1\n");
    assert_contains(&desk.run("typein list a.tap").succeeds().text(), "PRINT \"loaded\"");
}

#[test]
fn the_tape_is_still_running_for_a_loader_that_listens_at_once() {
    // It looks at EAR too seldom to be taken for a loader.
    let listening =
        "#autostart 10\n10 FOR i=1 TO 60: IF IN 254=191 THEN NEXT i: STOP\n20 PRINT \"heard\"";
    let [header, data] = saved_program("a", listening);
    let with_no_pause = tzx_block(0x10, &[&[0, 0], &counted(2, &data)]);
    let desk = Desk::new().with(
        "a.tzx",
        tzx(&[
            standard_block(&header),
            with_no_pause,
            turbo_block([400, 800], &framed(0xFF, &[0; 9])),
        ]),
    );
    desk.run("typein run a.tzx").succeeds().prints("heard\n");
}

#[test]
fn a_stop_for_the_48k_does_not_stop_a_128k() {
    let image =
        tzx(&[hello().map(|block| standard_block(&block)).concat(), tzx_block(0x2A, &[&[0; 4]])]);
    let stops = |model| {
        typein::formats::TapeFormat::Tzx
            .read_for(model, &image)
            .unwrap()
            .tape
            .blocks
            .iter()
            .any(|block| block.stops)
    };
    assert_eq!(typein::Model::ALL.map(stops), [true, false, false]);
}
