//! The slips that people make, and what the window says.

use super::*;

const ASKING: &str = "10 INPUT a$: PRINT \"got \";VAL a$: GO TO 10";

#[test]
fn spelling_a_keyword_out_brings_an_offer_of_f3_until_it_is_deleted() {
    for typed in ["print \"hello\"", "10 load", "cls", "goto 5"] {
        Person::at_the_prompt()
            .type_text(typed)
            .is_told("press F3")
            .press(Key::Home)
            .wait(0.5)
            .is_not_told("press F3");
    }
    for meant in ["p\"hello\"", "if", "10pa", "lscore=1"] {
        Person::at_the_prompt().type_text(meant).is_not_told("press F3");
    }
}

#[test]
fn the_offer_to_take_an_answer_back_outlasts_the_next_answer() {
    let mut person = Person::opening(Desk::new().into(), ProgramSource::Game(Game::Battleships));
    person
        .wait(3.0)
        .type_text("b+\n")
        .wait(5.0)
        .type_text("k2\n")
        .type_text("n")
        .is_told("Backspace takes it back");
    person
        .press(Key::Backspace)
        .sees("ENTER POSITION OF PT-BOAT")
        .is_not_told("has stopped the program");
}

#[test]
fn backspace_first_deletes_what_has_been_typed_and_the_offer_ends_when_the_program_goes_on() {
    for model in [None, Some(typein::Model::Spectrum128)] {
        let mut person = Person::playing_with(ASKING, |settings, _| settings.model = model);
        person
            .wait(1.0)
            .type_text("+\n")
            .type_text("p")
            .press(Key::Backspace)
            .is_told("Backspace takes it back");
        person.press(Key::Backspace).type_text("4\n").sees("got 4");
        person
            .press(Key::Escape)
            .is_told("goes back to its question")
            .press(Key::Backspace)
            .type_text("5\n")
            .sees("got 5");
    }
    let mut person = Person::playing(&format!("{ASKING}\n20 GO TO 20"));
    person
        .type_text("+\n")
        .type_text("20 \n")
        .is_told("Backspace")
        .paste("20 GO TO 20")
        .paste("GO TO 20\n")
        .is_not_told("Backspace");
}

#[test]
fn backspace_leaves_the_quote_of_an_answer() {
    let mut person = Person::playing(ASKING);
    person.type_text("12");
    (0..4).for_each(|_| _ = person.press(Key::Backspace));
    person.is_not_told("quote").type_text("3\n").sees("got 3");
    person
        .press(Key::Left)
        .press(Key::Right)
        .press(Key::Right)
        .press(Key::Backspace)
        .is_told("quote");
}

#[test]
fn each_escape_goes_up_one_page() {
    let mut person = Person::playing("10 GO TO 10");
    person
        .in_the_menu("m\nc\n")
        .press(Key::Escape)
        .is_told("Issue 2")
        .press(Key::Escape)
        .is_told("Quit");
    person.press(Key::Escape).is_not_told("Quit").does_not_see("BREAK");
}

#[test]
fn f2_and_enter_leave_a_program_running() {
    Person::playing(ASKING).type_text("1\n").in_the_menu("\n").type_text("2\n").sees("got 2");
}

#[test]
fn a_start_says_one_line_with_no_folder_in_it() {
    let mut person =
        Person::playing("10 PLAY \"c\": STOP\n20 GO SUB 98\n30 GO SUB 99\n30 GO SUB 99");
    let told = person.wait(0.0).app.overlay().text();
    assert_eq!(told.trim().lines().count(), 1, "{told}");
    person.is_told("more)").desk.write("bad.tzx", b"ZXTape!\x1A\x01\x14\x10");
    let folder = person.desk.path("").display().to_string();
    person.opens("bad.tzx").is_told("bad.tzx").is_not_told(&folder);
}

#[test]
fn the_hint_for_a_load_with_no_tape_names_the_menu_and_goes_with_its_cause() {
    let mut person = Person::playing("10 LOAD \"x\"");
    person
        .wait(20.0)
        .is_told("F2, Tape")
        .is_not_told("--tape")
        .press(Key::Escape)
        .wait(1.0)
        .is_not_told("F2, Tape");
}

/// The screen is red, so that anything that is drawn over it shows.
#[test]
fn neither_the_paper_nor_a_short_card_covers_or_needlessly_shrinks_the_screen() {
    const RED: u32 = 0xD70000;
    let red =
        |person: &mut Person| person.canvas.pixels().iter().filter(|&&pixel| pixel == RED).count();
    let mut person = Person::playing(
        "# Title\n# One\n# Two\n10 BORDER 2: PAPER 2: CLS: BORDER 0: PAUSE 0: COPY: PAUSE 0",
    );
    assert_eq!(red(person.wait(10.0).is_told("Title")), 256 * 192 * 9);
    let paper_colour = |person: &Person| person.canvas.pixels().contains(&0xE4E4DE);
    assert_eq!(red(person.type_text(" ").wait(8.0)), 256 * 192 * 4);
    assert!(paper_colour(&person));
}
