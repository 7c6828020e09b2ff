//! The usual ways of naming a tape's sides: `Game - Side A`, `game-tape-2-side-1`, `Game (Part 1 of 3)`.

use crate::formats::{Kind, extension_of};

/// In their order of rank.
const MARKERS: [&str; 4] = ["tape", "cassette", "part", "side"];
const SEPARATORS: [char; 5] = [' ', '-', '_', '.', '#'];

/// Sides sort by it. It has a number for each marker.
type Position = [u8; MARKERS.len()];

struct SideName<'a> {
    name: &'a str,
    /// What comes before the first marker, and after the last.
    title: String,
    ending: String,
    position: Position,
}

/// A digit, or a letter from A to H, that stands alone at the start of `text`. Gives the rest too.
fn ordinal(text: &str) -> Option<(u8, &str)> {
    let (first, rest) = text.trim_start_matches(SEPARATORS).split_at_checked(1)?;
    let number = match first.as_bytes()[0].to_ascii_lowercase() {
        digit @ b'0'..=b'9' => digit - b'0',
        letter @ b'a'..=b'h' => letter - b'a' + 1,
        _ => return None,
    };
    let runs_on = rest.starts_with(|next: char| {
        next.is_lowercase()
            || next.is_ascii_digit()
            || next.is_uppercase() && number > 0 && first.chars().all(char::is_alphabetic)
    });
    (!runs_on).then_some((number, rest))
}

impl<'a> SideName<'a> {
    fn parse(name: &'a str, takes_digit: bool) -> Option<Self> {
        let is_tape = |name: &str| {
            matches!(
                Kind::of_extension(extension_of(name)),
                Some(Kind::Tape(_) | Kind::Wav | Kind::Zip | Kind::Gzip)
            )
        };
        let (stem, _) = name.rsplit_once('.').filter(|_| is_tape(name))?;
        let lower = stem.to_ascii_lowercase();
        let (mut position, mut marked) = (Position::default(), Vec::new());
        for (marker, number) in MARKERS.into_iter().zip(&mut position) {
            let found = lower.rmatch_indices(marker).find_map(|(at, _)| {
                let starts_word = !stem[..at].ends_with(char::is_alphabetic)
                    || stem[at..].starts_with(char::is_uppercase)
                        && stem[..at].ends_with(char::is_lowercase);
                let (number, rest) = ordinal(&stem[at + marker.len()..]).filter(|_| starts_word)?;
                Some((number, at..stem.len() - rest.len()))
            });
            *number = found.as_ref().map_or(0, |(number, _)| *number);
            marked.extend(found.map(|(_, span)| span));
        }
        if marked.is_empty() {
            let (before, last) = stem.split_at_checked(stem.len().checked_sub(1)?)?;
            let is_letter = before.ends_with(SEPARATORS) && "abAB".contains(last);
            let is_digit =
                takes_digit && last.parse::<u8>().is_ok() && !before.ends_with(char::is_numeric);
            position[MARKERS.len() - 1] = ordinal(last).filter(|_| is_letter || is_digit)?.0;
            marked.push(before.len()..stem.len());
        }
        let (start, end) = (
            marked.iter().map(|span| span.start).min()?,
            marked.iter().map(|span| span.end).max()?,
        );
        Some(Self {
            name,
            title: lower[..start].into(),
            ending: name[end..].to_ascii_lowercase(),
            position,
        })
    }
}

/// The sides of the tape `name`, itself among them, in order. It is empty if there is no other.
///
/// A bare last digit counts only if `takes_digit` is set, since `dizzy2` may be a sequel.
pub fn sides_among<'a>(name: &'a str, others: &'a [String], takes_digit: bool) -> Vec<&'a str> {
    let Some(own) = SideName::parse(name, takes_digit) else { return Vec::new() };
    let parsed = others.iter().filter_map(|other| SideName::parse(other, takes_digit));
    let mut sides: Vec<_> =
        parsed.filter(|side| side.title == own.title && side.position != own.position).collect();
    // Of two versions of a side, the one that is named most like ours is taken.
    sides.sort_by_key(|side| {
        (side.position, strsim::osa_distance(&side.ending, &own.ending), side.name)
    });
    sides.dedup_by_key(|side| side.position);
    if !sides.is_empty() {
        sides.insert(sides.partition_point(|side| side.position < own.position), own);
    }
    sides.into_iter().map(|side| side.name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sides(names: &[&str], takes_digit: bool) -> Vec<String> {
        let others: Vec<String> = names.iter().rev().map(|&name| name.into()).collect();
        sides_among(names[0], &others, takes_digit).into_iter().map(String::from).collect()
    }

    #[test]
    fn sides_are_put_in_order() {
        for names in [
            &["Game - Side 1.tzx", "Game - Side 2.tzx"][..],
            &["game-tape-1-side-a.tzx", "game-tape-1-side-b.tzx", "game-tape-2-side-a.tzx"],
            &[
                "Game (1987)(Us)(Tape 1 of 2)(Side A).tzx.zip",
                "Game (1987)(Us)(Tape 2 of 2)(Side A)[a].tzx.zip",
            ],
            &["GameSideA.TAP", "GameSideB.tzx"],
            &["GAME_A.TAP", "game_b.tap"],
            &["game part1.tap", "game part2 - Levels.tap", "game part3.wav"],
            &["Dark Side - Side A.tzx", "Dark Side - Side B.tzx"],
        ] {
            assert_eq!(sides(names, false), names);
        }
        assert_eq!(sides(&["GAME1.TAP", "GAME2.TAP"], true).len(), 2);
        let versions = ["g side 1 (48K).tzx", "g side 2 (48K).tzx", "g side 2 (128K).tzx"];
        assert_eq!(sides(&versions, false), versions[..2]);
    }

    #[test]
    fn other_files_are_no_sides() {
        for names in [
            ["dizzy1.tap", "dizzy2.tap"],
            ["game-001.tap", "game-002.tap"],
            ["gauntlet-side-1.tzx", "gauntlet-3-side-b.tzx"],
            ["game-side-1.tzx", "game-side-2.pok"],
            ["game-side-1.tzx", "game-side-a.tap"],
            ["inside a.tap", "inside c.tap"],
            ["side arms.tzx", "side bets.tzx"],
            ["SIDE ARMS.TZX", "SIDE BETS.TZX"],
            ["mega.tap", "megb.tap"],
            ["é.tap", ".tap"],
        ] {
            assert_eq!(sides(&names, false), [""; 0]);
        }
        assert!(sides(&["game48.tap", "game128.tap"], true).is_empty());
    }
}
