//! A line with a slip in its number is never taken for prose, and prose is never taken for one.

use super::*;
use crate::support::*;
use rand::RngExt;
use rand::seq::IndexedRandom;

const LINES: [&str; 10] = [
    "PRINT 2",
    "CLS",
    "cls",
    "RETURN",
    "STOP",
    "REM now draw the board and wait for a key.",
    "rem the main loop",
    "LET high score=5",
    "IF a THEN GO TO 10",
    "DATA 1,2,3",
];

#[test]
fn any_look_alike_in_a_line_number_is_refused_and_corrected() {
    let mut dice = dice(21);
    for _ in 0..600 {
        let step = *[1, 5, 10, 100].choose(&mut dice).unwrap();
        let (space, between) =
            *[(" ", ""), (" ", ""), ("  ", ""), (" ", "\n")].choose(&mut dice).unwrap();
        let row = |index| {
            format!("{}{space}{}\n{between}", step * index, LINES.choose(&mut dice).unwrap())
        };
        let mut rows: Vec<String> = (8..13).map(row).collect();
        let clean = rows.concat();
        let row = &mut rows[dice.random_range(0..5)];
        let at = dice.random_range(0..row.find(' ').unwrap());
        let slips: &[&str] = match &row[at..=at] {
            "0" if at > 0 => &["O", "o", "Ø", " 0"],
            "1" => &["l", "I", "|"],
            "2" => &["Z"],
            "5" => &["S"],
            "8" => &["B"],
            _ => continue,
        };
        row.replace_range(at..=at, slips.choose(&mut dice).unwrap());
        let text = rows.concat();
        errors(&text);
        assert_eq!(corrected(&text), Some(clean), "{text}");
    }
}

#[test]
fn a_damaged_line_is_refused_wherever_it_stands() {
    let rows = [
        "2OPRINT 2",
        "ZO CLS",
        "2O RETRUN",
        "2O a=1",
        "2O",
        "2O PRNT hello there",
        "2x PRINT 2",
        "2x PRNT 2",
        "\x1B[31m20 CLS\x1B[0m\n",
        "zo print a",
        "ZOCLS",
        "2O>CLS",
        "ZO PRNT 2",
        "a=1",
        "PRNT 2",
        "20. CLS",
        "20) PRINT 2",
        ".20 CLS",
        "'20 PRINT 2",
        "- 20 PRINT 2",
        "2-0 CLS",
        "4,5,6",
        "AT 1,2;3",
    ];
    for row in rows {
        for (before, after) in [("", "30 STOP"), ("10 CLS\n", "30 STOP"), ("10 CLS\n", "")] {
            errors(&format!("{before}{row}\n{after}"));
        }
    }
}

#[test]
fn a_wrapped_comment_does_not_swallow_the_next_line() {
    let wrapped =
        "10 PRINT \"one\";TAB 10;\"two\";TAB\n20;\"three\"\n20 REM a comment that fills a row";
    for row in ["3O CLS", "3x CLS", "SO CLS"] {
        errors(&format!("{wrapped}\n{row}\n90 STOP"));
    }
    for row in ["  lO CLS", "  lO cls", "  1O CLS", "      10 PRNT 1", "      10 a=1"] {
        errors(&format!("   5 REM a comment that is the longest row\n{row}\n9000 STOP"));
    }
}

#[test]
fn a_microsoft_listing_gets_the_same_correction() {
    for (number, code) in
        [("12O", "X=5"), ("l20", "END"), ("1 20", "PRINT X"), ("12O", "REM THE END")]
    {
        let desk = Desk::new().with("a.bas", format!("110 X=1\n{number} {code}\n130 END"));
        desk.run("typein check --dialect microsoft a.bas").ends_with(1).says("did you mean `120`?");
    }
    let desk = Desk::new().with("a.bas", "110S=1\n120OX=5\n130PRINTS+OX");
    desk.run("typein check --dialect microsoft a.bas").succeeds();
}

#[test]
fn prose_that_starts_like_a_line_number_is_skipped() {
    let rows = [
        "I read books",
        "So print it out and keep it.",
        "Is it not fun?",
        "48K Spectrum",
        "16K SPECTRUM",
        "3D Maze",
        "3D PLOT",
        "80s games were like this.",
        "1. Load the tape",
        "2) Run it",
        "1st prize",
        "- 12 -",
        "12/03/1984",
        "(c) 1984 Fred Bloggs",
        "Listing 2",
        "continued...",
        "* * *",
        "I LOAD it first and then wait",
        "Page 34",
        "I remember it well",
        "I REMEMBER IT",
        "https://example.org/?page=3",
        "48K",
        "or",
        "SPRINT",
        "SOS",
        "BOSS LEVEL",
        "*** 2 ***",
        "In 1984",
        "Z80 code follows here",
    ];
    let (first, last) = ("10 CLS\n", "9000 CLS\n9010 STOP\n");
    for row in rows {
        for page in [
            format!("{row}\n\n{first}{last}"),
            format!("{first}\n{row}\n\n{last}"),
            format!("{first}{last}\n{row}"),
        ] {
            assert_same_program(&page, &format!("{first}{last}"));
        }
    }
}
