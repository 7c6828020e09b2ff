//! What is a keyword and what is not, and the hidden bytes of a line.

use super::*;
use crate::support::Spectrum;
use typein::basic::Numbers;

#[track_caller]
fn assert_prints(text: &str, output: &str) {
    Spectrum::running(text).until_it_ends().assert_printed(&format!("{output}\n"));
}

#[test]
fn any_case_and_spacing_give_the_same_program() {
    let clean = "10 FOR i=1 TO 9 STEP 2: IF i THEN GO SUB 20: GO TO 10\n20 DEF FN f()=INT RND: RANDOMIZE: RETURN";
    assert_same_program(
        "10 for i=1 to 9 step 2:if i then gosub 20:goto 10\n20 deffn f()=int rnd:randomise:return",
        clean,
    );
    assert_same_program(
        "10FORi=1TO9STEP2:IFiTHENGOSUB20:GOTO10\n20DEFFNf()=INTRND:RANDOMIZE:RETURN",
        clean,
    );
}

#[test]
fn grammar_and_use_tell_a_variable_from_a_keyword() {
    assert_prints("10 LET ink=2: LET paper=6: INK ink: PAPER PAPER: PRINT ink;paper", "26");
    assert_prints("10 LET ln=4: PRINT ln;\" \";LN 1", "4 0");
    assert_prints(
        "10 LET total=1: LET score=2: LET cint=3: LET crem=4: LET room12=5: PRINT total;score;cint;crem;room12",
        "12345",
    );
    assert_prints(
        "10 LET play=1: LET sound=2: LET free=3: LET else=4: PRINT play;sound;free;else",
        "1234",
    );
}

#[test]
fn a_comment_keeps_its_words_and_spaces() {
    assert_eq!(stored("10 REM PRINT  this: \"1"), b"\xEAPRINT  this: \"1");
}

#[test]
fn numbers_are_the_roms_own_unless_exact_ones_are_asked_for() {
    assert_eq!(stored("10 PRINT .5"), b"\xF5.5\x0E\x7F\x7F\xFF\xFF\xFF");
    let exact = tokenized("10 PRINT .5", Options { numbers: Numbers::Exact, ..Options::default() })
        .0
        .unwrap();
    assert!(exact.program.lines.ends_with(b".5\x0E\x80\0\0\0\0\r"));
    assert_prints("10 PRINT BIN 101;\" \";BIN 0x1F;\" \";BIN;\" \";1e3", "5 31 0 1000");
}

#[test]
fn a_function_has_a_slot_for_each_parameter() {
    assert_prints(
        "10 DEF FN f$(a$,n)=a$( TO n)\n20 DEF FN z()=7\n30 PRINT FN f$(\"hello\",2);FN z()",
        "he7",
    );
}

#[test]
fn keywords_in_a_string_become_tokens_when_it_reaches_val() {
    assert_prints("10 PRINT VAL \"SQR 16\"", "4");
    assert_prints("10 LET a$=\"INT PI\": LET b$=a$: PRINT VAL b$;LEN a$", "32");
    assert_prints("10 READ a$: PRINT VAL a$\n20 DATA \"ABS -2\"", "2");
    assert_prints("10 PRINT VAL$ \"CHR$ 65\"", "A");
    assert_prints(
        "10 LET a$=\"LEN \"\"TO AND\"\"\": GO SUB 20: STOP\n20 PRINT VAL a$: RETURN",
        "6",
    );
    assert_prints("10 DEF FN v(e$)=VAL e$\n20 PRINT FN v(\"SGN -4\")", "-1");
}

#[test]
fn prose_stays_text_even_in_a_variable_that_is_given_to_val() {
    assert_prints("10 LET a$=\"NOT NOW\": PRINT LEN a$;: LET a$=\"INT 2.5\": PRINT VAL a$", "72");
    assert_prints(
        "10 FOR i=1 TO 2: READ a$: IF i=2 THEN PRINT VAL a$\n20 IF i=1 THEN PRINT LEN a$;\n30 NEXT i\n40 DATA \"READ THE CODE FOR IT\",\"INT PI\"",
        "203",
    );
}

#[test]
fn an_answer_that_is_given_to_val_may_have_keywords() {
    let spectrum = Spectrum::running("10 INPUT f$: INPUT t$: LET x=9: PRINT VAL f$;LEN t$")
        .answering("SQR x\nSQR x");
    assert!(spectrum.text.ends_with("\n35\n"), "{}", spectrum.text);
}
