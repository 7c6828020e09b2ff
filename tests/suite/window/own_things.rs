//! A program's saves, settings and cheats are its own.

use super::*;
use crate::support::{fixture, signals};
use app::Page;
use typein::Model;
use typein::basic::{DialectName, DialectOptions};

const PEEKING: &str = "10 PRINT AT 0,0;PEEK 40000;\" lives  \": GO TO 10";
const CHEATS: &str = "NLives\nZ 8 40000 201 0\nY\n";

fn playing(desk: Desk, name: &str) -> Person {
    let path = desk.path(name);
    Person::opening(desk.into(), ProgramSource::File(path))
}

#[test]
fn the_model_and_the_joystick_are_remembered_for_one_program() {
    let mut person =
        playing(Desk::new().with("a/game.bas", PEEKING).with("b/game.bas", PEEKING), "a/game.bas");
    person
        .does(Action::ChangeArrows(1))
        .does(Action::RestartOn(Model::Spectrum128))
        .does(Action::Issue2);
    person
        .opens("b/game.bas")
        .finds_on(Page::Controls, "Arrows and Tab < no joystick >")
        .finds_on(Page::Machine, "Model 48K")
        .finds_on(Page::Machine, "keyboard off");
    let mut later = person.later_opening("a/game.bas");
    later
        .finds_on(Page::Controls, "Arrows and Tab < Kempston >")
        .finds_on(Page::Machine, "Model 128K")
        .finds_on(Page::Machine, "keyboard on");
}

#[test]
fn a_remembered_model_gives_way_when_the_listing_needs_another() {
    let mut person = Person::playing(PEEKING);
    person.does(Action::RestartOn(Model::Spectrum48)).desk.write("game.bas", "10 PLAY \"c\"");
    person.later_opening("game.bas").finds_on(Page::Machine, "Model 128K");
}

#[test]
fn options_are_for_one_program() {
    let give = |settings: &mut Settings| {
        settings.reading.dialect =
            DialectOptions { name: Some(DialectName::Microsoft), ..Default::default() };
        let image = signals::tap(&signals::saved_program("other", "10 STOP"));
        settings.tape = Some(typein::formats::TapeFormat::Tap.read(&image).unwrap().tape.into());
        settings.joystick = true;
    };
    let mut named = Person::playing_with("10 ? 1", |settings, _| give(settings));
    let mut settings = Settings::default();
    give(&mut settings);
    let mut bare = Person::at(
        Desk::new().with("first.bas", "10 ? 6*7").into(),
        None,
        settings,
        Options::default(),
    );
    bare.opens("first.bas").sees("42");
    for person in [&mut named, &mut bare] {
        person.desk.write("next.bas", "10 BORDER 1: PRINT 1=1");
        person
            .opens("next.bas")
            .sees("1")
            .does_not_see("-1")
            .finds_on(Page::Controls, "no joystick");
        assert!(person.app.session().machine.peripherals().deck.is_at_end());
    }
}

#[test]
fn a_cheat_stays_as_the_menu_has_it() {
    let mut person =
        playing(Desk::new().with("game.bas", PEEKING).with("game.pok", CHEATS), "game.bas");
    person
        .press_f(5)
        .does(Action::Cheat(0))
        .press_f(9)
        .sees("201 lives")
        .finds_on(Page::Cheats, "Lives on");
    person.does(Action::RestartOn(Model::Spectrum128)).wait(1.0).sees("201 lives").press_f(5);
    let mut later = person.later_opening("game.bas");
    later.wait(1.0).sees("201 lives").does(Action::Cheat(0));
    later.later_opening("game.bas").press_f(9).sees("0 lives").finds_on(Page::Cheats, "Lives off");
}

#[test]
fn a_remembered_cheat_waits_for_the_tape() {
    let loader = signals::saved_program("game", &format!("5 LOAD \"\" CODE\n{PEEKING}"));
    let code = typein::formats::header::Header::of_code(b"code", 1, 40000).blocks(&[3]);
    let desk = Desk::new()
        .with("game.tap", signals::tap(&[loader, code].concat()))
        .with("game.pok", CHEATS);
    let mut person = playing(desk, "game.tap");
    person.does(Action::Cheat(0)).finds_on(Page::Cheats, "on once loaded");
    let mut later = person.later_opening("game.tap");
    later.wait(20.0).sees("201 lives").does(Action::Cheat(0)).sees("3 lives");
}

#[test]
fn any_key_at_the_prompt_saves_even_space() {
    for model in [Model::Spectrum48, Model::Spectrum128] {
        let mut person =
            Person::playing_with("10 SAVE \"x\" CODE 0,9: PRINT \"done\"", |settings, _| {
                settings.model = Some(model)
            });
        person.wait(1.0).app.handle(Input::Down(Key::Space, Some(' ')));
        assert_eq!(person.wait(2.0).sees("done").desk.read("saves/game-001.tap").len(), 21 + 13);
    }
}

#[test]
fn two_pasted_programs_have_quick_saves_of_their_own() {
    let mut person = Person::at_the_prompt();
    person
        .paste("10 PRINT 1\n20 STOP")
        .press_f(5)
        .paste("10 PRINT 2\n20 STOP")
        .type_text("r\n")
        .press_f(9)
        .is_told("Nothing is saved");
}

#[test]
fn the_player_chooses_among_the_saves_of_machine_code() {
    let mut person =
        playing(Desk::new().with("game.tap", fixture("tapes/own-save.tap")), "game.tap");
    for value in [11, 22] {
        person
            .wait(1.0)
            .in_the_menu(&format!("m\np\n50000,{value}\n"))
            .type_text("save\n")
            .wait(1.0)
            .sees("0 OK");
        person = person.later_opening("game.tap");
    }
    person.wait(9.0).type_text("load\n").is_told("game-002.tap just now\ngame-001.tap just now");
    person
        .press(Key::Escape)
        .wait(5.0)
        .is_told("To choose a save")
        .in_the_menu("t\nl\n")
        .press(Key::Down)
        .type_text("\n")
        .sees("11");
}

#[test]
fn the_tape_page_lists_the_blocks_and_winds_to_any() {
    let programs = ["one", "two", "three"].map(|name| {
        signals::saved_program(name, &format!("#autostart 10\n10 PRINT \"part {name}\""))
    });
    let mut person =
        playing(Desk::new().with("game.tap", signals::tap(&programs.concat())), "game.tap");
    person
        .wait(1.0)
        .in_the_menu("t\n")
        .is_told("3 program \"two\" < here")
        .type_text("5\n")
        .is_told("5 program \"three\" < here");
    person.press_f(2).paste("LOAD \"\"\n").sees("part three");
}

#[test]
fn the_next_side_is_found_from_an_autosave_too_and_the_menu_changes_sides() {
    let side =
        |text| signals::tap(&signals::saved_program("part", &format!("#autostart 10\n{text}")));
    let desk = Desk::new()
        .with("g-side-1.tap", side("10 PAUSE 0: LOAD \"\""))
        .with("g-side-2.tap", side("10 PRINT \"second\""));
    let mut person = playing(desk, "g-side-1.tap");
    person
        .wait(1.0)
        .in_the_menu("t\nn\n")
        .is_told("this is 2 of 2")
        .type_text("\n")
        .is_told("this is 1 of 2")
        .type_text("2\n");
    person.app.handle(Input::Down(Key::Function(2), None));
    person
        .later_opening("data/states/g-side-1-001.szx")
        .type_text(" ")
        .wait(1.0)
        .sees("second")
        .is_told("the tape is now g-side-2.tap");
}

#[test]
fn one_key_starts_a_program_on_a_128k_when_it_fails_after_trying_its_ports() {
    let text = "10 INPUT p: OUT p,16: IF PEEK 23296=0 THEN PRINT 1/0\n20 PRINT \"playing\"";
    Person::playing(text).type_text("254\n").is_not_told("F6");
    let mut person = Person::playing(text);
    person
        .type_text("32765\n")
        .is_told("F6 starts it on a 128K")
        .press_f(6)
        .wait(1.0)
        .type_text("254\n")
        .sees("playing");
    person.later_opening("game.bas").finds_on(Page::Machine, "Model 128K");
}

#[test]
fn an_autosave_can_start_its_program_again_on_another_model() {
    let mut person = Person::playing("10 INPUT a$: PRINT \"got \";a$: PAUSE 0");
    person.type_text("one\n").sees("got one");
    let mut later = person.later_opening("data/states/game-001.szx");
    later.does(Action::RestartOn(Model::Spectrum128)).wait(1.0).type_text("two\n").sees("got two");
    later.finds_on(Page::Machine, "Model 128K");
}

#[test]
fn a_namesakes_autosave_is_marked_and_does_not_end_the_watch() {
    let mut person =
        Person::playing_with("10 PRINT \"mine\"", |_, options| options.watch = Some(Vec::new()));
    person.desk.write("b/game.bas", "10 PRINT \"theirs\"");
    let other = ProgramSource::File(person.desk.path("b/game.bas"));
    Person::opening(person.desk.clone(), other).wait(1.0).app.close(false);
    person.in_the_menu("b\n").is_told("another game").type_text("\n").sees("theirs");
    person.desk.write("game.bas", "10 PRINT \"mine again\"");
    person.wait(1.0).sees("mine again");
}

#[test]
fn rewinding_waits_where_it_has_undone_a_quick_load() {
    let mut person = Person::playing("10 INPUT a$: PRINT \"got \";a$: GO TO 10");
    person.press_f(5).type_text("1\n2\n3\n").sees("got 3").wait(1.0).press_f(9).wait(1.0);
    person.down(Key::Function(8)).wait(0.8).up(Key::Function(8)).sees("got 3");
    person.down(Key::Function(8)).wait(3.0).up(Key::Function(8)).does_not_see("got 3");
}
