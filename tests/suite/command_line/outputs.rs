//! What an output may replace, and how much a program may write.

use super::desk_with;
use crate::support::*;

const PROGRAM: &str = "10 PRINT \"precious\"\n";

#[test]
fn no_output_replaces_an_input_or_a_program_of_another_kind() {
    let desk = desk_with(PROGRAM).with("b.txt", PROGRAM).with("keys", "y\n");
    desk.run("typein build -o a.tap a.bas").succeeds();
    std::fs::hard_link(desk.path("a.bas"), desk.path("link")).unwrap();
    let tape = desk.read("a.tap");
    for arguments in [
        "run a.bas --wav a.bas",
        "run a.bas --gif link",
        "run --screen-text a.bas",
        "run a.bas --screen-text b.txt",
        "run a.bas --tape a.tap --wav a.tap",
        "run a.bas --wav a.tap",
        "run a.bas --wav one --gif ./one",
        "build a.bas -o b.txt",
        "build -r a.bas -o a.tap",
        "list a.bas -o a.tap",
        "convert b.txt -o a.tap",
    ] {
        desk.run(&format!("typein {arguments}")).ends_with(2).says("cannot write");
    }
    let mut answered = desk.command("typein run a.bas --screen-text keys");
    Outcome::from(
        answered.stdin(std::fs::File::open(desk.path("keys")).unwrap()).output().unwrap(),
    )
    .ends_with(2);
    assert_eq!(
        (desk.text("a.bas"), desk.text("b.txt"), desk.read("a.tap")),
        (PROGRAM.into(), PROGRAM.into(), tape)
    );
}

#[test]
fn an_output_replaces_an_earlier_one_of_its_own_kind() {
    let desk = desk_with("10 LIST").with("notes.txt", "To do:\nbuy milk and eggs\n");
    for arguments in [
        "run a.bas --screen-text s.txt --wav s.wav",
        "build a.bas -o a.tap",
        "list a.tap -o b.bas",
        "build -r a.bas -o r.tap",
        "build -r a.bas",
        "run a.bas --screen-text notes.txt",
    ] {
        desk.run(&format!("typein {arguments}")).succeeds();
        desk.run(&format!("typein {arguments}")).succeeds();
    }
}

#[test]
fn a_program_that_writes_without_end_is_stopped_at_the_limit() {
    for (statement, folder) in [("SAVE \"x\"CODE 0,100", "saves"), ("COPY", "out")] {
        let desk = desk_with(&format!("10 {statement}: GO TO 10"));
        desk.run("typein run a.bas --saves saves --printer out --max-output 2")
            .ends_with(2)
            .says("--max-output");
        assert_eq!(desk.names_in(folder).len(), 21);
    }
}

#[test]
fn a_closed_pipe_ends_a_trace() {
    let desk = desk_with("10 GO TO 10");
    let mut child = desk.command("typein run a.bas --trace").spawn().unwrap();
    drop(child.stderr.take());
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_usage_error_passes_on_no_escape_code() {
    let mut command = Desk::new().command("typein list a.tap \x1B[2Jb.tap");
    let outcome =
        Outcome::from(command.current_dir(".").env("CLICOLOR_FORCE", "1").output().unwrap())
            .ends_with(2)
            .says("b.tap");
    assert!(!outcome.stderr.contains("\x1B[2J"));
}

#[test]
fn a_mistyped_command_gets_the_right_one() {
    Desk::new().run("typein lsit x.tap").ends_with(2).says("did you mean `list`");
}

#[test]
fn an_encoding_can_be_named() {
    let desk = Desk::new().with("a.bas", b"10 PRINT \"\xA35\"");
    desk.run("typein run a.bas").ends_with(1).says("--encoding");
    desk.run("typein run a.bas --encoding latin1").succeeds().prints("£5\n");
}

#[test]
fn nothing_is_written_under_the_name_of_another_format() {
    let desk = Desk::new().with("a.bas", "10 PRINT 1");
    desk.run("typein build a.bas -o a.tap").succeeds();
    for command in [
        "convert a.bas -o b.tap",
        "list a.tap -o b.TZX",
        "build a.bas -o b.z80",
        "build a.bas -o b.pzx",
    ] {
        desk.run(&format!("typein {command}")).ends_with(2).says("that is the name of");
    }
    for command in
        ["list a.tap -o b.txt", "list a.tap -o b.p", "build a.bas -o b", "build -3 a.bas -o b.bas"]
    {
        desk.run(&format!("typein {command}")).succeeds();
    }
}
