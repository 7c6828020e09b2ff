//! `list` gives a text that builds back to the same program.

use super::*;
use crate::support::{Dice, dice};
use rand::RngExt;
use rand::seq::IndexedRandom;
use typein::Game;
use typein::basic::lister::{is_same_program, list};
use typein::basic::program::{Program, stored_line};

#[track_caller]
fn assert_survives(program: &Program) -> String {
    let text = list(program);
    let rebuilt = listing(&text).program;
    assert!(
        is_same_program(&rebuilt.lines, &program.lines),
        "{program:02X?}\n{text}\n{rebuilt:02X?}"
    );
    assert_eq!((&rebuilt.variables, rebuilt.autostart), (&program.variables, program.autostart));
    text
}

fn of_lines(lines: Vec<u8>) -> Program {
    Program { lines, ..Program::default() }
}

#[test]
fn the_games_come_back_in_plain_words() {
    for original in Game::ALL.map(Game::text) {
        let text = assert_survives(&listing(original).program);
        assert!(!text.contains("\\{") && !text.starts_with('#'), "{text}");
    }
}

#[test]
fn the_tricks_of_real_tapes_come_back() {
    let bodies: [&[u8]; 7] = [
        b"\xF5\"\x10\x02red \xF5 and PRINT\"",
        b"\xEA\x21\x00\x40\x0D\x0E\xC9\x5C  ",
        b"\xF9\xC00\x0E\x00\x00\x00\x80\x00",
        b"\xF5.5\x0E\x80\x00\x00\x00\x00+.5\x0E\x7F\x7F\xFF\xFF\xFF",
        b"\xF5\xB0\"INT 1\"",
        b"\x11\x07\xF1pi=\xA7+pi",
        b"not BASIC at all",
    ];
    for body in bodies {
        assert_survives(&of_lines(stored_line(10, body)));
    }
    // A blank block at the end of a line, once trimmed, would join the next line on.
    assert_survives(&Program { variables: vec![b'a'], ..of_lines(stored_line(1, b"\xF1\x80")) });
    assert_survives(&of_lines(
        [20, 0, 20, 12_000].map(|number| stored_line(number, b"\xFB")).concat(),
    ));
}

/// Statements that the ROM accepts, with any bytes at all in their strings and comments.
fn random_line(dice: &mut Dice) -> Vec<u8> {
    const STATEMENTS: [&str; 8] = [
        "PRINT AT 1,x;\"?\";.25",
        "LET ink=VAL \"?\"+1e3",
        "IF a$=\"?\" OR NOT to THEN GO TO 10",
        "DEF FN f(x,y$)=x^2",
        "FOR i=BIN 11 TO PI STEP -1",
        "DATA \"?\",3.14159",
        "SAVE \"?\" CODE 1,2",
        "REM ?",
    ];
    let statements: Vec<&str> =
        (0..dice.random_range(1..4)).map(|_| *STATEMENTS.choose(dice).unwrap()).collect();
    let mut fill = |byte: u8| match byte {
        b'?' => (0..dice.random_range(0..8))
            .map(|_| dice.random())
            .filter(|&byte| byte != b'"')
            .collect(),
        _ => vec![byte],
    };
    stored(&format!("10 {}", statements.join(":"))).into_iter().flat_map(&mut fill).collect()
}

#[test]
fn random_programs_come_back() {
    let mut dice = dice(1);
    for _ in 0..150 {
        let lines =
            (1..6).flat_map(|number| stored_line(number * 10, &random_line(&mut dice))).collect();
        assert_survives(&Program {
            autostart: dice.random::<bool>().then_some(20),
            ..of_lines(lines)
        });
    }
}

#[test]
fn random_bytes_come_back() {
    let mut dice = dice(2);
    for _ in 0..300 {
        let mut bytes = |most: usize| {
            (0..dice.random_range(0..most)).map(|_| dice.random()).collect::<Vec<u8>>()
        };
        let lines = [stored_line(1, &bytes(40)), stored_line(2, &bytes(4)), bytes(6)].concat();
        assert_survives(&Program { variables: bytes(9), ..of_lines(lines) });
    }
}
