//! Help, the menu, typing in words, pasting, the paper and the panel.

use super::*;
use crate::support::assert_contains;
use typein::window::overlay::Page;

#[test]
fn help_is_offered_and_its_keys_can_be_clicked() {
    let mut person = Person::playing("10 INPUT LINE a$");
    person.is_told("F1 is help").press(Key::F1);
    assert_eq!(person.app.overlay.page, Some(Page::Help));
    // On the left of the faces of the keys 1 and Q.
    for place in [(20, 350), (20, 450)] {
        person.app.handle(Input::Click(place));
    }
    person.wait(1.0).sees("1q").press(Key::Escape);
    assert_eq!(person.app.overlay.page, None);
}

#[test]
fn the_menu_opens_a_game_by_keys_or_by_mouse() {
    Person::at_the_prompt()
        .press(Key::F2)
        .press(Key::Down)
        .press(Key::Enter)
        .wait(2.0)
        .sees("Lawrence Siegel");
    let mut person = Person::at_the_prompt();
    person.press(Key::F2).app.handle(Input::Click((480, 120)));
    person.wait(3.0).sees("ENTER POSITION OF PT-BOAT");
}

#[test]
fn the_menu_opens_a_file_or_says_why_not() {
    let mut person = Person::at_the_prompt();
    person.press(Key::F2).type_text("o\n").is_told("no dialog");
    person.desk.write("chosen.bas", "10 PRINT \"opened\"");
    person.offered.0.replace(Some(person.desk.path("chosen.bas").display().to_string()));
    person.press(Key::F2).type_text("o\n").sees("opened");
    assert_eq!(person.app.title(), "chosen - typein");
}

#[test]
fn pause_stops_the_machine() {
    let mut person = Person::playing("10 GO TO 10");
    let paused_at = person.press(Key::F6).app.session.elapsed();
    assert_eq!(person.wait(1.0).app.session.elapsed(), paused_at);
    assert!(person.press(Key::F6).app.session.elapsed() > paused_at);
}

#[test]
fn basic_can_be_typed_in_words() {
    let mut person = Person::at_the_prompt();
    person.press(Key::F3).type_text("10 for i=1 to 3:print i*i;:next i\nrun\n").sees("149");
}

#[test]
fn a_refused_line_comes_back_to_be_put_right() {
    let mut person = Person::at_the_prompt();
    person.press(Key::F3).type_text("print (6*7\n").does_not_see("42").type_text(")\n").sees("42");
}

#[test]
fn a_pasted_listing_runs_and_short_text_is_typed() {
    let mut person = Person::at_the_prompt();
    person.paste("10 input a$\r\n20 print len a$\r\n").paste("Hello, world\n").wait(1.0).sees("12");
    person.paste("10 PRNT 1\n20 STOP").is_told("PRNT").sees("12");
    person.paste("print 2+3\n").sees("5");
}

#[test]
fn a_printout_shows_on_paper_and_its_path_is_told() {
    let mut person = Person::playing("10 BORDER 0: PAPER 0: CLS: PAUSE 0: COPY");
    let pale = |person: &Person| {
        person.canvas.pixels().iter().filter(|&&pixel| pixel & 0xFF > 0xC0).count()
    };
    let before = pale(&person);
    assert!(pale(person.type_text(" ").wait(2.0)) > before + 10_000);
    person.wait(3.0).is_told("game-001.png");
}

#[test]
fn a_breakpoint_stops_before_its_line_and_each_step_runs_one_statement() {
    let mut person = Person::playing_with(
        "10 PRINT \"one\"\n20 PRINT \"two\": PRINT \"three\"\n30 PRINT \"four\"",
        |launcher, _| launcher.breakpoints = vec![20],
    );
    assert!(person.app.overlay.shows_panel);
    person
        .sees("one")
        .does_not_see("two")
        .press(Key::F7)
        .sees("two")
        .does_not_see("three")
        .press(Key::F6)
        .sees("four");
}

#[test]
fn a_watched_file_runs_again_and_a_bad_save_leaves_the_good_one_running() {
    let mut person = Person::playing_with("10 PRINT \"first\"", |_, options| options.watch = true);
    let save_by_renaming = |person: &Person, text: &str| {
        person.desk.write("new.tmp", text);
        std::fs::rename(person.desk.path("new.tmp"), person.desk.path("game.bas")).unwrap();
    };
    save_by_renaming(&person, "10 PRINT \"second\"");
    person.wait(0.2).sees("second");
    save_by_renaming(&person, "10 PRNT 3");
    assert_contains(person.wait(0.2).sees("second").app.overlay.errors(), "line 10");
    person.desk.write("game.bas", "10 PRINT \"and the fourth\"");
    assert_eq!(person.wait(0.2).sees("fourth").app.overlay.errors(), "");
}

#[test]
fn nothing_is_drawn_while_nothing_changes() {
    let mut person = Person::at_the_prompt();
    person.wait(10.0);
    for _ in 0..100 {
        person.tick();
        assert!(!person.app.draw(&mut person.canvas, false));
    }
}

#[test]
fn every_page_is_drawn_at_any_size() {
    let mut person = Person::playing("10 LPRINT 1: DIM a(500)");
    for key in [Key::F3, Key::F4, Key::F1, Key::F2] {
        person.press(key);
        for (width, height) in
            [(0, 0), (1, 1), (7, 900), (900, 7), (100, 100), (319, 239), (641, 481), (3840, 2160)]
        {
            assert!(person.app.draw(&mut Canvas::new(width, height), true));
        }
    }
}
