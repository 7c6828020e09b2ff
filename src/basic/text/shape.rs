//! Quick judgements of raw text, for telling program from prose before anything is parsed.

use super::likeness::{has_same_end, is_one_slip_from};
use super::progress::{LONGEST_WORD, Progress};
use crate::basic::charset::is_invisible;
use crate::basic::keyword::Keyword;

pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || is_invisible(character)
}

/// The number that starts `text`, and the rest.
pub(super) fn leading_number(text: &str) -> Option<(u32, &str)> {
    let rest = text.trim_start_matches(|character: char| character.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(u32::MAX), after_cursor(rest)))
}

/// Without the `>` that LIST puts after the current line's number.
pub(super) fn after_cursor(rest: &str) -> &str {
    rest.strip_prefix('>')
        .filter(|after| starts_like_statement(after) || starts_like_timex(after))
        .unwrap_or(rest)
}

/// The label that `text` starts by defining, and the rest.
pub(super) fn leading_label(text: &str) -> Option<(&str, &str)> {
    let after = text.strip_prefix('@')?;
    let end = after
        .find(|character: char| character == ':' || character == '"' || is_blank(character))?;
    Some((&after[..end], after[end..].strip_prefix(':').filter(|_| end > 0)?))
}

pub(super) fn first_word(text: &str) -> &str {
    &text[..text.find(|character: char| !character.is_ascii_alphabetic()).unwrap_or(text.len())]
}

/// The keyword that `text` starts with. Run into a lower-case word, it must be in capitals.
pub(super) fn leading_keyword(text: &str) -> Option<Keyword> {
    let text = text.trim_start_matches(is_blank);
    let word = first_word(text);
    let second = first_word(text[word.len()..].trim_start_matches(is_blank));
    let joined = |length: usize| Keyword::named(&format!("{word}{}", second.get(..length)?));
    let tight = (2..word.len().min(LONGEST_WORD)).rev().find_map(|length| {
        let in_capitals = word[..length].bytes().all(|byte| byte.is_ascii_uppercase());
        Keyword::named(&word[..length]).filter(|_| in_capitals || has_code_signs(text))
    });
    let respelt = match word.to_ascii_uppercase().as_str() {
        "RANDOMISE" | "RAND" => Some(Keyword::Randomize),
        "OPEN" | "CLOSE" => Keyword::named(&format!("{word}#")),
        "GO" | "DEF" => joined(2).or(joined(3)),
        _ => None,
    };
    Keyword::named(word).or(respelt).or(tight)
}

pub fn starts_like_statement(text: &str) -> bool {
    let is_escape = text.trim_start_matches(is_blank).starts_with(['\\', '{']);
    let has_tune = |rest: &str| rest.starts_with('"') || rest.chars().nth(1) == Some('$');
    let plays = text
        .trim_start_matches(is_blank)
        .split_at_checked(Keyword::Play.text().len())
        .is_some_and(|(word, rest)| {
            word.eq_ignore_ascii_case(Keyword::Play.text()) && has_tune(rest.trim_start())
        });
    is_escape || plays || leading_keyword(text).is_some_and(Keyword::starts_statement)
}

pub fn starts_like_timex(text: &str) -> bool {
    let letters =
        text.chars().filter(|&each| !is_blank(each)).map(|each| each.to_ascii_uppercase());
    Keyword::OF_TIMEX.into_iter().filter(|keyword| keyword.starts_statement()).any(|keyword| {
        let word = keyword.text().replace(' ', "");
        letters.clone().take(word.len()).eq(word.chars())
    })
}

/// Whether the first word is a statement's keyword with one slip of the finger.
pub(super) fn starts_like_typo(text: &str) -> bool {
    near_statements(first_word(text.trim_start_matches(is_blank))).next().is_some()
}

/// The statements' keywords that are at most one slip from `word`.
pub fn near_statements(word: &str) -> impl Iterator<Item = Keyword> + use<> {
    let word = (3..=LONGEST_WORD).contains(&word.len()).then(|| word.to_ascii_uppercase());
    Keyword::all().filter(move |keyword| {
        let is_near = |word: &String| {
            let letters =
                has_same_end(word, keyword.text()).then(|| keyword.text().replace(' ', ""));
            letters.is_some_and(|letters| *word == letters || is_one_slip_from(word, &letters))
        };
        keyword.starts_statement() && word.as_ref().is_some_and(is_near)
    })
}

/// Whether no line of BASIC would start so.
pub(super) fn starts_like_continuation(text: &str) -> bool {
    let text = text.trim_start_matches(is_blank);
    let is_suffix = |keyword: Keyword| {
        keyword.is_infix_word()
            || matches!(keyword, Keyword::Line | Keyword::Code | Keyword::Screen)
    };
    text.starts_with([':', ';', ',', '(', ')', '+', '-', '*', '/', '^', '=', '<', '>', '\''])
        || leading_keyword(text).is_some_and(is_suffix)
}

/// Whether the first word is all capitals.
pub(super) fn starts_in_capitals(text: &str) -> bool {
    !first_word(text.trim_start_matches(is_blank)).contains(char::is_lowercase)
}

/// Whether the first word has one capital, at its start.
pub(super) fn is_title(text: &str) -> bool {
    let word = first_word(text.trim_start_matches(is_blank));
    word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase)
}

/// The `=` in a web address is none.
pub(super) fn has_code_signs(text: &str) -> bool {
    text.split(is_blank)
        .any(|word| word.contains(['"', '“']) || word.contains(['=', '$']) && !word.contains("://"))
}

/// Whether, outside quotes and comments, two ordinary words stand side by side.
pub(super) fn is_wordy(text: &str) -> bool {
    let mut progress = Progress::default();
    let mut run = 0;
    for word in text.split(is_blank).filter(|word| !word.is_empty()) {
        let in_text = progress.in_string || progress.in_comment;
        progress.take_text(word);
        progress.take(b' ');
        let letters = word.trim_end_matches(['.', ',', ':', '!', '?', ')']);
        let is_word = letters.chars().count() > 1
            && letters.chars().all(|each| each.is_alphabetic() || "'’-".contains(each));
        let is_keyword = Keyword::named(letters).is_some()
            || ["GO", "SUB", "DEF", "ERR"].contains(&&*letters.to_uppercase());
        run = if is_word && !is_keyword && !in_text { run + 1 } else { 0 };
        if run == 2 {
            return true;
        }
    }
    false
}

/// The words outside quotes and comments, in lower case.
pub(super) fn words_in_code(text: &str) -> Vec<String> {
    let (mut progress, mut code) = (Progress::default(), String::new());
    for character in text.chars() {
        let is_code = !progress.in_string && !progress.in_comment;
        code.push(if is_code { character.to_ascii_lowercase() } else { ' ' });
        progress.take_text(character.encode_utf8(&mut [0; 4]));
    }
    let words = code.split(|character: char| !character.is_alphanumeric() && character != '$');
    words.filter(|word| word.starts_with(char::is_alphabetic)).map(String::from).collect()
}
