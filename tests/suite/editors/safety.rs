//! Rename, renumber and format keep what a program does, or say where and why they might not.

use super::*;

#[track_caller]
fn assert_same_run(before: &str, after: &str) {
    let [old, new] =
        [before, after].map(|text| Spectrum::running(text).until_it_ends().text.clone());
    assert!(
        old == new && !old.is_empty(),
        "{before}\nprints {old:?}, but\n{after}\nprints {new:?}"
    );
}

fn renumbered(text: &str) -> Result<String, String> {
    let (edits, problems) = document(text).renumber(Default::default());
    problems.sorted().first().map_or(Ok(applied(text, &edits)), |problem| Err(problem.title()))
}

#[track_caller]
fn assert_refused(text: &str, result: Result<String, String>, words: &str) {
    assert!(
        result.as_ref().is_err_and(|reason| reason.contains(words)),
        "{text}\ngives {result:?}"
    );
}

#[test]
fn the_fixtures_are_edited_rightly_or_refused() {
    let text = |name: &str| fixture_text(&format!("edits/{name}.bas"));
    let in_function = text("rename-in-fn");
    assert_same_run(&in_function, &renamed(&in_function.replacen("(x", "(|x", 1), "z").unwrap());
    assert_same_run(
        &in_function,
        &renamed(&in_function.replacen("LET x", "LET |x", 1), "z").unwrap(),
    );
    let printed = text("rename-printed-string").replacen("LET a", "LET |a", 1);
    assert_refused(&printed, renamed(&printed, "z"), "line 20: a string that names a");
    assert_same_run(&text("renumber-exponent"), &renumbered(&text("renumber-exponent")).unwrap());
    for (name, words) in [("renumber-line-poke", "NEWPPC"), ("renumber-merge", "line 1: MERGE")] {
        assert_refused(name, renumbered(&text(name)), words);
    }
}

#[test]
fn a_forced_renumbering_leaves_a_jump_into_lines_that_merge_brings() {
    let desk = Desk::new()
        .with("a.bas", fixture("edits/renumber-merge.bas"))
        .with("a.tap", fixture("edits/renumber-merge.tap"));
    let before = desk.run("typein run a.bas --tape a.tap").text();
    desk.run("typein renumber a.bas --force -w").succeeds().says("warning");
    assert_contains(&desk.text("a.bas"), "20 CLS : GO SUB 500");
    desk.run("typein run a.bas --tape a.tap").prints(&before);
}

#[test]
fn rename_follows_a_name_wherever_val_works_it_out() {
    // Each `~` is the name, which is x and becomes z.
    for pattern in [
        r#"1 DEF FN f(|~)=VAL "~*2": LET x=1: PRINT FN f(4);x"#,
        r#"1 DEF FN f(x)=VAL "x*2": LET |~=1: PRINT FN f(4);~"#,
        r#"1 LET f$="~*2": DEF FN f(|~)=VAL f$: PRINT FN f(4)"#,
        r#"1 LET f$="x*2": DEF FN f(x)=VAL f$: LET |~=1: PRINT FN f(4)"#,
        r#"1 DEF FN f(e$)=VAL e$: LET |~=3: PRINT FN f("SIN ~ + ~")"#,
        r#"1 DEF FN f(x)=FN g(1): DEF FN g(y)=VAL "~": LET |~=3: PRINT FN f(9)"#,
        r#"1 DEF FN f$()="~+1": LET |~=3: PRINT VAL FN f$()"#,
        r#"1 LET |~=3: PRINT VAL "VAL ""~""";VAL$ """x""""#,
        r#"1 LET |~=3: LET a$="~": PRINT VAL "VAL a$""#,
        r#"1 LET |~=3: LET a$="x": PRINT a$: LET a$="~+1": LET b$=a$: PRINT VAL b$"#,
        r#"1 LET |~=3: READ a$: PRINT a$: RESTORE 2: READ a$: PRINT VAL a$: DATA "x"
           2 DATA "~*~""#,
        r#"1 LET |~=3: READ n: PRINT n: DATA VAL "~""#,
        r#"1 LET |~$="ab": LET x=1: PRINT VAL$ "~$(x)";VAL "LEN ~$""#,
        r#"1 DIM |~(2): LET x=1: PRINT VAL "~(x)+x""#,
        r#"1 DEF FN |~(x)=x: PRINT VAL "FN ~(2)""#,
        r#"1 LET |~=3: PRINT VAL ("1+"+STR$ ~);VAL CHR$ 49;VAL "123"(~)"#,
        r#"1 LET |~=3: LET k$=INKEY$: PRINT ~: IF k$>="0" AND k$<="9" THEN PRINT VAL k$"#,
        r#"1 FOR |~=0 TO 7: POKE USR "a"+~,~: POKE 22528+32*~,0: NEXT ~: PRINT PEEK 23621"#,
    ] {
        let before = pattern.replace('~', "x");
        let after = pattern.replace('~', "z").replace('|', "");
        assert_eq!(renamed(&before, "z").as_ref(), Ok(&after));
        assert_same_run(&before.replace('|', ""), &after);
    }
}

#[test]
fn rename_is_refused_with_the_place_and_the_reason() {
    let as_text = "line 2: a string that names x";
    let made_up = "line 2: VAL gets a string that is typed or put together";
    for (line, words) in [
        ("PRINT a$;VAL a$", as_text),
        ("PRINT VAL a$;LEN a$", as_text),
        ("PRINT VAL a$;CODE a$", as_text),
        ("PRINT VAL a$;a$(1)", as_text),
        ("IF a$>\"y\" THEN PRINT VAL a$", as_text),
        ("PRINT VAL a$;VAL \"LEN a$\"", as_text),
        ("PRINT VAL a$;VAL$ \"a$\"", as_text),
        ("PRINT VAL a$: SAVE a$", as_text),
        ("PRINT VAL a$: INPUT (a$);b$", as_text),
        ("PRINT VAL (a$+\"+1\")", as_text.split(": ").next().unwrap()),
        ("PRINT VAL \"axb\"(2)", made_up),
        ("PRINT VAL CHR$ 120", made_up),
        ("FOR i=88 TO 89: PRINT VAL CHR$ i: NEXT i", made_up),
        ("PRINT VAL CHR$ 122", "may name z"),
        ("INPUT LINE b$: PRINT VAL b$", made_up),
        ("PRINT VAL INKEY$", made_up),
        ("PRINT VAL SCREEN$ (0,0)", made_up),
        ("DIM b$(3): LET b$=a$: PRINT VAL b$", made_up),
        ("LET b$=\"1\": LET b$(1)=a$: PRINT VAL b$", made_up),
        ("LOAD \"\" DATA b$(): PRINT VAL b$(1)", made_up),
        ("DEF FN f(x)=VAL a$: PRINT FN f(2);VAL a$", "is not the same x"),
        ("DEF FN f(z)=VAL a$: PRINT FN f(2)", "z is in use"),
        ("PRINT VAL \"z\"", "line 2: z is in use"),
        ("INPUT n: PRINT n", "line 2: x seems to be meant as an answer"),
        ("MERGE \"\"", "line 2: MERGE"),
        ("PRINT PEEK (PEEK 23627+256*PEEK 23628)", "line 2: this PEEK"),
        ("PRINT PEEK 23762", "the program or its variables"),
        ("DIM b(3000): PRINT PEEK 38000", "the program or its variables"),
        ("PRINT USR 40000", "line 2: USR runs machine code"),
    ] {
        let text = format!("1 LET |x=1: LET a$=\"x\"\n2 {line}");
        assert_refused(&text, renamed(&text, "z"), words);
    }
    for (text, words) in [
        ("1 LET |ab=1: PRINT VAL (\"a\"+\"b\")", "may name ab"),
        ("1 LET |a1=1: PRINT VAL (\"a\"+STR$ 1)", "may name a1"),
        ("1 LET |yes=1: INPUT \"yes or no? \";n: IF n=yes THEN STOP", "as an answer"),
        ("#define N=a+1\n1 LET |a=1: PRINT #N", "#define"),
        ("1 LET |a=1: PRNT a", "line 1: correct this first"),
        ("#dialect microsoft\n1 LET |a=1", "only Sinclair BASIC"),
    ] {
        assert_refused(text, renamed(text, "z"), words);
    }
}

#[test]
fn rename_is_not_refused_for_what_cannot_matter() {
    for text in [
        "1 INPUT \"n? \";|n: PRINT n",
        "1 LET |score=0: LET k$=INKEY$: IF CODE k$>47 AND CODE k$<58 THEN LET score=VAL k$",
        "1 LET |land=9: PRINT \"Land: \";land: INPUT n",
        "1 LET |a=1: LOAD \"next\"",
        "1 DIM |a(3): LOAD \"\" DATA a(): SAVE \"a\" DATA a(): LOAD \"\" SCREEN$",
        "1 INPUT |a$: PRINT a$: LET n=1: GO TO n",
        "1 LET |A=1: PRINT A",
    ] {
        assert!(renamed(text, "z").is_ok(), "{text}\ngives {:?}", renamed(text, "z"));
    }
    assert!(renamed("@a: MERGE \"\": GO TO |@a", "b").is_ok());
}

#[test]
fn renumber_follows_a_constant_in_any_spelling() {
    for (old, new) in [
        ("1E2", "30"),
        ("1e+2", "30"),
        ("99.5", "30"),
        ("0100", "30"),
        ("(100)", "(30)"),
        ("VAL \"1E2\"", "VAL \"30\""),
        ("BIN 1100100", "30"),
        ("CODE \"d\"", "30"),
        ("10*10", "30"),
        ("10^2", "30"),
        ("VAL \"50+50\"", "30"),
        ("INT PI", "30"),
    ] {
        let text = |[a, b, c]: [u32; 3], target| {
            format!(
                "{a} RESTORE {target}: READ n: GO SUB {target}: STOP\n{b} DATA 1\n{c} PRINT n: RETURN : DATA 2: LIST #2;{target}"
            )
        };
        let (before, after) = (text([1, 2, 100], old), text([10, 20, 30], new));
        assert_eq!(renumbered(&before).as_ref(), Ok(&after));
        assert_same_run(&before, &after);
    }
}

#[test]
fn renumber_is_refused_with_the_place_and_the_reason() {
    for (line, words) in [
        ("POKE 23618,1", "line 2: this POKE reaches the system variable NEWPPC"),
        ("POKE 23620,1", "NSPPC"),
        ("POKE 23662,1: CONTINUE", "OLDPPC"),
        ("PRINT PEEK 23621", "PPC"),
        ("PRINT PEEK 23626", "E_PPC"),
        ("PRINT PEEK 23660", "S_TOP"),
        ("PRINT PEEK 23637", "NXTLIN"),
        ("PRINT PEEK 23756", "the program"),
        ("LET a=23600: PRINT PEEK (a+21)", "PPC"),
        ("FOR a=23617 TO 23619: POKE a,0: NEXT a", "NEWPPC"),
        ("FOR a=23623 TO 23622 STEP -1: PRINT PEEK a: NEXT a", "PPC"),
        ("LET a=23621: FOR i=2 TO 1: LET a=0: NEXT i: PRINT PEEK a", "may reach"),
        (
            "FOR a=23622 TO 23622: NEXT a: FOR a=23672 TO 23673: LET b=PEEK a: LET a=23620: NEXT a",
            "may reach",
        ),
        ("FOR y=0 TO 40: POKE 22528+32*y,0: NEXT y", "may reach"),
        ("INPUT n: POKE 22528+n,0", "may reach"),
        ("INPUT y,x: POKE 23552+32*y+x,0", "may reach"),
        ("LET a=23000\n3 LET a=a+1: PRINT PEEK a: GO TO 3", "line 3: this PEEK may reach"),
        ("READ a: POKE a,1: DATA 23618", "NEWPPC"),
        ("INPUT a: PRINT PEEK a", "may reach"),
        ("DEF FN p(a)=PEEK a: PRINT FN p(23621)", "PPC"),
        ("DEF FN p(a)=PEEK a: PRINT VAL (\"FN p(2\"+\"3621)\")", "may reach"),
        ("PRINT VAL \"PEEK 23621\"", "PPC"),
        ("PRINT VAL (CHR$ 190+\"23621\")", "may have PEEK"),
        ("PRINT PEEK 65364", "the stack"),
        ("POKE 23676,92: PRINT PEEK USR \"a\"", "UDG"),
        ("RANDOMIZE USR 23760", "machine code"),
        ("PRINT 65536-USR 7962", "machine code"),
        ("SAVE \"a\" CODE 23552,300", "SAVE"),
        ("LOAD \"\" CODE", "LOAD"),
        ("GO TO 1+0*RND", "calculated"),
        ("@a: PRINT @a", "label"),
        ("@a: GO TO @a+1\n3 CLS\n4 GO TO @a+2", "label"),
        (&format!("PRINT VAL \"{}1\"", "(".repeat(9000)), "too involved"),
        ("LET a$=\"VAL a$+VAL a$\": PRINT VAL a$", "too involved"),
    ] {
        let text = format!("1 REM\n2 {line}");
        assert_refused(&text, renumbered(&text), words);
    }
    assert_refused("", renumbered("#dialect microsoft\n1 GOTO 1"), "only Sinclair BASIC");
}

#[test]
fn renumber_is_not_refused_for_what_cannot_matter() {
    for line in [
        "POKE 23692,255: POKE 23658,8: POKE 23609,9: PRINT PEEK 23672+256*PEEK 23673",
        "FOR i=0 TO 167: READ b: POKE USR \"a\"+i,b: NEXT i: DATA 1,2",
        "READ a$: FOR i=0 TO 7: POKE USR a$+i,0: NEXT i: DATA \"a\"",
        "FOR i=16384 TO 23295: POKE i,PEEK (i-16384): NEXT i",
        "POKE 22528+INT (RND*768),0",
        "LET x=0\n3 POKE 22528+x,0: LET x=x+1: IF x<700 THEN GO TO 3",
        "INPUT x: PRINT AT 0,x;\"*\": POKE 22528+x,0",
        "INPUT y,x: POKE 22528+32*y+x,PEEK (y*32+x+22528-1)",
        "DEF FN f(x)=x: GO TO 1",
        "DEF FN p(a)=PEEK a+256*PEEK (a+1): PRINT FN p(23672)",
        "CLEAR 39999: FOR i=0 TO 767: POKE 40000+i,PEEK (15616+i): NEXT i: POKE 23607,155: POKE 23607,60",
        "INPUT a$: PRINT VAL a$",
        "RANDOMIZE USR 3582: RANDOMIZE USR 0",
        "SAVE \"a\" CODE USR \"a\",168: LOAD \"\" CODE USR \"a\": SAVE \"b\" LINE 2: VERIFY \"b\": LOAD \"\"",
        "REM \\{237}\\{176}\\{201} POKE 23618,1",
        "@a: GO TO @a",
    ] {
        let text = format!("1 REM\n2 {line}");
        assert!(renumbered(&text).is_ok(), "{text}\ngives {:?}", renumbered(&text));
    }
}

#[test]
fn whole_games_are_followed() {
    let [battleships, salvo] =
        ["battleships", "salvo"].map(|name| Game::named(name).unwrap().text());
    assert!(renumbered(battleships).is_ok());
    assert_contains(
        &renamed(&salvo.replacen("LET far", "LET |far", 1), "fresh").unwrap(),
        "x>=fresh",
    );
    // A guess goes to VAL, so the guess KB reads the variable B.
    let result = renamed(&battleships.replacen("LET B=", "LET |B=", 1), "FRESH");
    assert_refused("Battleships", result, "typed or put together");
}

#[test]
fn a_microsoft_listing_is_not_formatted() {
    assert_eq!(document("#dialect microsoft\n10 print 1").format(), []);
}
