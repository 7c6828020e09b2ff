use super::game;
use crate::support::*;
use typein::Ending;

const FLEET: &str = "1,1\n2,1\n3,1\n4,1\n5,1\n1,3\n2,3\n3,3\n1,5\n2,5\n1,7\n2,7\n";

/// The messages of the rules, with a salvo on the line of its heading.
fn events_in(text: &str) -> Vec<&str> {
    const OPENINGS: [&str; 7] =
        ["TURN ", "YOU HAVE ", "I HAVE ", "YOU HIT ", "I HIT ", "MY SHOTS:", "YOU SHOT THERE"];
    text.lines()
        .map(str::trim)
        .filter(|line| OPENINGS.iter().any(|opening| line.starts_with(opening)))
        .collect()
}

#[test]
fn the_reference_games_give_their_events() {
    for seed in 3..=8 {
        let spectrum =
            game("salvo", seed).answering(&fixture_text(&format!("salvo/seed-{seed}.input")));
        let events = fixture_text(&format!("salvo/seed-{seed}.events"));
        assert_eq!(events_in(&spectrum.text), events.lines().collect::<Vec<_>>(), "seed {seed}");
        assert_contains(&spectrum.report(), "9 STOP statement");
        assert_eq!(spectrum.printouts.len(), 1);
    }
}

/// From each answer to the next question, which takes in the whole of the computer's half.
#[test]
fn no_turn_of_the_computers_takes_more_than_30_seconds() {
    let longest = (3..=8).map(|seed| {
        let (mut spectrum, mut longest) = (game("salvo", seed).until_it_ends(), 0.0);
        for answer in fixture_text(&format!("salvo/seed-{seed}.input")).lines() {
            let start = spectrum.elapsed();
            spectrum = spectrum.answering(answer);
            longest = f64::max(longest, spectrum.elapsed() - start);
        }
        longest
    });
    let longest = longest.fold(0.0, f64::max);
    println!("the longest wait is {longest:.1} s");
    assert!(longest <= 30.0, "{longest}");
}

#[test]
fn no_odd_answer_stops_the_game() {
    let odd = [
        "",
        "help",
        "STOP",
        "0,1",
        "11,1",
        "1",
        "1,2,3",
        "-1,2",
        "1.5,2",
        "\"",
        "1e9,1",
        ",",
        &"9".repeat(200),
    ];
    let answers = odd.join("\n") + "\n";
    let spectrum = game("salvo", 3).answering(&format!("{answers}{FLEET}y\nyes\n{answers}"));
    assert_eq!(spectrum.text.matches("ILLEGAL, ENTER AGAIN.").count(), 2 * odd.len());
    assert_eq!(events_in(&spectrum.text), ["TURN 1", "YOU HAVE 7 SHOTS."]);
    assert_eq!(spectrum.ending, Some(Ending::NoMoreInput));
}

#[test]
fn a_bad_ship_is_asked_for_again() {
    let battleship = "5,5\n3,3\n4,4\n 2 , 2\n1 1\n";
    for (cruiser, complaint) in [
        ("1,9\n2,9\n2,8", "NOT ONE STRAIGHT LINE"),
        ("1,9\n2,9\n4,9", "NOT ONE STRAIGHT LINE"),
        ("1,9\n2,9\n2,9", "NOT ONE STRAIGHT LINE"),
        ("3,2\n3,3\n3,4", "SHIPS MAY NOT OVERLAP"),
    ] {
        let spectrum = game("salvo", 3).answering(&format!("{battleship}{cruiser}"));
        assert_eq!(spectrum.text.matches("AGAIN").count(), 1, "{}", spectrum.text);
        assert_contains(&spectrum.text, &format!("{complaint}. AGAIN:\nCRUISER 1 OF 3"));
    }
}

#[test]
fn a_repeated_shot_is_asked_for_again() {
    let salvo = "1,1\n1,2\n1,3\n1,4\n1,5\n1,6\n1,7\n";
    let spectrum = game("salvo", 3).answering(&format!("{FLEET}YES\nNO\n{salvo}1,4"));
    assert_contains(&spectrum.text, "YOU SHOT THERE BEFORE ON TURN 1\nSHOT 1 OF");
    assert!(!spectrum.text.contains("MY SHOTS:"));
}

#[test]
fn the_computer_tells_where_its_ships_are_and_can_then_be_sunk() {
    let spectrum = game("salvo", 4).answering(&format!("{FLEET}WHERE ARE YOUR SHIPS?"));
    let (_, told) = spectrum.text.split_once("WHERE ARE YOUR SHIPS?").unwrap();
    let squares: Vec<&str> = told.split_whitespace().filter(|word| word.contains(',')).collect();
    assert_eq!(squares.len(), 12);
    let shots = squares.join("\n") + &"\n10,10".repeat(2);
    let spectrum = spectrum.answering(&format!("YES\nNO\n{shots}"));
    assert!(
        events_in(&spectrum.text).ends_with(&["I HAVE 0 SHOTS.", "YOU HAVE WON."]),
        "{}",
        spectrum.text
    );
}

/// Few games last until the squares run out, so this one starts with few.
#[test]
fn a_side_with_shots_for_every_blank_square_wins() {
    let text = typein::Game::Salvo.text();
    for (full, left, starts, ending) in [
        ("LET mine=100", "LET mine=6", "YES", Some("YOU HAVE WON.")),
        ("LET mine=100", "LET mine=7", "YES", None),
        ("LET yours=100", "LET yours=7", "NO", Some("I HAVE WON.")),
        ("LET yours=100", "LET yours=8", "NO", None),
    ] {
        let spectrum = Spectrum::seeded(&text.replace(full, left), 3)
            .answering(&format!("{FLEET}{starts}\nNO"));
        assert_eq!(
            events_in(&spectrum.text).into_iter().find(|event| event.ends_with("WON.")),
            ending,
            "{left}"
        );
        assert_eq!(spectrum.text.contains("BLANK SQUARES"), ending.is_some());
    }
}

#[test]
fn a_question_is_asked_again_until_the_answer_is_yes_or_no() {
    let spectrum = game("salvo", 3).answering(&format!("{FLEET}ok\n\nyep\ny\nsure\nno"));
    assert_eq!(spectrum.text.matches("PLEASE ANSWER YES OR NO.").count(), 4);
    assert_eq!(events_in(&spectrum.text), ["TURN 1", "YOU HAVE 7 SHOTS."]);
}

#[test]
fn a_player_who_does_not_see_the_shots_sees_the_hits_and_at_the_end_every_shot() {
    let input = fixture_text("salvo/seed-3.input");
    let [seen, unseen] = ["YES", "NO"].map(|answer| {
        let mut lines: Vec<&str> = input.lines().collect();
        lines[13] = answer;
        game("salvo", 3).answering(&lines.join("\n"))
    });
    let boards = |spectrum: &Spectrum| spectrum.printouts[0][..13 * 8].to_vec();
    assert!(boards(&seen) == boards(&unseen));
    let hits = ["BATTLESHIP", "CRUISER", "DESTROYER<A>", "DESTROYER<B>"]
        .map(|ship| unseen.text.matches(&format!("I HIT YOUR {ship}")).count());
    assert_contains(
        &unseen.screen_text(),
        &format!("HITS ON YOU: BS {} CR {} DA {} DB {}", hits[0], hits[1], hits[2], hits[3]),
    );
}
