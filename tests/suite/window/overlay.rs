//! Help, the menu, typing in words, pasting, the paper and the panel.

use super::*;

#[test]
fn help_is_offered_and_its_keys_can_be_clicked() {
    let mut person = Person::playing("10 INPUT LINE a$");
    person.is_told("F1 is help").press_f(1);
    assert!(person.app.overlay().shows_help);
    // On the left of the faces of the keys 1 and Q.
    for place in [(20, 365), (20, 460)] {
        person.app.handle(Input::Click(place));
    }
    person.wait(1.0).sees("1q").press(Key::Escape);
    assert!(!person.app.overlay().shows_help);
}

#[test]
fn the_menu_opens_a_game_by_keys_or_by_mouse() {
    Person::at_the_prompt()
        .press_f(2)
        .press(Key::Down)
        .press(Key::Enter)
        .wait(2.0)
        .sees("Lawrence Siegel");
    let mut person = Person::at_the_prompt();
    person.press_f(2).app.handle(Input::Click((480, 228)));
    person.wait(3.0).sees("ENTER POSITION OF PT-BOAT");
}

#[test]
fn the_menu_opens_a_file_or_says_why_not() {
    let mut person = Person::at_the_prompt();
    person.press_f(2).type_text("o\n").is_told("no dialog");
    person.desk.write("chosen.bas", "10 PRINT \"opened\"");
    person.offered.0.replace(Some(person.desk.path("chosen.bas").display().to_string()));
    person.press_f(2).type_text("o\n").sees("opened");
    assert_eq!(person.app.title(), "chosen - typein");
}

#[test]
fn pause_stops_the_machine() {
    let mut person = Person::playing("10 GO TO 10");
    let paused_at = person.press_f(6).app.session().elapsed();
    assert_eq!(person.wait(1.0).app.session().elapsed(), paused_at);
    assert!(person.press_f(6).app.session().elapsed() > paused_at);
}

#[test]
fn basic_can_be_typed_in_words() {
    let mut person = Person::at_the_prompt();
    person.press_f(3).type_text("10 for i=1 to 3:print i*i;:next i\nrun\n").sees("149");
}

#[test]
fn a_refused_line_comes_back_to_be_put_right() {
    let mut person = Person::at_the_prompt();
    person.press_f(3).type_text("print (6*7\n").does_not_see("42").type_text(")\n").sees("42");
}

#[test]
fn a_pasted_listing_runs_and_short_text_is_typed() {
    let mut person = Person::at_the_prompt();
    person.paste("10 input a$\r\n20 print len a$\r\n").paste("Hello, world\n").wait(1.0).sees("12");
    person.paste("10 PRNT 1\n20 STOP").type_text("r\n").is_told("PRNT").sees("12");
    person.paste("print 2+3\n").sees("5");
}

#[test]
fn a_printout_shows_on_paper_and_its_path_is_told() {
    let mut person = Person::playing("10 BORDER 0: PAPER 0: CLS: PAUSE 0: COPY");
    let before = person.pale_pixels();
    assert!(person.type_text(" ").wait(2.0).pale_pixels() > before + 10_000);
    person.wait(3.0).is_told("game-001.png");
}

#[test]
fn a_breakpoint_stops_before_its_line_and_each_step_runs_one_statement() {
    let mut person = Person::playing_with(
        "10 PRINT \"one\"\n20 PRINT \"two\": PRINT \"three\"\n30 PRINT \"four\"",
        |settings, _| settings.breakpoints = vec!["20".parse().unwrap()],
    );
    assert!(person.app.overlay().shows_panel);
    person
        .sees("one")
        .does_not_see("two")
        .press_f(7)
        .sees("two")
        .does_not_see("three")
        .press_f(6)
        .sees("four");
}

#[test]
fn a_watched_file_runs_again_and_a_bad_save_leaves_the_good_one_running() {
    let mut person =
        Person::playing_with("10 PRINT \"first\"", |_, options| options.watch = Some(Vec::new()));
    let save_by_renaming = |person: &Person, text: &str| {
        person.desk.write("new.tmp", text);
        std::fs::rename(person.desk.path("new.tmp"), person.desk.path("game.bas")).unwrap();
    };
    save_by_renaming(&person, "10 PRINT \"second\"");
    person.wait(0.2).sees("second");
    save_by_renaming(&person, "10 PRNT 3");
    person.wait(0.2).sees("second").is_told("line 10");
    person.desk.write("game.bas", "10 PRINT \"and the fourth\"");
    person.wait(0.2).sees("fourth").is_not_told("line 10");
    person.desk.write("game.bas", "10 PRINT 5: STOP\n20 GO SUB 99");
    person.wait(0.2).is_told("warning: line 20");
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
    let mut person = Person::playing("# Title\n# Instructions\n10 LPRINT 1: DIM a(500)");
    let pages = [
        Action::TypeInWords,
        Action::ShowDebugger,
        Action::Help,
        Action::Help,
        Action::QuickSave,
        Action::OpenOrCloseMenu,
        Action::Show(app::Page::Slots),
    ];
    for action in pages {
        person.app.perform(action);
        for (width, height) in
            [(0, 0), (1, 1), (7, 900), (900, 7), (100, 100), (319, 239), (641, 481), (3840, 2160)]
        {
            assert!(person.app.draw(&mut Canvas::new(width, height), true));
        }
    }
}

#[test]
fn the_way_to_each_game_is_shown_until_the_first_key() {
    let mut person = Person::at_the_prompt();
    person
        .wait(60.0)
        .is_told("For Salvo, press F2, S and Enter")
        .in_the_menu("s\n")
        .is_not_told("For Salvo")
        .wait(2.0)
        .sees("Siegel");
}

#[test]
fn a_game_starts_with_its_card_and_f1_brings_it_back() {
    for (game, example) in [(Game::Battleships, "Try B2"), (Game::Salvo, "Try 3,7")] {
        let mut person = Person::opening(Desk::new().into(), ProgramSource::Game(game));
        person
            .is_told(example)
            .is_not_told("n$(k)")
            .press_f(1)
            .press_f(1)
            .is_not_told(example)
            .press_f(1)
            .is_told(example);
    }
}

#[test]
fn a_listing_has_a_card_only_from_comments_that_open_it() {
    Person::playing("#!/usr/bin/typein\n#autostart 10\n# Snake\n# Q is up\n10 STOP")
        .is_told("Snake\nQ is up")
        .is_not_told("autostart");
    for plain in ["# Snake\n10 STOP", "10 STOP\n# Snake\n# Q is up"] {
        Person::playing(plain).is_not_told("Snake");
    }
}

#[test]
fn a_minimised_game_waits() {
    let mut person = Person::playing("10 GO TO 10");
    person.app.handle(Input::Minimised(true));
    let before = person.app.session().elapsed();
    assert_eq!(person.wait(1.0).app.session().elapsed(), before);
    person.app.handle(Input::Minimised(false));
    assert!(person.wait(1.0).app.session().elapsed() > before);
}

#[test]
fn alt_enter_is_full_screen_and_types_nothing() {
    let mut person = Person::playing("10 INPUT LINE a$: PRINT \"entered\"");
    assert!(
        person.down(Key::Alt).press(Key::Enter).does_not_see("entered").app.wants_full_screen()
    );
    assert!(!person.press(Key::Enter).app.wants_full_screen());
}

/// The paper is red, so that a report's line can be told from all that is drawn over the picture.
#[test]
fn nothing_hides_the_report_line() {
    const RED: u32 = 0xD70000;
    for (width, height, scale) in [(640, 480, 1), (960, 720, 2), (1920, 1080, 4)] {
        let mut person = Person::playing("10 BORDER 2: LPRINT 1: PRINT 1/0");
        person.canvas = Canvas::new(width, height);
        let red_rows = |person: &Person| {
            let is_red =
                |row: &&[u32]| row.iter().filter(|&&pixel| pixel == RED).count() > 128 * scale;
            person.canvas.pixels().chunks(width).skip(height / 2).filter(is_red).count()
        };
        person.wait(2.0).press_f(3).type_text(&"x".repeat(300));
        assert!(red_rows(&person) >= 16 * scale, "{width}");
    }
}

#[test]
fn a_report_is_explained_and_its_line_is_fetched_to_be_corrected() {
    let mut person = Person::playing("10 LET score=6\n20 PRINT VAL \"SQR 49\"*scroe");
    person.wait(1.0).is_told("scroe has no value; did you mean score?");
    person.press_f(3).press(Key::Tab);
    (0..3).for_each(|_| _ = person.press(Key::Backspace));
    person.type_text("ore\n").type_text("run\n").sees("42").is_not_told("has no value");
    person.type_text("10").press(Key::Tab).type_text("0\n").type_text("run\n").sees("420");
}

#[test]
fn watching_follows_the_code_too() {
    let desk = Rc::new(Desk::new().with("a.bas", "10 PRINT PEEK 40000").with("c.bin", [42]));
    let code = vec![app::CodeFile { path: desk.path("c.bin"), address: 40000 }];
    let settings = Settings {
        code: vec![typein::host::reading::read_code(&code[0]).unwrap()],
        ..Settings::default()
    };
    let source = Some(ProgramSource::File(desk.path("a.bas")));
    let mut person =
        Person::at(desk, source, settings, Options { watch: Some(code), ..Options::default() });
    person.wait(0.5).sees("42").desk.write("c.bin", [99, 0]);
    person.wait(0.5).sees("99");
}
