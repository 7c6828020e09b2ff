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
        person.type_text("let i=1: cls\n").is_told("only LET");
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
