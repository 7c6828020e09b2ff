//! Keeping the writer's place from one version of a listing to the next.

use super::*;
use crate::support::fixture_text;
use std::cell::Cell;
use typein::Model;
use typein::runner::Wait;
use typein::runner::debugger::views;

const KEPT: &str = "Your place is kept";
const QUIZ: &str =
    "10 INPUT \"Name? \";n$\n20 INPUT \"Age? \";a\n30 PRINT n$;\" is \";a\n40 PAUSE 0";

/// Each start has another seed, as for a real person.
fn writing_with(listing: &str, choose: impl FnOnce(&mut Settings)) -> Person {
    thread_local!(static SEED: Cell<u16> = const { Cell::new(1) });
    let desk = Rc::new(Desk::new().with("game.bas", listing));
    let mut settings = Settings {
        random_seed: Some(|| SEED.replace(SEED.get().wrapping_add(7919))),
        ..Settings::default()
    };
    choose(&mut settings);
    let source = ProgramSource::File(desk.path("game.bas"));
    let options = Options { watch: Some(Vec::new()), ..Options::default() };
    Person::at(desk, Some(source), settings, options)
}

fn writing(listing: &str) -> Person {
    writing_with(listing, |_| {})
}

impl Person {
    fn saves(&mut self, text: &str) -> &mut Self {
        self.desk.write("game.bas", text);
        (0..2).for_each(|_| self.tick());
        self.catches_up()
    }

    fn catches_up(&mut self) -> &mut Self {
        while self.app.is_catching_up() {
            self.tick();
        }
        self.wait(0.0)
    }

    #[track_caller]
    fn changes(&mut self, old: &str, new: &str) -> &mut Self {
        let text = self.desk.text("game.bas");
        assert_contains(&text, old);
        self.saves(&text.replace(old, new))
    }

    fn holds(&mut self, letter: char, seconds: f64) -> &mut Self {
        self.app.handle(Input::Down(Key::Marked(letter), Some(letter)));
        self.wait(seconds).up(Key::Marked(letter))
    }

    fn variables(&self, names: &[&str]) -> Vec<String> {
        let mut all = views::variables(&self.app.session().basic_memory());
        all.retain(|line| names.iter().any(|name| line.starts_with(name)));
        assert_eq!(all.len(), names.len(), "{all:?}");
        all.sort();
        all
    }

    fn place_in_maze(&self) -> Vec<String> {
        self.variables(&["x =", "y =", "moves", "score", "m$", "n$", "level"])
    }
}

fn in_the_maze(model: Model) -> Person {
    let mut person =
        writing_with(&fixture_text("maze.bas"), |settings| settings.model = Some(model));
    person.wait(1.0).type_text(" ").type_text("ann\n").type_text("2\n").wait(32.0).sees("x=2 y=2");
    person.holds('p', 2.0).wait(1.0).type_text("o").wait(1.0).holds('p', 1.0).wait(1.0);
    person.does_not_see("x=2 ");
    person
}

#[test]
fn edits_of_many_kinds_leave_the_player_where_they_were_in_the_same_maze() {
    let edits = [
        ("INK colour", "INK 3; BRIGHT 1"),
        ("MAZE RUNNER\"", "MAZE DASH\""),
        ("Name? ", "Your name, please: "),
        ("210 CLS", "205 FOR i=1 TO 9: PLOT RND*255,RND*175: NEXT i\n210 CLS"),
        ("330 LET", "325 IF INKEY$=\"m\" THEN STOP\n330 LET"),
        ("420 GO TO", "415 PAUSE 5: BEEP .05,1\n420 GO TO"),
        ("320 LET k$=INKEY$", "321 LET k$=INKEY$+\"\""),
        ("80 IF INKEY$=\"\" THEN GO TO 80\n", ""),
        ("8010 LET dx", "8005 LET unused=RND\n8010 LET dx"),
        ("RND<.1", "RND<1/10"),
    ];
    for model in [Model::Spectrum48, Model::Spectrum128] {
        let mut person = in_the_maze(model);
        let place = person.place_in_maze();
        for (old, new) in edits {
            person.changes(old, new).is_told(KEPT).wait(0.5);
            assert_eq!(person.place_in_maze(), place, "after {new}");
        }
        person.holds('o', 1.0).wait(1.0);
        let next = person.place_in_maze();
        assert_ne!(next, place);
        let renumbered = person.desk.run("typein renumber game.bas --step 7").succeeds().text();
        assert_eq!(person.saves(&renumbered).is_told(KEPT).wait(0.5).place_in_maze(), next);
    }
}

#[test]
fn a_version_that_fails_or_is_refused_does_not_lose_the_place() {
    let mut person = in_the_maze(Model::Spectrum48);
    let place = person.place_in_maze();
    person
        .changes("LET moves=moves+1", "LET moves=1/moves")
        .is_told("line 370, where this version stops");
    person.wait(2.0).sees("Number too big, 370:4");
    assert!(typein::basic::workspace::edit_line(&person.app.session().machine.memory).is_empty());
    person.changes("LET moves=1", "LT moves=moves").is_told("line 370");
    person.desk.write("game.bas", fixture_text("maze.bas"));
    person.wait(0.1);
    assert!(person.app.is_catching_up());
    person.changes("Digging...", "Wait...").is_told(KEPT).wait(0.5);
    assert_eq!(person.place_in_maze(), place);
    person.down(Key::LeftShift).press_f(9).up(Key::LeftShift).wait(1.0).sees("Press a key");
    person.changes("Wait...", "Hold on").is_not_told("Your").wait(1.0).sees("Press a key");
}

#[test]
fn a_paused_game_comes_back_to_the_very_round_and_stays_paused() {
    let mut person =
        writing("10 LET n=0\n20 LET n=n+1: LET k$=INKEY$: LET r=RND: PAUSE 20: GO TO 20");
    person.wait(1.0).type_text("a").wait(5.1).press_f(6);
    let before = person.variables(&["n =", "r ="]);
    person.changes("PAUSE 20", "PAUSE 30").is_told("PAUSED");
    assert_eq!(person.variables(&["r ="]), before[1..]);
}

#[test]
fn a_player_who_is_no_longer_killed_is_left_in_the_game() {
    let mut person = writing(
        "10 LET x=0: LET t=0\n20 LET t=t+1: IF INKEY$=\"p\" THEN LET x=x+1\n30 IF x=3 THEN GO TO 50\n40 PAUSE 5: GO TO 20
50 PRINT \"dead\"\n60 IF INKEY$=\"\" THEN GO TO 60\n70 INPUT \"Name? \";n$: PRINT n$",
    );
    (0..3).for_each(|_| _ = person.type_text("p"));
    person.wait(9.0).sees("dead").type_text("k").type_text("ann\n").sees("ann");
    person.changes("x=3", "x=30").is_told("line 20, where this version goes another way");
    assert_eq!(person.variables(&["x ="]), ["x = 3"]);
    let rounds: u32 = person.variables(&["t ="])[0][4..].parse().unwrap();
    assert!(rounds < 30, "{rounds}");
}

#[test]
fn an_answer_goes_only_to_the_question_that_it_was_for() {
    let same =
        [("Age? ", "AGE: "), ("Age? ", "Your age in years? "), ("Name", "Nmae"), ("20 ", "25 ")];
    let other = [
        ("Age? ", "Height? "),
        ("\";a\n", "\";b\n"),
        ("20 INPUT", "15 INPUT \"Town? \";t$\n20 INPUT"),
        ("20 INPUT", "15 PAUSE 0\n20 INPUT"),
        ("20 INPUT", "15 IF INKEY$=\"\" THEN GO TO 15\n20 INPUT"),
    ];
    let mut person = writing(QUIZ);
    person.type_text("ann\n").paste("6*7\n").sees("ann is 42");
    for (old, new) in same {
        person.saves(&QUIZ.replace(old, new)).is_told(KEPT).sees("ann is 42");
    }
    for (old, new) in other {
        person.saves(&QUIZ.replace(old, new)).is_told("asks something new").wait(1.0);
        assert_eq!(
            person.does_not_see("7").does_not_see("42").variables(&["n$"]),
            ["n$ = \"ann\""]
        );
    }
    person.saves(&QUIZ.replace("10 INPUT \"Name? \";n$", "10 LET n$=\"bob\"")).sees("bob is 42");
}

#[test]
fn a_subroutine_that_serves_two_questions_is_not_given_the_wrong_key() {
    let mut person = writing(
        "10 PRINT \"Sound\": GO SUB 90\n20 PRINT \"got \";k$: STOP\n90 PAUSE 0: LET k$=INKEY$: RETURN",
    );
    person.type_text("y").sees("got y");
    person.changes("10 PRINT", "5 PRINT \"Erase\": GO SUB 90: LET e=1\n10 PRINT");
    person.is_told("asks something new").wait(1.0).sees("Erase").does_not_see("Sound");
}

#[test]
fn a_microsoft_listing_keeps_its_place_too() {
    let mut person = writing(
        "#dialect microsoft\n10 RANDOMIZE TIMER: N=INT(RND(1)*10000)\n20 INPUT \"GUESS\";G\n30 T=T+G: PRINT \"TOTAL\";T: GOTO 20",
    );
    person.wait(1.0).type_text("5\n").type_text("7\n").sees("TOTAL 12");
    let secret = person.variables(&["n ="]);
    person.changes("\"TOTAL\"", "LEFT$(\"SUMS\",3)").is_told(KEPT).sees("SUM 12");
    assert_eq!(person.variables(&["n ="]), secret);
    person.changes("GUESS", "PRICE").is_told("line 20, which asks").does_not_see("SUM");
}

#[test]
fn every_way_of_reading_the_keys_is_followed() {
    // LD A,$DF, IN A,($FE), CPL, AND 1, LD C,A, LD B,0 and RET.
    const CODE: &str =
        "5 FOR i=0 TO 10: READ b: POKE 40000+i,b: NEXT i: DATA 62,223,219,254,47,230,1,79,6,0,201";
    for test in ["IN 57342=190", "PEEK 23560=112", "PEEK 23556=80", "IN 31=1", "USR 40000"] {
        let text = format!(
            "{CODE}\n10 LET x=0: LET t=0\n20 IF {test} THEN LET x=x+1: LET t=PEEK 23672: POKE 23560,0\n30 PAUSE 4: GO TO 20"
        );
        let mut person = writing_with(&text, |settings| settings.joystick = true);
        person.wait(1.0).holds('p', 1.0).down(Key::Right).wait(1.0).up(Key::Right).wait(1.0);
        let before = person.variables(&["x =", "t ="]);
        assert_ne!(before[1], "x = 0", "{test}");
        person.changes("PAUSE 4", "BEEP .2,0").is_told(KEPT).wait(1.0);
        assert_eq!(person.variables(&["x =", "t ="]), before, "{test}");
    }
}

#[test]
fn a_seed_that_the_writer_changes_is_obeyed() {
    let text = "10 RANDOMIZE 5: LET r=RND: PAUSE 0";
    let mut person = writing(text);
    person.type_text(" ").changes("IZE 5", "IZE 66");
    let fresh = writing(&text.replace("IZE 5", "IZE 66")).variables(&["r ="]);
    assert_eq!(person.variables(&["r ="]), fresh);
}

#[test]
fn nothing_is_saved_or_printed_a_second_time() {
    let mut person = writing(
        "10 INPUT a$: LPRINT a$: SAVE \"x\" CODE 0,9: FOR i=1 TO 30: PRINT i: NEXT i: LPRINT \"end\": PRINT \"one\"",
    );
    person
        .type_text("hi\n")
        .wait(2.0)
        .type_text(" ")
        .wait(4.0)
        .type_text("y")
        .wait(9.0)
        .sees("one");
    let files =
        |person: &Person| ["out", "saves", "data/states"].map(|at| person.desk.names_in(at));
    let before = files(&person);
    assert!(!before[0].is_empty() && !before[1].is_empty());
    person.changes("one", "other").is_told(KEPT).wait(5.0).sees("other");
    assert_eq!(files(&person), before);
}

const SUMS: &str = "10 LET t=0\n20 INPUT n: LET t=t+n: CLS: PRINT \"sum \";t: GO TO 20";

#[test]
fn the_place_follows_a_rewind_a_quick_load_and_a_typed_run() {
    let mut person = writing(SUMS);
    person.type_text("1\n").press_f(5).type_text("20\n").type_text("300\n").sees("sum 321");
    person.press_f(9).type_text("4\n").changes("sum", "total").sees("total 5");
    person.type_text("50\n").press_f(5).type_text("600\n").press_f(9).sees("total 55");
    while !person.down(Key::Function(8)).wait(0.02).screen().contains("655") {}
    person.up(Key::Function(8)).wait(1.0).changes("total", "all").sees("all 655");
    person.type_text("7000\n").sees("all 7655").down(Key::Function(8)).wait(0.3);
    person.up(Key::Function(8)).wait(1.0).does_not_see("7655").press(Key::Home).type_text("0\n");
    let total = person.variables(&["t ="]);
    assert_eq!(person.changes("all", "sum").variables(&["t ="]), total);
    person.wait(0.5).press(Key::Escape).sees("STOP in INPUT").changes("LET t=0", "LET t=00");
    person
        .wait(0.5)
        .does_not_see("STOP")
        .press(Key::Escape)
        .paste("RUN\n")
        .type_text("7\n")
        .changes("sum", "now")
        .sees("now 7");
}

#[test]
fn a_quick_load_brings_back_the_place_and_not_the_bug() {
    let mut person = writing(SUMS);
    person.type_text("1\n").type_text("2\n").press_f(5).type_text("30\n").sees("sum 33");
    person.changes("t+n", "t+n*100").sees("sum 3300").press_f(9).catches_up().sees("sum 300");
    person.down(Key::Function(8)).wait(0.4).up(Key::Function(8)).sees("sum 3300");
    person.changes("sum", "total").sees("total 3300");

    person.app.close(false);
    let source = ProgramSource::File(person.desk.path("game.bas"));
    let options = Options { watch: Some(Vec::new()), ..Options::default() };
    let mut later = Person::at(person.desk.clone(), Some(source), Settings::default(), options);
    later.press_f(9).is_told("with its old lines").type_text("\n").does_not_see("sum");
    later.press_f(9).type_text("l\n").sees("sum 3").is_told("lines that it had then");
}

#[test]
fn a_breakpoint_waits_until_the_keys_have_been_played() {
    let text = "10 LET t=0\n20 INPUT n\n30 LET t=t+n: GO TO 20";
    let mut person =
        writing_with(text, |settings| settings.breakpoints = vec!["30".parse().unwrap()]);
    person.type_text("1\n").press_f(6).type_text("2\n").is_told("t = 1");
    person.changes("t+n", "t+n*10").is_told("Before 30:1").is_told("t = 10").is_not_told("PAUSED");
}

#[test]
fn an_endless_loop_is_given_up_and_esc_ends_it_sooner() {
    let mut person = writing(QUIZ);
    person.type_text("ann\n").type_text("5\n").changes("20 INPUT", "15 GO TO 15\n20 INPUT");
    person.is_told("line 15, where this version goes another way");
    person.desk.write("game.bas", QUIZ.replace("20 INPUT", "16 GO TO 16\n20 INPUT") + "\n");
    person.wait(0.1).press(Key::Escape).is_told("as far as line 16.");
    person.saves(QUIZ).sees("ann is 5");
    assert_eq!(person.wait(0.1).app.session().waiting(), Some(Wait::Key));
}

#[test]
fn a_warning_is_shown_first_and_the_parting_after_it() {
    let mut person = writing(QUIZ);
    person
        .type_text("ann\n")
        .type_text("5\n")
        .saves(&(QUIZ.replace("Age", "Height") + ": GO SUB 99"));
    person.is_told("warning: line 40").wait(4.5).is_told("line 20, which asks something new");
}

#[test]
fn a_loop_that_has_become_far_slower_still_gets_its_key() {
    let mut person = writing("10 LET t=0\n20 LET t=t+1: IF INKEY$=\"\" THEN GO TO 20\n30 PRINT t");
    let rounds = person.wait(3.0).type_text("a").variables(&["t ="]);
    person.changes("t+1:", "t+1: BEEP .5,0:").is_told(KEPT);
    assert_eq!(person.variables(&["t ="]), rounds);
}

const ONE_LOOK: &str = "20 LET k$=INKEY$\n30 LET x=x+(k$=\"p\")-(k$=\"o\")\n40 LET y=y+(k$=\"a\")";

fn walk(reads: &str) -> String {
    format!("5 INPUT n$\n10 LET x=0: LET y=0: LET t=0\n{reads}\n50 LET t=t+1: BEEP .05,0: GO TO 20")
}

#[test]
fn keys_that_are_read_in_another_way_are_not_said_to_keep_the_place() {
    let ways = [
        ONE_LOOK,
        "30 LET x=x+(INKEY$=\"p\")-(INKEY$=\"o\")\n40 LET y=y+(INKEY$=\"a\")",
        "20 IF INKEY$=\"o\" THEN LET x=x-1\n30 IF INKEY$=\"p\" THEN LET x=x+1\n40 IF INKEY$=\"a\" THEN LET y=y+1",
        "20 LET k$=INKEY$\n30 LET x=x+(INKEY$=\"p\")-(k$=\"o\")\n40 LET y=y+(k$=\"a\")",
        "20 LET x=x+(IN 57342=190)-(IN 57342=189)",
    ];
    for old in ways {
        let mut person = writing(&walk(old));
        person.type_text("bob\n").wait(0.5).holds('p', 1.0).wait(0.5).press_f(6);
        let place = person.variables(&["x =", "y =", "n$"]);
        for new in ways.into_iter().filter(|&new| new != old) {
            println!("from\n{old}\nto\n{new}");
            person.saves(&walk(new)).is_not_told(KEPT).is_told("Your keys are played as far as");
            assert_eq!(person.variables(&["n$"]), place[..1]);
            person.saves(&walk(old)).is_told("PAUSED");
            assert_eq!(person.variables(&["x =", "y =", "n$"]), place);
        }
    }
}

#[test]
fn a_look_for_other_keys_may_come_and_go() {
    let mut person = writing(&walk(ONE_LOOK));
    let place = person.type_text("bob\n").holds('p', 1.0).wait(0.5).variables(&["x ="]);
    for line in ["45 IF INKEY$=\"m\" THEN STOP", "45 LET j=IN 31", "45 LET c=PEEK 23672"] {
        person.saves(&walk(&format!("{ONE_LOOK}\n{line}"))).is_told(KEPT);
        assert_eq!(person.saves(&walk(ONE_LOOK)).is_told(KEPT).variables(&["x ="]), place);
    }
    person.changes("(k$=\"a\")", "(k$=\"a\")+0").changes("=INKEY$", "=INKEY$+INKEY$");
    person.is_told("line 20, where this version reads the keys in another way");
}

#[test]
fn an_input_is_the_same_question_with_line_or_without() {
    let mut person = writing(&QUIZ.replace(";n$\n", "; LINE n$\n"));
    person.paste("a\"n\"\"n\n").type_text("5\n").sees("a\"n\"\"n is 5");
    person.changes(" LINE ", "").is_told(KEPT).sees("a\"n\"\"n is 5");
    person.changes(";n$\n", "; LINE n$\n").is_told(KEPT).sees("a\"n\"\"n is 5");
}

#[test]
fn breakpoints_follow_their_lines() {
    let text = "10 PAUSE 0\n20 REM sums\n30 LET a=1\n40 LET b=2\n50 PRINT a";
    let mut person = writing_with(text, |settings| {
        settings.breakpoints = ["20", "40 if a=1"].map(|each| each.parse().unwrap()).into()
    });
    for (text, expected) in [
        ("20 PAUSE 0\n40 REM sums\n60 LET a=1\n80 LET b=2\n90 PRINT a", ["40", "80 if a=1"]),
        (
            "20 PAUSE 0\n40 REM sums\n60 LET a=1\n70 CLS\n80 BEEP 1,1\n90 PRINT a",
            ["40", "80 if a=1"],
        ),
        ("20 PAUSE 0\n40 REM sums\n60 LET a=1\n70 CLS\n90 PRINT a", ["40", "90 if a=1"]),
        ("5 PRINT a\n20 PAUSE 0\n40 REM sums\n60 LET a=1\n70 CLS", ["40", "5 if a=1"]),
    ] {
        let debugger = &person.saves(text).app.session().debugger;
        assert_eq!(debugger.breakpoints().map(ToString::to_string).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_printout_that_a_save_interrupts_is_one_whole_file() {
    for printing in ["COPY", "FOR i=1 TO 22: LPRINT i: NEXT i"] {
        let text = format!("10 INPUT a$: PRINT a$\n20 {printing}\n30 PRINT \"one\"");
        let printouts = |person: &mut Person| {
            let desk = &person.wait(20.0).desk;
            let names = desk.names_in("out");
            names.iter().map(|name| desk.read(&format!("out/{name}"))).collect::<Vec<_>>()
        };
        let whole = printouts(writing(&text).type_text("a\n"));
        let mut person = writing(&text);
        person.type_text("a\n").wait(1.0);
        assert!(!person.app.session().paper().is_empty());
        assert!(printouts(person.changes("one", "two")) == whole && whole.len() == 1);

        let mut person = writing(&text);
        person.type_text("a\n").wait(1.0).changes(printing, "REM");
        assert_eq!(printouts(&mut person).len(), 1);
    }
}

#[test]
fn paper_that_has_gone_does_not_come_back_at_a_save() {
    for printing in ["COPY", "FOR i=1 TO 22: LPRINT i: NEXT i"] {
        let text =
            format!("10 BORDER 0: PAPER 0: CLS: PAUSE 0\n20 {printing}\n30 PAUSE 0: REM one");
        let mut person = writing(&text);
        let with_paper = person.pale_pixels() + 10_000;
        assert!(person.type_text(" ").wait(5.0).pale_pixels() > with_paper);
        assert!(person.wait(20.0).pale_pixels() < with_paper);
        assert!(person.changes("one", "two").is_told(KEPT).wait(0.5).pale_pixels() < with_paper);
    }
}

#[test]
fn a_stop_in_the_debugger_outlasts_each_save_and_does_not_creep() {
    let text = "10 LET n=0\n20 LET k$=INKEY$: LET n=n+1: BEEP .1,0: GO TO 20";
    for keys in [[4, 6], [6, 4]] {
        let mut person = writing(text);
        person.wait(1.0).type_text("a").wait(1.0).press_f(keys[0]).press_f(keys[1]).wait(0.5);
        let round =
            |person: &Person| -> u32 { person.variables(&["n ="])[0][4..].parse().unwrap() };
        let first = round(&person);
        for note in 0..6 {
            person.saves(&text.replace(",0", &format!(",{note}.5"))).wait(0.5);
            assert!(person.app.session().debugger.standstill.is_some());
            assert!(round(&person).abs_diff(first) <= 1, "{first} and {}", round(&person));
        }
        person.type_text("2+2\n").is_told("2+2 is 4");
        person.press_f(6).wait(1.0).press_f(6).wait(0.5);
        assert!(round(person.saves(text).wait(0.5)) > first + 5);
    }
}
