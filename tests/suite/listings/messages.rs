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
        ("FAST", "ZX81"),
        ("UNPLOT 1,2", "ZX81"),
        ("PRINT 2**3", "ZX81"),
        ("FORMAT \"m\";1;\"disk\"", "Interface 1"),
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

#[test]
fn a_slip_in_a_sinclair_listing_is_not_called_microsoft_basic() {
    for sinclair in ["INK 2", "BEEP .1,0", "PRINT \"\\a\"", "PRINT AT 1,1;1", "PLOT 1,1"] {
        for slip in ["a=1", "LET name$=\"x\"", "NEXT", "DIM a(1),b(2)", "IF 1 THEN 10", "END"] {
            assert!(!errors(&format!("10 {sinclair}\n20 {slip}")).contains("Microsoft"), "{slip}");
            assert_contains(&errors(&format!("10 PRINT 1\n20 {slip}")), "Microsoft");
        }
    }
    assert!(!errors("10 LET a=1: LET b=2\n20 a=a+b").contains("Microsoft"));
    assert_contains(&errors("10 BEEP\n20 CIRCLE (1,1),5\n30 A=1"), "Microsoft");
}

#[test]
fn what_the_128k_cannot_do_is_warned_of() {
    assert_contains(&warnings("10 PLAY \"c\"\n20 PRINT \"\\t\""), "as the keyword SPECTRUM");
    assert_contains(&warnings("10 PRINT \"\\u\": PLAY \"c\""), "as the keyword PLAY");
    assert_eq!(warnings("10 PRINT \"\\t\\u\""), "");
    assert_eq!(warnings("10 PLAY \"c\": PRINT \"\\s\";PEEK USR \"\\t\""), "");
    assert_contains(&warnings("10 RANDOMIZE USR 15619: REM : LOAD \"game\""), "no disk");
    assert_contains(&warnings("10 RANDOMIZE USR VAL \"15616\""), "no disk");
    assert_eq!(warnings("10 PRINT PEEK 15619;USR 3435"), "");
}

#[test]
fn a_note_is_warned_of_just_when_play_refuses_it() {
    for tune in ["cdefgzX", "o5c", "c,d", "h", "T240 1c#d$e&", "1c!any z!d", "1cH z", "X9W1U(1c)"] {
        let desk = Desk::new().with("tune.bas", format!("10 PLAY \"1c\",\"{tune}\""));
        let stderr = desk.run("typein run tune.bas").stderr;
        assert_eq!(stderr.contains("PLAY has no note"), stderr.contains("Invalid note"), "{tune}");
    }
    assert_eq!(warnings("10 PLAY \"zc\"(2), CHR$ (CODE \"z\"-23)"), "");
}

#[test]
fn two_strings_with_only_a_space_between_them_are_not_made_one() {
    for line in [r#"10 PRINT "a" "b""#, r#"10 LET a$=""   "b""#, r#"10 DATA "a" "b""#] {
        assert_contains(&errors(line), "line 10");
    }
    assert_eq!(warnings(r#"10 PRINT "a""b"; "c" ; "d"" ""e": REM "f" "g""#), "");
}
