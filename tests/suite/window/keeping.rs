//! Nothing is lost.

use super::*;
use crate::support::read_png;
use typein::window::Action;

const COUNTING: &str = "10 FOR i=1 TO 999: PRINT AT 0,0;\"at \";i;\" \": PAUSE 50: NEXT i";
const ASKING: &str = "10 INPUT a$: PRINT \"got \";VAL a$: GO TO 10";

#[test]
fn quick_load_goes_back_to_the_quick_save() {
    let mut person = Person::playing(ASKING);
    person
        .press(Key::F9)
        .is_told("Nothing is saved")
        .type_text("1\n")
        .press(Key::F5)
        .type_text("2\n")
        .sees("got 2");
    person.press(Key::F9).sees("got 1").does_not_see("got 2").type_text("3\n").sees("got 3");
}

#[test]
fn rewinding_reaches_back_more_than_a_minute() {
    let mut person = Person::playing(COUNTING);
    let now = person.wait(100.0).app.session.elapsed();
    let earliest = person.down(Key::F8).wait(40.0).app.session.elapsed();
    assert!((60.0..90.0).contains(&(now - earliest).as_seconds()));
}

#[test]
fn rewinding_rescues_a_game_that_a_mistyped_answer_has_stopped() {
    let mut person = Person::playing(ASKING);
    person.type_text("1\n").wait(100.0).type_text("+\n").sees("C Nonsense").wait(100.0);
    person.down(Key::F8).wait(0.5).up(Key::F8).wait(0.5).does_not_see("Nonsense");
}

#[test]
fn a_closed_window_can_be_resumed() {
    let mut person = Person::playing(ASKING);
    person.type_text("7\n");
    person.app.close(false);
    let launcher = launcher(&person.desk);
    let options =
        Options { program: Some(launcher.folders.latest_state().unwrap()), ..Options::default() };
    let mut later = Person::at(person.desk, launcher, options);
    assert_eq!(later.sees("got 7").type_text("8\n").sees("got 8").app.title(), "game - typein");
}

#[test]
fn a_typed_program_outlives_a_reset_and_can_be_exported() {
    let mut person = Person::at_the_prompt();
    person.paste("10 print \"mine\"").app.perform(Action::Reset);
    person
        .wait(1.0)
        .does_not_see("mine")
        .press(Key::F2)
        .type_text("b\n")
        .sees("mine")
        .app
        .perform(Action::Export);
    assert_eq!(person.desk.text("out/typein-001.bas"), "  10 PRINT \"mine\"\n");
}

#[test]
fn a_blank_machine_does_not_take_the_place_of_a_game() {
    let person = Person::at_the_prompt();
    person.app.close(false);
    assert!(person.desk.names_in("data/states").is_empty());
}

#[test]
fn one_key_takes_a_screenshot_and_another_records() {
    let mut person = Person::playing(COUNTING);
    person
        .press(Key::F12)
        .is_told("game-screen-001.png")
        .press(Key::F11)
        .wait(3.0)
        .press(Key::F11)
        .is_told("game-001.gif");
    assert_eq!(read_png(&person.desk.read("out/game-screen-001.png")).0, 320);
    let bytes = person.desk.read("out/game-001.gif");
    assert_eq!(gif::Decoder::new(&bytes[..]).unwrap().into_iter().count(), 4);
}
