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

/// It never repeats itself, and does `on_key` for each key.
fn busy_loop(on_key: &str, each_round: &str, ending: &str) -> String {
    format!(
        "10 LET n=0: LET x=0: LET d=0: LET limit=1e9\n20 LET n=n+1: LET k$=INKEY$\n\
         30 IF k$<>\"\" THEN PRINT k$;: {on_key}\n40 {each_round}: GO TO 20\n50 {ending}"
    )
}

#[test]
fn a_busy_loop_takes_every_line_as_keys() {
    let letters: Vec<String> = ('a'..='t').map(String::from).collect();
    desk_with(&busy_loop("LET x=x+1", "LET d=RND", "REM"))
        .run_with_input("typein run a.bas --seconds 20", &letters.join("\n"))
        .succeeds()
        .prints(&(letters.concat() + "\n"));
}

#[test]
fn a_line_is_kept_once_a_key_has_set_a_busy_loop_on_its_way() {
    let (key, answer) = ("PAUSE 0: PRINT INKEY$", "INPUT a$");
    for (on_key, each_round, ending) in [
        // Another variable moves; the loop is another; the end is near; a limit or a count has changed.
        ("LET d=1", "LET x=x+d: GO TO 20+30*(x>500)", key),
        ("FOR n=1 TO 1000: LET k$=INKEY$: NEXT n: GO TO 50", "LET x=0", key),
        ("LET n=limit-30", "GO TO 20+30*(n>limit)", key),
        ("LET limit=n+1000", "GO TO 20+30*(n>limit)", key),
        ("LET n=limit-1000", "GO TO 20+30*(n>limit)", answer),
    ] {
        desk_with(&busy_loop(on_key, each_round, ending))
            .run_with_input("typein run a.bas --seconds 100", "a\nb\n")
            .succeeds()
            .says("0 OK, 50");
    }
}

#[test]
fn a_timer_that_the_last_key_starts_runs_out() {
    let text = "10 LET t=1e9\n20 IF INKEY$<>\"\" THEN LET t=PEEK 23673+4\n30 IF PEEK 23673<t THEN GO TO 20";
    desk_with(text).run_with_input("typein run a.bas", "a\n").succeeds().says("0 OK, 30");
}

#[test]
fn a_hold_that_is_still_to_come_does_not_take_an_answer() {
    desk_with("10 FOR i=1 TO 2000: LET k$=INKEY$: NEXT i: INPUT a$")
        .run_with_input("typein run a.bas --press 900-901:q", "x\n")
        .succeeds()
        .prints("x\n");
}

#[test]
fn a_line_is_not_kept_for_an_end_that_comes_after_the_time_is_up() {
    let game = "10 FOR i=1 TO 5000: LET k$=INKEY$: IF k$<>\"\" THEN PRINT k$\n20 NEXT i";
    desk_with(game).run_with_input("typein run a.bas --seconds 5", "a\n").succeeds().prints("a\n");
    desk_with(game).run_with_input("typein run a.bas", "a\n").succeeds().prints("");
    let with_question = format!("{game}: INPUT a$");
    desk_with(&with_question).run_with_input("typein run a.bas --seconds 5", "a\n").prints("");
}
