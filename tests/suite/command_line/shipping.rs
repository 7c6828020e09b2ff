//! Tapes of several parts, code in memory, held keys, and results for scripts.

use super::desk_with;
use crate::support::*;
use serde_json::{Value, json};

/// LD BC,42 and RET.
const CODE: [u8; 4] = [0x01, 42, 0, 0xC9];
const PICTURE: &str =
    "10 PAPER 1: CLS: INK 6: CIRCLE 99,99,50: PRINT BRIGHT 1; INK 2;\"hi\": PAUSE 0";

fn png_of(width: u32, height: u32, colour: impl Fn(u32, u32) -> [u8; 3]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let pixels: Vec<u8> =
        (0..width * height).flat_map(|at| colour(at % width, at / width)).collect();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

fn json_in(outcome: &Outcome) -> Value {
    serde_json::from_slice(&outcome.stdout).unwrap()
}

#[test]
fn a_tape_of_four_parts_loads_by_itself_as_a_tap_a_tzx_and_sound() {
    let desk = desk_with(PICTURE)
        .with("loader.bas", "10 CLEAR 39999: LOAD \"\"SCREEN$: LOAD \"\"CODE: LOAD \"game\"")
        .with("game.bas", "10 PRINT USR 40000;\" \";ATTR (20,0)")
        .with("code.bin", CODE);
    desk.run("typein run a.bas --screenshot title.scr").ends_with(3);
    for tape in ["g.tap", "g.tzx", "g.wav"] {
        desk.run(&format!("typein build -o {tape} loader.bas title.scr code.bin@0x9C40 game.bas"))
            .succeeds();
        assert_contains(&desk.run(&format!("typein run {tape}")).succeeds().text(), "42 8\n");
        let info = json_in(&desk.run(&format!("typein info --json {tape}")).succeeds());
        let names: Vec<&Value> =
            info[0]["contents"].as_array().unwrap().iter().map(|item| &item["name"]).collect();
        assert_eq!(json!(names), json!(["loader", "title", "code", "game"]));
        assert_eq!(
            (&info[0]["model"], &info[0]["contents"][2]["address"]),
            (&json!("48"), &json!(40000))
        );
    }
    desk.run("typein build -o x.tap code.bin").ends_with(2).says("code.bin@40000");
    desk.run("typein build -o x.tap code.bin@65534").ends_with(2).says("past the end");
    desk.run("typein build -o code.bin game.bas code.bin@40000").ends_with(2);
    desk.run("typein build -r -o x.bin game.bas code.bin@40000").ends_with(2);
}

#[test]
fn screens_and_code_before_the_program_get_a_loader() {
    let desk = desk_with(
        "10 DIM a(1500): PRINT USR 40000;\" \";USR 23296;\" \";USR 65400;\" \";PEEK 23295",
    )
    .with("title.scr", [7; 6912])
    .with("c.bin", CODE);
    let parts = "c.bin@65400 title.scr c.bin@40000 c.bin@23296 a.bas";
    assert_eq!(desk.run(&format!("typein build -o x.tap {parts}")).succeeds().stderr, "");
    desk.run("typein run x.tap").succeeds().prints("42 42 42 7\n");
    assert_contains(&desk.run("typein list --program 1 x.tap").text(), "2 CLEAR 39999\n");

    desk.write("a.bas", "10 PRINT PEEK 16384");
    desk.run("typein build -o title.tap title.scr").succeeds();
    desk.run("typein build -o y.tzx title.tap a.bas").succeeds();
    for model in ["48", "128"] {
        desk.run(&format!("typein run y.tzx --model {model}")).succeeds().prints("7\n");
    }
    assert!(!desk.run("typein list --program 1 y.tzx").text().contains("CLEAR"));
}

#[test]
fn code_that_leaves_no_room_for_the_variables_is_warned_of() {
    for program in [
        "10 DIM a(100,4): PRINT 7",
        "10 DIM a$(9): DIM a$(60,32): DIM b(9): PRINT 7",
        "10 DIM a(99): GO SUB 20: DIM a(300): PRINT 7: STOP\n20 FOR i=1 TO 2: LET b$=\"abc\": NEXT i: RETURN",
    ] {
        let desk = desk_with(program).with("c.bin", CODE);
        desk.run("typein build -o a.tap a.bas").succeeds();
        for part in ["a.bas", "a.tap"] {
            let build = |at: u32| desk.run(&format!("typein build -o x.tap c.bin@{at} {part}"));
            let warning = build(25_000).succeeds().says("may stop with Out of memory").stderr;
            desk.run("typein run x.tap").ends_with(1).says("Out of memory");
            let enough: u32 = warning.split_whitespace().last().unwrap().parse().unwrap();
            build(23_900).succeeds().says(&format!("up to about {enough}"));
            assert_eq!(build(enough).succeeds().stderr, "");
            assert_contains(&desk.run("typein run x.tap").text(), "7\n");
        }
    }
    for (program, is_tight) in [
        ("10 DIM a(150): DIM a(150): DIM a(150)", false),
        ("10 REM DIM a(999)\n20 PRINT \"DIM a(999)\"", false),
        ("10 DIM a$(700)", false),
        ("10 DIM a(700)", true),
        ("10 DIM a(60000,60000,60000,60000,60000)", true),
    ] {
        let desk = desk_with(program).with("c.bin", CODE);
        let outcome = desk.run("typein build -o x.tap c.bin@25000 a.bas").succeeds();
        assert_eq!(outcome.stderr.contains("too little room"), is_tight, "{program}");
    }
}

#[test]
fn list_passes_over_the_loader_that_build_wrote_and_no_other() {
    let desk =
        desk_with("10 CLS").with("t.scr", [7; 6912]).with("c.bin", CODE).with("b.bas", "5 CLS");
    for (parts, note) in [
        ("t.scr c.bin@40000 a.bas", "--program 1 lists it"),
        ("a.bas c.bin@40000", "--program 1 lists it"),
        ("--no-convert t.scr a.bas", "--program 1 lists it"),
        ("t.scr a.bas b.bas", "chooses from 2 \"a\", 3 \"b\""),
    ] {
        desk.run(&format!("typein build -o x.tzx {parts}")).succeeds();
        desk.run("typein list x.tzx").succeeds().says(note).prints("#autostart 0\n  10 CLS\n");
        assert_contains(&desk.run("typein list --program 1 x.tzx").text(), "LOAD");
    }
    desk.write("own.bas", "#autostart 1\n1 CLEAR 39000\n2 LOAD \"\"CODE\n3 LOAD \"\"");
    desk.run("typein build -o y.tap own.bas c.bin@40000 a.bas").succeeds();
    assert_contains(&desk.run("typein list y.tap").says("the first of 2").text(), "CLEAR 39000");
}

fn names_on(desk: &Desk, tape: &str) -> String {
    let info = json_in(&desk.run(&format!("typein info --json {tape}")).succeeds());
    let names =
        info[0]["contents"].as_array().unwrap().iter().map(|item| item["name"].as_str().unwrap());
    names.collect::<Vec<_>>().join(" ")
}

#[test]
fn the_picture_comes_first_and_no_name_is_printed_on_it() {
    let picture: Vec<u8> = (0..6912).map(|at| (at % 113) as u8).collect();
    let desk =
        desk_with("10 PAUSE 0: PRINT AT 0,0;USR 40000").with("t.scr", &picture).with("c.bin", CODE);
    for parts in ["t.scr c.bin@40000 a.bas", "a.bas c.bin@40000 t.scr", "c.bin@40000 a.bas t.scr"] {
        desk.run(&format!("typein build -o x.tap {parts}")).succeeds();
        assert_eq!(names_on(&desk, "x.tap"), "a t c a");
    }
    for options in ["--model 48", "--model 128", "--real-tape"] {
        desk.run(&format!("typein run x.tap {options} --screenshot seen.scr")).ends_with(3);
        assert!(desk.read("seen.scr") == picture, "{options}");
        desk.run(&format!(
            "typein run x.tap {options} --press 80:a --seconds 81 --screen-text seen.txt"
        ))
        .succeeds();
        assert!(desk.text("seen.txt").starts_with("42"), "{options}");
    }
}

#[test]
fn a_program_that_loads_its_own_parts_gets_no_second_loader() {
    // LD IX,40000, LD DE,17, XOR A, SCF, JP LD_BYTES.
    let own_loader = "FOR i=0 TO 11: READ b: POKE 50000+i,b: NEXT i: RANDOMIZE USR 50000: DATA 221,33,64,156,17,17,0,175,55,195,86,5";
    for (program, parts, names) in [
        ("CLEAR 39999: LOAD \"\"SCREEN$: LOAD \"\"CODE", "a.bas t.scr c.bin@40000", "a t c"),
        ("CLEAR 39999: LOAD \"\"SCREEN$: LOAD \"\"CODE", "t.scr c.bin@40000 a.bas", "a t c"),
        ("PAUSE 0: LOAD \"c\"CODE: LOAD \"t\"SCREEN$", "t.scr c.bin@40000 a.bas", "a c t"),
        ("LOAD \"\"CODE 16384", "t.scr a.bas", "a t"),
        ("LOAD \"\"CODE", "t.scr c.bin@40000 a.bas", "a t a c"),
        ("LOAD \"\"CODE", "t.scr a.bas c.bin@40000", "a t a c"),
        (own_loader, "a.bas c.bin@40000", "a c"),
        ("IF INKEY$=\"l\" THEN LOAD \"saved\"CODE", "c.bin@40000 a.bas", "a c a"),
        ("PRINT \"LOAD\": REM LOAD", "a.bas c.bin@40000", "a c a"),
        ("CLS", "a.bas c.bin@40000 --no-loader", "a c"),
    ] {
        let desk = desk_with(&format!("10 {program}")).with("t.scr", [7; 6912]).with("c.bin", CODE);
        desk.run(&format!("typein build -o x.tap {parts}")).succeeds();
        assert_eq!(names_on(&desk, "x.tap"), names, "{program}: {parts}");
        desk.run("typein run x.tap --press 5:a").succeeds();
    }
}

#[test]
fn an_ordinary_picture_is_fitted_when_that_is_asked_for() {
    let desk = Desk::new();
    let fitted = |png: Vec<u8>| {
        desk.write("p.png", png);
        desk.run("typein build -o p.tap p.png").ends_with(2).says("--fit");
        desk.run("typein build --fit -r -o - p.png").succeeds().stdout
    };
    let paper =
        |screen: &[u8], row: usize, column: usize| screen[6144 + 32 * row + column] >> 3 & 7;
    // A square keeps its shape, between black margins, and its flat colours stay flat.
    let screen =
        fitted(png_of(600, 600, |x, _| if x < 300 { [230, 20, 25] } else { [10, 240, 230] }));
    assert_eq!([3, 4, 15, 16, 27, 28].map(|column| paper(&screen, 9, column)), [0, 2, 2, 5, 5, 0]);
    assert!(screen[..6144].iter().all(|&byte| byte == 0));
    let screen = fitted(png_of(4, 3, |_, _| [128; 3]));
    let dots: u32 = screen[..6144].iter().map(|byte| byte.count_ones()).sum();
    assert!((20_000..30_000).contains(&dots), "{dots}");
    for (width, height) in [(1, 1), (3000, 1), (1, 3000)] {
        assert_eq!(paper(&fitted(png_of(width, height, |_, _| [255, 255, 0])), 0, 0), 6);
    }
    desk.write("p.png", png_of(256, 192, |x, y| [0, 0, 0xB0 * u8::from((x + y) % 3 == 0)]));
    let [exact, fitted] = ["", "--fit "]
        .map(|fit| desk.run(&format!("typein build {fit}-r -o - p.png")).succeeds().stdout);
    assert!(exact == fitted);
}

#[test]
fn no_other_tape_gets_a_loader() {
    let desk = desk_with("10 LOAD \"\"CODE").with("title.scr", [7; 6912]).with("c.bin", CODE);
    for parts in ["a.bas title.scr", "title.scr", "title.scr c.bin@40000", "c.bin@23800 a.bas"] {
        let outcome = desk.run(&format!("typein build -o x.tap {parts}")).succeeds();
        assert_eq!(outcome.stderr.contains("would overwrite BASIC"), parts.contains("23800"));
        let info = json_in(&desk.run("typein info --json x.tap"));
        assert_eq!(info[0]["contents"].as_array().unwrap().len(), parts.split(' ').count());
    }
}

#[test]
fn a_png_becomes_the_same_picture_or_its_cell_is_named() {
    let desk = desk_with(PICTURE);
    desk.run("typein run a.bas --screenshot a.png").ends_with(3);
    desk.run("typein build -r -o b.scr a.png").succeeds();
    desk.run("typein run b.scr --seconds 0.1 --screenshot b.png").succeeds();
    assert!(read_png(&desk.read("a.png")) == read_png(&desk.read("b.png")));
    let [red, green, bright_red] = [[0xCD, 0, 0], [0, 0xCD, 0], [0xFF, 0, 0]];
    for (pixels, words) in [
        ([red, green], "row 2, column 5 has 3 colours"),
        ([bright_red, bright_red], "row 2, column 5 has a bright colour and a normal one"),
        ([[0xFF, 0x80, 0], red], "row 2, column 5 has a pixel, at 40,16,"),
    ] {
        let colour =
            |x, y| if y == 16 && x / 2 == 20 { pixels[x as usize % 2] } else { [0, 0, 0xCD] };
        desk.write("c.png", png_of(256, 192, colour));
        desk.run("typein build -o c.tap c.png").ends_with(2).says(words);
    }
    desk.write("c.png", png_of(512, 384, |x, _| if x / 2 % 2 == 0 { bright_red } else { [0; 3] }));
    assert_eq!(desk.run("typein build -r -o - c.png").succeeds().stdout[0].count_ones(), 4);
    desk.write("c.png", png_of(200, 100, |_, _| red));
    desk.run("typein build -o c.tap c.png").ends_with(2).says("200 by 100");
}

#[test]
fn code_is_in_memory_and_basic_keeps_clear_of_it() {
    for (address, model) in [(40000, "48"), (65300, "48"), (23296, "48"), (60000, "128")] {
        let desk = desk_with(&format!("10 DIM a(1000): PRINT USR {address}")).with("c.bin", CODE);
        desk.run(&format!("typein run a.bas --code c.bin@{address} --model {model}"))
            .succeeds()
            .prints("42\n");
    }
    let desk = desk_with("10 CLS").with("c.bin", CODE);
    desk.run("typein run a.bas --code c.bin@23600").ends_with(1).says("BASIC's own memory");
    desk.run("typein run a.bas --code c.bin@40000 --code c.bin@40002")
        .ends_with(1)
        .says("other code");
    desk.run("typein run a.bas --code c.bin@100").ends_with(2).says("in the ROM");
}

#[test]
fn keys_and_the_joystick_are_held_from_one_second_to_another() {
    let desk =
        desk_with("10 FOR i=1 TO 4: PRINT IN 64510;\" \";IN 31: FOR j=1 TO 230: NEXT j: NEXT i");
    desk.run("typein run a.bas --press 0.5-2.5:qw --press 1.5-4.5:\\l\\f")
        .succeeds()
        .prints("191 0\n188 0\n188 18\n191 18\n");
    desk.run("typein run a.bas --press 3-1:q").ends_with(2).says("after the first");
}

#[test]
fn check_gives_json_and_goes_on_after_a_bad_file() {
    let desk =
        desk_with("10 LET fuel=1\n20 LET fue1=fuel: PRINT fuel").with("b.bas", "10 PRNT \u{9B}");
    let outcome = desk.run("typein check --json --typos a.bas b.bas c.bas").ends_with(2);
    let results = json_in(&outcome);
    assert!(!outcome.text().contains('\u{9B}'));
    assert_eq!(
        json!([results[0]["ok"], results[1]["ok"], results[2]["ok"]]),
        json!([true, false, false])
    );
    assert_eq!(results[0]["suspects"][0]["start"], json!({ "line": 2, "column": 8 }));
    assert_eq!(results[1]["messages"][0]["correction"], "PRINT");
    assert_contains(
        &desk.run("typein check --typos a.bas").succeeds().text(),
        "did you mean `fuel`?",
    );
}

#[test]
fn list_and_info_take_several_files() {
    let desk = desk_with("10 PLAY \"c\"").with("b.bas", "5 CLS");
    desk.run("typein build -o b.tap b.bas").succeeds();
    desk.run("typein run a.bas --save a.z80").succeeds();
    desk.run("typein list b.tap gone.tap a.z80")
        .ends_with(2)
        .prints("# b.tap\n   5 CLS\n\n# a.z80\n  10 PLAY \"c\"\n");
    let text = desk.run("typein info b.tap a.z80").succeeds().text();
    assert_contains(&text, "b.tap: a tape (TAP) for a 48K\n");
    assert_contains(&text, "a.z80: a snapshot (Z80) for a 128K\n");
}

#[test]
fn the_profile_knows_which_data_was_read() {
    desk_with("10 RESTORE 30: READ a,b: PRINT FN f(): STOP\n20 DATA 1\n30 DATA 2\n40 DATA 3\n50 DATA 4\n60 DEF FN f()=1")
        .run("typein run a.bas --profile")
        .says("never ran: 20, 50\n");
}
