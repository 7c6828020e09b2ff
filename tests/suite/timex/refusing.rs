//! What cannot be the same is refused by name, and nothing else is.

use super::*;

const CODE: &str = "CLEAR 59999: FOR a=60000 TO 60003: READ b: POKE a,b: NEXT a: PAUSE 0: RANDOMIZE USR 60000: DATA";

#[test]
fn what_is_the_timexs_own_is_named() {
    let code = |bytes| format!("{CODE} {bytes}");
    for (statement, name) in [
        ("DELETE 10,20", "DELETE is the Timex's own"),
        ("DELETE ,20", "DELETE"),
        ("RESET #4", "RESET #"),
        ("OUT 255,6", "second screen"),
        ("LET p=255: OUT p,1", "second screen"),
        ("OUT VAL \"244\",3", "banks"),
        ("PRINT IN 246", "sound chip"),
        ("OUT 127,65", "add-on"),
        ("FOR a=24576 TO 26000: POKE a,0: NEXT a", "second screen"),
        ("POKE 26703,5", "channels"),
        ("PRINT PEEK 23746", "system variables"),
        ("POKE 23613,0", "stack"),
        ("PRINT PEEK 26720", "in the program"),
        ("PRINT PEEK 100", "own ROM"),
        ("RANDOMIZE USR 3582", "own ROM"),
        ("RANDOMIZE USR 100: LOAD \"a.B1\"", "disk command"),
        ("PRINT #4: LOAD \"a.B1\"", "PRINT #4: LOAD is a disk command"),
        ("SAVE /\"a\" LINE 1", "SAVE / is a disk command"),
        ("LOAD *\"a\"", "LOAD * is a disk command"),
        ("CAT \"a\",", "CAT is a disk command"),
        ("LOAD \"\" CODE 24576,6912", "second screen"),
        ("LOAD \"\" CODE 65000,536", "keeps its stack"),
        ("PLAY \"a\"", "128 BASIC"),
        ("RANDOMIZE USR 60000", "cannot be examined"),
        ("INPUT a: RANDOMIZE USR a", "cannot be known"),
        (&code("205,57,9,201"), "goes to 2361, which is in the Timex's own ROM"),
        (&code("211,255,201,0"), "OUT ($FF),A at 60000"),
        (&code("58,194,92,201"), "system variables"),
        (&code("237,121,201,0"), "a port that may be"),
        (&code("233,0,0,0"), "cannot be followed"),
    ] {
        let said = messages(&format!("10 ON ERR RESET\n20 {statement}"));
        assert_contains(&said, "error: line 20: ");
        assert_contains(&said, name);
        assert_eq!(said.matches("error:").count(), 1, "{said}");
    }
}

#[test]
fn what_is_the_same_is_not_refused() {
    for statement in [
        "POKE 23658,8: POKE 23609,20: POKE 23692,255: PRINT PEEK 23672;PEEK 23560",
        "POKE 0,0: PRINT PEEK 15624;PEEK 16384: POKE 23296,1",
        "CLEAR 49999: LOAD \"\" CODE 50000,100: LOAD \"\" SCREEN$: SAVE \"a\" LINE 1",
        "INPUT a: POKE a,PEEK a: OUT a,IN a",
        "OUT 254,1: PRINT IN 31;IN 251: RANDOMIZE USR 0",
        "REM DELETE 10,20: OUT 255,6",
        "PRINT \"LOAD /\";#4: PRINT #4;\"a\": LOAD \"\"",
        &format!("{CODE} 14,254,24,0: DATA 0")
            .replace("60003", "60006")
            .replace("DATA 0", "DATA 237,120,201"),
    ] {
        let text = format!("10 ON ERR RESET\n20 {statement}");
        assert!(read(&text).is_valid(), "{}", messages(&text));
    }
}

#[test]
fn an_address_that_is_worked_out_is_refused_as_the_program_runs_and_on_err_cannot_hide_that() {
    for (statement, answer, name) in [
        ("PRINT PEEK a", "100", "PEEK 100 is in the Timex's own ROM"),
        ("POKE a,1", "24576", "POKE 24576 is in the Timex's second screen"),
        ("POKE a,1", "26720", "in the program"),
        ("POKE a,1", "23614", "pointer"),
        ("POKE a,1", "65360", "keeps its stack"),
        ("OUT a,6", "255", "port 255 is the Timex's port for its second screen"),
        ("PRINT FN p(a): DEF FN p(x)=PEEK x", "23750", "system variables"),
    ] {
        let text = format!("10 ON ERR GO TO 30: INPUT a\n20 {statement}\n30 PRINT \"on\"");
        let desk = Desk::new().with("a.bas", text);
        let outcome = desk.run_with_input("typein run a.bas", &format!("{answer}\n"));
        outcome.ends_with(1).says(name).says("20:1").prints(&format!("{answer}\n"));
    }
}

#[test]
fn a_tape_is_refused_too_but_is_still_listed_and_described() {
    let desk = with_timex_tape("10 SOUND 8,0\n20 DELETE 10,10");
    for command in ["run a.tap", "check a.tap", "build a.tap -o b.tap", "convert a.bas"] {
        desk.run(&format!("typein {command}")).ends_with(1).says("line 20: DELETE").prints("");
    }
    assert_contains(&desk.run("typein list a.tap").succeeds().text(), "20 DELETE 10,10");
    assert_contains(&desk.run("typein info a.tap").succeeds().text(), "for a Timex TS2068");
}

#[test]
fn the_code_on_a_tape_is_examined() {
    let desk = Desk::new()
        .with("a.bas", "10 CLEAR 59999: LOAD \"\" CODE: SOUND 8,0: PRINT USR 60000")
        .with("good", [1, 42, 0, 201])
        .with("bad", [195, 57, 9]);
    let run = |code: &str| {
        desk.run(&format!("typein build --no-convert a.bas {code} -o a.tap")).succeeds();
        desk.run("typein run a.tap")
    };
    assert_contains(&run("good@60000").succeeds().text(), "42\n");
    run("bad@60000").ends_with(1).says("own ROM");
    run("good@24576").ends_with(1).says("LOAD CODE reaches 24576");
}

#[test]
fn a_later_program_that_nothing_loads_does_not_stop_the_first() {
    let desk = Desk::new().with("a.bas", "10 PRINT PEEK 0").with("b.bas", "10 DELETE 1,2");
    desk.run("typein build --no-convert a.bas b.bas -o a.tap").succeeds();
    let outcome = desk.run("typein run a.tap").succeeds().says("program 2 cannot be converted");
    assert_contains(&outcome.text(), "243\n");
}

#[test]
fn a_statement_that_no_run_gets_to_is_refused_only_if_it_is_started() {
    let text = "10 SOUND 8,0: PRINT \"played\": STOP\n20 IF PEEK 100 THEN SAVE /\"a\": PRINT 1";
    assert_contains(&messages(text), "warning: line 20: SAVE / is a disk command");
    started(text).until_it_ends().assert_printed("played\n");
    let mut spectrum = started(text).until_it_ends();
    spectrum.type_line("GO TO 20");
    assert_contains(&spectrum.until_it_ends().screen_text(), "J Invalid I/O device, 20:1");
    for first in [
        "ON ERR GO TO 20: STOP",
        "SOUND 8,0: RUN 20",
        "SOUND 8,0: GO TO VAL \"20\"",
        "SOUND 8,0: GO SUB 2*10",
    ] {
        assert!(!read(&format!("10 {first}\n15 STOP\n20 DELETE 1,2")).is_valid(), "{first}");
    }
}

#[test]
fn a_statement_that_only_a_calculated_jump_can_reach_is_refused_if_one_does() {
    for jump in ["GO SUB a", "GO TO a", "RUN a", "ON ERR GO TO a: PRINT 1/0"] {
        let text = format!(
            "10 SOUND 8,0: INPUT a: {jump}\n20 PRINT \"on\": GO TO 99\n30 SAVE /\"a\" LINE PI"
        );
        let desk = with_timex_tape("10 SOUND 8,0").with("a.bas", text);
        let run = |answer| desk.run_with_input("typein run a.bas", answer);
        assert_contains(&run("20\n").succeeds().says("warning: line 30: SAVE /").text(), "on\n");
        run("30\n").ends_with(1).says("J Invalid I/O device, 30:1");
    }
    assert!(!read("10 SOUND 8,0: INPUT a: GO SUB a\n20 DELETE 1,2").is_valid());
    assert!(read("10 SOUND 8,0: GO SUB 30: STOP\n20 GO SUB 30: DELETE 1,2\n30 RETURN").is_valid());
}

#[test]
fn a_keyword_in_a_string_for_val_is_named() {
    for (statement, name) in [
        (r#"PRINT VAL "FREE""#, "FREE"),
        (r#"PRINT "a";VAL "1+STICK(1,1)""#, "STICK"),
        (r#"PRINT VAL$ "STR$ FREE""#, "FREE"),
        (r#"PRINT VAL "VAL ""FREE""""#, "FREE"),
        (r#"PRINT VAL "~""#, "FREE"),
        (r#"LET a$="FREE/2": PRINT VAL a$"#, "FREE"),
        (r#"PRINT VAL ("1+"+"FREE")"#, "FREE"),
        (r#"READ a$: PRINT VAL a$: DATA "STICK (2,1)""#, "STICK"),
        (r#"PRINT FN f(): DEF FN f()=VAL "FREE""#, "FREE"),
    ] {
        let desk = with_timex_tape(&format!("10 SOUND 8,0\n20 {statement}"));
        for file in ["a.bas", "a.tap"] {
            let outcome = desk.run(&format!("typein check {file}")).ends_with(1);
            outcome.says(&format!("line 20: {name} is not converted inside a string for VAL"));
        }
    }
    for statement in [
        r#"LET free=2: PRINT VAL "free""#,
        r#"PRINT "FREE";VAL "2""#,
        r#"PRINT VAL "LEN ""~ FREE""""#,
        r#"LET a$="FREE": PRINT a$: LET a$="1": PRINT VAL a$"#,
    ] {
        let text = format!("10 SOUND 8,0\n20 {statement}");
        assert!(read(&text).is_valid(), "{}", messages(&text));
    }
    for function in ["FREE", "STICK (1,1)"] {
        assert_contains(&messages(&format!("10 PRINT VAL \"{function}\"")), "only on a Timex");
    }
    assert_eq!(messages("10 LET free=1: PRINT VAL \"free\""), "");
}
