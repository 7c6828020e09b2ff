//! Against zmakebas, Fuse's utilities and OpenSE BASIC, as Debian packages them.

use crate::support::*;
use typein::basic::lister::is_same_program;

/// Nothing here touches one of zmakebas's defects.
const LISTING: &str = r#"# a comment
10 rem Plain  words: PRINT
20 let total=.5+1e10+65536+bin 101+3.14159: randomise
30 print at 1,2;"\a\::\ '\*`\\\{16}\{2}";\
   total: goto 50
50 if total<>1 and total>=2 then gosub 60
60 open#4,"p": for i=1 to 2 step .1: next i
"#;

#[test]
#[ignore = "needs zmakebas"]
fn build_writes_what_zmakebas_does() {
    let desk = Desk::new()
        .with("a.bas", LISTING)
        .with("labels.bas", "@top:\nprint 1\n@next: goto @top \n");
    for flags in
        ["a.bas", "-a 20 -n LongerThanTen a.bas", "-r a.bas", "-l -s 5 -i 7 -a @next labels.bas"]
    {
        let theirs = desk.run(&format!("zmakebas -o - {flags}")).succeeds().stdout;
        assert_eq!(
            desk.run(&format!("typein build --numbers exact -o - {flags}")).succeeds().stdout,
            theirs,
            "{flags}"
        );
    }
}

#[test]
#[ignore = "needs fuse-emulator-utils"]
fn fuse_reads_our_tapes() {
    let desk = Desk::new();
    desk.run("typein build -n salvo -a 1 -o a.tzx salvo").succeeds();
    desk.run_with_input("typein run --saves .", "10 PRINT 1\nSAVE \"typed\"\n").succeeds();
    for (tape, name) in [("a.tzx", "salvo"), ("typein-001.tap", "typed")] {
        let text = desk.run(&format!("tzxlist {tape}")).succeeds().text();
        assert!(text.contains(name) && text.matches("(PASS)").count() == 2, "{text}");
    }
    let listed = listing(&desk.run("listbasic a.tzx").succeeds().text()).program;
    assert!(is_same_program(
        &listed.lines,
        &listing(&desk.run("typein list a.tzx").text()).program.lines
    ));
}

#[test]
#[ignore = "needs fuse-emulator-utils"]
fn we_read_fuses_tapes() {
    let desk = Desk::new().with("a.bas", "10 PRINT \"loaded\"");
    desk.run("typein build a.bas").succeeds();
    for name in ["a.tzx", "a.csw"] {
        desk.run(&format!("tapeconv out.tap {name}")).succeeds();
        for options in ["", " --real-tape"] {
            assert_contains(
                &desk.run(&format!("typein run {name}{options}")).succeeds().text(),
                "loaded",
            );
        }
    }
}

#[test]
#[ignore = "needs fuse-emulator-utils"]
fn snapshots_go_through_snapconv_in_every_direction() {
    let with_ram_disk = "10 DIM a(1): LET a(1)=42: SAVE !\"a\" DATA a(): PAUSE 100: LOAD !\"a\" DATA b(): PRINT b(1)";
    let desk =
        Desk::new().with("a.bas", "10 LET a=40: PAUSE 100: PRINT a+2").with("b.bas", with_ram_disk);
    for (program, from) in ["a.bas", "b.bas", "b.bas --model pentagon"]
        .into_iter()
        .flat_map(|program| ["sna", "z80", "szx"].map(|from| (program, from)))
    {
        desk.run(&format!("typein run {program} --seconds 1 --save ours.{from}")).succeeds();
        for to in ["sna", "z80", "szx"] {
            desk.run(&format!("snapconv ours.{from} theirs.{to}")).succeeds();
            desk.run(&format!("typein run theirs.{to}")).succeeds().prints("42\n");
        }
    }
}

#[test]
#[ignore = "needs opense-basic"]
fn an_unknown_rom_runs_a_listing_and_says_what_it_cannot_do() {
    let desk = Desk::new().with("a.bas", "10 PRINT 6*7");
    let line = "typein run a.bas --rom /usr/share/spectrum-roms/opense.rom";
    desk.run(line).ends_with(2).says("give --seconds");
    let outcome = desk
        .run(&format!("{line} --seconds 2 --screen-text -"))
        .succeeds()
        .says("cannot follow this ROM");
    assert!(outcome.text().starts_with("42"), "{}", outcome.text());
}

#[test]
#[ignore = "needs opense-basic"]
fn the_loader_gives_the_screen_back_on_a_rom_with_other_messages() {
    let desk =
        Desk::new().with("a.bas", "10 PRINT AT 5,0;\"back\": PAUSE 0").with("t.scr", [0; 6912]);
    desk.run("typein build -o a.tap t.scr a.bas").succeeds();
    desk.run("typein run a.tap --rom /usr/share/spectrum-roms/opense.rom --seconds 70 --screenshot a.scr");
    let screen = desk.read("a.scr");
    let has_ink = |cell: &usize| (0..8).any(|line| screen[256 * line + cell] != 0);
    assert_eq!(Vec::from_iter((0..256).filter(has_ink)), [160, 161, 162, 163]);
}

#[test]
#[ignore = "needs pasmo and fuse-emulator-utils"]
fn the_manuals_game_is_built_played_and_read_by_fuses_tools() {
    let desk = Desk::new();
    for name in ["game.bas", "title.bas", "scroll.asm"] {
        desk.write(name, std::fs::read(project_file("basic/starfall").join(name)).unwrap());
    }
    desk.run("pasmo scroll.asm scroll.bin").succeeds();
    desk.run("typein run title.bas --seconds 10 --screenshot title.png").succeeds();
    for output in ["starfall.tap", "starfall.wav"] {
        desk.run(&format!("typein build -o {output} title.png scroll.bin@40000 game.bas"))
            .succeeds();
    }
    desk.run("audio2tape -r starfall.wav heard.tzx").succeeds();
    for tape in ["starfall.tap", "heard.tzx"] {
        let text = desk.run(&format!("tzxlist {tape}")).succeeds().text();
        assert_eq!(text.matches("(PASS)").count(), 8, "{text}");
    }
    for program in ["starfall.tap", "game.bas --code scroll.bin@40000"] {
        let outcome =
            desk.run(&format!("typein run {program} --seed 1 --seconds 60 --press 1-2:o"));
        assert_contains(&outcome.succeeds().text(), "HIT!");
    }
}
