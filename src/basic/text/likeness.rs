//! What is easily taken for what, in a printed listing or on a keyboard.

/// Each digit, and the letters that look like it.
const LOOK_ALIKES: [(u8, &[u8]); 5] =
    [(b'0', b"Oo"), (b'1', b"lIi"), (b'5', b"Ss"), (b'8', b"Bb"), (b'2', b"Zz")];

/// The digit that a letter looks like.
pub fn digit_like(letter: u8) -> Option<u8> {
    LOOK_ALIKES.iter().find(|(_, letters)| letters.contains(&letter)).map(|(digit, _)| *digit)
}

/// The same for any two words that look alike.
pub fn appearance(word: &str) -> String {
    word.bytes().map(|byte| char::from(digit_like(byte).unwrap_or(byte))).collect()
}

/// Whether one character is wrong, missing or added, or two are exchanged.
pub fn is_one_slip_from(one: &str, other: &str) -> bool {
    /// A slip in anything longer is not worth the time.
    const LONGEST: usize = 64;
    one.len().abs_diff(other.len()) <= 1
        && one.len() <= LONGEST
        && (one.chars().count() <= 2 || has_same_end(one, other))
        && strsim::osa_distance(one, other) == 1
}

/// One slip cannot change both ends of a word of three characters or more, and this is quick to see.
pub(super) fn has_same_end(one: &str, other: &str) -> bool {
    one.chars().next() == other.chars().next()
        || one.chars().next_back() == other.chars().next_back()
}

/// The candidate for which `word` is most likely a slip. Any letter is one slip from any other, so a word
/// of one letter must look like its candidate.
pub fn likeliest<'a>(word: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let looks = appearance(word);
    let distance = |candidate: &'a str| match candidate {
        _ if candidate == word => None,
        _ if candidate.len() == word.len() && appearance(candidate) == looks => {
            Some((0, candidate))
        }
        _ if word.len() > 1 && is_one_slip_from(word, candidate) => Some((1, candidate)),
        _ => None,
    };
    candidates.filter_map(distance).min().map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_look_at_the_ends_misses_no_slip() {
        let mut words = vec![String::new()];
        for index in 0..1 + 3 + 9 + 27 {
            words.extend(['a', 'b', 'c'].map(|letter| format!("{}{letter}", words[index])));
        }
        for one in &words {
            for other in &words {
                let is_slip = strsim::osa_distance(one, other) == 1;
                assert_eq!(is_one_slip_from(one, other), is_slip, "{one} {other}");
            }
        }
    }
}
