//! Which suspects are shown: none in a program that works, and the slip in one that has a slip.

use super::slips::{lines_of, suspects_of};
use crate::support::{Desk, Spectrum, assert_contains, fixture_text};
use typein::basic::Confidence::{Likely, Sure, Weak};

const PROGRAMS: [&str; 4] = ["maze", "adventure", "shop", "caves"];

fn program(name: &str) -> String {
    fixture_text(&format!("slips/{name}.bas"))
}

fn with_slip(text: &str, (right, wrong): (&str, &str)) -> String {
    assert!(text.contains(right), "{right}");
    text.replacen(right, wrong, 1)
}

/// Each case has the slip, and the only suspect's line and correction.
fn assert_found(name: &str, cases: &[(&str, &str, u32, &str)]) {
    let wrong = cases.iter().filter_map(|&(right, wrong, line, correction)| {
        let found = lines_of(&with_slip(&program(name), (right, wrong)), Likely);
        (found != [(line, correction.into())]).then(|| format!("{name}: {wrong} gives {found:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

fn assert_quiet(texts: &[&str]) {
    let noisy = texts.iter().map(|text| (text, lines_of(text, Likely)));
    assert_eq!(noisy.filter(|(_, found)| !found.is_empty()).collect::<Vec<_>>(), []);
}

#[test]
fn programs_that_work_have_no_suspects() {
    for text in PROGRAMS.map(program) {
        assert_quiet(&[&text, &text.replace('\n', "\r\n")]);
        let report = Spectrum::running(&text).for_seconds(12.0).report();
        assert!(["no report", "9 STOP"].iter().any(|end| report.starts_with(end)), "{report}");
    }
}

#[test]
fn a_point_for_a_comma_is_found_among_other_data() {
    assert_found(
        "maze",
        &[
            ("2,7,4", "2.7,4", 9200, "2,7"),
            ("10,5,4", "10.5,4", 9200, "10,5"),
            ("4,16", "4.16", 9200, "4,16"),
            ("2,19,6", "2.19,6", 9300, "2,19"),
            ("36,36,102", "36.36,102", 9000, "36,36"),
            ("223,223,0", "223,223.0", 9020, "223,0"),
        ],
    );
    assert_found(
        "adventure",
        &[
            ("4,0,0,1", "4,0.0,1", 820, "0,0"),
            ("0,3,5,2", "0,3.5,2", 830, "3,5"),
            ("0,0,0,4", "0,0,0.4", 840, "0,4"),
        ],
    );
    assert_found("shop", &[("9,4", "9.4", 340, "9,4"), ("31,28", "31.28", 360, "31,28")]);
    assert_found(
        "caves",
        &[
            ("2,7,4", "2.7,4", 800, "2,7"),
            ("4,3,2", "4.3,2", 810, "4,3"),
            ("88,6", "88.6", 700, "88,6"),
        ],
    );
}

#[test]
fn slips_in_data_are_found_in_other_shapes_of_program() {
    for (text, line) in [
        (
            "10 READ x: IF x<0 THEN STOP\n20 READ y: PLOT x,y: GO TO 10\n30 DATA 1,2,2.7,5,6,-1\n40 DATA .5,1",
            30,
        ),
        (
            "10 INPUT l: RESTORE 10+l: FOR i=1 TO 2: READ x,y: PLOT x,y: NEXT i\n20 DATA 1,2,3,4\n30 DATA 1,2.7,4",
            30,
        ),
        ("10 FOR i=1 TO 4: READ d,p: BEEP d,p: NEXT i\n20 DATA 0.25,8,0.5,2,2.7,0.25,5", 20),
        (
            "10 FOR i=1 TO 4: READ a: PRINT a: NEXT i\n20 RESTORE 40: READ a: PRINT a\n30 DATA 1,2,3\n40 DATA 4",
            10,
        ),
        (
            "10 FOR i=1 TO 4: READ a: PRINT a: NEXT i\n20 READ a,b: PRINT a,b\n30 DATA 1,2,3\n40 DATA 4,5",
            10,
        ),
        (
            "10 FOR i=1 TO 3: READ a: IF a>RND THEN GO TO 30\n20 CLS: GO TO 40\n30 BEEP 1,1\n40 NEXT i: DATA 1,2",
            10,
        ),
        ("10 PRINT \"##########\"\n20 PRINT \"#...#...#\"\n30 PRINT \"##########\"", 20),
        ("10 PRINT AT 1,0;\"######\"\n20 PRINT \"#.#.#\"\n30 PRINT \"#....#\"'\"######\"", 20),
    ] {
        let lines: Vec<u32> = lines_of(text, Likely).into_iter().map(|(line, _)| line).collect();
        assert_eq!(lines, [line], "{text}");
    }
}

#[test]
fn a_fraction_that_is_meant_is_no_suspect() {
    assert_quiet(&[
        "10 FOR i=1 TO 4: READ a: PRINT a: NEXT i\n20 DATA 1,2.7,3,4",
        "10 READ a,b,c: PRINT a,b,c\n20 DATA 1,2.7,3",
        "10 READ a: IF a THEN PRINT a: GO TO 10\n20 DATA 1.2,2.7,3,0",
        "10 READ a,b,c: IF a THEN PRINT a,b,c: GO TO 10\n20 DATA 1,2,3\n30 DATA 1,2.7,3\n40 DATA 0,0,0",
        "10 INPUT n: FOR i=1 TO n: READ d,p: BEEP d,p: NEXT i\n20 DATA 0.5,2,0.25,4,1,7",
    ]);
}

#[test]
fn a_read_loop_that_is_longer_than_its_data_is_found() {
    assert_found(
        "maze",
        &[
            ("5030 FOR r=1 TO 11", "5030 FOR r=1 TO 12", 5040, ""),
            ("FOR i=1 TO 6", "FOR i=1 TO 7", 5080, ""),
            ("FOR i=1 TO 6", "FOR i=0 TO gems", 5080, ""),
            ("150 FOR g=1 TO 3", "150 FOR g=1 TO 4", 160, ""),
            ("USR \"c\"+7", "USR \"d\"+7", 7030, ""),
            ("USR \"c\"+7", "USR \"c\"+8", 7030, ""),
            ("notes=4", "notes=5", 4520, ""),
            ("notes=6", "notes=7", 4520, ""),
            ("9135 DATA \"#    #       #   # #\"\n", "", 5040, ""),
            (",10,5,4,16", ",10,5", 5080, ""),
        ],
    );
    assert_found("adventure", &[("things=3", "things=2*2", 80, "")]);
    assert_found(
        "shop",
        &[
            ("DATA 5", "DATA 6", 70, ""),
            ("m=1 TO 12", "m=1 TO 13", 90, ""),
            ("i=1 TO 5", "i=12 TO 2 STEP -2", 190, ""),
        ],
    );
    assert_found("caves", &[("TO 60010", "TO 60011", 30, ""), ("3,2,11", "3", 130, "")]);
}

#[test]
fn a_read_that_may_have_enough_is_no_suspect() {
    assert_quiet(&[
        "10 FOR i=1 TO 99: READ a: IF a=0 THEN GO TO 30\n20 PRINT a: NEXT i\n30 STOP: DATA 1,2,0",
        "10 FOR i=1 TO 99: READ a: IF a=0 THEN LET i=99\n20 NEXT i: DATA 1,2,0",
        "10 FOR i=1 TO 99: READ a: IF a=0 THEN GO TO 30\n20 GO TO 40\n30 GO TO 50\n40 NEXT i\n50 DATA 1,2,0",
        "10 FOR i=1 TO 99: READ a: IF a THEN NEXT i\n20 DATA 1,2,0",
        "10 FOR i=1 TO 9: IF i=4 OR i=7 THEN RESTORE\n20 READ a: PRINT a: NEXT i: DATA 1,2,3",
        "10 FOR i=1 TO 3: READ a: IF a THEN READ b$: PRINT b$\n20 NEXT i: DATA 0,1,\"x\",0",
        "10 INPUT n: FOR i=1 TO n: READ a: PRINT a: NEXT i: DATA 1",
        "10 LET n=9: GO SUB 30: FOR i=1 TO n: READ a: PRINT a: NEXT i: STOP\n30 LET n=n-8: RETURN: DATA 1",
        "10 INPUT l: LET n=3: IF l THEN LET n=1\n20 RESTORE 50: IF l THEN RESTORE 60\n30 FOR i=1 TO n: READ a: PRINT a: NEXT i\n50 DATA 1,2,3\n60 DATA 4",
        "10 RESTORE 50: FOR i=1 TO 4: READ a: PRINT a: NEXT i\n20 RESTORE 60: READ a,b: PRINT a,b\n50 DATA 1,2\n60 DATA 3,4",
        "10 INPUT l: RESTORE 50+l: FOR i=1 TO 2: READ a$: PRINT a$: NEXT i\n50 DATA 1\n60 DATA \"a\",\"b\"",
        "10 MERGE \"\": READ a,b: PRINT a,b: DATA 1",
    ]);
}

#[test]
fn one_row_of_the_wrong_length_is_found_in_a_maze() {
    for (name, lines) in [("maze", 9100..=9150), ("caves", 50..=90), ("caves", 150..=190)] {
        let text = program(name);
        for row in text.lines() {
            let number: u32 = row.split(' ').next().unwrap().parse().unwrap();
            let Some((before, string)) = row.split_once('"').filter(|_| lines.contains(&number))
            else {
                continue;
            };
            let cell = if string.starts_with('\\') { 3 } else { 1 };
            for wrong in [&string[cell..], &format!("{}{string}", &string[..cell])] {
                let text = with_slip(&text, (row, &format!("{before}\"{wrong}")));
                assert_eq!(lines_of(&text, Sure), [(number, String::new())], "{wrong}");
            }
        }
    }
    for rows in [
        "DATA \"1111111\",\"1000101\",\"101001\",\"1111111\": READ a$,a$,a$,a$: PRINT a$",
        "PRINT \"+--+--+\"'\"|  |  |\"'\"+  +  +\"'\"|    |\"'\"+--+--+\"",
        "PRINT AT 1,2;\"\\a\\b\\b\\b\\b\\c\";AT 2,2;\"\\d....\\d\";AT 3,2;\"\\d...\\d\";AT 4,2;\"\\e\\b\\b\\b\\b\\f\"",
        "LET m$=\"wwwwww\"+\"w  s w\"+\"w w w\"+\"wwwwww\": PRINT m$",
    ] {
        assert_eq!(lines_of(&format!("10 {rows}"), Sure), [(10, String::new())], "{rows}");
    }
}

#[test]
fn rows_that_may_differ_are_no_suspects() {
    assert_quiet(&[
        "10 PRINT \"1. New game.\"'\"2. Old game.\"'\"3. Give up.\"'\"4. Hi score.\"",
        "10 PRINT \"MONDAY\"'\"FRIDAY\"'\"TUESDAY\"'\"SUNDAY\"",
        "10 PRINT \"  ***\"'\" *****\"'\"*******\"'\"*******\"'\"*******\"'\" *****\"'\"  ***\"",
        "10 PRINT AT 0,1;\"#####\";AT 1,0;\"######\";AT 2,0;\"#    #\";AT 3,0;\"######\"",
        "10 PRINT \"########\"'\"#      #\"'\"#     \";1;\"#\"'\"########\"",
        "10 PRINT \"######\"'\"#\\{16}\\{2}....#\"'\"#.\"\"..#\"'\"######\"",
        "10 PRINT \"        \"'\"        \"'\"       \"'\"        \"",
        "10 PRINT \"######\"'\"#....#\"'\"######\"'\"#######\"'\"#.....#\"'\"#######\"",
        "10 PRINT \"--..\"'\"-----\"'\".----\"'\"..---\"'\"...--\"'\"....-\"'\".....\"'\"-....\"'\"--...\"'\"---..\"'\"----.\"'\".-.-.-\"",
    ]);
}

#[test]
fn a_next_or_a_for_of_the_wrong_variable_is_corrected() {
    assert_found(
        "maze",
        &[
            ("5050 NEXT r", "5050 NEXT i", 5050, "r"),
            ("5090 NEXT i", "5090 NEXT z", 5090, "i"),
            ("170 NEXT g", "170 NEXT r", 170, "g"),
            ("4070 NEXT c", "4070 NEXT r", 4070, "c"),
            ("4080 NEXT r", "4080 NEXT c", 4080, "r"),
            ("410 NEXT g", "410 NEXT i", 410, "g"),
            ("THEN NEXT g", "THEN NEXT r", 330, "g"),
        ],
    );
    assert_found(
        "adventure",
        &[("NEXT j", "NEXT i", 60, "j"), ("70 NEXT i", "70 NEXT j", 70, "i")],
    );
    for (text, line, correction) in [
        ("10 FOR i=1 TO 2: NEXT i\n20 FOR j=1 TO 2: PRINT i\n30 NEXT i", 20, "i"),
        ("10 FOR I=1 TO 2\n20 FOR I=1 TO 2: PRINT I,J\n30 NEXT J: NEXT I", 20, "J"),
        ("10 FOR r=1 TO 2: FOR c=1 TO 2: PRINT r,c\n20 NEXT r\n30 NEXT c", 20, ""),
    ] {
        assert_eq!(lines_of(text, Likely)[0], (line, correction.into()), "{text}");
    }
}

#[test]
fn a_next_that_names_a_finished_loop_is_corrected() {
    for text in [
        "10 GO SUB 20: GO SUB 30: STOP\n20 FOR r=1 TO 2: NEXT r: RETURN\n30 FOR i=1 TO 4: PRINT i: NEXT r\n40 RETURN",
        "10 FOR r=1 TO 2: NEXT r: GO TO 30\n30 FOR i=1 TO 4: PRINT i: NEXT r",
        "10 FOR r=1 TO 2: IF RND<.5 THEN NEXT r\n30 FOR i=1 TO 4: PRINT i: NEXT r",
        "10 FOR r=1 TO 2: NEXT r\n30 FOR i=1 TO 4: PRINT i: NEXT r",
    ] {
        assert_eq!(lines_of(text, Sure), [(30, "i".into())], "{text}");
    }
}

#[test]
fn a_for_may_stand_in_for_if() {
    assert_quiet(&[
        "1 INPUT a\n3 FOR n=a>1 TO 0: GO TO 1: NEXT n: GO SUB 9: GO TO 3\n8 DATA 1\n9 CLS: RETURN",
        "1 FOR n=INKEY$=\"\" TO 0: RUN: NEXT n: LET k=1\n2 PRINT k",
        "1 FOR q=1 TO 9: FOR k=1 TO q=2: FOR o=1 TO RND>.5: RUN: NEXT o: NEXT q: NEXT k: NEXT q",
    ]);
}

#[test]
fn no_jump_is_sent_to_data_or_blamed_in_a_part_that_is_run_by_hand() {
    let text = "1 CLS\n3 INPUT a: PRINT a: GO TO 3\n8 DATA 1\n19 PRINT 2";
    assert!(lines_of(text, Weak).iter().all(|(_, correction)| correction != "8"));
    assert_quiet(&["100 STOP\n101 INPUT m\n104 LET m=m+1: IF m<9 THEN GO TO 104"]);
}

#[test]
fn a_name_in_the_other_case_is_a_number_only_if_it_could_be_one() {
    assert_quiet(&[
        "10 LET S=1\n20 IF s=2 THEN PRINT S\n30 PRINT S",
        "10 LET s=1\n20 IF S>=2 THEN PRINT s\n30 PRINT s",
        "10 LET B=1\n20 PRINT b\n30 PRINT B",
    ]);
    let text = "10 LET s=1\n20 IF s+S>2 THEN PRINT s";
    assert_eq!(lines_of(text, Sure), [(20, "5".into())]);
}

#[test]
fn a_missing_return_is_found() {
    for text in [
        "10 GO SUB 100\n20 STOP\n100 PRINT 1",
        "10 GO SUB 90: STOP\n90 IF RND<.5 THEN RETURN\n100 READ a: PRINT a\n110 DATA 1",
        "10 GO SUB 100\n20 GO SUB 200\n30 STOP\n100 PRINT 1\n200 CLS\n210 RETURN",
        "80 GO SUB 100: GO SUB 110\n90 STOP\n100 PRINT 1\n110 REM wipe\n120 CLS: RETURN",
        "10 GO TO 200\n100 PRINT 1\n200 GO SUB 100: STOP",
    ] {
        assert_eq!(lines_of(text, Likely), [(100, String::new())], "{text}");
    }
}

#[test]
fn a_subroutine_may_have_two_ways_in_or_another_way_out() {
    assert_quiet(&[
        "10 GO SUB 100: GO SUB 110\n20 STOP\n100 CLS\n110 PRINT 1: RETURN",
        "10 LET a=0: GO SUB 200\n20 GO SUB 100\n30 STOP\n100 LET a=1\n200 PRINT a: RETURN",
        "10 GO SUB 100\n20 GO SUB 200\n30 STOP\n100 CLS: GO TO 200\n200 PRINT 1: RETURN",
        "10 GO SUB 100: STOP\n100 IF RND<.5 THEN RETURN\n110 GO TO 100",
        "10 GO SUB 100: STOP\n100 PRINT 1: STOP",
        "10 GO SUB 100: STOP\n100 PRINT 1: GO TO 9999",
        "10 GO SUB 100: STOP\n100 LOAD \"\"",
        "10 MERGE \"\": GO SUB 100: STOP\n100 PRINT 1",
    ]);
}

#[test]
fn a_correct_next_is_not_even_a_weak_suspect() {
    for text in [
        "10 FOR r=1 TO 3: IF r=2 THEN NEXT r\n20 PRINT r: NEXT r",
        "10 FOR r=1 TO 3: IF r=2 THEN GO TO 30\n20 PRINT r: NEXT r: STOP\n30 NEXT r",
        "10 FOR q=1 TO 2: FOR r=1 TO 3: IF r=2 THEN GO TO 30\n20 PRINT r: NEXT r: GO TO 40\n30 NEXT r\n40 NEXT q",
        "10 FOR r=1 TO 3: FOR c=1 TO 3: IF c=r THEN NEXT r: STOP\n20 NEXT c: NEXT r",
        "10 FOR r=1 TO 3: FOR c=1 TO 3: IF c=r THEN GO TO 30\n20 NEXT c\n30 NEXT r",
        "10 FOR r=1 TO 3: IF r=2 THEN GO TO 40\n20 NEXT r\n30 FOR c=1 TO 2: IF c=1 THEN NEXT c\n35 STOP\n40 NEXT r",
        "10 IF RND<.5 THEN FOR r=1 TO 3: GO TO 30\n20 FOR r=3 TO 1 STEP -1\n30 PRINT r: NEXT r",
        "10 FOR r=1 TO 3: PRINT r: IF INKEY$=\"\" THEN NEXT r\n20 FOR c=1 TO 2: NEXT c",
    ] {
        assert_eq!(lines_of(text, Weak), [], "{text}");
    }
}

#[test]
fn no_correction_would_fail() {
    for (text, correction) in [
        ("10 FOR i=l TO 5: PRINT i: NEXT i", "1"),
        ("10 PRINT l: LET i=2: PRINT i", "1"),
        ("10 PRINT scroe: LET score=1: PRINT score", ""),
        ("10 DIM t(3): PRINT t(O)", ""),
        ("10 INK l0", ""),
        ("10 LET x=1: LET ox=x: PRINT x", ""),
        ("10 GO SUB 150: STOP\n100 PRINT 1: STOP\n200 RETURN", ""),
    ] {
        assert_eq!(lines_of(text, Weak)[0], (10, correction.into()), "{text}");
    }
}

#[test]
fn no_correction_in_a_working_program_brings_a_warning() {
    for text in PROGRAMS.map(program) {
        for edit in
            suspects_of(&text, Weak).into_iter().filter_map(|each| each.diagnostic.correction)
        {
            let mut corrected = text.clone();
            corrected.replace_range(edit.span, &edit.text);
            assert_eq!(super::warnings(&corrected), "");
        }
    }
}

#[test]
fn three_slips_are_all_named_and_weak_suspects_only_when_asked_for() {
    let slips = [("2,7,4", "2.7,4"), ("notes=4", "notes=5"), ("#      # #  ", "#     # #  ")];
    let desk = Desk::new()
        .with("a.bas", slips.iter().fold(program("maze"), |text, &slip| with_slip(&text, slip)));
    let text = desk
        .run("typein check --typos a.bas")
        .succeeds()
        .says("with 3 suspects (--weak shows")
        .text();
    assert_contains(&text, "line 9200: this is the only item here with a point");
    assert_contains(
        &text,
        "line 4520: this READ wants more items than the 8 in the DATA from line 9410",
    );
    assert_contains(&text, "line 9125: this row has 19 characters, and those around it have 20");
    assert!(!text.contains("weak"));
    assert_contains(&desk.run("typein check --weak a.bas").succeeds().text(), "a weak sign");
    for (option, has_weak) in [("--typos", false), ("--weak", true)] {
        let json = desk.run(&format!("typein check --json {option} a.bas")).succeeds().text();
        assert_eq!((json.contains("\"sure\""), json.contains("\"weak\"")), (true, has_weak));
    }
}
