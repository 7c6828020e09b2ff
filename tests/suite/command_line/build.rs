//! `typein build` and `typein list`.

use super::desk_with;
use crate::support::signals::{saved_program, standard_block, tap, tzx};
use crate::support::*;

const TEXT: &str = "  10 PRINT \"hi\"\n";

#[test]
fn the_defaults_are_zmakebass() {
    let desk = Desk::new();
    desk.run_with_input("typein build", TEXT).succeeds();
    assert_eq!(desk.read("out.tap"), tap(&saved_program("", TEXT)));
}

#[test]
fn each_form_of_output_has_the_program() {
    let (desk, lines) = (desk_with(TEXT), listing(TEXT).program.lines);
    assert_eq!(desk.run("typein build -r -o - a.bas").stdout, lines);
    let plus3dos = desk.run("typein build -3 -o - a.bas").stdout;
    assert!(plus3dos.starts_with(b"PLUS3DOS\x1A") && plus3dos[128..] == lines);
    desk.run("typein build -n name -o a.TZX a.bas").succeeds();
    assert_eq!(
        desk.read("a.TZX"),
        tzx(&saved_program("name", TEXT).map(|bytes| standard_block(&bytes)))
    );
    desk.run("typein list a.TZX").prints(TEXT);
}

#[test]
fn labels_are_numbered_as_asked_and_can_start_the_program() {
    let desk = desk_with("CLS\n@go: GO TO @go");
    desk.run("typein build -l -s100 -i 5 -a @go a.bas").succeeds();
    desk.run("typein list out.tap").prints("#autostart 105\n 100 CLS\n 105 GO TO 105\n");
}

#[test]
fn a_failed_build_leaves_the_old_tape_and_the_listing() {
    let desk = desk_with("10 PRNT").with("a.tap", "old");
    desk.run("typein build -o a.tap a.bas").ends_with(1);
    desk.run("typein build -o a.bas a.bas").ends_with(2);
    assert_eq!([desk.text("a.tap"), desk.text("a.bas")], ["old", "10 PRNT"]);
}

#[test]
fn list_chooses_among_a_tapes_programs() {
    let desk = Desk::new().with(
        "a.tap",
        tap(&[saved_program("one", "1 CLS"), saved_program("\x1B[2J", TEXT)].concat()),
    );
    let outcome = desk.run("typein list a.tap").prints("   1 CLS\n").says("--program N");
    assert!(!outcome.stderr.contains('\x1B'));
    desk.run("typein list a.tap --program 2").prints(TEXT);
    desk.run("typein list a.tap --program 3").ends_with(2).says("last BASIC program is number 2");
    let all = desk.run("typein list a.tap --program all").succeeds();
    assert!(
        all.text().starts_with("# 1 \"one\"\n   1 CLS\n\n# 2 \"") && all.text().ends_with(TEXT)
    );
    assert!(all.stderr.is_empty() && !all.text().contains('\x1B'));
}
