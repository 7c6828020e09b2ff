//! Each line of input goes to the question that it is meant for, or the run fails.

use super::desk_with;

const TWO_QUESTIONS: &str = "10 INPUT a$: INPUT b$: PRINT a$;\"+\";b$";

#[test]
fn a_loop_that_ends_by_itself_does_not_take_the_next_answer() {
    let desk = desk_with("10 FOR i=1 TO 300: IF INKEY$=\"\" THEN NEXT i\n20 INPUT a$: PRINT i;a$");
    desk.run_with_input("typein run a.bas", "x\n").succeeds().prints("x\n301x\n");
}

#[test]
fn a_loop_that_needs_a_key_does_take_it() {
    let desk = desk_with("10 LET k$=INKEY$: IF k$=\"\" THEN GO TO 10\n20 INPUT a$: PRINT k$;a$");
    desk.run_with_input("typein run a.bas", "k\nx\n").succeeds().prints("x\nkx\n");
}

#[test]
fn an_answer_that_cannot_be_typed_ends_the_run() {
    desk_with(TWO_QUESTIONS)
        .run_with_input("typein run a.bas", "José\nb\nc\n")
        .ends_with(2)
        .says("José")
        .prints("");
    desk_with("10 INPUT n: PRINT n")
        .run_with_input("typein run a.bas", "1+\n2\n")
        .ends_with(2)
        .says("1+");
}

#[test]
fn any_line_ending_ends_an_answer() {
    for input in ["a\rb\r", "a\r\nb\r\n", "a\nb"] {
        desk_with(TWO_QUESTIONS)
            .run_with_input("typein run a.bas", input)
            .succeeds()
            .prints("a\nb\na+b\n");
    }
}

#[test]
fn a_key_reaches_last_k_as_a_letter_and_not_as_a_keyword() {
    desk_with("10 PAUSE 0: PRINT PEEK 23560")
        .run_with_input("typein run a.bas", "y\n")
        .succeeds()
        .prints("121\n");
}

#[test]
fn a_reset_is_a_crash_unless_the_program_asks_for_it() {
    desk_with("10 POKE 40000,199: RANDOMIZE USR 40000")
        .run("typein run a.bas")
        .ends_with(1)
        .says("crashed");
    for asked in ["10 NEW", "10 RANDOMIZE USR 0"] {
        desk_with(asked).run("typein run a.bas").succeeds();
    }
}

#[test]
fn a_load_that_nothing_can_satisfy_fails_even_with_a_time_limit() {
    for command in ["typein run a.bas", "typein run a.bas --seconds 30"] {
        desk_with("10 LOAD \"font\"CODE").run(command).ends_with(2).says("code \"font\"");
    }
}
