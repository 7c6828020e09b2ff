//! A converted Timex program in the window.

use super::*;

const GAME: &str = "10 PRINT AT 0,0;\"stick \";STICK (1,1);STICK (2,1): GO TO 10";

fn plays(person: &mut Person) {
    person.wait(2.0).down(Key::Up).down(Key::Tab).wait(0.5).sees("stick 11");
}

#[test]
fn the_joystick_works_however_the_program_comes() {
    let mut person = Person::playing(&format!("{GAME}\n20 SAVE \"star\" LINE 10"));
    person
        .press(Key::Escape)
        .wait(1.0)
        .press_f(3)
        .type_text("go to 20\n")
        .type_text("\n")
        .wait(3.0);
    let desk = person.desk.clone();
    let mut bare = Person::at(desk.clone(), None, Settings::default(), Options::default());
    plays(bare.press_f(3).type_text("load \"star\"\n"));
    desk.run("typein build -a 10 game.bas -o built.tap").succeeds();
    for name in ["a.sna", "a.z80", "a.szx"] {
        desk.run(&format!("typein run game.bas --seconds 1 --save {name}"));
    }
    for name in ["built.tap", "a.sna", "a.z80", "a.szx"] {
        plays(&mut Person::opening(desk.clone(), ProgramSource::File(desk.path(name))));
    }
}

#[test]
fn the_persons_choice_for_the_arrows_stays() {
    let mut person = Person::playing(GAME);
    person.does(Action::ChangeArrows(-1)).down(Key::Up).wait(0.5).sees("stick 00");
}

#[test]
fn keywords_cannot_be_typed_and_converted_lines_are_not_fetched() {
    let mut person = Person::playing("10 LET a=6\n20 ON ERR RESET\n30 PRINT a*7");
    person.wait(1.0).press_f(3).type_text("10").press(Key::Tab).type_text("0\n");
    person.type_text("20").press(Key::Tab).type_text(" PRINT \"new\"\n");
    person.type_text("run\n").sees("new").sees("420");
    person.type_text("35 PRINT FREE\n");
    assert!(typein::basic::workspace::line(&person.app.session().basic_memory(), 35).is_none());
}

#[test]
fn the_debugger_names_a_keyword() {
    let mut person = Person::playing_with("10 SOUND 8,0\n20 STOP", |settings, _| {
        settings.breakpoints = vec!["20".parse().unwrap()];
    });
    person.wait(2.0).type_text("free\n").is_told("FREE is Timex BASIC");
}
