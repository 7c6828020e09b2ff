//! zmakebas, zmakebas+, BASin and bas2tap.

use super::*;
use crate::support::{Spectrum, assert_contains};
use typein::basic::Notation;

/// The bytes that `inside` gives between quotes.
#[track_caller]
fn string(inside: &str) -> Vec<u8> {
    let line = stored(&format!("10 PRINT \"{inside}\""));
    line[2..line.len() - 1].into()
}

#[test]
fn zmakebas_escapes() {
    assert_eq!(string(r"\a\U\*`\\\@"), [144, 164, 127, 96, 92, 64]);
    assert_eq!(
        string(r"\  \ '\' \''\ .\ :\'.\':\. \.'\: \:'\..\.:\:.\::"),
        Vec::from_iter(128..=143)
    );
    assert_eq!(string(r"\{16}\{2}\{0x41}\{0101}"), [16, 2, 65, 65]);
}

#[test]
fn zmakebas_plus_controls_and_decimal_codes() {
    assert_eq!(string(r"\{INK 2}\{AT 1,3}\{COMMA}\{065}"), [16, 2, 22, 1, 3, 6, 65]);
    Spectrum::running(r"10 PRINT 0\{NUMBER 21184}").until_it_ends().assert_printed("21184\n");
}

/// INK 2 is the two bytes 16 and 2, as BasinC stores it.
#[test]
fn basin_escapes() {
    assert_eq!(string(r"\{i2}hot"), b"\x10\x02hot");
    assert_eq!(string(r"\{i6p1vi}\#065\`"), [16, 6, 17, 1, 20, 1, 65, 96]);
}

#[test]
fn a_basin_file_starts_at_its_line_with_its_variables() {
    let text = "Check 00000000\nAuto 20\nVar n: Num = 5\nVar t$: Str = \"hi\"\nVar a: NumArray(2,2) = 1,2,3,4\n10 PRINT \"skipped\"\n20 PRINT n;t$;a(2,1)";
    Spectrum::running(text).until_it_ends().assert_printed("5hi3\n");
}

#[test]
fn bas2tap_braces() {
    assert_eq!(string(r"{INK 2}{A}{-1}{+8}{(C)}{41}"), [16, 2, 144, 129, 143, 127, 65]);
    assert_eq!(string("{x,y}"), b"{x,y}");
}

#[test]
fn notations_that_collide_are_never_misread_in_silence() {
    assert_contains(&errors(r#"10 PRINT "\{i2}\{16}""#), "--notation");
    assert_contains(&errors(r#"10 PRINT "{INK 2}\a""#), "--notation");
    assert_contains(&warnings(r#"10 PRINT "{A}""#), "--notation bas2tap");
    assert_contains(&warnings(r#"10 PRINT "\{065}""#), "octal");
    let forced = tokenized(
        r#"10 PRINT "{A}""#,
        Options { notation: Some(Notation::Bas2tap), ..Options::default() },
    );
    assert!(forced.0.unwrap().program.lines.contains(&144) && forced.1.is_empty());
}

#[test]
fn labels_and_continuations() {
    let text = "# a comment\n@top:\nPRINT \"a\";\\\n  \"b\"\n@again: GO SUB @end: REM stays\nGO TO @top\n@end: RETURN";
    assert_same_program(
        text,
        "10 PRINT \"a\";\"b\"\n12 GO SUB 16: REM stays\n14 GO TO 10\n16 RETURN",
    );
    assert_contains(&errors("@top: GO TO @tip"), "@tip");
}
