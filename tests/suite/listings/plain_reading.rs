//! Text that is a program as it stands is that program, and a slip is never passed over.

use super::*;
use crate::support::*;
use rand::RngExt;
use rand::seq::IndexedRandom;

const LINES: [&str; 16] = [
    "PRINT \"top\";",
    ":",
    ": PRINT 1",
    "PRINT a;",
    "PRINT a,",
    "LET a=1:",
    "RETURN",
    "CLS",
    "STOP",
    "PRINT",
    "REM",
    "REM this remark goes on and on, until it is the longest line of all",
    "REM see line",
    "IF a THEN PRINT \"a string that is long enough to fill a row\";",
    "GO TO 10",
    "DATA 1,2,3",
];
const SLIPS: [&str; 10] = [
    "RETRUN",
    "PRNT a",
    "STPO",
    "CSL",
    "LET a",
    "GOTP 10",
    "PRINT \"open",
    "NXET i",
    "a=a+1",
    "PRINT a+",
];
const BETWEEN: [&str; 8] = [
    "",
    "",
    "",
    "",
    "\n",
    "\n\n",
    "\nNow type the next part, taking care with it.\n\n",
    "# a comment\n",
];

/// Lines 10, 20 and so on, tight or not, with blank rows and prose between them.
fn page(dice: &mut Dice, lines: &[&str]) -> String {
    let row = |(index, line): (usize, &&str)| {
        format!(
            "{}{}{line}\n{}",
            10 * (index + 1),
            ["", " ", " ", " "].choose(dice).unwrap(),
            BETWEEN.choose(dice).unwrap()
        )
    };
    lines.iter().enumerate().map(row).collect()
}

fn some_lines(dice: &mut Dice) -> Vec<&'static str> {
    (0..dice.random_range(2..8)).map(|_| *LINES.choose(dice).unwrap()).collect()
}

#[test]
fn no_valid_program_loses_or_gains_a_line() {
    let mut dice = dice(10);
    for _ in 0..600 {
        let lines = some_lines(&mut dice);
        let text = page(&mut dice, &lines);
        let one_by_one = lines.iter().enumerate().flat_map(|(index, line)| {
            listing(&format!("{} {line}", 10 * (index + 1))).program.lines
        });
        assert!(listing(&text).program.lines.into_iter().eq(one_by_one), "{text}");
    }
}

#[test]
fn no_program_with_a_slip_passes() {
    let mut dice = dice(11);
    for _ in 0..600 {
        let mut lines = some_lines(&mut dice);
        lines.insert(dice.random_range(0..=lines.len()), SLIPS.choose(&mut dice).unwrap());
        errors(&page(&mut dice, &lines));
    }
}

#[test]
fn two_readings_are_both_named() {
    assert_contains(
        &errors("10 LET a=1: PRINT a;\n12\n20 STOP"),
        "the rest of line 10, or line 12",
    );
}

#[test]
fn the_lines_that_were_joined_are_named() {
    let text = "10 PRINT \"one\";TAB 10;\"two\";TAB\n20;\"three\"\n20 STOP\n30 IF 1=1 THEN PRINT \"four\": LET\na=1";
    assert_contains(&warnings(text), "joined the wrapped parts of lines 10, 30");
}

#[test]
fn a_label_or_a_tab_that_changes_a_string_gets_a_warning() {
    assert_contains(&warnings("@home: PRINT \"go @home\""), "becomes 10");
    assert_contains(&warnings("10 PRINT \"a\tb\""), "tab");
    assert_eq!(warnings("@home: GO TO VAL \"@home\""), "");
}

#[test]
fn a_listing_with_errors_still_gives_its_analysis() {
    let source = typein::basic::Source::new("a.bas", "10 LET lives=3\n20 PRNT lives\n30 GO TO 10");
    let tokenized = typein::basic::tokenize(&source, Options::default());
    assert!(!tokenized.is_valid());
    assert_eq!(tokenized.listing.analysis.line_numbers().count(), 3);
    assert_eq!(tokenized.listing.analysis.jumps().count(), 1);
}
