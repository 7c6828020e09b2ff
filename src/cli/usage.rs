//! Parses the arguments, and says what is wrong with them.

use super::arguments::Arguments;
use clap::Parser;
use clap::error::ErrorKind;
use std::ffi::OsString;
use std::path::Path;
use typein::basic::charset::printable;
use typein::host::{Failure, reading};

/// Ends the process if they are wrong, or ask for help.
pub fn parse() -> Arguments {
    // Windows leaves `*.bas` for the program to expand.
    let words: Vec<OsString> = wild::args_os().collect();
    Arguments::try_parse_from(&words).unwrap_or_else(|error| {
        if let Some(failure) = mistyped_command(&words).filter(|_| error.use_stderr()) {
            std::process::exit(failure.report() as i32);
        }
        // clap quotes the word that it refuses, and a file's name may hold escape codes.
        let harmless = words.iter().map(|word| printable(&word.to_string_lossy()));
        match Arguments::try_parse_from(harmless) {
            Err(error) => error.exit(),
            Ok(_) => clap::Error::raw(
                ErrorKind::InvalidValue,
                "an argument has a character that is not text\n",
            )
            .exit(),
        }
    })
}

fn mistyped_command(words: &[OsString]) -> Option<Failure> {
    let given = words.get(1)?.to_str().filter(|given| !Path::new(given).is_file())?;
    let meant = reading::similar_word(given).filter(|&meant| meant != given)?;
    Some(Failure::trouble(format!(
        "there is no file or command `{given}`; did you mean `{meant}`?"
    )))
}
