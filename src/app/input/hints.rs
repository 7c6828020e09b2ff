//! Notices the slips that newcomers make at the Spectrum's keyboard.

use crate::basic::keyword::{FIRST_CODE, Keyword};
use crate::basic::{editor_128k, workspace};
use crate::runner::{Session, Wait};

const SPELT_OUT: &str =
    "Here one key gives a whole keyword: P is PRINT. To spell words out, press F3.";
const NO_QUOTE: &str =
    "The answer needs a quote at each end, and has lost one. Type \" where it is missing.";

/// It holds for as long as the slip is in the line that is being typed.
pub fn typing_hint(session: &Session) -> Option<&'static str> {
    let memory = &session.machine.memory;
    match session.waiting()? {
        Wait::Command if !editor_128k::is_in_use(memory) => {
            is_spelt_out(workspace::edit_line(memory)).then_some(SPELT_OUT)
        }
        Wait::Input if session.waits_for_quoted_answer() => {
            let quotes = workspace::answer(memory).iter().filter(|&&byte| byte == b'"');
            (quotes.count() == 1).then_some(NO_QUOTE)
        }
        _ => None,
    }
}

/// At the K cursor, typing `print` gives PRINT for the P, and then `rint`.
fn is_spelt_out(line: &[u8]) -> bool {
    let start = line.iter().position(|byte| !byte.is_ascii_digit() && *byte != b' ');
    let Some((keyword, rest)) = start.and_then(|start| line[start..].split_first()) else {
        return false;
    };
    let key = keyword.checked_sub(FIRST_CODE).filter(u8::is_ascii_uppercase);
    let letters = rest.iter().copied().take_while(u8::is_ascii_alphabetic);
    let word: String = key.into_iter().chain(letters).map(char::from).collect();
    // Two letters are too few: `INPUT f` would spell IF.
    key.is_some() && word.len() > 2 && Keyword::named(&word).is_some_and(Keyword::starts_statement)
}
