//! What a person types at a converted program. `window/timex.rs` has the rest, which needs a window.

use super::*;
use typein::timex::{check_command, check_expression, is_rewritten};

#[test]
fn a_keyword_is_refused_and_a_name_is_not() {
    let spectrum = started("10 SOUND 8,0: LET stick=1\n20 PRINT stick").until_it_ends();
    let memory = &spectrum.machine().memory;
    for text in [
        "35 SOUND 8,0",
        "35 PRINT FREE",
        "print free",
        "on err reset",
        "PRINT VAL \"FREE\"",
        "LET a=STICK (1,1)",
    ] {
        assert_contains(&check_command(text, memory).unwrap_err().0, "edit the listing");
    }
    for text in [
        "35 PRINT stick,1",
        "LET free=1: PRINT free",
        "PRINT \"FREE\": REM SOUND 1,2",
        "LET sound=1",
    ] {
        assert!(check_command(text, memory).is_ok(), "{text}");
    }
    assert!(check_expression("free", memory).is_err());
    assert_eq!([0, 10, 20].map(|line| is_rewritten(memory, line)), [true, true, false]);
    let plain = Spectrum::running("10 PRINT USR 23803;900").machine().memory.clone();
    assert!(check_command("PRINT FREE", &plain).is_ok() && !is_rewritten(&plain, 10));
}

#[test]
fn a_keyword_in_an_answer_is_refused() {
    for input in ["INPUT a", "INPUT a$: PRINT VAL a$"] {
        let desk = Desk::new().with("a.bas", format!("10 SOUND 8,0: {input}"));
        desk.run_with_input("typein run a.bas", "FREE\n").says("FREE is Timex BASIC");
    }
    let desk = Desk::new().with("a.bas", "10 SOUND 8,0: INPUT a$: PRINT LEN a$");
    assert_contains(&desk.run_with_input("typein run a.bas", "FREE\n").succeeds().text(), "4\n");
}
