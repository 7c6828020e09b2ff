//! Errors and warnings.

use super::*;
use crate::support::{Desk, assert_contains};

#[test]
fn every_error_is_shown_with_its_place_and_a_caret() {
    let messages = errors("10 PRINT \"ok\"\n20 PRNT 1\n30 LET a=(1+2\n40 LET a$=5");
    for part in [
        "test.bas:2:4",
        "line 20:",
        "2 | 20 PRNT 1\n  |    ^^^^",
        "PRINT",
        "test.bas:3:",
        "test.bas:4:11",
    ] {
        assert_contains(&messages, part);
    }
    assert_eq!(messages.matches("error:").count(), 3);
}

#[test]
fn other_dialects_and_foreign_characters_are_named() {
    for (line, name) in [
        ("SOUND 7,56", "TS2068"),
        ("LAYER 2,1", "Next"),
        ("CAT 1", "Interface 1"),
        ("A$=LEFT$(B$,2)", "--dialect microsoft"),
        ("IF A=1 THEN 50", "--dialect microsoft"),
        ("PRINT \"café\"", "é"),
    ] {
        assert_contains(&errors(&format!("10 {line}")), name);
    }
}

#[test]
fn what_will_surely_stop_the_program_is_warned_of() {
    assert_contains(&warnings("10 LET score=1: PRINT scroe"), "scroe is never given a value");
    assert_contains(&warnings("10 NEXT i"), "NEXT i has no FOR i");
    assert_contains(&warnings("10 PRINT FN f(1)"), "FN f has no DEF FN");
    assert_contains(&warnings("10 GO TO 50"), "past the last line");
    assert_eq!(
        warnings("10 READ a: INPUT b$: LOAD \"\" DATA c(): PRINT a;b$;c(1): GO TO 9999\n20 DATA 1"),
        ""
    );
}

#[test]
fn no_check_keeps_a_line_that_the_editor_would_refuse() {
    let desk = Desk::new().with("odd.bas", "10 PRINT \"fine\": STOP\n20 written by me");
    desk.run("typein run odd.bas").ends_with(1).prints("").says("odd.bas:2:4");
    desk.run("typein run odd.bas --no-check").succeeds().prints("fine\n");
}

#[test]
fn a_report_shows_the_line_of_the_text() {
    let desk = Desk::new().with("sums.bas", "# sums\n10 LET a=0\n20 PRINT 1: PRINT 1/a");
    desk.run("typein run sums.bas")
        .ends_with(1)
        .says("sums.bas:3:13")
        .says("6 Number too big, 20:2\n");
}

#[test]
fn no_control_code_in_a_listing_reaches_the_terminal() {
    assert!(
        !errors("\x1B[2Jtitle\n10 PRINT \x1B]0;x\x07 \u{9B}1").contains(['\x1B', '\x07', '\u{9B}'])
    );
}
