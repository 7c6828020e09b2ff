//! Listings whose long lines were wrapped, with or without a hanging indent.

use super::*;
use crate::support::*;
use rand::RngExt;
use rand::seq::IndexedRandom;
use typein::basic::Cause;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Method {
    Cut,
    /// Cut, and then saved by an editor that trims each row.
    CutAndTrimmed,
    /// As by `fold -s`, which leaves the spaces where they are.
    AtWords,
    AtWordsAndTrimmed,
}
use Method::*;

fn wrapped(text: &str, method: Method, width: usize, indent: usize) -> String {
    let mut rows = Vec::new();
    for line in text.lines() {
        let (mut line, mut start) = (line.to_owned(), "9999 ".len());
        while line.len() > width {
            let space = line[start..width]
                .rfind(' ')
                .filter(|_| matches!(method, AtWords | AtWordsAndTrimmed));
            let (row, rest) = line.split_at(space.map_or(width, |space| start + space + 1));
            rows.push(row.to_owned());
            let rest = if method == AtWordsAndTrimmed { rest.trim_start() } else { rest };
            (line, start) = (" ".repeat(indent) + rest, indent);
        }
        rows.push(line);
    }
    let is_trimmed = matches!(method, CutAndTrimmed | AtWordsAndTrimmed);
    rows.iter().map(|row| format!("{}\n", if is_trimmed { row.trim_end() } else { row })).collect()
}

#[test]
fn the_games_come_back_from_any_width_and_indent() {
    for clean in clean_listings() {
        for method in [Cut, CutAndTrimmed, AtWords] {
            for (width, indent) in
                [(32, 0), (40, 0), (64, 0), (80, 0), (32, 4), (40, 5), (51, 2), (72, 8)]
            {
                assert_same_program(&wrapped(&clean, method, width, indent), &clean);
            }
        }
    }
}

fn some_program(dice: &mut Dice) -> String {
    const WORDS: [&str; 12] = [
        "the",
        "dragon",
        "sleeps",
        "on",
        "a",
        "hoard,",
        "100",
        "PRINT",
        "TO",
        "  ",
        "#....#....#",
        "gold.",
    ];
    let words = |dice: &mut Dice| {
        let words: Vec<&str> =
            (0..dice.random_range(1..12)).map(|_| *WORDS.choose(dice).unwrap()).collect();
        words.join(" ")
    };
    let statement = |dice: &mut Dice| match dice.random_range(0..6) {
        0 => format!("PRINT AT 10,2;\"{}\"", words(dice)),
        1 => format!("DATA 1000,\"{}\",255", words(dice)),
        2 => "LET score=score+1000".into(),
        3 => "IF score>20 THEN GO SUB 100".into(),
        4 => "BEEP .25,12".into(),
        _ => "RANDOMIZE".into(),
    };
    let number_width = *[0, 4].choose(dice).unwrap();
    let line = |number: usize| {
        let mut statements: Vec<String> =
            (0..dice.random_range(1..4)).map(|_| statement(dice)).collect();
        if dice.random_bool(0.2) {
            statements.push(format!("REM {} end", words(dice).replace("  ", "an")));
        }
        format!("{:number_width$} {}\n", number * 10, statements.join(": "))
    };
    (7..15).map(line).collect()
}

#[test]
fn a_program_under_a_hanging_indent_is_never_changed_in_silence() {
    const TRIALS: usize = 150;
    let mut dice = dice(22);
    for method in [Cut, CutAndTrimmed, AtWords, AtWordsAndTrimmed] {
        let mut right = 0;
        for _ in 0..TRIALS {
            let clean = some_program(&mut dice);
            let text =
                wrapped(&clean, method, dice.random_range(32..=64), dice.random_range(2..=8));
            let Some(found) = tokenized(&text, Options::default()).0 else { continue };
            let is_right = found.program == listing(&clean).program;
            let is_doubt =
                |each: &Diagnostic| each.cause == Cause::Joined && each.message.contains("spaces");
            assert!(is_right || diagnostics(&text).iter().any(is_doubt), "{method:?}\n{text}");
            right += usize::from(is_right);
        }
        // Nothing can bring back a run of spaces that has been dropped.
        let share = if method == AtWordsAndTrimmed { 50 } else { 95 };
        assert!(right * 100 >= TRIALS * share, "{method:?}: {right}");
    }
}

#[test]
fn the_indent_may_follow_the_number_or_lie_outside_the_width() {
    let clean = "10 PRINT \"The bridge is down and the river is high, and so you must wait\"\n\
                 1000 DATA \"#..............................#\",\"#..............................#\"\n";
    let under_code = clean.lines().map(|line| wrapped(line, Cut, 32, line.find(' ').unwrap() + 1));
    assert_same_program(&under_code.collect::<String>(), clean);
    for indent in ["    ", "\t"] {
        let row = |row: &str| format!("{}{row}\n", if row.starts_with('1') { "" } else { indent });
        assert_same_program(
            &wrapped(clean, Cut, 32, 0).lines().map(row).collect::<String>(),
            clean,
        );
    }
}

#[test]
fn indented_lines_and_prose_are_not_taken_for_the_rest_of_a_line() {
    let clean = "10 FOR i=1 TO 3: PRINT \"the longest\";\n20 PRINT i\n30 NEXT i\n";
    assert_same_program(&clean.replace("\n20", "\n    20"), clean);
    assert_same_program(&clean.replace("\n20", "\n    Now type the next part.\n20"), clean);
    errors(&clean.replace("\n20 PRINT", "\n    20 PRNT"));
    errors("10 REM a comment that is the longest row\n   PRINT 2\n30 STOP");
}

#[test]
fn a_string_whose_space_cannot_be_told_is_refused() {
    assert_contains(
        &errors("10 PRINT \"the bridge is down and\n   out\""),
        "with a space before it or with none",
    );
}

#[test]
fn a_row_that_no_statement_starts_with_is_the_rest_of_its_line() {
    for (row, rest) in [
        ("PRINT 1+", "FN f(1)"),
        ("PRINT 1;", "AT 1,2;3"),
        ("PRINT \"a\";", "TAB 5;\"b\""),
        ("PRINT", "CHR$ 65"),
        ("IF 1=1", "THEN STOP"),
        ("LET a=1+", "2*3"),
        ("PRINT 1;", "\"b\""),
    ] {
        let text = format!("10 {row}\n{rest}\n20 DEF FN f(x)=x");
        assert_same_program(&text, &text.replacen('\n', " ", 1));
    }
    errors("10 LET a=1: PRINT a;\na=2\n20 STOP");
    errors("10 PRINT 1;\nINK 2\n20 STOP");
}

#[test]
fn an_escape_that_wrapping_has_cut_is_mended_or_warned_of() {
    let graphics = format!("10 PRINT \"x{}\"\n", "\\a".repeat(30));
    let clean = format!(
        "{graphics}20 LET total=1000+2000+3000: PRINT total;TAB 10;total*2;TAB 20;total*3\n"
    );
    for (method, indent) in [(Cut, 0), (Cut, 4), (AtWords, 0), (AtWords, 4)] {
        assert_same_program(&wrapped(&clean, method, 32, indent), &clean);
    }
    assert_contains(&warnings(&wrapped(&graphics, Cut, 40, 4)), "cut an escape in two");
}

#[test]
fn a_whole_row_of_spaces_is_part_of_its_string_or_comment() {
    let spaces = " ".repeat(70);
    let clean = format!(
        "10 PRINT \"left{spaces}right\"\n20 REM left{spaces}right\n30 LET total=1000+2000+3000: PRINT total;TAB 10;total*2;TAB 20;total*3\n"
    );
    for (method, indent) in [(Cut, 0), (Cut, 4), (CutAndTrimmed, 4), (AtWords, 4)] {
        assert_same_program(&wrapped(&clean, method, 32, indent), &clean);
    }
}

#[test]
fn spaces_at_the_end_of_every_row_stay_out_of_the_strings() {
    let text = fixture_text("listings/wrap-hanging-indent.bas");
    assert_same_program(&text.replace('\n', "  \n"), &text);
    assert_eq!(stored("10 REM a  "), b"\xEAa  ");
}

#[test]
fn a_comment_is_not_the_rest_of_the_line_above() {
    let comments =
        ["#15 PRINT \"old\"", "# 15 LET a=1", "#todo \"fix\"", "#doubt DATA 1«6 or 8»,2"];
    for code in
        ["PRINT \"a\";", "PRINT", "RANDOMIZE", "LIST", "INPUT a;", "CLS:", "PRINT \"a long one\","]
    {
        let clean = format!("10 {code}\n20 DATA 16,2\n30 {code}\n40 STOP\n");
        for comment in comments {
            let text = clean.replace(&format!("{code}\n"), &format!("{code}\n{comment}\n"));
            assert!(listing(&text).program == listing(&clean).program, "{text}");
        }
    }
}

#[test]
fn a_stream_that_wrapping_has_put_at_the_start_of_a_row_is_no_comment() {
    let clean = "10 LET total=1000: CLS : PRINT #1;\"a\"\n20 PRINT \"a string that is too long for a row\"\n";
    let width = clean.find('#').unwrap();
    for indent in [0, 4] {
        assert_same_program(&wrapped(clean, Cut, width, indent), clean);
    }
    let desk = Desk::new().with("a.bas", "10 CLS : PRINT\n#1;\"a\"\n");
    desk.run("typein check a.bas").ends_with(1).says("could be the rest of line 10");
}
