//! The PC's keyboard.

use super::*;

const ASKING: &str = "10 INPUT LINE a$: PRINT \"(\";a$;\")\": GO TO 10";
/// The half-row from Q to T.
const POLLING: &str = "10 PRINT AT 0,0;\"keys \";IN 64510: GO TO 10";

#[test]
fn a_burst_of_typing_loses_and_doubles_nothing() {
    Person::playing(ASKING)
        .type_text("aaa 1100 \"a+b\" [£|~] zz\nnext\n")
        .wait(1.0)
        .sees("(aaa 1100 \"a+b\" [£|~] zz)")
        .sees("(next)");
}

#[test]
fn backspace_and_the_arrows_edit() {
    Person::playing(ASKING)
        .type_text("acx")
        .press(Key::Backspace)
        .press(Key::Left)
        .type_text("b\n")
        .sees("(abc)");
}

#[test]
fn shift_and_caps_lock_give_capitals() {
    let mut person = Person::playing(ASKING);
    person
        .down(Key::LeftShift)
        .type_text("A")
        .up(Key::LeftShift)
        .type_text("b")
        .press(Key::CapsLock)
        .type_text("C");
    person.press(Key::CapsLock).type_text("d\n").sees("(AbCd)");
}

#[test]
fn caps_lock_does_not_reach_the_keys_that_were_typed_ahead_of_it() {
    let mut person = Person::playing(ASKING);
    for letter in "abCDeF".chars() {
        let key = Key::Marked(letter.to_ascii_lowercase());
        person.app.handle(Input::Down(key, Some(letter)));
        person.app.handle(Input::Up(key));
    }
    person.type_text("\n").sees("(abCDeF)");
}

#[test]
fn keywords_come_from_one_key_and_from_both_shifts() {
    let mut person = Person::at_the_prompt();
    person
        .type_text("p")
        .press(Key::Tab)
        .type_text("m")
        .down(Key::LeftCtrl)
        .type_text("b")
        .up(Key::LeftCtrl);
    person
        .down(Key::LeftShift)
        .down(Key::LeftCtrl)
        .up(Key::LeftCtrl)
        .up(Key::LeftShift)
        .type_text("m")
        .sees("PRINT PI*PI");
}

#[test]
fn escape_stops_a_program_even_at_input() {
    Person::playing("10 GO TO 10").press(Key::Escape).sees("L BREAK into program");
    Person::playing(ASKING).press(Key::Escape).sees("H STOP in INPUT");
    Person::playing("10 INPUT a$").type_text("half").press(Key::Escape).sees("H STOP in INPUT");
}

#[test]
fn held_keys_stay_down_together_until_the_focus_is_lost() {
    let mut person = Person::playing(POLLING);
    person.app.handle(Input::Down(Key::Marked('q'), Some('q')));
    person.app.handle(Input::Down(Key::Marked('e'), Some('e')));
    person.wait(3.0).sees("keys 186").up(Key::Marked('q')).wait(0.3).sees("keys 187");
    person.app.handle(Input::FocusLost);
    person.wait(0.3).sees("keys 191");
}

#[test]
fn a_key_with_no_latin_letter_types_by_its_place() {
    let mut person = Person::playing(ASKING);
    for (mark, character) in [('q', 'й'), ('2', 'é'), ('w', 'ц')] {
        person.app.handle(Input::Down(Key::Marked(mark), Some(character)));
        person.up(Key::Marked(mark));
    }
    person.type_text("\n").sees("(q2w)");
}

#[test]
fn a_digit_that_needs_shift_is_held_without_caps_shift() {
    let mut person = Person::playing("10 PRINT AT 0,0;IN 63486;\" \";IN 65278: GO TO 10");
    person.down(Key::LeftShift).app.handle(Input::Down(Key::Marked('1'), Some('1')));
    person.wait(2.0).sees("190 191");
}
