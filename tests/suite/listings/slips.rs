//! The slip that is still valid BASIC: warnings, suspects, and what a report is about.

use super::*;
use crate::support::{Desk, Spectrum, assert_contains};
use typein::basic::{self, Confidence, Source, Suspect};

pub(super) fn suspects_of(text: &str, least: Confidence) -> Vec<Suspect> {
    let source = Source::new("test.bas", text);
    let tokenized = basic::tokenize(&source, Default::default());
    assert!(tokenized.is_valid(), "{text}");
    basic::suspects(&tokenized.listing.analysis, source.text(), &tokenized.diagnostics, least)
}

/// Each has its line, and any correction.
pub(super) fn lines_of(text: &str, least: Confidence) -> Vec<(u32, String)> {
    let line = |Suspect { diagnostic, .. }| {
        (
            diagnostic.line_number.unwrap(),
            diagnostic.correction.map(|edit| edit.text).unwrap_or_default(),
        )
    };
    suspects_of(text, least).into_iter().map(line).collect()
}

fn suspects(text: &str) -> Vec<(u32, String)> {
    lines_of(text, Confidence::Weak)
}

fn fails(text: &str) -> bool {
    let report = Spectrum::running(text).for_seconds(15.0).report();
    !report.starts_with("0 OK") && !report.starts_with("no report")
}

#[test]
fn a_number_is_warned_of_just_when_the_rom_refuses_it() {
    for (statement, values) in [
        ("INK #", "-1 0 9 9.4 9.5 10"),
        ("PRINT PAPER #;1", "9 10"),
        ("BORDER #", "7 8"),
        ("FLASH #", "1 2 8 9"),
        ("PLOT OVER #;1,1", "1 2 8"),
        ("PRINT AT #,0;1", "-21 21 22"),
        ("LPRINT AT #,0;1", "21 30"),
        ("PRINT AT 0,#;1", "31 32"),
        ("PLOT #,0", "-255 255 256"),
        ("PRINT POINT (0,#)", "175 176"),
        ("DRAW 0,#", "175 176"),
        ("CIRCLE 128,87,#", "87 89"),
        ("POKE 40000,#", "-256 -255 255 256"),
        ("PRINT PEEK #", "-1 65535 65536"),
        ("PRINT CODE CHR$ #", "255 256"),
        ("PRINT TAB #;1", "-1 65535 65536"),
        ("BEEP #,0", "0 10 11"),
        ("BEEP .01,#", "-61 -60 69 70"),
        ("PRINT SQR #", "-1 0"),
        ("PRINT LN #", "0 .1"),
        ("PRINT ASN #", "1 1.1"),
        ("PRINT 1/#", "0 2"),
        ("DIM t(10): PRINT t(#)", "0 1 10 10.4 11 1,1"),
        ("DIM t$(2,5): PRINT t$(#)", "2 3 2,5 2,6 1,1,1"),
        ("DEF FN f(a,b$)=a: PRINT FN f(#)", "1 1,2 1,\"a\""),
    ] {
        for value in values.split(' ') {
            let text = format!("10 {}", statement.replace('#', value));
            assert_eq!(!warnings(&text).is_empty(), fails(&text), "{text}");
        }
    }
}

#[test]
fn what_must_fail_is_warned_of_and_what_may_work_is_not() {
    for text in ["10 LET n=n+1", "10 PRINT a: LET a=1", "10 RETURN", "10 READ a: PRINT a"] {
        assert!(!warnings(text).is_empty() && fails(text), "{text}");
    }
    for text in [
        "10 GO TO 30\n20 PRINT a: GO TO 9999\n30 LET a=1: GO TO 20",
        "10 GO SUB 10*3: PRINT a: GO TO 9999\n30 LET a=1: RETURN",
        "10 DEF FN f()=a: LET a=1: PRINT FN f()",
        "10 DIM t(2): READ i,t(i): DATA 1,2",
        "10 DIM t(2): DIM t(20): PRINT t(11)",
        "10 LET n=20: DIM t(n): PRINT t(11)",
        "10 DIM a$(2): DEF FN f(a$)=CODE a$(3): PRINT FN f(\"abc\")",
        "10 PRINT #0;AT 1,0;1: GO TO 15\n20 REM",
        "#variables 61 00 00 05 00 00\n10 LET a=a+1",
    ] {
        assert_eq!((warnings(text), fails(text)), (String::new(), false), "{text}");
    }
}

#[test]
fn each_kind_of_slip_comes_first_with_its_correction() {
    let udgs = "10 FOR i=0 TO 15: READ r: POKE USR \"a\"+i,r: NEXT i\n";
    for (text, line, correction) in [
        ("10 LET fuel=9: LET b=1\n20 LET fue1=fuel-b\n30 PRINT fuel", 20, "fuel"),
        ("10 LET score=0\n20 PRINT scroe,score", 20, "score"),
        ("10 PRINT AT l0,1", 10, "10"),
        ("10 LET livs=3\n20 PRINT lives\n30 IF lives THEN STOP", 10, "lives"),
        ("10 GO SUB 3000: STOP\n3010 REM\n3020 RETURN", 10, "3010"),
        ("10 GO SUB 200: GO SUB 200: STOP\n200 RETURN\n300 CLS: RETURN", 10, "300"),
        ("10 READ a,b,c: PRINT a,b,c\n20 DATA 8,9.10", 20, "9,10"),
        ("10 READ a,b$,c: PRINT a,b$,c\n20 DATA 1,\"x\"\n30 DATA \"y\"", 30, ""),
        (&format!("{udgs}20 DATA 1,2,3,4,5,6,7,8,9\n30 DATA 1,2,3,4,5,6,7"), 20, ""),
        ("10 LET j=1\n20 FOR i=1 TO 5: FOR j=1 TO i\n30 NEXT j\n40 NEXT j", 40, "i"),
        ("10 FOR i=1 TO 2: PRINT i\n20 LET n=I: PRINT n: NEXT i", 20, "1"),
        ("10 STOP\n20 PRINT 1", 20, ""),
        ("10 CLS\n20 CLS\n30 CLS\n40 CLS\n60 CLS\n70 CLS\n80 CLS\n90 CLS", 60, ""),
    ] {
        assert_eq!(suspects(text).first(), Some(&(line, correction.into())), "{text}");
    }
}

#[test]
fn the_usual_idioms_are_not_suspects() {
    for text in [
        "10 FOR i=1 TO 99: NEXT i",
        "10 LET unused=USR 40000",
        "10 LET a=1: PRINT VAL \"a\"",
        "10 LET a=2: DEF FN f()=a: PRINT FN f()",
        "10 READ a,b: PRINT a,b\n20 DATA 1.5,2.5",
        "10 GO TO 100*2\n200 PRINT 1: GO TO 9999",
        "10 PRINT 1: STOP\n9000 SAVE \"a\" LINE 1",
    ] {
        assert_eq!(suspects(text), [], "{text}");
    }
}

#[test]
fn a_letter_in_a_number_is_pointed_at() {
    let messages = errors("10 IF v<1O THEN STOP");
    assert_contains(&messages, "this is the letter O, in a number");
    assert_contains(&messages, "test.bas:1:10");
    assert_eq!(warnings("10 FOR i=1 TO 9STEP 2: IF i=1OR i=3 THEN NEXT i"), "");
}

#[test]
fn a_report_says_what_went_wrong_on_either_model() {
    for (text, words) in [
        ("LET score=1: PRINT VAL \"scroe\"", "scroe has no value; did you mean score?"),
        ("LET t=1: IF t THEN LET t(1)=2", "t() has had no DIM; did you mean t?"),
        (
            "DIM t(3,3): LET i=3: LET t(2,i+1)=1",
            "a subscript is 4 (from i+1), and the array is t(3,3)",
        ),
        ("LET a$=\"abc\": PRINT a$(2 TO 7)", "a subscript is 7, and a$ has 3 characters"),
        ("LET c=12: PRINT INK c;1", "the colour for INK is 12 (from c), and must be from 0 to 9"),
        ("RANDOMIZE 1: PLOT RND,INT (RND*1e4)", "the y for PLOT is 1716 (from"),
        ("LET a=0: PRINT 1/a", "the divisor is 0 (from a)"),
        ("PRINT FN f(-2): DEF FN f(x)=SQR x", "is -2 (from x)"),
        ("READ a\n20 DATA \"x\"", "READ wants a number, and the next item is \"x\""),
        ("GO SUB 20\n20 CLS: GO SUB 30\n30 RETURN: REM", "7 RETURN without GOSUB"),
        ("GO SUB 20\n20 CLS: GO SUB 30\n30 PRINT z", "called by GO SUB at 20:2, from 10:1"),
    ] {
        let desk = Desk::new().with("a.bas", format!("10 {text}"));
        desk.run("typein build a.bas").succeeds();
        for program in ["a.bas", "a.bas --model 128", "out.tap"] {
            desk.run(&format!("typein run {program}")).ends_with(1).says(words);
        }
    }
}

#[test]
fn a_suspect_has_no_correction_that_the_rom_would_refuse() {
    for text in ["10 DIM t(2): PRINT t(.5)", "10 READ a,b: PRINT a;b\n20 DATA 1,9."] {
        let found = suspects(text);
        assert!(!found.is_empty() && found.iter().all(|(_, edit)| edit.is_empty()), "{found:?}");
    }
}
