//! A pasted listing is run or added to the program, and anything short is typed.

use super::menu_pages::show_menu;
use super::perform::perform;
use crate::app::action::{Action, Page};
use crate::app::program::opening::Opened;
use crate::app::state::State;
use crate::basic::Dialect;
use crate::basic::program::{Program, lines_in};
use crate::basic::{LISTING_LIMIT, lister, workspace};
use crate::formats::Kind;
use crate::listing_options::ListingOptions;
use crate::runner::{File, Identity, Notice, Session, Software, Wait, keystrokes, lines};
use std::collections::HashSet;

const LONGEST_TYPED: usize = 2000;
const PASTED: &str = "pasted";

pub fn lines_in_memory(session: &Session) -> Option<Vec<u8>> {
    let program = workspace::program(&session.basic_memory())?;
    Some(program.lines).filter(|lines| !lines.is_empty())
}

pub fn paste(state: &mut State, text: &str) -> Result<(), Notice> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let run = &mut state.program.run;
    let session = &mut run.session;
    if is_listing(&text) {
        state.program.pasted = text;
        if lines_in_memory(session).is_none() {
            perform(state, Action::RunPasted);
        } else {
            show_menu(state, Page::Paste);
        }
        return Ok(());
    }
    let (line, is_one_line) = (text.trim_end_matches('\n'), !text.trim().contains('\n'));
    run.history.keep(&session.machine);
    if state.overlay.words.is_open() {
        text.chars().for_each(|character| state.overlay.words.insert(character));
    } else if session.waiting() == Some(Wait::Command)
        && is_one_line
        && (is_numbered(line) || text.ends_with('\n'))
    {
        lines::enter_line(session, line.trim()).map_err(|refusal| refusal.to_string())?;
    } else if text.len() > LONGEST_TYPED {
        return Err(format!("That is not a listing, and it is too long to type: the limit is {LONGEST_TYPED} characters.").into());
    } else if !(is_one_line && lines::offer_command(session, line)) {
        let presses = keystrokes::for_text(&text.replace('\t', " "))
            .map_err(|error| format!("Nothing was pasted: {error}."))?;
        session.typist.play(&presses, false);
    }
    Ok(())
}

fn as_file(text: &str) -> File {
    File { name: PASTED.into(), kind: Kind::Listing, bytes: text.into() }
}

pub fn replace_program(state: &mut State) -> Result<(), Notice> {
    let (text, settings) = (&state.program.pasted, state.settings_for_next_program());
    let identity = Identity::with_origin(PASTED, text.as_bytes());
    let opened =
        Opened::from_file(&as_file(text), identity, settings, &mut *state.services.messages)?;
    Ok(state.open(opened)?)
}

pub fn add_to_program(state: &mut State) -> Result<(), Notice> {
    let (program, mut options) = (&state.program, state.program.open.settings.reading);
    let text = match program.open.listing() {
        // A converted program's lines are not those of its text.
        Some(listing) if listing.dialect != Dialect::Sinclair => {
            format!("{}\n{}", listing.source.text(), program.pasted)
        }
        _ => {
            let page = as_file(&program.pasted).listing(options, &mut *state.services.messages)?;
            options = ListingOptions::default();
            options.options.no_check = true;
            let own = program.open.listing().map(|listing| listing.machine.text());
            own.unwrap_or_default()
                + &merged(
                    &lines_in_memory(&program.run.session).unwrap_or_default(),
                    &page.program.lines,
                )
        }
    };
    // Each page has had its own warnings.
    let listing = as_file(&text).listing(options, &mut String::new())?;
    let open = program.changed(Software::Listing(listing.into()), program.open.settings.clone());
    state.restart(&open, true)?;
    state.program.open = open;
    Ok(())
}

/// A number, and then a word or an assignment.
fn is_numbered(line: &str) -> bool {
    let rest = line.trim_start().trim_start_matches(|digit: char| digit.is_ascii_digit());
    let word = rest.trim_start().chars().take_while(char::is_ascii_alphabetic).count();
    rest.len() < line.trim_start().len() && (word >= 2 || rest.contains('='))
}

fn is_listing(text: &str) -> bool {
    let lines = || text.lines().filter(|line| !line.trim().is_empty());
    let is_labelled = |line: &str| line.trim_start().starts_with('@') && line.contains(':');
    text.len() > LISTING_LIMIT
        || lines().count() > 1 && lines().any(|line| is_numbered(line) || is_labelled(line))
}

/// The text of both, in which a line of `page` replaces one with its number.
///
/// It is text, since a string on one page may be for a VAL on the other.
fn merged(program: &[u8], page: &[u8]) -> String {
    let replaced: HashSet<u16> = lines_in(page).map(|line| line.number).collect();
    let kept = lines_in(program).filter(|line| !replaced.contains(&line.number));
    let kept = kept.flat_map(|line| line.stored).copied().collect();
    [kept, page.into()].map(|lines| lister::list(&Program { lines, ..Program::default() })).concat()
}
