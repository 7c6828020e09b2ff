//! Which listings and tapes are a Timex's, and how they are listed and edited.

use super::*;
use rand::seq::IndexedRandom;
use typein::basic::editing::Renumbering;
use typein::basic::program::stored_line;
use typein::basic::{Dialect, is_timex, lister};

fn is_taken_for_timex(text: &str) -> bool {
    read(text).listing.dialect == Dialect::Timex
}

#[test]
fn a_keyword_that_can_be_nothing_else_chooses_the_dialect() {
    for text in [
        "10 ON ERR GO TO 10",
        "10 on err goto 10",
        "10 ONERR GOTO10",
        "10 ON ERR CONT",
        "10>ON ERR RESET",
        "10 PRINT 1:\n   ON ERR RESET\n20 STOP",
        "10 ON ERR \\*",
        "10 \\{123}GO TO 10",
        "10 IF 1 THEN sound 8,0",
        "10 PRINT FREE",
        "10 print free",
        "10 LET stick=STICK(1,1): PRINT stick",
        "10 LET sound=1: LET free=2: SOUND 8,sound+free",
        "Type this in:\n\n10 ON ERR RESET\n20 PRINT 1\n\nThen run it.",
        "ON ERR GO TO @oops\nSTOP\n@oops:\nON ERR RESET",
    ] {
        assert!(is_taken_for_timex(text) && read(text).is_valid(), "{text}\n{}", messages(text));
        assert!(!messages(text).contains("warning"), "{}", messages(text));
    }
}

#[test]
fn the_words_are_still_names_in_a_spectrum_listing() {
    for name in
        ["sound", "stick", "free", "reset", "delete", "on", "err", "on err", "FREE", "STICK"]
    {
        let text = format!("10 LET {name}=2: IF {name} THEN PRINT {name}*({name}+1)");
        assert_eq!(messages(&text), "");
        started(&text).until_it_ends().assert_printed("6\n");
        let with_a_mistake = format!("{text}\n20 PRNT 1\n30 {name}=3");
        assert!(!is_taken_for_timex(&with_a_mistake), "{with_a_mistake}");
    }
    for text in [
        "10 LET free=1: PRINT FREE",
        "10 INPUT free: PRINT free",
        "10 READ FREE: PRINT FREE: DATA 1",
        "10 PRINT free",
        "10 FREE=5: PRINT FREE",
        "10 PRINT 1\n20 sound effects, music",
        "10 PRINT FREEDOM;FREE MEN",
        "10 MERGE \"\": PRINT FREE",
        "10 PRINT \"ON ERR GO TO {|}~ FREE\";x: REM SOUND 1,2",
        "10 DIM stick(2,2): PRINT stick(1)",
        "10 SOUND 440,18",
        "10 ON ERROR GOTO 100",
        "10 LET err=1: ON err GOTO 100",
        "10 PRINT 1\n20 delete the old tape first",
        "10 PRINT 1|2",
        "#dialect sinclair\n10 PRINT FREE",
        "#no-check\n10 \\{123}GO TO 10",
    ] {
        assert!(!is_taken_for_timex(text), "{text}");
    }
}

#[test]
fn an_option_or_a_directive_forces_or_forbids_it() {
    started("#dialect timex\n10 PRINT PEEK 23739").until_it_ends().assert_printed("0\n");
    let desk = with_timex_tape("10 SOUND 8,0").with("b.bas", "10 OUT 255,6");
    desk.run("typein check --dialect sinclair a.bas").ends_with(1).says("--dialect timex");
    desk.run("typein run --dialect sinclair a.tap").ends_with(1).says("Nonsense in BASIC");
    desk.run("typein build b.bas -o b.tap").succeeds();
    for file in ["b.bas", "b.tap"] {
        desk.run(&format!("typein run {file}")).succeeds().says("if the program is for a Timex");
        let as_sinclair = desk.run(&format!("typein run --dialect sinclair {file}")).succeeds();
        assert!(!as_sinclair.stderr.contains("Timex"));
        desk.run(&format!("typein run --dialect timex {file}")).ends_with(1).says("second screen");
    }
}

#[test]
fn stored_codes_count_only_where_a_timex_takes_them_for_keywords() {
    const PRINT: u8 = 245;
    const REM: u8 = 234;
    for (body, expected) in [
        (&[PRINT, b'~'][..], true),
        (&[b'{', 127], true),
        (&[PRINT, b'"', b'~', b'"'], false),
        (&[REM, b':', b'{', 127], false),
        (&[PRINT, b'1', 14, 0, 0, b'~', 0, 0], false),
        (&[127], false),
        (&[12], false),
        (b"\x7F1983", false),
        (b"}1,2", false),
        (&[0xC9, b':', PRINT, b'~'], false),
    ] {
        assert_eq!(is_timex(&stored_line(10, body)), expected, "{body:?}");
    }
}

#[test]
fn a_mistake_is_shown_in_the_users_text() {
    let said = messages("10 ON ERR GO TO 10\n20 SOUND 8;1\n30 ON ERR STOP\n40 SOUND 1,\"a\"");
    for part in ["SOUND takes 2 numbers", "expected GO TO, CONTINUE or RESET", "40 SOUND 1,\"a\""] {
        assert_contains(&said, part);
    }
    assert_contains(&messages("10 ON ERR GO TO 15\n20 STOP"), "there is no line 15");
}

#[test]
fn any_program_is_listed_in_words_and_builds_back_to_the_same_bytes() {
    let statements = [
        "ON ERR GO TO 100",
        "ON ERR CONTINUE",
        "ON ERR RESET",
        "SOUND 7,56;8,FREE",
        "RESET",
        "PRINT STICK (1,2);\"|~\\{123}\"",
        "LET free=1",
        "DELETE 1,",
        "PRINT FREE",
        "OUT 255,0",
        "IF FREE THEN SOUND 1,.5",
        "LET sound=2",
    ];
    let (options, mut dice) =
        (ListingOptions { is_for_timex: true, ..Default::default() }, dice(1));
    let stored = |text: &str| options.tokenize(&Source::new("", text)).listing.program;
    for _ in 0..30 {
        let line: Vec<&str> = statements.sample(&mut dice, 4).copied().collect();
        let program = stored(&format!("10 ON ERR RESET\n20 {}", line.join(": ")));
        let text = lister::list(&program);
        assert!(text.starts_with("#dialect timex\n  10 ON ERR RESET\n"), "{text}");
        assert_eq!(stored(&text), program, "{text}");
    }
    assert_eq!(stored("10 ON ERR RESET: PRINT FREE").lines, stored_line(10, b"{\x7F:\xF5~"));
}

#[test]
fn editors_renumber_rename_and_format_it() {
    let document = |text: &str| ListingOptions::default().document("", text.into());
    let program =
        document("1 on err goto 7: let n=0\n2 sound 8,n: stop\n7 print peek 23739: on err reset\n");
    let (edits, problems) = program.renumber(Renumbering::default());
    assert_eq!(problems.error_count(), 0);
    assert!(program.text_after(&edits).starts_with("10 on err goto 30:"));
    assert_contains(
        &program.text_after(&program.format()),
        "1 ON ERR GO TO 7: LET n=0\n2 SOUND 8,n",
    );
    assert_contains(&program.text_after(&program.rename(21, "loud").unwrap()), "sound 8,loud");
    let asking = document("1 ON ERR GO TO 7\n2 STOP\n7 IF PEEK 23736=2 THEN PRINT 1");
    assert_eq!(asking.renumber(Renumbering::default()).1.error_count(), 1);
}

#[test]
fn only_a_plain_sign_of_a_timex_gets_a_warning() {
    for statement in ["LET g=26710", "POKE 26704,1", "RANDOMIZE USR 100", "PRINT PEEK 26715"] {
        assert_contains(&messages(&format!("10 {statement}")), "if the program is for a Timex");
    }
    for statement in ["LET g=267100", "PRINT 26710", "OUT 254,255", "POKE 30000,100"] {
        assert_eq!(messages(&format!("10 {statement}")), "");
    }
}

#[test]
fn renumbering_leaves_the_missing_line_of_an_on_err_missing() {
    let renumbered = |line: &str| {
        let text = format!("1 ON ERR GO TO {line}\n2 GO TO 35\n50 STOP\n");
        let program = ListingOptions::default().document("", text);
        let (edits, problems) = program.renumber(Renumbering::default());
        (problems.error_count() == 0).then(|| program.text_after(&edits))
    };
    for line in ["35", "3", "60", "VAL \"35\""] {
        let expected = format!("10 ON ERR GO TO {line}\n20 GO TO 30\n30 STOP\n");
        assert_eq!(renumbered(line), Some(expected));
    }
    assert_eq!(renumbered("20"), None);
}

#[test]
fn a_slip_in_a_timex_statement_gets_its_own_hint() {
    for (text, hint, wrong) in [
        ("10 ON ERROR GOTO 100", "ON ERR GO TO", "--dialect timex"),
        ("10 SOUND 8,0: ON ERROR GOTO 100", "ON ERR GO TO", "--dialect timex"),
        ("10 SOUND 8,0: PRINT STICK 1,1", "needs brackets", "stick1"),
        ("10 SOUND 8,0: IF STICK 2,1=1 THEN STOP", "needs brackets", "THEN,"),
        ("10 SOUND 8,0: LET a=1: PRINT STICK a,a", "`(`", "sticka"),
        ("10 PRINT STICK 1,1", "needs brackets", "error"),
        ("10 SOUND 7,62:8,15:9,15", "semicolon", "GO TO"),
        ("10 LET r=8: SOUND 7,62:r,15", "semicolon", "GO TO"),
        ("10 SOUND 8,0: SOUND 7,62,8,15", "semicolon", "GO TO"),
        ("10 SOUND 7,62: 100", "GO TO", "semicolon"),
    ] {
        let said = messages(text);
        assert!(said.contains(hint) && !said.contains(wrong), "{said}");
    }
    started("10 SOUND 8,0: LET stick 1=4: POKE 23296,stick 1: POKE stick 1,0: PRINT stick 1")
        .until_it_ends()
        .assert_printed("4\n");
}
