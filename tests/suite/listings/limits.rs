//! Listings that are too big, too deep or mangled.

use super::*;
use crate::support::*;
use rand::RngExt;
use rand::seq::IndexedRandom;
use typein::Game;
use typein::basic::workspace::PROGRAM_ROOM;
use typein::basic::{LISTING_LIMIT, Source};
use typein::formats::TapeFormat;
use typein::microsoft;

fn of_size(size: usize) -> String {
    format!("1 STOP\n2 REM {}", "x".repeat(size - 12))
}

#[test]
fn the_biggest_program_allowed_runs_and_loads_from_tape() {
    let text = of_size(PROGRAM_ROOM);
    assert_eq!(listing(&text).program.size(), PROGRAM_ROOM);
    assert_eq!(Spectrum::running(&text).until_it_ends().report(), "9 STOP statement, 1:1");
    let tape =
        TapeFormat::Tap.read(&signals::tap(&signals::saved_program("big", &text))).unwrap().tape;
    assert_eq!(Spectrum::loading(tape).until_it_ends().report(), "9 STOP statement, 1:1");
}

#[test]
fn a_bigger_one_is_told_by_how_much() {
    assert_contains(&errors(&of_size(PROGRAM_ROOM + 123)), "123 bytes too big");
}

#[test]
fn a_listing_of_the_largest_size_gets_an_answer_whatever_it_repeats() {
    for piece in [
        "(",
        "-",
        "SIN",
        "é",
        "\"",
        "a",
        "1+",
        "VAL \"",
        "\\{",
        "\n1 GO TO 1",
        ":",
        " ",
        "\n@a:",
        "a$(",
        "IF 1 THEN ",
    ] {
        let text = format!("10 PRINT {}=", piece.repeat((LISTING_LIMIT - 20) / piece.len()));
        assert!(!errors(&text).is_empty());
        let converted = microsoft::convert(&Source::new("big.bas", &text), Default::default());
        // A label is prose to Microsoft BASIC.
        assert_eq!(converted.text.is_some(), piece == "\n@a:", "{piece}");
    }
}

/// A few lines of a real program, with pieces cut out and others put in.
fn mangled(dice: &mut Dice) -> String {
    const PIECES: [&str; 30] = [
        "\"",
        "\\",
        "\\{",
        "}",
        "{",
        "(",
        ")",
        ":",
        "\n",
        "\n\n",
        "@a",
        "@a:",
        "#",
        "“",
        "é",
        "\u{A0}",
        "\t",
        " REM ",
        " THEN ",
        " ELSE ",
        "VAL ",
        "FN ",
        "1e",
        ".",
        "99999999999",
        "\\{14}",
        "\nVar a: NumArray(",
        "\n#bytes 00",
        " ON A GOTO ",
        "MID$(",
    ];
    let lines: Vec<&str> = Game::ALL.choose(dice).unwrap().text().lines().collect();
    let mut text = lines[dice.random_range(0..lines.len() - 4)..][..4].join("\n");
    for _ in 0..dice.random_range(1..6) {
        let start = text.floor_char_boundary(dice.random_range(0..=text.len()));
        let end = text.floor_char_boundary(start + dice.random_range(0..6));
        text.replace_range(start..end, PIECES.choose(dice).unwrap());
    }
    text
}

#[test]
fn a_mangled_listing_gives_a_program_or_an_error() {
    let mut dice = dice(3);
    for _ in 0..2000 {
        let text = mangled(&mut dice);
        let (listing, messages) = tokenized(&text, Options::default());
        assert_eq!(
            listing.is_none(),
            messages.starts_with("error") || messages.contains("\nerror"),
            "{text}"
        );
        let source = Source::new("test.bas", &text);
        let converted = microsoft::convert(&source, Default::default());
        assert!(
            converted.text.is_some()
                || converted.diagnostics.render(&source, false).contains("error"),
            "{text}"
        );
    }
}
