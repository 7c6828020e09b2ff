use super::game;
use crate::support::*;
use typein::Game;
use typein::basic::Options;
use typein::spectrum::memory::bitmap_offset;

#[test]
fn the_listing_is_stored_as_a_typist_would_have_got_it() {
    let program = listing(Game::Battleships.text()).program;
    assert!(program.lines == fixture("battleships/program.bin"));
}

#[test]
fn neither_game_gives_a_warning() {
    for text in Game::ALL.map(Game::text) {
        assert_eq!(tokenized(text, Options::default()).1, "");
    }
}

#[test]
fn the_reference_games_end_on_their_screens_and_printouts() {
    for (seed, ending) in [(1, "2500:3"), (2, "2405:6"), (40_000, "2405:6")] {
        let spectrum = game("battleships", seed)
            .answering(&fixture_text(&format!("battleships/seed-{seed}.input")));
        assert_eq!(spectrum.report(), format!("9 STOP statement, {ending}"));
        let (screen, reference) =
            (spectrum.machine().memory.screen(), fixture(&format!("battleships/seed-{seed}.scr")));
        let wrong_line = (0..192).find(|&line| {
            let start = bitmap_offset(line);
            screen[start..][..32] != reference[start..][..32]
        });
        assert_eq!(wrong_line, None);
        assert!(screen == reference, "the attributes differ");
        assert!(spectrum.printouts.concat().concat() == reference_printout(seed));
    }
}

#[test]
fn it_is_played_in_lower_case_from_a_terminal_to_its_png() {
    let (desk, answers) = (Desk::new(), fixture_text("battleships/seed-1.input").to_lowercase());
    let outcome = desk.run_with_input("typein run battleships --seed 1 --printer out", &answers);
    let outcome = outcome.succeeds().says("battleships-001.png").says("9 STOP statement, 2500:3");
    assert_contains(&outcome.text(), "YOU SANK THE COMPUTER.\n");
    assert!(dots_in(&desk.read("out/battleships-001.png")) == reference_printout(1));
}
