//! The debugger's panel.

use super::*;
use typein::Model;

const GAME: &str = "10 LET total=0: LET a$=\"hi\"
20 FOR i=1 TO 5: GO SUB 100: NEXT i
30 PRINT a$;total: STOP
100 @add: LET total=total+i: GO SUB 200
110 RETURN
200 LET n=i: RETURN";

/// LD B,2, CALL 9C4A, DJNZ back and RET. At 9C4A: LD (C350),A and RET.
const CODE: &str = "10 FOR i=0 TO 13: READ b: POKE 40000+i,b: NEXT i
20 RANDOMIZE USR 40000: PRINT \"back\"
30 DATA 6,2,205,74,156,16,251,201,0,0,50,80,195,201";

fn stopped_at(listing: &str, place: &str, model: Model) -> Person {
    let mut person = Person::playing_with(listing, |settings, _| {
        (settings.breakpoints, settings.model) = (vec![place.parse().unwrap()], Some(model));
    });
    person.wait(2.0);
    person
}

impl Person {
    fn press_f7_with(&mut self, modifier: Key) -> &mut Self {
        self.down(modifier).press_f(7).up(modifier).wait(1.0)
    }
}

#[test]
fn steps_go_into_over_out_and_back_on_either_model() {
    for model in [Model::Spectrum48, Model::Spectrum128] {
        let mut person = stopped_at(&GAME.replace("100 @add:", "100"), "20", model);
        person.is_told("Before 20:1").is_told("*>20 FOR i=1 TO 5").is_not_told("Registers");
        person.press_f(7).press_f7_with(Key::LeftShift).is_told("Before 20:3").is_told("total = 1");
        person.press_f(7).press_f(7).press_f(7).press_f(7).is_told("Before 200:1");
        person.is_told("100:2  20:2").is_told("i=2 TO 5, at 20:1");
        person.press_f7_with(Key::LeftCtrl).is_told("Before 110:1").is_told("n = 2");
        person.press_f(8).press_f(8).is_told("Before 200:1").is_told("n = 1");
        person.press_f(6).wait(2.0).sees("hi15");
    }
}

#[test]
fn a_condition_or_a_label_stops_it_and_the_rom_answers_and_assigns() {
    for model in [Model::Spectrum48, Model::Spectrum128] {
        let mut person = stopped_at(GAME, "@add if i=4 and a$=\"hi\"", model);
        person.is_told("total = 6").type_text("sqr (total+3)*2\n").is_told("is 6");
        person
            .type_text("a$+\"!\"\n")
            .is_told("is \"hi!\"")
            .type_text("nosuch\n")
            .is_told("Variable not found");
        person.type_text("let a$=\"a longer one \": let total=100\n").is_told("total = 100");
        person.type_text("let i=1: input i\n").is_told("INPUT cannot be run").is_told("i = 4");
        person.press_f(6).wait(2.0).sees("a longer one 109");
    }
    stopped_at(GAME, "30 if nosuch", Model::Spectrum48)
        .is_told("Cannot test nosuch: Variable not found");
}

#[test]
fn a_click_on_a_line_sets_a_breakpoint_and_another_takes_it_away() {
    let mut person = Person::playing("10 PAUSE 0\n20 PRINT \"two\"\n30 GO TO 10");
    let click_on_second_row = |person: &mut Person| person.app.handle(Input::Click((800, 100)));
    click_on_second_row(person.press_f(4));
    person.is_told("*20 PRINT").type_text(" ").is_told("Before 20:1").does_not_see("two");
    click_on_second_row(&mut person);
    person.is_not_told("*").press_f(6).sees("two");
}

#[test]
fn it_steps_back_from_a_report_that_nobody_was_waiting_for() {
    let mut person = Person::playing("10 FOR i=300 TO 0 STEP -1\n20 LET r=1/i\n30 NEXT i");
    person
        .wait(8.0)
        .sees("Number too big")
        .press_f(4)
        .press_f(8)
        .is_told("Before 20:1")
        .is_told("i = 0");
    (0..402).for_each(|_| _ = person.down(Key::Function(8)).up(Key::Function(8)));
    person.is_told("Before 20:1").is_told("i = 201");
}

#[test]
fn machine_code_is_stepped_by_instruction_and_returns_to_basic() {
    let mut person = stopped_at(CODE, "20", Model::Spectrum48);
    person.press_f(7).is_told("Before $9C40").is_told(">9C40 LD B,$02").is_told("2D2B STACK_BC");
    person.press_f(7).press_f7_with(Key::LeftShift).is_told(">9C45 DJNZ $9C42");
    person.press_f(7).press_f(7).is_told(">9C4A LD ($C350),A").is_told("BC 01");
    person.press_f7_with(Key::LeftCtrl).is_told(">9C45").press_f(8).is_told(">9C4A");
    person.type_text("memory 40000\n").is_told("9C40  06 02 CD");
    (0..4).for_each(|_| _ = person.press_f(7));
    person.is_told("Before 20:2").is_not_told("Registers");
}

#[test]
fn the_bytes_before_a_routine_do_not_put_its_disassembly_out_of_step() {
    // Read from further back, they are LD A,6 and INC BC.
    let text =
        "10 FOR a=39999 TO 40003: READ n: POKE a,n: NEXT a: RANDOMIZE USR 40000: DATA 62,6,3,0,201";
    let mut person = stopped_at(text, "code 40000", Model::Spectrum48);
    person.press_f(7).press_f(7).is_told(">9C43 RET").is_told("9C40 LD B,$03");
}

#[test]
fn it_stops_at_an_address_at_a_write_and_at_a_hang() {
    stopped_at(CODE, "code:$9C45", Model::Spectrum128).is_told(">9C45 DJNZ");
    stopped_at(CODE, "write 50000", Model::Spectrum48)
        .is_told(">9C4A")
        .is_told("about to write to 50000");
    stopped_at("10 BEEP 1,1", "code BEEPER", Model::Spectrum48).is_told("BEEPER:\n*>03B5 DI");
    stopped_at("10 RANDOMIZE 5", "write SEED", Model::Spectrum48).is_told("LD (SEED),BC");
    let mut person = Person::playing("10 POKE 40000,243: POKE 40001,118: RANDOMIZE USR 40000");
    person.wait(1.0).press_f(7).is_told(">9C41 HALT").is_told("It has hung");
}

#[test]
fn none_of_it_changes_the_machines_timing() {
    let text = format!("{CODE}\n40 PRINT PEEK 23672;\" \";RND: PAUSE 0");
    let mut debugged = stopped_at(&text, "write 50000", Model::Spectrum48);
    debugged.type_text("RND\n").press_f(7).press_f(7).press_f(8).press_f(8).press_f(6).press_f(6);
    assert_eq!(debugged.wait(2.0).screen(), Person::playing(&text).wait(3.0).screen());

    let desk = Desk::new().with("a.bas", CODE);
    desk.run("typein run a.bas --seed 1 --save plain.szx").succeeds();
    let traced =
        desk.run("typein run a.bas --seed 1 --save traced.szx --trace-code 40000-40100").succeeds();
    let addresses: Vec<&str> =
        traced.stderr.lines().filter_map(|line| line.strip_prefix("9C")?.get(..2)).collect();
    assert_eq!(addresses, ["40", "42", "4A", "4D", "45", "42", "4A", "4D", "45", "47"]);
    assert!(desk.read("plain.szx") == desk.read("traced.szx"));
}

/// It fills the system variables with 7s, and then counts at 50000 for ever: DI, LD SP,$9C00, LD HL,$5C00,
/// LD DE,$5C01, LD BC,$0400, LD (HL),7, LDIR, LD HL,$C350, and at 9C54 INC (HL) and JR back.
const WRECKER: &str = "10 FOR i=0 TO 22: READ b: POKE 40000+i,b: NEXT i: RANDOMIZE USR 40000
20 DATA 243,49,0,156,33,0,92,17,1,92,1,0,4,54,7,237,176,33,80,195,52,24,253";

#[test]
fn the_line_works_in_code_that_has_no_basic_left() {
    let mut person = stopped_at(WRECKER, "code $9C54 if peek 50000=9", Model::Spectrum48);
    person.is_told(">9C54").type_text("peek 50000*2+peek 23610\n").is_told("is 25");
    person.type_text("show peek 50000\npoke 50000,200: poke 23613,peek 50000+1\n");
    assert_eq!(person.is_told("peek 50000 = 200").peek(23613), 201);
    person.press_f(7).is_told("peek 50000 = 201").type_text("go to 10\n").is_told("only POKE");
    person.type_text("i\n").is_told("Variable not found");
    stopped_at(CODE, "code 40000 if i=14", Model::Spectrum128).type_text("b+1\n").is_told("is 202");
}

#[test]
fn statements_are_carried_out_at_a_stop() {
    let text = format!(
        "{GAME}\n5000 READ d: PRINT \"far \";d;\" \";q(2): RETURN\n5010 DATA 1\n5020 DATA 2"
    );
    for model in [Model::Spectrum48, Model::Spectrum128] {
        let mut person = stopped_at(&text, "110 if i=1", model);
        assert_eq!(person.type_text("poke 23609,50\n").peek(23609), 50);
        person.type_text("dim q(3): let q(2)=8: restore 5020\n").is_told("q(3) = 0, 8, 0");
        person.type_text("print at 5,0;\"here\"\nborder 2\n").sees("here");
        assert_eq!(person.app.session().machine.border(), 2);
        person.type_text("poke 1\n").is_not_told("bracket").type_text("poke 1,999\n");
        person.is_told("Integer out of range").type_text("print 1+1\n").is_told("is 2");
        person.type_text("if i=2 then goto 30\n").is_told("Before 110:1");
        person.type_text("go to 5000\n").is_told("Before 5000:1").type_text("continue\n");
        person.wait(1.0).sees("far 2 8").sees("hi15");
    }
}

#[test]
fn statements_are_carried_out_while_it_runs_and_after_it_has_ended() {
    let mut person = Person::playing(
        "10 LET a=0\n20 IF a=0 THEN GO TO 20\n30 PRINT \"out\": STOP\n40 PRINT \"on\"",
    );
    person.press_f(4).does(Action::Debug("let a=1".into())).sees("out");
    person.does(Action::Debug("go to 40".into())).sees("on");
}

#[test]
fn it_stops_after_the_statement_that_changes_a_value() {
    let mut person = stopped_at(GAME, "change total if total>2", Model::Spectrum48);
    person.is_told("Before 100:2").is_told("100:1 has changed total from 1 to 3");
    person.type_text("show total*2\n").is_told("total*2 = 6").type_text("let total=50\n");
    person.press_f(6).is_told("from 50 to 53").is_told("total*2 = 106");
    person.press_f(8).press_f(6).is_told("from 50 to 53").type_text("show total*2\n");
    person
        .is_not_told("total*2")
        .type_text("break change total\n")
        .press_f(6)
        .wait(1.0)
        .sees("hi62");

    let text = "10 DIM m(2): LET z=1: LET m(2)=0: LET m(2)=4: PRINT";
    let mut person = stopped_at(text, "change m()", Model::Spectrum128);
    person.is_told("10:1 has changed m()").press_f(6).is_told("10:4 has changed m()");
    person.is_told("z = 1\nm(2) = 0, 4");
}

#[test]
fn a_game_key_does_not_go_into_the_line() {
    let text = "10 IF INKEY$=\"\" THEN GO TO 10\n20 PRINT 1";
    let mut person = stopped_at(text, "20", Model::Spectrum48);
    for _ in 0..60 {
        person.app.handle(Input::Down(Key::Marked('p'), Some('p')));
        person.tick();
    }
    person.up(Key::Marked('p')).type_text("2+2\n").is_told("\n2+2 is 4");

    let mut person = stopped_at(text, "20", Model::Spectrum48);
    person.app.handle(Input::Down(Key::Marked('p'), Some('p')));
    person.up(Key::Marked('p')).wait(0.2).type_text("o").type_text("2+2\n").is_told("\n2+2 is 4");
}

#[test]
fn a_change_stops_machine_code_that_never_returns() {
    // LD HL,C350, LD B,20, HALT, DJNZ back, INC (HL) and JR back.
    let text = "10 FOR i=0 TO 10: READ b: POKE 40000+i,b: NEXT i: RANDOMIZE USR 40000
20 DATA 33,80,195,6,20,118,16,253,52,24,248";
    for model in [Model::Spectrum48, Model::Spectrum128] {
        let mut person = stopped_at(text, "change peek 50000", model);
        person.is_told("from 0 to 1").is_told("Registers").press_f(6).wait(2.0);
        assert_eq!(person.is_told("from 1 to 2").peek(50000), 2);
    }
}
