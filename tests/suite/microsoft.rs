//! Microsoft BASIC: a small listing for each way in which it differs from Sinclair BASIC.

use crate::support::*;
use typein::ListingOptions;
use typein::basic::{Columns, Dialect, DialectName, DialectOptions, Edition, Notation, Source};

fn conversion(text: &str, columns: Columns) -> Result<String, String> {
    let source = Source::new("old.bas", text);
    let dialect = DialectOptions { columns: Some(columns), ..Default::default() };
    let converted = ListingOptions { dialect, ..Default::default() }.convert(&source);
    converted.text.ok_or_else(|| converted.diagnostics.render(&source, false))
}

#[track_caller]
fn converted(text: &str) -> String {
    conversion(text, Columns::Ordinary).unwrap_or_else(|errors| panic!("{errors}"))
}

/// Spaces at the end of a line are not compared.
#[track_caller]
fn assert_plays(text: &str, answers: &str, output: &str) {
    let listing = converted(text);
    let spectrum = Spectrum::running(&listing).answering(answers);
    let lines: Vec<&str> = spectrum.text.lines().map(str::trim_end).collect();
    assert_eq!(lines.join("\n"), output, "{listing}");
    assert!(spectrum.report().starts_with(['0', '9']), "{}\n{listing}", spectrum.report());
}

macro_rules! differences {
    ($($name:ident: $text:literal $(, answering $answers:literal)? => $output:literal;)*) => {$(
        #[test]
        fn $name() {
            assert_plays($text, concat!($($answers)?), $output);
        }
    )*};
}

differences! {
    a_bare_next_closes_the_loop_that_is_open: "10 FOR I=1 TO 2:IF I=2 THEN 40\n20 FOR J=1 TO 2:PRINT J;:GOTO 40\n40 NEXT:PRINT \"/\";:IF I<3 THEN 40" => " 1  2 //";
    minus_65536_is_a_number_like_any_other: "10 A=-65535:B=A-1:PRINT B;INT(B);B+1;INT(-65535.5)" => "-65536 -65536 -65535 -65536";
    a_dim_that_is_jumped_over_does_no_harm: "10 GOTO 30\n20 DIM A(5)\n30 A(2)=7:PRINT A(2)" => " 7";
    input_dollar_takes_keys: "10 PRINT INPUT$(2)", answering "aB" => "aB";
    let_is_optional_and_then_takes_a_number: "10 Q=7:IF Q=7 THEN 30\n20 PRINT \"NO\"\n30 PRINT Q:END\n40 PRINT \"NO\"" => " 7";
    on_goto_truncates_and_falls_through: "10 FOR I=0 TO 3:ON I+.9 GOTO 20,30:PRINT \"-\";:GOTO 40\n20 PRINT \"A\";:GOTO 40\n30 PRINT \"B\";\n40 NEXT" => "-AB-";
    on_gosub_comes_back: "10 ON 2 GOSUB 20,30:PRINT \"C\":END\n20 PRINT \"A\";:RETURN\n30 PRINT \"B\";:RETURN" => "BC";
    else_belongs_to_the_nearest_if: "10 FOR I=0 TO 2\n20 IF I THEN IF I=1 THEN PRINT \"A\"; ELSE PRINT \"B\"; ELSE PRINT \"C\";\n30 NEXT" => "CAB";
    input_splits_one_answer_at_commas: "10 INPUT \"WHO\";N$,A:PRINT N$;A", answering "AL,3" => "WHO? AL,3\nAL 3";
    input_asks_again_for_a_number: "10 INPUT A,B:PRINT A+B", answering "X\n1\n2" => "? X\n?Redo from start\n? 1\n?? 2\n 3";
    dim_and_next_take_lists: "10 DIM P(2),Q(2):FOR A=1 TO 2:FOR B=1 TO 2:N=N+1:NEXT B,A:PRINT N" => " 4";
    long_names_work_everywhere: "10 DIM SC(3):FOR I1=1 TO 2:SC(I1)=I1:NEXT I1:N1$=\"A\":N2$=\"B\":DEF FNAB(X1)=X1*2:PRINT N1$;N2$;FNAB(SC(2))" => "AB 4";
    arrays_start_at_zero_and_need_no_dim: "10 A(0)=1:A(10)=2:A(1.9)=3:PRINT A(0);A(10);A(1)" => " 1  2  3";
    variables_start_empty: "10 PRINT X;\"[\";X$;\"]\"" => " 0 []";
    string_arrays_keep_each_length: "10 DIM P$(2):P$=\"X\":P$(1)=\"AB \":PRINT P$;LEN(P$(1));LEN(P$(2))" => "X 3  0";
    slices_stop_at_the_end: "10 A$=\"HELLO\":PRINT LEFT$(A$,9);RIGHT$(A$,2);MID$(A$,4,9);MID$(A$,7);MID$(LEFT$(A$,3),2,1)" => "HELLOLOLOE";
    val_reads_a_leading_number: "10 PRINT VAL(\"12AB\");VAL(\"\");VAL(\"PI\");ASC(\"A\");LOG(1)" => " 12  0  0  65  0";
    truth_is_minus_one: "10 PRINT (1=1);(1=2);5*(2>1)" => "-1  0 -5";
    logic_is_bitwise: "10 PRINT 5 AND 3;5 OR 2;NOT 5;-1 AND 256:IF 1 AND 2 THEN PRINT \"NO\"" => " 1  7 -6  256";
    powers_and_roots_are_exact: "10 N=-2:K=3:PRINT N^2;N^K;7^2=49;SQR(25)=5;-2^2" => " 4 -8 -1 -1 -4";
    a_half_is_exact: "10 PRINT INT(.5+.5);INT(6.5+.5);.25=1/4" => " 1  7 -1";
    a_loop_runs_at_least_once: "10 FOR I=2 TO 1:PRINT I;:NEXT:N=0:FOR J=1 TO N:PRINT J;:NEXT:PRINT I" => " 2  1  3";
    a_function_can_be_defined_again: "10 DEF FNA(X)=X+1:PRINT FNA(1);\n20 DEF FNA(X)=X*10:PRINT FNA(FNA(1))" => " 2  100";
    data_needs_no_quotes: "10 READ A$,B,C$:RESTORE:READ D$:PRINT A$;B;C$;D$\n20 DATA TO BE, -2,\"A,B\"" => "TO BE-2 A,BTO BE";
    numbers_have_six_digits: "10 PRINT 1/3;-.5;1E6;123456.7;STR$(2)" => " .333333 -.5  1E+06  123457  2";
    print_needs_no_separators: "10 Q=1:PRINT \"A\"Q\"B\"" => "A 1 B";
    tab_never_goes_back_and_zones_are_14_wide: "10 PRINT \"ABC\";TAB(1);\"D\";TAB(6);\"E\",\"F\";SPC(2);\"G\"" => "ABCD  E       F  G";
    long_lines_wrap_at_words: "10 PRINT \"THE QUICK BROWN FOX JUMPS OVERHEAD AND AWAY\"" => "THE QUICK BROWN FOX JUMPS\nOVERHEAD AND AWAY";
    line_numbers_may_pass_9999: "10 GOSUB 50000:END\n50000 PRINT \"FAR\":RETURN" => "FAR";
    keywords_run_together_in_any_case: "10 forq=1to3step2:?q;:nextq:ifq>3then?\"x\" 'note" => " 1  3 x";
    while_loops_and_swap: "10 A=3:WHILE A>B:B=B+2:WEND:SWAP A,B:PRINT A;B" => " 4  3";
}

#[test]
fn each_rnd_takes_one_number_of_the_spectrums_sequence() {
    let ours = Spectrum::seeded(&converted("10 A=RND(1):B=RND(0):PRINT A=B;INT(1000*RND(1))"), 7)
        .until_it_ends();
    let sinclair =
        Spectrum::seeded("10 LET a=RND: PRINT \"-1  \";INT (1000*RND)", 7).until_it_ends();
    assert_eq!(ours.text.trim(), sinclair.text.trim());
}

#[test]
fn a_simple_program_keeps_its_numbers_and_gets_no_support_code() {
    let listing = converted("100 A=1\n250 IF A>2 THEN 100");
    assert_contains(&listing, " 100 LET a=1\n 250 IF a>2 THEN GO TO 100\n");
    assert!(!listing.contains("GO SUB"), "{listing}");
}

#[test]
fn the_narrow_font_puts_64_columns_on_one_row() {
    let text = conversion("10 PRINT \"A\";TAB(62);\"Z\"", Columns::Narrow).unwrap();
    let spectrum = Spectrum::running(&text).until_it_ends();
    let cells = spectrum.machine().memory.screen()[..2048].iter().enumerate();
    let inked: std::collections::BTreeSet<usize> =
        cells.filter(|(_, byte)| **byte != 0).map(|(at, _)| at % 256).collect();
    assert_eq!(Vec::from_iter(inked), [0, 31]);
    spectrum.assert_printed(&format!("A{}Z\n", " ".repeat(61)));
}

#[test]
fn what_cannot_be_translated_is_an_error_at_its_line() {
    let many_strings: String = (0..40)
        .map(|number| format!(":DIM A{number}$(1)"))
        .collect::<String>()
        .replace("A1", "B")
        .replace("A2", "C")
        .replace("A3", "D");
    for (statement, reason) in [
        ("POKE 53280,0", "POKE"),
        ("A=PEEK(1)", "PEEK"),
        ("OPEN \"I\",1,\"F\"", "file"),
        ("A$=HEX$(255)", "HEX$"),
        ("PRINT TIME$", "TIME$"),
        ("DIM A(100,100)", "too big"),
        (&many_strings[1..], "26"),
    ] {
        let errors =
            conversion(&format!("10 PRINT\n20 {statement}"), Columns::Ordinary).unwrap_err();
        ["old.bas:2:", "line 20", reason].iter().for_each(|part| assert_contains(&errors, part));
    }
}

#[test]
fn the_command_line_converts_runs_and_suggests() {
    let desk = Desk::new().with("old.bas", "10 A=2\n20 PRINT A\n30 PRINT 1/B");
    desk.run("typein run old.bas").ends_with(1).says("--dialect microsoft");
    desk.run("typein run old.bas --dialect microsoft")
        .ends_with(1)
        .prints(" 2 \n")
        .says("old.bas:3:")
        .says("30:");
    desk.run("typein convert old.bas -o new.bas").succeeds();
    desk.run("typein run new.bas").ends_with(1).prints(" 2 \n");
    desk.run("typein convert old.bas -o old.bas").ends_with(2);
}

#[test]
fn lprint_goes_to_the_printer_and_locate_moves_the_cursor() {
    let spectrum = Spectrum::running(&converted("10 LOCATE 3,5:PRINT \"HERE\":LPRINT \"PAPER\""))
        .until_it_ends();
    assert_eq!(spectrum.screen_text().lines().nth(2), Some("    HERE"));
    assert_eq!(spectrum.printouts.len(), 1);
}

#[test]
fn double_precision_is_refused() {
    assert_contains(&conversion("10 A#=1/3", Columns::Ordinary).unwrap_err(), "double");
}

/// Each of these would take minutes if the time grew faster than the text.
#[test]
fn long_listings_get_their_answer() {
    let reads: String =
        (1..=8000).map(|number| format!("{number} READ A$(I),B:DATA 1,X,3\n")).collect();
    let doubling =
        |number| format!("{number} DEF FNA{number}(X)=FNA{0}(X)+FNA{0}(X)\n", number - 1);
    let functions = "1 DEF FNA1(X)=X\n".to_owned() + &(2..3000).map(doubling).collect::<String>();
    for text in [reads, functions] {
        assert!(conversion(&text, Columns::Ordinary).is_err());
    }
}

#[test]
fn a_listing_names_its_own_dialect_and_an_option_wins() {
    let desk = Desk::new();
    desk.write("old.bas", "#Dialect Microsoft # from a book\n10 A=2:PRINT A\n");
    desk.run("typein run old.bas").ends_with(0);
    desk.run("typein check old.bas --dialect sinclair").ends_with(1);
    desk.run("typein check old.bas --typos").ends_with(2).says("is for Sinclair BASIC");
    desk.run("typein renumber old.bas").ends_with(2).says("is for Sinclair BASIC");
    desk.run("typein convert old.bas -o new.bas").ends_with(0);
    desk.run("typein check new.bas --typos").ends_with(0);
}

#[test]
fn an_unknown_value_in_a_directive_is_an_error_and_a_comment_is_not() {
    let errors = |line: &str| {
        let source = Source::new("a.bas", &format!("{line}\n10 PRINT 1"));
        ListingOptions::default().tokenize(&source).diagnostics.error_count()
    };
    for line in ["#dialect bbc", "#columns 40", "#edition late one", "#notation x"] {
        assert_eq!(errors(line), 1, "{line}");
    }
    for line in ["# dialect bbc", "#columns are 3 wide", "#edition", "#editions 2"] {
        assert_eq!(errors(line), 0, "{line}");
    }
}

#[test]
fn a_misspelt_directive_gets_a_warning_and_a_comment_does_not() {
    let warnings = |line: &str| {
        let source = Source::new("a.bas", &format!("{line}\n10 PRINT 1"));
        ListingOptions::default().tokenize(&source).diagnostics.sorted().len()
    };
    for line in ["#editon late", "#Dialekt microsoft", "#cap on", "#autostrat 10"] {
        assert_eq!(warnings(line), 1, "{line}");
    }
    for line in ["# editon late", "#editions 2", "#mode 7", "#maps on the wall", "#caps on"] {
        assert_eq!(warnings(line), 0, "{line}");
    }
}

#[test]
fn directives_stand_in_for_the_options() {
    let name = Some(DialectName::Microsoft);
    let narrow =
        DialectOptions { name, columns: Some(Columns::Narrow), edition: Some(Edition::Late) };
    let sinclair = DialectOptions { name: Some(DialectName::Sinclair), ..narrow };
    for (dialect, text, lines) in [
        (narrow, "10 ?1", "#dialect microsoft\n#edition late\n#columns 64\n"),
        (narrow, "#dialect microsoft\n#columns 32\n10 ?1", "#edition late\n#columns 64\n"),
        (
            sinclair,
            "#dialect microsoft\n10 PRINT \"{A}\"",
            "#dialect sinclair\n#notation bas2tap\n",
        ),
    ] {
        let mut options = ListingOptions { dialect, ..Default::default() };
        options.options.notation = Some(Notation::Bas2tap);
        let source = Source::new("a.bas", text);
        assert_eq!(options.directives_for(&source), lines);
        let given = options.tokenize(&source).listing;
        let carried =
            ListingOptions::default().tokenize(&Source::new("a.bas", &format!("{lines}{text}")));
        assert!(carried.is_valid());
        assert_eq!(
            (carried.listing.dialect, carried.listing.program.lines),
            (given.dialect, given.program.lines)
        );
    }
}

/// The same listing under each edition's rules.
macro_rules! editions {
    ($($name:ident: $text:literal $(, answering $answers:literal)? => $early:literal, $late:literal;)*) => {$(
        #[test]
        fn $name() {
            assert_plays(concat!("#edition early\n", $text), concat!($($answers)?), $early);
            assert_plays(concat!("#edition late\n", $text), concat!($($answers)?), $late);
        }
    )*};
}

editions! {
    an_empty_loop: "10 FOR I=2 TO 1:A=A+1:NEXT I:PRINT A;I" => " 1  3", " 0  2";
    an_empty_loop_that_sets_a_variable: "10 FOR I=1 TO 0:A=5:NEXT:PRINT A" => " 5", " 0";
    an_empty_loop_that_counts_down: "10 S=-1:FOR I=1 TO 3 STEP S:PRINT \"A\";:NEXT:PRINT \"B\"" => "AB", "B";
    empty_loops_inside_others: "10 FOR I=0 TO 2:FOR J=1 TO I:FOR K=1 TO 2:N=N+1:NEXT:NEXT J,I:PRINT N" => " 8", " 6";
    an_empty_loop_with_its_next_under_if: "10 FOR I=1 TO 0:A=1\n20 IF A THEN NEXT:PRINT A ELSE PRINT \"NO\"" => " 1", " 0";
    an_empty_loop_whose_subroutine_counts_too: "10 FOR I=1 TO N:GOSUB 30:NEXT I:PRINT \"B\":END\n30 FOR I=1 TO 1:PRINT \"A\";:NEXT I:RETURN" => "AB", "B";
    a_limit_that_reads_the_counter: "10 I=5:FOR I=1 TO I+1:N=N+1:NEXT:PRINT N" => " 2", " 6";
    integers: "10 X=2.5:A%=X:B%=-X+.1:C%=-X:D%=3.5:PRINT A%;B%;C%;D%" => " 2 -3 -3  3", " 3 -2 -3  4";
    integers_that_are_read: "10 READ A%:INPUT B%:PRINT A%;B%:DATA 1.7", answering "2.6" => "? 2.6\n 1  2", "? 2.6\n 2  3";
    an_integer_counter: "10 FOR I%=.6 TO 2.6:PRINT I%;:NEXT" => " 0  1  2", " 1  2  3";
    an_integer_parameter: "10 DEF FNA(X%)=X%*2:PRINT FNA(1.6)" => " 2", " 4";
    subscripts: "10 A(1)=1:A(2)=2:X=1.5:PRINT A(X);A(1.6);A(X-1+1)" => " 1  1  1", " 2  2  2";
    the_choice_of_on: "10 X=1.5:ON X GOTO 20,30\n20 PRINT \"A\":END\n30 PRINT \"B\"" => "A", "B";
    the_arguments_of_functions: "10 X=1.5:PRINT LEFT$(\"ABC\",X);MID$(\"ABC\",X,1);CHR$(64+X);X AND 3" => "AAA 1", "ABBB 2";
    int_and_cint_do_not_change: "10 X=2.5:PRINT INT(X);INT(-X);CINT(X);CINT(-X)" => " 2 -3  3 -3", " 2 -3  3 -3";
    two_characters_of_a_name: "10 ABC=1:ABD=2:PRINT ABC;AB" => " 2  2", " 1  0";
    digits: "10 PRINT 1234567;1/7;1/30;1E-7;12345678" => "1.23457E+06  .142857  .0333333\n1E-07  1.23457E+07", "1234567  .1428571  3.333333E-02\n.0000001  1.234568E+07";
    tab_and_pos: "10 PRINT TAB(3);\"A\":PRINT \"ABC\";TAB(2);\"D\";POS(0)" => "   A\nABCD 4", "  A\nABC\n D 3";
    too_few_items_in_an_answer: "10 INPUT A,B:PRINT A", answering "1\n2,3\n4,5" => "? 1\n?? 2,3\n?Redo from start\n? 4,5\n 4", "? 1\n?Redo from start\n? 2,3\n 2";
}

differences! {
    key_is_a_switch_and_a_name: "10 KEY OFF:KEY=2:KEY$=\"A\":KEY ON:PRINT KEY;KEY$" => " 2 A";
    names_have_dots_and_numbers_keep_theirs: "10 A.B=1:AB=2:END.IF=3:LINE.1$=\"L\":FOR I=1 TO 2 STEP.5:N=N+1:NEXT:PRINT A.B;AB;END.IF;N;LINE.1$" => " 1  2  3  3 L";
    brackets_may_be_square: "10 DIM A$[2,2]:B[1]=2:A$(B[1],0)=\"X\":PRINT A$[2,0]" => "X";
    input_can_leave_its_line_open: "10 INPUT;A:LINE INPUT;\"/\";B$:INPUT \"/\";C:PRINT A", answering "1\nB\n3" => "? 1\n   /B\n     /? 3\n 1";
    types_count_from_when_they_are_run: "10 GOSUB 40\n20 A=7/4:S=\"X\":PRINT A;B;S:END\n40 DEFINT A-B:DEFSTR S:B=5:RETURN" => " 1  5 X";
    hex_and_octal_are_numbers_everywhere: "10 READ A$,B,C:PRINT VAL(\"&H\"+A$);B;C;&O17;VAL(\"&H1:\"):DATA fF,&HFFFE,&11" => " 255 -2  9  15  1";
    an_answer_with_no_prompt_is_shown_once: "10 LINE INPUT A$:PRINT LEN(A$)", answering "AB" => " AB\n 2";
    a_backquote_is_no_pound_sign: "10 PRINT \"`A'\"" => "'A'";
}

#[test]
fn an_array_holds_an_answer_of_any_length() {
    for (bound, length) in [("3", 73), ("3", 224), ("N", 255), ("N*100", 72)] {
        let text = format!("10 N=3:DIM A$({bound}):INPUT A$(1):PRINT:PRINT LEN(A$(1));LEN(A$(2))");
        let spectrum = Spectrum::running(&converted(&text)).answering(&"A".repeat(length));
        assert_contains(&spectrum.text, &format!(" {length}  0"));
    }
}

fn read(text: &str) -> typein::basic::Tokenized {
    let source = Source::new("old.bas", &format!("#dialect microsoft\n{text}"));
    ListingOptions::default().tokenize(&source)
}

#[test]
fn the_edition_is_taken_from_the_words() {
    let late = [
        "10 WHILE A:WEND",
        "10 KEY OFF",
        "10 A.B=1",
        "10 A[1]=1",
        "10 INPUT;A",
        "10 INPUT \"A\",A",
        "10 SCORE=1",
        "10 A=RND",
        "10 A=5 MOD 2",
        "10 LOCATE 1,1:FORI=ATOB:NEXT",
        "10 LET A=1\n20 LET B=1\n30 LET C=1",
    ];
    let early = [
        "10 PRINT \"WHILE KEY OFF\":REM WEND A.B\n20 DATA WHILE,A[1]",
        "10 CLS:DEFINT A:IF A THEN A$=INKEY$ ELSE A$=STRING$(2,65)",
        "10 FORI=1TO2.STEP.5:NEXT",
        "10 FORI=ATOB MOD 2:NEXT",
        "10 HOME:A=5 MOD 2",
        "10 KEY=1:OUT=2:WIDTH=3",
        "10 LET A=1\n20 LET B=1\n30 LET C=1\n40 D=1",
        "10 LET A=1:LET B=1:LET C=1",
        "10 LET A=1",
        "#edition early\n10 WHILE A:WEND",
    ];
    for (texts, edition) in [(&late[..], Edition::Late), (&early, Edition::Early)] {
        for text in texts {
            let read = read(text);
            assert!(read.is_valid(), "{text}");
            let columns = Columns::Ordinary;
            assert_eq!(read.listing.dialect, Dialect::Microsoft { columns, edition }, "{text}");
        }
    }
}

#[test]
fn the_edition_is_named_only_where_it_matters() {
    let said = |text: &str| {
        let read = read(text);
        read.diagnostics.render(&read.listing.source, false)
    };
    assert_contains(&said("10 INPUT N\n20 FOR I=1 TO N:NEXT"), "at least once");
    assert_contains(
        &said("10 KEY OFF:INPUT N:A(N)=1"),
        "late edition of Microsoft BASIC, since it has KEY OFF",
    );
    assert_contains(&said("10 J=2415020:PRINT J"), "six digits");
    assert_contains(&said("10 N=3:IF A THEN N=0\n20 FOR I=1 TO N:NEXT"), "early edition");
    for text in [
        "10 KEY OFF:PRINT \"A\"",
        "10 INPUT A:FOR I=A-1 TO A+1:B=2415020:NEXT",
        "10 N=5:FOR I=1 TO N-1:A(I)=I:B%=A(2.2):ON INT(RND(1)*2) GOTO 10:NEXT",
        "#edition early\n10 INPUT N:FOR I=1 TO N:A(N)=1:NEXT",
    ] {
        assert_eq!(said(text), "", "{text}");
    }
}

#[test]
fn a_statement_of_the_pc_is_named_and_its_word_may_be_a_variable() {
    for (statement, word) in
        [("PLAY \"L=A;\"", "PLAY"), ("PAINT (1,2),3", "PAINT"), ("SCREEN 1", "SCREEN")]
    {
        let errors = conversion(&format!("10 {statement}"), Columns::Ordinary).unwrap_err();
        assert_contains(&errors, &format!("{word} cannot be translated"));
    }
    assert_plays("10 PLAY=1:PAINT(2)=3:PRINT PLAY;PAINT(2)", "", " 1  3");
}

#[test]
fn an_option_settles_the_edition() {
    let text = "#dialect microsoft\n#edition early\n10 A%=2.7:PRINT A%";
    let desk = Desk::new().with("old.bas", text);
    desk.run("typein run old.bas").succeeds().prints(" 2 \n");
    desk.run("typein run old.bas --edition late").succeeds().prints(" 3 \n");
    desk.run("typein convert old.bas --edition late -o new.bas").succeeds();
    desk.run("typein run new.bas").succeeds().prints(" 3 \n");
}

#[test]
fn a_fault_is_explained_in_the_words_of_the_original() {
    for (text, explanation) in [
        ("10 DIM A(3):N=7:A(N)=1", "in A(N), a subscript is 7, and the array is A(3)"),
        (
            "10 DIM Board%(2,4):PRINT Board%(1, K-1)",
            "in Board%(1, K-1), a subscript is -1, and the array is Board%(2,4)",
        ),
        (
            "10 N1$(1)=\"AB\":PRINT N1$(11)",
            "in N1$(11), a subscript is 11, and the array is N1$(10)",
        ),
        ("10 PRINT LOG(A)", "the number for LOG is 0"),
        ("20000 DEF FNAB(X)=1/Y\n20010 PRINT FNAB(1)", "this is in FNAB, in line 20000"),
        ("20000 GOSUB 30000\n30000 PRINT (-2)^(A+.5)", "line 30000"),
        ("20000 GOSUB 30000\n30000 PRINT (-2)^(A+.5)", "called by GO SUB at 20000"),
    ] {
        let desk = Desk::new().with("old.bas", text);
        desk.run("typein run old.bas --dialect microsoft").ends_with(1).says(explanation);
    }
}
