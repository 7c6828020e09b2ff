//! The profile, the trace, the variables and the help.

use super::desk_with;
use crate::support::*;

const LOOP: &str = "10 DIM a(2): LET t$=\"hi\"\n20 FOR i=1 TO 2\n30 LET a(i)=INT SQR 100\n40 NEXT i: STOP\n50 PRINT \"never\"";

#[test]
fn the_profile_puts_the_hottest_line_first_and_names_those_that_never_ran() {
    let outcome =
        desk_with(LOOP).run("typein run a.bas --profile").succeeds().says("never ran: 50");
    let hottest: Vec<&str> = outcome.stderr.lines().nth(1).unwrap().split_whitespace().collect();
    assert_eq!(hottest[..2], ["30", "2"]);
    assert!(hottest[2].trim_end_matches('%').parse::<f64>().unwrap() > 80.0);
}

#[test]
fn the_trace_has_each_statement_as_it_runs() {
    let outcome = desk_with(LOOP).run("typein run a.bas --trace").says("10:2 LET t$=\"hi\"\n");
    let places: Vec<&str> =
        outcome.stderr.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(places, ["10:1", "10:2", "20:1", "30:1", "40:1", "30:1", "40:1", "40:2", "9"]);
}

#[test]
fn the_variables_are_printed_at_the_end() {
    desk_with(LOOP)
        .run("typein run a.bas --variables")
        .says("a(2) = 10, 10\n")
        .says("t$ = \"hi\"\n")
        .says("i = 3");
}

#[test]
fn watching_a_program_does_not_change_its_timing() {
    let desk = desk_with(LOOP);
    desk.run("typein run a.bas --seed 1 --save plain.szx").succeeds();
    desk.run("typein run a.bas --seed 1 --save watched.szx --profile --trace --gif a.gif")
        .succeeds();
    assert!(desk.read("plain.szx") == desk.read("watched.szx"));
}

#[test]
fn help_has_examples_and_shells_get_completions() {
    let desk = Desk::new();
    assert_contains(&desk.run("typein --help").succeeds().text(), "Examples:");
    assert_contains(&desk.run("typein completions bash").succeeds().text(), "--screen-text");
}
