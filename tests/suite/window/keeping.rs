//! Nothing is lost.

use super::*;
use crate::support::{fixture, fixture_text, read_png, signals};

const COUNTING: &str = "10 FOR i=1 TO 999: PRINT AT 0,0;\"at \";i;\" \": PAUSE 50: NEXT i";
const ASKING: &str = "10 INPUT a$: PRINT \"got \";VAL a$: GO TO 10";

#[test]
fn quick_load_goes_back_to_the_quick_save() {
    let mut person = Person::playing(ASKING);
    person
        .press_f(9)
        .is_told("Nothing is saved")
        .type_text("1\n")
        .press_f(5)
        .type_text("2\n")
        .sees("got 2");
    person.press_f(9).sees("got 1").does_not_see("got 2").type_text("3\n").sees("got 3");
}

#[test]
fn rewinding_reaches_back_more_than_a_minute() {
    let mut person = Person::playing(COUNTING);
    let now = person.wait(100.0).app.session().elapsed();
    let earliest = person.down(Key::Function(8)).wait(40.0).app.session().elapsed();
    assert!((60.0..90.0).contains(&(now - earliest).as_seconds()));
}

#[test]
fn rewinding_rescues_a_game_that_a_mistyped_answer_has_stopped() {
    let mut person = Person::playing(ASKING);
    person.type_text("1\n").wait(100.0).type_text("+\n").sees("C Nonsense").wait(100.0);
    person.down(Key::Function(8)).wait(0.5).up(Key::Function(8)).wait(0.5).does_not_see("Nonsense");
}

#[test]
fn a_closed_window_can_be_resumed() {
    let mut person = Person::playing(ASKING);
    person.type_text("7\n");
    person.app.close(false);
    let latest = folders(&person.desk).latest_state().unwrap();
    let mut later = Person::opening(person.desk, ProgramSource::File(latest));
    assert_eq!(later.sees("got 7").type_text("8\n").sees("got 8").app.title(), "game - typein");
}

#[test]
fn a_typed_program_outlives_a_reset_and_can_be_exported() {
    let mut person = Person::at_the_prompt();
    person.paste("10 print \"mine\"").app.perform(Action::Reset);
    person
        .wait(1.0)
        .does_not_see("mine")
        .press_f(2)
        .type_text("b\n")
        .is_told("typein just now")
        .type_text("\n")
        .sees("mine")
        .app
        .perform(Action::Export);
    assert_eq!(person.desk.text("out/typein-001.bas"), "  10 PRINT \"mine\"\n");
}

#[test]
fn a_blank_machine_does_not_take_the_place_of_a_game() {
    let mut person = Person::at_the_prompt();
    person.app.close(false);
    assert!(person.desk.names_in("data/states").is_empty());
}

#[test]
fn one_key_takes_a_screenshot_and_another_records() {
    let mut person = Person::playing(COUNTING);
    person
        .press_f(12)
        .is_told("game-screen-001.png")
        .press_f(11)
        .wait(3.0)
        .press_f(11)
        .is_told("game-001.gif");
    assert_eq!(read_png(&person.desk.read("out/game-screen-001.png")).0, 320);
    let bytes = person.desk.read("out/game-001.gif");
    assert_eq!(gif::Decoder::new(&bytes[..]).unwrap().into_iter().count(), 4);
}

#[test]
fn each_slot_keeps_its_own_quick_save_for_the_next_window() {
    let mut person = Person::playing(ASKING);
    person
        .type_text("1\n")
        .press_f(5)
        .type_text("2\n")
        .in_the_menu("q\n")
        .press(Key::Right)
        .is_told("Slot < 2 >");
    person.type_text("s\n").is_told("Saved in slot 2");
    let mut later = person.later_opening("game.bas");
    later.press_f(9).sees("got 1").does_not_see("got 2").in_the_menu("q\n\nl\n").sees("got 2");
}

#[test]
fn programs_of_one_name_in_two_folders_have_quick_saves_of_their_own() {
    let mut person = Person::playing(ASKING);
    person.type_text("1\n").press_f(5);
    std::fs::create_dir(person.desk.path("other")).unwrap();
    person.desk.write("other/game.bas", ASKING);
    let mut other = person.later_opening("other/game.bas");
    other.press_f(9).is_told("Nothing is saved").type_text("2\n").press_f(5);
    let mut resumed = other.later_opening("data/states/game-001.szx");
    resumed.type_text("3\n").press_f(9).sees("got 1").does_not_see("got 3");
}

#[test]
fn a_quick_save_of_version_1_is_what_f9_loads() {
    let desk = Desk::new();
    std::fs::create_dir_all(desk.path("data/quick")).unwrap();
    desk.write("data/quick/battleships-quick.szx", fixture("released/quick/battleships-quick.szx"));
    let mut person = Person::opening(desk.into(), ProgramSource::Game(Game::Battleships));
    person.press_f(9);
    for line in fixture_text("released/battleships.in").lines() {
        person.type_text(&format!("{line}\n"));
        while person.app.session().waiting().is_none() {
            person.tick();
        }
    }
    assert!(
        person.app.session().machine.memory.screen()[..4096]
            == fixture("battleships/seed-2.scr")[..4096]
    );
}

#[test]
fn a_machine_with_a_long_tape_is_copied_every_ten_seconds_too() {
    let padding = vec![typein::formats::block::framed(0xFF, &[7; 60_000]); 5];
    let tape = signals::tap(&[&signals::saved_program("long", COUNTING)[..], &padding].concat());
    let desk = Rc::new(Desk::new().with("long.tap", tape));
    let mut person = Person::opening(desk.clone(), ProgramSource::File(desk.path("long.tap")));
    person.wait(11.0).in_the_menu("b\n").is_not_told("long");
    assert_eq!(desk.names_in("data/states"), ["long-001.szx"]);
}

#[test]
fn lines_typed_under_watch_are_kept_when_the_file_is_saved() {
    const FUNCTION: &str = "5 DEF FN a(x)=x: PRINT FN a(7)\n";
    let mut person = Person::playing_with(&format!("{FUNCTION}10 PRINT 1"), |_, options| {
        options.watch = Some(Vec::new())
    });
    person.desk.write("game.bas", format!("{FUNCTION}10 PRINT 22"));
    person.wait(1.0).sees("22");
    assert!(person.desk.names_in("data/states").is_empty());
    person.paste("10 PRINT 33").desk.write("game.bas", "10 PRINT 444");
    person
        .wait(1.0)
        .sees("444")
        .is_told("What you typed here is kept")
        .in_the_menu("b\n\n")
        .sees("PRINT 33");
}

#[test]
fn a_second_page_of_a_listing_is_added_or_replaces_as_the_person_chooses() {
    let first = "10 LET v$=\"INT PI\"\n20 PRINT \"one\"\n30 PRINT \"old\"";
    let second = "30 PRINT \"two\"\n40 PRINT 100+VAL v$";
    let mut person = Person::at_the_prompt();
    person.paste(first).paste(second).is_told("Add it to the program").type_text("\n");
    person
        .sees("one\ntwo\n103")
        .paste("50 PRINT \"alone\"\n60 STOP")
        .type_text("r\n")
        .sees("alone")
        .does_not_see("one\ntwo");
    person.paste(first).press(Key::Escape).sees("alone");
}

#[test]
fn an_answer_that_stops_the_program_can_be_taken_back() {
    let mut person = Person::opening(Desk::new().into(), ProgramSource::Game(Game::Battleships));
    person
        .wait(3.0)
        .type_text("b+\n")
        .wait(60.0)
        .sees("C Nonsense in BASIC, 1065")
        .is_told("Backspace takes it back");
    person
        .press(Key::Backspace)
        .is_not_told("Backspace takes it back.\n\n")
        .type_text("b2\n")
        .wait(3.0)
        .sees("POSITION OF SUBMARINE");
    let mut person = Person::playing("10 INPUT n: PRINT \"got \";n");
    person
        .type_text("four\n")
        .sees("2 Variable not found")
        .press(Key::Backspace)
        .type_text("4\n")
        .sees("got 4");
}

#[test]
fn no_answer_is_blamed_for_a_stop_or_a_much_later_error() {
    for rest in ["STOP", "PAUSE 2000: PRINT 1/0"] {
        Person::playing(&format!("10 INPUT n: {rest}"))
            .type_text("1\n")
            .wait(50.0)
            .sees(", 10:")
            .is_not_told("Backspace");
    }
}

#[test]
fn a_program_that_saves_without_end_is_paused() {
    let mut person = Person::playing(
        // LD DE,1; CALL SA-BYTES; JR back.
        "10 FOR a=40000 TO 40007: READ b: POKE a,b: NEXT a: RANDOMIZE USR 40000: DATA 17,1,0,205,194,4,24,248",
    );
    person.wait(30.0).is_told("PAUSED");
    assert!((1000..1100).contains(&person.desk.names_in("saves").len()));
}

#[test]
fn a_quick_save_can_be_undone_even_in_a_later_window() {
    let mut person = Person::playing(ASKING);
    person.does(Action::UndoQuickSave).is_told("Nothing in slot 1 has been replaced");
    person.type_text("1\n").press_f(5).is_not_told("Shift+F5");
    person.type_text("2\n").press_f(5).is_told("Shift+F5").press_f(5);
    person.down(Key::LeftShift).press_f(5).press_f(5).up(Key::LeftShift);
    person.press_f(9).sees("got 1").does_not_see("got 2").type_text("3\n").press_f(5);
    let mut later = person.later_opening("game.bas");
    later.in_the_menu("q\nu\n").press_f(9).sees("got 1").does_not_see("got 3");
    later.in_the_menu("q\nu\n").press_f(9).sees("got 3");
}

#[test]
fn a_slot_that_cannot_be_read_says_why() {
    let mut person = Person::playing(ASKING);
    let name = format!("data/quick/{}", person.press_f(5).desk.names_in("data/quick")[0]);
    person.desk.write(&name, &person.desk.read(&name)[..300]);
    person.press_f(9).is_told("Slot 1 cannot be loaded").is_not_told("Nothing is saved");
}

#[test]
fn the_data_folder_of_version_2_opens_whole() {
    let names = ["quick/battleships-slot1.szx", "states/battleships-001.szx", "settings.toml"];
    for resumes in [false, true] {
        let desk = Rc::new(Desk::new());
        for name in names {
            desk.write(&format!("data/{name}"), fixture(&format!("released/8be3244/home/{name}")));
        }
        let latest = ProgramSource::File(folders(&desk).latest_state().unwrap());
        let mut person = Person::opening(
            desk,
            if resumes { latest } else { ProgramSource::Game(Game::Battleships) },
        );
        if !resumes {
            person.press_f(9);
        }
        person.finds_on(app::Page::Controls, "Arrows and Tab < Kempston >");
        for line in fixture_text("released/8be3244/battleships.in").lines() {
            person.type_text(&format!("{line}\n"));
            while person.app.session().waiting().is_none() {
                person.tick();
            }
        }
        let screen = person.app.session().machine.memory.screen();
        assert!(screen[..4096] == fixture("battleships/seed-2.scr")[..4096]);
    }
}

#[test]
fn choices_are_remembered_and_a_settings_file_with_a_mistake_is_left_alone() {
    let mut person = Person::playing(ASKING);
    person.in_the_menu("p\nv").press(Key::Left).press(Key::Escape).type_text("c\n\n\n");
    let mut later = person.later_opening("game.bas");
    later
        .in_the_menu("p\n")
        .is_told("Volume < 6 >")
        .press(Key::Escape)
        .type_text("c\n")
        .is_told("Arrows and Tab < Sinclair >");
    later
        .press(Key::Escape)
        .type_text("r\n")
        .is_told("game.bas")
        .desk
        .write("data/settings.toml", "volume = loud");
    let mut last = later.later_opening("game.bas");
    last.is_told("settings.toml is not used").in_the_menu("p\nv\n").app.close(false);
    assert_eq!(last.desk.text("data/settings.toml"), "volume = loud");
}

#[test]
fn the_menu_starts_a_program_again_on_a_128k_where_rewind_and_typing_work() {
    let mut person = Person::playing(
        "10 OUT 32765,16: PRINT \"buffer \";SGN PEEK 23296: INPUT a$: PRINT \"got \";a$",
    );
    person
        .sees("buffer 0")
        .is_told("can use a 128K")
        .in_the_menu("m\nm\n1\n")
        .sees("buffer 1")
        .type_text("one\n")
        .sees("got one");
    person
        .down(Key::Function(8))
        .wait(3.0)
        .up(Key::Function(8))
        .wait(0.5)
        .does_not_see("got one")
        .type_text("two\n")
        .sees("got two");
    person.type_text(" ").wait(1.0).sees("128 BASIC").type_text("print 6*7\n").wait(1.0).sees("42");
    person.press_f(3).type_text("print 7*8\n").wait(1.0).sees("56");
}
