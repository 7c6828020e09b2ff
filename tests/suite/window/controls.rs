//! Joysticks, POKEs and the keyboard's issue.

use super::*;
use typein::spectrum::Joystick;

/// The joystick, and the half-rows from 0 to 6, from 1 to 5, and from Q to T.
const POLLING: &str =
    "10 PRINT AT 0,0;\"stick \";IN 31;\"  \"'IN 61438;\" \";IN 63486;\" \";IN 64510: GO TO 10";
const PEEKING: &str = "10 PRINT AT 0,0;PEEK 40000;\" and \";PEEK 40001;\"   \": GO TO 10";

fn push(person: &mut Person, directions: u8) -> &mut Person {
    person.app.handle(Input::Gamepad(Some(Joystick(directions))));
    person.wait(0.5)
}

#[test]
fn the_arrows_are_the_joystick_once_it_is_plugged_in() {
    let mut person = Person::playing_with(POLLING, |settings, _| settings.joystick = true);
    person
        .down(Key::Up)
        .down(Key::Tab)
        .wait(0.5)
        .sees("stick 24")
        .up(Key::Up)
        .up(Key::Tab)
        .wait(0.5)
        .sees("stick 0");
}

#[test]
fn the_arrows_and_the_gamepad_are_a_timex_programs_stick() {
    let mut person =
        Person::playing("10 PRINT AT 0,0;\"stick \";STICK (1,1);STICK (2,1): GO TO 10");
    person.down(Key::Up).down(Key::Tab).wait(0.5).sees("stick 11").up(Key::Up).up(Key::Tab);
    push(&mut person, Joystick::LEFT.0).sees("stick 40");
}

#[test]
fn the_arrows_still_edit_a_line() {
    let mut person =
        Person::playing_with("10 INPUT LINE a$: PRINT a$", |settings, _| settings.joystick = true);
    person.type_text("ac").press(Key::Left).type_text("b\n").sees("abc");
}

#[test]
fn a_gamepad_is_any_of_the_joysticks() {
    let mut person = Person::playing(POLLING);
    let left_and_fire = Joystick::LEFT.0 | Joystick::FIRE.0;
    push(&mut person, left_and_fire).sees("stick 18").sees("191 191 191");
    person.in_the_menu("c\ng\n").is_told("Sinclair").press_f(2).wait(0.5).sees("174 191 191");
    person.in_the_menu("c\ng\n").is_told("cursor").press_f(2).wait(0.5).sees("190 175 191");
    person
        .in_the_menu("c\ng\ny\n")
        .is_told("the key for up")
        .type_text("12qe0")
        .is_told("1 2 Q E 0")
        .press_f(2)
        .wait(0.5)
        .sees("190 191 190");
    person.app.handle(Input::Gamepad(None));
    person.wait(0.5).sees("191 191 191");
}

#[test]
fn a_gamepad_works_the_menu() {
    let mut person = Person::at_the_prompt();
    push(push(person.press_f(2), Joystick::DOWN.0), Joystick::FIRE.0)
        .wait(2.0)
        .sees("Lawrence Siegel");
}

#[test]
fn a_poke_is_typed_and_a_bad_one_changes_nothing() {
    let mut person = Person::playing(PEEKING);
    person
        .in_the_menu("m\np\n40000,5:40001,256\n")
        .is_told("from 0 to 255")
        .press(Key::Backspace)
        .type_text("\n")
        .sees("5 and 25");
    person
        .in_the_menu("m\np\n40000,1:100,1\n")
        .is_told("RAM is from 16384")
        .press_f(2)
        .sees("5 and 25");
}

#[test]
fn cheats_beside_a_game_are_turned_on_and_off() {
    let cheats =
        "NInfinite lives\r\nZ 8 40000 201 0\r\nNNumber of bombs\r\nZ 8 40001 256 0\r\nY\r\n";
    let desk = Rc::new(Desk::new().with("game.bas", PEEKING).with("game.pok", cheats));
    let mut person = Person::opening(desk.clone(), ProgramSource::File(desk.path("game.bas")));
    person.in_the_menu("m\nc\n\nn\n9\n").is_told("Infinite lives on").press_f(2).sees("201 and 9");
    person.in_the_menu("m\nc\n\n").press_f(2).sees("0 and 9");
}

#[test]
fn an_issue_2_keyboard_hears_its_own_mic_output() {
    let listing = "10 OUT 254,15: PRINT AT 0,0;IN 65278: GO TO 10";
    Person::playing(listing).sees("191").in_the_menu("m\ni\n").press_f(2).sees("255");
    Person::playing_with(listing, |settings, _| settings.issue_2 = true).sees("255");
}
