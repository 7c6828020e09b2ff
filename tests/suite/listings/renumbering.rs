//! `typein renumber`, and UDGs that are drawn.

use super::*;
use crate::support::{Desk, Outcome, Spectrum, assert_contains, dice};
use rand::RngExt;

fn renumbered(text: impl AsRef<[u8]>, options: &str) -> Outcome {
    Desk::new().with("a.bas", text).run(&format!("typein renumber a.bas{options}"))
}

#[test]
fn only_the_numbers_change() {
    let page = |[a, b, c]: [u32; 3], missed: u32| {
        format!(
            "\u{FEFF}My game\r\n\r\n#autostart {b}\r\n{a} goto {missed}:RESTORE  {c}: REM GO TO 7\r\n\
             {b} run {a}: GO SUB VAL \"{c}\": PRINT \"£7\";7: GO TO 0\r\n{c} SAVE \"a\" LINE {b}: LIST ({c}): GO TO 9999"
        )
    };
    renumbered(page([5, 7, 300], 6), "").succeeds().prints(&page([10, 20, 30], 20));
    renumbered(page([5, 7, 300], 6), " -s 100 --step 5").prints(&page([100, 105, 110], 105));
    let wide = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    assert_eq!(renumbered(wide(page([5, 7, 300], 6)), "").stdout, wide(page([10, 20, 30], 20)));
    renumbered("1 GO TO 5\n2 CLS", "").prints("10 GO TO 9999\n20 CLS");
}

#[test]
fn the_file_is_rewritten_only_when_asked_and_only_if_nothing_breaks() {
    let desk = Desk::new().with("a.bas", "1 GO TO 1").with("b.bas", "1 LET n=1\n2 GO TO n*2");
    desk.run("typein renumber a.bas").succeeds();
    assert_eq!(desk.text("a.bas"), "1 GO TO 1");
    desk.run("typein renumber --write a.bas").succeeds().prints("");
    assert_eq!(desk.text("a.bas"), "10 GO TO 10");
    desk.run("typein renumber --write b.bas").ends_with(1).says("line 2: `n*2` is calculated");
    assert_eq!(desk.text("b.bas"), "1 LET n=1\n2 GO TO n*2");
    desk.run("typein renumber b.bas -s 1 -i 1").succeeds();
    desk.run("typein renumber b.bas --force").succeeds().says("warning");
    for text in ["1 CLS\n1 STOP", "@a: GO TO @a", "1 PRNT", "1 GO TO 0\\{NUMBER 2}\n2 CLS"] {
        renumbered(text, "").ends_with(1).prints("");
    }
    renumbered("1 CLS\n2 CLS", " --step 9999").ends_with(1).says("smaller step");
    renumbered(b"1 REM caf\xE9", "").ends_with(2).says("--encoding");
    assert_eq!(renumbered(b"1 REM caf\xE9", " --encoding latin1").stdout, b"10 REM caf\xE9");
}

#[test]
fn a_renumbered_program_does_what_it_did() {
    for seed in 0..20 {
        let (mut dice, mut number, mut text) = (dice(seed), 0, String::new());
        for index in 0..12 {
            number += dice.random_range(1..40);
            let target = number + dice.random_range(1..90);
            let jump = ["GO TO", "RESTORE", "IF RND<.5 THEN GO TO"][dice.random_range(0..3)];
            text +=
                &format!("{number} READ a: PRINT a;\" \";{index}: {jump} {target}: DATA {index}\n");
        }
        let [before, after] = [text.clone(), renumbered(&text, "").succeeds().text()]
            .map(|text| Spectrum::running(&text).until_it_ends().text.clone());
        assert_eq!(before, after, "{text}");
    }
}

const ROWS: &str =
    "#.......\n.X......\n..*.....\n...█....\n........\n########\n......##\n_-_-_-_x\n";

#[test]
fn a_drawing_becomes_data() {
    let data = "DATA 128,64,32,16,0,255,3,1";
    let same =
        |drawn: String, plain: String| assert_eq!(listing(&drawn).program, listing(&plain).program);
    same(format!("10 CLS\n#udg 20\n{ROWS}30 CLS"), format!("10 CLS\n20 {data}\n30 CLS"));
    same(format!("RESTORE @a\n#udg @a\n{ROWS}CLS"), format!("RESTORE @a\n@a: {data}\nCLS"));
    let pair: String = ROWS.lines().map(|row| format!("  {row} ........\r\n")).collect();
    same(format!("#udg 20\r\n{pair}"), format!("20 {data}{}", ",0".repeat(8)));
    same("#udg\n# udg 10\n#udg for the ship\n########\n10 CLS".into(), "10 CLS".into());
    renumbered(format!("1 RESTORE 2\n#udg 2\n{ROWS}"), "")
        .prints(&format!("10 RESTORE 20\n#udg 20\n{ROWS}"));
}

#[test]
fn a_drawing_that_is_not_eight_by_eight_is_an_error() {
    assert_contains(&errors(&format!("#udg 20\n{}", ROWS.replace(".X.", ".X"))), "test.bas:3:1");
    assert_contains(&errors("#udg 20\n........\n30 CLS"), "has 1 rows");
    assert_contains(&errors(&format!("#udg 20\n{ROWS}........\n30 CLS")), "has 9 rows");
    assert_contains(&errors(&format!("10 CLS\n#udg @a\n{ROWS}")), "needs one too");
}
