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

/// The number that follows `start`, in the first line that has both that and `part`.
fn figure(report: &str, start: &str, part: &str) -> f64 {
    let line = report.lines().find(|line| line.contains(part) && line.starts_with(start));
    let rest = line.unwrap_or_else(|| panic!("no `{part}` in:\n{report}"))[start.len()..].trim();
    rest.split([' ', '%']).next().unwrap().parse().unwrap()
}

fn profile_of(text: &str) -> String {
    desk_with(text).run("typein run a.bas --profile").succeeds().stderr
}

#[test]
fn the_profile_says_what_the_time_is_spent_on() {
    for model in ["", "#model 128\n"] {
        for (statement, work) in [
            ("LET a=SIN i*SQR i", "arithmetic"),
            ("PRINT AT 0,0;\"a long line of words to print\";i/7", "printing"),
            ("CIRCLE 99,99,i", "drawing"),
            ("BEEP .2,i", "sound"),
            ("DIM a$(9000)", "strings and arrays"),
        ] {
            let report =
                profile_of(&format!("{model}10 FOR i=1 TO 20: {statement}: PAUSE 9: NEXT i"));
            assert!(figure(&report, "", &format!("%  {work}")) > 55.0, "{report}");
        }
    }
}

#[test]
fn typing_at_an_input_is_not_work() {
    for model in ["", "#model 128\n"] {
        let desk = desk_with(&format!("{model}10 PRINT 1: INPUT \"Name? \";n$"));
        let report = desk.run("typein run a.bas --press 1-5:p --press 6:enter --profile").stderr;
        assert!(figure(&report, "", "s of work") < 0.5, "{report}");
    }
}

#[test]
fn each_change_that_the_profile_names_saves_the_time_that_it_says() {
    let filler: String = (0..60).map(|index| format!("{} LET v{index}=1\n", 100 + index)).collect();
    let text = format!(
        "20 FOR j=1 TO 1: GO SUB 100: NEXT j: LET t=0
30 FOR i=1 TO 99: GO SUB 900: NEXT i: STOP\n{filler}200 RETURN\n900 LET t=t+FN f(i)\n910 RETURN\n990 DEF FN f(x)=x"
    );
    let moved = text.replace("SUB 900", "SUB 2").replace("\n900 LET t=t+FN f(i)\n910 RETURN", "");
    let report = profile_of(&text);
    for (advice, changed) in [
        ("lines 900 to 910", format!("1 GO TO 20\n2 LET t=t+FN f(i)\n3 RETURN\n{moved}")),
        ("LET t=0: LET i=0", format!("1 LET t=0: LET i=0\n{text}")),
        ("DEF FN to", format!("1 DEF FN f(x)=x\n{}", text.replace("\n990 DEF FN f(x)=x", ""))),
    ] {
        let measured =
            figure(&report, "", "s of work") - figure(&profile_of(&changed), "", "s of work");
        let predicted = figure(&report, "to save", advice);
        assert!((predicted / measured - 1.0).abs() < 0.15, "{advice}: {measured}\n{report}");
    }
    let function_first = format!("1 DEF FN f(x)=x\n{}", text.replace("\n990 DEF FN f(x)=x", ""));
    assert_contains(&profile_of(&function_first), "lines 900 to 910 to just after 1,");
    assert!(!profile_of(LOOP).contains("to save"));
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
