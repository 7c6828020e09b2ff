//! The edits that are offered with a message.

use super::*;
use crate::support::*;
use rand::RngExt;
use rand::seq::IndexedRandom;

#[test]
fn a_correction_gives_what_was_meant() {
    for (slip, meant) in [
        ("GOTOO 10", "GO TO 10"),
        ("GO TOO 10", "GO TO 10"),
        ("GOSUBB 10: RETURN", "GO SUB 10: RETURN"),
        ("LET a=1: PRINTT a", "LET a=1: PRINT a"),
        ("LETT a=1: PRINT a", "LET a=1: PRINT a"),
        ("LIT a=1", "LET a=1"),
        ("LIT 10", "LIST 10"),
        ("PAUSE 1OO", "PAUSE 100"),
        ("a=1", "LET a=1"),
    ] {
        assert_eq!(corrected(&format!("10 {slip}")), Some(format!("10 {meant}")));
    }
}

#[test]
fn a_correction_that_would_leave_the_statement_wrong_is_not_offered() {
    for slip in ["a$=LEFT$(b$,2)", "PRNT 1+", "name$=\"x\""] {
        assert_eq!(corrected(&format!("10 {slip}")), None, "{slip}");
    }
}

#[test]
fn a_name_that_follows_its_keyword_closely_is_no_slip() {
    assert_eq!(warnings("10 LETA B=10: GOTOA B"), "");
    assert_eq!(warnings("10 LETA=1: IFA THEN PRINTA AND A"), "");
}

#[test]
fn every_correction_gives_a_line_that_passes() {
    let (mut dice, mut offered) = (dice(23), 0);
    let games = clean_listings().concat();
    let lines: Vec<&str> = games.lines().filter(|line| line.len() > 8 && line.is_ascii()).collect();
    for _ in 0..1500 {
        let mut line = String::from(*lines.choose(&mut dice).unwrap());
        let at = dice.random_range(5..line.len());
        let letter = line[at..=at].to_owned();
        let slip =
            ["", "O", "l", "S", "X", &letter.repeat(2)].choose(&mut dice).unwrap().to_string();
        line.replace_range(at..=at, &slip);
        for Diagnostic { correction, span, .. } in diagnostics(&line) {
            let Some(edit) = correction else { continue };
            assert_eq!(edit.span, span);
            warnings(&[&line[..span.start], &edit.text, &line[span.end..]].concat());
            offered += 1;
        }
    }
    assert!(offered > 200, "{offered}");
}
