//! An output never destroys work, and never leaves a needless copy.

use super::desk_with;
use crate::support::signals::*;
use crate::support::*;
use typein::formats::header::Header;

fn backups_on(desk: &Desk) -> Vec<String> {
    desk.names_in("").into_iter().filter(|name| name.ends_with('~')).collect()
}

fn forget_receipts(desk: &Desk) {
    std::fs::remove_dir_all(desk.path("home")).unwrap();
}

#[test]
fn a_source_that_is_listed_over_is_kept_and_never_over_an_earlier_backup() {
    let desk = desk_with("# My notes\n10 CLS\n");
    desk.run("typein build -o a.tap a.bas").succeeds();
    desk.run("typein list a.tap -o a.bas").succeeds().says("the old a.bas is kept as a.bas.~1~");
    assert_eq!(desk.run("typein list a.tap -o a.bas").succeeds().stderr, "");
    desk.write("a.bas", "  10 NEW\n");
    desk.run("typein list a.tap -o a.bas").succeeds().says("a.bas.~2~");
    let texts = ["a.bas", "a.bas.~1~", "a.bas.~2~"].map(|name| desk.text(name));
    assert_eq!(texts, ["  10 CLS\n", "# My notes\n10 CLS\n", "  10 NEW\n"]);
}

#[test]
fn a_source_does_not_become_typeins_own_by_being_rewritten() {
    let desk = desk_with("  10 CLS\n").with("b.tap", tap(&saved_program("b", "1 NEW")));
    desk.run("typein renumber -w -s 20 a.bas").succeeds();
    desk.run("typein build -o a.tap a.bas").succeeds();
    assert_eq!(desk.run("typein list a.tap -o a.bas").succeeds().stderr, "");
    desk.run("typein list b.tap -o a.bas").succeeds().says("a.bas.~1~");
}

#[test]
fn every_output_refuses_or_keeps_every_kind_of_file() {
    let desk = desk_with("10 PRINT 1").with("old.bas", "10 BEEP .1,1: PRINT 2");
    desk.run("typein run old.bas --screenshot k.png --save k.szx --gif k.gif").succeeds();
    desk.run("typein run old.bas --screenshot k.scr --save k.z80").succeeds();
    for arguments in ["-o k.tap", "-o k.wav", "-3 -o k.p3"] {
        desk.run(&format!("typein build -n old {arguments} old.bas")).succeeds();
    }
    forget_receipts(&desk);
    let made = ["k.png", "k.szx", "k.gif", "k.scr", "k.z80", "k.tap", "k.wav", "k.p3"];
    let others = [
        ("k.bas", desk.read("old.bas")),
        ("k.rzx", b"RZX!\0\x0D".into()),
        ("k.pok", b"NLives\nZ 8 40000 0 0\nY\n".into()),
        ("k.zip", zip(&[("a.tap", b"")])),
        ("k.gz", fixture("tapes/hello.tzx.gz")),
        ("k.txt", b"To do: everything".into()),
    ];
    let commands = [
        ("build a.bas -o", "k.tap k.wav k.p3"),
        ("build -r a.bas -o", "k.p3 k.scr k.z80 k.pok"),
        ("list a.bas -o", "k.bas"),
        ("convert a.bas -o", "k.bas"),
        ("run a.bas --wav", "k.wav"),
        ("run a.bas --gif", ""),
        ("run a.bas --screen-text", ""),
    ];
    for (name, old) in made.map(|name| (name, desk.read(name))).into_iter().chain(others) {
        let own = match name {
            "k.png" | "k.scr" => Some(("run a.bas --screenshot", name)),
            "k.szx" | "k.z80" => Some(("run a.bas --save", name)),
            _ => None,
        };
        for (command, replaced) in commands.into_iter().chain(own) {
            let desk = desk_with("10 PRINT 1").with(name, &old);
            let outcome = desk.run(&format!("typein {command} {name}"));
            let place = if replaced.contains(name) || ["k.gif", "k.txt"].contains(&name) {
                outcome.succeeds().says(&format!("kept as {name}.~1~"));
                format!("{name}.~1~")
            } else {
                outcome.ends_with(2).says("it holds");
                name.into()
            };
            assert!(desk.read(&place) == old, "{command} {name}");
        }
    }
}

#[test]
fn the_sound_of_a_run_does_not_destroy_a_tape_that_was_built_as_sound() {
    let desk = desk_with("10 CLS");
    desk.run("typein build -o a.wav a.bas").succeeds();
    desk.run("typein run a.bas --wav a.wav").succeeds().says("a.wav.~1~");
    desk.run("typein list a.wav.~1~").prints("  10 CLS\n");
}

#[test]
fn commands_that_are_run_again_after_an_edit_leave_no_backup() {
    let desk = Desk::new().with("t.scr", [0; 6912]);
    for number in 1..=2 {
        desk.write("a.bas", format!("10 PRINT {number}"));
        for command in [
            &format!("build -n v{number} -o a.tap a.bas"),
            "build t.scr a.bas",
            "build -o a.wav a.bas",
            "build -r -o a.bin a.bas",
            "build -3 -o p3.bas a.bas",
            "list a.tap -o b.bas",
            "convert a.bas -o c.bas",
            "run a.bas --wav s.wav --gif s.gif --screenshot s.scr --save s.sna --screen-text s.txt",
        ] {
            let stderr = desk.run(&format!("typein {command}")).succeeds().stderr;
            assert!(command.starts_with("run") || stderr.is_empty(), "{stderr}");
        }
    }
    assert_eq!(backups_on(&desk), [""; 0]);
    desk.run("typein build a.bas").ends_with(2).says("more than one program");
}

#[test]
fn a_tape_that_was_built_elsewhere_is_rebuilt_in_silence() {
    let desk = Desk::new().with("t.scr", [0; 6912]);
    for (number, parts) in ["a.bas", "-n a a.bas", "a.bas t.scr", "a.bas t.scr"].iter().enumerate()
    {
        desk.write("a.bas", format!("10 PRINT {number}"));
        for tape in ["a.tap", "a.tzx", "a.wav"] {
            assert_eq!(desk.run(&format!("typein build -o {tape} {parts}")).succeeds().stderr, "");
        }
        forget_receipts(&desk);
    }
    assert_eq!(backups_on(&desk), [""; 0]);
}

#[test]
fn a_tape_with_more_on_it_than_the_build_is_kept() {
    let own = saved_program("a", "10 NEW");
    let code = Header::of_code(b"a", 1, 40_000).blocks(&[1]);
    for (name, old) in [
        ("x.tap", tap(&saved_program("another", "10 NEW"))),
        ("x.tap", tap(&saved_program("a", "10 NEW\n#variables 61 00 00 05 00 00"))),
        ("x.tap", tap(&[&own[..], &code].concat())),
        ("x.tap", tap(&[&own[..], &code[1..]].concat())),
        ("x.tap", [tap(&own), vec![200, 0, 1]].concat()),
        ("x.tzx", tzx(&[standard_block(&own[0]), turbo_block(BITS, &own[1])])),
    ] {
        let desk = desk_with("10 CLS").with(name, &old);
        desk.run(&format!("typein build -n a -o {name} a.bas")).succeeds().says("kept as");
        assert_eq!(desk.read(&format!("{name}.~1~")), old);
    }
}
