//! CAPS LOCK goes by what a program compares its input with.

use super::*;
use crate::support::{listing, project_file, signals};
use typein::basic::needs_capitals;

#[test]
fn a_program_that_looks_only_for_capitals_needs_them() {
    for text in [
        "10 IF INKEY$=\"Y\" THEN STOP",
        "10 input a$: if a$=\"YES\" or a$=\"1\" then print \"Well done\"",
        "10 IF CODE INKEY$<>80 THEN GO TO 10",
        "10 LET k$=INKEY$: LET k=CODE k$: IF 81=k THEN STOP",
        "10 INPUT LINE a$: LET r=CODE a$(1)-64",
        "10 INPUT a$: LET r=CODE (a$)-CODE \"J\"",
        "10 INPUT h$: PRINT CODE h$-55",
        "10 INPUT a$: IF a$(1)<\"A\" OR a$(1)>\"H\" THEN GO TO 10",
        "10 INPUT a$: READ w$: IF w$=a$( TO 3) THEN STOP\n20 DATA \"GET\",\"You are in a maze\"",
        "10 LET w$=\"CAT\": INPUT g$: IF g$=w$(2) THEN STOP",
        "10 IF PEEK 23560=VAL \"81\" THEN STOP",
        "10 LET c$=\"\": LET c$=c$+INKEY$: IF c$=\"GO\" THEN STOP",
    ] {
        assert!(needs_capitals(&listing(text).program.lines), "{text}");
    }
}

#[test]
fn no_other_program_needs_capitals() {
    for text in [
        "10 IF CODE INKEY$<>112 THEN GO TO 10",
        "10 INPUT A$: PRINT \"HELLO \";A$",
        "10 IF INKEY$=\"Y\" OR INKEY$=\"y\" THEN STOP",
        "10 IF INKEY$=\"Q\" THEN STOP\n20 IF INKEY$=\"p\" THEN STOP",
        "10 IF INKEY$=\"5\" OR INKEY$=\"\" OR CODE INKEY$=13 THEN STOP",
        "10 LET a$=INKEY$: LET b$=\"Y\": IF b$=\"Y\" THEN STOP",
        "10 INPUT n: IF n>80 THEN STOP",
        "10 INPUT (p$+\"?\");a$: IF p$=\"Y\" THEN STOP",
        "10 LET k=CODE INKEY$: IF k>96 THEN LET k=k-32\n20 IF k=81 THEN STOP",
        "10 POKE 23658,0: IF INKEY$=\"Y\" THEN STOP",
        "10 LET k$=INKEY$: LET k$=\"Y\": PRINT CODE k$-48",
        "10 REM IF INKEY$=\"Y\"\n20 PRINT \"IF INKEY$=\"\"Y\"\"\"",
        "10 INPUT a$: IF a$=\"Paris\" THEN STOP",
    ] {
        assert!(!needs_capitals(&listing(text).program.lines), "{text}");
    }
}

#[test]
fn a_listing_in_capitals_that_looks_for_a_small_letter_gets_it() {
    Person::playing("10 IF CODE INKEY$<>112 THEN GO TO 10\n20 PRINT \"GOT P\"")
        .type_text("p")
        .sees("GOT P");
}

#[test]
fn battleships_takes_small_letters_from_its_own_tape_and_build_says_that_a_spectrum_will_not() {
    let desk = Rc::new(
        Desk::new().with("b.bas", std::fs::read(project_file("basic/battleships.bas")).unwrap()),
    );
    desk.run("typein build -o b.tap b.bas").succeeds().says("CAPS LOCK");
    for name in ["b.tap", "b.bas"] {
        let mut person = Person::opening(desk.clone(), ProgramSource::File(desk.path(name)));
        person
            .does(Action::ChangeSpeed(-2))
            .wait(6.0)
            .type_text("a1\n")
            .wait(1.0)
            .sees("POSITION OF SUBMARINE");
    }
}

#[test]
fn each_program_on_a_tape_gets_the_lock_that_it_needs() {
    let first = signals::saved_program("one", "10 INPUT a$: IF a$=\"GO\" THEN LOAD \"\"");
    let second = signals::saved_program("two", "#autostart 10\n10 INPUT a$: PRINT \"got \";a$");
    let desk = Rc::new(Desk::new().with("two.tap", signals::tap(&[first, second].concat())));
    let mut person = Person::opening(desk.clone(), ProgramSource::File(desk.path("two.tap")));
    person.wait(1.0).type_text("go\n").wait(1.0).type_text("on\n").sees("got on");
}

#[test]
fn run_types_its_input_as_given() {
    let desk = Desk::new().with("a.bas", "10 INPUT a$: PRINT a$=\"Y\"");
    desk.run_with_input("typein run a.bas", "y").succeeds().prints("y\n0\n");
    desk.run_with_input("typein run a.bas --caps", "y").succeeds().prints("Y\n1\n");
}

#[test]
fn a_listing_can_say_its_lock_and_its_model_and_an_export_says_them_again() {
    const ECHO: &str = "10 INPUT a$: PRINT \"got \";a$: IF a$=\"Y\" THEN STOP";
    Person::playing(&format!("#caps off\n{ECHO}")).type_text("y\n").sees("got y");
    let text = format!("#model 128\n#caps on\n{ECHO}");
    let mut person = Person::playing(&text);
    person.finds_on(app::Page::Machine, "Model 128K").is_not_told("#").does(Action::Export);
    assert!(person.desk.text("out/game-001.bas").starts_with("#model 128\n#caps on\n  10 INPUT"));
    person
        .desk
        .run_with_input("typein run game.bas --model 48", "n")
        .succeeds()
        .prints("N\ngot N\n");
    person.desk.write("game.bas", format!("#caps maybe\n{ECHO}"));
    person.desk.run("typein check game.bas").ends_with(1).says("on, off");
}
